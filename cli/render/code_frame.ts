/**
 * Truncates a source line to the terminal width, and computes the position of its carets.
 *
 * @module
 */

import type { Location } from "../../compiler/text/mod.ts";
import { replaceControlCharacters } from "../terminal/terminal.ts";
import { getCharacterWidth, getDisplayWidth } from "./display_width.ts";

/** `indent` and `length` count terminal cells. */
export interface CodeFrame {
  readonly text: string;
  readonly indent: number;
  readonly length: number;
}

/** A multiline span is marked up to the end of its first line. */
export function buildCodeFrame({ file, start, end }: Location, width: number): CodeFrame {
  const line = file.getLineSpanAt(start);
  const spanStart = Math.min(start, line.end);
  const spanEnd = Math.min(end, line.end);
  // Bounds the work on very long lines, while leaving enough characters to fill `width` with combining marks.
  const maxLength = width * 8;
  const getCharacters = (start: number, end: number) => [...toDisplayText(file.text.slice(start, end))];
  const before = getCharacters(Math.max(line.start, spanStart - maxLength), spanStart);
  const marked = getCharacters(spanStart, Math.min(spanEnd, spanStart + maxLength));
  const after = getCharacters(spanEnd, Math.min(line.end, spanEnd + maxLength));

  const contextWidth = Math.floor(width / 4);
  const leftWidth = Math.max(
    contextWidth,
    width - getDisplayWidth(marked) - Math.min(getDisplayWidth(after), contextWidth),
  );
  const left = truncateToWidth(before.reverse(), leftWidth).reverse();
  const middle = truncateToWidth(marked, width - getDisplayWidth(left) - Math.min(after.length, 1));
  const right = middle === marked
    ? truncateToWidth(after, width - getDisplayWidth(left) - getDisplayWidth(middle))
    : [];
  return {
    text: [left, middle, right].flat().join("").trimEnd(),
    indent: getDisplayWidth(left),
    length: Math.max(getDisplayWidth(middle), 1),
  };
}

function toDisplayText(text: string): string {
  return replaceControlCharacters(text).toWellFormed().normalize().replaceAll("\t", "    ");
}

function truncateToWidth(characters: string[], maxWidth: number): string[] {
  if (getDisplayWidth(characters) <= maxWidth) return characters;
  let count = 0;
  for (let usedWidth = 1; (usedWidth += getCharacterWidth(characters[count])) <= maxWidth;) count++;
  return [...characters.slice(0, count), "…"];
}
