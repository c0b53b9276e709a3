/** Removes the comments from the text of a template or project file. */

import type { Span } from "../text/span.ts";
import { collectTokens, type Tree } from "./tree.ts";

/** In text that was skipped after a parse error, every `#` starts a comment. */
export function findComments({ root }: Tree): Span[] {
  return collectTokens(root).flatMap((token): Span[] => {
    if (token.kind === "comment") return [token];
    if (token.kind !== "error") return [];
    return [...token.text.matchAll(/#[^\r\n]*/g)].map(({ 0: match, index }) => (
      { start: token.start + index, end: token.start + index + match.length }
    ));
  });
}

/** Returns `text` without the ordered spans in `comments`. A comment-only line is removed entirely. */
export function stripComments(text: string, comments: readonly Span[]): string {
  let result = "";
  let offset = 0;
  for (let { start, end } of comments) {
    while (start > offset && /[ \t]/.test(text[start - 1])) start--;
    result += text.slice(offset, start);
    const isWholeLine = start === 0 || /[\r\n]/.test(text[start - 1]);
    offset = isWholeLine ? end + /^[ \t]*\r?\n?/.exec(text.slice(end))![0].length : end;
  }
  return result + text.slice(offset);
}
