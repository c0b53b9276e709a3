/**
 * Full-text search in the source texts.
 *
 * @module
 */

import { getAnchors } from "../anchoring/anchors.ts";
import type { SourceText } from "../anchoring/source_text.ts";
import { findFloorIndex } from "../base/collections.ts";
import { memoizeByText } from "../base/memo.ts";
import { normalizeSearchText } from "../base/search_normalization.ts";
import type { Project } from "../model/project.ts";
import { mergeSpans, type Span } from "../text/span.ts";
import { getConceptDisplayName, getItemConceptKeys } from "./excerpts.ts";
import { findPhraseSpans } from "./phrase.ts";
import { parsePhrase } from "./query_names.ts";
import {
  type ContextData,
  countOmissions,
  getTextPosition,
  type OmissionCounts,
  type SourceWithTexts,
} from "./source_texts.ts";
import { getTextContext } from "./text_structure.ts";

/** One occurrence of the words. `text` is as the source spells it. */
export type SearchHit = ContextData & {
  readonly source: string;
  /** The codes of the items whose quotations overlap it. */
  readonly codes: string[];
};

export type SearchResult = {
  readonly hits: SearchHit[];
  readonly count: { readonly hits: number; readonly sources: number };
  /** `quotationsNotFound` counts those of the sources with a hit. */
  readonly omitted: OmissionCounts;
};

/** Throws a `QueryError` if `words` is empty or too long. */
export function searchSourceTexts(
  project: Project,
  sources: readonly SourceWithTexts[],
  words: string,
  sentenceCount: number,
): SearchResult {
  const phrase = parsePhrase({ text: words, start: 0, end: words.length });
  const findSpans = createSpanFinder(phrase);
  const findHits = ({ key, name }: SourceWithTexts, source: SourceText): SearchHit[] => {
    const normalizedText = normalizeSearchText(source.text);
    if (!phrase.split(" ").every((word) => normalizedText.includes(word))) return [];
    // In `speech`, a phrase may continue after a time stamp.
    const variants = phrase.includes(" ") ? [...new Set([source.text, source.speech.text])] : [source.text];
    return mergeSpans(variants.flatMap(findSpans)).map((span) => {
      const isSpeech = source.speech.text.slice(span.start, span.end).trim() !== "";
      const overlapsHit = ({ start, end }: Span) => start < span.end && span.start < end;
      const conceptKeys = getAnchors(project, key)
        .filter((anchor) => isSpeech && anchor.source === source && anchor.spans.some(overlapsHit))
        .flatMap(({ item }) => getItemConceptKeys(project, item));
      return {
        source: name,
        ...getTextPosition(source, span.start),
        ...getTextContext(source, span, sentenceCount),
        codes: Array.from(new Set(conceptKeys), (conceptKey) => getConceptDisplayName(project, conceptKey)),
      };
    });
  };
  const hitLists = sources.map((entry) => entry.texts.flatMap((source) => findHits(entry, source)));
  const [hits, matchingSources] = [hitLists.flat(), sources.filter((_, index) => hitLists[index].length > 0)];
  return {
    hits,
    count: { hits: hits.length, sources: matchingSources.length },
    omitted: countOmissions(project, sources, matchingSources),
  };
}

type SpanFinder = (text: string) => Span[];

/** `findPhraseSpans` normalizes each grapheme, which is slow, so matches are first narrowed to lines and to words. */
function createSpanFinder(phrase: string): SpanFinder {
  const findInWords = memoizeByText((words) => findPhraseSpans(words, phrase));
  return createWindowFinder(phrase, /.+/g, createWindowFinder(phrase, /\S+/g, findInWords));
}

/** Calls `findInWindow` on each run of chunks that contains `phrase`. Only whitespace may separate the chunks. */
function createWindowFinder(phrase: string, chunkPattern: RegExp, findInWindow: SpanFinder): SpanFinder {
  return (text) => {
    const [chunkSpans, normalizedStarts]: [Span[], number[]] = [[], []];
    let normalized = "";
    for (const { 0: chunk, index } of text.matchAll(chunkPattern)) {
      const normalizedChunk = normalizeSearchText(chunk).trim();
      if (normalizedChunk === "") continue;
      chunkSpans.push({ start: index, end: index + chunk.length });
      normalizedStarts.push(normalized.length);
      normalized += `${normalizedChunk} `;
    }
    const getChunkSpan = (index: number) => chunkSpans[findFloorIndex(normalizedStarts, index)];
    const windows: Span[] = [];
    for (let index = 0; (index = normalized.indexOf(phrase, index)) >= 0; index += phrase.length) {
      windows.push({ start: getChunkSpan(index).start, end: getChunkSpan(index + phrase.length - 1).end });
    }
    return mergeSpans(windows).flatMap(({ start: offset, end: windowEnd }) =>
      findInWindow(text.slice(offset, windowEnd)).map(({ start, end }) => (
        { start: offset + start, end: offset + end }
      ))
    );
  };
}
