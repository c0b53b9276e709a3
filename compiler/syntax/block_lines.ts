/**
 * The terminal parsers of `.syn` and `.syno` files, except for fields. Each consumes one line and the blank
 * lines above it.
 *
 * @module
 */

import { EMPTY_ARRAY } from "../base/collections.ts";
import type { Span, SpannedText } from "../text/span.ts";
import { scanIdentifier } from "./field.ts";
import type { Scope } from "./keywords.ts";
import {
  findIrregularWhitespace,
  findLineEnd,
  findNextLine,
  findTrimmedEnd,
  findTrimmedStart,
  getVisualIndent,
  IRREGULAR_WHITESPACE,
  isLineEnd,
  type Line,
  skipLineEnding,
} from "./lines.ts";
import { internSpan, isItemLabel, SOURCE_KEY } from "./names.ts";
import type { ParseError } from "./parse_error.ts";
import { createFailure, createScanner, createSuccess, type P, skipPattern } from "./primitives.ts";

export interface BlockHeader extends Span {
  readonly kind: Scope;
  /** The source key or concept name. */
  readonly name: string;
  readonly nameStart: number;
  readonly label: SpannedText | undefined;
  readonly depth: number;
  readonly comments: readonly Span[];
  readonly error: ParseError | undefined;
}

export interface BlockClosing extends Span {
  readonly kind: "closing";
  /** Absent after a bare `END`. */
  readonly closedScope: Scope | undefined;
  readonly comments: readonly Span[];
}

export interface Comment extends Span {
  readonly kind: "comment";
}

export interface ErrorLine extends Span {
  readonly kind: "invalid-line";
  readonly error: ParseError;
  /** The end offset of the more indented lines that error recovery skipped. */
  readonly recoveryEnd: number;
}

const WHITESPACE = `[ \\t${IRREGULAR_WHITESPACE}]`;
const LINE_END_LOOKAHEAD = `(?=${WHITESPACE}*(?:[#\\r\\n]|$))`;
const LABEL_KEYWORD = `${WHITESPACE}+AS(?:${WHITESPACE}+|${LINE_END_LOOKAHEAD})`;
const LABEL_CLAUSE = new RegExp(`(${LABEL_KEYWORD})([^#\\r\\n]*)`, "iy");
/** Matches up to the end of the name. */
const HEADER = new RegExp(
  `(?:SOURCE|ITEM)${WHITESPACE}*@${SOURCE_KEY}(?:${LINE_END_LOOKAHEAD}|(?=${LABEL_KEYWORD}))|ONTOLOGY(?!${WHITESPACE}*(?::|(?:FIELDS)?${LINE_END_LOOKAHEAD}))[^#\\r\\n]+`,
  "iy",
);
const MALFORMED_HEADERS = [
  [
    "missing-at",
    new RegExp(`((?:SOURCE|ITEM)[ \\t]+)(?!@|FIELDS\\b)(${SOURCE_KEY})${LINE_END_LOOKAHEAD}`, "iy"),
  ],
  ["invalid-key", /((?:SOURCE|ITEM)[ \t]*@)([^#\r\n]*[^\s#])/iy],
] as const;
const CLOSING_PHRASE = /END[ \t]*(?:SOURCE|ITEM|ONTOLOGY)[ \t]*/iy;
const CLOSING = new RegExp(`END(?:[ \\t]*(?:SOURCE|ITEM|ONTOLOGY))?${LINE_END_LOOKAHEAD}`, "iy");

/** Returns the block keyword that `HEADER` or `CLOSING` matched at `offset`. The first letter identifies it. */
function getScopeAt(input: string, offset: number): Scope {
  const letter = input[offset];
  if (letter === "I" || letter === "i") return "ITEM";
  return letter === "S" || letter === "s" ? "SOURCE" : "ONTOLOGY";
}

/** Returns the end offset of a line that has only whitespace and a comment after `offset`. */
function skipLineTrailer(input: string, offset: number): number {
  return isLineEnd(input, offset) ? offset : findLineEnd(input, offset);
}

function findTrailingComment(input: string, start: number, end: number): readonly Span[] {
  const hashIndex = start === end ? -1 : input.slice(start, end).indexOf("#");
  return hashIndex < 0 ? EMPTY_ARRAY : [{ start: start + hashIndex, end }];
}

interface LabelClause {
  readonly end: number;
  readonly label?: SpannedText;
  readonly error: ParseError | undefined;
}

/** Scans ` AS label` at `offset`, the end of a source key. A malformed clause does not discard the block. */
function scanLabelClause(input: string, offset: number, kind: Scope): LabelClause | undefined {
  LABEL_CLAUSE.lastIndex = offset;
  const [, keyword, rawText] = LABEL_CLAUSE.exec(input) ?? [];
  if (!keyword) return undefined;
  const [start, text] = [offset + keyword.length, rawText.trimEnd()];
  const end = findTrimmedEnd(input, offset, start + text.length);
  const clauseSpan = { start: findTrimmedStart(input, offset, end), end };
  if (kind !== "ITEM") return { end, error: { kind: "misplaced-label", ...clauseSpan } };
  if (!text) return { end, error: { kind: "invalid-label", text, ...clauseSpan } };
  if (!isItemLabel(text)) return { end, error: { kind: "invalid-label", text, start, end } };
  return { end, label: { text, start, end }, error: findIrregularWhitespace(input, offset, start, offset) };
}

export const blockHeader = createScanner<BlockHeader>((input, offset) => {
  const line = findNextLine(input, offset);
  const matchEnd = line ? skipPattern(HEADER, input, line.start) : 0;
  if (!line || matchEnd === line.start) return createFailure();

  const { start } = line;
  const kind = getScopeAt(input, start);
  const afterKeyword = start + kind.length;
  const nameStart = kind === "ONTOLOGY"
    ? findTrimmedStart(input, afterKeyword, matchEnd)
    : input.indexOf("@", start) + 1;
  const nameEnd = findTrimmedEnd(input, nameStart, matchEnd);
  const endOfLine = skipLineTrailer(input, matchEnd);
  const clause = endOfLine > matchEnd ? scanLabelClause(input, matchEnd, kind) : undefined;
  const end = clause?.end ?? nameEnd;
  // A concept name is trimmed, so irregular whitespace can remain only before an `@`.
  const hasRegularWhitespace = line.asciiIndentEnd === start &&
    (kind === "ONTOLOGY" || (nameStart === afterKeyword + 2 && input[afterKeyword] === " "));
  return createSuccess(skipLineEnding(input, endOfLine), {
    kind,
    name: internSpan(input, nameStart, nameEnd).text,
    nameStart,
    label: clause?.label,
    start,
    end,
    depth: getVisualIndent(line),
    comments: findTrailingComment(input, end, endOfLine),
    error: clause?.error ??
      (hasRegularWhitespace
        ? undefined
        : findIrregularWhitespace(input, line.asciiIndentEnd, nameStart, start)),
  });
});

export const closing = createScanner<BlockClosing>((input, offset) => {
  const start = findNextLine(input, offset)?.asciiIndentEnd ?? input.length;
  const end = skipPattern(CLOSING, input, start);
  if (end === start) return createFailure();
  const endOfLine = skipLineTrailer(input, end);
  const keywordStart = findTrimmedStart(input, start + "END".length, end);
  return createSuccess(skipLineEnding(input, endOfLine), {
    kind: "closing",
    start,
    end,
    closedScope: keywordStart < end ? getScopeAt(input, keywordStart) : undefined,
    comments: findTrailingComment(input, end, endOfLine),
  });
});

export const comment = createScanner<Comment>((input, offset) => {
  const line = findNextLine(input, offset);
  if (!line || input[line.start] !== "#") return createFailure();
  const end = findLineEnd(input, line.start);
  return createSuccess(skipLineEnding(input, end), { kind: "comment", start: line.start, end });
});

/** Any line whose depth satisfies `acceptsDepth`. */
export function matchLine(acceptsDepth: (depth: number) => boolean): P.Parser<Line> {
  return createScanner((input, offset) => {
    const line = findNextLine(input, offset);
    if (!line || !acceptsDepth(getVisualIndent(line))) return createFailure();
    return createSuccess(skipLineEnding(input, findLineEnd(input, line.start)), line);
  });
}

/** The blank lines that end a file. There may be none. */
export const trailingBlankLines = createScanner<undefined>((input, offset) =>
  findNextLine(input, offset) ? createFailure() : createSuccess(input.length, undefined)
);

/** Diagnoses `line`, which is inside a block and matches no rule. `deeperLines` were skipped with it. */
export function buildErrorLine(line: Line, deeperLines: readonly Line[], input: string): ErrorLine {
  const { start } = line;
  const end = findTrimmedEnd(input, start, findLineEnd(input, start));
  const identifier = scanIdentifier(input, start);
  const error = findIrregularWhitespace(
    input,
    line.asciiIndentEnd,
    Math.min(end, start + identifier.length + 1),
    start,
  ) ??
    diagnoseJoinedBlocks(input, start) ??
    { kind: "invalid-line", identifier, start, end };
  return {
    kind: "invalid-line",
    error,
    start,
    end,
    recoveryEnd: findLineEnd(input, (deeperLines.at(-1) ?? line).start),
  };
}

/**
 * Detects a header directly after an `END` phrase: the result of concatenating files without a final newline.
 */
function diagnoseJoinedBlocks(input: string, start: number): ParseError | undefined {
  const nextHeaderStart = skipPattern(CLOSING_PHRASE, input, start);
  const end = nextHeaderStart > start ? skipPattern(HEADER, input, nextHeaderStart) : start;
  return end > nextHeaderStart ? { kind: "joined-blocks", start: nextHeaderStart, end } : undefined;
}

/** Yields the key of every malformed header in the skipped text between `start` and `end`. */
export function* findMalformedKeys(input: string, start: number, end: number): Generator<SpannedText> {
  for (let line = findNextLine(input, start); line && line.start < end;) {
    const error = diagnoseLineOutsideBlock(input, line.start);
    if (error.kind === "invalid-key") yield { text: error.key, start: error.start, end: error.end };
    line = findNextLine(input, skipLineEnding(input, findLineEnd(input, line.start)));
  }
}

/** Diagnoses the line at `start`, which is outside any block. */
export function diagnoseLineOutsideBlock(input: string, start: number): ParseError {
  for (const [kind, pattern] of MALFORMED_HEADERS) {
    pattern.lastIndex = start;
    const [, keyword, key] = pattern.exec(input) ?? [];
    if (key) return { kind, key, start: start + keyword.length, end: start + keyword.length + key.length };
  }
  return { kind: "text-outside-block", start, end: findTrimmedEnd(input, start, findLineEnd(input, start)) };
}
