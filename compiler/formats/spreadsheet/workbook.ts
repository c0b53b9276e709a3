/** Reads the cells of one worksheet as text. */

import { readXlsx } from "hucre/xlsx";
import { SynesisError } from "../../base/errors.ts";
import { type LocalizedText, quoteList, quoteText } from "../../base/i18n.ts";
import { foldCaseAndAccents } from "../../base/strings.ts";
import { assertTextSizeLimit, listZipEntries } from "../zip.ts";

type Sheet = Awaited<ReturnType<typeof readXlsx>>["sheets"][number];
type CellValue = Sheet["rows"][number][number];

export async function readWorksheet(
  bytes: Uint8Array,
  fileName: string,
  sheetName: string | undefined,
): Promise<{ records: string[][]; omissions: LocalizedText[] }> {
  const throwUnreadableError = ({ message }: Error): never => {
    throw new SynesisError("invalid-file", {
      en: `${
        quoteText(fileName)
      } cannot be read as a workbook (${message}). Save it as .xlsx, without a password`,
      pt: `${
        quoteText(fileName)
      } não pode ser lido como planilha (${message}). Salve-o como .xlsx, sem senha`,
    });
  };
  const entries = await listZipEntries(bytes).catch(throwUnreadableError);
  assertTextSizeLimit(entries.reduce((sum, { size }) => sum + size, 0));
  const workbook = await readXlsx(bytes, { readStyles: true }).catch(throwUnreadableError);
  const sheets = workbook.sheets.filter(({ rows }) => rows.some((row) => row.some(isFilled)));
  if (sheets.length === 0) return { records: [], omissions: [] };

  const sheet = selectSheet(sheets, fileName, sheetName);
  const otherNames = quoteList(sheets.filter((other) => other !== sheet).map(({ name }) => name));
  return {
    records: toRecords(sheet),
    omissions: otherNames
      ? [{ en: `Sheets left out: ${otherNames}`, pt: `Abas deixadas de fora: ${otherNames}` }]
      : [],
  };
}

function isFilled(value: CellValue): boolean {
  return (value ?? "") !== "";
}

/** Without `sheetName`, a hidden sheet or one of notes yields to a visible sheet with a table. */
function selectSheet(sheets: Sheet[], fileName: string, sheetName: string | undefined): Sheet {
  const visibleSheets = sheets.filter(({ hidden, veryHidden }) => !hidden && !veryHidden);
  const tableSheets = visibleSheets.filter(({ rows }) =>
    rows.filter((row) => row.filter(isFilled).length > 1).length > 1
  );
  const matches = sheetName === undefined
    ? tableSheets.length > 0 ? tableSheets : visibleSheets
    : sheets.filter(({ name }) => foldCaseAndAccents(name) === foldCaseAndAccents(sheetName));
  if (matches.length === 1) return matches[0];
  const names = quoteList(sheets.map(({ name }) => name));
  throw new SynesisError("invalid-argument", (formatOption) => ({
    en: `${quoteText(fileName)} has the sheets ${names}. Name one with \`${formatOption("sheet")} NAME\``,
    pt: `${quoteText(fileName)} tem as abas ${names}. Indique uma com \`${formatOption("sheet")} NOME\``,
  }));
}

function toRecords({ rows, cells, merges = [] }: Sheet): string[][] {
  const records = rows.map((row, rowIndex) =>
    row.map((value, columnIndex) =>
      typeof value === "number"
        ? formatNumber(value, cells?.get(`${rowIndex},${columnIndex}`)?.style?.numFmt)
        : value instanceof Date
        ? formatDate(value)
        : typeof value === "boolean"
        ? String(value).toUpperCase()
        : value ?? ""
    )
  );
  // A vertically merged cell is the value of each row that it spans.
  for (const { startRow, endRow, startCol } of merges) {
    for (const record of records.slice(startRow + 1, endRow + 1)) {
      if (startCol < record.length) record[startCol] = records[startRow][startCol];
    }
  }
  return records;
}

/** Applies the number formats that change the meaning: leading zeros and percentages. Excel keeps 15 digits. */
function formatNumber(value: number, format = ""): string {
  const round = (number: number) =>
    String(Number.isInteger(number) ? BigInt(number) : Number(number.toPrecision(15)));
  if (format.endsWith("%")) return `${round(value * 100)}%`;
  return /^0+$/.test(format) && value >= 0 ? round(value).padStart(format.length, "0") : round(value);
}

/** Returns ISO 8601 text, without the time at midnight, and without the date for a time of day. */
function formatDate(date: Date): string {
  if (Number.isNaN(date.getTime())) return "";
  const [day, time] = new Date(Math.round(date.getTime() / 1000) * 1000).toISOString().split(/[T.]/);
  return /^1899-12-3/.test(day) ? time : time === "00:00:00" ? day : `${day} ${time}`;
}
