// @ts-types="@types/d3-dsv"
import { csvFormatRow } from "d3-dsv";
import type { Scale } from "../../model/field_spec.ts";
import { isNumber } from "../../syntax/names.ts";
import type { Cell, StreamedTable } from "../tables/table.ts";

/** Leading characters that make a spreadsheet program evaluate a cell as a formula. */
const FORMULA_PREFIXES = new Set("=+-@\t\r");

/** Yields the header record and then one record for each row, each terminated by CRLF. */
export function* formatCsvRecords(
  { columns, rows }: Pick<StreamedTable, "columns" | "rows">,
): Generator<string> {
  yield `${csvFormatRow(columns.map(({ header }) => escapeFormula(header)))}\r\n`;
  for (const row of rows) {
    yield `${csvFormatRow(row.map((cell, index) => escapeFormula(cell, columns[index].scale)))}\r\n`;
  }
}

/** Without a byte order mark, Excel decodes a UTF-8 file with the system's legacy encoding. */
export function* prependBom(records: Iterable<string>): Generator<string> {
  yield "\ufeff";
  yield* records;
}

/** Prefixes formula-like text with `'`. A valid negative score is exempt, so that R and pandas parse it as a number. */
function escapeFormula(cell: Cell, scale?: Scale): string {
  if (typeof cell === "number") return String(cell);
  return FORMULA_PREFIXES.has(cell.charAt(0)) && !(scale && isValidScore(scale, cell)) ? `'${cell}` : cell;
}

function isValidScore({ min, max, isInteger }: Scale, text: string): boolean {
  const score = Number(text);
  return isNumber(text) && min <= score && score <= max && (!isInteger || Number.isInteger(score));
}
