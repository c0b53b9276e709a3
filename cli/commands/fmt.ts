import {
  type Language,
  type LocalizedText,
  quoteDisplayPath,
  resolve,
  SynesisError,
  toDisplayPath,
} from "../../compiler/base/mod.ts";
import { planFormatting } from "../../compiler/formatter/mod.ts";
import { isSynesisFile } from "../../compiler/syntax/mod.ts";
import { groupEditsByFile } from "../../compiler/text/mod.ts";
import { DISK } from "../../compiler/vfs/mod.ts";
import {
  applyChange,
  assertAccessible,
  assertExists,
  resolveProjects,
  resolveTargets,
  Workspace,
} from "../../compiler/workspace/mod.ts";
import { defineCommand, EXIT_STATUS } from "../args/command.ts";
import { EDITING_OPTIONS } from "../args/options.ts";
import { printChange } from "../render/change.ts";
import { formatInteger, formatQuantity } from "../render/number_format.ts";
import { printErrorLine, printLine, replaceControlCharacters } from "../terminal/terminal.ts";
import { createTransactionOptions } from "../terminal/transaction_options.ts";

export default defineCommand({
  operands: "[PATH...]",
  arity: [0, Infinity],
  description: {
    en:
      "Gives files one layout: indentation, spacing and capital keywords. Words, comments and the line breaks " +
      "of prose stay, and so does any block with a syntax error. A PATH is a file or a folder; by default, " +
      "the projects of the working folder.",
    pt:
      "Dá aos arquivos uma só formatação: recuos, espaços e palavras-chave em maiúsculas. Palavras, comentários " +
      "e quebras de linha do texto ficam, assim como blocos com erro de sintaxe. PATH é um arquivo ou pasta; " +
      "por padrão, os projetos da pasta atual.",
  },
  options: {
    check: {
      description: {
        en: "Change nothing, and exit with 1 if a file would change",
        pt: "Não muda nada, e termina com 1 se algum arquivo mudaria",
      },
    },
    ...EDITING_OPTIONS,
  },
  examples: ["synesis fmt", "synesis fmt interviews/ana.syn --dry-run", "synesis fmt --check"],
  async run({ operands, options: { check, project, "dry-run": dryRun }, language }) {
    const workspace = new Workspace();
    const transactionOptions = createTransactionOptions(language);
    // If every path were skipped as missing, `--check` would pass on a typo.
    if (operands.length > 0 && !operands.some((path) => DISK.getInfo(path))) assertExists(DISK, operands[0]);
    const paths = operands.filter((path) => isFormattable(path, language));
    if (operands.length > 0 && paths.length === 0) return EXIT_STATUS.success;
    const targets = project === undefined
      ? await resolveTargets(workspace, paths, transactionOptions)
      : await resolveProjects(workspace, [project], transactionOptions);

    const computePlan = () =>
      planFormatting(targets.map((path) => workspace.getProject(path)), paths.map((path) => resolve(path)));
    const plan = await applyChange(workspace, computePlan, {
      ...transactionOptions,
      dryRun: check || dryRun,
    });
    for (const path of plan.unreadablePaths) logSkippedPath(toDisplayPath(path), UNREADABLE_REASON, language);
    if (project !== undefined && paths.length > 0 && plan.fileCount === 0) {
      const [name, pathList] = [quoteDisplayPath(targets[0]), paths.map(quoteDisplayPath).join(", ")];
      throw new SynesisError("invalid-argument", {
        en: `${name} has no file in ${pathList}`,
        pt: `${name} não tem arquivo em ${pathList}`,
      });
    }
    const changedFiles = [...groupEditsByFile(plan.edits).keys()];
    const summary = formatSummary(changedFiles.length, plan.fileCount, check || dryRun, language)[language];
    if (check && !dryRun) {
      printLine(
        replaceControlCharacters([
          summary,
          ...changedFiles.map(({ path }) => `  ${toDisplayPath(path)}`),
        ].join("\n")),
      );
    } else await printChange(plan, summary, { dryRun, language });
    return check && changedFiles.length > 0 ? EXIT_STATUS.failure : EXIT_STATUS.success;
  },
});

/** A script may pass every path that a commit touches, deleted files included. */
function isFormattable(path: string, language: Language): boolean {
  const info = DISK.getInfo(path);
  if (!info) assertAccessible(DISK, path);
  if (!info) logSkippedPath(path, { en: "it does not exist", pt: "não existe" }, language);
  else if (info.isDirectory || isSynesisFile(path)) return true;
  else logSkippedPath(path, { en: "it is not a Synesis file", pt: "não é um arquivo Synesis" }, language);
  return false;
}

function logSkippedPath(path: string, reason: LocalizedText, language: Language): void {
  printErrorLine(
    replaceControlCharacters(
      {
        en: `Passed over \`${path}\`: ${reason.en}.`,
        pt: `\`${path}\` foi ignorado: ${reason.pt}.`,
      }[language],
    ),
  );
}

const UNREADABLE_REASON: LocalizedText = {
  en: "it cannot be read, and `synesis check` says why",
  pt: "não pode ser lido, e `synesis check` diz por quê",
};

function formatSummary(
  changedCount: number,
  fileCount: number,
  isDryRun: boolean,
  language: Language,
): LocalizedText {
  const [changedText, fileCountText] = [
    formatInteger(changedCount, language),
    formatQuantity(fileCount, "file", language),
  ];
  if (changedCount === 0) {
    return { en: `Nothing to format in ${fileCountText}`, pt: `Nada a formatar em ${fileCountText}` };
  }
  return isDryRun
    ? {
      en: `\`synesis fmt\` would change ${changedText} of ${fileCountText}`,
      pt: `\`synesis fmt\` mudaria ${changedText} de ${fileCountText}`,
    }
    : {
      en: `Formatted ${changedText} of ${fileCountText}`,
      pt: `Formatação aplicada a ${changedText} de ${fileCountText}`,
    };
}
