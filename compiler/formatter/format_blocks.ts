/**
 * Formats annotation and ontology files.
 *
 * Indentation determines which lines continue a value, so a block is formatted in full or not at all, and its
 * comments get the same indentation as its fields.
 *
 * @module
 */

import { Block } from "../model/block.ts";
import type { DataFile } from "../model/data_file.ts";
import { isConceptUse, type Value } from "../model/resolved_block.ts";
import type { FieldNode } from "../syntax/field.ts";
import { isCodeName } from "../syntax/names.ts";
import { ARROW } from "../syntax/values.ts";
import type { Span } from "../text/span.ts";
import { INDENT } from "../text/text_edit.ts";
import {
  ANY_BLANK_LINES,
  type BlankLineRange,
  getFreeTextLines,
  NO_BLANK_LINES,
  ONE_BLANK_LINE,
  OPTIONAL_BLANK_LINE,
  trimTrailingWhitespace,
  type WhitespaceEditor,
} from "./whitespace_editor.ts";

export function formatBlocks(
  editor: WhitespaceEditor,
  dataFile: DataFile,
  isInRange: (span: Span) => boolean,
): void {
  const { nodes, starts } = dataFile.tree;
  nodes.forEach((node, index) => {
    const start = starts[index];
    const end = start + node.length;
    if (node.errors.length > 0 || !isInRange({ start, end })) return;
    // A node with parse errors includes the comments after it, which may belong to this block.
    const blankLines = nodes[index - 1]?.errors.length ? OPTIONAL_BLANK_LINE : ONE_BLANK_LINE;
    const comments = new CommentFormatter(editor, node.comments, start, blankLines);
    editor.skipTo(start, true);
    if (node.kind !== "filler") {
      const block = new Block(dataFile, index);
      formatBlock(editor, block, comments);
      for (const value of dataFile.resolveUncached(index).values) {
        // Outside ITEM fields, a list is exported as raw text, so its spacing must not change.
        if (dataFile.template.isUsable && isConceptUse(node.kind, value)) {
          formatListSeparators(editor, block, value);
        }
      }
    }
    comments.formatUntil(end, "");
    editor.endLine(end);
  });
}

/** Formats the comments of one node, interleaved with its other lines. */
class CommentFormatter {
  #nextIndex = 0;

  constructor(
    private readonly editor: WhitespaceEditor,
    private readonly spans: readonly Span[],
    private readonly offset: number,
    /** The number of blank lines allowed before the next line. */
    public blankLines: BlankLineRange,
  ) {}

  /** Formats the comments that start before `limit`. Returns the blank line range for the next line. */
  formatUntil(limit: number, indentation: string, blankLinesAfter = OPTIONAL_BLANK_LINE): BlankLineRange {
    const { editor, spans, offset } = this;
    for (
      ;
      this.#nextIndex < spans.length && offset + spans[this.#nextIndex].start < limit;
      this.#nextIndex++
    ) {
      const { start, end } = spans[this.#nextIndex];
      const comment = trimTrailingWhitespace(editor.file, { start: offset + start, end: offset + end });
      if (editor.hasLineBreakBefore(comment.start)) {
        editor.appendOnNewLine(this.blankLines, indentation, comment);
        this.blankLines = blankLinesAfter;
      } else editor.appendInline(" ", comment);
    }
    return this.blankLines;
  }
}

function formatBlock(editor: WhitespaceEditor, block: Block, comments: CommentFormatter): void {
  const { kind, headerLocation, nameLocation, syntax } = block;
  const keyword = { start: headerLocation.start, end: nameLocation.start };
  editor.appendOnNewLine(
    comments.formatUntil(headerLocation.start, ""),
    "",
    keyword,
    kind === "ONTOLOGY" ? `${kind} ` : `${kind} @`,
  );
  editor.appendInline("", nameLocation);
  if (syntax.label) {
    const label = block.toLocation(syntax.label);
    editor.appendInline("", { start: nameLocation.end, end: label.start }, " AS ");
    editor.appendInline("", label);
  }
  comments.blankLines = NO_BLANK_LINES;
  for (const field of syntax.fields) {
    formatField(editor, block, field, comments);
    comments.blankLines = OPTIONAL_BLANK_LINE;
  }
  const closing = block.toLocation(syntax.closing!);
  comments.formatUntil(closing.start, INDENT);
  editor.appendOnNewLine(NO_BLANK_LINES, "", closing, `END ${kind}`);
}

function formatField(
  editor: WhitespaceEditor,
  block: Block,
  field: FieldNode,
  comments: CommentFormatter,
): void {
  const { file, offset } = block;
  const name = block.toLocation(field.name);
  editor.appendOnNewLine(comments.formatUntil(name.start, INDENT), INDENT, name);
  const colon = file.text.indexOf(":", name.end);
  editor.appendInline("", { start: colon, end: colon + 1 });
  if (field.startsOnNameLine) editor.appendInline(" ", block.toLocation(field.lines[0]));
  if (field.startsOnNameLine && field.lines.length === 1) return;

  // The span of an empty line of the value is at the start of the line that follows it.
  const continuationLines = field.lines.slice(field.startsOnNameLine ? 1 : 0)
    .filter(({ text, start }) => text !== "" || file.getLineSpanAt(offset + start).start !== offset + start);
  comments.blankLines = field.startsOnNameLine ? ANY_BLANK_LINES : NO_BLANK_LINES;
  for (const line of getFreeTextLines(file, continuationLines.map(({ start }) => offset + start))) {
    editor.appendOnNewLine(
      comments.formatUntil(line.start, INDENT, comments.blankLines),
      INDENT + INDENT + line.relativeIndentation,
      line,
    );
    comments.blankLines = ANY_BLANK_LINES;
  }
}

function formatListSeparators(
  editor: WhitespaceEditor,
  block: Block,
  { form, elements, lines }: Value,
): void {
  const [separator, formattedSeparator] = form === "codes" ? [",", ", "] : [ARROW, ` ${ARROW} `];
  let lineIndex = 0;
  for (let index = 1; index < elements.length; index++) {
    const [previous, next] = [elements[index - 1], elements[index]];
    while (lines[lineIndex].end < previous.end) lineIndex++;
    const gap = block.toLocation({ start: previous.end, end: next.start });
    const rawText = block.file.slice(gap);
    if (rawText === formattedSeparator || rawText.trim() !== separator || next.start > lines[lineIndex].end) {
      continue;
    }
    if (isCodeName(previous.text) && isCodeName(next.text)) editor.replaceSpan(gap, formattedSeparator);
  }
}
