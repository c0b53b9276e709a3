/**
 * The only writer of stdout and stderr for commands. It escapes control characters whatever the destination, since
 * a pipe or a file reaches a terminal through `less` or `cat`.
 *
 * @module
 */

import { writeOutput } from "../../compiler/vfs/mod.ts";

type Stream = Parameters<typeof writeOutput>[0];

const PIPE_BUFFER_SIZE = 64 * 1024;
const closedStreams = new Set<Stream>();

/** C0 and C1 controls except tab and LF, DEL, and the bidirectional embeddings, overrides and isolates. */
// deno-lint-ignore no-control-regex
const CONTROL_CHARACTER = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** A placeholder for ESC in the program's ANSI sequences. It is random so that user text cannot contain it. */
const TRUSTED_ESCAPE = `\x1b${Math.random()}\x1b`;

/** Writes a line of results to stdout. */
export function printLine(text: string): void {
  writeEscaped(Deno.stdout, `${text}\n`);
}

/** Writes a line to stderr, which receives progress, notes and errors. */
export function printErrorLine(text: string): void {
  writeEscaped(Deno.stderr, `${text}\n`);
}

/** Writes `chunks` to stdout through a buffer. Stops iterating when stdout is closed. */
export function printChunks(chunks: Iterable<string>): void {
  let buffer = "";
  for (const chunk of chunks) {
    buffer += chunk;
    if (buffer.length < PIPE_BUFFER_SIZE) continue;
    writeEscaped(Deno.stdout, buffer);
    if (!isStdoutOpen()) return;
    buffer = "";
  }
  writeEscaped(Deno.stdout, buffer);
}

/** Clears the terminal attached to stderr. */
export function clearScreen(): void {
  printErrorLine(`${TRUSTED_ESCAPE}[2J${TRUSTED_ESCAPE}[H`);
}

/** Writes to stderr from the first column, and returns there so that later output overwrites `text`. */
export function rewriteLine(text: string): void {
  writeOutput(Deno.stderr, `\r${sanitizeLine(text)}\r`);
}

export function isStdoutOpen(): boolean {
  return !closedStreams.has(Deno.stdout);
}

/** Ignores a broken pipe, as caused by `head`, so that the command completes with its normal exit code. */
function writeEscaped(stream: Stream, text: string): void {
  try {
    writeOutput(stream, text.split(TRUSTED_ESCAPE).map(escapeControls).join("\x1b"));
  } catch (error) {
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
    closedStreams.add(stream);
  }
}

/** Uses JSON's `\uXXXX` notation, so that JSON stays valid and lossless. The CR of a CRLF is kept. */
function escapeControls(text: string): string {
  return text.replace(
    CONTROL_CHARACTER,
    (character, index) =>
      text.startsWith("\r\n", index)
        ? character
        : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** The fixed width of help and manual pages. */
export const PAGE_WIDTH = 80;

/** Returns the terminal's column count, or 100 if stdout is not a terminal. */
export function getOutputWidth(): number {
  const columns = Deno.stdout.isTerminal() ? Deno.consoleSize().columns : 0;
  return columns > 0 ? Math.max(columns, 40) : 100;
}

/** Wraps `text` at spaces. Preserves existing line breaks, and does not split words longer than `width`. */
export function wrapToWidth(text: string, width: number): string[] {
  return text.split("\n").flatMap((paragraph) => {
    const [first, ...words] = paragraph.split(" ");
    const lines = [first];
    for (const word of words) {
      if (lines.at(-1)!.length + 1 + word.length > width) lines.push(word);
      else lines[lines.length - 1] += ` ${word}`;
    }
    return lines;
  });
}

/** Replaces each control character with U+FFFD, which preserves column alignment. */
export function replaceControlCharacters(text: string): string {
  return text.replace(CONTROL_CHARACTER, "\ufffd");
}

export function sanitizeLine(text: string): string {
  return replaceControlCharacters(text).replaceAll("\n", "\ufffd");
}

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "blue" | "cyan";

const SGR_CODES: Record<Style, number> = {
  bold: 1,
  dim: 2,
  red: 31,
  green: 32,
  yellow: 33,
  blue: 34,
  cyan: 36,
};

export type Colorize = (style: Style, text: string) => string;

/** Adds color only if `stream` is a terminal and `NO_COLOR` is unset. Only this module can write the result. */
export function createColorizer(stream: { isTerminal(): boolean }): Colorize {
  return stream.isTerminal() && !Deno.noColor
    // A final CR stays next to the LF that follows it.
    ? (style, text) =>
      `${TRUSTED_ESCAPE}[${SGR_CODES[style]}m${text.replace(/\r?$/, `${TRUSTED_ESCAPE}[0m$&`)}`
    : (_, text) => text;
}
