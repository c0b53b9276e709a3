/**
 * Line and indentation scanning for the grammars. `input` must come from `replaceBareCarriageReturns`.
 *
 * @module
 */

import type { ParseError } from "./parse_error.ts";
import { skipPattern } from "./primitives.ts";

const TAB_WIDTH = 4;

/** Whitespace and zero-width characters other than space and tab, common in text pasted from HTML or PDF. */
export const IRREGULAR_WHITESPACE = "\\v\\f\\u00a0\\u1680\\u2000-\\u200b\\u202f\\u205f\\u3000\\ufeff";
const IRREGULAR_WHITESPACE_RUN = new RegExp(`[${IRREGULAR_WHITESPACE}][ \\t${IRREGULAR_WHITESPACE}]*`);
const INDENTATION = new RegExp(`[ \\t${IRREGULAR_WHITESPACE}]*`, "y");

/** Replaces each CR outside a CRLF with LF, preserving offsets, so that scanners search only for LF. */
export function replaceBareCarriageReturns(text: string): string {
  return text.includes("\r") ? text.replace(/\r(?!\n)/g, "\n") : text;
}

/** A line that is not blank. */
export interface Line {
  /** The offset of the start of the line. */
  readonly indentStart: number;
  /** The offset after the leading spaces and tabs. If it is before `start`, irregular whitespace follows. */
  readonly asciiIndentEnd: number;
  /** The offset of the first non-whitespace character. */
  readonly start: number;
  /** The width of the leading spaces and tabs, in columns. */
  readonly depth: number;
  /** The number of blank lines skipped before this line. */
  readonly precedingBlankLineCount: number;
}

/** Returns the first non-blank line at or after `offset`, which must be a line start. */
export function findNextLine(input: string, offset: number): Line | undefined {
  let indentStart = offset;
  let depth = 0;
  let precedingBlankLineCount = 0;
  for (let index = offset; index < input.length;) {
    const code = input.charCodeAt(index);
    if (code === 0x20 || code === 0x09) {
      depth += code === 0x20 ? 1 : TAB_WIDTH;
      index++;
      continue;
    }
    if (code > 0x20 && code < 0xa0) {
      return { indentStart, asciiIndentEnd: index, start: index, depth, precedingBlankLineCount };
    }
    const start = code === 0x0a || code === 0x0d ? index : skipPattern(INDENTATION, input, index);
    if (!isLineEnd(input, start)) {
      return { indentStart, asciiIndentEnd: index, start, depth, precedingBlankLineCount };
    }
    indentStart = index = skipLineEnding(input, start);
    depth = 0;
    precedingBlankLineCount++;
  }
}

/** Returns the indentation width of `line`, counting each irregular whitespace character as one column. */
export function getVisualIndent(line: Line): number {
  return line.depth + line.start - line.asciiIndentEnd;
}

export function isLineEnd(input: string, offset: number): boolean {
  if (offset >= input.length) return true;
  const code = input.charCodeAt(offset);
  return code === 0x0a || code === 0x0d;
}

export function findLineEnd(input: string, offset: number): number {
  const lineFeedIndex = input.indexOf("\n", offset);
  if (lineFeedIndex < 0) return input.length;
  return lineFeedIndex > offset && input.charCodeAt(lineFeedIndex - 1) === 0x0d
    ? lineFeedIndex - 1
    : lineFeedIndex;
}

function isWhitespaceAt(input: string, offset: number): boolean {
  const code = input.charCodeAt(offset);
  return code === 0x20 || ((code < 0x20 || code >= 0xa0) && input[offset].trim() === "");
}

/** Returns the offset of the first non-whitespace character between `start` and `end`, or `end`. */
export function findTrimmedStart(input: string, start: number, end: number): number {
  while (start < end && isWhitespaceAt(input, start)) start++;
  return start;
}

export function findTrimmedEnd(input: string, start: number, end: number): number {
  while (end > start && isWhitespaceAt(input, end - 1)) end--;
  return end;
}

/** Returns the offset after the line ending at `end`. */
export function skipLineEnding(input: string, end: number): number {
  if (end + 1 >= input.length) return input.length;
  return input.charCodeAt(end) === 0x0d && input.charCodeAt(end + 1) === 0x0a ? end + 2 : end + 1;
}

/**
 * Returns an error for the first irregular whitespace between `start` and `end`. `textStart` is the end of
 * the line's indentation.
 */
export function findIrregularWhitespace(
  input: string,
  start: number,
  end: number,
  textStart: number,
): ParseError | undefined {
  const match = IRREGULAR_WHITESPACE_RUN.exec(input.slice(start, end));
  if (!match) return undefined;
  const index = start + match.index;
  return {
    kind: "irregular-whitespace",
    start: index,
    end: index + match[0].length,
    inIndentation: index < textStart,
  };
}

/** Removes zero-width spaces from `text`, and replaces other irregular whitespace with U+0020. */
export function replaceIrregularWhitespace(text: string): string {
  return text.replace(/[\u200b\ufeff]/g, "").replace(new RegExp(`[${IRREGULAR_WHITESPACE}]`, "g"), " ");
}
