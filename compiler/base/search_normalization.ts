/**
 * The form in which every text search compares a phrase and a text: NFC, lower case, single spaces, no optional
 * marks, and one character for all its typographic variants. Marks that spelling requires are kept: Indic and Thai
 * vowel signs, Japanese voicing marks, the hamza on waw and yeh, and the Cyrillic letters й, ў and ї.
 *
 * The HTML report embeds the source text of this function, so it must not reference outer bindings.
 */
export function normalizeSearchText(text: string): string {
  const collapseSpaces = (input: string) => input.replace(/\s{2,}|[^\S ]/g, " ");
  if (!/[^\s!-_a-~]|\ufeff/.test(text)) return collapseSpaces(text.toLowerCase());

  const invisible = /[\p{Default_Ignorable_Code_Point}\u0640\u07fa]/gu;
  // The accents of alphabets, Vedic accents, and the vowel points and cantillation of abjads.
  const optionalMarks =
    /(?=\p{M})(?:(?<![иу])\u0306|(?<!і)\u0308|(?![\u0306\u0308\u0338])[\u0300-\u036f\u0483-\u0487\u1ab0-\u1aff\u1dc0-\u1dff\ufe20-\ufe2f\u0951-\u0954\u1cd0-\u1cff\u064b-\u0652\u0670\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Samaritan}\p{sc=Mandaic}])/gu;
  // Variants that Unicode does not decompose.
  const variants: Record<string, string> = {
    "æ": "ae",
    "œ": "oe",
    "ß": "ss",
    "ø": "o",
    "ł": "l",
    "đ": "d",
    "ħ": "h",
    "ı": "i",
    "ς": "σ",
    "\u0671": "\u0627",
    "\u05f0": "\u05d5\u05d5",
    "\u05f1": "\u05d5\u05d9",
    "\u05f2": "\u05d9\u05d9",
    "\u2044": "/",
    // NFKD splits the Thai and Lao vowel AM, and NFC does not restore it.
    "\u0e4d\u0e32": "\u0e33",
    "\u0ecd\u0eb2": "\u0eb3",
  };
  const normalized = text
    // NFKD maps the acute accent to a space, and the double prime to two apostrophes.
    .replaceAll("´", "'")
    .replace(/[“”„‟«»″〝〞〟\u05f4]/g, '"')
    .normalize("NFKD")
    .toLowerCase()
    .replace(invisible, "")
    .replace(optionalMarks, "")
    // Writers often omit the hamza and the madda of an alef.
    .replace(/\u0627[\u0653-\u0655]+/g, "\u0627")
    .replace(/[‘’‚‛‹›ʼʻʹ′`\u05f3]/g, "'")
    .replace(/\p{Dash}/gu, "-")
    .replace(
      /[æœßøłđħıς\u0671\u05f0-\u05f2\u2044]|\u0e4d\u0e32|\u0ecd\u0eb2/g,
      (variant) => variants[variant],
    )
    .normalize("NFC");
  return collapseSpaces(normalized);
}
