/**
 * Converts a selection in a source's text to the span of a quotation.
 *
 * @module
 */

import { findPassage, formatDeclaredRange } from "../anchoring/anchors.ts";
import type { SourceText } from "../anchoring/source_text.ts";
import { PLACEHOLDER } from "../syntax/keywords.ts";
import { type Span, trimSpan } from "../text/span.ts";

/**
 * Extends `selection` to word boundaries and trims its whitespace. Returns undefined if it has no word, or if a
 * quotation of it could not be anchored there.
 */
export function snapSelection(source: SourceText, selection: Span): Span | undefined {
  const { text, folded } = source;
  const trimmed = trimSpan(text.slice(selection.start, selection.end), selection.start);
  if (trimmed.text === "") return undefined;
  const segments = new Intl.Segmenter("en", { granularity: "word" }).segment(text);
  const lastSegment = segments.containing(trimmed.end - 1)!;
  const [start, end] = [
    segments.containing(trimmed.start)!.index,
    lastSegment.index + lastSegment.segment.length,
  ];
  if (folded.toIndex(start) === folded.toIndex(end)) return undefined;

  // The folded text has fewer boundaries: a sign belongs to its number, for example.
  const words = folded.toSpan({
    start: folded.findBoundary(folded.toIndex(start), -1),
    end: folded.findBoundary(folded.toIndex(end), 1),
  });
  const outerEnd = Math.max(end, words.end);
  // Out of its context, outer punctuation can have another meaning, as the hyphen of `mid-5` has.
  return [
    { start: Math.min(start, words.start), end: outerEnd },
    { start: words.start, end: outerEnd },
    words,
  ].find((span) => {
    const quotation = text.slice(span.start, span.end);
    const declaredStart = parseInt(formatDeclaredRange(source, span));
    const passage = quotation === PLACEHOLDER
      ? undefined
      : findPassage([source], quotation, { declaredStart });
    return passage && isSamePassage(source, passage, span);
  });
}

/** Whether `a` and `b` differ at most in their outer punctuation. */
export function isSamePassage({ folded }: SourceText, a: Span, b: Span): boolean {
  const [first, second] = [a, b].map(({ start, end }) =>
    folded.toSpan({ start: folded.toIndex(start), end: folded.toIndex(end) })
  );
  return first.start === second.start && first.end === second.end;
}
