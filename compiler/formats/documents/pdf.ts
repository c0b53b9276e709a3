/** Extracts the text layer of a PDF. The library runs in this thread and reads only the given bytes. */

import { Buffer } from "node:buffer";
import { constants, inflateSync } from "node:zlib";
import { extractText, getDocumentProxy } from "unpdf";
import { SynesisError } from "../../base/errors.ts";
import { quoteText } from "../../base/i18n.ts";
import { assertSizeLimit } from "../size_limit.ts";

const MAX_PDF_BYTES = 128 * 2 ** 20;
const MAX_PAGE_COUNT = 5000;

/** Returns the text of each page. Throws if no page has any. */
export async function extractPdfPages(bytes: Uint8Array, fileName: string): Promise<string[]> {
  assertSizeLimit(bytes.length, MAX_PDF_BYTES, fileName);
  assertSizeLimit(measureInflatedSize(bytes), MAX_PDF_BYTES, fileName);
  const name = quoteText(fileName);
  const throwReadError = (error: Error): never => {
    throw new SynesisError(
      "invalid-file",
      error.name === "PasswordException"
        ? {
          en: `${name} is protected by a password. Save a copy without one`,
          pt: `${name} está protegido por senha. Salve uma cópia sem senha`,
        }
        : {
          en: `${name} is not a readable PDF: ${error.message}`,
          pt: `${name} não é um PDF legível: ${error.message}`,
        },
    );
  };
  // The library detaches the buffer that it receives.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, useWasm: false })
    .catch(throwReadError);
  try {
    if (pdf.numPages > MAX_PAGE_COUNT) {
      throw new SynesisError("limit-exceeded", {
        en: `${name} has ${pdf.numPages} pages, and the limit is ${MAX_PAGE_COUNT}. Split the file`,
        pt: `${name} tem ${pdf.numPages} páginas, e o limite é ${MAX_PAGE_COUNT}. Divida o arquivo`,
      });
    }
    const { text } = await extractText(pdf).catch(throwReadError);
    const pages = text.map((page) => page.replace(/[^\P{Cc}\n\t]/gu, " ").trim());
    if (pages.some(Boolean)) return pages;
    throw new SynesisError("invalid-file", {
      en: `${name} has no text. If it is a scan, run text recognition (OCR) on it first`,
      pt: `${name} não tem texto. Se for digitalizado, aplique antes o reconhecimento de texto (OCR)`,
    });
  } finally {
    await pdf.loadingTask.destroy();
  }
}

/**
 * Sums the inflated sizes of the streams other than images, until the sum exceeds `MAX_PDF_BYTES`. The library has
 * no such limit, and cannot be interrupted.
 */
function measureInflatedSize(bytes: Uint8Array): number {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  let size = 0;
  for (let offset = 0, start; (start = buffer.indexOf("stream", offset)) >= 0 && size <= MAX_PDF_BYTES;) {
    const end = buffer.indexOf("endstream", start);
    if (end < 0) break;
    const dictionary = buffer.toString("latin1", Math.max(offset, start - 1000), start);
    offset = end + "endstream".length;
    if (/\/Subtype\s*\/Image/.test(dictionary)) continue;
    const content = buffer.subarray(buffer.indexOf("\n", start) + 1, end);
    try {
      size +=
        inflateSync(content, { maxOutputLength: MAX_PDF_BYTES, finishFlush: constants.Z_SYNC_FLUSH }).length;
    } catch (error) {
      // Any other error means that the stream is not deflated.
      if (error instanceof RangeError) return Infinity;
    }
  }
  return size;
}
