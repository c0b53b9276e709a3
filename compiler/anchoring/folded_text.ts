/**
 * A text with its folded form, and searches in that form which respect word boundaries.
 *
 * @module
 */

import { memoizeOnce } from "../base/memo.ts";
import { findFloorIndex } from "../base/collections.ts";
import type { Span } from "../text/span.ts";
import { Boundary, findClusterEnd, foldChunk, type FoldedChunk, getChunkKey } from "./fold_text.ts";
import { TextIndex } from "./text_index.ts";

/** In a shorter text, a scan is faster than building an index. */
const MIN_INDEXED_TEXT_LENGTH = 8000;

/** The text is folded in chunks, and one is folded again to map an index to an offset. That saves a table of all offsets. */
const CHUNK_LENGTH = 512;
const getChunkEndPattern = memoizeOnce(() => /[\s。，](?=\p{L})/gu);

/** A range is a `Span` of `key`; a span is one of `text`. */
export class FoldedText {
  readonly key: string;
  readonly #boundaries: Uint8Array;
  /** Where each chunk starts in `text` and in `key`. The last entries are the two lengths. */
  readonly #chunkOffsets = [0];
  readonly #chunkIndexes = [0];
  #index?: TextIndex;

  constructor(readonly text: string) {
    const keys: string[] = [];
    let [boundaries, length] = [new Uint8Array(text.length + 1), 0];
    for (let start = 0, end; start < text.length; start = end) {
      getChunkEndPattern().lastIndex = start + CHUNK_LENGTH;
      end = getChunkEndPattern().test(text) ? getChunkEndPattern().lastIndex : text.length;
      const chunk = foldChunk(text, start, end);
      if (length + chunk.length >= boundaries.length) {
        const previous = boundaries;
        (boundaries = new Uint8Array(2 * (length + chunk.length))).set(previous);
      }
      boundaries.set(chunk.boundaries.subarray(0, chunk.length), length);
      if (start > 0 && text[start - 1] !== "\n") boundaries[length] = Boundary.Word;
      keys.push(getChunkKey(chunk));
      this.#chunkOffsets.push(end);
      this.#chunkIndexes.push(length += chunk.length);
    }
    boundaries[length] = Boundary.Word;
    this.key = keys.join("");
    this.#boundaries = boundaries;
  }

  /** Returns whether a speaker label, a time stamp or a tag could start in `range` or at its end. */
  hasTurnBoundary({ start, end }: Span): boolean {
    return this.#boundaries.subarray(start, end + 1).includes(Boundary.Turn);
  }

  isBoundary(index: number): boolean {
    return this.#boundaries[index] > Boundary.None;
  }

  /** Returns the nearest boundary at `index` or in `direction` from it. */
  findBoundary(index: number, direction: 1 | -1): number {
    while (index > 0 && index < this.key.length && !this.isBoundary(index)) index += direction;
    return Math.max(0, Math.min(index, this.key.length));
  }

  /** Returns `key.indexOf(query, fromIndex)`. */
  findIndex(query: string, fromIndex = 0): number {
    if (this.key.length < MIN_INDEXED_TEXT_LENGTH) return this.key.indexOf(query, fromIndex);
    return (this.#index ??= new TextIndex(this.key)).findIndex(query, fromIndex);
  }

  /** An empty range gives an empty span after the preceding word. */
  toSpan({ start, end }: Span): Span {
    // `|` stands for the gap between two numbers.
    if (this.key[start] === "|" && start < end) start++;
    if (this.key[end - 1] === "|") start = Math.min(start, --end);
    const endOffset = end > 0
      ? findClusterEnd(this.text, this.#toOffset(end - 1))
      : this.key
      ? this.#toOffset(0)
      : 0;
    return { start: start < end ? this.#toOffset(start) : endOffset, end: endOffset };
  }

  /** Returns the first index of `key` whose character is at or after `offset`. */
  toIndex(offset: number): number {
    if (offset >= this.text.length) return this.key.length;
    const chunkIndex = findFloorIndex(this.#chunkOffsets, offset);
    const { offsets, length } = this.#refoldChunk(chunkIndex);
    const index = offsets.subarray(0, length).findIndex((unitOffset) => unitOffset >= offset);
    return this.#chunkIndexes[chunkIndex] + (index < 0 ? length : index);
  }

  #toOffset(index: number): number {
    const chunkIndex = findFloorIndex(this.#chunkIndexes, index);
    return this.#refoldChunk(chunkIndex).offsets[index - this.#chunkIndexes[chunkIndex]];
  }

  #refoldChunk(chunkIndex: number): FoldedChunk {
    return foldChunk(this.text, this.#chunkOffsets[chunkIndex], this.#chunkOffsets[chunkIndex + 1]);
  }
}
