/**
 * Evaluates bundle members per occurrence.
 *
 * A condition, a grouping or a count reads some members of a bundle. If two of them read different members, the
 * bundle is paired: the item is split into one slice per occurrence, and each slice is tested separately. Reading
 * the same members twice pairs nothing, so `A and B` still matches two codes anywhere in an item.
 *
 * @module
 */

import { memoize } from "../base/memo.ts";
import type { Block } from "../model/block.ts";
import { getBundleMembers, getBundleOccurrences } from "../model/bundles.ts";
import type { Project } from "../model/project.ts";
import type { Value } from "../model/resolved_block.ts";
import type { Template } from "../model/template.ts";
import type { FieldType, Scope } from "../syntax/keywords.ts";
import { getItemConceptKeys } from "./excerpts.ts";

export interface ScopedBundle {
  readonly scope: Scope;
  readonly members: readonly string[];
}

/** ITEM comes first, because the concepts of a slice depend on its item values. */
export const getBundles = memoize((template: Template): ScopedBundle[] =>
  (["ITEM", "SOURCE", "ONTOLOGY"] as const).flatMap((scope) =>
    getBundleMembers(template, scope).map((members) => ({ scope, members }))
  )
);

export function getItemFieldNames(template: Template, ...types: FieldType[]): string[] {
  return template.getFields("ITEM").filter(({ type }) => types.includes(type)).map(({ name }) => name);
}

/** By bundle index, the distinct member lists that are read, each joined into one string. */
export type MemberUsage = readonly ReadonlySet<string>[];

export function getMemberUsage(template: Template, fieldNames: readonly string[]): MemberUsage {
  return getBundles(template).map(({ members }) => {
    const used = members.filter((name) => fieldNames.includes(name));
    return new Set(used.length > 0 ? [used.join()] : []);
  });
}

export function mergeMemberUsage(left: MemberUsage, right: MemberUsage): MemberUsage {
  return left.map((used, index) => used.union(right[index]));
}

/** Returns the bundles of which `left` and `right` read different members. */
export function findPairedBundles(template: Template, left: MemberUsage, right: MemberUsage): ScopedBundle[] {
  return getBundles(template).filter((_, index) =>
    left[index].size > 0 && right[index].size > 0 && left[index].union(right[index]).size > 1
  );
}

/** An item restricted to one occurrence of some bundles. */
interface Slice {
  readonly item: Block;
  /** By field name, the selected value of each paired SOURCE or ONTOLOGY member. */
  readonly boundValues: ReadonlyMap<string, Value | undefined>;
}

const slices = new WeakMap<Block, Slice>();

/** Returns one slice for each combination of occurrences of `bundles`. An item without occurrences is its own slice. */
export function splitItem(project: Project, item: Block, bundles: readonly ScopedBundle[]): Block[] {
  return bundles.reduce(
    (itemSlices, bundle) => itemSlices.flatMap((itemSlice) => splitByBundle(project, itemSlice, bundle)),
    [
      item,
    ],
  );
}

/** Returns the blocks that hold the fields of `scope` for `item`: itself, its source or its concepts. */
export function getBundleOwners(project: Project, item: Block, scope: Scope): Block[] {
  if (scope === "ITEM") return [item];
  const owners = scope === "SOURCE"
    ? [project.sources.get(item.key)]
    : getItemConceptKeys(project, item).map((key) => project.codebook.concepts.get(key));
  return owners.filter((owner) => owner !== undefined);
}

function splitByBundle(project: Project, block: Block, { scope, members }: ScopedBundle): Block[] {
  const occurrences = getBundleOwners(project, block, scope).flatMap(({ values }) =>
    getBundleOccurrences(values, members)
  );
  if (occurrences.length < 2) return [block];

  const { item, boundValues } = slices.get(block) ?? { item: block, boundValues: new Map() };
  const sharedValues = block.values.filter(({ name }) => !members.includes(name));
  return occurrences.map((occurrence) => {
    const isItemBundle = scope === "ITEM";
    const slice = restrictItem(item, isItemBundle ? [...sharedValues, ...occurrence] : sharedValues);
    const entries = isItemBundle ? [] : members.map((name, index) => [name, occurrence[index]] as const);
    slices.set(slice, { item, boundValues: new Map([...boundValues, ...entries]) });
    return slice;
  });
}

/** Returns the values that `slice` selects for a SOURCE or ONTOLOGY field, or undefined if that field is not paired. */
export function getBoundValues(slice: Block, fieldName: string): Value[] | undefined {
  const boundValues = slices.get(slice)?.boundValues;
  if (!boundValues?.has(fieldName)) return undefined;
  const value = boundValues.get(fieldName);
  return value ? [value] : [];
}

/** Merges the slices of each item into one block, so that the item is counted once. */
export function mergeSlices(blocks: readonly Block[]): readonly Block[] {
  if (!blocks.some((block) => slices.has(block))) return blocks;
  return Array.from(
    Map.groupBy(blocks, (block) => slices.get(block)?.item ?? block),
    ([item, itemSlices]) =>
      itemSlices.length === 1
        ? itemSlices[0]
        : restrictItem(item, [...new Set(itemSlices.flatMap(({ values }) => values))]),
  );
}

function restrictItem(item: Block, values: readonly (Value | undefined)[]): Block {
  const present = values.filter((value) => value !== undefined);
  return item.withValues(present.sort((a, b) => a.syntax.valueStart - b.syntax.valueStart));
}
