import type { PageData } from "../page_data.ts";
import { getElementById } from "./dom.ts";
import { initializeExcerpts } from "./excerpts.ts";
import { createCodeSearch, initializeCodebook, initializeRelations } from "./lists.ts";
import { initializeNavigation } from "./navigation.ts";
import { disableLinksInPrint } from "./pager.ts";
import { initializeTexts } from "./texts.ts";

export function initializePage(): void {
  const data: PageData = JSON.parse(getElementById("data").textContent);
  const findCodeRows = createCodeSearch(data);
  initializeNavigation({
    codebook: data.codes.length > 0 ? initializeCodebook(data, findCodeRows) : undefined,
    excerpts: initializeExcerpts(data, findCodeRows),
    texts: data.anchoredExcerpts && initializeTexts(data),
    relations: data.links.length > 0 ? initializeRelations(data) : undefined,
  });
  disableLinksInPrint();
}
