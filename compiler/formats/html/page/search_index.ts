/**
 * Normalized text for the searches, computed ahead of the first keystroke.
 *
 * @module
 */

import { normalizeSearchText } from "../../../base/search_normalization.ts";

/** Maps `entries` in short background tasks. The returned function completes the work if necessary. */
export function createLazyIndex<Entry, Value>(
  entries: readonly Entry[],
  computeValue: (entry: Entry, index: number) => Value,
): () => readonly Value[] {
  const TASK_DURATION_MS = 5;
  const values: Value[] = [];
  const extendUntil = (deadline: number) => {
    while (values.length < entries.length && (values.length % 32 > 0 || performance.now() < deadline)) {
      values.push(computeValue(entries[values.length], values.length));
    }
    return values;
  };
  const runTask = () => {
    if (extendUntil(performance.now() + TASK_DURATION_MS).length < entries.length) setTimeout(runTask);
  };
  setTimeout(runTask);
  return () => extendUntil(Infinity);
}

/** Like `normalizeSearchText`, but also treats spaces and underscores as equivalent. */
export function normalizeName(text: string): string {
  return normalizeSearchText(text.replaceAll("_", " ")).trim();
}

/** Joins normalized `texts` with line breaks, which no normalized phrase contains. */
export function joinSearchTexts(texts: readonly string[], normalize = normalizeSearchText): string {
  return texts.map((text) => normalize(text)).join("\n");
}
