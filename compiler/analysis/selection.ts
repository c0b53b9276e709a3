/**
 * Selects the items, or the bundle occurrences of items, that a table counts.
 *
 * @module
 */

import type { Block } from "../model/block.ts";
import type { Project } from "../model/project.ts";
import { type Attribute, type AttributeGroup, groupByAttribute } from "./attributes.ts";
import { getSourceDisplayName } from "./excerpts.ts";
import { findPairedBundles, getMemberUsage, mergeMemberUsage, splitItem } from "./pairing.ts";
import type { Filter } from "./query.ts";

/**
 * Returns the slices that match `where`. Each of `dimensions` lists the fields that one axis of the table reads.
 * An item is split by the bundles of which two axes, or an axis and `where`, read different members.
 */
export function selectSlices(
  project: Project,
  where: Filter | undefined,
  dimensions: readonly (readonly string[] | undefined)[],
  items = project.items,
): readonly Block[] {
  const { template } = project;
  const usages = dimensions.map((fieldNames) => getMemberUsage(template, fieldNames ?? []));
  if (where) usages.push(where.usage);
  const bundles = [
    ...new Set(
      usages.slice(1).flatMap((usage, index) =>
        findPairedBundles(template, usages.slice(0, index + 1).reduce(mergeMemberUsage), usage)
      ),
    ),
  ];
  const slices = bundles.length === 0 ? items : items.flatMap((item) => splitItem(project, item, bundles));
  return where ? slices.filter(where.createPredicate(bundles)) : slices;
}

/** Groups `blocks` by source key, in the order of the `SOURCE` blocks. Undefined sources come last. */
export function groupBySource({ sources }: Project, blocks: readonly Block[]): Block[][] {
  const groups = Map.groupBy(blocks, ({ key }) => key);
  return [...new Set([...sources.keys(), ...groups.keys()])].filter((key) => groups.has(key))
    .map((key) => groups.get(key)!);
}

/** Groups `blocks` by the attribute `by`, or else by source. */
export function groupTableRows(
  project: Project,
  by: Attribute | undefined,
  blocks: readonly Block[],
): AttributeGroup[] {
  if (by) return groupByAttribute(by, blocks);
  return groupBySource(project, blocks).map((items) => ({
    value: getSourceDisplayName(project, items[0]),
    items,
  }));
}
