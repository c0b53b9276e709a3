/**
 * The coded share of each source's texts, and the passages that no item quotes.
 *
 * @module
 */

import { type Anchor, getAnchors } from "../anchoring/anchors.ts";
import type { SourceText } from "../anchoring/source_text.ts";
import type { Block } from "../model/block.ts";
import type { Project } from "../model/project.ts";
import { mergeSpans, type Span } from "../text/span.ts";
import {
  countOmissions,
  countUnanchoredQuotations,
  getTextPosition,
  type OmissionCounts,
  type SourceWithTexts,
  type TextPosition,
} from "./source_texts.ts";
import { getParagraphs } from "./text_structure.ts";

export type CoverageCounts = {
  /** The number of excerpts with a quotation that is found. */
  readonly items: number;
  /** The number of letters and digits, without speaker labels and time stamps. */
  readonly characters: number;
  readonly codedCharacters: number;
  /** From 0 to 1. `null` if there is no text. */
  readonly share: number | null;
  readonly quotationsNotFound: number;
};

export type CoverageData = {
  readonly table: "coverage";
  /** One for each source that has a text. */
  readonly rows: (CoverageCounts & { readonly source: string })[];
  readonly count: CoverageCounts;
  readonly omitted: OmissionCounts;
};

export type UncodedData = {
  readonly passages: (TextPosition & { readonly source: string; readonly text: string })[];
  readonly count: { readonly passages: number; readonly sources: number };
  readonly omitted: OmissionCounts;
};

type ItemPredicate = (item: Block) => boolean;

/** The whitespace and punctuation that end the preceding coded passage. */
const LEADING_PUNCTUATION = /^(?:[\s\p{Terminal_Punctuation}\p{Pe}\p{Pf}…]|["'](?!\S))*/u;

function countCharacters(text: string): number {
  const kept = text.replace(/[^\p{L}\p{N}]+/gu, "");
  return kept.length - (kept.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0);
}

function getCodedSpans(anchors: readonly Anchor[], source: SourceText): Span[] {
  return mergeSpans(anchors.flatMap((anchor) => anchor.source === source ? anchor.spans : []));
}

function getShare(codedCharacters: number, characters: number): number | null {
  return characters > 0 ? codedCharacters / characters : null;
}

/** Only the items that `isCounted` accepts code a passage. */
export function computeCoverage(
  project: Project,
  sources: readonly SourceWithTexts[],
  isCounted: ItemPredicate,
): CoverageData {
  const rows = sources.filter(({ texts }) => texts.length > 0).map(({ key, name, texts }) => {
    const anchors = getAnchors(project, key).filter(({ item }) => isCounted(item));
    let [characters, codedCharacters] = [0, 0];
    for (const source of texts) {
      const { text } = source.speech;
      characters += countCharacters(text);
      for (const { start, end } of getCodedSpans(anchors, source)) {
        codedCharacters += countCharacters(text.slice(start, end));
      }
    }
    return {
      source: name,
      items: new Set(anchors.map(({ item }) => item)).size,
      characters,
      codedCharacters,
      share: getShare(codedCharacters, characters),
      quotationsNotFound: countUnanchoredQuotations(project, key),
    };
  });
  const sumColumn = (column: Exclude<keyof CoverageCounts, "share">) =>
    rows.reduce((sum, row) => sum + row[column], 0);
  const [characters, codedCharacters] = [sumColumn("characters"), sumColumn("codedCharacters")];
  const omitted = countOmissions(project, sources);
  return {
    table: "coverage",
    rows,
    count: {
      items: sumColumn("items"),
      characters,
      codedCharacters,
      share: getShare(codedCharacters, characters),
      quotationsNotFound: omitted.quotationsNotFound,
    },
    omitted,
  };
}

/** Returns the complement of `computeCoverage`'s coded text, split at paragraphs and speaker turns. */
export function findUncodedPassages(
  project: Project,
  sources: readonly SourceWithTexts[],
  isCounted: ItemPredicate,
): UncodedData {
  const passages = sources.flatMap(({ key, name, texts }) => {
    const anchors = getAnchors(project, key).filter(({ item }) => isCounted(item));
    return texts.flatMap((source) =>
      subtractSpans(getParagraphs(source), getCodedSpans(anchors, source)).flatMap(({ start, end }) => {
        const gap = source.speech.text.slice(start, end);
        if (countCharacters(gap) === 0) return [];
        const prefixLength = LEADING_PUNCTUATION.exec(gap)![0].length;
        const text = gap.slice(prefixLength).trimEnd().replace(/\s+/g, " ");
        return { source: name, ...getTextPosition(source, start + prefixLength), text };
      })
    );
  });
  return {
    passages,
    count: { passages: passages.length, sources: new Set(passages.map(({ source }) => source)).size },
    omitted: countOmissions(project, sources),
  };
}

/** Each list is sorted and disjoint. */
function subtractSpans(spans: readonly Span[], removedSpans: readonly Span[]): Span[] {
  const result: Span[] = [];
  let index = 0;
  for (let { start, end } of spans) {
    for (; index < removedSpans.length && removedSpans[index].start < end; index++) {
      const removed = removedSpans[index];
      if (removed.start > start) result.push({ start, end: removed.start });
      start = Math.max(start, removed.end);
      if (removed.end > end) break;
    }
    if (start < end) result.push({ start, end });
  }
  return result;
}
