/**
 * Parsers for field values. The model selects one by the field's type in the template.
 *
 * @module
 */

import { countSubstring } from "../base/collections.ts";
import { type Span, type SpannedText, trimSpan } from "../text/span.ts";
import type { FieldNode } from "./field.ts";
import { findTrimmedEnd, findTrimmedStart } from "./lines.ts";
import { internSpan } from "./names.ts";

export const ARROW = "->";

/** Autocorrected and mistyped variants of `->`. */
const INVALID_ARROWS = /→|⟶|⇒|➔|➜|=>|[–—]>|- >|(?<!\S)--+>/g;

export function hasInvalidArrow(text: string): boolean {
  return text.search(INVALID_ARROWS) >= 0;
}

export function findInvalidArrows({ text, start }: SpannedText): SpannedText[] {
  return [...text.matchAll(INVALID_ARROWS)].map((match) => trimSpan(match[0], start + match.index));
}

/** Splits the value of `field` into content and comments. Only name and number types allow comments. */
export function separateComments(
  field: FieldNode,
): { lines: readonly SpannedText[]; comments: readonly Span[] } {
  const lines: SpannedText[] = [];
  const comments: Span[] = [];
  field.lines.forEach((line, index) => {
    const isContinuation = index > 0 || !field.startsOnNameLine;
    const matchIndex = isContinuation && line.text.startsWith("#")
      ? 0
      : line.text.search(/(?<![^ \t])#(?![^ \t])/);
    if (matchIndex >= 0) comments.push({ start: line.start + matchIndex, end: line.end });
    const content = matchIndex < 0 ? line : trimSpan(line.text.slice(0, matchIndex), line.start);
    if (content.text !== "") lines.push(content);
  });
  return { lines, comments };
}

/** Splits `lines` at `separator`. Trims the parts and omits empty ones. */
export function splitValueLines(lines: readonly SpannedText[], separator: string): Code[] {
  if (lines.length === 1) return splitLine(lines[0].text, lines[0].start, separator);
  return lines.flatMap(({ text, start }) => splitLine(text, start, separator));
}

/** A word that may name a concept, with its code key. */
export interface Code extends SpannedText {
  readonly key: string;
}

export function splitLine(line: string, offset: number, separator: string): Code[] {
  // Preallocate the exact size: V8 grows an empty array to a capacity of 17.
  let remainingCount = countSubstring(separator, line) + 1;
  const parts = new Array<Code>(remainingCount);
  let partCount = 0;
  for (let partStart = 0; remainingCount > 0; remainingCount--) {
    const partEnd = remainingCount === 1 ? line.length : line.indexOf(separator, partStart);
    const start = findTrimmedStart(line, partStart, partEnd);
    const end = findTrimmedEnd(line, start, partEnd);
    partStart = partEnd + separator.length;
    if (start === end) continue;
    const { text, codeKey } = internSpan(line, start, end);
    parts[partCount++] = { text, start: offset + start, end: offset + end, key: codeKey };
  }
  return partCount < parts.length ? parts.slice(0, partCount) : parts;
}

/** Returns the span of each occurrence of `separator` in `lines`. */
export function findSeparators(lines: readonly SpannedText[], separator: string): Span[] {
  const spans: Span[] = [];
  for (const { text, start } of lines) {
    for (
      let matchIndex = text.indexOf(separator);
      matchIndex >= 0;
      matchIndex = text.indexOf(separator, matchIndex + separator.length)
    ) {
      spans.push({ start: start + matchIndex, end: start + matchIndex + separator.length });
    }
  }
  return spans;
}

export interface IsoDate {
  readonly year: number;
  readonly month: number;
  readonly day: number;
  /** Whether the text contains only the date. */
  readonly isStandalone: boolean;
}

/** Parses a leading `YYYY-MM-DD` in `text`, without validating the month or day. */
export function parseLeadingIsoDate(text: string): IsoDate | undefined {
  const match = /^(\d{4})-(\d\d)-(\d\d)(?!\d)/.exec(text);
  if (!match) return undefined;
  return { year: +match[1], month: +match[2], day: +match[3], isStandalone: match[0] === text };
}

/** Whether `text` has the form `YYYY-MM-DD` but is not a valid calendar date. */
export function isImpossibleDate(text: string): boolean {
  const parsed = parseLeadingIsoDate(text);
  if (!parsed?.isStandalone) return false;
  const date = new Date(0);
  date.setUTCFullYear(parsed.year, parsed.month - 1, parsed.day);
  return date.getUTCMonth() !== parsed.month - 1 || date.getUTCDate() !== parsed.day;
}

/** Extracts the bounds from a malformed range such as `1-5` or `(0, 10)`. */
export function extractNumbers(text: string): string[] {
  return text.match(/(?:(?<!\d\s*)-)?\d+(?:\.\d+)?/g) ?? [];
}

/** The commas of Arabic, Chinese and Japanese (in each width), Armenian, N'Ko, Myanmar, Ethiopic and Mongolian. */
export const NATIVE_COMMAS = "\u060c\uff0c\u3001\ufe50\ufe51\uff64\u055d\u07f8\u104a\u1363\u1802";
const OTHER_SEPARATOR = new RegExp(`[;\\uff1b\\u061b${NATIVE_COMMAS}]`);

/** Splits `text` at semicolons and at the commas of non-Latin scripts. */
export function splitAtOtherSeparators(text: string): string[] {
  return text.split(OTHER_SEPARATOR).map((part) => part.trim()).filter(Boolean);
}
