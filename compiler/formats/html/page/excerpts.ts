import { normalizePhrase } from "../../../analysis/phrase.ts";
import type { Excerpt, PageData } from "../page_data.ts";
import { type Highlights, renderCard } from "./cards.ts";
import { formatNounCount, getElementById, isolateDirection, queryElements } from "./dom.ts";
import {
  buildSearchEntry,
  filterExcerpts,
  getSearchPhrase,
  getSelectedCodes,
  getSelectedIndex,
} from "./filters.ts";
import { createHintRenderer } from "./hints.ts";
import { describeSearch } from "./lists.ts";
import { describeView, replaceUrlHash, type View } from "./navigation.ts";
import { createPager } from "./pager.ts";
import { createLazyIndex } from "./search_index.ts";
import { formatUrlHash, type ParsedUrlHash, parseUrlHash } from "./url_hash.ts";

export function initializeExcerpts(
  data: PageData,
  findCodeRows: (words: string) => readonly HTMLElement[],
): View {
  const form = getElementById("filters");
  const controls = queryElements<HTMLInputElement>("#filters [name]");
  const normalizedTexts = new Map<string, string>();
  const getSearchEntries = createLazyIndex(data.excerpts, buildSearchEntry);
  const findMatches = (filters: URLSearchParams) =>
    filterExcerpts(data, filters, normalizedTexts, getSearchEntries);
  const renderHints = createHintRenderer(data, (filters) => findMatches(filters).length, findCodeRows);
  const anchoredIds = new Map(data.anchoredExcerpts?.map((id) => [data.excerpts[id], id]));
  let highlights: Highlights;

  const showCards = createPager<Excerpt>(data, {
    sectionId: "excerpts",
    pageSize: 50,
    maxPrintCount: 1000,
    render(excerpt) {
      const id = anchoredIds.get(excerpt);
      const textHref = id === undefined
        ? undefined
        : formatUrlHash(data.namedFilters, [["item", id]], "texts");
      return renderCard(data, excerpt, highlights, textHref);
    },
    release: (card) => card.remove(),
  });

  const showResults = ({ filters, error }: ParsedUrlHash, renderedCount?: number) => {
    const matches = error ? [] : findMatches(filters);
    highlights = computeHighlights(data, filters);
    updateResultHeader(data, error ? new URLSearchParams() : filters, matches);
    if (error) getElementById("result-count").textContent = error;
    const needsHints = !error && matches.length === 0 && filters.has("words");
    getElementById("search-hints").replaceChildren(...needsHints ? renderHints(filters) : []);
    describeView(describeFilters(data, filters, controls));
    showCards(matches, renderedCount);
  };

  // On a narrow screen the filters are above the list, and collapsed so that the list is visible.
  const narrowScreen = matchMedia("screen and (max-width: 46rem)");
  const toggleFilters = () => form.querySelector("details")!.open = !narrowScreen.matches;
  narrowScreen.addEventListener("change", toggleFilters);
  toggleFilters();

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    // The link and code-pair filters are hidden inputs, which selecting a code resets.
    if ((target as HTMLInputElement).name === "code") {
      for (const control of controls) if (control.type === "hidden") control.value = "";
    }
    // Any other filter replaces the selection of one excerpt.
    controls.find(({ name }) => name === "item")!.value = "";
    const activeControls = controls.filter(({ type, checked, value }) =>
      type === "checkbox" ? checked : value
    );
    const filters = new URLSearchParams(activeControls.map(({ name, value }) => [name, value]));
    showResults({ filters });
    replaceUrlHash(formatUrlHash(data.namedFilters, filters));
    scrollBy(0, Math.min(form.parentElement!.getBoundingClientRect().top - 8, 0));
  });

  return (query, renderedCount) => {
    const urlHash = parseUrlHash(data, query);
    const { filters } = urlHash;
    for (const control of controls) {
      if (control.type === "checkbox") control.checked = Boolean(filters.get(control.name));
      else control.value = filters.get(control.name) ?? "";
    }
    showResults(urlHash, renderedCount);
  };
}

/** Returns a text for each of `controls` that is set in `filters`, such as `Code: Trust`. */
export function describeFilters(
  data: PageData,
  filters: URLSearchParams,
  controls: readonly HTMLInputElement[],
): string[] {
  return controls.flatMap(({ name, type, dataset, parentElement }) => {
    const value = filters.get(name);
    if (!value) return [];
    if (type === "search") return describeSearch(data, value);
    const label = dataset.label ?? parentElement!.textContent;
    if (type === "checkbox") return label;
    const id = Number(value);
    if (name === "link") return `${label}: ${data.links[id].label}`;
    const text = name === "code" || name === "with"
      ? data.codes[id].name
      : name === "source"
      ? data.sources[id].name
      : data.namedFilters.find(({ control }) => control === name)!.names[id];
    return [label, text].map(isolateDirection).join(": ");
  });
}

export function computeHighlights(data: PageData, filters: URLSearchParams): Highlights {
  const link = getSelectedIndex(filters, "link", data.links);
  const phrase = getSearchPhrase(filters);
  return {
    codes: new Set(["code", "with"].flatMap((name) => [...getSelectedCodes(data, filters, name)])),
    textPhrase: phrase,
    notePhrase: filters.get("notes") ? phrase : undefined,
    chainPhrase: link === undefined ? undefined : normalizePhrase(data.links[link].label),
  };
}

/** Updates the heading, the result count and, if exactly one code is selected, its definition. */
export function updateResultHeader(
  { messages, codes, links }: PageData,
  filters: URLSearchParams,
  matches: readonly Excerpt[],
): void {
  const link = getSelectedIndex(filters, "link", links);
  const ids = ["code", "with"].flatMap((name) => getSelectedIndex(filters, name, codes) ?? []);
  const title = link === undefined
    ? ids.map((id) => isolateDirection(codes[id].name)).join(" + ")
    : links[link].label;
  getElementById("excerpts-title").textContent = title || messages.defaultTitle;
  const definitionElements = ids.length === 1 ? queryElements(`#code-${ids[0]} .definition > *`) : [];
  getElementById("code-definition").replaceChildren(
    ...definitionElements.map((element) => element.cloneNode(true)),
  );
  const sourceCount = new Set(matches.map((excerpt) => excerpt[0])).size;
  getElementById("result-count").textContent = matches.length === 0
    ? messages.noMatches
    : `${formatNounCount(matches.length, messages.excerpt)} ${messages.from} ${
      formatNounCount(sourceCount, messages.source)
    }`;
}
