/**
 * Shows one of the pre-rendered source texts at a time, and highlights the passage of an excerpt.
 *
 * @module
 */

import type { PageData } from "../page_data.ts";
import { getElementById, queryElements } from "./dom.ts";
import { getSelectedIndex } from "./filters.ts";
import { describeView, replaceUrlHash, type View } from "./navigation.ts";
import { formatUrlHash, parseUrlHash } from "./url_hash.ts";

/** Returns a function that displays the text for a URL hash, and returns the link of the passage that it names. */
export function initializeTexts(data: PageData): View {
  const select = getElementById<HTMLSelectElement>("text-source");
  const highlightPassage = (className: string, excerpt: string | number | undefined) => {
    for (const element of queryElements(`#texts .${className}`)) element.classList.remove(className);
    const selector = `[data-excerpts~="${excerpt}"], [data-excerpt="${excerpt}"]`;
    for (const element of queryElements(selector)) element.classList.add(className);
  };
  const showText = (source: number | string) => {
    select.value = String(source);
    if (select.selectedIndex < 0) select.selectedIndex = 0;
    for (const article of queryElements("#texts article")) {
      article.hidden = article.id !== `text-${select.value}`;
    }
    describeView([select.selectedOptions[0].text]);
  };

  select.addEventListener("change", () => {
    showText(select.value);
    getElementById("text-error").textContent = "";
    replaceUrlHash(formatUrlHash(data.namedFilters, [["source", select.value]], "texts"));
  });
  // "Back" then returns to the passage that the user selected.
  getElementById("texts").addEventListener("click", ({ target }) => {
    const link = (target as Element).closest("a");
    if (link) replaceUrlHash(link.hash.replace("#excerpts", "#texts"));
  });
  for (const type of ["pointerover", "focusin"]) {
    getElementById("texts").addEventListener(type, ({ target }) => {
      highlightPassage("previewed", (target as HTMLElement).dataset.excerpt);
    });
  }

  return (query) => {
    const { filters, error = "" } = parseUrlHash(data, query);
    const excerpt = getSelectedIndex(filters, "item", data.excerpts);
    showText(excerpt === undefined ? filters.get("source") ?? select.value : data.excerpts[excerpt][0]);
    getElementById("text-error").textContent = error;
    highlightPassage("selected", excerpt);
    return queryElements("#texts .passage-codes.selected")[0];
  };
}
