/**
 * Recognizes files in formats that are incorrectly included as a bibliography or a dataset.
 *
 * @module
 */

import { SIGNATURE_LENGTH } from "../base/limits.ts";

export type ForeignFormat =
  | "RIS"
  | "PubMed NBIB"
  | "EndNote"
  | "EndNote XML"
  | "Web of Science"
  | "CSL-JSON"
  | "JSON"
  | "XML"
  | "CSV"
  | "TSV"
  | "Excel";

const BIBTEX_ENTRY = /(?<!\w)@\w+\s*[{(]/;
/** The first line that is not a comment is an assignment or a table header. */
const TOML_START =
  /^(?:\s|#.*[\r\n])*(?:(?:[\w. \t-]|"[^"\r\n]*"|'[^'\r\n]*')+=|\[\[?[^[\]{},\r\n]+\]\]?[ \t]*(?:[#\r\n]|$)|$)/;

/** The first matching signature applies. A binary file is matched as Latin-1 text. */
const SIGNATURES: readonly (readonly [ForeignFormat, RegExp])[] = [
  ["Excel", /^(?:PK[^]*xl\/|ÐÏ.à¡±)/],
  ["EndNote XML", /^\s*<[^]*<records>\s*<record>/],
  ["XML", /^\s*<[?!a-z]/i],
  ["CSL-JSON", /^\s*[[{][^]*"(?:issued|container-title|family)"\s*:/],
  ["JSON", /^\s*(?:\{\s*["}]|\[\s*[{["\]])/],
  ["PubMed NBIB", /^PMID- /m],
  ["RIS", /^TY {1,2}- /m],
  ["EndNote", /^%0 \w/m],
  ["Web of Science", /^FN .*\s+VR \d/],
];

const FORMAT_BY_EXTENSION = new Map<string, ForeignFormat>([
  [".ris", "RIS"],
  [".nbib", "PubMed NBIB"],
  [".enw", "EndNote"],
  [".enl", "EndNote"],
  [".enlx", "EndNote"],
  [".csv", "CSV"],
  [".tsv", "TSV"],
  [".xls", "Excel"],
  [".xlsx", "Excel"],
]);

/** Returns the format of `text`, unless it is BibTeX (for a bibliography) or TOML (for a dataset) or unknown. */
export function detectForeignFormat(
  kind: "BIBLIOGRAPHY" | "DATASET",
  text: string,
  extension: string,
): ForeignFormat | undefined {
  const prefix = text.slice(0, SIGNATURE_LENGTH);
  const isExpected = kind === "BIBLIOGRAPHY" ? BIBTEX_ENTRY.test(text) : TOML_START.test(prefix);
  if (isExpected) return undefined;
  return SIGNATURES.find(([, signature]) => signature.test(prefix))?.[0] ??
    FORMAT_BY_EXTENSION.get(extension) ?? detectDelimitedFormat(prefix);
}

/** A table has one delimiter in both of its first two rows. Comment lines and malformed BibTeX entries are ignored. */
function detectDelimitedFormat(text: string): ForeignFormat | undefined {
  const rows = text.split(/[\r\n]+/).filter((line) => /^\s*[^\s%#]/.test(line)).slice(0, 2);
  if (rows.length < 2 || /^\s*@/.test(rows[0])) return undefined;
  if (rows.every((row) => row.trim().includes("\t"))) return "TSV";
  return rows.every((row) => /[,;]\S|[,;]$/.test(row)) ? "CSV" : undefined;
}
