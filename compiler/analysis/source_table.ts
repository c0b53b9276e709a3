/**
 * The table that describes a sample: the sources, items and codes of each source or group.
 *
 * @module
 */

import type { Block } from "../model/block.ts";
import type { Project } from "../model/project.ts";
import { collectConceptKeys } from "./excerpts.ts";
import { countItemsAndSources } from "./frequencies.ts";
import { getItemFieldNames, mergeSlices } from "./pairing.ts";
import { groupTableRows, selectSlices } from "./selection.ts";
import type { TableSettings } from "./table.ts";
import { type ShareData, toShareData } from "./table_data.ts";

type SourceCountData = ShareData & {
  /** The number of distinct codes. */
  readonly codes: number;
};

export type SourceTableData = {
  readonly table: "sources";
  /** The field that the table is grouped by. The default is `source`. */
  readonly by: string;
  /** `value` is `null` for the group without one. */
  readonly rows: readonly (SourceCountData & { readonly value: string | null })[];
  readonly count: SourceCountData;
};

/** A source without items is counted if an empty item of it would match `where`. */
export function computeSourceTable(
  project: Project,
  { where, by, percent }: TableSettings = {},
): SourceTableData {
  const slices = selectSlices(project, where, [
    getItemFieldNames(project.template, "CODE", "CHAIN"),
    by?.fieldNames,
  ]);
  const emptyViews = [...project.sources.values()].filter(({ key }) =>
    project.getSourceItems(key).length === 0
  )
    .map((source) => source.withValues([]));
  const blocks = [...slices, ...selectSlices(project, where, [by?.fieldNames], emptyViews)];
  const countBlocks = (blocks: readonly Block[]) => {
    const items = mergeSlices(blocks.filter(({ kind }) => kind === "ITEM"));
    const { sources } = countItemsAndSources(blocks);
    return { items: items.length, sources, codes: collectConceptKeys(project, items).size };
  };
  const total = countBlocks(blocks);
  return {
    table: "sources",
    by: by?.name ?? "source",
    rows: groupTableRows(project, by, blocks).map(({ value, items }) => {
      const count = countBlocks(items);
      return { value: value ?? null, ...toShareData(count, percent ? total : undefined), codes: count.codes };
    }),
    count: total,
  };
}
