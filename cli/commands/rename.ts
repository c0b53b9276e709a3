import { quoteText } from "../../compiler/base/mod.ts";
import { openProject } from "../../compiler/mod.ts";
import { NAME_KINDS } from "../../compiler/refactor/mod.ts";
import { defineCommand, EXIT_STATUS } from "../args/command.ts";
import { EDITING_OPTIONS } from "../args/options.ts";
import { printChange } from "../render/change.ts";
import { formatQuantity } from "../render/number_format.ts";
import { createTransactionOptions } from "../terminal/transaction_options.ts";

export default defineCommand({
  operands: "OLD NEW",
  arity: [2, 2],
  description: {
    en:
      "Changes a code, source key, field, relation, label or topic wherever it is written, in this project and " +
      "in those that share the file. Quotations, notes and comments stay as they are.",
    pt:
      "Muda um código, chave de fonte, campo, relação, rótulo ou tópico onde quer que esteja escrito, neste " +
      "projeto e nos que compartilham o arquivo. Citações, notas e comentários ficam como estão.",
  },
  options: {
    kind: {
      choices: NAME_KINDS,
      description: {
        en: "What OLD is, if several things have that name",
        pt: "O que é OLD, se o nome serve a várias coisas",
      },
    },
    field: {
      value: "FIELD",
      description: {
        en: "Whose relation or label it is, if several fields have it",
        pt: "De qual campo é a relação ou o rótulo, se vários o têm",
      },
    },
    ...EDITING_OPTIONS,
  },
  examples: [
    "synesis rename Trust Reliance --dry-run",
    "synesis rename @gardener01 @riverside01",
    "synesis rename Community Neighbours --kind topic",
  ],
  async run(
    { operands: [oldName, newName], options: { project: path, kind, field, "dry-run": dryRun }, language },
  ) {
    const project = await openProject(path, { ...createTransactionOptions(language), language });
    const result = await project.rename(oldName, newName, { kind, field, dryRun });
    const locationCountText = formatQuantity(
      result.edits.length,
      "location",
      language,
    );
    const summary = `${quoteText(oldName)} → ${quoteText(newName)} ${
      { en: "in", pt: "em" }[language]
    } ${locationCountText}`;
    await printChange(result, summary, { dryRun, language });
    return EXIT_STATUS.success;
  },
});
