/// <reference lib="dom" />

export type Child = Node | string | false | undefined;

/** String `children` become text nodes. The page script creates all elements through this function. */
export function createElement(
  tag: string,
  attributes: Record<string, string>,
  children: readonly Child[],
): HTMLElement {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children) if (child) element.append(child);
  return element;
}

export function getElementById<ElementType extends Element = HTMLElement>(id: string): ElementType {
  return document.querySelector<ElementType>(`#${id}`)!;
}

export function queryElements<ElementType extends Element = HTMLElement>(selector: string): ElementType[] {
  return Array.from(document.querySelectorAll<ElementType>(selector));
}

export function formatInteger(count: number): string {
  return count.toLocaleString(document.documentElement.lang);
}

/** Wraps right-to-left `text` in Unicode isolates, so that it cannot reorder the names and arrows around it. */
export function isolateDirection(text: string): string {
  return /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\ud802\ud803\ud83a\ud83b]/.test(text)
    ? `\u2068${text}\u2069`
    : text;
}

export function formatNounCount(count: number, [singular, plural]: readonly string[]): string {
  return `${formatInteger(count)} ${count === 1 ? singular : plural}`;
}
