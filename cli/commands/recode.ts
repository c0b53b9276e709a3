import { quoteText } from "../../compiler/base/mod.ts";
import { UsageError } from "../args/arguments.ts";
import { defineCommand, EXIT_STATUS } from "../args/command.ts";
import { EDITING_OPTIONS } from "../args/options.ts";
import { printChange } from "../render/change.ts";
import { formatInteger, formatQuantity } from "../render/number_format.ts";
import { RETRIEVAL_OPTIONS, runRetrieval } from "./retrieval.ts";

export default defineCommand({
  operands: "--where EXPR",
  arity: [0, 0],
  description: {
    en:
      "Changes the codes and fields of the excerpts that `synesis query EXPR` prints. To split a code, remove it " +
      "and add another: the new code takes its position, in chains and bundles too.",
    pt:
      "Muda os códigos e campos dos trechos que `synesis query EXPR` mostra. Para dividir um código, remova-o e " +
      "acrescente outro: o novo código fica na posição dele, também em cadeias e BUNDLEs.",
  },
  options: {
    where: {
      value: "EXPR",
      description: {
        en: "The excerpts to change, as in `synesis query`",
        pt: "Os trechos a mudar, como em `synesis query`",
      },
    },
    add: {
      value: "CODE",
      repeatable: true,
      description: {
        en: "Add a code; FIELD=CODE chooses its field",
        pt: "Acrescenta um código; CAMPO=CÓDIGO escolhe o campo",
      },
    },
    remove: {
      value: "CODE",
      repeatable: true,
      description: {
        en: "Remove a code; FIELD=CODE, from that field only",
        pt: "Remove um código; CAMPO=CÓDIGO, só desse campo",
      },
    },
    set: {
      value: "FIELD=VALUE",
      repeatable: true,
      description: { en: "Set a field; FIELD= removes it", pt: "Define um campo; CAMPO= o remove" },
    },
    force: RETRIEVAL_OPTIONS.force,
    ...EDITING_OPTIONS,
  },
  examples: [
    `synesis recode --where '"rota"' --add Shared_Work --dry-run`,
    "synesis recode --where 'Trust and garden = Rooftop' --remove Trust --add Belonging",
    "synesis recode --where 'not has(tone)' --set tone=Mixed",
  ],
  async run({ options, language }) {
    const { where, add, remove, force, "dry-run": dryRun } = options;
    if (where === undefined) {
      throw new UsageError({
        en: "Select the excerpts with `--where EXPR`",
        pt: "Selecione os trechos com `--where EXPR`",
      });
    }
    const set = parseAssignments(options.set ?? []);
    const result = await runRetrieval(
      options,
      language,
      (project) => project.recode(where, { add, remove, set, force, dryRun }),
    );
    const changed = formatInteger(result.counts.changed, language);
    const matched = formatQuantity(result.counts.matched, "excerpt", language);
    const summary = {
      en: `Changes in ${changed} of ${matched} selected`,
      pt: `Mudanças em ${changed} de ${matched} da seleção`,
    };
    await printChange(result, summary[language], { dryRun, language });
    return EXIT_STATUS.success;
  },
});

function parseAssignments(assignments: readonly string[]): Record<string, string> {
  const values = new Map<string, string>();
  for (const assignment of assignments) {
    const separatorIndex = assignment.indexOf("=");
    const name = assignment.slice(0, separatorIndex).trim().toLowerCase();
    if (separatorIndex < 1 || values.has(name)) {
      throw new UsageError({
        en: `\`--set\` takes FIELD=VALUE, once for each field, and not ${quoteText(assignment)}`,
        pt: `\`--set\` recebe CAMPO=VALOR, uma vez por campo, e não ${quoteText(assignment)}`,
      });
    }
    values.set(name, assignment.slice(separatorIndex + 1));
  }
  return Object.fromEntries(values);
}
