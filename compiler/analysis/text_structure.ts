/**
 * The paragraphs and sentences of a source text, and the context of a span in it.
 *
 * @module
 */

import type { SourceText } from "../anchoring/source_text.ts";
import { findFloorIndex } from "../base/collections.ts";
import { memoize } from "../base/memo.ts";
import type { Span } from "../text/span.ts";

export interface Paragraph extends Span {
  /** The offset after its speaker label and time stamp. */
  readonly speechStart: number;
}

/** A span of a source text with the sentences around it. Line breaks remain only between paragraphs. */
export type TextContext = {
  readonly before: string;
  readonly text: string;
  readonly after: string;
};

/** Bounds the context in a text without punctuation, such as an automatic transcript. */
const MAX_SENTENCE_LENGTH = 400;

/** A paragraph starts after a blank line, and at a line that starts with a speaker label or a time stamp. */
export const getParagraphs = memoize(({ text, speech }: SourceText): readonly Paragraph[] => {
  const spans: { start: number; end: number }[] = [];
  for (const { 0: line, index: start } of text.matchAll(/\S(?:.*\S)?/g)) {
    const [previous, end] = [spans.at(-1), start + line.length];
    const isContinuation = previous && speech.text[start] === text[start] &&
      !/\n\s*\n/.test(text.slice(previous.end, start));
    if (isContinuation) previous.end = end;
    else spans.push({ start, end });
  }
  return spans.map(({ start, end }) => (
    { start, end, speechStart: end - speech.text.slice(start, end).trimStart().length }
  ));
});

/** The text with a line break after each paragraph and none inside one. Offsets are unchanged. */
const getUnwrappedText = memoize((source: SourceText) => {
  let offset = 0;
  return getParagraphs(source).map(({ start, end }) => {
    const gap = "\n".repeat(start - offset);
    offset = end;
    return gap + source.text.slice(start, end).replace(/[^\S ]/g, " ");
  }).join("");
});

const getParagraphStarts = memoize((source: SourceText) => getParagraphs(source).map(({ start }) => start));

let segmenter: Intl.Segmenter | undefined;

const getSentenceStarts = memoize(({ start, end }: Paragraph, unwrappedText: string) => {
  segmenter ??= new Intl.Segmenter("en", { granularity: "sentence" });
  return Array.from(segmenter.segment(unwrappedText.slice(start, end)), ({ index }) => start + index);
});

/** Extends `span` to whole sentences, and then by `sentenceCount` sentences on each side. */
export function getTextContext(source: SourceText, { start, end }: Span, sentenceCount: number): TextContext {
  const text = getUnwrappedText(source);
  // Segmenting is slow. Each paragraph has a sentence, so the context lies within `sentenceCount` paragraphs.
  const [first, last] = [start, end - 1].map((offset) => findFloorIndex(getParagraphStarts(source), offset));
  const paragraphs = getParagraphs(source).slice(
    Math.max(first - sentenceCount, 0),
    last + sentenceCount + 1,
  );
  const starts = paragraphs.flatMap((paragraph) => getSentenceStarts(paragraph, text));
  const slice = (from: number, to: number) =>
    text.slice(from, to).replace(/\s+/g, (gap) => gap.includes("\n") ? "\n" : " ");
  const contextStart = starts[Math.max(findFloorIndex(starts, start) - sentenceCount, 0)];
  const contextEnd = starts[findFloorIndex(starts, end - 1) + sentenceCount + 1] ?? paragraphs.at(-1)!.end;
  const maxLength = (sentenceCount + 1) * MAX_SENTENCE_LENGTH;
  return {
    before: start - contextStart > maxLength
      ? `…${slice(start - maxLength, start).replace(/^(?:\S{0,30} |\p{Cs})/u, "")}`
      : slice(contextStart, start),
    text: slice(start, end),
    after: contextEnd - end > maxLength
      ? `${slice(end, end + maxLength).replace(/(?: \S{0,30}|\p{Cs})$/u, "")}…`
      : slice(end, contextEnd).trimEnd(),
  };
}
