/**
 * The terminal parser of an item as tools write it: an unindented header and `END ITEM` around equally indented fields
 * of one line each, which empty lines may separate. Such an item has no comment and no parse error, so its fields are parsed only on demand. That
 * halves the time and memory of large projects. The general grammar yields an equal node.
 *
 * @module
 */

import type { SpannedText } from "../text/span.ts";
import { BlockNode, NO_EXTRAS } from "./block.ts";
import { findLineEnd } from "./lines.ts";
import { internSpan } from "./names.ts";
import { createFailure, createScanner, createSuccess, skipPattern } from "./primitives.ts";

/** Bounds the backtracking stack of the pattern. */
const MAX_FIELD_COUNT = 1000;
const SPACE = 0x20;
const [HEADER, LABEL_KEYWORD, CLOSING] = ["ITEM @", " AS ", "END ITEM"];
const LETTER = "A-Za-z_À-ÖØ-öø-ÿ";
const FIELD_LINE = String.raw`[${LETTER}][${LETTER}\d-]*:[ \t]*\S[^\n]*\n`;
const UNIFORM_ITEM = new RegExp(
  String.raw`[\r\n]*${HEADER}[${LETTER}\d.:/-]+(?:${LABEL_KEYWORD}[A-Za-z\d][\w-]*)?\r?\n` +
    String.raw`([ \t]+)${FIELD_LINE}(?:(?:\r?\n)*\1${FIELD_LINE}){0,${MAX_FIELD_COUNT}}${CLOSING}\r?\n`,
  "y",
);

/** The node's offsets are relative to `offset`. */
export const uniformItem = createScanner<BlockNode>((input, offset) => {
  const nodeEnd = skipPattern(UNIFORM_ITEM, input, offset);
  if (nodeEnd === offset) return createFailure();
  let headerStart = offset;
  while (input.charCodeAt(headerStart) <= SPACE) headerStart++;
  const nameStart = headerStart + HEADER.length;
  let nameEnd = nameStart;
  while (input.charCodeAt(nameEnd) > SPACE) nameEnd++;
  const end = findLineEnd(input, nodeEnd - 2) - offset;
  const node = new BlockNode(
    input,
    offset,
    nodeEnd - offset,
    "ITEM",
    headerStart - offset,
    nameStart - offset,
    internSpan(input, nameStart, nameEnd).text,
    undefined,
    end - CLOSING.length,
    end,
    input.charCodeAt(nameEnd) === SPACE
      ? { ...NO_EXTRAS, label: scanLabel(input, nameEnd, offset) }
      : NO_EXTRAS,
  );
  return createSuccess(nodeEnd, node);
});

function scanLabel(input: string, nameEnd: number, nodeStart: number): SpannedText {
  const [start, end] = [nameEnd + LABEL_KEYWORD.length, findLineEnd(input, nameEnd)];
  return { text: input.slice(start, end), start: start - nodeStart, end: end - nodeStart };
}
