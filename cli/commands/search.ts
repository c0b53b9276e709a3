import { defineCommand, EXIT_STATUS } from "../args/command.ts";
import { parseIntegerOption } from "../args/options.ts";
import { SEARCH_RENDERERS, withDisplayPath } from "../render/passages.ts";
import { logOmissions, printResult, RETRIEVAL_OPTIONS, runRetrieval } from "./retrieval.ts";

export default defineCommand({
  operands: "WORDS",
  arity: [1, Infinity],
  description: {
    en:
      "Finds a word or a phrase in the source texts, coded or not, and shows the codes that cover each hit. " +
      "Case, accents and line breaks make no difference.",
    pt:
      "Procura uma palavra ou frase nos textos das fontes, codificados ou não, e mostra os códigos que cobrem " +
      "cada ocorrência. Maiúsculas, acentos e quebras de linha não fazem diferença.",
  },
  options: {
    context: {
      value: "N",
      description: {
        en: "Show N sentences before and after that of the hit; the default is 1",
        pt: "Mostra N frases antes e depois da frase encontrada; o padrão é 1",
      },
    },
    ...RETRIEVAL_OPTIONS,
  },
  examples: [
    "synesis search water",
    "synesis search work days --context 0 --format csv",
    "synesis search trust --source-text abstract",
  ],
  async run({ operands, options, language }) {
    const context = parseIntegerOption(options.context);
    const result = await runRetrieval(options, language, async (project) => {
      const result = await project.search(operands.join(" "), { force: options.force, context });
      return { ...result, hits: result.hits.map((hit) => withDisplayPath(project.model.root, hit)) };
    });
    logOmissions(result.omitted, language);
    printResult(SEARCH_RENDERERS, result, options, language);
    return EXIT_STATUS.success;
  },
});
