/**
 * A piece table: text stored as a list of substrings, so that an edit does not copy the whole file.
 *
 * @module
 */

export type Pieces = readonly string[];

export function slicePieces(pieces: Pieces, start: number, end: number): string[] {
  const result: string[] = [];
  for (let index = 0, offset = 0; index < pieces.length && offset < end; offset += pieces[index++].length) {
    const slice = pieces[index].slice(Math.max(start - offset, 0), end - offset);
    if (slice !== "") result.push(slice);
  }
  return result;
}

/** Concatenates with `+`, for which V8 builds a rope and defers copying until the first read. */
export function joinPieces(pieces: Pieces): string {
  return pieces.reduce((text, piece) => text + piece, "");
}

/** Returns the lengths of the common prefix and the non-overlapping common suffix of `a` and `b`. */
export function findCommonAffixes(a: Pieces, b: Pieces): { prefix: number; suffix: number } {
  const [aLength, bLength] = [joinPieces(a).length, joinPieces(b).length];
  const minLength = Math.min(aLength, bLength);
  const isRangeEqual = (aStart: number, bStart: number, length: number) =>
    joinPieces(slicePieces(a, aStart, aStart + length)) ===
      joinPieces(slicePieces(b, bStart, bStart + length));
  const prefix = extendCommonLength(
    measureEqualPieces(a, b),
    minLength,
    (offset, length) => isRangeEqual(offset, offset, length),
  );
  const suffix = extendCommonLength(
    measureEqualPieces(a.toReversed(), b.toReversed()),
    minLength - prefix,
    (offset, length) => isRangeEqual(aLength - offset - length, bLength - offset - length, length),
  );
  return { prefix, suffix };
}

/** Returns the total length of the equal leading pieces. Unedited pieces compare in constant time. */
function measureEqualPieces(a: Pieces, b: Pieces): number {
  let length = 0;
  for (let index = 0; index < a.length && a[index] === b[index]; index++) length += a[index].length;
  return length;
}

/** Extends `knownLength` up to `limit`, comparing ranges of decreasing size instead of characters. */
function extendCommonLength(
  knownLength: number,
  limit: number,
  isRangeEqual: (offset: number, length: number) => boolean,
): number {
  let length = Math.min(knownLength, limit);
  for (let stride = 1 << 16; stride >= 1; stride >>= 4) {
    while (length + stride <= limit && isRangeEqual(length, stride)) length += stride;
  }
  return length;
}
