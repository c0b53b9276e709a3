/**
 * Explains why a quotation is not found: which of its words differ, and what the text says in their place.
 *
 * @module
 */

import type { Span } from "../text/span.ts";
import { FoldedText } from "./folded_text.ts";
import { listReadings, matchParts, matchReadings, parseQuotation } from "./quotation.ts";
import type { SourceText } from "./source_text.ts";
import { MIN_INDEXED_LENGTH } from "./text_index.ts";

export type Difference =
  /** No passage resembles the words at `span`, or they occur only out of order. */
  | { readonly kind: "absent" | "misordered"; readonly span: Span }
  | WordingDifference;

/** The text has `range` in place of the quotation's `span`. Either may be empty. */
export interface WordingDifference {
  readonly kind: "wording";
  readonly span: Span;
  /** `span` or, if that is empty, the words on both sides of it. */
  readonly markedSpan: Span;
  /** The first word of the quotation after `span`. */
  readonly nextWordSpan: Span;
  readonly source: SourceText;
  readonly folded: FoldedText;
  readonly range: Span;
}

/** The length of the substrings by which a quotation is compared with a candidate passage. */
const PROBE_LENGTH = 8;
/** The least fraction of those that the passage must hold. */
const MIN_SIMILARITY = 0.4;
/** How far a passage may extend past the quotation's length on either side, in folded characters. */
const MAX_DRIFT = 300;
const MAX_CANDIDATE_COUNT = 24;
/** How many more words than the quotation a passage may have at either end. */
const MAX_EXTRA_WORD_COUNT = 6;

/** Returns `undefined` if one of `sources` holds `quotation`. Spans are relative to `quotation`. */
export function verifyQuotation(sources: readonly SourceText[], quotation: string): Difference | undefined {
  const readings = listReadings(quotation);
  if (matchReadings(sources.map(({ folded }) => folded), readings)) return undefined;
  // Removing speaker labels doubles the cost of a text, and cannot explain a small difference inside one line.
  if (readings.length === 1) {
    const words = new FoldedText(quotation);
    const alignment = findClosestAlignment(sources, words, ({ folded }) => [folded]);
    if (alignment && isClose(alignment, words) && !alignment.folded.hasTurnBoundary(alignment.range)) {
      return toWordingDifference(alignment, words, 0);
    }
  }
  return sources.some((source) => matchReadings(source.iterateVariants(), readings))
    ? undefined
    : findDifference(sources, quotation);
}

/** `sources` must not hold `quotation`. Spans are relative to `quotation`. */
function findDifference(sources: readonly SourceText[], quotation: string): Difference {
  const parts = parseQuotation(quotation);
  const isFound = (count: number, start = 0) =>
    sources.some((source) =>
      source.iterateVariants().some((folded) => matchParts(folded, parts.slice(start, count)))
    );
  const missingPart = parts.length === 1 ? parts[0] : parts.find((_, index) => !isFound(index + 1, index));
  const part = missingPart ?? parts.find((_, index) => !isFound(index + 1));
  if (!part) return { kind: "absent", span: { start: 0, end: quotation.length } };

  const words = new FoldedText(quotation.slice(part.start, part.end));
  const alignment = missingPart && findClosestAlignment(sources, words, (source) => source.iterateVariants());
  if (alignment) return toWordingDifference(alignment, words, part.start);
  return {
    kind: missingPart ? "absent" : "misordered",
    span: toQuotationSpan(words, { start: 0, end: words.key.length }, part.start),
  };
}

/** `offset` is that of `words` in the quotation. */
function toQuotationSpan(words: FoldedText, range: Span, offset: number): Span {
  const { start, end } = words.toSpan(range);
  return { start: offset + start, end: offset + end };
}

function toWordingDifference(
  { source, folded, quotationRange, range }: Alignment,
  words: FoldedText,
  offset: number,
): WordingDifference {
  const { start, end } = quotationRange;
  const span = toQuotationSpan(words, quotationRange, offset);
  const nextWordEnd = words.findBoundary(end + 1, 1);
  return {
    kind: "wording",
    span,
    markedSpan: start < end
      ? span
      : toQuotationSpan(words, { start: words.findBoundary(start - 1, -1), end: nextWordEnd }, offset),
    nextWordSpan: toQuotationSpan(words, { start: end, end: nextWordEnd }, offset),
    source,
    folded,
    range,
  };
}

/** The ranges that remain of a quotation and a passage without their common first and last words. */
interface Alignment {
  readonly source: SourceText;
  readonly folded: FoldedText;
  readonly quotationRange: Span;
  readonly range: Span;
}

const getLength = ({ start, end }: Span) => end - start;
const getCost = ({ quotationRange, range }: Alignment) => getLength(quotationRange) + getLength(range);

function isClose(alignment: Alignment, words: FoldedText): boolean {
  return getLength(alignment.quotationRange) < words.key.length / 4 &&
    getCost(alignment) < 2 * MIN_INDEXED_LENGTH;
}

function findClosestAlignment(
  sources: readonly SourceText[],
  words: FoldedText,
  getVariants: (source: SourceText) => Iterable<FoldedText>,
): Alignment | undefined {
  let best: Alignment | undefined;
  for (const source of sources) {
    for (const folded of getVariants(source)) {
      for (const start of findCandidateStarts(folded, words.key)) {
        const alignment = alignPassage(source, folded, words, start);
        if (alignment && (!best || getCost(alignment) < getCost(best))) best = alignment;
        if (best && isClose(best, words)) return best;
      }
    }
  }
  return best;
}

/** Yields where `key` would start in `folded` if one of its substrings is in place. Long substrings come first. */
function* findCandidateStarts(folded: FoldedText, key: string): Generator<number> {
  const starts: number[] = [];
  // One of the two halves, or else of the quarters, is unchanged if the differences lie close together.
  const seedLengths = [
    key.length >> 1,
    key.length >> 2,
    ...key.length > 8 * MIN_INDEXED_LENGTH ? [MIN_INDEXED_LENGTH] : [],
  ];
  for (
    const length of seedLengths.map((length) => Math.max(length, Math.min(key.length, PROBE_LENGTH / 2)))
  ) {
    for (let offset = 0; offset + length <= key.length; offset += length) {
      const seed = key.slice(offset, offset + length);
      for (
        let index = folded.findIndex(seed), count = 0;
        index >= 0 && count < 4;
        index = folded.findIndex(seed, index + 1), count++
      ) {
        if (starts.some((start) => Math.abs(start - (index - offset)) < key.length / 2)) continue;
        if (starts.push(index - offset) > MAX_CANDIDATE_COUNT) return;
        yield index - offset;
      }
    }
  }
}

function alignPassage(
  source: SourceText,
  folded: FoldedText,
  words: FoldedText,
  expectedStart: number,
): Alignment | undefined {
  const { key } = words;
  const windowStart = Math.max(0, expectedStart - MAX_DRIFT);
  const window = folded.key.slice(windowStart, expectedStart + key.length + MAX_DRIFT);
  const probeLength = Math.min(PROBE_LENGTH, Math.max(key.length >> 2, 2));

  // Follows the quotation through the window, keeping the first and last probes that match.
  let [shift, probeCount, matchCount] = [expectedStart - windowStart, 0, 0];
  let first: { index: number; shift: number } | undefined, last = first;
  for (let index = 0; index + probeLength <= key.length; index += probeLength, probeCount++) {
    const position = findNearest(
      window,
      key.slice(index, index + probeLength),
      index + shift,
      last ? last.index + last.shift : 0,
    );
    // A probe can recur by chance, so a long jump needs the next probe to match too.
    const isJump = Math.abs(position - index - shift) > 3 * PROBE_LENGTH;
    if (
      position < 0 ||
      (isJump &&
        !window.startsWith(key.slice(index, index + 2 * probeLength).padEnd(probeLength + 4, " "), position))
    ) continue;
    matchCount++;
    shift = position - index;
    last = { index: index + probeLength, shift };
    first ??= { index, shift };
  }
  if (!first || !last || matchCount < MIN_SIMILARITY * probeCount) return undefined;

  let start = findPassageEdge(folded, words, first.index, first.index + first.shift + windowStart, -1);
  let end = findPassageEdge(folded, words, last.index, last.index + last.shift + windowStart, 1);
  let [quotationStart, quotationEnd] = [0, key.length];
  for (let index = 0, passageStart = start; index <= key.length && passageStart + index <= end; index++) {
    if (words.isBoundary(index) && folded.isBoundary(passageStart + index)) {
      [quotationStart, start] = [index, passageStart + index];
    }
    if (key.charCodeAt(index) !== folded.key.charCodeAt(passageStart + index)) break;
  }
  for (
    let index = key.length, position = end;
    index >= quotationStart && position >= start;
    index--, position--
  ) {
    if (words.isBoundary(index) && folded.isBoundary(position)) [quotationEnd, end] = [index, position];
    if (key.charCodeAt(index - 1) !== folded.key.charCodeAt(position - 1)) break;
  }
  if (quotationStart === quotationEnd && start === end) return undefined;
  return {
    source,
    folded,
    quotationRange: { start: quotationStart, end: quotationEnd },
    range: { start, end },
  };
}

/** Returns the occurrence of `probe` at or after `minPosition` that is nearest to `expectedPosition`, or -1. */
function findNearest(window: string, probe: string, expectedPosition: number, minPosition: number): number {
  if (expectedPosition >= minPosition && window.startsWith(probe, expectedPosition)) return expectedPosition;
  // `lastIndexOf` is several times slower than `indexOf`.
  let [before, after] = [-1, window.indexOf(probe, minPosition)];
  for (; after >= 0 && after < expectedPosition; after = window.indexOf(probe, after + 1)) before = after;
  return before >= minPosition && (after < 0 || expectedPosition - before < after - expectedPosition)
    ? before
    : after;
}

/**
 * Returns where the passage starts (`direction` -1) or ends, given that `index` of the quotation is at `position`.
 * That is where most of the quotation's outermost words match, and otherwise as many words away as in the quotation.
 */
function findPassageEdge(
  folded: FoldedText,
  words: FoldedText,
  index: number,
  position: number,
  direction: 1 | -1,
): number {
  const edge = direction < 0 ? 0 : words.key.length;
  const lookBehind = direction < 0 ? 1 : 0;
  while (index !== edge && words.key[index - lookBehind] === folded.key[position - lookBehind]) {
    [index, position] = [index + direction, position + direction];
  }
  if (index === edge) return folded.findBoundary(position, direction);

  let wordCount = 0;
  for (let step = index; step !== edge; step = words.findBoundary(step + direction, direction)) wordCount++;
  let [bestPosition, bestLength] = [position, 0];
  for (let count = 1; count <= wordCount + MAX_EXTRA_WORD_COUNT; count++) {
    position = folded.findBoundary(position + direction, direction);
    const length = measureCommonWords(folded, words, edge, position, direction);
    if (length > bestLength || (bestLength === 0 && count <= wordCount)) {
      [bestPosition, bestLength] = [position, length];
    }
  }
  return bestPosition;
}

/** Returns the length of the whole words that are equal from `index` and `position` on, against `direction`. */
function measureCommonWords(
  folded: FoldedText,
  words: FoldedText,
  index: number,
  position: number,
  direction: 1 | -1,
): number {
  const lookBehind = direction < 0 ? 0 : 1;
  let commonLength = 0;
  for (
    let length = 1;
    words.key.charCodeAt(index - lookBehind) === folded.key.charCodeAt(position - lookBehind);
    length++
  ) {
    [index, position] = [index - direction, position - direction];
    if (words.isBoundary(index) && folded.isBoundary(position)) commonLength = length;
  }
  return commonLength;
}
