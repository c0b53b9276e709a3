/**
 * Splits a source into runs of characters that the same items cover.
 *
 * @module
 */

import type { SourceText } from "../../anchoring/source_text.ts";
import { appendToGroup } from "../../base/collections.ts";
import type { Span } from "../../text/span.ts";
import { type AlignedSource, createSourceUnit, type Unit } from "./alignment.ts";
import type { Coding } from "./codings.ts";
import { createPassageLocator, getExcerptValues, toExcerptKey } from "./excerpt_text.ts";

interface CodedSpan extends Span {
  readonly coding: Coding;
}

/** Without a source text, two quotations are taken to overlap where this many consecutive words are equal. */
const OVERLAP_WORD_COUNT = 6;

/** Calls `onNotFound` for each item with a quotation that is not in `texts`, or with none. */
export function splitSourceTexts(
  source: AlignedSource,
  texts: readonly SourceText[],
  onNotFound: (coding: Coding) => void,
): Unit[] {
  const spansByText = new Map(texts.map((text): [SourceText, CodedSpan[]] => [text, []]));
  for (const codings of createSourceUnit(source).codings) {
    const locatePassage = createPassageLocator(texts);
    for (const coding of codings?.toSorted((a, b) => a.position - b.position) ?? []) {
      const passages = getExcerptValues(coding.item, coding.excerptFields).map(({ text }) =>
        locatePassage(coding.item, text)
      );
      if (passages.length === 0 || passages.includes(undefined)) onNotFound(coding);
      for (const passage of passages) {
        for (const span of passage?.spans ?? []) spansByText.get(passage!.source)!.push({ ...span, coding });
      }
    }
  }
  return [...spansByText].flatMap(([{ text }, spans]) => splitText(source, text, spans));
}

/** For a source without a text: joins its quotations into one, in which a passage that several share occurs once. */
export function splitQuotations(source: AlignedSource): Unit[] {
  const spansByWindow = new Map<string, Span[]>();
  const spans: CodedSpan[] = [];
  let text = "";
  for (const coding of createSourceUnit(source).codings.flatMap((codings) => codings ?? [])) {
    const words = coding.text ? toExcerptKey(coding.text).split(" ") : [];
    const windowLength = Math.min(words.length, OVERLAP_WORD_COUNT);
    const windows = words.slice(windowLength - 1).map((_, index) =>
      words.slice(index, index + windowLength).join(" ")
    );
    const sharedSpans: Span[] = [];
    windows.forEach((window, start) =>
      spansByWindow.get(window)?.forEach((span, index) => sharedSpans[start + index] ??= span)
    );
    const wordSpans = words.map((word, index) =>
      sharedSpans[index] ?? { start: text.length, end: (text += `${word} `).length }
    );
    windows.forEach((window, start) => {
      if (!spansByWindow.has(window)) spansByWindow.set(window, wordSpans.slice(start, start + windowLength));
    });
    for (const { start, end } of wordSpans) {
      const isAdjacent = spans.at(-1)?.coding === coding && spans.at(-1)!.end === start;
      spans.push({ start: isAdjacent ? spans.pop()!.start : start, end, coding });
    }
  }
  return splitText(source, text, spans);
}

function splitText({ name, isFinishedBy }: AlignedSource, text: string, spans: readonly CodedSpan[]): Unit[] {
  const spansByBoundary = new Map<number, CodedSpan[]>([[0, []], [text.length, []]]);
  for (const span of spans) {
    appendToGroup(spansByBoundary, span.start, span);
    appendToGroup(spansByBoundary, span.end, span);
  }
  const boundaries = [...spansByBoundary.keys()].sort((a, b) => a - b);
  const openSpans = new Set<CodedSpan>();
  return boundaries.slice(1).map((end, index) => {
    const start = boundaries[index];
    for (const span of spansByBoundary.get(start)!) if (!openSpans.delete(span)) openSpans.add(span);
    const codings = isFinishedBy.map((isFinished): Coding[] | undefined => isFinished ? [] : undefined);
    for (const { coding } of openSpans) codings[coding.coder]!.push(coding);
    const run = text.slice(start, end);
    return { source: name, text: run, weight: countCharacters(run), codings };
  });
}

/** Counts code points, and a CRLF as one, as the `range` field does. */
function countCharacters(text: string): number {
  return text.length - (text.match(/\r\n|[\udc00-\udfff]/g)?.length ?? 0);
}
