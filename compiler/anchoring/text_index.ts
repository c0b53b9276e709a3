/**
 * A sampled n-gram index for repeated substring searches in one long text.
 *
 * The text is cut into 8-grams, and each is stored in a hash bucket. An occurrence of a query contains whole 8-grams
 * at one of 8 alignments, so a search tests the offsets in the smallest bucket of each alignment.
 *
 * @module
 */

/** The rolling hash shifts 4 of its 32 bits per character, so it depends only on the last 8 characters. */
const NGRAM_LENGTH = 8;
const HASH_MULTIPLIER = 0x9e3779b1;
/** A shorter query may contain no whole n-gram of the text. */
export const MIN_INDEXED_LENGTH = 2 * NGRAM_LENGTH - 1;
/** Only this much of a query is hashed. */
const MAX_HASHED_LENGTH = 48;

const queryBuckets = new Uint32Array(MAX_HASHED_LENGTH);

export class TextIndex {
  readonly #bucketShift: number;
  /** The first n-gram of each bucket, and for each n-gram the next in its bucket. Indexes start at 1; 0 is the end. */
  readonly #firstNgrams: Uint32Array;
  readonly #nextNgrams: Uint32Array;
  readonly #bucketSizes: Uint32Array;

  constructor(private readonly text: string) {
    const ngramCount = Math.floor(text.length / NGRAM_LENGTH);
    this.#bucketShift = Math.min(Math.clz32(ngramCount), 31);
    this.#firstNgrams = new Uint32Array(2 ** (32 - this.#bucketShift));
    this.#bucketSizes = new Uint32Array(this.#firstNgrams.length);
    this.#nextNgrams = new Uint32Array(ngramCount + 1);
    const [firstNgrams, nextNgrams, bucketSizes] = [this.#firstNgrams, this.#nextNgrams, this.#bucketSizes];
    for (let ngram = ngramCount; ngram > 0; ngram--) {
      let hash = 0;
      for (let offset = (ngram - 1) * NGRAM_LENGTH; offset < ngram * NGRAM_LENGTH; offset++) {
        hash = updateHash(hash, text.charCodeAt(offset));
      }
      const bucket = this.#toBucket(hash);
      nextNgrams[ngram] = firstNgrams[bucket];
      firstNgrams[bucket] = ngram;
      bucketSizes[bucket]++;
    }
  }

  /** Returns `text.indexOf(query, fromOffset)`. */
  findIndex(query: string, fromOffset = 0): number {
    const { text } = this;
    if (query.length < MIN_INDEXED_LENGTH) return text.indexOf(query, fromOffset);
    const hashedLength = Math.min(query.length, MAX_HASHED_LENGTH);
    for (let end = 0, hash = 0; end < hashedLength; end++) {
      hash = updateHash(hash, query.charCodeAt(end));
      if (end >= NGRAM_LENGTH - 1) queryBuckets[end - NGRAM_LENGTH + 1] = this.#toBucket(hash);
    }

    let firstMatch = text.length;
    for (let alignment = 0; alignment < NGRAM_LENGTH; alignment++) {
      let rarestOffset = alignment;
      for (let offset = alignment; offset + NGRAM_LENGTH <= hashedLength; offset += NGRAM_LENGTH) {
        if (this.#bucketSizes[queryBuckets[offset]] < this.#bucketSizes[queryBuckets[rarestOffset]]) {
          rarestOffset = offset;
        }
      }
      for (
        let ngram = this.#firstNgrams[queryBuckets[rarestOffset]];
        ngram > 0;
        ngram = this.#nextNgrams[ngram]
      ) {
        const start = (ngram - 1) * NGRAM_LENGTH - rarestOffset;
        if (start >= firstMatch) break;
        if (
          start >= fromOffset && text.charCodeAt(start) === query.charCodeAt(0) &&
          text.slice(start, start + query.length) === query
        ) {
          firstMatch = start;
        }
      }
    }
    return firstMatch < text.length ? firstMatch : -1;
  }

  #toBucket(hash: number): number {
    return Math.imul(hash, HASH_MULTIPLIER) >>> this.#bucketShift;
  }
}

function updateHash(hash: number, codeUnit: number): number {
  return (hash << 4) + Math.imul(codeUnit, HASH_MULTIPLIER) | 0;
}
