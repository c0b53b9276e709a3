/**
 * Renders a long list in pages, and limits how much of it is printed.
 *
 * @module
 */

import type { PageData } from "../page_data.ts";
import { formatInteger, getElementById, queryElements } from "./dom.ts";

export interface PagerOptions<Entry> {
  /** The section that holds the `.paged` container, the `.more` button and the `.print-note`. */
  readonly sectionId: string;
  readonly pageSize: number;
  /** Browsers lay out all printed pages at once, which blocks the tab. */
  readonly maxPrintCount: number;
  render(entry: Entry): HTMLElement;
  /** Takes a rendered element out of the container. */
  release(element: Element): void;
}

/**
 * Returns a function that replaces the list with `entries`. With `minCount`, it lays out at least that many at once,
 * so that a scroll position can be restored.
 */
export function createPager<Entry>(
  { messages }: PageData,
  { sectionId, pageSize, maxPrintCount, render, release }: PagerOptions<Entry>,
): (entries: readonly Entry[], minCount?: number) => void {
  const LAYOUT_DELAY_MS = 600;
  const section = getElementById(sectionId);
  const [container, moreButton, printNote] = [".paged", ".more", ".print-note"].map((selector) =>
    section.querySelector<HTMLElement>(selector)!
  );
  let entries: readonly Entry[] = [];
  let layoutTimer: ReturnType<typeof setTimeout> | undefined;
  let countBeforePrint: number | undefined;

  const setRenderedCount = (count: number) => {
    for (const element of [...container.children].slice(count)) release(element);
    container.append(...entries.slice(container.childElementCount, count).map(render));
    moreButton.hidden = count >= entries.length;
    const printCount = Math.max(count, maxPrintCount);
    printNote.textContent = printCount >= entries.length ? "" : messages.printLimit
      .replace("{shown}", formatInteger(printCount)).replace("{total}", formatInteger(entries.length));
  };

  moreButton.addEventListener("click", () => {
    const renderedCount = container.childElementCount;
    setRenderedCount(renderedCount + pageSize);
    container.children[renderedCount].querySelector("a")!.focus({ preventScroll: true });
  });
  addEventListener("beforeprint", () => {
    if (!section.classList.contains("current")) return;
    countBeforePrint ??= container.childElementCount;
    setRenderedCount(Math.max(countBeforePrint, maxPrintCount));
  });
  addEventListener("afterprint", () => {
    if (countBeforePrint !== undefined) setRenderedCount(countBeforePrint);
    countBeforePrint = undefined;
  });

  return (newEntries, minCount) => {
    // While the user types, the browser may skip the layout of the entries outside the viewport.
    container.classList.toggle("deferred", minCount === undefined);
    clearTimeout(layoutTimer);
    layoutTimer = setTimeout(() => container.classList.remove("deferred"), LAYOUT_DELAY_MS);
    setRenderedCount(0);
    entries = newEntries;
    setRenderedCount(Math.max(minCount ?? 0, pageSize));
  };
}

/**
 * Returns a function that shows only the given rows of a pre-rendered table, in the given order, or else the whole
 * table. It moves one page of rows to the `.paged` body, so its cost does not depend on the size of the table.
 */
export function createRowPager(
  data: PageData,
  sectionId: string,
  allRows: readonly HTMLElement[],
): (rows: readonly HTMLElement[] | undefined, minCount?: number) => void {
  const MAX_PRINT_COUNT = 10_000;
  const section = getElementById(sectionId);
  const { classList } = section.querySelector(".long-table")!;
  const placeholders = new Map<Element, Comment>();
  const showEntries = createPager<HTMLElement>(data, {
    sectionId,
    pageSize: 25,
    maxPrintCount: MAX_PRINT_COUNT,
    render(row) {
      placeholders.set(row, new Comment());
      row.replaceWith(placeholders.get(row)!);
      return row;
    },
    release: (row) => placeholders.get(row)!.replaceWith(row),
  });
  // A table that is too long to print is always paged.
  const defaultRows = allRows.length > MAX_PRINT_COUNT ? allRows : undefined;
  return (rows = defaultRows, minCount) => {
    classList.toggle("filtered", rows !== undefined);
    showEntries(rows ?? [], minCount);
  };
}

/**
 * Removes the targets of all links while the page is printed. Chromium searches the whole document for the target of
 * each, which takes quadratic time. Call this after `createPager`, which adds links before printing.
 */
export function disableLinksInPrint(): void {
  const hrefs = new Map<HTMLElement, string>();
  addEventListener("beforeprint", () => {
    for (const link of queryElements("a[href]")) {
      hrefs.set(link, link.getAttribute("href")!);
      link.removeAttribute("href");
    }
  });
  addEventListener("afterprint", () => {
    for (const [link, href] of hrefs) link.setAttribute("href", href);
    hrefs.clear();
  });
}
