/**
 * Reads a `.csv`, `.tsv` or `.xlsx` file as a table of text.
 *
 * @module
 */

import { getExtension } from "../../base/paths.ts";
import type { InputTable } from "../../import/input_table.ts";
import { decodeText } from "../decode.ts";
import { parseDelimitedText } from "./delimited.ts";
import { buildTable } from "./header.ts";

export interface TableReadOptions {
  readonly encoding?: string;
  /** The name of the worksheet, if the workbook has several tables. */
  readonly sheet?: string;
}

export async function readTable(
  bytes: Uint8Array,
  fileName: string,
  { encoding, sheet }: TableReadOptions = {},
): Promise<InputTable> {
  if (getExtension(fileName) !== ".xlsx") {
    return buildTable(fileName, parseDelimitedText(decodeText(bytes, fileName, encoding), fileName));
  }
  const { readWorksheet } = await import("./workbook.ts");
  const { records, omissions } = await readWorksheet(bytes, fileName, sheet);
  const table = buildTable(fileName, records);
  return { ...table, omissions: [...omissions, ...table.omissions] };
}
