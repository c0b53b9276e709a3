/**
 * Routes by URL hash, and keeps a scroll position, a list length and a focus for each history entry.
 *
 * @module
 */

import { getElementById, queryElements } from "./dom.ts";

/**
 * Updates a section for `query`, the part of the URL hash after `?`, and renders at least `renderedCount` entries of
 * its list. May return an element to focus and scroll to.
 */
export type View = (query: string | undefined, renderedCount: number) => HTMLElement | undefined | void;

interface ViewState {
  readonly entryId: number;
  readonly top?: number;
  readonly renderedCount?: number;
  /** The child indexes that lead from the section to the focused element. */
  readonly focusPath?: readonly number[];
  /** The distance of the focused element from the top of the viewport. */
  readonly focusTop?: number;
}

export function initializeNavigation(views: Readonly<Record<string, View | undefined>>): void {
  const sections = queryElements("main > section");
  // `history.state` survives a reload, but browsers limit how often it may be written.
  const statesByEntry = new Map<number, ViewState>();
  let current: { entryId: number; section: HTMLElement } | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const isCurrentEntry = () => current !== undefined && history.state?.entryId === current.entryId;

  const saveViewState = () => {
    if (!isCurrentEntry()) return;
    const { entryId, section } = current!;
    const renderedCount = section.querySelector(".paged")?.childElementCount;
    const focusTop = document.activeElement?.getBoundingClientRect().top;
    const state = { entryId, top: scrollY, renderedCount, focusPath: getFocusPath(section), focusTop };
    statesByEntry.set(entryId, state);
    clearTimeout(timer);
    timer = setTimeout(() => history.state?.entryId === entryId && history.replaceState(state, ""), 150);
  };

  const showView = () => {
    if (isCurrentEntry()) return;
    if (!history.state?.entryId) history.replaceState({ entryId: Math.random() + 1 }, "");
    const state: ViewState = statesByEntry.get(history.state.entryId) ?? history.state;
    const [name, query] = location.hash.slice(1).split(/\?(.*)/);
    const section = sections.find(({ id }) => id === name) ?? sections[0];
    for (const other of sections) other.classList.toggle("current", other === section);
    for (const tab of queryElements<HTMLAnchorElement>("nav a")) {
      tab.ariaCurrent = tab.hash === `#${section.id}` ? "page" : null;
    }
    describeView([]);
    const target = views[section.id]?.(query, state.renderedCount ?? 0);
    const savedFocus = state.focusPath?.reduce<Element | undefined>(
      (parent, index) => parent?.children[index],
      section,
    );
    const defaultFocus = current && getElementById(`${section.id}-title`);
    ((target ?? savedFocus ?? defaultFocus) as HTMLElement | undefined)?.focus({ preventScroll: true });
    if (target) target.scrollIntoView({ block: "center" });
    else restoreScrollPosition(state, savedFocus);
    current = { entryId: state.entryId, section };
  };

  history.scrollRestoration = "manual";
  addEventListener("scroll", saveViewState);
  // A click reaches `window` after the handlers that change the list, and before the browser follows a link.
  for (const type of ["click", "input"]) addEventListener(type, saveViewState);
  addEventListener("hashchange", showView);
  // Two history entries can have the same hash. The timeout lets the browser scroll to the fragment first.
  addEventListener("popstate", () => setTimeout(showView));
  showView();
}

/**
 * The heights of rows outside the viewport are estimates, which change as rows are laid out. So a `focusedElement`
 * that was visible is realigned for a few frames.
 */
export function restoreScrollPosition(
  { entryId, top = 0, focusTop = -1 }: ViewState,
  focusedElement?: Element,
): void {
  scrollTo(0, top);
  if (!focusedElement || focusTop < 0 || focusTop > innerHeight) return;
  const alignElement = (frameCount: number) => {
    if (history.state?.entryId !== entryId) return;
    scrollBy(0, Math.round(focusedElement.getBoundingClientRect().top - focusTop));
    if (frameCount > 0) requestAnimationFrame(() => alignElement(frameCount - 1));
  };
  alignElement(3);
}

export function getFocusPath(section: HTMLElement): number[] | undefined {
  let element = document.activeElement;
  if (!element || !section.contains(element)) return undefined;
  const path: number[] = [];
  for (; element !== section; element = element.parentElement!) {
    path.unshift([...element.parentElement!.children].indexOf(element));
  }
  return path;
}

/** Changes the URL hash of the current history entry, without routing. */
export function replaceUrlHash(hash: string): void {
  history.replaceState(history.state, "", hash);
}

/** Names the current section and its `filters` in the page title, and in the line that is printed above its list. */
export function describeView(filters: readonly string[]): void {
  const [sectionName, projectName] = ["nav [aria-current]", "h1"].map((selector) =>
    document.querySelector(selector)!.textContent
  );
  document.title = [sectionName, ...filters, projectName].join(" · ");
  document.querySelector("section.current .active-filters")!.textContent = filters.join(" · ");
}
