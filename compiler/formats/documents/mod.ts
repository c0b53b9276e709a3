/** Converts documents and captions to the plain text of a transcript. */

import { SynesisError } from "../../base/errors.ts";
import { type LocalizedText, quoteText } from "../../base/i18n.ts";
import { MAX_FILE_BYTES } from "../../base/limits.ts";
import { normalizeLineEndings } from "../../base/strings.ts";
import { decodeText } from "../decode.ts";
import { assertSizeLimit } from "../size_limit.ts";
import { parseCaptions } from "./captions.ts";
import { parseHeadedTurns } from "./headed_turns.ts";
import { OmissionCounter, removeMetadata, removePreamble } from "./omissions.ts";
import { formatTurns } from "./turns.ts";

export interface DocumentText {
  text: string;
  /** One noun phrase with a count for each kind of content that `text` lacks. */
  omissions: LocalizedText[];
}

/** The extension of `fileName` selects the container. The layout of a transcript is detected from its content. */
export async function readDocument(
  bytes: Uint8Array,
  fileName: string,
  options: { encoding?: string } = {},
): Promise<DocumentText> {
  const counter = new OmissionCounter();
  const rawText = await extractText(bytes, fileName, counter, options.encoding);
  const lines = removeMetadata(normalizeLineEndings(rawText).split("\n"), counter);
  const text = /\.pdf$/i.test(fileName) ? lines.join("\n") : convertTranscript(lines, counter);
  if (text.trim() === "") {
    throw new SynesisError("invalid-file", {
      en: `${quoteText(fileName)} has no text to add`,
      pt: `${quoteText(fileName)} não tem texto para adicionar`,
    });
  }
  assertSizeLimit(new TextEncoder().encode(text).length, MAX_FILE_BYTES, fileName);
  return { text: text.endsWith("\n") ? text : `${text}\n`, omissions: counter.formatOmissions() };
}

async function extractText(
  bytes: Uint8Array,
  fileName: string,
  counter: OmissionCounter,
  encoding?: string,
): Promise<string> {
  if (/\.pdf$/i.test(fileName)) {
    const pages = await (await import("./pdf.ts")).extractPdfPages(bytes, fileName);
    counter.add("emptyPage", pages.filter((page) => page === "").length);
    return pages.map((page) => `${page}\n`).join("\f");
  }
  if (/\.docx$/i.test(fileName)) {
    const { extractDocxText } = await import("../docx/text.ts");
    return await extractDocxText(bytes, () => counter.add("wordNote")).catch((error) => {
      if (!(error instanceof SynesisError)) throw error;
      const { en, pt } = error.localizedMessage;
      const prefix = quoteText(fileName);
      throw new SynesisError(error.code, { en: `${prefix}: ${en}`, pt: `${prefix}: ${pt}` });
    });
  }
  assertSizeLimit(bytes.length, MAX_FILE_BYTES, fileName);
  return decodeText(bytes, fileName, encoding);
}

function convertTranscript(lines: string[], counter: OmissionCounter): string {
  const transcript = parseCaptions(lines, counter) ?? parseHeadedTurns(lines);
  if (!transcript) return lines.join("\n");
  const preamble = removePreamble(transcript.preamble, counter).join("\n").trim();
  return [preamble, formatTurns(transcript.cues)].filter(Boolean).join("\n\n");
}
