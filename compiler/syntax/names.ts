/**
 * Validation, interning and comparison keys of names.
 *
 * Latin-1 patterns are tried first: a pattern with Unicode classes takes a millisecond to compile.
 *
 * @module
 */

import { memoizeOnce } from "../base/memo.ts";
import { detachString } from "../text/span.ts";
import { FIELD_TYPES } from "./keywords.ts";

/** Matches a superset of identifiers. `isIdentifier` validates the match. */
export const WORD =
  "[\\w\\u00a1-\\u1fff\\u200c\\u200d\\u2070-\\u218f\\u2460-\\u24ff\\u2c00-\\u2fff\\u3001-\\ufefe\\uff00-\\uffff-]+";
export const NUMBER = "-?\\d+(?:\\.\\d+)?";
export const SOURCE_KEY = "[^\\s#,{}]+";

/** ZWNJ, ZWJ and the Mongolian vowel separator. */
const JOINER = /\u200c|\u200d|\u180e/;
/** These letters are in NFC, also after conversion to lower case. */
const LATIN1_NAME = /^[\wÀ-ÖØ-öø-ÿ-]+$/;
const ANCHORED_NUMBER = new RegExp(`^${NUMBER}$`);
const ANCHORED_SOURCE_KEY = new RegExp(`^${SOURCE_KEY}$`);

/** An interned name. A project has few distinct names and many occurrences, so each is classified once. */
export interface InternedName {
  /** Shared by all occurrences. It does not retain the source file's text. */
  readonly text: string;
  readonly isIdentifier: boolean;
  /** Whether it has the form of a code, a topic or a concept in a chain. */
  readonly isCodeName: boolean;
  readonly exactKey: string;
  readonly caselessKey: string;
  readonly codeKey: string;
  /** Computed lazily, since few names are field names. */
  fieldKey: string | undefined;
}

const internTable = new Map<string, InternedName>();
const MAX_INTERNED_COUNT = 100_000;
const MAX_INTERNED_LENGTH = 200;

export function internName(rawText: string): InternedName {
  return internTable.get(rawText) ?? addInternedName(rawText);
}

/**
 * A direct-mapped cache, indexed by a hash of a name's length and its first, middle and last characters.
 * Without it, `check` takes 3% to 7% more CPU time on real projects.
 */
const recentNames = new Array<InternedName>(1 << 14).fill(classifyName(""));

/** `internName` for a span of `text`. V8 is slow to hash a newly sliced substring and to look it up in a map. */
export function internSpan(text: string, start: number, end: number): InternedName {
  const length = end - start;
  const partialHash = (length * 31 + text.charCodeAt(start)) * 31 + text.charCodeAt(end - 1);
  const hash = (partialHash * 31 + text.charCodeAt(start + (length >> 1))) & (recentNames.length - 1);
  const rawText = text.slice(start, end);
  return recentNames[hash].text === rawText ? recentNames[hash] : recentNames[hash] = internName(rawText);
}

function addInternedName(rawText: string): InternedName {
  const text = detachString(rawText);
  const internedName = classifyName(text);
  if (internTable.size >= MAX_INTERNED_COUNT) internTable.clear();
  if (text.length <= MAX_INTERNED_LENGTH) internTable.set(text, internedName);
  return internedName;
}

function classifyName(text: string): InternedName {
  if (LATIN1_NAME.test(text)) {
    const key = text.toLowerCase();
    return {
      text,
      isIdentifier: !/^[\d-]/.test(text),
      isCodeName: true,
      exactKey: text,
      caselessKey: key,
      codeKey: key,
      fieldKey: undefined,
    };
  }
  const isWord = !isAscii(text) && findInvalidCharacters(text).length === 0;
  return {
    text,
    isIdentifier: isWord && /^[\p{L}_]/u.test(text),
    isCodeName: isWord || isNumber(text),
    exactKey: text.normalize("NFC"),
    caselessKey: toCaselessKey(text),
    codeKey: toCaselessKey(text.trim().replace(/\s+/g, " ")),
    fieldKey: undefined,
  };
}

/** Scripts whose letters connect, and Brahmic scripts, which form conjuncts. Both spell with ZWNJ and ZWJ. */
const CURSIVE_SCRIPTS = ["Arab", "Syrc", "Nkoo", "Mong", "Mand", "Adlm"];
const BRAHMIC_SCRIPTS = "Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Tibt Mymr Khmr".split(" ");

/** Matches one character that a name may not contain. It is slow to compile, and needed only for joiners. */
const getJoinerAwarePattern = memoizeOnce(() => {
  const buildClass = (scripts: string[]) => `[${scripts.map((script) => `\\p{sc=${script}}`).join("")}]`;
  const [cursive, brahmic] = [buildClass(CURSIVE_SCRIPTS), buildClass(BRAHMIC_SCRIPTS)];
  const [letter, joiner] = ["[\\p{L}\\p{N}\\p{M}]", "[\\u200c\\u200d]"];
  const validJoiners = [
    `(?<=${cursive}\\p{M}*)${joiner}${letter}`,
    `(?<=${letter})${joiner}(?=${letter})${cursive}`,
    `(?<=${brahmic})${joiner}${letter}`,
    // After a virama, a joiner selects the letter's form even at the end of a word.
    `(?<=${brahmic})(?<=[\\u094d\\u09cd\\u0a4d\\u0acd\\u0b4d\\u0bcd\\u0c4d\\u0ccd\\u0d4d\\u0dca])${joiner}`,
    // Mongolian's vowel separator.
    `(?<=\\p{sc=Mong})\\u180e${letter}`,
  ];
  return new RegExp(`(?=[^\\p{L}\\p{N}\\p{M}_-])(?!${validJoiners.join("|")})[^]`, "gu");
});

function selectInvalidCharacterPattern(text: string): RegExp {
  if (isAscii(text)) return /[^\w-]/g;
  return JOINER.test(text) ? getJoinerAwarePattern() : /[^\p{L}\p{N}\p{M}_-]/gu;
}

/** Returns the characters of `text` that a name may not contain, in text order. */
export function findInvalidCharacters(text: string): string[] {
  return text.match(selectInvalidCharacterPattern(text)) ?? [];
}

/** Removes direction marks and other format characters, except the joiners that a script's spelling uses. */
export function removeInvisibleCharacters(text: string): string {
  const withJoinersOnly = text.replace(/(?!\u200c|\u200d|\u180e)(?=\p{DI})\p{Cf}/gu, "");
  return withJoinersOnly.replace(
    selectInvalidCharacterPattern(withJoinersOnly),
    (character) => JOINER.test(character) ? "" : character,
  );
}

function isAscii(text: string): boolean {
  return !/[\u0080-\uffff]/.test(text);
}

export function isIdentifier(text: string): boolean {
  return internName(text).isIdentifier;
}

export function isCodeName(text: string): boolean {
  return internName(text).isCodeName;
}

/** Converts `text` to a name that `isCodeName` accepts, or to "" if it has no valid character. */
export function toCodeName(text: string): string {
  return text.split(selectInvalidCharacterPattern(text)).filter(Boolean).join("_");
}

export function isSourceKey(text: string): boolean {
  return ANCHORED_SOURCE_KEY.test(text);
}

export function isNumber(text: string): boolean {
  return ANCHORED_NUMBER.test(text);
}

export function isDigits(text: string): boolean {
  return /^\d+$/.test(text);
}

export function hasWhitespace(text: string): boolean {
  return /\s/.test(text);
}

export function isUpperCase(text: string): boolean {
  return text === text.toUpperCase() && text !== text.toLowerCase();
}

/** Returns the comparison key of a relation, label, topic or entity. */
export function toExactKey(text: string): string {
  return internSpan(text, 0, text.length).exactKey;
}

/** Returns the comparison key of a source key, path or other case-insensitive text. */
export function toCaselessKey(text: string): string {
  return text.toLowerCase().normalize("NFC");
}

export function isItemLabel(text: string): boolean {
  return /^[A-Za-z0-9][\w-]*$/.test(text);
}

/** Returns the closest valid item label to `text`, which is empty if `text` has no Latin letter or digit. */
export function toItemLabel(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").replace(/[^\w-]+/g, "_").replace(/^[_-]+|_+$/g, "");
}

export function toCodeKey(text: string): string {
  return internName(text).codeKey;
}

const CASE_INSENSITIVE_FIELDS = new Set(["description", ...FIELD_TYPES.map((type) => type.toLowerCase())]);

/**
 * Returns the comparison and export key of a field: lower case for `PLOT_2` and `Topic`, unchanged for
 * `plotName`.
 */
export function toFieldKey(text: string): string {
  const internedName = internName(text);
  return internedName.fieldKey ??= foldFieldName(internedName.exactKey);
}

function foldFieldName(name: string): string {
  const lowerCaseName = name.toLowerCase();
  const isAllUpperCase = name === name.toUpperCase() && [...name].length > 1;
  return isAllUpperCase || CASE_INSENSITIVE_FIELDS.has(lowerCaseName) ? lowerCaseName : name;
}
