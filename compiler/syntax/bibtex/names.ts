/**
 * Parses a BibTeX name list. Text in braces or brackets is not split, as in `{Food and Water Watch}` and
 * `[Participant A]`.
 *
 * @module
 */

/** Both members contain undecoded LaTeX. */
export interface PersonName {
  /** With its particles: `van der Berg`. */
  readonly surname: string;
  readonly given: string;
}

export function parseNames(list: string): PersonName[] {
  return splitOutsideBraces(list, /\sand(?=\s)/i).map(parseName);
}

function parseName(name: string): PersonName {
  const [first = "", ...rest] = splitOutsideBraces(name, /,/);
  if (rest.length > 0) return { surname: first, given: rest.reverse().join(", ") };
  const words = splitOutsideBraces(first, /[\s~]/);
  // A pseudonym such as `Participant 12` has no given name, and a final remark in brackets is no surname.
  if (/\d/.test(words.at(-1) ?? "")) return { surname: words.join(" "), given: "" };
  if (words.length > 1 && /^[[(]/.test(words.at(-1)!)) words.push(words.splice(-2).join(" "));
  let start = words.findIndex(isParticle);
  if (start < 0) start = words.length - (words.length > 2 && GENERATIONAL_SUFFIX.test(words.at(-1)!) ? 2 : 1);
  return { surname: words.slice(start).join(" "), given: words.slice(0, start).join(" ") };
}

const GENERATIONAL_SUFFIX = /^(?:Jr\.?|Sr\.?|II|III|Filho|Neto|J[uú]nior|Sobrinho)$/;

/** Whether `word` starts with a lower-case letter, ignoring a leading LaTeX accent command. */
function isParticle(word: string): boolean {
  return /^\p{Ll}/u.test(word.replace(/^\{?\\(?:[^a-zA-Z]|[a-zA-Z](?=[\s{]))[\s{]*/, ""));
}

const BRACKETED_TEXT = /\[(?:[^[\]{}]|\{[^{}]*\})*\]|\((?:[^(){}]|\{[^{}]*\})*\)/;

/** Splits `text` at each `separator` outside braces and brackets. Trims the parts and omits empty ones. */
function splitOutsideBraces(text: string, separator: RegExp): string[] {
  const parts: string[] = [];
  let depth = 0;
  let start = 0;
  const tokens = new RegExp(`(\\\\[^]|${BRACKETED_TEXT.source})|[{}]|${separator.source}`, "gi");
  for (const { 0: token, 1: skippedText, index } of text.matchAll(tokens)) {
    if (token === "{") depth++;
    else if (token === "}") depth = Math.max(0, depth - 1);
    else if (depth === 0 && skippedText === undefined) {
      parts.push(text.slice(start, index));
      start = index + token.length;
    }
  }
  parts.push(text.slice(start));
  return parts.map((part) => part.trim()).filter((part) => part !== "");
}
