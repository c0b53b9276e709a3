/**
 * Bundles: groups of fields whose nth occurrences in a block form one tuple.
 *
 * @module
 */

import type { Scope } from "../syntax/keywords.ts";
import { Value } from "./resolved_block.ts";
import type { Template } from "./template.ts";

/** Returns the number of bundle occurrences in `value`: one per code for a field named `code`, otherwise 1. */
export function countBundleOccurrences(value: Value): number {
  return value.form === "codes" && value.spec?.builtin === "code" ? value.elements.length : 1;
}

/** Returns the member names of each bundle of `scope`. Bundles that share a field are merged. */
export function getBundleMembers(template: Template, scope: Scope): string[][] {
  let bundles: Set<string>[] = [];
  for (const { members } of template.requirements[scope].bundles) {
    const memberSet = new Set(members);
    const overlapping = bundles.filter((other) => !memberSet.isDisjointFrom(other));
    bundles = bundles.filter((other) => memberSet.isDisjointFrom(other));
    bundles.push(overlapping.reduce((merged, other) => merged.union(other), memberSet));
  }
  return bundles.map((members) => [...members]);
}

/** One value per member, by member index. A member is undefined if the block has too few occurrences of it. */
export type BundleOccurrence = readonly (Value | undefined)[];

/** Pairs the `values` of a block by position. A list that counts as several occurrences is split into its codes. */
export function getBundleOccurrences(
  values: readonly Value[],
  members: readonly string[],
): BundleOccurrence[] {
  const occurrences: (Value | undefined)[][] = [];
  const counts = members.map(() => 0);
  for (const value of values) {
    const memberIndex = members.indexOf(value.name);
    if (memberIndex < 0) continue;
    for (const part of countBundleOccurrences(value) === 1 ? [value] : splitCodeList(value)) {
      (occurrences[counts[memberIndex]++] ??= members.map(() => undefined))[memberIndex] = part;
    }
  }
  return occurrences;
}

function splitCodeList({ syntax, spec, form, elements }: Value): Value[] {
  return elements.map((code) => new Value(syntax, spec, form, [code], [code], undefined));
}
