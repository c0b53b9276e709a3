import { formatCount, quoteText, resolve } from "../../compiler/base/mod.ts";
import { runMergeDriver } from "../../compiler/git/mod.ts";
import { DISK } from "../../compiler/vfs/mod.ts";
import { UsageError } from "../args/arguments.ts";
import { defineCommand, EXIT_STATUS } from "../args/command.ts";
import { logMessage } from "../terminal/log.ts";

export default defineCommand({
  operands: "BASE OURS THEIRS [PATH]",
  arity: [3, 4],
  description: {
    en:
      "Merges two versions of a .syn, .syno or .bib file block by block, and overwrites OURS with the result. " +
      "PATH is the file's path in its project. Exits with 1 if there are conflicts. Git runs it after " +
      "`synesis init --git`.",
    pt:
      "Mescla duas versões de um arquivo .syn, .syno ou .bib bloco a bloco, e sobrescreve OURS com o resultado. " +
      "PATH é o caminho do arquivo no projeto. Sai com 1 se houver conflitos. O Git o executa depois de " +
      "`synesis init --git`.",
  },
  options: {
    "marker-size": {
      value: "N",
      description: {
        en: "The length of a conflict marker; the default is 7",
        pt: "O comprimento de uma marcação de conflito; o padrão é 7",
      },
    },
  },
  examples: ["synesis merge-driver base.syn annotations.syn theirs.syn"],
  async run({ operands, options: { "marker-size": markerSize = "7" }, language }) {
    if (!/^[1-9]\d{0,2}$/.test(markerSize)) {
      throw new UsageError({
        en: `\`--marker-size\` takes a number from 1 to 999, not ${quoteText(markerSize)}`,
        pt: `\`--marker-size\` aceita um número de 1 a 999, e não ${quoteText(markerSize)}`,
      });
    }
    const [base, ours, theirs, path = ours] = operands.map((operand) => resolve(operand));
    const { conflictCount, isLineMerge } = await runMergeDriver(DISK, { base, ours, theirs }, {
      path,
      markerSize: Number(markerSize),
    });
    const name = quoteText(operands[3] ?? operands[1]);
    const count = formatCount(conflictCount, "conflict");
    if (isLineMerge) {
      const message = {
        en: `A version of ${name} does not parse, so it was merged by line, with ${count.en}. ` +
          "Read the result, and do not accept both changes of a conflict.",
        pt: `Uma versão de ${name} tem erro de sintaxe, e ele foi mesclado por linha, com ${count.pt}. ` +
          "Leia o resultado, e não aceite ambas as alterações de um conflito.",
      };
      logMessage("warning", message[language], language);
    } else if (conflictCount > 0) {
      const message = {
        en: `${name} has ${count.en}, marked around whole blocks.`,
        pt: `${name} tem ${count.pt}, com marcações em volta de blocos inteiros.`,
      };
      logMessage("note", message[language], language);
    }
    return conflictCount > 0 ? EXIT_STATUS.failure : EXIT_STATUS.success;
  },
});
