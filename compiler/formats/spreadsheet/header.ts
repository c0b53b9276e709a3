/** Separates the title rows, the header rows and the data rows of a table, and names its columns. */

import { SynesisError } from "../../base/errors.ts";
import { type LocalizedText, quoteList, quoteText } from "../../base/i18n.ts";
import { collapseWhitespace } from "../../base/strings.ts";
import { type InputRow, type InputTable, toHeaderKey } from "../../import/input_table.ts";

/** The number of leading rows that determine the width of the table. */
const SAMPLE_ROW_COUNT = 50;
/** What SurveyMonkey writes below a question that has a single column. */
const RESPONSE_MARKER = /^(?:open-ended(?:\sresponse)?|response|resposta(?:\saberta)?)$/i;
const TOTAL_LABEL = /^(?:(?:grand )?totals?|total geral|sum|soma|average|mean|média):?$/i;

interface Header {
  readonly rowCount: number;
  readonly names: readonly string[];
  readonly titles?: readonly string[];
  readonly importIds?: readonly string[];
}

export function buildTable(fileName: string, records: readonly string[][]): InputTable {
  const allRows = records.map((cells, index) => ({
    number: index + 1,
    cells: cells.map((cell) => cell.trim()),
  }))
    .filter(({ cells }) => cells.some(Boolean));
  const titleRows = allRows.splice(0, countTitleRows(allRows));
  const header = parseHeader(allRows);
  const headerRows = allRows.splice(0, header.rowCount);
  // Concatenated exports repeat their header.
  const rows = allRows.filter(({ cells }) =>
    cells.length < 2 ||
    !headerRows.some((row) => cells.every((cell, index) => cell === (row.cells[index] ?? "")))
  );
  const columnCount = Math.max(...headerRows.map(({ cells }) => cells.length));
  if (rows.length > 1 && isRuleRow(rows[0])) titleRows.push(rows.shift()!);
  const footerRows = rows.splice(
    rows.findLastIndex((row, index) => index === 0 || !isFooterRow(row, rows[0])) + 1,
  );
  if (rows.length === 0) {
    throw new SynesisError("invalid-file", {
      en: `${quoteText(fileName)} has no rows below a header`,
      pt: `${quoteText(fileName)} não tem linhas abaixo de um cabeçalho`,
    });
  }
  assertRowWidths(fileName, rows, columnCount);

  const titleCounts = new Map<string, number>();
  const columns = Array.from({ length: columnCount }, (_, index) => index)
    .filter((index) => header.names[index] || rows.some(({ cells }) => cells[index]))
    .map((index) => {
      const name = collapseWhitespace(header.names[index] || `Column ${index + 1}`);
      const title = collapseWhitespace(header.titles?.[index] ?? "") || name;
      const occurrence = (titleCounts.get(title) ?? 0) + 1;
      titleCounts.set(title, occurrence);
      const uniqueTitle = occurrence === 1 ? title : `${title} (${occurrence})`;
      return { index, name, title: uniqueTitle, importId: header.importIds?.[index] };
    });
  return { fileName, columns, rows, omissions: describeSkippedRows([...titleRows, ...footerRows]) };
}

function countFilledCells(cells: readonly string[]): number {
  return cells.filter(Boolean).length;
}

/** A title row has one cell, or a label and its value above a wider table. */
function countTitleRows(rows: readonly InputRow[]): number {
  const filledCounts = rows.slice(0, SAMPLE_ROW_COUNT).map(({ cells }) => countFilledCells(cells));
  const width = Math.max(...filledCounts);
  const isTitle = (count: number, index: number) => {
    const { cells } = rows[index];
    const firstIndex = cells.findIndex(Boolean);
    const isLabeledValue = count === 2 && Boolean(cells[firstIndex + 1]) &&
      (cells[firstIndex].endsWith(":") || /\d/.test(cells[firstIndex + 1]) || width > 4);
    return count < width && (count === 1 || isLabeledValue) && !hasSubheader(rows.slice(index, index + 2));
  };
  const titleCount = Math.max(0, filledCounts.findIndex((count, index) => !isTitle(count, index)));
  // The last row is data, even if the header above it lacks a name.
  return titleCount === rows.length - 1 ? 0 : titleCount;
}

function isRuleRow({ cells }: InputRow): boolean {
  return cells.length > 1 && cells.every((cell) => /^[-=_]*$/.test(cell)) || /^`{3}$/.test(cells.join(""));
}

/** A footer is a rule, a row of totals, or a note below a column whose values are single words. */
function isFooterRow(row: InputRow, firstRow: InputRow): boolean {
  const [label, ...values] = row.cells.filter(Boolean);
  const isNote = values.length === 0 && label === row.cells[0] && /^[#*]|: |(?:\s.*){3}/s.test(label) &&
    countFilledCells(firstRow.cells) > 1 && /^\S+$/.test(firstRow.cells[0]);
  const isTotal = TOTAL_LABEL.test(label) && values.length > 0 &&
    values.every((value) => /^[-\d.,% ]+$/.test(value));
  return isNote || isTotal || isRuleRow(row);
}

function parseHeader(rows: readonly InputRow[]): Header {
  const [first = [], second = [], third = []] = rows.slice(0, 3).map(({ cells }) => cells);
  const parseImportIds = (cells: readonly string[]) =>
    cells.map((cell) => /^\{["']ImportId["']: ?["']([^"']*)/.exec(cell)?.[1] ?? "");
  const importIds = parseImportIds(third);
  if (importIds.some(Boolean)) return { rowCount: 3, names: first, titles: second, importIds };
  if (parseImportIds(second).some(Boolean)) {
    return { rowCount: 2, names: first, importIds: parseImportIds(second) };
  }
  if (first[0] === "V1" && /^response ?id$/i.test(second[0] ?? "")) {
    const names = first.map((name, index) => /^V\d+$/.test(name) ? second[index] : name);
    return { rowCount: 2, names, titles: second };
  }
  if (hasSubheader(rows) || hasGroupHeader(rows)) {
    return { rowCount: 2, names: joinHeaderRows(first, second) };
  }
  const restatedNames = first.filter((name, index) =>
    name.length > 3 && name !== second[index] && toHeaderKey(name) === toHeaderKey(second[index] ?? "") &&
    /date|id$/i.test(name)
  );
  return restatedNames.length > 0
    ? { rowCount: 2, names: first, titles: second }
    : { rowCount: 1, names: first };
}

/** Whether the second row names the options of the questions in the first, and is blank below the id. */
function hasSubheader([first, second]: readonly InputRow[]): boolean {
  if (!second) return false;
  if (second.cells.some((cell, index) => first.cells[index] && /^open-ended\sresponse$/i.test(cell))) {
    return true;
  }
  const firstIndex = first.cells.findIndex(Boolean);
  if (second.cells[firstIndex] && second.cells[firstIndex] !== first.cells[firstIndex]) return false;
  if (second.cells.slice(0, firstIndex).some(Boolean)) return false;
  return second.cells.some((cell, index) =>
    first.cells[index]
      ? RESPONSE_MARKER.test(cell)
      : cell && first.cells[index - 1] && second.cells[index - 1] && index > firstIndex + 1
  );
}

/** Whether the first row labels groups of columns, and the second names every column, unlike a row of data. */
function hasGroupHeader([first, second, third]: readonly InputRow[]): boolean {
  if (!third) return false;
  const names = second.cells.filter(Boolean);
  const spannedCount = second.cells.filter((cell, index) => cell && !first.cells[index]).length;
  return spannedCount >= 2 && spannedCount * 3 >= names.length && new Set(names).size * 2 > names.length &&
    names.length >= countFilledCells(third.cells) && names.every((name) => /^\p{L}/u.test(name)) &&
    !names.some((name, index) => name === third.cells[index]) && !/\d/.test(names[0]);
}

/** A blank cell of `groups` continues the group on its left. An option is appended as `Question [option]`. */
function joinHeaderRows(groups: readonly string[], options: readonly string[]): string[] {
  const isOptionRowComplete = groups.every((group, index) =>
    !group || options[index] && options[index] !== group
  );
  let group = "";
  return Array.from({ length: Math.max(groups.length, options.length) }, (_, index) => {
    const option = options[index] ?? "";
    if (!groups[index] && !option) return "";
    group = groups[index] || group;
    if (!option || option === group || RESPONSE_MARKER.test(option)) return group;
    return isOptionRowComplete || !group ? option : `${group} [${option}]`;
  });
}

function assertRowWidths(fileName: string, rows: readonly InputRow[], columnCount: number): void {
  const row = rows.find(({ cells }) => cells.findLastIndex(Boolean) >= columnCount);
  if (!row) return;
  const [name, cellCount] = [quoteText(fileName), row.cells.length];
  throw new SynesisError("invalid-file", {
    en: `Row ${row.number} of ${name} has ${cellCount} cells, and its header has ${columnCount}. ` +
      "Put a cell that contains the separator in double quotes",
    pt: `A linha ${row.number} de ${name} tem ${cellCount} células, e o cabeçalho tem ${columnCount}. ` +
      "Ponha entre aspas duplas a célula que contém o separador",
  });
}

function describeSkippedRows(rows: readonly InputRow[]): LocalizedText[] {
  if (rows.length === 0) return [];
  const suffix = `${rows.length} (${quoteList(rows.map(({ cells }) => cells.filter(Boolean).join(" ")))})`;
  return [{
    en: `Title and footer rows left out: ${suffix}`,
    pt: `Linhas de título e de rodapé deixadas de fora: ${suffix}`,
  }];
}
