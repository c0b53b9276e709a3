import { quoteList, quoteText } from "../../compiler/base/mod.ts";
import { openProject } from "../../compiler/mod.ts";
import { UsageError } from "../args/arguments.ts";
import { defineCommand, EXIT_STATUS } from "../args/command.ts";
import { EDITING_OPTIONS } from "../args/options.ts";
import { printChange } from "../render/change.ts";
import { createTransactionOptions } from "../terminal/transaction_options.ts";

export default defineCommand({
  operands: "CODE... --under PARENT",
  arity: [1, Infinity],
  description: {
    en: "Makes PARENT the only parent of each code. The codes below it follow, and no excerpt changes.",
    pt:
      "Faz de PARENT o único pai de cada código. Os códigos abaixo dele o acompanham, e nenhum trecho muda.",
  },
  options: {
    under: { value: "PARENT", description: { en: "The new parent", pt: "O novo pai" } },
    ...EDITING_OPTIONS,
  },
  examples: ["synesis move Conflict --under Barriers --dry-run"],
  async run({ operands: codes, options: { project: path, under, "dry-run": dryRun }, language }) {
    if (under === undefined) {
      throw new UsageError({
        en: "Name the new parent with `--under PARENT`",
        pt: "Indique o novo pai com `--under PARENT`",
      });
    }
    const project = await openProject(path, { ...createTransactionOptions(language), language });
    const result = await project.move(codes, under, { dryRun });
    const relation = result.edits.length > 0
      ? { en: "under", pt: "sob" }
      : { en: "already under", pt: "já sob" };
    await printChange(result, `${quoteList(codes)} ${relation[language]} ${quoteText(under)}`, {
      dryRun,
      language,
    });
    return EXIT_STATUS.success;
  },
});
