/**
 * The grammar of a BibTeX file: blocks that start with `@`, and free text between them.
 *
 * Values are returned as spans. The parsers are rebuilt for each text, because they cache its brace matches.
 *
 * @module
 */

import { type Span, type SpannedText, trimSpan } from "../../text/span.ts";
import { internSpan } from "../names.ts";
import {
  createFailure,
  createScanner,
  createSuccess,
  matchPattern,
  P,
  parseAt,
  runAt,
  skipPattern,
} from "../primitives.ts";
import { createDelimiterMatcher, type DelimiterMatcher, NOT_FOUND } from "./braces.ts";

/** A part of a value, including its delimiters. An undelimited part may be a macro. */
export interface ValuePart extends Span {
  readonly isBare: boolean;
  /** Text that lacks its braces, such as `in press`. It is read verbatim. */
  readonly isUndelimitedText?: boolean;
}

export interface Field {
  readonly name: SpannedText;
  readonly valueParts: readonly ValuePart[];
  readonly lacksComma: boolean;
}

export interface EntryBlock extends Span {
  readonly kind: "entry";
  readonly type: string;
  readonly key: SpannedText;
  /** Whether the fields are known to have no errors, so that they can be parsed lazily. */
  readonly isWellFormed: boolean;
  readonly parseFields: () => Field[];
}

export type Block =
  | EntryBlock
  | { readonly kind: "macros"; readonly fields: Field[] }
  | {
    readonly kind: "missing-delimiter" | "unclosed-entry" | "unexpected";
    readonly errorOffset: number;
    readonly key?: string;
    /** The keys of all entries in the skipped text. Absent if the block is a `@string`, `@comment` or `@preamble`. */
    readonly skippedKeys?: readonly string[];
  }
  | { readonly kind: "ignored" };

type EntryFields = Pick<EntryBlock, "isWellFormed" | "parseFields">;

const IGNORED: Block = { kind: "ignored" };

const TYPE = /[^\s@{}(),="#%]+/.source;
const AT_LINE_START = /@(?<=^[^\S\r\n]*@)/.source;
const NEXT_AT_LINE = new RegExp(AT_LINE_START, "gm");
const NEXT_ENTRY_LINE = new RegExp(`${AT_LINE_START}${TYPE}\\s*[{(]`, "gm");
/** Whitespace and `%` comments, which biber allows between any two tokens of an entry. */
const TRIVIA = /\s*(?:%[^\r\n]*\s*)*/y;
/** Between entries, a `%` starts a comment unless it is part of a word, as in `50%`. */
const TOP_LEVEL_COMMENT = /(?<![^\s})])%[^\r\n]*/;
/** A key with commas or braces, such as Scopus's `Lima, Jr.2021`. It has a digit and fills its line. */
const IRREGULAR_KEY = /[^=@%\r\n]{0,200}\d[^=@%,\r\n]{0,50}(?=,[ \t]*[\r\n])/y;
const ENTRY_HEADER = /@\w+\s*[{(]/g;
const NEXT_FIELD = /\s*[A-Za-z][^{}",=#@\r\n]*=/y;
const PARENTHESIZED_COMMENT = /[^)@]*\)?/y;
const LIKELY_KEY = /\s*@?(?:([^\s{}(),=@][^{},=@\r\n]*),|([^\s{}(),=@]+)(?=\s))/y;

const UNBRACED_TEXT = /[^{}\\]*/.source;
const SHALLOW_VALUE = `\\{${UNBRACED_TEXT}(?:(?:\\\\[^]|\\{${UNBRACED_TEXT}\\})${UNBRACED_TEXT}){0,99}\\}`;
const MAX_FAST_PATH_FIELD_COUNT = 99;
const WELL_FORMED_FIELD = new RegExp(
  `\\s*([\\w-]+)\\s*=\\s*(?:${SHALLOW_VALUE}|\\w+)\\s*(?:,|(?![^})]))`,
  "y",
);

export function parseBibtexBlocks(text: string): Block[] {
  const matchEscaped = createDelimiterMatcher(text, true);
  const matchLiteral = createDelimiterMatcher(text, false);
  const buildBodyGrammars = (close: "}" | ")") => [
    buildBodyGrammar(close, matchEscaped, "strict"),
    buildBodyGrammar(close, matchLiteral, "strict"),
    buildBodyGrammar(close, matchEscaped, "lenient"),
  ];
  const grammarsByDelimiter = { "{": buildBodyGrammars("}"), "(": buildBodyGrammars(")") };

  /** A backslash escapes the next brace, unless the block then fails to parse: `file = {D:\scans\}`. */
  function matchBlockBody(type: string, start: number, openOffset: number): P.Parser<Block> {
    return createScanner((_, offset) => {
      let failureOffset = NOT_FOUND;
      for (const grammar of grammarsByDelimiter[text[openOffset] as "{" | "("]) {
        if (type === "string") {
          const reply = runAt(grammar.macros, text, offset);
          if (reply.status) return reply;
        } else {
          const reply = runAt(grammar.entry, text, offset);
          if (reply.status) {
            const { 1: key, 2: { isWellFormed, parseFields }, 3: end } = reply.value;
            return createSuccess<Block>(end, {
              kind: "entry",
              type,
              key,
              isWellFormed,
              parseFields,
              start,
              end,
            });
          }
        }
        if (failureOffset === NOT_FOUND) failureOffset = grammar.getFailureOffset();
      }
      return recoverFromError(start, openOffset, failureOffset, type !== "string");
    });
  }

  function matchCommentBody(start: number, openOffset: number): P.Parser<Block> {
    return createScanner((_, offset) => {
      if (text[openOffset] === "(") {
        return createSuccess(skipPattern(PARENTHESIZED_COMMENT, text, offset), IGNORED);
      }
      const end = matchEscaped(openOffset) === NOT_FOUND
        ? matchLiteral(openOffset)
        : matchEscaped(openOffset);
      return end === NOT_FOUND
        ? recoverFromError(start, openOffset, text.length, false)
        : createSuccess(end, IGNORED);
    });
  }

  /** A block that extends into the next entry is reported as unclosed, regardless of `failureOffset`. */
  function recoverFromError(
    start: number,
    openOffset: number,
    failureOffset: number,
    isEntry: boolean,
  ): P.Reply<Block> {
    const hasEntryBefore = (end: number) =>
      findMatchOffset(NEXT_ENTRY_LINE, text.slice(0, end), openOffset) < end;
    const overrunsNextEntry = hasEntryBefore(failureOffset)
      ? text[openOffset] === "(" || matchEscaped(openOffset) < failureOffset
      : hasEntryBefore(failureOffset + 1);
    const isUnclosed = failureOffset >= text.length || overrunsNextEntry ||
      matchesAt(NEXT_AT_LINE, text, failureOffset);
    const end = isUnclosed
      ? findMatchOffset(NEXT_ENTRY_LINE, text, openOffset)
      : findMatchOffset(NEXT_AT_LINE, text, failureOffset);
    return createSuccess(end, {
      kind: isUnclosed ? "unclosed-entry" : "unexpected",
      errorOffset: isUnclosed ? start : failureOffset,
      key: isEntry ? inferEntryKey(text, openOffset + 1) : undefined,
      skippedKeys: isEntry ? findEntryKeys(text.slice(start, end)) : undefined,
    });
  }

  // An `@` directly after a letter is part of an e-mail address.
  const delimitedBlock = matchPattern(new RegExp(`(?<!\\w)@(${TYPE})\\s*[{(]`), (match) => match).chain(
    (match) => {
      const type = match[1].toLowerCase();
      const openOffset = match.index + match[0].length - 1;
      return type === "comment" || type === "preamble"
        ? matchCommentBody(match.index, openOffset)
        : matchBlockBody(type, match.index, openOffset);
    },
  );
  const undelimitedBlock = matchPattern(
    new RegExp(`${AT_LINE_START}${TYPE}`, "m"),
    ({ index, 0: header }): Block => ({
      kind: "missing-delimiter",
      errorOffset: index,
      key: inferEntryKey(text, index + header.length),
      skippedKeys: [],
    }),
  );
  const lineComment = matchPattern(TOP_LEVEL_COMMENT, () => IGNORED);
  const freeText = matchPattern(/[^][^@%]*/, () => IGNORED);
  return parseAt(P.alt(delimitedBlock, undelimitedBlock, lineComment, freeText).many(), text).value;
}

/** Builds the parsers of a block's body up to `close`. `getFailureOffset` returns the furthest failure. */
function buildBodyGrammar(close: "}" | ")", matchDelimiter: DelimiterMatcher, mode: "strict" | "lenient") {
  // A label may span lines, but not extend into the next entry.
  const labelText = new RegExp(`[^{},=${close}\\r\\n]*[^{},=${close}@]*`, "y");
  // A `%` ends a bare word, except after the first `/` of a URL.
  const delimiters = `\\s{}",=#${close}`;
  const bareWord = new RegExp(`(?!@)[^${delimiters}%/]*(?:/[^${delimiters}]*)?`, "y");
  let failureOffset = 0;

  function reject<T>(offset: number): P.Reply<T> {
    failureOffset = Math.max(failureOffset, offset);
    return createFailure();
  }

  /** Returns the key or field name at `offset`, and the offset of the token after it. */
  function scanLabel(input: string, offset: number): [label: SpannedText, next: number] {
    const start = skipPattern(TRIVIA, input, offset);
    const text = input.slice(start, skipPattern(labelText, input, start));
    const commentIndex = text.search(/\s%/);
    const label = commentIndex < 0 ? text : text.slice(0, commentIndex);
    return [trimSpan(label, start), skipPattern(TRIVIA, input, start + label.length)];
  }

  const key = createScanner<SpannedText>((input, offset) => {
    const irregularEnd = mode === "lenient" ? skipPattern(IRREGULAR_KEY, input, offset) : offset;
    if (irregularEnd > offset) {
      return createSuccess(irregularEnd + 1, trimSpan(input.slice(offset, irregularEnd), offset));
    }
    const [label, end] = scanLabel(input, offset);
    if (input[end] !== "," && input[end] !== close) return reject(end);
    return createSuccess(input[end] === "," ? end + 1 : end, label);
  });

  const name = createScanner<SpannedText>((input, offset) => {
    const [label, end] = scanLabel(input, offset);
    // A name that spans lines includes invalid text that precedes the field name.
    if (input[end] === "=" && /[\r\n]/.test(label.text)) return reject(label.start);
    return input[end] === "=" && label.text ? createSuccess(end + 1, label) : reject(end);
  });

  const value = createScanner<ValuePart[]>((input, offset) => {
    const valueParts: ValuePart[] = [];
    for (let next = offset;;) {
      const start = skipPattern(TRIVIA, input, next);
      const isBare = input[start] !== "{" && input[start] !== '"';
      const end = isBare ? skipPattern(bareWord, input, start) : matchDelimiter(start);
      if (end <= start) return reject(end === NOT_FOUND ? input.length : start);
      valueParts.push({ start, end, isBare });
      next = skipPattern(TRIVIA, input, end);
      if (input[next++] !== "#") return createSuccess(end, valueParts);
    }
  });

  const lacksComma = createScanner<boolean>((input, offset) => {
    const next = skipPattern(TRIVIA, input, offset);
    if (input[next] === ",") return createSuccess(next + 1, false);
    if (input[next] === close) return createSuccess(next, false);
    return skipPattern(NEXT_FIELD, input, next) > next ? createSuccess(next, true) : reject(next);
  });

  const end = createScanner<number>((input, offset) => {
    const next = skipPattern(TRIVIA, input, offset);
    return input[next] === close ? createSuccess(next + 1, next + 1) : reject(next);
  });

  const undelimitedText = new RegExp(`[ \\t]*(?![ \\t])[^{},${close}\\r\\n]*(?=\\s*[,${close}])`, "y");
  const undelimitedValue = createScanner<ValuePart[]>((input, offset) => {
    undelimitedText.lastIndex = offset;
    if (!undelimitedText.test(input)) return createFailure();
    const { text, start, end } = trimSpan(input.slice(offset, undelimitedText.lastIndex), offset);
    const isQuoted = text.startsWith('"');
    if (isQuoted && !(text.length > 1 && text.endsWith('"'))) return createFailure();
    return createSuccess(undelimitedText.lastIndex, [{
      start,
      end,
      isBare: !isQuoted,
      isUndelimitedText: true,
    }]);
  });

  const field = P.seqMap(
    name,
    P.alt(
      ...(mode === "lenient" ? [value, undelimitedValue] : [value]).map((valueParser) =>
        P.seq(valueParser, lacksComma)
      ),
    ),
    (name, [valueParts, lacksComma]): Field => ({ name, valueParts, lacksComma }),
  );
  const fields = field.many();
  const eagerFields = fields.map((parsedFields) => ({
    isWellFormed: false,
    parseFields: () => parsedFields,
  }));
  const lazyFields = createScanner((input, offset) => {
    const end = skipWellFormedFields(input, offset, close);
    if (end === NOT_FOUND) return createFailure<EntryFields>();
    return createSuccess(end, {
      isWellFormed: true,
      parseFields: () => parseAt(fields, input, offset).value,
    });
  });
  const begin = createScanner((_, offset) => createSuccess(offset, failureOffset = offset));
  return {
    entry: P.seq(begin, key, P.alt<EntryFields>(lazyFields, eagerFields), end),
    macros: P.seqMap(begin, fields, end, (_, fields): Block => ({ kind: "macros", fields })),
    getFailureOffset: () => failureOffset,
  };
}

/**
 * The fast path for nearly all exported entries: distinct names, each with one shallow value and a comma.
 * Matching a pattern is several times faster than parsing the fields.
 */
function skipWellFormedFields(text: string, offset: number, close: string): number {
  const names: string[] = [];
  WELL_FORMED_FIELD.lastIndex = offset;
  for (let field; names.length < MAX_FAST_PATH_FIELD_COUNT && (field = WELL_FORMED_FIELD.exec(text));) {
    const name = internSpan(field[1], 0, field[1].length).caselessKey;
    if (names.includes(name)) return NOT_FOUND;
    names.push(name);
    offset = WELL_FORMED_FIELD.lastIndex;
  }
  const end = skipPattern(TRIVIA, text, offset);
  return text[end] === close ? end : NOT_FOUND;
}

/** The key of a malformed entry: the text before a comma on its line, or else the first word. */
function inferEntryKey(text: string, offset: number): string | undefined {
  LIKELY_KEY.lastIndex = offset;
  const match = LIKELY_KEY.exec(text);
  return (match?.[1] ?? match?.[2])?.trim();
}

function findEntryKeys(text: string): string[] {
  return [...text.matchAll(ENTRY_HEADER)].flatMap((header) =>
    inferEntryKey(text, header.index + header[0].length) ?? []
  );
}

/** Returns the offset of the first match at or after `start`, or `text.length`. */
function findMatchOffset(globalPattern: RegExp, text: string, start: number): number {
  globalPattern.lastIndex = start;
  return globalPattern.exec(text)?.index ?? text.length;
}

function matchesAt(globalPattern: RegExp, text: string, offset: number): boolean {
  return findMatchOffset(globalPattern, text.slice(0, offset + 1), offset) === offset;
}
