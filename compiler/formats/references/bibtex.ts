/** Reads and writes BibTeX entries. */

import { countSubstring } from "../../base/collections.ts";
import { SynesisError } from "../../base/errors.ts";
import { quoteText } from "../../base/i18n.ts";
import { Bibliography, DecodedEntry } from "../../model/bibliography.ts";
import { parseBibtex } from "../../syntax/bibtex/parse.ts";
import { TextFile } from "../../text/text_file.ts";
import { type ReferenceEntry, removeEmailAddresses } from "./entry.ts";

/** The problems after which an entry or some of its fields are missing from the tree. */
const LOSSY_PROBLEM = /^(?:unclosed-entry|unexpected|missing-key|oversized-macro|premature-close)$/;

/** Expands macros and `crossref`, so that each entry is independent of the rest of its file. */
export function readBibtex(text: string, fileName: string): ReferenceEntry[] {
  const tree = parseBibtex(text);
  const problem = tree.problems.find(({ kind, keys }) =>
    LOSSY_PROBLEM.test(kind) || keys?.some((key) => tree.malformedKeys.includes(key))
  );
  if (problem) {
    const lineNumber = countSubstring("\n", text.slice(0, problem.start)) + 1;
    throw new SynesisError("invalid-file", {
      en: `${
        quoteText(fileName)
      } has a malformed BibTeX entry at line ${lineNumber}. Check its key and braces`,
      pt: `${
        quoteText(fileName)
      } tem uma entrada BibTeX malformada na linha ${lineNumber}. Confira a chave e os delimitadores`,
    });
  }
  const bibliography = new Bibliography([{ file: new TextFile(fileName, text), tree }], true);
  return tree.entries.map((entry) => ({
    type: entry.type,
    key: entry.key.text,
    fields: Object.fromEntries(
      new DecodedEntry(entry, bibliography).rawFields.entries()
        .filter(([name]) => !/^crossref$|e-?mail/.test(name))
        .map(([name, value]) => [name.replace(/[^\w-]/g, "_"), removeEmailAddresses(name, value)]),
    ),
  }));
}

export function formatEntry({ type, fields }: ReferenceEntry, key: string): string {
  // The Python toolchain starts an entry at any line that begins with `@`, and reads `\}` as an escape.
  const lines = Object.entries(fields).map(([name, value]) =>
    `  ${name} = {${value.replace(/\n[ \t]*@/g, "\n{@}")}${value.endsWith("\\") ? " " : ""}},\n`
  );
  return `@${type}{${key},\n${lines.join("")}}\n`;
}
