import { appendToGroup } from "../base/collections.ts";
import type { Location, TextFile } from "./text_file.ts";

/** Replaces a span in one version of a file with `text`. */
export interface TextEdit extends Location {
  readonly text: string;
}

export interface PathMove {
  readonly path: string;
  readonly newPath: string;
}

/** The result of a refactoring. No file is both edited and moved. */
export interface SourceChange {
  readonly edits: readonly TextEdit[];
  readonly moves?: readonly PathMove[];
}

export const INDENT = "    ";

export function createReplacement({ file, start, end }: Location, text: string): TextEdit {
  return { file, start, end, text };
}

export function createInsertion(file: TextFile, offset: number, text: string): TextEdit {
  return { file, start: offset, end: offset, text };
}

/** Inserts `lines` below the line that contains `offset`. */
export function insertLinesBelow(file: TextFile, offset: number, lines: readonly string[]): TextEdit {
  const { eol } = file;
  return createInsertion(file, file.getLineSpanAt(offset).end, eol + lines.join(eol));
}

/** Inserts `lines` above the line that contains `offset`. */
export function insertLinesAbove(file: TextFile, offset: number, lines: readonly string[]): TextEdit {
  const { eol } = file;
  return createInsertion(file, file.getLineSpanAt(offset).start, lines.join(eol) + eol);
}

/** Appends `lines` to `file`, after one blank line. */
export function appendLines(file: TextFile, lines: readonly string[]): TextEdit {
  const { text, eol } = file;
  const separator = text === "" || text.endsWith(eol + eol) ? "" : text.endsWith(eol) ? eol : eol + eol;
  return createInsertion(file, text.length, separator + lines.join(eol) + eol);
}

/** Deletes a span, and also its lines if they contain nothing else. */
export function createDeletion({ file, start, end }: Location): TextEdit {
  const [first, last] = [file.getLineSpanAt(start), file.getLineSpanAt(end)];
  const before = file.text.slice(first.start, start);
  if (before.trim() !== "") return { file, start: first.start + before.trimEnd().length, end, text: "" };
  const after = file.text.slice(end, last.end);
  if (after.trim() !== "") return { file, start, end: last.end - after.trimStart().length, text: "" };
  return {
    file,
    start: first.start,
    end: file.lineStarts[file.getPosition(end).line + 1] ?? last.end,
    text: "",
  };
}

export function groupEditsByFile(edits: Iterable<TextEdit>): Map<TextFile, TextEdit[]> {
  const groups = new Map<TextFile, TextEdit[]>();
  for (const edit of edits) appendToGroup(groups, edit.file, edit);
  return groups;
}

/** Applies non-overlapping `edits` to `text`. Insertions at the same offset keep their order. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const chunks: string[] = [];
  let offset = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start < offset) throw new Error(`edits overlap at offset ${edit.start} of ${edit.file.path}`);
    chunks.push(text.slice(offset, edit.start), edit.text);
    offset = edit.end;
  }
  chunks.push(text.slice(offset));
  return chunks.join("");
}
