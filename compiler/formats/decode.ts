/** Decodes the bytes of a text file that another program wrote. */

import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { SynesisError } from "../base/errors.ts";
import { quoteText } from "../base/i18n.ts";

/** Returns the text of `bytes` without its byte order mark. Throws an error that names `fileName`. */
export function decodeText(bytes: Uint8Array, fileName: string, encoding?: string): string {
  return (decodeBytes(bytes, encoding) ?? throwEncodingError(fileName, encoding)).replace(/^\ufeff/, "");
}

/**
 * Returns the text with its byte order mark, or `undefined` if `bytes` are invalid. One command may read files in
 * several encodings, so `encoding` applies only to `bytes` that have no byte order mark and are not UTF-8.
 */
export function decodeBytes(bytes: Uint8Array, encoding?: string): string | undefined {
  for (const label of [getBOMEncoding(bytes) ?? "utf-8", ...encoding ? [encoding] : []]) {
    try {
      const text = new TextDecoder(label, { fatal: true, ignoreBOM: true }).decode(bytes);
      // UTF-16 often decodes without error in another encoding, but then contains NUL characters.
      if (!text.includes("\0")) return text;
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
    }
  }
}

export function throwEncodingError(fileName: string, encoding = "UTF-8"): never {
  const formatExamples = (option: string) => `${option} windows-1252, ${option} utf-16le`;
  throw new SynesisError("invalid-file", (formatOption) => ({
    en: `The text of ${quoteText(fileName)} is not valid ${encoding}. State its encoding, for example: ${
      formatExamples(formatOption("encoding"))
    }`,
    pt: `O texto de ${quoteText(fileName)} não é ${encoding} válido. Informe a codificação, por exemplo: ${
      formatExamples(formatOption("encoding"))
    }`,
  }));
}

/** Returns the canonical name of the encoding `label`, and throws if there is none. */
export function validateEncoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    const examples = "windows-1252, macintosh, utf-16le, gbk, shift_jis";
    throw new SynesisError("invalid-argument", (formatOption) => ({
      en: `${formatOption("encoding")} cannot be ${quoteText(label)}. Known encodings include ${examples}`,
      pt: `${formatOption("encoding")} não pode ser ${
        quoteText(label)
      }. Entre as codificações conhecidas estão ${examples}`,
    }));
  }
}
