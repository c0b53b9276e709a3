/**
 * Column conversion between the client's position encoding and the compiler's UTF-16 code units.
 *
 * @module
 */

export type Encoding = "utf-16" | "utf-8" | "utf-32";

/** Prefers UTF-16, which needs no conversion. It is also the default if `clientEncodings` has no match. */
export function chooseEncoding(clientEncodings: readonly string[] | undefined): Encoding {
  return (["utf-16", "utf-8", "utf-32"] as const).find((encoding) => clientEncodings?.includes(encoding)) ??
    "utf-16";
}

function getCodeUnitCount(codePoint: number, encoding: "utf-8" | "utf-32"): number {
  if (encoding === "utf-32") return 1;
  return codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
}

export function getEncodedLength(encoding: Encoding, text: string): number {
  if (encoding === "utf-16") return text.length;
  let length = 0;
  for (const character of text) length += getCodeUnitCount(character.codePointAt(0)!, encoding);
  return length;
}

/** Converts `column`, measured in `encoding`, to a UTF-16 column of `line`. */
export function toUtf16Column(encoding: Encoding, line: string, column: number): number {
  if (encoding === "utf-16") return column;
  let utf16Column = 0;
  for (const character of line) {
    column -= getCodeUnitCount(character.codePointAt(0)!, encoding);
    if (column < 0) break;
    utf16Column += character.length;
  }
  return utf16Column;
}
