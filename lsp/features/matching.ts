/** Returns whether `pattern` is a subsequence of `text`. */
export function hasSubsequence(text: string, pattern: string): boolean {
  let offset = 0;
  for (const character of pattern) if ((offset = text.indexOf(character, offset) + 1) === 0) return false;
  return true;
}
