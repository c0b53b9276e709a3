/**
 * A frequency table as plain data, for JSON and for the library.
 *
 * @module
 */

import { computePercentage, type Count, type FrequencyRow } from "./frequencies.ts";
import { type FrequencyTable, type TableKind, TABLES } from "./table.ts";

export type ShareData = {
  /** The number of distinct excerpts. */
  readonly items: number;
  /** The number of distinct sources. */
  readonly sources: number;
  /** With `percent`: `items` as a percentage of those of its group, or else of the table. */
  readonly itemsPercent?: number;
  /** With `percent`: the same for `sources`. */
  readonly sourcesPercent?: number;
};

export type CountData = ShareData & {
  /** For a code in a hierarchy: the counts of the code together with all its descendants. */
  readonly withDescendants?: ShareData;
};

/** `value` is `null` for the items that have none. */
export type GroupData = CountData & { readonly value: string | null };

/** Has `code`; `code_a` and `code_b`; or `from`, `relation` and `to`. Preferred labels follow, if there are any. */
export type RowData =
  & CountData
  & { readonly groups?: GroupData[] }
  & { readonly [Column in NameColumn]?: string | null };

type NameColumn = NonNullable<typeof TABLES[TableKind]["columns" | "labelColumns"][number]>;

export interface TableData<Rows extends Iterable<RowData> = RowData[]> {
  readonly table: TableKind;
  /** The field that the table is grouped by. */
  readonly by?: string;
  readonly groups?: GroupData[];
  readonly rows: Rows;
  /** The totals over all counted items. */
  readonly count: CountData;
}

export function toTableData(table: FrequencyTable): TableData {
  const data = toStreamedTableData(table);
  return { ...data, rows: [...data.rows] };
}

/** Builds each row as it is read. */
export function toStreamedTableData(table: FrequencyTable): TableData<IteratorObject<RowData>> {
  const { kind, count, rows, breakdown, percent } = table;
  const labelColumns = getLabelColumns(table);
  const toRowData = (row: FrequencyRow): RowData => {
    const record: Record<string, unknown> = {};
    TABLES[kind].columns.forEach((column, index) => record[column] = row.names[index]);
    Object.assign(record, toCountData(row, percent ? count : undefined));
    if (breakdown) {
      record.groups = breakdown.getGroupRows(row).map(({ group, groupRow }) => ({
        value: group.value ?? null,
        ...toCountData(groupRow, percent ? group : undefined),
      }));
    }
    for (const { name, getLabel } of labelColumns) record[name] = getLabel(row) ?? null;
    return record as RowData;
  };
  const groups = breakdown?.groups.map((group) => ({ value: group.value ?? null, ...toCountData(group) }));
  return {
    table: kind,
    ...breakdown && { by: breakdown.field, groups },
    rows: rows.values().map(toRowData),
    count: toCountData(count),
  };
}

function toCountData(count: Count & Partial<FrequencyRow>, total?: Count): CountData {
  const data = toShareData(count, total);
  return count.withDescendants
    ? { ...data, withDescendants: toShareData(count.withDescendants, total) }
    : data;
}

/** Includes the percentages if `total` is given. */
export function toShareData({ items, sources }: Count, total?: Count): ShareData {
  if (!total) return { items, sources };
  return {
    items,
    sources,
    itemsPercent: computePercentage(items, total.items),
    sourcesPercent: computePercentage(sources, total.sources),
  };
}

export interface LabelColumn {
  readonly name: string;
  /** The index of its code in `FrequencyRow.keys`. */
  readonly codeIndex: number;
  getLabel(row: FrequencyRow): string | undefined;
}

/** CSV and JSON append these columns, so the positions of the other columns do not depend on the template. */
export function getLabelColumns({ kind, getLabel }: FrequencyTable): LabelColumn[] {
  if (!getLabel) return [];
  return TABLES[kind].labelColumns.flatMap((name, codeIndex) =>
    name ? { name, codeIndex, getLabel: ({ keys }: FrequencyRow) => getLabel(keys[codeIndex]) } : []
  );
}

/** One of the numbers of a row. */
export interface Measure {
  readonly name: string;
  /** What it counts, and so which total a percentage refers to. */
  readonly unit: keyof Count;
  readonly includesDescendants: boolean;
  getCount(row: FrequencyRow): number;
}

export function getMeasures({ rows }: FrequencyTable): Measure[] {
  return (rows[0]?.withDescendants ? [false, true] : [false]).flatMap((includesDescendants) =>
    (["items", "sources"] as const).map((unit): Measure => ({
      name: includesDescendants ? `${unit}_with_descendants` : unit,
      unit,
      includesDescendants,
      getCount: (row) => (includesDescendants ? row.withDescendants! : row)[unit],
    }))
  );
}
