/**
 * Removes the blocks of merged concepts and preserves their text as a comment.
 *
 * @module
 */

import { getFieldIndentation } from "../codegen/scaffold.ts";
import type { Block } from "../model/block.ts";
import { findNextLine } from "../syntax/lines.ts";
import { groupEditsByFile, insertLinesAbove, type TextEdit } from "../text/text_edit.ts";

/**
 * Inserts `blocks` as a comment in `destination`, indented like its last field: more would continue that
 * value.
 */
export function insertBlocksAsComment(blocks: readonly Block[], destination: Block): TextEdit {
  const { file, offset, syntax: { fields, closing } } = destination;
  const indentation = getFieldIndentation(destination, fields.at(-1));
  const lines = blocks.flatMap(formatMergedBlock).map((line) => `${indentation}# ${line}`.trimEnd());
  return insertLinesAbove(file, offset + closing!.start, lines);
}

function formatMergedBlock(block: Block): string[] {
  const { file, headerLocation, location } = block;
  const [firstLine, lastLine] = [headerLocation.start, location.end].map((offset) =>
    file.getPosition(offset).line
  );
  const getTrailingComment = (offset: number) =>
    file.text.slice(offset, file.getLineSpanAt(offset).end).trim();
  const lines = [`Merged from ${block.name}: ${getTrailingComment(headerLocation.end)}`];
  for (let line = firstLine + 1; line < lastLine; line++) lines.push(file.slice(file.getLineSpan(line)));
  return getTrailingComment(location.end) ? [...lines, getTrailingComment(location.end)] : lines;
}

/**
 * Removes `blocks` and their leading blank lines. Leading comments are kept, since they may be section
 * headings.
 */
export function removeBlocks(blocks: readonly Block[]): TextEdit[] {
  const removals = blocks.map(({ file, offset, headerLocation, syntax }): TextEdit => {
    const hasCommentAbove = syntax.comments[0]?.start < syntax.header.start;
    const start = hasCommentAbove ? file.getLineSpanAt(headerLocation.start).start : offset;
    return { file, start, end: offset + syntax.length, text: "" };
  });
  return [...groupEditsByFile(removals).values()].flatMap(trimLeadingBlankLines);
}

/** Extends `removals` at the start of a file so that the result does not start with a blank line. */
function trimLeadingBlankLines(removals: TextEdit[]): TextEdit[] {
  removals.sort((a, b) => a.start - b.start);
  if (removals[0].start > 0) return removals;
  let lastIndex = 0;
  while (removals[lastIndex + 1]?.start === removals[lastIndex].end) lastIndex++;
  const { file, end } = removals[lastIndex];
  return removals.with(lastIndex, {
    ...removals[lastIndex],
    end: findNextLine(file.text, end)?.indentStart ?? file.text.length,
  });
}
