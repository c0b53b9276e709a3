/**
 * Prints what an edit command changed or, for a dry run, the diff.
 *
 * @module
 */

import { type Language, type LocalizedText, toDisplayPath } from "../../compiler/base/mod.ts";
import { groupEditsByFile, type SourceChange } from "../../compiler/text/mod.ts";
import { DISK, readByteOrderMark } from "../../compiler/vfs/mod.ts";
import { logMessage } from "../terminal/log.ts";
import {
  createColorizer,
  printErrorLine,
  printLine,
  replaceControlCharacters,
  type Style,
} from "../terminal/terminal.ts";

export interface ChangeOutputOptions {
  readonly dryRun: boolean;
  readonly language: Language;
  /** Whether stdout carries a machine-readable report, so that this output goes to stderr. */
  readonly usesStderr?: boolean;
}

const VERBS = {
  en: { changed: "changed", written: "wrote", renamed: "renamed" },
  pt: { changed: "alterado", written: "gravado", renamed: "renomeado" },
};

const DIFF_STYLES: Record<string, Style> = { "+": "green", "-": "red", "@": "cyan" };

const DRY_RUN_NOTE: LocalizedText = {
  en: "This was a dry run: no file was changed.",
  pt: "Foi só uma simulação: nenhum arquivo foi alterado.",
};

/** `summary` describes the change in terms that suit a dry run too. */
export async function printChange(
  change: SourceChange & { readonly warnings?: readonly string[] },
  summary: string,
  options: ChangeOutputOptions,
): Promise<void> {
  const { edits, moves = [], warnings = [] } = change;
  const { dryRun, language, usesStderr } = options;
  if (dryRun) {
    await printDiff(change, options);
    printErrorLine(replaceControlCharacters(`${summary}\n${DRY_RUN_NOTE[language]}`));
  } else {
    const { changed, written, renamed } = VERBS[language];
    const lines = [
      ...groupEditsByFile(edits).keys().map(({ path, text }) =>
        `  ${text === "" ? written : changed} ${toDisplayPath(path)}`
      ),
      ...moves.map(({ path, newPath }) => `  ${renamed} ${toDisplayPath(path)} → ${toDisplayPath(newPath)}`),
    ];
    (usesStderr ? printErrorLine : printLine)(replaceControlCharacters([summary, ...lines].join("\n")));
  }
  for (const warning of warnings) logMessage("warning", warning, language);
}

async function printDiff(
  { edits, moves = [] }: SourceChange,
  { usesStderr }: ChangeOutputOptions,
): Promise<void> {
  const { formatUnifiedDiff } = await import("./diff.ts");
  const [printText, colorize] = usesStderr
    ? [printErrorLine, createColorizer(Deno.stderr)]
    : [printLine, createColorizer(Deno.stdout)];
  for (const [file, fileEdits] of groupEditsByFile(edits)) {
    const name = toDisplayPath(file.path);
    const oldName = DISK.getInfo(file.path) && `a/${name}`;
    const diff = formatUnifiedDiff(file, fileEdits, {
      oldName,
      newName: `b/${name}`,
      bom: readByteOrderMark(DISK, file.path),
    });
    // A CR at the end of a line is part of the patch.
    const lines = diff.slice(0, -1).split("\n").map((line) => {
      const text = line.endsWith("\r")
        ? `${replaceControlCharacters(line.slice(0, -1))}\r`
        : replaceControlCharacters(line);
      return line[0] in DIFF_STYLES ? colorize(DIFF_STYLES[line[0]], text) : text;
    });
    printText(lines.join("\n"));
  }
  for (const move of moves) {
    const [from, to] = [toDisplayPath(move.path), toDisplayPath(move.newPath)];
    printText(
      replaceControlCharacters(
        `diff --git a/${from} b/${to}\nsimilarity index 100%\nrename from ${from}\nrename to ${to}`,
      ),
    );
  }
}
