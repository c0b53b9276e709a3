/**
 * Code saturation: the codes that each source uses for the first time.
 *
 * @module
 */

import { SynesisError } from "../base/errors.ts";
import { quoteText } from "../base/i18n.ts";
import { foldCaseAndAccents } from "../base/strings.ts";
import type { Block } from "../model/block.ts";
import type { Project } from "../model/project.ts";
import { type Attribute, createScopeError, groupByAttribute } from "./attributes.ts";
import { collectConceptKeys, getConceptDisplayName, getSourceDisplayName } from "./excerpts.ts";
import { computePercentage, countItemsAndSources } from "./frequencies.ts";
import { getItemFieldNames, mergeSlices } from "./pairing.ts";
import { groupBySource, selectSlices } from "./selection.ts";
import type { TableSettings } from "./table.ts";

export type SaturationRow = {
  readonly source: string;
  /** With `order`: the source's value of that field, or `null` if it has none. */
  readonly value?: string | null;
  readonly items: number;
  /** The number of distinct codes that the source uses. */
  readonly codes: number;
  /** The number of those that no earlier source uses. */
  readonly newCodes: number;
  /** The number of distinct codes up to and including this source. */
  readonly cumulativeCodes: number;
  /** With `percent`: `cumulativeCodes` as a percentage of all codes. */
  readonly cumulativePercent?: number;
  /** In order of first use. */
  readonly newCodeNames: readonly string[];
};

export type SaturationData = {
  readonly table: "saturation";
  /** The field that the sources are sorted by. */
  readonly order?: string;
  readonly rows: readonly SaturationRow[];
  readonly count: { readonly items: number; readonly sources: number; readonly codes: number };
};

/** Omits a source without counted items, since a source that is not coded yet is no evidence of saturation. */
export function computeSaturation(
  project: Project,
  { where, order, percent }: Omit<TableSettings, "by"> & { readonly order?: Attribute } = {},
): SaturationData {
  const items = mergeSlices(
    selectSlices(project, where, [getItemFieldNames(project.template, "CODE", "CHAIN")]),
  );
  const sourceItems = groupBySource(project, items);
  const codeCount = collectConceptKeys(project, items).size;
  const seenKeys = new Set<string>();
  const entries: SourceEntry[] = order
    ? sortSources(order, sourceItems)
    : sourceItems.map((items) => ({ items }));
  const rows = entries.map(({ items, value }): SaturationRow => {
    const keys = collectConceptKeys(project, items);
    const newKeys = [...keys].filter((key) => !seenKeys.has(key));
    for (const key of newKeys) seenKeys.add(key);
    return {
      source: getSourceDisplayName(project, items[0]),
      ...order && { value: value ?? null },
      items: items.length,
      codes: keys.size,
      newCodes: newKeys.length,
      cumulativeCodes: seenKeys.size,
      ...percent && { cumulativePercent: computePercentage(seenKeys.size, codeCount) },
      newCodeNames: newKeys.map((key) => getConceptDisplayName(project, key)),
    };
  });
  return {
    table: "saturation",
    ...order && { order: order.name },
    rows,
    count: { ...countItemsAndSources(items), codes: codeCount },
  };
}

interface SourceEntry {
  readonly items: readonly Block[];
  readonly value?: string;
}

/** A source is sorted by its lowest value. Ties keep their order, and sources without a value come last. */
function sortSources(order: Attribute, sourceItems: readonly (readonly Block[])[]): SourceEntry[] {
  const name = quoteText(order.name);
  if (order.spec && order.spec.scope !== "SOURCE") throw createScopeError("order", order, "SOURCE");
  // An empty view of an item has the values of its source, whichever bundle occurrence was selected.
  const itemsByView = new Map(sourceItems.map((items) => [items[0].withValues([]), items]));
  const entries = new Map<Block, SourceEntry>();
  for (const { value, items: views } of groupByAttribute(order, [...itemsByView.keys()], toNaturalSortKey)) {
    if (value !== undefined && /^\d\d?[-/.]\d\d?[-/.]\d{2,4}\b/.test(value)) {
      throw new SynesisError("invalid-argument", {
        en: `The date ${quoteText(value)} in ${name} cannot be sorted. Write dates as in 2024-06-30.`,
        pt: `A data ${quoteText(value)} em ${name} não pode ser ordenada. Escreva as datas como 2024-06-30.`,
      });
    }
    for (const view of views) {
      if (!entries.has(view)) entries.set(view, { items: itemsByView.get(view)!, value });
    }
  }
  return [...entries.values()];
}

/** Pads digit runs, so that `P2` sorts before `P10`. */
function toNaturalSortKey(text: string): string {
  return foldCaseAndAccents(text).replace(/\d+/g, (digits) => digits.padStart(20, "0"));
}
