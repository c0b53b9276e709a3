/** Reads bibliographies in RIS, PubMed, CSL-JSON and BibTeX format, and merges them into a project's. */

import { SynesisError } from "../../base/errors.ts";
import { quoteText } from "../../base/i18n.ts";
import { MAX_FILE_BYTES } from "../../base/limits.ts";
import { normalizeLineEndings } from "../../base/strings.ts";
import { decodeText } from "../decode.ts";
import { assertSizeLimit } from "../size_limit.ts";
import { readBibtex } from "./bibtex.ts";
import { readCslJson } from "./csl_json.ts";
import type { ReferenceEntry } from "./entry.ts";
import { readPubmed, readRis } from "./tagged.ts";

export type { ReferenceEntry } from "./entry.ts";
export { planReferences, type ReferencePlan } from "./plan.ts";

/** Detects the format from the content, because PubMed files are also named `.ris` and `.txt`. */
export function readReferences(
  bytes: Uint8Array,
  fileName: string,
  options: { encoding?: string } = {},
): ReferenceEntry[] {
  assertSizeLimit(bytes.length, MAX_FILE_BYTES, fileName);
  // Concatenated exports have a byte order mark before each part.
  const text = normalizeLineEndings(decodeText(bytes, fileName, options.encoding)).replaceAll("\ufeff", "");
  const entries = selectReader(text)(text, fileName);
  if (entries.length > 0) return entries;
  throw new SynesisError("invalid-file", {
    en: `${quoteText(fileName)} has no references in RIS, PubMed, CSL-JSON or BibTeX format`,
    pt: `${quoteText(fileName)} não tem referências em formato RIS, PubMed, CSL-JSON ou BibTeX`,
  });
}

function selectReader(text: string): (text: string, fileName: string) => ReferenceEntry[] {
  if (/^\s*[[{]/.test(text)) return readCslJson;
  const signature = /^(?:PMID-|TY {1,2}-|[ \t]*@\w+\s*[{(])/m.exec(text)?.[0] ?? "";
  if (signature.includes("@")) return readBibtex;
  return signature === "PMID-" ? readPubmed : readRis;
}
