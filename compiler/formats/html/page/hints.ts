/**
 * Links to the other places where a phrase occurs, for a search that matches no excerpt.
 *
 * @module
 */

import type { PageData } from "../page_data.ts";
import { createElement, formatNounCount, isolateDirection, queryElements } from "./dom.ts";
import { createLazyIndex, joinSearchTexts, normalizeName } from "./search_index.ts";
import { formatUrlHash } from "./url_hash.ts";

/** Returns a function that renders the list items for `filters`, which must include `words`. */
export function createHintRenderer(
  { messages, namedFilters, sources }: PageData,
  countExcerpts: (filters: URLSearchParams) => number,
  findCodeRows: (words: string) => readonly HTMLElement[],
): (filters: URLSearchParams) => HTMLElement[] {
  const MAX_SOURCE_COUNT = 5;
  // The last cell of a source's row is its excerpt count.
  const getSourceTexts = createLazyIndex(
    queryElements<HTMLTableRowElement>("#source-table tbody tr"),
    ({ cells }) =>
      joinSearchTexts([...cells].slice(0, -1).map(({ textContent }) => textContent), normalizeName),
  );
  const renderHint = (href: string, label: string, text: string) =>
    createElement("li", {}, [createElement("a", { href }, [`${label}: ${text}`])]);

  return (filters) => {
    const words = filters.get("words")!;
    const phrase = normalizeName(words);
    if (!phrase) return [];
    const noteFilters = new URLSearchParams([...filters, ["notes", "1"]]);
    const noteCount = filters.get("notes") ? 0 : countExcerpts(noteFilters);
    const codeCount = findCodeRows(words).length;
    const sourceIds = getSourceTexts().flatMap((text, id) => text.includes(phrase) ? [id] : []);
    return [
      noteCount > 0 &&
      renderHint(
        formatUrlHash(namedFilters, noteFilters),
        messages.foundInNotes,
        formatNounCount(noteCount, messages.excerpt),
      ),
      codeCount > 0 &&
      renderHint(
        formatUrlHash([], [["words", words]], "codebook"),
        messages.foundInCodebook,
        formatNounCount(codeCount, messages.code),
      ),
      ...sourceIds.slice(0, MAX_SOURCE_COUNT).map((id) =>
        renderHint(
          formatUrlHash(namedFilters, [["source", id]]),
          messages.foundInSource,
          isolateDirection(sources[id].name),
        )
      ),
      sourceIds.length > MAX_SOURCE_COUNT &&
      renderHint(
        "#overview",
        messages.foundInSourceTable,
        formatNounCount(sourceIds.length, messages.source),
      ),
    ].filter((hint) => hint !== false);
  };
}
