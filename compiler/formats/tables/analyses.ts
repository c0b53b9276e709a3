/**
 * The rows and columns of `synesis table`, for CSV and Excel.
 *
 * @module
 */

import type { ComputedTable } from "../../analysis/computed_table.ts";
import { computePercentage, type Count, type FrequencyRow } from "../../analysis/frequencies.ts";
import type { MatrixCell, MatrixData } from "../../analysis/matrix.ts";
import { flattenGroups, type FrequencyTable, TABLES } from "../../analysis/table.ts";
import { getLabelColumns, getMeasures } from "../../analysis/table_data.ts";
import { SynesisError } from "../../base/errors.ts";
import { type Cell, createColumns, type Table } from "./table.ts";

const MAX_CELL_COUNT = 20_000_000;

/** The header of the column for the items that have no value. */
const NO_VALUE_HEADER = "(none)";

export function buildAnalysisTable({ kind, data }: ComputedTable): Table {
  switch (kind) {
    case "frequencies":
      return data.wide && data.breakdown ? buildWideTable(data) : buildLongTable(data);
    case "matrix":
      return buildMatrixTable(data);
    case "sources":
      return buildRecordTable(kind, data.rows, {
        group: "value",
        sources: "sources",
        items: "items",
        codes: "codes",
        ...data.rows[0]?.itemsPercent !== undefined &&
          { sources_percent: "sourcesPercent", items_percent: "itemsPercent" },
      });
    case "saturation":
      return buildRecordTable(kind, data.rows, {
        source: "source",
        ...data.order !== undefined && { order: "value" },
        items: "items",
        codes: "codes",
        new_codes: "newCodes",
        cumulative_codes: "cumulativeCodes",
        ...data.rows[0]?.cumulativePercent !== undefined && { cumulative_percent: "cumulativePercent" },
        new_code_names: "newCodeNames",
      });
    case "coverage":
      return buildRecordTable(kind, data.rows, {
        source: "source",
        items: "items",
        characters: "characters",
        coded_characters: "codedCharacters",
        share: "share",
        quotations_not_found: "quotationsNotFound",
      });
    case "uncoded":
      return buildRecordTable(kind, data.passages, {
        source: "source",
        file: "file",
        line: "line",
        field: "field",
        text: "text",
      });
  }
}

/** `memberByHeader` names the member of a record that each column holds. */
function buildRecordTable<Member extends string>(
  name: string,
  records: readonly Partial<Record<Member, Cell | readonly string[] | null>>[],
  memberByHeader: Record<string, Member>,
): Table {
  const members = Object.values(memberByHeader);
  return {
    name,
    columns: createColumns(Object.keys(memberByHeader)),
    rows: records.map((record) =>
      members.map((member) => {
        const value: Cell | readonly string[] = record[member] ?? "";
        return typeof value === "object" ? value.join(";") : value;
      })
    ),
  };
}

/** A row for each table row and group, as R, pandas and pivot tables expect. Percentages are the last columns. */
function buildLongTable(table: FrequencyTable): Table {
  const { kind, breakdown, count } = table;
  const labelColumns = getLabelColumns(table);
  const measures = getMeasures(table);
  const percentMeasures = table.percent ? measures : [];
  return {
    name: kind,
    columns: createColumns([
      ...TABLES[kind].columns,
      ...breakdown ? ["group"] : [],
      ...measures.map(({ name }) => name),
      ...labelColumns.map(({ name }) => name),
      ...percentMeasures.map(({ name }) => `${name}_percent`),
    ]),
    rows: flattenGroups(table).map(({ groupRow, group }) => {
      const cells: Cell[] = groupRow.names.slice();
      if (group) cells.push(group.value ?? "");
      for (const { getCount } of measures) cells.push(getCount(groupRow));
      for (const { getLabel } of labelColumns) cells.push(getLabel(groupRow) ?? "");
      for (const { getCount, unit } of percentMeasures) {
        cells.push(computePercentage(getCount(groupRow), (group ?? count)[unit]));
      }
      return cells;
    }),
  };
}

/** For each measure, a column for each group and one for the total. Percentages replace the counts. */
function buildWideTable(table: FrequencyTable): Table {
  const { kind, rows, count, percent } = table;
  const { groups, getGroupRows } = table.breakdown!;
  const labelColumns = getLabelColumns(table);
  const measures = getMeasures(table);
  assertCellLimit(rows.length * groups.length * measures.length);
  const countHeaders = measures.flatMap(({ name }) => {
    const header = percent ? `${name}_percent` : name;
    return [...groups.map(({ value }) => `${header}:${value ?? NO_VALUE_HEADER}`), header];
  });
  return {
    name: kind,
    columns: createColumns([
      ...TABLES[kind].columns,
      ...countHeaders,
      ...labelColumns.map(({ name }) => name),
    ]),
    rows: rows.map((row) => {
      const rowByTotal = new Map<Count, FrequencyRow>(
        getGroupRows(row).map(({ group, groupRow }) => [group, groupRow]),
      )
        .set(count, row);
      const countCells = measures.flatMap(({ getCount, unit }) =>
        [...groups, count].map((total) => {
          const value = rowByTotal.has(total) ? getCount(rowByTotal.get(total)!) : 0;
          return percent ? computePercentage(value, total[unit]) : value;
        })
      );
      return [...row.names, ...countCells, ...labelColumns.map(({ getLabel }) => getLabel(row) ?? "")];
    }),
  };
}

function buildMatrixTable(matrix: MatrixData): Table {
  const { by, codes, cell } = matrix;
  return {
    name: "matrix",
    columns: createColumns([by, ...codes]),
    wrapsText: cell !== undefined,
    rows: expandMatrixRows<Cell>(
      matrix,
      "",
      cell === undefined ? 0 : "",
      ({ values, itemsPercent, items }) => values?.join("\n\n") ?? itemsPercent ?? items,
    ),
  };
}

/** Returns each row of `matrix` as its group value, or `noValue`, followed by one cell for every code. */
export function expandMatrixRows<Content>(
  { codes, rows }: MatrixData,
  noValue: string,
  emptyCell: Content,
  toContent: (cell: MatrixCell) => Content,
): (Content | string)[][] {
  assertCellLimit(rows.length * codes.length);
  const columnIndexByCode = new Map(codes.map((code, index) => [code, index + 1]));
  return rows.map(({ value, cells }) => {
    const row = new Array<Content | string>(codes.length + 1).fill(emptyCell);
    row[0] = value ?? noValue;
    for (const cell of cells) row[columnIndexByCode.get(cell.code)!] = toContent(cell);
    return row;
  });
}

export function assertCellLimit(cellCount: number): void {
  if (cellCount <= MAX_CELL_COUNT) return;
  throw new SynesisError("limit-exceeded", (formatOption) => ({
    en: `The table would have more than 20 million cells. Count fewer excerpts, with \`${
      formatOption("where")
    }\`.`,
    pt: `A tabela teria mais de 20 milhões de células. Conte menos trechos, com \`${
      formatOption("where")
    }\`.`,
  }));
}
