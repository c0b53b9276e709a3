/**
 * Measures and wraps the labels of a drawing. No font is available at export time, so widths are upper estimates for
 * common sans-serif fonts.
 *
 * @module
 */

import { truncateText } from "../../base/i18n.ts";
import { replaceControlCharacters } from "./nodes.ts";

export const FONT_SIZE = 14;
export const LINE_HEIGHT = 17;

const MAX_LABEL_LENGTH = 120;
/** A label wider than this is wrapped between words. */
const WRAP_WIDTH = 110;
/** A word wider than this is wrapped between characters. */
const MAX_WORD_WIDTH = 200;

/** The first matching pattern gives a character's width in em. */
const CHARACTER_WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/[ijlI.,:;'| ]/, 0.32],
  [/[frt()-]/, 0.42],
  [/[mwMW@%]/, 1],
  [/[A-Z#&+<=>^~]/, 0.78],
  [/[ -~]/, 0.62],
  [/[\u0300-\u036f\u200b-\u200f]/, 0],
  [/[\u0590-\u06ff]/, 0.8],
  [/[\u00a0-\u058f\u2e80-\ud7af]/, 1.05],
];
const DEFAULT_CHARACTER_WIDTH = 1.3;

export function estimateTextWidth(text: string): number {
  let width = 0;
  for (const character of text.replace(/[\u00c0-\u024f]/g, (letter) => letter.normalize("NFD"))) {
    width += CHARACTER_WIDTHS.find(([pattern]) => pattern.test(character))?.[1] ?? DEFAULT_CHARACTER_WIDTH;
  }
  return Math.ceil(width * FONT_SIZE);
}

/** Returns `text` on one line, without the characters that XML forbids. */
export function sanitizeLabel(text: string): string {
  return truncateText(replaceControlCharacters(text), MAX_LABEL_LENGTH);
}

/** Wraps `name` after spaces, underscores and hyphens. A longer name gets longer lines, to keep its box wide. */
export function wrapLabel(name: string): string[] {
  const label = sanitizeLabel(name);
  const maxLineWidth = Math.max(WRAP_WIDTH, Math.sqrt(estimateTextWidth(label) * LINE_HEIGHT * 3.5));
  const tokens = label.split(/(?<=[ _-])/).flatMap((word) =>
    estimateTextWidth(word) > MAX_WORD_WIDTH ? word.split(/(?<!\u200d)(?![\p{M}\u200d])/u) : word
  );
  const lines = [""];
  for (const token of tokens) {
    const line = lines.at(-1)!;
    if (line !== "" && estimateTextWidth((line + token).trimEnd()) > maxLineWidth) lines.push(token);
    else lines[lines.length - 1] += token;
  }
  return lines.map((line) => line.trimEnd());
}

/** Whether the first letter of `text` belongs to a right-to-left script. */
export function isRightToLeft(text: string): boolean {
  return /[^\0-\u058f]/.test(text) &&
    /^\P{L}*[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u.test(text);
}
