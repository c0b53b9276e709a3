/**
 * The fast path of verification. Most quotations are copied character for character and in the order of their text, so
 * one forward scan finds them, and the text is never folded.
 *
 * @module
 */

import { memoizeOnce } from "../base/memo.ts";
import type { SourceText } from "./source_text.ts";

/** Each miss scans a whole text. After this many, folding and indexing it is cheaper. */
const MAX_MISS_COUNT = 3;
/** What may surround a quotation without changing a word or a number at its ends. */
const getSafeStartPattern = memoizeOnce(() => /(?<=^|\s["“‘'(]?)(?=\p{L})/uy);
const getSafeEndPattern = memoizeOnce(() => /(?<=[\p{L}.!?])(?=[.,;:!?"”)]*(?:\s|$))/uy);

export class VerbatimSearch {
  readonly #states = new Map<SourceText, { offset: number; missCount: number }>();

  /** A result of `false` decides nothing: the folded text may still hold `quotation`. */
  isFound(source: SourceText, quotation: string): boolean {
    let state = this.#states.get(source);
    if (!state) this.#states.set(source, state = { offset: 0, missCount: 0 });
    if (state.missCount >= MAX_MISS_COUNT) return false;
    const { text } = source;
    let start = text.indexOf(quotation, state.offset);
    if (start < 0) {
      state.missCount++;
      start = state.offset > 0 ? text.indexOf(quotation) : -1;
      if (start < 0) return false;
    }
    state.offset = getSafeStartPattern().lastIndex = start;
    getSafeEndPattern().lastIndex = start + quotation.length;
    return getSafeStartPattern().test(text) && getSafeEndPattern().test(text);
  }
}
