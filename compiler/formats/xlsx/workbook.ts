/**
 * Serializes tables as an XLSX workbook, within Excel's limits and without truncating text.
 *
 * @module
 */

import { readXlsx, writeXlsx } from "hucre/xlsx";
import { SynesisError } from "../../base/errors.ts";
import type { Output } from "../../vfs/output.ts";
import type { Cell, Table } from "../tables/table.ts";
import { createZip, listZipEntries } from "../zip.ts";
import { CellPartWriter, PLACEHOLDER_ROWS, type SheetCells } from "./cell_parts.ts";
import { Grid } from "./grid.ts";

const MAX_ROW_COUNT = 1_048_576;
const MAX_COLUMN_COUNT = 16_384;
const MAX_COLUMN_WIDTH = 50;

/** Replaces the current time, so that the output is reproducible. */
const FIXED_TIMESTAMP = new Date("2000-01-01T00:00:00Z");

const SHARED_STRINGS_PART = "xl/sharedStrings.xml";

/** A table whose `rows` are iterated once. */
export interface Sheet extends Omit<Table, "rows"> {
  readonly rows: Iterable<readonly Cell[]>;
}

export async function serializeWorkbook(
  tables: readonly Sheet[],
  { freezesHeaders = false } = {},
): Promise<Uint8Array> {
  const properties = { created: FIXED_TIMESTAMP, modified: FIXED_TIMESTAMP };
  if (tables.length === 0) return await writeXlsx({ sheets: [{ name: "Empty", rows: [] }], properties });
  const sheetCells = tables.map(readCells);
  const sheets = tables.map((table, index) => ({
    name: table.name,
    columns: sheetCells[index].columns.map(({ maxLength }) => ({
      width: Math.min(maxLength + 2, MAX_COLUMN_WIDTH),
      ...table.wrapsText && { style: { alignment: { wrapText: true, vertical: "top" as const } } },
    })),
    rows: PLACEHOLDER_ROWS,
    ...freezesHeaders && { freezePane: { rows: 1, columns: 1 } },
  }));
  return await replacePlaceholders(await writeXlsx({ sheets, properties }), sheetCells);
}

function readCells({ name, columns, rows }: Sheet): SheetCells {
  const grid = new Grid(columns.map(({ header }) => header));
  for (const row of rows) {
    grid.appendRow(row);
    assertRowLimit(name, grid.rowCount);
  }
  const gridColumns = grid.buildColumns();
  assertColumnLimit(name, gridColumns.length);
  return { columns: gridColumns, values: grid.values, rowCount: grid.rowCount + 1 };
}

async function replacePlaceholders(
  skeleton: Uint8Array,
  sheetCells: readonly SheetCells[],
): Promise<Uint8Array> {
  const parts = new Map<string, Output>();
  for (const { name, read } of await listZipEntries(skeleton)) parts.set(name, await read());
  // A replaced part moves to the end of the archive.
  const replacePart = (name: string, streamPart: (skeletonXml: string) => Output) => {
    const skeletonXml = new TextDecoder().decode(parts.get(name) as Uint8Array);
    parts.delete(name);
    parts.set(name, streamPart(skeletonXml));
  };
  const writer = new CellPartWriter();
  sheetCells.forEach((cells, index) =>
    replacePart(`xl/worksheets/sheet${index + 1}.xml`, (xml) => writer.streamWorksheet(xml, cells))
  );
  replacePart(SHARED_STRINGS_PART, (xml) => writer.streamSharedStrings(xml));
  return await createZip(parts);
}

/** Returns false after a spreadsheet program has saved the workbook, since it may then contain user edits. */
export async function isExportedWorkbook(
  bytes: Uint8Array,
  isExportedHeader: (header: string) => boolean,
): Promise<boolean> {
  try {
    const { properties } = await readXlsx(bytes, { sheets: () => false });
    if (properties?.modified?.getTime() === FIXED_TIMESTAMP.getTime()) return true;
    if (properties?.creator !== "openpyxl" || properties.lastModifiedBy) return false;
    const { sheets } = await readXlsx(bytes, { sheets: [0], maxRows: 1 });
    return isExportedHeader(sheets[0].rows[0].join(","));
  } catch {
    return false;
  }
}

export function assertRowLimit(sheet: string, dataRowCount: number): void {
  if (dataRowCount < MAX_ROW_COUNT) return;
  throw new SynesisError("limit-exceeded", (formatOption) => ({
    en: `The sheet \`${sheet}\` would have more than Excel's 1,048,576 rows. Export CSV instead, with \`${
      formatOption("bom")
    }\` if Excel is to read it.`,
    pt: `A planilha \`${sheet}\` passaria das 1.048.576 linhas do Excel. Exporte em CSV, com \`${
      formatOption("bom")
    }\` se for lê-lo no Excel.`,
  }));
}

function assertColumnLimit(sheet: string, columnCount: number): void {
  if (columnCount <= MAX_COLUMN_COUNT) return;
  throw new SynesisError("limit-exceeded", {
    en: `The sheet \`${sheet}\` would have more than Excel's 16,384 columns. Use CSV instead.`,
    pt: `A planilha \`${sheet}\` passaria das 16.384 colunas do Excel. Use CSV.`,
  });
}
