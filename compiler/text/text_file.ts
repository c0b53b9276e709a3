import { countSubstring, findFloorIndex } from "../base/collections.ts";
import { findCommonAffixes, joinPieces, type Pieces, slicePieces } from "./piece_table.ts";
import type { Span } from "./span.ts";

/** A zero-based line and column. `character` counts UTF-16 units. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

/** A span in a file. */
export interface Location extends Span {
  readonly file: TextFile;
}

const MAX_PIECE_COUNT = 64;
/** The delimiters of lines, list elements, chain elements and bibliography entries. */
const SEPARATORS = ["\n", "\r", ",", ">", "@"];

/**
 * One version of a file's text, without its byte order mark. Line starts are computed lazily.
 *
 * After an edit, the first read of a character of `text` copies the whole file; `slice` and the other methods
 * do not.
 */
export class TextFile {
  #pieces: Pieces;
  #lineStarts?: Int32Array;
  #separatorCounts?: number[];

  constructor(readonly path: string, readonly text: string) {
    this.#pieces = [text];
  }

  get lineStarts(): Int32Array {
    return this.#lineStarts ??= new Int32Array([0].concat(findLineStarts(this.text, 0)));
  }

  /** The approximate number of lines and list elements, computed without parsing. */
  get partCount(): number {
    const [lineFeedCount, returnCount, ...otherCounts] = this.#separatorCounts ??= countSeparators(this.text);
    return otherCounts.reduce((sum, count) => sum + count, 1 + Math.max(lineFeedCount, returnCount));
  }

  /** Returns a new version with a span replaced by `inserted`. Rescans only the edited range for lines. */
  applyEdit({ start, end }: Span, inserted: string): TextFile {
    const pieces = [
      ...slicePieces(this.#pieces, 0, start),
      inserted,
      ...slicePieces(this.#pieces, end, Infinity),
    ];
    const next = new TextFile(this.path, joinPieces(pieces));
    if (pieces.length <= MAX_PIECE_COUNT) next.#pieces = pieces;
    if (this.#separatorCounts) {
      const [added, removed] = [inserted, this.slice({ start, end })].map(countSeparators);
      next.#separatorCounts = this.#separatorCounts.map((count, index) =>
        count + added[index] - removed[index]
      );
    }

    // Scan one extra character on each side, since an edit can create or split a CRLF pair.
    const { lineStarts } = this;
    const scanStart = Math.max(start - 1, 0);
    const scannedText = this.slice({ start: scanStart, end: start }) + inserted +
      this.slice({ start: end, end: end + 1 });
    const shift = inserted.length - (end - start);
    const scannedStarts = findLineStarts(scannedText, scanStart).filter((lineStart) =>
      lineStart <= end + shift
    );
    const prefixCount = findFloorIndex(lineStarts, scanStart) + 1;
    const suffixStarts = lineStarts.subarray(findFloorIndex(lineStarts, end) + 1);

    const starts = next.#lineStarts = new Int32Array(
      prefixCount + scannedStarts.length + suffixStarts.length,
    );
    starts.set(lineStarts.subarray(0, prefixCount));
    starts.set(scannedStarts, prefixCount);
    for (
      let index = 0, targetIndex = prefixCount + scannedStarts.length;
      index < suffixStarts.length;
      index++
    ) {
      starts[targetIndex++] = suffixStarts[index] + shift;
    }
    return next;
  }

  equals(other: TextFile): boolean {
    return this.text.length === other.text.length && this.getCommonAffixes(other).prefix === this.text.length;
  }

  getCommonAffixes(other: TextFile): { prefix: number; suffix: number } {
    return findCommonAffixes(this.#pieces, other.#pieces);
  }

  /** The line ending that text added to this file should use. */
  get eol(): string {
    return this.lineStarts.length > 1
      ? this.slice({ start: this.getLineSpan(0).end, end: this.lineStarts[1] })
      : "\n";
  }

  toLocation({ start, end }: Span): Location {
    return { file: this, start, end };
  }

  slice({ start, end }: Span): string {
    return joinPieces(slicePieces(this.#pieces, start, end));
  }

  getPosition(offset: number): Position {
    const line = findFloorIndex(this.lineStarts, offset);
    return { line, character: offset - this.lineStarts[line] };
  }

  /** Converts a position to an offset, clamped to the end of its line or of the file. */
  getOffset({ line, character }: Position): number {
    if (line >= this.lineStarts.length) return this.text.length;
    const { start, end } = this.getLineSpan(Math.max(line, 0));
    return Math.min(start + Math.max(character, 0), end);
  }

  /** The span of a line, without its ending. */
  getLineSpan(line: number): Span {
    const start = this.lineStarts[line];
    const next = this.lineStarts[line + 1];
    if (next === undefined) return { start, end: this.text.length };
    return {
      start,
      end: next - (next - start >= 2 && this.slice({ start: next - 2, end: next }) === "\r\n" ? 2 : 1),
    };
  }

  getLineSpanAt(offset: number): Span {
    return this.getLineSpan(findFloorIndex(this.lineStarts, offset));
  }

  /** Returns the indentation of the line that contains `offset`. */
  getIndentationAt(offset: number): string {
    return /^[ \t]*/.exec(this.slice(this.getLineSpanAt(offset)))![0];
  }
}

/** Returns the file offset after each line ending in `text`, which begins at `offset`. */
function findLineStarts(text: string, offset: number): number[] {
  const starts: number[] = [];
  if (!text.includes("\r")) {
    for (let index = text.indexOf("\n"); index >= 0; index = text.indexOf("\n", index + 1)) {
      starts.push(offset + index + 1);
    }
  } else {
    for (const lineBreak = /\r\n?|\n/g; lineBreak.test(text);) starts.push(offset + lineBreak.lastIndex);
  }
  return starts;
}

function countSeparators(text: string): number[] {
  return SEPARATORS.map((separator) => countSubstring(separator, text));
}
