/**
 * Normalization of case, accents and whitespace.
 *
 * @module
 */

/** Returns a comparison key for `text` that ignores case and accents. */
export function foldCaseAndAccents(text: string): string {
  return !/[^ -~]/.test(text)
    ? text.toLowerCase()
    : text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

export function normalizeLineEndings(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** Matches any whitespace run other than a single U+0020. */
export const COLLAPSIBLE_WHITESPACE = /\s{2,}|[^\S ]/g;

export function collapseWhitespace(text: string): string {
  return text.replace(COLLAPSIBLE_WHITESPACE, " ").trim();
}
