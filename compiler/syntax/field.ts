/**
 * Parses a `name: value` field inside a block, with its more indented continuation lines.
 *
 * @module
 */

import { EMPTY_ARRAY } from "../base/collections.ts";
import { type Span, type SpannedText, trimSpan } from "../text/span.ts";
import {
  findIrregularWhitespace,
  findLineEnd,
  findNextLine,
  findTrimmedEnd,
  findTrimmedStart,
  getVisualIndent,
  type Line,
  skipLineEnding,
} from "./lines.ts";
import { internSpan, WORD } from "./names.ts";
import type { ParseError } from "./parse_error.ts";
import { createFailure, createScanner, createSuccess, skipPattern } from "./primitives.ts";

/** Allocated only for a value that is multiline, empty or irregularly indented. */
interface MultilineValue {
  readonly lines: SpannedText[];
  readonly comments: Span[];
  readonly startsOnNameLine: boolean;
}

/** Fields dominate the tree's memory, so a node stores offsets and creates `SpannedText` values on demand. */
export class FieldNode {
  readonly #input: string;

  constructor(
    input: string,
    readonly start: number,
    readonly nameText: string,
    readonly valueStart: number,
    readonly end: number,
    private readonly multiline: MultilineValue | undefined,
  ) {
    this.#input = input;
  }

  get name(): SpannedText {
    return { text: this.nameText, start: this.start, end: this.start + this.nameText.length };
  }

  get isEmpty(): boolean {
    return this.valueStart === this.end;
  }

  get isMultiline(): boolean {
    return this.multiline !== undefined && this.multiline.lines.length > 1;
  }

  /** The lines joined by LF. */
  get text(): string {
    return this.isMultiline ? joinLines(this.lines)!.text : this.#input.slice(this.valueStart, this.end);
  }

  /** An empty value is positioned at the end of the name's line. */
  get value(): SpannedText {
    return { text: this.text, start: this.valueStart, end: this.end };
  }

  /** The trimmed lines of the value. An interior blank line has empty `text`. */
  get lines(): readonly SpannedText[] {
    return this.multiline?.lines ?? [this.value];
  }

  get startsOnNameLine(): boolean {
    return this.multiline?.startsOnNameLine ?? true;
  }

  /** Comment lines that interrupt the value. */
  get comments(): readonly Span[] {
    return this.multiline?.comments ?? EMPTY_ARRAY;
  }

  /** Whether the value equals `line`. Allocates no substring. */
  hasValue(line: string): boolean {
    return this.end - this.valueStart === line.length && this.#input.startsWith(line, this.valueStart);
  }
}

const NAME = new RegExp(WORD, "y");
const HASH = 0x23;
const COLON = 0x3a;

/** The identifier at `offset`, or "". */
export function scanIdentifier(input: string, offset: number): string {
  return toIdentifier(input.slice(offset, skipPattern(NAME, input, offset)));
}

function toIdentifier(word: string): string {
  const { isIdentifier, text } = internSpan(word, 0, word.length);
  return isIdentifier ? text : "";
}

/** Returns the identifier that spans `start` to the whitespace before `colon`, or "". */
function scanNameBeforeColon(input: string, start: number, colon: number): string {
  let end = colon;
  for (let code; end > start && ((code = input.charCodeAt(end - 1)) === 0x20 || code === 0x09);) end--;
  return end > start ? toIdentifier(input.slice(start, end)) : "";
}

/** Returns the offset of the first colon between `start` and `end`, or -1. `indexOf` has no upper bound. */
function findColon(input: string, start: number, end: number): number {
  for (let offset = start; offset < end; offset++) if (input.charCodeAt(offset) === COLON) return offset;
  return -1;
}

/** Returns the field name if the line has the form `name: …`. */
export function findLeadingFieldName({ text, start }: SpannedText): SpannedText | undefined {
  const name = scanNameBeforeColon(text, 0, text.indexOf(":"));
  return name === "" ? undefined : { text: name, start, end: start + name.length };
}

/** Consecutive fields, with the comments and parse errors inside their values, each in text order. */
export interface FieldRun {
  readonly kind: "fields";
  readonly fields: FieldNode[];
  readonly comments: Span[];
  readonly errors: ParseError[];
}

export function createFieldRun(): FieldRun {
  return { kind: "fields", fields: [], comments: [], errors: [] };
}

/**
 * One or more fields. A field ends where the next line is no deeper, so one terminal for the whole run measures
 * each line once.
 */
export const fieldRun = createScanner<FieldRun>((input, offset) => {
  const run = createFieldRun();
  const end = addFields(run, input, offset);
  return end > offset ? createSuccess(end, run) : createFailure();
});

/** Adds fields to `run` up to the first line that starts none, and returns the offset after the last of them. */
function addFields(run: FieldRun, input: string, offset: number): number {
  for (let line = findNextLine(input, offset); line;) {
    const { start } = line;
    const endOfLine = findLineEnd(input, start);
    const colon = findColon(input, start, endOfLine);
    const name = scanNameBeforeColon(input, start, colon);
    if (name === "") break;

    const valueStart = findTrimmedStart(input, colon + 1, endOfLine);
    const end = findTrimmedEnd(input, valueStart, endOfLine);
    const field = new FieldNode(input, start, name, valueStart, end, undefined);
    offset = skipLineEnding(input, endOfLine);
    const next = findNextLine(input, offset);
    const mayContinue = next !== undefined &&
      (getVisualIndent(next) > getVisualIndent(line) || input.charCodeAt(next.start) === HASH);
    if (!mayContinue && valueStart < end && line.asciiIndentEnd === start) {
      run.fields.push(field);
      line = next;
    } else {
      offset = addMultilineField(run, field, line, input, offset);
      line = findNextLine(input, offset);
    }
  }
  return offset;
}

/** Adds `firstLineField` to `run` with its continuation lines, and returns the offset after them. */
function addMultilineField(
  run: FieldRun,
  firstLineField: FieldNode,
  line: Line,
  input: string,
  nextLineStart: number,
): number {
  const { start, nameText: name, value: firstValue } = firstLineField;
  const lines = firstLineField.isEmpty ? [] : [firstValue];
  const multiline: MultilineValue = { lines, comments: [], startsOnNameLine: !firstLineField.isEmpty };
  if (line.asciiIndentEnd < start) run.errors.push(createIndentationError(input, line));
  const endOffset = addContinuation(multiline, run.errors, input, nextLineStart, getVisualIndent(line));
  if (lines.length === 0) run.errors.push({ kind: "empty-value", name, start, end: start + name.length });
  for (const comment of multiline.comments) run.comments.push(comment);
  run.fields.push(
    new FieldNode(
      input,
      start,
      name,
      (lines[0] ?? firstValue).start,
      (lines.at(-1) ?? firstValue).end,
      multiline,
    ),
  );
  return endOffset;
}

/** Adds the lines from `offset` that are indented more than `depth`, and returns the offset after them. */
function addContinuation(
  { lines, comments }: MultilineValue,
  errors: ParseError[],
  input: string,
  offset: number,
  depth: number,
): number {
  // Comments and blank lines belong to the value only once a later line continues it.
  let confirmedCommentCount = 0;
  let blankLineCount = 0;
  for (let line = findNextLine(input, offset); line;) {
    const isContinuation = getVisualIndent(line) > depth;
    if (!isContinuation && input[line.start] !== "#") break;
    const end = findLineEnd(input, line.start);
    blankLineCount += line.precedingBlankLineCount;
    if (isContinuation) {
      if (line.depth <= depth) errors.push(createIndentationError(input, line));
      for (; blankLineCount > 0 && lines.length > 0; blankLineCount--) {
        lines.push(trimSpan("", line.indentStart));
      }
      lines.push(trimSpan(input.slice(line.asciiIndentEnd, end), line.asciiIndentEnd));
      confirmedCommentCount = comments.length;
      blankLineCount = 0;
      offset = skipLineEnding(input, end);
    } else {
      comments.push({ start: line.start, end });
    }
    line = findNextLine(input, skipLineEnding(input, end));
  }
  comments.length = confirmedCommentCount;
  return offset;
}

export function joinLines(lines: readonly SpannedText[]): SpannedText | undefined {
  if (lines.length <= 1) return lines[0];
  return { text: lines.map((line) => line.text).join("\n"), start: lines[0].start, end: lines.at(-1)!.end };
}

function createIndentationError(input: string, line: Line): ParseError {
  return findIrregularWhitespace(input, line.asciiIndentEnd, line.start, line.start)!;
}
