/**
 * Finds a quotation in a source's text.
 *
 * `...`, `…`, `[...]` and `(...)` stand for an omission of any length, and `[text]` for an insertion or a short
 * replacement. The parts between them must occur in order, each starting and ending at a word boundary.
 *
 * @module
 */

import type { Span } from "../text/span.ts";
import { foldToKey } from "./fold_text.ts";
import type { FoldedText } from "./folded_text.ts";
import { SourceText, stripMarkup } from "./source_text.ts";

/** Words that the text must hold without interruption. The span is in the quotation. */
export interface QuotationPart extends Span {
  readonly key: string;
  /** The longest gap in the folded text between the previous part and this one. */
  readonly maxGap: number;
  /** Whether a bracket replaces the start or the end of a word, as in `[T]he`. */
  readonly startsInWord: boolean;
  readonly endsInWord: boolean;
}

export interface QuotationMatch {
  readonly folded: FoldedText;
  /** For each part, its range in `folded.key`. */
  readonly ranges: readonly Span[];
}

/** A replacement stands for a few words. A longer gap needs an omission mark. */
const MAX_REPLACED_LENGTH = 120;
/** Bounds the work for a first part that occurs very often and is never followed by the others. */
const MAX_ATTEMPT_COUNT = 10_000;

const OMISSION = String.raw`(?:\.(?: ?\.){2,}|…+|⋯+)`;
const MARKS = new RegExp(String.raw`([\[(（]\s*${OMISSION}\s*[\])）]|${OMISSION})|\[[^\[\]]*\]`, "g");
const HAS_MARK = /[[…⋯]|\. ?\. ?\./;

export function parseQuotation(quotation: string): QuotationPart[] {
  const parts: QuotationPart[] = [];
  let [start, maxGap, startsInWord] = [0, Infinity, false];
  const addPart = (end: number, isBeforeBracket: boolean) => {
    const key = foldToKey(quotation.slice(start, end));
    if (key === "") return;
    parts.push({
      key,
      start,
      end,
      maxGap,
      startsInWord,
      endsInWord: isBeforeBracket && /[\p{L}\p{M}]/u.test(quotation[end - 1]),
    });
    maxGap = 0;
  };
  for (const { 0: mark, 1: omission, index } of HAS_MARK.test(quotation) ? quotation.matchAll(MARKS) : []) {
    addPart(index, !omission);
    start = index + mark.length;
    maxGap += omission ? Infinity : MAX_REPLACED_LENGTH;
    startsInWord = !omission && /\p{L}/u.test(quotation[start] ?? "");
  }
  addPart(quotation.length, false);
  return parts;
}

/** Returns the readings of `quotation` to try: literal, since the text may hold the same marks, and then parsed. */
export function listReadings(quotation: string): QuotationPart[][] {
  const readings: QuotationPart[][] = [];
  const isPlain = !/[[…⋯\\$<]|\. ?\./.test(quotation);
  for (const text of isPlain ? [quotation] : new Set([quotation, stripMarkup(quotation)])) {
    const key = foldToKey(text);
    if (key !== "") {
      readings.push([{
        key,
        start: 0,
        end: text.length,
        maxGap: Infinity,
        startsInWord: false,
        endsInWord: false,
      }]);
    }
    const parts = !isPlain && HAS_MARK.test(text) ? parseQuotation(text) : [];
    if (parts.length > 0) readings.push(parts);
  }
  return readings;
}

/** Returns the first match of `quotation` that starts at or after `fromOffset` in the text of `source`. */
export function findQuotation(
  source: SourceText,
  quotation: string,
  fromOffset = 0,
): QuotationMatch | undefined {
  return matchReadings(source.iterateVariants(), listReadings(quotation), fromOffset);
}

/** Returns whether `quotation` quotes `passage` from its first word to its last. */
export function isWholeQuotation(passage: string, quotation: string): boolean {
  const match = findQuotation(new SourceText("", passage), quotation);
  return match?.ranges[0].start === 0 && match.ranges.at(-1)!.end === match.folded.key.length;
}

export function matchReadings(
  variants: Iterable<FoldedText>,
  readings: readonly (readonly QuotationPart[])[],
  fromOffset = 0,
): QuotationMatch | undefined {
  for (const folded of variants) {
    for (const parts of readings) {
      const ranges = matchParts(folded, parts, fromOffset > 0 ? folded.toIndex(fromOffset) : 0);
      if (ranges) return { folded, ranges };
    }
  }
}

/** Matches each run of parts that only replacements separate at its earliest position, which never rules out a match. */
export function matchParts(
  folded: FoldedText,
  parts: readonly QuotationPart[],
  fromIndex = 0,
): Span[] | undefined {
  const runs: QuotationPart[][] = [];
  for (const part of parts) {
    if (part.maxGap === Infinity || runs.length === 0) runs.push([part]);
    else runs.at(-1)!.push(part);
  }
  const matches: Span[][] = [];
  for (const run of runs) {
    const ranges = matchRun(folded, run, matches.at(-1)?.at(-1)?.end ?? fromIndex);
    if (!ranges) return undefined;
    matches.push(ranges);
  }
  // Moves each earlier run to its last occurrence before the next, so that omissions are as short as possible.
  for (let index = runs.length - 2; index >= 0; index--) {
    for (let attempt = 0; attempt < MAX_ATTEMPT_COUNT; attempt++) {
      const later = matchRun(folded, runs[index], matches[index][0].start + 1);
      if (!later || later.at(-1)!.end > matches[index + 1][0].start) break;
      matches[index] = later;
    }
  }
  return matches.flat();
}

function matchRun(
  folded: FoldedText,
  [first, ...rest]: readonly QuotationPart[],
  fromIndex: number,
): Span[] | undefined {
  for (let attempt = 0; attempt < MAX_ATTEMPT_COUNT; attempt++) {
    const range = findPart(folded, first, fromIndex, Infinity);
    if (!range) return undefined;
    const ranges = [range];
    for (const part of rest) {
      const { end } = ranges.at(-1)!;
      const next = findPart(folded, part, end, end + part.maxGap);
      if (!next) break;
      ranges.push(next);
    }
    if (ranges.length > rest.length) return ranges;
    fromIndex = range.start + 1;
  }
}

function findPart(
  folded: FoldedText,
  { key, startsInWord, endsInWord }: QuotationPart,
  minStart: number,
  maxStart: number,
): Span | undefined {
  const window = maxStart < Infinity ? folded.key.slice(0, maxStart + key.length) : undefined;
  for (
    let start = minStart;
    (start = window?.indexOf(key, start) ?? folded.findIndex(key, start)) >= 0;
    start++
  ) {
    const end = start + key.length;
    if ((startsInWord || folded.isBoundary(start)) && (endsInWord || folded.isBoundary(end))) {
      return { start, end };
    }
  }
}

/**
 * Returns the spans of the text that `match` covers, one for each part. The first and last include the punctuation
 * that both `quotation` and the text have there.
 */
export function getMatchSpans({ folded, ranges }: QuotationMatch, quotation: string): Span[] {
  const spans = ranges.map((range) => ({ ...folded.toSpan(range) }));
  const { text } = folded;
  const [first, last] = [spans[0], spans.at(-1)!];
  const leading = [.../^[^\p{L}\p{N}]*/u.exec(quotation)![0].replace(/\s/g, "")].reverse();
  const trailing = [.../[^\p{L}\p{N}\p{M}]*$/u.exec(quotation.slice(-40))![0].replace(/\s/g, "")];
  for (const character of leading) {
    const preceding = text.slice(Math.max(0, first.start - 8), first.start);
    if (!preceding.trimEnd().endsWith(character)) break;
    first.start -= preceding.length - preceding.trimEnd().length + character.length;
  }
  for (const character of trailing) {
    const following = text.slice(last.end, last.end + 8);
    if (!following.trimStart().startsWith(character)) break;
    last.end += following.length - following.trimStart().length + character.length;
  }
  return spans;
}
