/**
 * Text edits that remove fields or list elements from a block.
 *
 * @module
 */

import { findFloorIndex } from "../base/collections.ts";
import type { Block } from "../model/block.ts";
import type { Code, Value } from "../model/resolved_block.ts";
import type { FieldNode } from "../syntax/field.ts";
import { getCoveringSpan, type Span } from "../text/span.ts";
import { createDeletion, createReplacement, type TextEdit } from "../text/text_edit.ts";

export function removeField(block: Block, field: FieldNode): TextEdit {
  return createDeletion(block.toLocation(getCoveringSpan(field.name, field.value)));
}

/** Removes the field of `value`, except for its comments. */
export function removeValue(block: Block, value: Value): TextEdit {
  const { syntax } = value;
  const comments = value.comments.concat(syntax.comments).sort((a, b) => a.start - b.start);
  if (comments.length === 0) return removeField(block, syntax);
  const field = block.toLocation(getCoveringSpan(syntax.name, syntax.value));
  const lineBreak = block.file.eol + block.file.getIndentationAt(field.start);
  return createReplacement(
    field,
    comments.map((comment) => block.file.slice(block.toLocation(comment))).join(lineBreak),
  );
}

/** Removes `removedCodes` and their separators from `value`. Comments are preserved, even if the field is removed. */
export function removeElements(block: Block, value: Value, removedCodes: ReadonlySet<Code>): TextEdit[] {
  const { elements, lines, syntax } = value;
  if (!elements.some((code) => removedCodes.has(code))) return [];
  if (elements.every((code) => removedCodes.has(code))) return [removeValue(block, value)];
  const comments = value.comments.concat(syntax.comments);
  const spans: readonly Span[] = comments.length > 0 ? lines : [value.content];
  const starts = spans.map(({ start }) => start);
  const codesBySpan = Map.groupBy(elements, ({ start }) => spans[findFloorIndex(starts, start)]);
  const keptCodes = elements.filter((code) => !removedCodes.has(code));
  return [...codesBySpan].flatMap(([span, codes]) => {
    const firstKeptIndex = codes.findIndex((code) => !removedCodes.has(code));
    if (firstKeptIndex < 0) return [createDeletion(block.toLocation(span))];
    // The first or last line that remains may have a separator that joined it to a removed line.
    const danglingSeparators = [
      ...codes.includes(keptCodes[0]) && codes[0] !== elements[0]
        ? [{ start: span.start, end: codes[0].start }]
        : [],
      ...codes.includes(keptCodes.at(-1)!) && codes.at(-1) !== elements.at(-1)
        ? [{ start: codes.at(-1)!.end, end: span.end }]
        : [],
    ].filter(({ start, end }) => start < end).map((span) => createReplacement(block.toLocation(span), ""));
    return codes.flatMap((code, index) => {
      if (!removedCodes.has(code)) return [];
      const span = index < firstKeptIndex
        ? { start: code.start, end: codes[index + 1].start }
        : { start: codes[index - 1].end, end: code.end };
      return createReplacement(block.toLocation(span), "");
    }).concat(danglingSeparators);
  });
}
