/**
 * Converts between REFI-QDA text positions and string offsets.
 *
 * The standard specifies code points. Tools deviate in three ways: NVivo counts UTF-16 code units, ATLAS.ti counts
 * CRLF as one position, and a byte order mark may or may not count. An archive does not declare its offset
 * encoding, so an import scores each candidate, and prefers the known encoding of the tool that wrote the archive.
 *
 * @module
 */

import { SynesisError } from "../../base/errors.ts";
import { quoteText } from "../../base/i18n.ts";
import { collapseWhitespace, normalizeLineEndings } from "../../base/strings.ts";
import type { Range } from "./refi_project.ts";

export const OFFSET_UNITS = ["codepoints", "utf16"] as const;
export type OffsetUnit = typeof OFFSET_UNITS[number];

export interface OffsetEncoding {
  unit: OffsetUnit;
  /** The number of positions that a CRLF occupies. */
  crlf: 1 | 2;
  countsBom: boolean;
}

export const STANDARD_OFFSET_ENCODING: OffsetEncoding = { unit: "codepoints", crlf: 2, countsBom: false };

/** The terms of `--offsets`. Each sets one member of an `OffsetEncoding`. */
const OFFSET_TERMS = new Map<string, Partial<OffsetEncoding>>([
  ["codepoints", { unit: "codepoints" }],
  ["utf16", { unit: "utf16" }],
  ["crlf1", { crlf: 1 }],
  ["crlf2", { crlf: 2 }],
  ["bom", { countsBom: true }],
  ["nobom", { countsBom: false }],
]);

/** The known offset encoding of each tool, by a pattern for the project's `origin` attribute. */
const WRITER_ENCODINGS: [RegExp, Partial<OffsetEncoding>][] = [
  [/nvivo/i, { unit: "utf16", crlf: 2, countsBom: false }],
  [/qualcoder/i, { unit: "codepoints", crlf: 1, countsBom: false }],
  [/atlas/i, { crlf: 1 }],
];

/** A boundary between two letters of one word. In scripts without spaces, any boundary may end a word. */
const INSIDE_WORD =
  /^[[\p{L}\p{N}\p{M}]--[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}\p{sc=Yi}\p{sc=Javanese}\p{sc=Balinese}\p{sc=Tai_Tham}]]{2}$/v;

/**
 * Measured in mid-word boundaries. A selection occasionally starts inside a word, so one must not override the known
 * encoding.
 */
const UNEXPECTED_ENCODING_PENALTY = 1.5;

export function parseOffsetsOption(option: string): Partial<OffsetEncoding> {
  const encoding: Partial<OffsetEncoding> = {};
  for (const term of option.split(",")) {
    const member = OFFSET_TERMS.get(term.trim());
    if (!member || Object.keys(member)[0] in encoding) {
      const choices = "codepoints|utf16, crlf1|crlf2, bom|nobom";
      throw new SynesisError("invalid-argument", (formatOption) => ({
        en: `${formatOption("offsets")} cannot be ${
          quoteText(option)
        }. It takes at most one of each pair, joined by commas: ${choices}`,
        pt: `${formatOption("offsets")} não pode ser ${
          quoteText(option)
        }. Use no máximo um de cada par, com vírgulas: ${choices}`,
      }));
    }
    Object.assign(encoding, member);
  }
  return encoding;
}

export function formatOffsetsOption(encoding: OffsetEncoding): string {
  return [...OFFSET_TERMS].filter(([, member]) => matchesConstraint(encoding, member)).map(([term]) => term)
    .join(
      ",",
    );
}

export function getWriterEncoding(origin: string): Partial<OffsetEncoding> {
  return WRITER_ENCODINGS.find(([pattern]) => pattern.test(origin))?.[1] ?? {};
}

function matchesConstraint(encoding: OffsetEncoding, constraint: Partial<OffsetEncoding>): boolean {
  return (Object.keys(constraint) as (keyof OffsetEncoding)[]).every((key) =>
    encoding[key] === constraint[key]
  );
}

/** An unnormalized text from the archive, with the positions and names of its selections. */
export interface TextSample {
  raw: string;
  selections: { positions: Range; name: string }[];
}

export function normalizeRawText(raw: string): string {
  return normalizeLineEndings(raw.replace(/^\uFEFF/, ""));
}

export function hasAstralCharacters(text: string): boolean {
  return /[\uD800-\uDBFF]/.test(text);
}

/**
 * Returns a function that converts positions in `raw` to a range of `normalizeRawText(raw)`, or to undefined if
 * they are out of bounds.
 */
export function createRangeDecoder(
  raw: string,
  encoding: OffsetEncoding,
): (positions: Range) => Range | undefined {
  const offsets = new Uint32Array(raw.length + 1);
  const hasBom = raw.startsWith("\uFEFF");
  let position = hasBom && encoding.countsBom ? 1 : 0;
  let offset = 0;
  for (let i = hasBom ? 1 : 0; i < raw.length; i++) {
    offsets[position++] = offset++;
    if (raw[i] === "\r" && raw[i + 1] === "\n") {
      if (encoding.crlf === 2) offsets[position++] = offset;
      i++;
    } else if (raw.codePointAt(i)! > 0xFFFF) {
      offset++;
      if (encoding.unit === "utf16") offsets[position++] = offset;
      i++;
    }
  }
  offsets[position] = offset;
  return ({ start, end }) =>
    start >= 0 && start <= end && start <= position
      ? { start: offsets[start], end: offsets[Math.min(end, position)] }
      : undefined;
}

/** Returns a function that converts a range of the normalized `text` to positions in `unit`. */
export function createRangeEncoder(text: string, unit: OffsetUnit): (range: Range) => Range {
  if (unit === "utf16" || !hasAstralCharacters(text)) return (range) => range;
  const positions = new Uint32Array(text.length + 1);
  for (let i = 0; i < text.length; i++) {
    positions[i + 1] = positions[i] + (text.codePointAt(i)! > 0xFFFF ? 0 : 1);
  }
  return ({ start, end }) => ({ start: positions[start], end: positions[end] });
}

/** Whether a selection's `name` equals its `text`, or is a prefix of it followed by an ellipsis. */
export function isNameDerivedFromText(name: string, text: string): boolean {
  const fullName = collapseWhitespace(name);
  const prefix = fullName.replace(/(…|\.\.\.)$/, "");
  return prefix === fullName
    ? collapseWhitespace(text) === fullName
    : collapseWhitespace(text.slice(0, 8 * name.length)).startsWith(prefix);
}

export interface OffsetEncodingHints {
  /** From `--offsets`. Only encodings that match it are candidates. */
  requested: Partial<OffsetEncoding>;
  /** The known encoding of the tool that wrote the archive. */
  writerDefaults: Partial<OffsetEncoding>;
  /** The CRLF length that is used in a tie. */
  defaultCrlf: OffsetEncoding["crlf"];
}

/**
 * Returns the encoding under which the most selections match their names. Ties go to the fewest boundaries inside
 * a word or out of bounds. `ambiguousCount` is the number of selections whose text differs under an encoding with
 * an equal score.
 */
export function detectOffsetEncoding(
  samples: TextSample[],
  { requested, writerDefaults, defaultCrlf }: OffsetEncodingHints,
): { encoding: OffsetEncoding; ambiguousCount: number } {
  const informativeSamples = samples.filter(({ raw, selections }) =>
    selections.length > 0 && /^\uFEFF|\r\n|[\uD800-\uDBFF]/.test(raw)
  );
  const crlfLengths = defaultCrlf === 2 ? [2, 1] as const : [1, 2] as const;
  const encodings = [false, true].flatMap((countsBom) =>
    OFFSET_UNITS.flatMap((unit) => crlfLengths.map((crlf) => ({ unit, crlf, countsBom })))
  ).filter((encoding) => matchesConstraint(encoding, requested));
  const expected = { ...writerDefaults, ...requested };
  const [best, ...otherCandidates] = encodings.map((encoding) => {
    const { matchCount, splitCount } = scoreEncoding(informativeSamples, encoding);
    return {
      encoding,
      matchCount,
      cost: splitCount + (matchesConstraint(encoding, expected) ? 0 : UNEXPECTED_ENCODING_PENALTY),
    };
  }).sort((a, b) => b.matchCount - a.matchCount || a.cost - b.cost);
  const tiedCandidates = otherCandidates.filter(({ matchCount, cost }) =>
    matchCount === best.matchCount && cost === best.cost
  );
  return {
    encoding: best.encoding,
    ambiguousCount: countDifferences(
      informativeSamples,
      [best, ...tiedCandidates].map(({ encoding }) => encoding),
    ),
  };
}

function countDifferences(samples: TextSample[], encodings: OffsetEncoding[]): number {
  let count = 0;
  for (const { raw, selections } of samples) {
    const text = normalizeRawText(raw);
    const decoders = encodings.map((encoding) => createRangeDecoder(raw, encoding));
    for (const { positions } of selections) {
      const [firstExcerpt, ...otherExcerpts] = decoders.map((toRange) => {
        const range = toRange(positions);
        return range && text.slice(range.start, range.end).trim();
      });
      if (otherExcerpts.some((excerpt) => excerpt !== firstExcerpt)) count++;
    }
  }
  return count;
}

function scoreEncoding(
  samples: TextSample[],
  encoding: OffsetEncoding,
): { matchCount: number; splitCount: number } {
  let matchCount = 0;
  let splitCount = 0;
  for (const { raw, selections } of samples) {
    const text = normalizeRawText(raw);
    const toRange = createRangeDecoder(raw, encoding);
    const isInsideWord = (offset: number) => INSIDE_WORD.test(text.slice(offset - 1, offset + 1));
    for (const { positions, name } of selections) {
      const range = toRange(positions);
      if (!range || !toRange({ start: positions.end, end: positions.end })) splitCount += 2;
      if (!range) continue;
      splitCount += Number(isInsideWord(range.start)) + Number(isInsideWord(range.end));
      const prefix = text.slice(range.start, Math.min(range.end, range.start + 8 * name.length));
      if (name && isNameDerivedFromText(name, prefix)) matchCount++;
    }
  }
  return { matchCount, splitCount };
}
