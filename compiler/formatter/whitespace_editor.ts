/**
 * Builds the formatter's edits. The caller passes each token in source order with its expected leading
 * whitespace, and an edit is recorded only where the file differs. A token changes only if a `replacement` is
 * given.
 *
 * @module
 */

import type { Span } from "../text/span.ts";
import { INDENT, type TextEdit } from "../text/text_edit.ts";
import type { TextFile } from "../text/text_file.ts";

/** The allowed number of blank lines before a line, inclusive. */
export type BlankLineRange = readonly [min: number, max: number];

export const NO_BLANK_LINES: BlankLineRange = [0, 0];
export const OPTIONAL_BLANK_LINE: BlankLineRange = [0, 1];
export const ONE_BLANK_LINE: BlankLineRange = [1, 1];
/** Preserves the blank lines inside free text. */
export const ANY_BLANK_LINES: BlankLineRange = [0, Infinity];

export class WhitespaceEditor {
  readonly edits: TextEdit[] = [];
  /** The end of the previous token, or the start of a line. */
  #offset = 0;
  #startsLine = true;

  constructor(readonly file: TextFile) {}

  /** Advances to `offset` without editing. */
  skipTo(offset: number, startsLine: boolean): void {
    this.#offset = offset;
    this.#startsLine = startsLine;
  }

  /** Returns whether there is a line break between the previous token and `offset`. */
  hasLineBreakBefore(offset: number): boolean {
    return this.#startsLine || this.#scanLineBreaks(offset).count > 0;
  }

  /** Keeps `token` on the current line, separated from the previous token by `gap`. */
  appendInline(gap: string, token: Span, replacement?: string): void {
    this.replaceSpan({ start: this.#offset, end: token.start }, gap);
    if (replacement !== undefined) this.replaceSpan(token, replacement);
    this.skipTo(token.end, false);
  }

  /** Moves `token` to the start of a line, after `blankLines` and `indentation`. */
  appendOnNewLine(blankLines: BlankLineRange, indentation: string, token: Span, replacement?: string): void {
    const { count, eol } = this.#scanLineBreaks(token.start);
    const terminatorCount = this.#startsLine ? 0 : 1;
    const [min, max] = this.#offset === 0 ? NO_BLANK_LINES : blankLines;
    const breakCount = terminatorCount + Math.min(Math.max(count - terminatorCount, min), max);
    this.appendInline(
      breakCount === 0 ? indentation : (eol ?? this.file.eol).repeat(breakCount) + indentation,
      token,
      replacement,
    );
  }

  /** Replaces the text up to `offset` with a line ending, or deletes it if the line has already ended. */
  endLine(offset: number): void {
    this.replaceSpan(
      { start: this.#offset, end: offset },
      this.#startsLine ? "" : this.#scanLineBreaks(offset).eol ?? this.file.eol,
    );
    this.skipTo(offset, true);
  }

  /** Records a replacement by `text`, trimmed of the common prefix and suffix. Never splits a CRLF pair. */
  replaceSpan({ start, end }: Span, text: string): void {
    const oldText = this.file.text;
    if (end - start === text.length && oldText.startsWith(text, start)) return;
    const minLength = Math.min(end - start, text.length);
    let prefixLength = 0;
    while (
      prefixLength < minLength && oldText.charCodeAt(start + prefixLength) === text.charCodeAt(prefixLength)
    ) prefixLength++;
    if (prefixLength > 0 && text[prefixLength - 1] === "\r") prefixLength--;
    let suffixLength = 0;
    while (
      prefixLength + suffixLength < minLength &&
      oldText.charCodeAt(end - suffixLength - 1) === text.charCodeAt(text.length - suffixLength - 1)
    ) {
      suffixLength++;
    }
    const suffixStart = text.length - suffixLength;
    if (
      suffixLength > 0 && text[suffixStart] === "\n" &&
      (oldText[end - suffixLength - 1] === "\r" || text[suffixStart - 1] === "\r")
    ) suffixLength--;
    this.edits.push({
      file: this.file,
      start: start + prefixLength,
      end: end - suffixLength,
      text: text.slice(prefixLength, text.length - suffixLength),
    });
  }

  /**
   * Counts the line breaks before `offset`. `eol` is the first of them, which preserves mixed line endings.
   */
  #scanLineBreaks(offset: number): { count: number; eol: string | undefined } {
    const { text } = this.file;
    let count = 0;
    let eol: string | undefined;
    for (let index = this.#offset; index < offset; index++) {
      const charCode = text.charCodeAt(index);
      if (charCode !== 0x0a && charCode !== 0x0d) continue;
      const ending = charCode === 0x0a ? "\n" : text.startsWith("\r\n", index) ? "\r\n" : "\r";
      eol ??= ending;
      index += ending.length - 1;
      count++;
    }
    return { count, eol };
  }
}

export interface FreeTextLine extends Span {
  /** The indentation relative to the least indented line of the text. */
  readonly relativeIndentation: string;
}

/** Returns the lines that contain `offsets`, without leading and trailing spaces and tabs. */
export function getFreeTextLines(file: TextFile, offsets: readonly number[]): FreeTextLine[] {
  const lines = offsets.map((offset) => {
    const { start, end } = file.getLineSpanAt(offset);
    const indentation = file.getIndentationAt(offset);
    const indentWidth = indentation.replaceAll("\t", INDENT).length;
    return { indentWidth, ...trimTrailingWhitespace(file, { start: start + indentation.length, end }) };
  });
  const minWidth = lines.reduce(
    (minWidth, { indentWidth }) => Math.min(minWidth, indentWidth),
    Infinity,
  );
  return lines.map(({ start, end, indentWidth }): FreeTextLine => ({
    start,
    end,
    relativeIndentation: " ".repeat(indentWidth - minWidth),
  }));
}

export function trimTrailingWhitespace({ text }: TextFile, { start, end }: Span): Span {
  while (end > start && (text[end - 1] === " " || text[end - 1] === "\t")) end--;
  return { start, end };
}
