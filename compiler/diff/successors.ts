/**
 * Infers which concept or source took the role of one that is gone.
 *
 * @module
 */

import { appendToGroup } from "../base/collections.ts";
import type { Matching } from "../merge/matching.ts";
import { getAliasTargets } from "../model/concept_graph.ts";
import { getBlockKey } from "../model/resolved_block.ts";
import { toCodeKey } from "../syntax/names.ts";
import { getCodes } from "./field_changes.ts";
import type { LocatedUnit } from "./version.ts";

export type UnitPair = readonly [oldUnit: LocatedUnit, newUnit: LocatedUnit];

/** Maps the key of an old block to the key that replaces it. */
export type Successors = Map<string, string>;

export const getUnitKey = ({ node }: LocatedUnit) => getBlockKey(node);

/** The comment that `synesis merge` writes into the block that remains. */
const MERGE_COMMENT = /^# Merged from ([^:]+):/;

/** The evidence is, by priority: a merge comment, a new alias, an equal definition, and the recoded excerpts. */
export function findConceptSuccessors(
  concepts: Matching<LocatedUnit>,
  itemPairs: readonly UnitPair[],
): Successors {
  const successors: Successors = new Map();
  const removedKeys = new Set(concepts.removedUnits.map(getUnitKey)).difference(
    new Set(concepts.newUnits.map(getUnitKey)),
  );
  for (const concept of concepts.newUnits) {
    const oldConcept = concepts.getOld(concept);
    if (oldConcept?.text === concept.text) continue;
    for (const comment of concept.comments) {
      const key = toCodeKey(MERGE_COMMENT.exec(comment)?.[1] ?? "");
      if (removedKeys.has(key)) successors.set(key, getUnitKey(concept));
    }
    const [target] = getAliasTargets(concept);
    if (target && oldConcept && getAliasTargets(oldConcept).length === 0) {
      successors.set(getUnitKey(concept), target.key);
    }
  }

  const getDefinition = ({ values }: LocatedUnit) =>
    values.filter(({ form }) => form === "text").map(({ text }) => text.replace(/\s+/g, " ")).sort().join(
      "\n",
    );
  const addedByDefinition = Map.groupBy(concepts.addedUnits, getDefinition);
  for (const [definition, [concept, ...others]] of Map.groupBy(concepts.removedUnits, getDefinition)) {
    const [candidates, key] = [addedByDefinition.get(definition), getUnitKey(concept)];
    if (
      definition && others.length === 0 && candidates?.length === 1 && removedKeys.has(key) &&
      !successors.has(key)
    ) {
      successors.set(key, getUnitKey(candidates[0]));
    }
  }

  const pairsByCode = new Map<string, UnitPair[]>();
  for (const pair of itemPairs) {
    for (const key of getCodes(pair[0]).keys()) {
      if (removedKeys.has(key) && !successors.has(key)) appendToGroup(pairsByCode, key, pair);
    }
  }
  const addedKeys = new Set(concepts.addedUnits.map(getUnitKey));
  for (const [key, pairs] of pairsByCode) {
    const codes = pairs.map((pair) => pair.map(getCodes));
    const gainedKeys = codes.flatMap(([oldCodes, newCodes]) =>
      [...newCodes.keys()].filter((key) => !oldCodes.has(key))
    );
    const candidate = findMostFrequent(gainedKeys);
    const useCount = codes.filter(([, newCodes]) => newCodes.has(candidate!)).length;
    // A new concept needs most of the excerpts, and an existing one needs all.
    if (addedKeys.has(candidate!) ? 2 * useCount > pairs.length : useCount === pairs.length) {
      successors.set(key, candidate!);
    }
  }
  return successors;
}

/** A removed source was renamed to the added one that has most of its excerpts. */
export function findSourceSuccessors(
  sources: Matching<LocatedUnit>,
  itemPairs: readonly UnitPair[],
): Successors {
  const addedKeys = new Set(sources.addedUnits.map(getUnitKey));
  const pairsBySource = Map.groupBy(itemPairs, ([oldItem]) => getUnitKey(oldItem));
  const successors: Successors = new Map();
  for (const key of sources.removedUnits.map(getUnitKey)) {
    const candidate = findMostFrequent(
      pairsBySource.get(key)?.map(([, newItem]) => getUnitKey(newItem)) ?? [],
    );
    if (addedKeys.delete(candidate!)) successors.set(key, candidate!);
  }
  return successors;
}

/** Returns undefined for a tie. */
function findMostFrequent(keys: readonly string[]): string | undefined {
  const [first, second] = [...Map.groupBy(keys, (key) => key).values()].sort((a, b) => b.length - a.length);
  return first?.length === second?.length ? undefined : first[0];
}
