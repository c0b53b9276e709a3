/**
 * Renders the saturation table, the table of sources and the matrix.
 *
 * @module
 */

import { reflowText } from "../../compiler/analysis/mod.ts";
import type { Language } from "../../compiler/base/mod.ts";
import { expandMatrixRows } from "../../compiler/formats/tables/mod.ts";
import type { MatrixCell, MatrixData, SaturationData, SourceTableData } from "../../compiler/mod.ts";
import { replaceControlCharacters, sanitizeLine, wrapToWidth } from "../terminal/terminal.ts";
import { formatBar, getGridWidth, type Grid } from "./grid.ts";
import { formatExcerptCount, formatInteger, formatPercentage, formatQuantity } from "./number_format.ts";
import type { RenderOptions } from "./render_options.ts";
import { createTableRenderers, formatGroupName, TABLE_MESSAGES } from "./table_renderers.ts";

const MESSAGES = {
  en: {
    source: "Source",
    saturation: ["Excerpts", "Codes", "New", "Cumulative"],
    sources: ["Sources", "Excerpts", "Codes"],
    matrix: ["Code", "Excerpts"],
    formatLastNew: (position: number) => `The last new code is in source ${position}.`,
    loadOrder: "The sources are in the order of the project's files; `--order FIELD` sorts them.",
    matrixCounts: "The numbers are distinct excerpts.",
    matrixPercentages: "The percentages are of the excerpts of each source or group.",
  },
  pt: {
    source: "Fonte",
    saturation: ["Trechos", "Códigos", "Novos", "Acumulados"],
    sources: ["Fontes", "Trechos", "Códigos"],
    matrix: ["Código", "Trechos"],
    formatLastNew: (position: number) => `O último código novo está na fonte ${position}.`,
    loadOrder: "As fontes estão na ordem dos arquivos do projeto; `--order CAMPO` as ordena.",
    matrixCounts: "Os números são trechos distintos.",
    matrixPercentages: "As porcentagens são dos trechos de cada fonte ou grupo.",
  },
};

const BAR_WIDTH = 24;

const formatFieldHeader = (field: string, language: Language) =>
  field === "source" ? MESSAGES[language].source : field;

export const SATURATION_RENDERERS = createTableRenderers<SaturationData>({
  toTable: (data) => ({ kind: "saturation", data }),
  buildGrid({ order, rows }, { language }) {
    const { source, saturation } = MESSAGES[language];
    const orderHeaders = order === undefined || order === "source" ? [] : [order];
    return {
      labelColumnCount: 2 + orderHeaders.length,
      header: [
        "#",
        source,
        ...orderHeaders,
        ...saturation,
        ...rows[0].cumulativePercent === undefined ? [] : ["%"],
      ],
      rows: rows.map((row, index) => [
        String(index + 1),
        row.source,
        ...orderHeaders.map(() => formatGroupName(row.value, language)),
        ...[row.items, row.codes, row.newCodes, row.cumulativeCodes].map((count) =>
          formatInteger(count, language)
        ),
        ...row.cumulativePercent === undefined ? [] : [formatPercentage(row.cumulativePercent, language)],
      ]),
    };
  },
  formatBar: ({ rows, count }, index) =>
    formatBar(rows[index].cumulativeCodes / (count.codes || 1), BAR_WIDTH),
  formatCaption({ order, rows, count }, language) {
    const { formatLastNew, loadOrder } = MESSAGES[language];
    return [
      `${formatQuantity(count.codes, "code", language)}.`,
      TABLE_MESSAGES[language].formatTotal(formatExcerptCount(count, language)),
      ...count.codes > 0 ? [formatLastNew(rows.findLastIndex(({ newCodes }) => newCodes > 0) + 1)] : [],
      ...order === undefined && rows.length > 1 ? [loadOrder] : [],
    ].join(" ");
  },
});

export const SOURCE_TABLE_RENDERERS = createTableRenderers<SourceTableData>({
  toTable: (data) => ({ kind: "sources", data }),
  buildGrid({ by, rows, count }, { language }) {
    const hasPercentages = rows[0].itemsPercent !== undefined;
    const [sourceHeader, itemHeader, codeHeader] = MESSAGES[language].sources;
    const formatCells = (value: number, percentage = 100) => [
      formatInteger(value, language),
      ...hasPercentages ? [formatPercentage(percentage, language)] : [],
    ];
    const percentHeaders = hasPercentages ? ["%"] : [];
    const totalRow: SourceTableData["rows"][number] = { ...count, value: "Total" };
    return {
      labelColumnCount: 1,
      header: [
        formatFieldHeader(by, language),
        sourceHeader,
        ...percentHeaders,
        itemHeader,
        ...percentHeaders,
        codeHeader,
      ],
      rows: [...rows, totalRow].map((row) => [
        formatGroupName(row.value, language),
        ...formatCells(row.sources, row.sourcesPercent),
        ...formatCells(row.items, row.itemsPercent),
        formatInteger(row.codes, language),
      ]),
    };
  },
  formatCaption: ({ count }, language) =>
    TABLE_MESSAGES[language].formatTotal(formatExcerptCount(count, language)),
});

function formatMatrixCell({ values, items, itemsPercent }: MatrixCell, language: Language): string {
  if (values) return values.join(" • ");
  return itemsPercent === undefined
    ? formatInteger(items, language)
    : formatPercentage(itemsPercent, language);
}

/** Has a column for each code if that fits in `width`, and otherwise a line for each cell. */
function buildMatrixGrid(matrix: MatrixData, { language, width }: RenderOptions): Grid {
  const { by, codes, cell, rows } = matrix;
  const header = [formatFieldHeader(by, language), ...codes];
  const formatCell = (cell: MatrixCell) => formatMatrixCell(cell, language);
  if (getGridWidth({ labelColumnCount: 1, header, rows: [] }) <= width) {
    return {
      labelColumnCount: cell === undefined ? 1 : header.length,
      header,
      rows: expandMatrixRows(
        matrix,
        TABLE_MESSAGES[language].none,
        cell === undefined ? "0" : "",
        formatCell,
      ),
    };
  }
  return {
    labelColumnCount: 2,
    header: [header[0], ...MESSAGES[language].matrix],
    rows: rows.flatMap(({ value, cells }) =>
      cells.map((cell) => [formatGroupName(value, language), cell.code, formatCell(cell)])
    ),
  };
}

/** Free text does not fit in the columns of a terminal, so it is listed by row and then by code. */
function* renderMatrixListing(
  { rows }: MatrixData,
  { language, colorize, width }: RenderOptions,
): Generator<string> {
  for (const { value, cells } of rows) {
    const filledCells = cells.filter(({ values }) => values!.length > 0);
    if (filledCells.length === 0) continue;
    yield `${colorize("bold", sanitizeLine(formatGroupName(value, language)))}\n`;
    for (const { code, values } of filledCells) {
      yield `  ${colorize("cyan", sanitizeLine(code))}\n`;
      for (const text of values!) {
        yield `    • ${
          wrapToWidth(replaceControlCharacters(reflowText(text)), width - 6).join("\n      ")
        }\n`;
      }
    }
    yield "\n";
  }
}

export const MATRIX_RENDERERS = createTableRenderers<MatrixData>({
  toTable: (data) => ({ kind: "matrix", data }),
  buildGrid: buildMatrixGrid,
  renderListing: (matrix, options) =>
    matrix.cell === undefined ? undefined : renderMatrixListing(matrix, options),
  formatCaption({ count, cell, rows }, language) {
    const total = TABLE_MESSAGES[language].formatTotal(formatExcerptCount(count, language));
    if (cell !== undefined || rows.length === 0) return total;
    const hasPercentages = rows.some(({ cells }) => cells[0]?.itemsPercent !== undefined);
    return `${total} ${MESSAGES[language][hasPercentages ? "matrixPercentages" : "matrixCounts"]}`;
  },
});

/** With `--wide`, a matrix of counts keeps its columns whatever the width of the terminal. */
export const WIDE_MATRIX_RENDERERS: typeof MATRIX_RENDERERS = {
  ...MATRIX_RENDERERS,
  text: (matrix, options) =>
    MATRIX_RENDERERS.text(matrix, matrix.cell === undefined ? { ...options, width: Infinity } : options),
};
