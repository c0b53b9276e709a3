import { defineCommand, EXIT_STATUS } from "../args/command.ts";
import { parseIntegerOption } from "../args/options.ts";
import { MATCH_RENDERERS } from "../render/matches.ts";
import { printResult, RETRIEVAL_OPTIONS, runRetrieval } from "./retrieval.ts";

export default defineCommand({
  operands: "EXPR",
  arity: [1, Infinity],
  description: {
    en:
      "Prints the excerpts that match an expression. It may hold codes (narrower codes and aliases count too), " +
      '@source, field = value (or <, <=, >, >=, and ~ for "contains"), has(field), "words in the text" and chain patterns, ' +
      "combined with and, or, not and parentheses. Put it in single quotes, so that the shell leaves it alone.",
    pt:
      "Mostra os trechos que atendem a uma expressão. Ela pode ter códigos (os mais específicos e os apelidos " +
      'também contam), @fonte, campo = valor (ou <, <=, >, >= e ~ para "contém"), has(campo), "palavras do texto" e padrões ' +
      "de cadeia, combinados com and, or, not e parênteses. Ponha-a entre aspas simples, para o shell não a alterar.",
  },
  options: {
    show: {
      value: "FIELD,...",
      description: {
        en: "Print these fields too, such as the memo, each with its bundle's partners",
        pt: "Mostra também estes campos, como o memo, cada um com os demais do seu BUNDLE",
      },
    },
    context: {
      value: "N",
      description: {
        en: "Show each excerpt in its source text, with N sentences before and after",
        pt: "Mostra cada trecho no texto da fonte, com N frases antes e depois",
      },
    },
    ...RETRIEVAL_OPTIONS,
  },
  examples: [
    "synesis query Trust",
    "synesis query Trust --context 2",
    "synesis query 'Trust and has(memo)' --show memo,tone",
    "synesis query 'Barriers and not (garden = Rooftop or @gardener01)'",
    `synesis query '"work days"' --format markdown`,
    "synesis query 'Shared_Work -> * -> Belonging'",
  ],
  async run({ operands, options, language }) {
    const context = parseIntegerOption(options.context);
    const matches = await runRetrieval(options, language, async (project) => {
      const items = await project.findItems(operands.join(" "), options);
      const contexts = await project.findContexts(items, { force: options.force, context });
      const shownFields = await project.resolveShownFields({ show: options.show?.split(",") });
      return { project: project.model, items, contexts, shownFields };
    });
    printResult(MATCH_RENDERERS, matches, options, language);
    return EXIT_STATUS.success;
  },
});
