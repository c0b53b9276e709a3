/**
 * The views of the codebook and the relations, which filter pre-rendered elements.
 *
 * @module
 */

import type { PageData } from "../page_data.ts";
import { formatNounCount, getElementById, isolateDirection, queryElements } from "./dom.ts";
import { describeView, replaceUrlHash, type View } from "./navigation.ts";
import { createRowPager } from "./pager.ts";
import { createLazyIndex, joinSearchTexts, normalizeName } from "./search_index.ts";
import { formatUrlHash } from "./url_hash.ts";

/** Keeps the inputs of a section equal to the URL hash parameters of their names, and calls `update` on a change. */
export function bindInputs(sectionId: string, update: (renderedCount?: number) => void): View {
  const inputs = queryElements<HTMLInputElement>(`#${sectionId} .toolbar input`);
  for (const input of inputs) {
    input.addEventListener("input", () => {
      update();
      const changedInputs = inputs.filter(({ value, defaultValue }) => value !== defaultValue);
      replaceUrlHash(formatUrlHash([], changedInputs.map(({ name, value }) => [name, value]), sectionId));
    });
  }
  return (query, renderedCount) => {
    const parameters = new URLSearchParams(query);
    for (const input of inputs) {
      const value = parameters.get(input.name) ?? "";
      input.value = input.type === "range" && !(Number(value) > 0) ? input.defaultValue : value;
    }
    update(renderedCount);
  };
}

export function describeSearch({ messages }: PageData, words: string | null): string[] {
  return words?.trim() ? [`${messages.search}: “${isolateDirection(words.trim())}”`] : [];
}

/**
 * Returns a function that finds the codebook rows for a phrase: equal names first, then names that start with it,
 * names with a word that does, names that contain it, and definitions.
 */
export function createCodeSearch({ codes }: PageData): (words: string) => HTMLElement[] {
  const getIndex = createLazyIndex(queryElements("#codes tr[id]"), (row) => {
    const { name, identifier } = codes[Number(row.id.slice("code-".length))];
    const paragraphs = Array.from(
      row.querySelectorAll(".definition > p[dir]"),
      ({ lastChild }) => lastChild!.textContent!,
    );
    return {
      row,
      names: `\n${joinSearchTexts([name, identifier], normalizeName)}\n`,
      definition: joinSearchTexts(paragraphs, normalizeName),
    };
  });
  return (words) => {
    const phrase = normalizeName(words);
    const patterns = [`\n${phrase}\n`, `\n${phrase}`, ` ${phrase}`, phrase];
    const rowsByRank: HTMLElement[][] = [...patterns.map(() => []), []];
    for (const { row, names, definition } of getIndex()) {
      if (names.includes(phrase)) {
        rowsByRank[patterns.findIndex((pattern) => names.includes(pattern))].push(row);
      } else if (definition.includes(phrase)) rowsByRank[patterns.length].push(row);
    }
    return rowsByRank.flat();
  };
}

export function initializeCodebook(data: PageData, findCodeRows: (words: string) => HTMLElement[]): View {
  const { messages } = data;
  const search = getElementById<HTMLInputElement>("find-code");
  const showRows = createRowPager(data, "codebook", queryElements("#codes tr[id]"));
  getElementById("print").addEventListener("click", () => print());
  return bindInputs("codebook", (renderedCount) => {
    const rows = normalizeName(search.value) ? findCodeRows(search.value) : undefined;
    showRows(rows, renderedCount);
    const count = rows?.length ?? data.codes.length;
    getElementById("code-count").textContent = count > 0
      ? formatNounCount(count, messages.code)
      : messages.noCodeMatches;
    describeView(describeSearch(data, search.value));
  });
}

export function initializeRelations(data: PageData): View {
  const { messages, links, namedFilters } = data;
  const linkNames = namedFilters.find(({ control }) => control === "link")!.names;
  const [weight, search] = ["weight", "find-link"].map((id) => getElementById<HTMLInputElement>(id));
  const allRows = queryElements("#links tbody tr");
  const showRows = createRowPager(data, "relations", allRows);
  const showArrows = initializeGraph();
  const getIndex = createLazyIndex(
    links,
    ({ label }, id) => joinSearchTexts([label, linkNames[id]], normalizeName),
  );

  return bindInputs("relations", (renderedCount) => {
    const [phrase, minWeight] = [normalizeName(search.value), weight.valueAsNumber];
    const texts = phrase ? getIndex() : undefined;
    const matchesLink = (id: number) =>
      links[id].excerpts.length >= minWeight && (!texts || texts[id].includes(phrase));
    const rows = allRows.filter((_, id) => matchesLink(id));
    showRows(rows.length < allRows.length ? rows : undefined, renderedCount);
    getElementById("weight-value").textContent = weight.value;
    getElementById("link-count").textContent = rows.length > 0
      ? formatNounCount(rows.length, messages.link)
      : messages.noLinkMatches;
    describeView([
      ...describeSearch(data, search.value),
      ...minWeight > 1 ? [`${messages.minWeight}: ${minWeight}`] : [],
    ]);
    showArrows(matchesLink);
  });
}

/** Returns a function that shows the arrows of the matching links, and crops the figure to them. */
export function initializeGraph(): (matchesLink: (id: number) => boolean) => void {
  const MARGIN = 14;
  const graph = getElementById<SVGSVGElement>("graph");
  const [arrows, boxes] = [".arrow", ".box"].map((selector) =>
    queryElements<SVGElement>(`#graph ${selector}`)
  );
  const getEndpointIds = ({ dataset }: SVGElement) => dataset.ends!.split(" ");

  // Hovering over or focusing a code dims the links that are not incident to it.
  for (const type of ["pointerover", "pointerleave", "focusin", "focusout"]) {
    graph.parentElement!.addEventListener(type, ({ target }) => {
      const code = type === "focusout"
        ? undefined
        : (target as Element).closest<SVGElement>(".box")?.dataset.code;
      for (const arrow of arrows) {
        arrow.classList.toggle("dimmed", code !== undefined && !getEndpointIds(arrow).includes(code));
      }
    });
  }

  return (matchesLink) => {
    const visibleArrows = arrows.filter((arrow, id) =>
      !arrow.classList.toggle("filtered-out", !matchesLink(id))
    );
    const endpointIds = new Set(visibleArrows.flatMap(getEndpointIds));
    const [firstBox] = boxes.filter((box) =>
      !box.classList.toggle("filtered-out", !endpointIds.has(box.dataset.code!))
    );
    graph.closest("figure")!.hidden = !firstBox;
    if (!firstBox) return;
    const { x, y, width, height } = graph.getBBox();
    const size = [width, height].map((length) => String(length + 2 * MARGIN));
    graph.setAttribute("viewBox", [x - MARGIN, y - MARGIN, ...size].join(" "));
    graph.setAttribute("width", size[0]);
    graph.setAttribute("height", size[1]);
    // A narrow screen shows part of the figure, so the strongest link is scrolled into it.
    const frame = graph.parentElement!;
    const [boxRect, frameRect] = [firstBox, frame].map((element) => element.getBoundingClientRect());
    frame.scrollLeft += (boxRect.left + boxRect.right - frameRect.left - frameRect.right) / 2;
  };
}
