/**
 * Runs the `EXPORT` blocks of a project. The checker and the language server parse them but never run them.
 *
 * @module
 */

import {
  appendHint,
  findClosestName,
  formatOptionalSuggestion,
  type Language,
  type LocalizedText,
  quoteList,
  quoteText,
  SynesisError,
} from "../../compiler/base/mod.ts";
import {
  buildBlockExport,
  createUnforcedError,
  getWrittenPaths,
  validateExportable,
} from "../../compiler/formats/mod.ts";
import { type ExportBlock, getExportBlocks } from "../../compiler/model/mod.ts";
import type { Diagnostic } from "../../compiler/rules/mod.ts";
import { toCaselessKey } from "../../compiler/syntax/mod.ts";
import type { Workspace } from "../../compiler/workspace/mod.ts";
import { EXIT_STATUS } from "../args/command.ts";
import { formatError } from "../render/errors.ts";
import { formatWrittenPaths, writeWithProgress } from "../render/exports.ts";
import { printErrorLine, printLine, replaceControlCharacters } from "../terminal/terminal.ts";
import { InterruptedError } from "../terminal/transaction_options.ts";
import { type CheckOptions, checkProjects } from "./export_targets.ts";

interface BlockRunOptions {
  readonly workspace: Workspace;
  readonly projectPath: string;
  /** A block's name, or else a format. */
  readonly selector: string | undefined;
  readonly checkOptions: CheckOptions;
  readonly publish: boolean;
  readonly language: Language;
}

/** Returns the exit status. A block that fails does not stop the others. */
export async function runExportBlocks(options: BlockRunOptions): Promise<number> {
  const { workspace, projectPath, selector, checkOptions, publish, language } = options;
  const { force, strict } = checkOptions;
  const logText = (message: LocalizedText) => printErrorLine(replaceControlCharacters(message[language]));
  const checkResult = checkProjects(workspace, [projectPath], checkOptions, language);
  const [project] = checkResult.projects;
  if (!project.isUsable) {
    printErrorLine(formatError(validateExportable(checkResult, checkOptions), language));
    return EXIT_STATUS.failure;
  }

  const blocks = getExportBlocks(project.manifest!);
  const selectedBlocks = selector === undefined ? blocks : selectBlocks(selector, blocks);
  if (selector !== undefined && selectedBlocks.length === 0) {
    logText(formatUnknownBlockMessage(selector, blocks));
    return EXIT_STATUS.failure;
  }
  if (publish && !selectedBlocks.some(({ format }) => format === "SKOS")) {
    throw new SynesisError("invalid-argument", NOTHING_TO_PUBLISH_MESSAGE);
  }

  const diagnostics = checkResult.diagnostics.map(({ diagnostic }) => diagnostic).filter(({ rule }) =>
    rule.severity !== "info"
  );
  const isInBlock = ({ node }: ExportBlock, { file, start }: Diagnostic) =>
    file === project.manifest!.file && node.start <= start && start < node.end;
  const hasFailed = diagnostics.some((diagnostic) =>
    diagnostic.rule.severity === "error" || (strict && !blocks.some((block) => isInBlock(block, diagnostic)))
  );
  let status: number = hasFailed ? EXIT_STATUS.failure : EXIT_STATUS.success;
  if (blocks.length === 0) logText(NO_BLOCKS_MESSAGE);
  else if (hasFailed && !force) printErrorLine(formatError(createUnforcedError(), language));

  for (const block of hasFailed && !force ? [] : selectedBlocks) {
    try {
      if (diagnostics.some((diagnostic) => isInBlock(block, diagnostic))) {
        throw new SynesisError("invalid-project", INVALID_BLOCK_MESSAGE);
      }
      const result = await buildBlockExport(project, block, { publish, language });
      await writeWithProgress([result], [project], language);
      printLine(
        replaceControlCharacters(`${block.title}: ${formatWrittenPaths(getWrittenPaths(result), language)}`),
      );
    } catch (error) {
      if (error instanceof InterruptedError) throw error;
      const reason = formatError(error, language);
      logText({ en: `${block.title} failed. ${reason}`, pt: `${block.title} falhou. ${reason}` });
      status = EXIT_STATUS.failure;
    }
  }
  return status;
}

function selectBlocks(selector: string, blocks: readonly ExportBlock[]): ExportBlock[] {
  const key = toCaselessKey(selector);
  const namedBlocks = blocks.filter(({ name }) => name && toCaselessKey(name.text) === key);
  return namedBlocks.length > 0
    ? namedBlocks
    : blocks.filter(({ formatToken }) => toCaselessKey(formatToken.text) === key);
}

function formatUnknownBlockMessage(selector: string, blocks: readonly ExportBlock[]): LocalizedText {
  const choices = new Set(
    blocks.flatMap(({ name, format }) => [name?.text ?? [], format?.toLowerCase() ?? []].flat()),
  );
  const message = {
    en: `No EXPORT block has the name or format ${quoteText(selector)}`,
    pt: `Nenhum bloco EXPORT tem o nome ou formato ${quoteText(selector)}`,
  };
  const choiceList = quoteList(choices);
  return appendHint(
    message,
    formatOptionalSuggestion(findClosestName(selector, choices)) ??
      (choiceList ? { en: `choose among ${choiceList}`, pt: `escolha entre ${choiceList}` } : undefined),
  );
}

const NO_BLOCKS_MESSAGE = {
  en: "The project has no EXPORT block, so nothing was written. Name a format, as in `--xls study.xlsx`.",
  pt:
    "O projeto não tem bloco EXPORT, por isso nada foi gravado. Indique um formato, como em `--xls estudo.xlsx`.",
};

const INVALID_BLOCK_MESSAGE = {
  en: "Correct the warnings about this block, which are listed above.",
  pt: "Corrija os avisos sobre este bloco, listados acima.",
};

const NOTHING_TO_PUBLISH_MESSAGE = {
  en: "`--publish` applies only to SKOS blocks, and none would run.",
  pt: "`--publish` só se aplica a blocos SKOS, e nenhum seria executado.",
};
