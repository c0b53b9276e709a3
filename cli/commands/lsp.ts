import { defineCommand } from "../args/command.ts";

const IGNORED_OPTION_DESCRIPTION = {
  en: "Accepted for editors that pass it; it changes nothing.",
  pt: "Aceita porque há editores que a passam; não muda nada.",
};

export default defineCommand({
  operands: "",
  arity: [0, 0],
  description: {
    en: "Runs the language server on standard input and output. Editors start it themselves.",
    pt: "Executa o servidor de linguagem na entrada e na saída padrão. São os editores que o iniciam.",
  },
  options: {
    trace: {
      value: "FILE",
      description: {
        en: "Append every message to a file. It will hold the text of your documents.",
        pt: "Acrescenta cada mensagem a um arquivo, que conterá o texto dos seus documentos.",
      },
    },
    stdio: { description: IGNORED_OPTION_DESCRIPTION },
    clientProcessId: { value: "ID", description: IGNORED_OPTION_DESCRIPTION },
  },
  examples: ["synesis lsp", "synesis lsp --trace messages.jsonl"],
  async run({ options, language }) {
    const { startLanguageServer } = await import("../../lsp/mod.ts");
    startLanguageServer({ trace: options.trace, language });
    return await new Promise<never>(() => {});
  },
});
