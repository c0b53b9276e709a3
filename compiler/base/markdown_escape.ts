/**
 * Escapes user text for Markdown.
 *
 * @module
 */

import { memoizeOnce } from "./memo.ts";

/** An `_` between letters cannot start emphasis, and most code names have one, so it is not escaped. */
const getInlineMarkupPattern = memoizeOnce(() =>
  /[\\`*[\]<>|~&#$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|!(?=\[|$)/gu
);
/** Characters that trigger autolinking in some renderers. */
const AUTOLINK = /:(?=\/\/)|(?<=www)\.|(?<=\S)@(?=\S)/gi;
/** The last character of a list marker, a rule, a heading's underline or a table's second line. */
const LINE_MARKUP = /^[-+=:]|(?<=^\d{1,9})[.)](?=\s|$)/;

/** Escapes `text` to render literally. Keeps line breaks; removes indentation, which starts a code block. */
export function escapeMarkdown(text: string): string {
  return text.split(/\r\n?|\n/).map((line) =>
    line.trimStart().replace(getInlineMarkupPattern(), "\\$&").replace(AUTOLINK, "\\$&").replace(
      LINE_MARKUP,
      "\\$&",
    )
  ).join("\n");
}
