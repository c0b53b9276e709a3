/** The limits of an import. It holds the XML tree, at 350 bytes for each tag, and 3 KB for each selection. */

import { countSubstring } from "../../base/collections.ts";
import { SynesisError } from "../../base/errors.ts";
import { assertTextSizeLimit } from "../zip.ts";

export const MAX_IMPORT_BYTES = 256 * 2 ** 20;
export const MAX_TAG_COUNT = 5_000_000;
const MAX_SELECTION_COUNT = 600_000;

export function assertImportSizeLimit(size: number): void {
  assertTextSizeLimit(size, MAX_IMPORT_BYTES);
}

export function assertTagLimit(xml: string): void {
  if (countSubstring("<", xml) <= MAX_TAG_COUNT) return;
  throw new SynesisError("limit-exceeded", {
    en: "The file has more than 5,000,000 XML tags, which is the limit",
    pt: "O arquivo tem mais de 5.000.000 de tags XML, que é o limite",
  });
}

export function assertSelectionLimit(selectionCount: number): void {
  if (selectionCount <= MAX_SELECTION_COUNT) return;
  throw new SynesisError("limit-exceeded", {
    en: "The file has more than 600,000 selections, which is the limit",
    pt: "O arquivo tem mais de 600.000 seleções, que é o limite",
  });
}
