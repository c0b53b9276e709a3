/**
 * The passages of a source's texts that its items quote.
 *
 * @module
 */

import { memoize } from "../base/memo.ts";
import type { Block } from "../model/block.ts";
import type { Project } from "../model/project.ts";
import type { Value } from "../model/resolved_block.ts";
import type { Template } from "../model/template.ts";
import type { BlockNode } from "../syntax/block.ts";
import type { FieldNode } from "../syntax/field.ts";
import { PLACEHOLDER } from "../syntax/keywords.ts";
import type { Span } from "../text/span.ts";
import { findQuotation, getMatchSpans } from "./quotation.ts";
import { getSourceTexts, type SourceText } from "./source_text.ts";

/** From the start of the first of `spans` to the end of the last, in `source.text`. */
export interface Passage extends Span {
  readonly source: SourceText;
  /** The quoted words, without omissions. */
  readonly spans: readonly Span[];
}

export interface Anchor extends Passage {
  readonly item: Block;
  readonly value: Value;
}

/** The item field that says which occurrence of a repeated passage is meant: `START-END`, in code points from 0. */
export const RANGE_FIELD = "range";

/** Bounds the search for the occurrence that is nearest to a declared range. */
const MAX_OCCURRENCE_COUNT = 5000;

/** Returns every occurrence of a QUOTATION field in `item` that has text. */
export function getQuotationFields(item: BlockNode, template: Template, fields = item.fields): FieldNode[] {
  return fields.filter((field) =>
    template.getField(field.nameText)?.type === "QUOTATION" && !field.isEmpty && !field.hasValue(PLACEHOLDER)
  );
}

/** Reuses the passage of a quotation while its text and its hints are unchanged. */
const findFieldPassage = memoize((
  field: FieldNode,
  source: SourceText | undefined,
  start: number | undefined,
  declaredStart: number | undefined,
  ...sources: SourceText[]
) => findPassage(sources, field.text, { previous: source && { source, start: start! }, declaredStart }));

const getAnchorCache = memoize((_project: Project) => new Map<string, Anchor[]>());

/**
 * Returns the anchors of the quotations that are found, in item order. Of a repeated passage, an item gets the
 * occurrence nearest to its `range`, or else the first at or after the previous item's.
 */
export function getAnchors(project: Project, sourceKey: string): readonly Anchor[] {
  const cache = getAnchorCache(project);
  if (cache.has(sourceKey)) return cache.get(sourceKey)!;
  const sources = getSourceTexts(project, sourceKey);
  const anchors: Anchor[] = [];
  for (const item of sources.length > 0 ? project.getSourceItems(sourceKey) : []) {
    for (const field of getQuotationFields(item.syntax, project.template)) {
      const previous = anchors.at(-1);
      const passage = findFieldPassage(
        field,
        previous?.source,
        previous?.start,
        getDeclaredRange(item)?.start,
        ...sources,
      );
      const value = item.values.find(({ syntax }) => syntax.start === field.start)!;
      if (passage) anchors.push({ ...passage, item, value });
    }
  }
  cache.set(sourceKey, anchors);
  return anchors;
}

export interface OccurrenceHint {
  /** The passage of the preceding quotation. */
  readonly previous?: Pick<Passage, "source" | "start">;
  /** In code points, with LF line endings. */
  readonly declaredStart?: number;
}

export function findPassage(
  sources: readonly SourceText[],
  quotation: string,
  { previous, declaredStart }: OccurrenceHint = {},
): Passage | undefined {
  for (const source of sources) {
    const findFrom = (offset: number): Passage | undefined => {
      const match = findQuotation(source, quotation, offset);
      const spans = match && getMatchSpans(match, quotation);
      return spans && { source, spans, start: spans[0].start, end: spans.at(-1)!.end };
    };
    let passage = findFrom(0);
    if (!passage) continue;
    if (declaredStart === undefined) {
      return previous?.source === source && passage.start < previous.start
        ? findFrom(previous.start) ?? passage
        : passage;
    }
    const target = toTextOffset(source, declaredStart);
    for (let count = 0; passage.start < target && count < MAX_OCCURRENCE_COUNT; count++) {
      const next: Passage | undefined = findFrom(getNextOffset(passage));
      if (!next || Math.abs(next.start - target) >= target - passage.start) break;
      passage = next;
    }
    return passage;
  }
}

/** Returns whether `quotation` also occurs elsewhere in the text of `passage`. */
export function isRepeated(passage: Passage, quotation: string): boolean {
  return findPassage([passage.source], quotation)!.start < passage.start ||
    findQuotation(passage.source, quotation, getNextOffset(passage)) !== undefined;
}

/** Returns the offset after the first letter or digit of `passage`, from which a later occurrence is searched. */
function getNextOffset({ source, start }: Passage): number {
  return start + source.text.slice(start).search(/[\p{L}\p{N}]/u) + 1;
}

export function getDeclaredRange(item: Block): Span | undefined {
  const [, start, end] = /^(\d+)\s*-\s*(\d+)$/.exec(item.getValues(RANGE_FIELD)[0]?.text ?? "") ?? [];
  return start === undefined ? undefined : { start: Number(start), end: Number(end) };
}

/** The offsets of the UTF-16 units that a `range` does not count: the CR of a CRLF, and the second half of a pair. */
const getUncountedOffsets = memoize(({ text }: SourceText) =>
  Array.from(text.matchAll(/\r(?=\n)|[\udc00-\udfff]/g), ({ index }) => index)
);

function toTextOffset(source: SourceText, position: number): number {
  return getUncountedOffsets(source).reduce(
    (offset, uncounted) => uncounted < offset ? offset + 1 : offset,
    position,
  );
}

/** Returns the value of the `range` field that selects `span`. */
export function formatDeclaredRange(source: SourceText, { start, end }: Span): string {
  const uncounted = getUncountedOffsets(source);
  return [start, end].map((offset) => offset - uncounted.filter((other) => other < offset).length).join("-");
}
