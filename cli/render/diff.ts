/**
 * Formats edits as a unified diff.
 *
 * Diffing two whole files is quadratic in the number of changes, so only the edited line ranges are compared.
 *
 * @module
 */

import { diffLines, FILE_HEADERS_ONLY, formatPatch, type StructuredPatchHunk } from "diff";
import { applyEdits, type Span, type TextEdit, type TextFile } from "../../compiler/text/mod.ts";

const CONTEXT_LINE_COUNT = 3;
/** A range with more differences is shown as one removal and one addition. */
const MAX_DIFFERENCES = 200;

interface Line {
  readonly sign: " " | "-" | "+";
  readonly text: string;
}

/** `bom` is the file's byte order mark, or empty. `oldName` is omitted for a new file. */
export function formatUnifiedDiff(
  file: TextFile,
  edits: readonly TextEdit[],
  { oldName = "/dev/null", newName, bom }: { oldName?: string; newName: string; bom: string },
): string {
  const shiftedEdits = edits.map((edit) => ({
    ...edit,
    start: edit.start + bom.length,
    end: edit.end + bom.length,
  }));
  const hunks = buildHunks(computeDiffLines(bom + file.text, shiftedEdits));
  const patch = {
    oldFileName: oldName,
    newFileName: newName,
    oldHeader: undefined,
    newHeader: undefined,
    hunks,
  };
  return formatPatch(patch, FILE_HEADERS_ONLY);
}

/** Returns all lines of `text` before and after `edits`, each with its diff sign. */
function computeDiffLines(text: string, edits: readonly TextEdit[]): Line[] {
  const lines: Line[] = [];
  // Added lines are buffered so that they follow all removed lines of the same change.
  let added: Line[] = [];
  const appendLines = (sign: Line["sign"], chunk: string) => {
    if (sign === " " && chunk !== "") flushAddedLines();
    for (const text of chunk.match(/[^\n]*\n|[^\n]+/g) ?? []) {
      (sign === "+" ? added : lines).push({ sign, text });
    }
  };
  const flushAddedLines = () => {
    for (const line of added) lines.push(line);
    added = [];
  };
  let offset = 0;
  for (const { start, end, rangeEdits } of findEditedRanges(text, edits)) {
    appendLines(" ", text.slice(offset, start));
    const before = text.slice(start, end);
    const after = applyEdits(
      before,
      rangeEdits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start })),
    );
    const parts = diffLines(before, after, { maxEditLength: MAX_DIFFERENCES }) ??
      [{ value: before, removed: true, added: false }, { value: after, removed: false, added: true }];
    for (const part of parts) appendLines(part.added ? "+" : part.removed ? "-" : " ", part.value);
    offset = end;
  }
  appendLines(" ", text.slice(offset));
  flushAddedLines();
  return lines;
}

/** Groups `edits` by the ranges of whole lines that they overlap. */
function findEditedRanges(text: string, edits: readonly TextEdit[]): (Span & { rangeEdits: TextEdit[] })[] {
  const ranges: { start: number; end: number; rangeEdits: TextEdit[] }[] = [];
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    let last = ranges.at(-1);
    if (!last || (edit.start >= last.end && last.end < text.length)) {
      const start = edit.start === 0 ? 0 : text.lastIndexOf("\n", edit.start - 1) + 1;
      ranges.push(last = { start, end: start, rangeEdits: [] });
    }
    if (edit.end >= last.end) last.end = text.indexOf("\n", edit.end) + 1 || text.length;
    last.rangeEdits.push(edit);
  }
  return ranges;
}

function buildHunks(lines: readonly Line[]): StructuredPatchHunk[] {
  const isShown = new Uint8Array(lines.length);
  lines.forEach(({ sign }, index) => {
    if (sign !== " ") {
      isShown.fill(1, Math.max(index - CONTEXT_LINE_COUNT, 0), index + CONTEXT_LINE_COUNT + 1);
    }
  });
  const hunks: StructuredPatchHunk[] = [];
  let [oldStart, newStart] = [1, 1];
  lines.forEach(({ sign, text }, index) => {
    const [inOld, inNew] = [sign === "+" ? 0 : 1, sign === "-" ? 0 : 1];
    if (isShown[index]) {
      if (!isShown[index - 1]) hunks.push({ oldStart, newStart, oldLines: 0, newLines: 0, lines: [] });
      const hunk = hunks.at(-1)!;
      hunk.oldLines += inOld;
      hunk.newLines += inNew;
      if (text.endsWith("\n")) hunk.lines.push(sign + text.slice(0, -1));
      else hunk.lines.push(sign + text, "\\ No newline at end of file");
    }
    oldStart += inOld;
    newStart += inNew;
  });
  return hunks;
}
