/**
 * Folds a text to the characters that a quotation must reproduce: letters, marks and numbers, in lower case and NFKC.
 *
 * Whitespace and punctuation are dropped, so rewrapping, hyphenation and words that a PDF has split or joined make no
 * difference. A number keeps its sign, its decimal separator and a preceding `<` or `>`.
 *
 * @module
 */

import { memoizeByText, memoizeOnce } from "../base/memo.ts";

/** The result of `foldChunk`, valid until the next call. */
export interface FoldedChunk {
  readonly length: number;
  /** Not a typed array, which `String.fromCharCode` reads several times more slowly. */
  readonly units: readonly number[];
  /** For each unit: a `Boundary`. */
  readonly boundaries: Uint8Array;
  /** For each unit: the offset in the text of the character that it came from. */
  readonly offsets: Uint32Array;
}

/** What precedes a unit. A quotation may start or end at any boundary. */
export enum Boundary {
  None,
  Word,
  /** A line break or an opening bracket, after which a speaker label, a time stamp or a tag can start. */
  Turn,
}

const enum Category {
  Unclassified,
  Lowercase,
  Uppercase,
  Digit,
  /** A letter of a script without spaces between words. */
  Unspaced,
  /** Belongs to the preceding character. */
  Mark,
  Separator,
  /** Invisible. It neither counts nor separates words. */
  Ignored,
}

const getUnspacedLetterPattern = memoizeOnce(() =>
  /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}\p{sc=Yi}\p{sc=Javanese}\p{sc=Balinese}\p{sc=Tai_Tham}]/u
);
/** Hangul vowels and finals, and half-width voicing marks, compose with the preceding letter as marks do. */
const getMarkPattern = memoizeOnce(() => /[\p{M}\u1160-\u11ff\uff9e\uff9f]/u);
const SPACE = 0x20;
const TURN_SEPARATORS = "\n\r[(#<";
const MAX_ARGUMENT_COUNT = 8192;
const NUMBER_PREFIX = /(?:([<>≤≥])(=?)\s*)?([-−–+]?)(\.?)$/;
const DECIMAL_SEPARATORS: Record<string, string | undefined> = { ".": ".", ",": ",", "٫": ".", "．": "." };

/** By BMP code unit, filled on first use. A folded unit of 0 means that the character does not fold to one unit. */
const categories = new Uint8Array(0x10000);
const foldedUnits = new Uint16Array(0x10000);
/** `foldedUnits` of the lower-case letters alone, and the space. */
const lowercaseUnits = new Uint16Array(0x10000);
lowercaseUnits[SPACE] = SPACE;

const foldCluster = memoizeByText((cluster) =>
  cluster.normalize("NFKC").toLowerCase().toUpperCase().toLowerCase().replace("i\u0307", "i").normalize(
    "NFKC",
  )
    .replace(/[^\p{L}\p{N}\p{M}]|[\p{Variation_Selector}\u0640]/gu, "")
);

function classifyCharacter(character: string): Category {
  if (/[\p{Cf}\p{Variation_Selector}\u0640]/u.test(character)) {
    return character === "\u200b" ? Category.Separator : Category.Ignored;
  }
  if (getMarkPattern().test(character)) return Category.Mark;
  // Modifier letters such as ʼ are retyped as apostrophes.
  if (!/[\p{L}\p{N}]/u.test(character) || /[\u02b9-\u02bf]/.test(character)) return Category.Separator;
  if (/\p{Nd}/u.test(character)) return Category.Digit;
  if (getUnspacedLetterPattern().test(character)) return Category.Unspaced;
  return /\p{Lu}/u.test(character) ? Category.Uppercase : Category.Lowercase;
}

function classifyCodeUnit(codeUnit: number): Category {
  const character = String.fromCharCode(codeUnit);
  const folded = foldCluster(character);
  foldedUnits[codeUnit] = folded.length === 1 ? folded.charCodeAt(0) : 0;
  categories[codeUnit] = classifyCharacter(character);
  if (categories[codeUnit] === Category.Lowercase) lowercaseUnits[codeUnit] = foldedUnits[codeUnit];
  return categories[codeUnit];
}

/** Returns the offset after the character at `offset` and its marks. */
export function findClusterEnd(text: string, offset: number): number {
  let end = offset + (text.codePointAt(offset)! > 0xffff ? 2 : 1);
  while (end < text.length && getMarkPattern().test(text[end])) end++;
  return end;
}

/** Folds one chunk at a time into buffers that all calls share. */
class ChunkFolder implements FoldedChunk {
  length = 0;
  readonly units: number[] = [];
  boundaries = new Uint8Array(0);
  offsets = new Uint32Array(0);
  #text = "";
  #start = 0;
  #end = 0;
  /** The category of the last letter or digit, and the offset after it. */
  #previous = Category.Separator;
  #previousEnd = 0;
  /** What lies between that character and the current offset. */
  #gap = Boundary.Turn;

  fold(text: string, start: number, end: number): this {
    // Mapping both ends of a range usually needs the same chunk twice.
    if (start === this.#start && end === this.#end && text === this.#text) return this;
    this.length = 0;
    this.#text = text;
    this.#start = start;
    this.#end = end;
    this.#previous = Category.Separator;
    this.#previousEnd = start;
    this.#gap = Boundary.Turn;
    this.#reserve(end - start);
    for (let offset = start; offset < end;) {
      offset = this.#foldLowercaseRun(offset);
      if (offset < end) offset = this.#foldCharacter(offset);
    }
    return this;
  }

  /** The fast path for lower-case letters and spaces, which are most of a text. Returns the offset after them. */
  #foldLowercaseRun(start: number): number {
    if (this.#gap !== Boundary.None || this.#previous > Category.Uppercase) return start;
    const { units, boundaries, offsets } = this;
    const text = this.#text;
    const end = this.#end;
    let { length } = this;
    let gap = Boundary.None;
    let offset = start;
    for (; offset < end; offset++) {
      const unit = lowercaseUnits[text.charCodeAt(offset)];
      if (unit === 0) break;
      // A branch at each space would be mispredicted, so a space is written too, and then overwritten.
      const letterCount = (SPACE - unit) >>> 31;
      units[length] = unit;
      boundaries[length] = gap;
      offsets[length] = offset;
      length += letterCount;
      gap = Boundary.Word - letterCount;
    }
    if (length > this.length) {
      this.#previous = Category.Lowercase;
      this.#previousEnd = offsets[length - 1] + 1;
    }
    this.length = length;
    this.#gap = gap;
    return offset;
  }

  /** Returns the offset after the character at `offset`. */
  #foldCharacter(offset: number): number {
    const text = this.#text;
    const codePoint = text.codePointAt(offset)!;
    const end = offset + (codePoint > 0xffff ? 2 : 1);
    const category: Category = codePoint > 0xffff
      ? classifyCharacter(text.slice(offset, end))
      : categories[codePoint] || classifyCodeUnit(codePoint);
    if (category === Category.Separator) {
      this.#gap = Math.max(this.#gap, TURN_SEPARATORS.includes(text[offset]) ? Boundary.Turn : Boundary.Word);
    } else if (category === Category.Mark && this.#gap === Boundary.None) return this.#refoldCluster(offset);
    else if (category < Category.Mark) {
      const boundary = this.#startCharacter(offset, category);
      const unit = codePoint > 0xffff ? 0 : foldedUnits[codePoint];
      if (unit === 0) this.#appendText(foldCluster(text.slice(offset, end)), boundary, offset);
      else this.#appendUnit(unit, boundary, offset);
      this.#previous = category;
      this.#previousEnd = end;
      this.#gap = Boundary.None;
    }
    return end;
  }

  /** Appends what counts of the gap before a letter or digit. Returns the boundary before the character itself. */
  #startCharacter(offset: number, category: Category): Boundary {
    const [text, gap] = [this.#text, this.#gap];
    if (gap === Boundary.None) {
      return isImplicitBoundary(this.#previous, category) ? Boundary.Word : Boundary.None;
    }
    if (category !== Category.Digit) {
      return isContraction(text, this.#previousEnd, offset) ? Boundary.None : gap;
    }

    const { separator, prefix } = parseNumberGap(text.slice(this.#previousEnd, offset), this.#previous);
    let boundary = separator === "" || separator === "|" ? gap : Boundary.None;
    this.#appendText(separator, boundary, this.#previousEnd);
    for (const { folded, distance, endsToken } of prefix) {
      this.#appendText(folded, boundary, offset - distance);
      boundary = endsToken ? Boundary.Word : Boundary.None;
    }
    return boundary;
  }

  /** Folds the last character again with its marks, since NFKC may reorder or compose them. */
  #refoldCluster(markOffset: number): number {
    const clusterStart = this.length > 0 ? this.offsets[this.length - 1] : markOffset;
    while (this.length > 0 && this.offsets[this.length - 1] === clusterStart) this.length--;
    const end = this.#previousEnd = findClusterEnd(this.#text, markOffset);
    this.#appendText(
      foldCluster(this.#text.slice(clusterStart, end)),
      this.boundaries[this.length],
      clusterStart,
    );
    return end;
  }

  #appendText(folded: string, boundary: Boundary, offset: number): void {
    this.#reserve(this.length + folded.length + this.#end - offset);
    for (let index = 0; index < folded.length; index++) {
      this.#appendUnit(folded.charCodeAt(index), index === 0 ? boundary : Boundary.None, offset);
    }
  }

  #appendUnit(unit: number, boundary: Boundary, offset: number): void {
    this.units[this.length] = unit;
    this.boundaries[this.length] = boundary;
    this.offsets[this.length++] = offset;
  }

  #reserve(length: number): void {
    if (length <= this.units.length) return;
    const { units, boundaries, offsets } = this;
    while (units.length < 2 * length) units.push(0);
    (this.boundaries = new Uint8Array(2 * length)).set(boundaries);
    (this.offsets = new Uint32Array(2 * length)).set(offsets);
  }
}

const chunkFolder = new ChunkFolder();

/** Folds `text` from `start`, which must be its start or that of a word, to `end`. */
export function foldChunk(text: string, start = 0, end = text.length): FoldedChunk {
  return chunkFolder.fold(text, start, end);
}

export function getChunkKey({ units, length }: FoldedChunk): string {
  let key = "";
  for (let start = 0; start < length; start += MAX_ARGUMENT_COUNT) {
    key += String.fromCharCode.apply(
      undefined,
      units.slice(start, Math.min(length, start + MAX_ARGUMENT_COUNT)),
    );
  }
  return key;
}

export function foldToKey(text: string): string {
  return getChunkKey(foldChunk(text));
}

/** Abstracts hold `ConclusionsDeeper` and `energy12`, so a change to upper case or to digits is a boundary. */
function isImplicitBoundary(previous: Category, next: Category): boolean {
  return previous === Category.Unspaced ||
    (previous !== next && !(previous === Category.Uppercase && next === Category.Lowercase));
}

/** A quotation of "I can" must not be found in "I can't". */
function isContraction(text: string, gapStart: number, gapEnd: number): boolean {
  return gapEnd === gapStart + 1 && gapStart > 0 && text[gapStart] !== " " &&
    /^n['’ʼ]t(?!\p{L})/iu.test(text.slice(gapStart - 1, gapEnd + 2));
}

interface NumberGap {
  /** The decimal separator, `|` between two numbers, or nothing. */
  readonly separator: string;
  /** The comparison, the sign and an implied `0.`, each with its distance before the first digit. */
  readonly prefix: readonly { folded: string; distance: number; endsToken: boolean }[];
}

/** Returns what counts of `gap`, the punctuation and whitespace between a character of category `previous` and a digit. */
function parseNumberGap(gap: string, previous: Category): NumberGap {
  const decimalSeparator = previous === Category.Digit && gap.length === 1 && DECIMAL_SEPARATORS[gap];
  if (decimalSeparator) return { separator: decimalSeparator, prefix: [] };
  const { 0: match, 1: comparison, 2: equals, 3: sign, 4: point } = NUMBER_PREFIX.exec(
    repairComparison(gap.slice(-8)),
  )!;
  // A dash or a full stop that is attached to the preceding word, or to more of its kind, is punctuation.
  const isAttached = (distance: number) =>
    distance === gap.length
      ? previous < Category.Unspaced
      : /[-–—.%)\]]/.test(gap[gap.length - distance - 1]);
  const hasSign = sign !== "" && !isAttached(sign.length + point.length);
  const hasPoint = point !== "" &&
    (hasSign || (!isAttached(1) && (gap.length > 1 || previous !== Category.Unspaced)));
  const prefix = [];
  if (comparison) {
    prefix.push({
      folded: { "≤": "<=", "≥": ">=" }[comparison] ?? comparison + equals,
      distance: match.length,
      endsToken: true,
    });
  }
  if (hasSign) {
    prefix.push({ folded: sign === "+" ? "+" : "-", distance: 1 + point.length, endsToken: false });
  }
  if (hasPoint) prefix.push({ folded: "0.", distance: 1, endsToken: false });
  return { separator: previous === Category.Digit ? "|" : "", prefix };
}

/** TeX's default font encoding has `¡` and `¿` in place of `<` and `>`, and databases copy them so. */
function repairComparison(gap: string): string {
  return gap.replace("¡ ", "< ").replace("¿ ", "> ");
}
