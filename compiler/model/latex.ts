/**
 * Decodes the LaTeX of a BibTeX value. Databases mix LaTeX with unescaped plain text (`50%`, `$5`, `a_b`, `~5`),
 * so a character is treated as markup only in a context where plain text would not contain it.
 *
 * @module
 */

import { memoizeOnce } from "../base/memo.ts";
import { loadAccents, loadSymbols } from "./latex_tables.ts";

const getAccents = memoizeOnce(loadAccents);
const getSymbols = memoizeOnce(loadSymbols);

/** Commands that the library's table lacks or maps to an invisible character. */
const SYMBOL_OVERRIDES = new Map([
  ["\\\\", " "],
  ["\\ ", " "],
  ["\\,", " "],
  ["\\-", ""],
  ["\\/", ""],
  ["\\'", "'"],
  ['\\"', '"'],
  ["\\~", "~"],
  ["\\^", "^"],
  ["\\par", "\n"],
  ["\\textquotesingle", "'"],
]);
const FONT_SWITCH = /^\\(?:em|it|bf|sc|sl|rm|sf|tt|[a-z]{2}(?:shape|series|family)|relax|protect)$/;

const PATH_FIELD = /^(?:file|pdf|local-url|bdsk-file-\d+)$/;
const LINK_FIELD = /^(?:url|doi|eprint|bdsk-url-\d+)$/;
/** In any other field, a line break only wraps a long line. */
const MULTILINE_FIELD = /^(?:abstract|annote|annotation|comment|notes?|review)$/;

const POSSIBLE_MARKUP = /[\\{}$~]|--|``/;
/** The argument of `\url` or `\href`, a web address, a DOI or a Windows path. Escapes such as `{\_}` are part of it. */
const VERBATIM =
  /(\\(?:url|href)\{[^{}]*\}|\b(?:(?:https?|ftp):\/\/|www\.|10\.\d{4,9}\/)(?:[^\s{}\\]|\\[_%&#$~]|\{\\[_%&#$~]\})+|(?<![\w\\])[A-Z]:\\[^\s{}]*)/;
/** A command with an optional trailing space, as in `\"` and `\c `, and the letter that it may accent. */
const getAccentedPattern = memoizeOnce(() =>
  /\\([a-zA-Z]+(?![a-zA-Z])|[^a-zA-Z]) ?(?:\{ ?(\\[ij]|\p{L}\p{M}*) ?\}|(\\[ij](?![a-zA-Z]) ?|\p{L}))?/gu
);
/** A `~` that joins two words or follows an abbreviation. Before a number it can mean "about" or a range. */
const TIE = /(?<=[\w.,}'”À-ɏ])~(?=[A-Za-z\\{À-ɏ])|(?<=[a-z]\.)~(?=\d)/.source;
/** Excludes arrows (`-->`), longer rules and command-line options (`--force`). */
const DASH = /(?<![-<])(?!(?<!\S)--[a-z])---?(?![->])/.source;
const MARKUP = new RegExp(
  `(\\\\[a-zA-Z]+)(?:((?:\\{[^{}]+\\}){2})|( ?)(\\{?))|\\\\[^a-zA-Z]|${DASH}|${TIE}|[{}]`,
  "g",
);
const QUOTATION = /(?<![\\`])``([^`]*?)(?:(?<!\\)''|(?="))/g;
const DOLLAR_PAIR = /(?<!\\)\$(?![\s$])([^$]*[^\s\\$])\$/y;
/** A variable or a comparison, such as `n` or `p < 0.05`. */
const SIMPLE_FORMULA = /^(?:[a-zA-Z]|[a-zA-Z]? ?[<>=+-] ?[\d.]*)$/;
const SUB_OR_SUPERSCRIPT = /(?<!\\)([_^])(?:\{([^{}]*)\}|(\\[a-zA-Z]+|[\w+-]))/g;
/** Some exporters write these symbols directly before a letter, as in `\textlessp`. */
const UNTERMINATED_SYMBOL =
  /\\text(?:exclamdown|questiondown|less(?!eq)|greater(?!eq)|e[nm]dash)(?=[a-zA-Z])/g;
const TEXT_SUB_OR_SUPERSCRIPT = /\\text(sub|super)script\{([^{}]*)\}/g;

/** Returns the display text of the field `name`, which must be in lower case. */
export function decodeField(name: string, rawValue: string): string {
  if (PATH_FIELD.test(name)) return rawValue.trim();
  if (LINK_FIELD.test(name)) return unescapeLink(rawValue).trim();
  return MULTILINE_FIELD.test(name) ? decodeLatex(rawValue).trim() : latexToPlainText(rawValue);
}

/** Decodes `latex` to a single line. */
export function latexToPlainText(latex: string): string {
  const collapseWhitespace = (text: string) => text.replace(/[ \t\r\n]+/g, " ");
  return collapseWhitespace(decodeLatex(collapseWhitespace(latex))).trim();
}

function decodeLatex(latex: string): string {
  if (!POSSIBLE_MARKUP.test(latex)) return latex;
  // `split` puts the matches of `VERBATIM` at the odd indices.
  return latex.split(VERBATIM).map((part, index) => {
    if (index % 2 === 0) return decodeMarkup(part);
    if (part[1] === ":") return part;
    return unescapeLink(part) + (part.startsWith("\\href") ? " " : "");
  }).join("");
}

/** Removes only what no URL or DOI contains: braces, `\url` and the backslash of an escape. */
function unescapeLink(link: string): string {
  return link.replace(/\\(?:url|href)(?=\{)|\\(?=[_%&#$~])|[{}]/g, "");
}

function decodeMarkup(latex: string): string {
  return decodeFormulas(latex)
    .replace(UNTERMINATED_SYMBOL, "$& ")
    .replace(
      TEXT_SUB_OR_SUPERSCRIPT,
      (_, kind: string, text: string) => formatSubOrSuperscript(kind === "sub" ? "_" : "^", text),
    )
    .replace(QUOTATION, (match, text: string) => `“${text}${match.endsWith("''") ? "”" : ""}`)
    // The second pass applies the outer one of two stacked accents, as in `\~{\^e}`.
    .replace(getAccentedPattern(), applyAccent).replace(getAccentedPattern(), applyAccent)
    .replace(MARKUP, replaceMarkup);
}

/** Replaces each `$…$` that is a formula with a group. Any other dollar sign is a currency symbol and is preserved. */
function decodeFormulas(latex: string): string {
  let decoded = "";
  let copiedEnd = 0;
  for (
    let start = latex.indexOf("$");
    start >= 0;
    start = latex.indexOf("$", Math.max(start + 1, copiedEnd))
  ) {
    DOLLAR_PAIR.lastIndex = start;
    const formula = DOLLAR_PAIR.exec(latex)?.[1];
    if (formula === undefined || !isFormula(formula, latex[start - 1] ?? "")) continue;
    const text = formula.replace(
      SUB_OR_SUPERSCRIPT,
      (_, sign, braced, single) => formatSubOrSuperscript(sign, braced ?? single),
    );
    decoded += `${latex.slice(copiedEnd, start)}{${text}}`;
    copiedEnd = start + formula.length + 2;
  }
  return decoded + latex.slice(copiedEnd);
}

function isFormula(content: string, previousCharacter: string): boolean {
  if (!/\\[a-zA-Z]|(?<!\\)[_^]/.test(content)) {
    return SIMPLE_FORMULA.test(content) && !/\d/.test(previousCharacter);
  }
  const outsideCommands = content.replace(/\\[a-zA-Z]+|\{[^{}]*\}/g, "#");
  return !/[a-z]{2} | [a-z]{2}/.test(outsideCommands) && !/^\d.*\\text[a-z]+dash/.test(content);
}

/** Uses Unicode's subscript or superscript characters if all exist. Otherwise preserves `sign`, as in `x_max`. */
function formatSubOrSuperscript(sign: string, text: string): string {
  if (text === "\\circ") return "°";
  const characters = [...text].map((character) => findSymbol(`${sign}{${character}}`));
  return characters.includes(undefined) ? `${sign}{${text}}` : characters.join("");
}

/** An accent without braces applies only if a precomposed character exists, which excludes `don\'t`. */
function applyAccent(match: string, command: string, braced?: string, unbraced?: string): string {
  const letter = (braced ?? unbraced)?.replace("\\", "").trim();
  if (!letter || !Object.hasOwn(getAccents(), command)) return match;
  const composed = (letter + getAccents()[command]).normalize("NFC");
  return braced || composed.length === 1 ? composed : match;
}

/** Removes an unknown command that has one argument, such as `\emph{...}`, and preserves any other. */
function replaceMarkup(
  match: string,
  command?: string,
  twoGroups?: string,
  space?: string,
  brace?: string,
): string {
  if (command && twoGroups) {
    const isKnown = findSymbol(command) !== undefined || /^\\(?:text|math|emph)/.test(command);
    return isKnown ? (findSymbol(command) ?? "") + twoGroups.replace(MARKUP, replaceMarkup) : match;
  }
  if (command) {
    return findSymbol(command) ?? (brace && !space || FONT_SWITCH.test(command) ? "" : command + space);
  }
  if (match === "{" || match === "}") return "";
  return match === "~" ? " " : findSymbol(match) ?? match;
}

function findSymbol(latex: string): string | undefined {
  const entry = SYMBOL_OVERRIDES.get(latex) ?? getSymbols()[latex];
  return typeof entry === "object" ? entry.text : entry;
}
