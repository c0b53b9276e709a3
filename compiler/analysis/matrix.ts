/**
 * A framework matrix: a row for each source or group, a column for each code, and field values in the cells.
 *
 * @module
 */

import { appendToGroup } from "../base/collections.ts";
import type { Block } from "../model/block.ts";
import type { Project } from "../model/project.ts";
import { type Attribute, createScopeError } from "./attributes.ts";
import { getItemConceptKeys } from "./excerpts.ts";
import { computeCodeRows, computePercentage, countItemsAndSources } from "./frequencies.ts";
import { getItemFieldNames, mergeSlices } from "./pairing.ts";
import { groupTableRows, selectSlices } from "./selection.ts";
import type { TableSettings } from "./table.ts";

export type MatrixCell = {
  readonly code: string;
  /** The number of the row's excerpts that use the code. */
  readonly items: number;
  /** With `percent`: `items` as a percentage of the row's. */
  readonly itemsPercent?: number;
  /** With `cell`: that field's values in those excerpts, in load order. */
  readonly values?: readonly string[];
};

export type MatrixData = {
  readonly table: "matrix";
  /** The field that the rows are grouped by. The default is `source`. */
  readonly by: string;
  /** The field whose values the cells hold. */
  readonly cell?: string;
  /** The columns, by descending frequency. */
  readonly codes: readonly string[];
  /** `value` is `null` for the group without one. `cells` has the codes that the row uses, in column order. */
  readonly rows: readonly {
    readonly value: string | null;
    readonly items: number;
    readonly cells: readonly MatrixCell[];
  }[];
  readonly count: { readonly items: number; readonly sources: number };
};

/** If `cell` shares a bundle with a coding field, each of its values is listed only under its partner's codes. */
export function computeMatrix(
  project: Project,
  { where, by, cell, percent }: TableSettings & { readonly cell?: Attribute } = {},
): MatrixData {
  if (cell && cell.spec?.scope !== "ITEM") throw createScopeError("cell", cell, "ITEM");
  const slices = selectSlices(project, where, [
    getItemFieldNames(project.template, "CODE", "CHAIN"),
    by?.fieldNames,
    cell?.fieldNames,
  ]);
  const items = mergeSlices(slices);
  const columns = computeCodeRows(project, items).filter((row) => row.items > 0);
  const columnIndexByKey = new Map(columns.map(({ keys: [key] }, index) => [key, index]));
  const rows = groupTableRows(project, by, slices).map(({ value, items: rowSlices }) => {
    const slicesByColumn = new Map<number, Block[]>();
    for (const slice of rowSlices) {
      for (const key of getItemConceptKeys(project, slice)) {
        appendToGroup(slicesByColumn, columnIndexByKey.get(key)!, slice);
      }
    }
    const itemCount = mergeSlices(rowSlices).length;
    const cells = [...slicesByColumn].sort(([a], [b]) => a - b).map(([index, cellSlices]): MatrixCell => {
      const cellItems = mergeSlices(cellSlices);
      return {
        code: columns[index].names[0],
        items: cellItems.length,
        ...percent && { itemsPercent: computePercentage(cellItems.length, itemCount) },
        ...cell && { values: cellItems.flatMap(cell.getValues) },
      };
    });
    return { value: value ?? null, items: itemCount, cells };
  });
  return {
    table: "matrix",
    by: by?.name ?? "source",
    ...cell && { cell: cell.name },
    codes: columns.map(({ names: [name] }) => name),
    rows,
    count: { ...countItemsAndSources(items) },
  };
}
