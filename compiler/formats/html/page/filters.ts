import { normalizePhrase } from "../../../analysis/phrase.ts";
import { normalizeSearchText } from "../../../base/search_normalization.ts";
import type { Excerpt, Occurrence, PageData } from "../page_data.ts";
import { joinSearchTexts } from "./search_index.ts";

/** Returns the value of filter `name` if it is a valid index into `list`. */
export function getSelectedIndex(
  filters: URLSearchParams,
  name: string,
  list: readonly unknown[],
): number | undefined {
  const id = Number(filters.get(name) || NaN);
  return id in list ? id : undefined;
}

export function getSearchPhrase(filters: URLSearchParams): string {
  return normalizePhrase(filters.get("words") ?? "");
}

/** Returns the code selected by filter `name` and, unless the `exact` filter is set, its descendants. */
export function getSelectedCodes({ codes }: PageData, filters: URLSearchParams, name: string): Set<number> {
  const code = getSelectedIndex(filters, name, codes);
  const codeIds = new Set(code === undefined ? [] : [code]);
  if (!filters.get("exact")) {
    for (const id of codeIds) for (const child of codes[id].children) codeIds.add(child);
  }
  return codeIds;
}

/** The normalized text and notes of an excerpt. */
export type SearchEntry = readonly [text: string, notes: string];

export function buildSearchEntry([, text, , notes]: Excerpt): SearchEntry {
  return [normalizeSearchText(text), joinSearchTexts(notes.map(([, note]) => note))];
}

/** `getSearchEntries` returns an entry for each excerpt. `normalizedTexts` caches the texts of bundle occurrences. */
export function filterExcerpts(
  data: PageData,
  filters: URLSearchParams,
  normalizedTexts: Map<string, string>,
  getSearchEntries: () => readonly SearchEntry[] = () => data.excerpts.map(buildSearchEntry),
): readonly Excerpt[] {
  const link = getSelectedIndex(filters, "link", data.links);
  const phrase = getSearchPhrase(filters);
  const includesNotes = Boolean(filters.get("notes"));
  const entries = phrase ? getSearchEntries() : undefined;
  const matchesEntry = (id: number) =>
    !entries || entries[id][0].includes(phrase) || (includesNotes && entries[id][1].includes(phrase));
  let matches = link === undefined
    ? data.excerpts.filter((_, id) => matchesEntry(id))
    : data.links[link].excerpts.filter(matchesEntry).map((id) => data.excerpts[id]);
  const item = getSelectedIndex(filters, "item", data.excerpts);
  if (item !== undefined) matches = matches.filter((excerpt) => excerpt === data.excerpts[item]);
  const codeSets = ["code", "with"].map((name) => getSelectedCodes(data, filters, name)).filter(({ size }) =>
    size > 0
  );
  const hasCodes = (codes: readonly number[]) =>
    codeSets.every((codeSet) => codes.some((code) => codeSet.has(code)));
  if (codeSets.length > 0) matches = matches.filter(([, , codes]) => hasCodes(codes));
  const filterBySources = (sources: Set<number>) =>
    matches = matches.filter(([source]) => sources.has(source));
  const source = getSelectedIndex(filters, "source", data.sources);
  if (source !== undefined) filterBySources(new Set([source]));
  const [firstSlices, ...otherSlices] = data.facets.flatMap((values, index) => {
    const value = getSelectedIndex(filters, `facet${index}`, values);
    return value === undefined ? [] : [new Set(values[value])];
  });
  if (firstSlices) {
    const sliceIds = [...firstSlices].filter((id) => otherSlices.every((other) => other.has(id)));
    filterBySources(new Set(sliceIds.map((id) => id % data.sources.length)));
  }
  if (!phrase) return matches;
  const containsPhrase = (text: string) => {
    if (!normalizedTexts.has(text)) normalizedTexts.set(text, normalizeSearchText(text));
    return normalizedTexts.get(text)!.includes(phrase);
  };
  const matchesOccurrence = ([codes, links]: Occurrence) =>
    hasCodes(codes) && (link === undefined || links.includes(link));
  // In a repeated bundle, the phrase must be in an occurrence that matches the other filters.
  return matches.filter((excerpt) => {
    if (!excerpt[4]) return true;
    const [, text, , notes, occurrences] = excerpt;
    const quotedOccurrences = occurrences.filter(([, , occurrenceText]) => occurrenceText !== undefined);
    if (
      quotedOccurrences.length > 0
        ? quotedOccurrences.some((occurrence) =>
          containsPhrase(occurrence[2]!) && matchesOccurrence(occurrence)
        )
        : containsPhrase(text)
    ) return true;
    return includesNotes &&
      notes.some(([, note, index]) =>
        containsPhrase(note) && (index === undefined || matchesOccurrence(occurrences[index]))
      );
  });
}
