/**
 * Phrase search. The HTML report embeds the source text of these functions; see `formats/html/script.ts`.
 *
 * @module
 */

import { normalizeSearchText } from "../base/search_normalization.ts";
import type { Span } from "../text/span.ts";

/** Empty if `phrase` has only spaces and characters that a search ignores. */
export function normalizePhrase(phrase: string): string {
  return normalizeSearchText(phrase).trim();
}

/** The spans of `text` that match `normalizedPhrase`, in order, disjoint and widened to whole grapheme clusters. */
export function findPhraseSpans(text: string, normalizedPhrase: string): Span[] {
  if (normalizedPhrase === "" || !normalizeSearchText(text).includes(normalizedPhrase)) return [];
  let normalized = "";
  let endsWithSpace = false;
  // For each code unit of `normalized`, the span of `text` that it comes from.
  const origins: { start: number; end: number }[] = [];
  let segmenter: Intl.Segmenter | undefined;
  const appendSegment = (segment: string, start: number, part: string) => {
    const origin = { start, end: start + segment.length };
    const isRepeatedSpace = part.startsWith(" ") && endsWithSpace;
    if (part !== "") endsWithSpace = part.endsWith(" ");
    normalized += isRepeatedSpace ? part.slice(1) : part;
    while (origins.length < normalized.length) origins.push(origin);
  };
  // Segmentation is slow, so it is skipped for an ASCII word, whose characters normalize one to one.
  for (const { 0: word, index: offset } of text.matchAll(/ ?[^ ]*/g)) {
    if (/[^ -_a-~]/.test(word)) {
      for (const { segment, index } of (segmenter ??= new Intl.Segmenter()).segment(word)) {
        appendSegment(segment, offset + index, normalizeSearchText(segment));
      }
    } else {[...word.toLowerCase()].forEach((character, index) =>
        appendSegment(character, offset + index, character)
      );}
  }
  const spans: { start: number; end: number }[] = [];
  let index = normalized.indexOf(normalizedPhrase);
  while (index >= 0) {
    const endIndex = index + normalizedPhrase.length;
    const [{ start }, { end }] = [origins[index], origins[endIndex - 1]];
    const previous = spans.at(-1);
    if (previous && start < previous.end) previous.end = end;
    else spans.push({ start, end });
    index = normalized.indexOf(normalizedPhrase, endIndex);
  }
  return spans;
}
