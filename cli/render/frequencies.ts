/**
 * Renders frequency tables. Text and Markdown have a column per group if the groups fit, and a line otherwise.
 *
 * @module
 */

import {
  computePercentage,
  type Count,
  flattenGroups,
  type FrequencyRow,
  type FrequencyTable,
  getLabelColumns,
  getMeasures,
  type LabelColumn,
  toStreamedTableData,
} from "../../compiler/analysis/mod.ts";
import type { Language } from "../../compiler/base/mod.ts";
import { formatCsvRecords } from "../../compiler/formats/csv/mod.ts";
import { type Document, serializeJson } from "../../compiler/formats/json/mod.ts";
import { assertCellLimit, buildAnalysisTable } from "../../compiler/formats/tables/mod.ts";
import { wrapToWidth } from "../terminal/terminal.ts";
import { formatBar, getGridWidth, type Grid, renderAlignedGrid, renderMarkdownGrid } from "./grid.ts";
import { formatExcerptCount, formatInteger, formatPercentage } from "./number_format.ts";
import type { Renderers, RenderOptions } from "./render_options.ts";
import { formatGroupName, TABLE_MESSAGES } from "./table_renderers.ts";

const MESSAGES = {
  en: {
    codes: ["Code"],
    cooccurrence: ["Code", "With"],
    relations: ["From", "Relation", "To"],
    counts: ["Excerpts", "Sources"],
    label: "Label",
    withDescendants: "With narrower",
    base: "All counted",
    percentages: "Percentages are of all the counted excerpts or sources of a group, or else of the table.",
    percentPairs: "A cell such as 20% (50%) means 20% of those excerpts and 50% of those sources.",
    pairs: "A cell such as 5 (2) means 5 distinct excerpts from 2 distinct sources.",
    empty: "There is nothing to list.",
  },
  pt: {
    codes: ["Código"],
    cooccurrence: ["Código", "Com"],
    relations: ["De", "Relação", "Para"],
    counts: ["Trechos", "Fontes"],
    label: "Rótulo",
    withDescendants: "Com específicos",
    base: "Todos os contados",
    percentages: "As porcentagens são de todos os trechos ou fontes contados no grupo, ou então na tabela.",
    percentPairs: "Uma célula como 20% (50%) indica 20% desses trechos e 50% dessas fontes.",
    pairs: "Uma célula como 5 (2) indica 5 trechos distintos de 2 fontes distintas.",
    empty: "Não há nada a listar.",
  },
};

/** A table with more groups uses long format. */
const MAX_GROUP_COLUMNS = 24;
const MAX_BAR_WIDTH = 30;

export const TABLE_RENDERERS: Renderers<FrequencyTable> = {
  *text(table, options) {
    const { language, colorize, width } = options;
    const grids = buildGroupGrids(table, language, width);
    for (const grid of grids ?? []) {
      yield* renderAlignedGrid(grid, colorize);
      yield "\n";
    }
    if (!grids) {
      yield* renderWithBars(buildLongGrid(table, language), table, options);
      yield "\n";
    }
    yield `${wrapToWidth(formatCaption(table, grids !== undefined, language), width).join("\n")}\n`;
  },

  *markdown(table, { language }) {
    const grids = buildGroupGrids(table, language, Infinity);
    for (const grid of grids ?? [buildLongGrid(table, language)]) {
      yield* renderMarkdownGrid(grid);
      yield "\n";
    }
    yield `${formatCaption(table, grids !== undefined, language)}\n`;
  },

  csv: (data) => formatCsvRecords(buildAnalysisTable({ kind: "frequencies", data })),

  json: (table) => serializeJson(new Map<string, Document>(Object.entries(toStreamedTableData(table)))),
};

/** The leading columns of a grid. A code column is followed by its labels, if any row has one. */
function getNameColumns(table: FrequencyTable, language: Language) {
  const messages = MESSAGES[language];
  const labelColumns = getLabelColumns(table).filter(({ getLabel }) => table.rows.some(getLabel));
  const insertLabels = (names: readonly string[], getCell: (column: LabelColumn) => string) => {
    const cells = names.slice();
    labelColumns.forEach((column, offset) => cells.splice(column.codeIndex + offset + 1, 0, getCell(column)));
    return cells;
  };
  return {
    header: insertLabels(messages[table.kind], () => messages.label),
    getCells: (row: FrequencyRow) => insertLabels(row.names, ({ getLabel }) => getLabel(row) ?? ""),
  };
}

function formatCaption(
  { count, rows, percent, wide, breakdown }: FrequencyTable,
  hasGroupColumns: boolean,
  language: Language,
): string {
  const messages = MESSAGES[language];
  const total = TABLE_MESSAGES[language].formatTotal(formatExcerptCount(count, language));
  if (rows.length === 0) return `${messages.empty} ${total}`;
  const hasPairs = !(wide && breakdown) && (hasGroupColumns || rows[0].withDescendants);
  return [
    total,
    ...percent ? [messages.percentages] : [],
    ...hasPairs ? [percent ? messages.percentPairs : messages.pairs] : [],
  ].join(" ");
}

/** Formats `count` as a percentage of `total`, if that is given. */
function formatMeasure(count: number, total: number | undefined, language: Language): string {
  return total === undefined
    ? formatInteger(count, language)
    : formatPercentage(computePercentage(count, total), language);
}

function formatCountPair(count: Count | undefined, total: Count | undefined, language: Language): string {
  if (!count?.items) return "-";
  return `${formatMeasure(count.items, total?.items, language)} (${
    formatMeasure(count.sources, total?.sources, language)
  })`;
}

/**
 * Returns the grids that have a column per group: with `wide`, one for each measure, and otherwise one of pairs.
 * Returns undefined if the table needs a long grid.
 */
function buildGroupGrids(table: FrequencyTable, language: Language, width: number): Grid[] | undefined {
  const { rows, breakdown, percent } = table;
  if (rows.length === 0) return [];
  if (!breakdown) return undefined;
  const usedRows = rows.filter(({ items }) => items > 0);
  if (!table.wide) {
    if (breakdown.groups.length > MAX_GROUP_COLUMNS) return undefined;
    const grid = buildGroupGrid(table, usedRows, language, {
      formatCell: (row, total) => formatCountPair(row, percent ? total : undefined, language),
      formatBase: (total) => formatCountPair(total, undefined, language),
    });
    return getGridWidth(grid) <= width ? [grid] : undefined;
  }
  const measures = getMeasures(table);
  assertCellLimit(rows.length * breakdown.groups.length * measures.length);
  const { counts, withDescendants } = MESSAGES[language];
  const parentRows = rows.filter((row) =>
    breakdown.getGroupRows(row).some(({ groupRow }) => groupRow.withDescendants?.items !== groupRow.items)
  );
  return measures.filter(({ includesDescendants }) => !includesDescendants || parentRows.length > 0)
    .map(({ unit, includesDescendants, getCount }) =>
      buildGroupGrid(table, includesDescendants ? parentRows : usedRows, language, {
        title: counts[unit === "items" ? 0 : 1] +
          (includesDescendants ? `, ${withDescendants.toLowerCase()}` : ""),
        formatCell: (row, total) =>
          formatMeasure(row ? getCount(row) : 0, percent ? total[unit] : undefined, language),
        formatBase: (total) => formatInteger(total[unit], language),
      })
    );
}

interface GroupGridLayout {
  readonly title?: string;
  /** `row` is undefined if the group does not contain it. `total` is the count of the group. */
  formatCell(row: FrequencyRow | undefined, total: Count): string;
  /** Formats a denominator, for the last row of a table of percentages. */
  formatBase(total: Count): string;
}

function buildGroupGrid(
  table: FrequencyTable,
  rows: readonly FrequencyRow[],
  language: Language,
  { title, formatCell, formatBase }: GroupGridLayout,
): Grid {
  const { groups, getGroupRows } = table.breakdown!;
  const { header: labels, getCells } = getNameColumns(table, language);
  const baseRow = [
    ...labels.map((_, index) => index === 0 ? MESSAGES[language].base : ""),
    ...[...groups, table.count].map(formatBase),
  ];
  return {
    title,
    labelColumnCount: labels.length,
    header: [...labels, ...groups.map(({ value }) => formatGroupName(value, language)), "Total"],
    rows: rows.map((row) => {
      const rowByGroup = new Map(getGroupRows(row).map(({ group, groupRow }) => [group, groupRow]));
      return [
        ...getCells(row),
        ...groups.map((group) => formatCell(rowByGroup.get(group), group)),
        formatCell(row, table.count),
      ];
    }).concat(table.percent ? [baseRow] : []),
  };
}

/** Builds a grid with a line per row, or per row and group if the table has groups. */
function buildLongGrid(table: FrequencyTable, language: Language): Grid {
  const { percent, breakdown, rows } = table;
  const messages = MESSAGES[language];
  const { header, getCells } = getNameColumns(table, language);
  const labels = breakdown ? [...header, breakdown.field] : header;
  return {
    labelColumnCount: labels.length,
    header: [
      ...labels,
      ...messages.counts.flatMap((title) => percent ? [title, "%"] : title),
      ...rows[0].withDescendants ? [messages.withDescendants] : [],
    ],
    rows: flattenGroups(table).map(({ groupRow, group }) => {
      const total = percent ? group ?? table.count : undefined;
      const cells = getCells(groupRow);
      if (group) cells.push(formatGroupName(group.value, language));
      for (const unit of ["items", "sources"] as const) {
        cells.push(formatInteger(groupRow[unit], language));
        if (total) cells.push(formatMeasure(groupRow[unit], total[unit], language));
      }
      if (groupRow.withDescendants) cells.push(formatCountPair(groupRow.withDescendants, total, language));
      return cells;
    }),
  };
}

function renderWithBars(
  grid: Grid,
  table: FrequencyTable,
  { colorize, width }: RenderOptions,
): Iterable<string> {
  const counts = flattenGroups(table).map(({ groupRow }) => groupRow.items);
  const barWidth = Math.max(Math.min(width - getGridWidth(grid) - 2, MAX_BAR_WIDTH), 8);
  const maxCount = counts.reduce((a, b) => Math.max(a, b));
  return renderAlignedGrid(grid, colorize, (row) => formatBar(counts[row] / maxCount, barWidth));
}
