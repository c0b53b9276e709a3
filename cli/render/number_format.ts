import type { Count } from "../../compiler/analysis/mod.ts";
import { inflectTerm, type Language, type Term } from "../../compiler/base/mod.ts";

/** Adds thousands separators. `toLocaleString` would load locale data, which takes longer than a small check. */
export function formatInteger(count: number, language: Language): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, { en: ",", pt: "." }[language]);
}

/** Formats `count` with `term`, as in "1,728 errors". */
export function formatQuantity(count: number, term: Term, language: Language): string {
  return `${formatInteger(count, language)} ${inflectTerm(count, term, language)}`;
}

/** Formats the counts as in "12 hits from 3 sources". */
export function formatSourceCount(
  count: number,
  term: Term,
  sourceCount: number,
  language: Language,
): string {
  return [
    formatQuantity(count, term, language),
    formatQuantity(sourceCount, "source", language),
  ].join({ en: " from ", pt: " de " }[language]);
}

export function formatExcerptCount({ items, sources }: Count, language: Language): string {
  return formatSourceCount(items, "excerpt", sources, language);
}

/** Joins `parts` as in "a, b and c". */
export function formatConjunction(parts: readonly string[], language: Language): string {
  const conjunction = { en: " and ", pt: " e " }[language];
  return parts.length < 2 ? parts.join("") : parts.slice(0, -1).join(", ") + conjunction + parts.at(-1);
}

/** Formats a number from 0 to 100 with one decimal, as in "12.5%". */
export function formatPercentage(percentage: number, language: Language): string {
  return `${percentage.toFixed(1).replace(".", { en: ".", pt: "," }[language])}%`;
}
