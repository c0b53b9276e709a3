import { quoteList, quoteText } from "../../compiler/base/mod.ts";
import { openProject } from "../../compiler/mod.ts";
import { UsageError } from "../args/arguments.ts";
import { defineCommand, EXIT_STATUS } from "../args/command.ts";
import { EDITING_OPTIONS } from "../args/options.ts";
import { printChange } from "../render/change.ts";
import { createTransactionOptions } from "../terminal/transaction_options.ts";

export default defineCommand({
  operands: "CODE... --into TARGET",
  arity: [1, Infinity],
  description: {
    en:
      "Makes several codes one. Their excerpts and child concepts pass to TARGET, and their definitions are " +
      "kept as a comment in its block.",
    pt:
      "Transforma vários códigos em um só. Seus trechos e conceitos filhos passam a TARGET, e suas definições " +
      "ficam como comentário no bloco dele.",
  },
  options: {
    into: {
      value: "TARGET",
      description: {
        en: "The code that remains; for two codes or more, it may be a new name",
        pt: "O código que permanece; para dois códigos ou mais, pode ser um nome novo",
      },
    },
    ...EDITING_OPTIONS,
  },
  examples: [
    "synesis merge Knowledge_Sharing --into Mutual_Aid --dry-run",
    "synesis merge Time_Pressure Water_Shortage --into Scarcity",
  ],
  async run({ operands: codes, options: { project: path, into: target, "dry-run": dryRun }, language }) {
    if (target === undefined) {
      throw new UsageError({
        en: "Name the code that remains with `--into TARGET`",
        pt: "Indique com `--into TARGET` o código que permanece",
      });
    }
    const project = await openProject(path, { ...createTransactionOptions(language), language });
    const result = await project.merge(codes, target, { dryRun });
    await printChange(result, `${quoteList(codes)} → ${quoteText(target)}`, { dryRun, language });
    return EXIT_STATUS.success;
  },
});
