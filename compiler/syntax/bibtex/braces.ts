/**
 * Matches the braces and quotes of BibTeX values.
 *
 * Error recovery rescans the text of a malformed entry. The match of every inner brace is cached, so a file
 * of unclosed entries is scanned only once.
 *
 * @module
 */

export const NOT_FOUND = -1;

/** Maps the offset of a `{` or `"` to the offset after its closing delimiter, or to `NOT_FOUND`. */
export type DelimiterMatcher = (openOffset: number) => number;

/** If `allowsEscapes` is true, a brace or quote after a backslash is not a delimiter. */
export function createDelimiterMatcher(text: string, allowsEscapes: boolean): DelimiterMatcher {
  const delimiterPattern = allowsEscapes ? /\\[^]|[{}"]/g : /[{}"]/g;
  const endByOpenOffset = new Map<number, number>();

  /** Returns the offset after the next unescaped brace or quote. */
  function skipToDelimiter(start: number): number {
    delimiterPattern.lastIndex = start;
    for (let match; (match = delimiterPattern.exec(text));) {
      if (match[0].length === 1) return delimiterPattern.lastIndex;
    }
    return NOT_FOUND;
  }

  function findBraceEnd(openOffset: number): number {
    const cachedEnd = endByOpenOffset.get(openOffset);
    if (cachedEnd !== undefined) return cachedEnd;
    const openOffsets = [openOffset];
    for (let end = skipToDelimiter(openOffset + 1); end !== NOT_FOUND; end = skipToDelimiter(end)) {
      if (text[end - 1] === "{") openOffsets.push(end - 1);
      else if (text[end - 1] === "}") {
        endByOpenOffset.set(openOffsets.pop()!, end);
        if (openOffsets.length === 0) return end;
      }
    }
    for (const offset of openOffsets) endByOpenOffset.set(offset, NOT_FOUND);
    return NOT_FOUND;
  }

  function findQuoteEnd(openOffset: number): number {
    for (let end = skipToDelimiter(openOffset + 1); end !== NOT_FOUND; end = skipToDelimiter(end)) {
      if (text[end - 1] === '"') return end;
      end = text[end - 1] === "{" ? findBraceEnd(end - 1) : NOT_FOUND;
      if (end === NOT_FOUND) break;
    }
    return NOT_FOUND;
  }

  return (openOffset) => text[openOffset] === "{" ? findBraceEnd(openOffset) : findQuoteEnd(openOffset);
}
