/**
 * Compares two versions of a project by meaning.
 *
 * @module
 */

import { compareByCodePoint } from "../base/collections.ts";
import { Matching } from "../merge/matching.ts";
import { resolveBlock, type Value } from "../model/resolved_block.ts";
import { getHierarchyType } from "../model/roles.ts";
import type { CountChange, DiffData, ExcerptChange, FieldChange, NamedChange } from "./data.ts";
import { compareFields, getCodes, type TypedFieldChange } from "./field_changes.ts";
import {
  findConceptSuccessors,
  findSourceSuccessors,
  getUnitKey,
  type Successors,
  type UnitPair,
} from "./successors.ts";
import type { LocatedUnit, Version } from "./version.ts";

export function compareVersions(
  oldVersion: Version,
  newVersion: Version,
): Omit<DiffData, "isPartial" | "warnings"> {
  const [sources, items, concepts] = (["SOURCE", "ITEM", "ONTOLOGY"] as const).map((kind) =>
    new Matching(oldVersion[kind], newVersion[kind]).pairByIdentity()
  );
  // The items of a renamed source, and then those with a corrected quotation. Another coder's item is another item.
  const survivingSources = new Set(newVersion.SOURCE.map(getUnitKey));
  const canPair = (a: LocatedUnit, b: LocatedUnit) =>
    a.excerpt!.coder === b.excerpt!.coder &&
    (getUnitKey(a) === getUnitKey(b) || !survivingSources.has(getUnitKey(a)));
  const unpairedSources = new Set([...sources.removedUnits, ...sources.addedUnits].map(getUnitKey));
  items.pairByKey((item) => unpairedSources.has(getUnitKey(item)) ? item.bodySignature : undefined);
  items.pairBySimilarity(items.oldUnits, items.newUnits, canPair);

  const itemPairs = findChangedPairs(items);
  const conceptSuccessors = findConceptSuccessors(concepts, itemPairs);
  const sourceSuccessors = findSourceSuccessors(sources, itemPairs);
  const mapCodeKey = (key: string) => conceptSuccessors.get(key) ?? key;

  const recoded: ExcerptChange[] = [];
  const edited: ExcerptChange[] = [];
  for (const [oldItem, newItem] of itemPairs) {
    // An excerpt that keeps the alias of a merged concept is unchanged.
    const newCodes = getCodes(newItem);
    const fieldChanges = compareFields(oldItem, newItem, (key) => newCodes.has(key) ? key : mapCodeKey(key));
    const changes = [...compareHeaders(oldItem, newItem, sourceSuccessors), ...fieldChanges];
    const isRecoded = fieldChanges.some(({ values }) => values.some(({ concepts }) => concepts.length > 0));
    if (changes.length > 0) (isRecoded ? recoded : edited).push(toExcerptChange(newItem, changes));
  }

  const { merged: _, changedPairs: sourcePairs, ...sourceChanges } = classifyBlocks(
    sources,
    sourceSuccessors,
    mapCodeKey,
  );
  const { changedPairs: conceptPairs, ...conceptChanges } = classifyBlocks(
    concepts,
    conceptSuccessors,
    mapCodeKey,
  );
  const selectChanges = (pairs: readonly UnitPair[], predicate = (_change: TypedFieldChange) => true) =>
    pairs.flatMap(([oldUnit, newUnit]) => {
      const changes = compareFields(oldUnit, newUnit, mapCodeKey).filter(predicate);
      return changes.length > 0 ? toNamedChange(newUnit, changes) : [];
    });
  const isMove = ({ values }: TypedFieldChange) => values.some(isHierarchyValue);
  const renamedKeys = new Set(conceptChanges.renamed.map(({ name }) => name));
  const names = new Map(
    [...oldVersion.ONTOLOGY, ...newVersion.ONTOLOGY].map((unit) => [getUnitKey(unit), unit.node.nameText]),
  );
  return {
    excerpts: {
      added: items.addedUnits.map((item) => toExcerptChange(item, [])),
      removed: items.removedUnits.map((item) => toExcerptChange(item, [])),
      recoded,
      edited,
    },
    sources: { ...sourceChanges, edited: selectChanges(sourcePairs) },
    concepts: {
      ...conceptChanges,
      moved: selectChanges(conceptPairs, isMove),
      redefined: selectChanges(conceptPairs, (change) => !isMove(change)),
    },
    counts: compareCounts(
      items,
      names,
      (key) => renamedKeys.has(names.get(mapCodeKey(key))!) ? mapCodeKey(key) : key,
    ),
  };
}

function isUnchanged(unit: LocatedUnit, partner: LocatedUnit | undefined): boolean {
  return partner !== undefined && (unit.text === partner.text || unit.fieldText === partner.fieldText);
}

function findChangedPairs(matching: Matching<LocatedUnit>): UnitPair[] {
  const pairs: UnitPair[] = [];
  for (const newUnit of matching.newUnits) {
    const oldUnit = matching.getOld(newUnit);
    if (oldUnit && !isUnchanged(newUnit, oldUnit)) pairs.push([oldUnit, newUnit]);
  }
  return pairs;
}

/** A new block with one predecessor is a rename. An existing block with any, or a new one with several, is a merge. */
function classifyBlocks(
  matching: Matching<LocatedUnit>,
  successors: Successors,
  mapCodeKey: (key: string) => string,
) {
  const newKeys = new Set(matching.newUnits.map(getUnitKey));
  const hasSuccessor = (unit: LocatedUnit) => successors.has(getUnitKey(unit));
  const predecessors = Map.groupBy(
    matching.oldUnits.filter(hasSuccessor),
    (unit) => successors.get(getUnitKey(unit))!,
  );
  const changedPairs = findChangedPairs(matching).filter(([oldUnit]) => !hasSuccessor(oldUnit));
  const [added, renamed, merged]: NamedChange[][] = [[], [], []];
  for (const unit of matching.newUnits) {
    const [oldUnit, oldUnits = []] = [matching.getOld(unit), predecessors.get(getUnitKey(unit))];
    if (oldUnit && oldUnit.node.nameText !== unit.node.nameText) {
      renamed.push(toNamedChange(unit, [], [oldUnit]));
    }
    if (!oldUnit && oldUnits.length === 1) {
      renamed.push(toNamedChange(unit, [], oldUnits));
      changedPairs.push([oldUnits[0], unit]);
    } else if (oldUnits.length > 0) merged.push(toNamedChange(unit, [], oldUnits));
    else if (!oldUnit) added.push(toNamedChange(unit, compareFields(undefined, unit)));
  }
  // The target of a merge may be in a file that is not compared.
  for (const [key, oldUnits] of predecessors) {
    if (!newKeys.has(key)) merged.push({ ...toNamedChange(oldUnits[0], [], oldUnits), name: key });
  }
  const removed = matching.removedUnits.filter((unit) => !hasSuccessor(unit))
    .map((unit) => toNamedChange(unit, compareFields(unit, undefined, mapCodeKey)));
  return { added, removed, renamed, merged, changedPairs };
}

function isHierarchyValue({ spec }: Value): boolean {
  return spec?.type === "TOPIC" || spec?.builtin === "parent" || getHierarchyType(spec?.role) !== undefined;
}

function compareHeaders(
  oldItem: LocatedUnit,
  newItem: LocatedUnit,
  sourceSuccessors: Successors,
): FieldChange[] {
  const changes: FieldChange[] = [];
  if ((sourceSuccessors.get(getUnitKey(oldItem)) ?? getUnitKey(oldItem)) !== getUnitKey(newItem)) {
    changes.push({ field: "@source", removed: [oldItem.node.nameText], added: [newItem.node.nameText] });
  }
  const [removed, added] = [oldItem, newItem].map(({ node }) => node.label ? [node.label.text] : []);
  if (removed[0] !== added[0]) changes.push({ field: "@label", removed, added });
  return changes;
}

/** `mapCodeKey` gives the key under which an old use is counted. */
function compareCounts(
  items: Matching<LocatedUnit>,
  names: ReadonlyMap<string, string>,
  mapCodeKey: (key: string) => string,
): CountChange[] {
  const counts = new Map<string, { code: string; old: number; new: number }>();
  const countCodes = (item: LocatedUnit, side: "old" | "new") => {
    const codes = Array.from(
      getCodes(item),
      ([key, code]) => [side === "old" ? mapCodeKey(key) : key, code] as const,
    );
    for (const [key, { text }] of new Map(codes)) {
      counts.getOrInsertComputed(key, () => ({ code: names.get(key) ?? text, old: 0, new: 0 }))[side]++;
    }
  };
  for (const item of items.newUnits) if (!isUnchanged(item, items.getOld(item))) countCodes(item, "new");
  for (const item of items.oldUnits) if (!isUnchanged(item, items.getNew(item))) countCodes(item, "old");
  for (const [key, count] of counts) if (count.old === count.new) counts.delete(key);

  for (const item of counts.size > 0 ? items.newUnits : []) {
    if (!isUnchanged(item, items.getOld(item))) continue;
    // Not `item.values`, which would retain every resolved block.
    for (const key of getCodes(resolveBlock(item.node, item.template, item.node.readFields())).keys()) {
      const count = counts.get(key);
      if (count) [count.old, count.new] = [count.old + 1, count.new + 1];
    }
  }
  return Array.from(counts.values(), (count) => ({ ...count, change: count.new - count.old }))
    .sort((a, b) => Math.abs(b.change) - Math.abs(a.change) || compareByCodePoint(a.code, b.code));
}

function toFieldChanges(changes: readonly FieldChange[]): FieldChange[] {
  return changes.map(({ field, removed, added }) => ({ field, removed, added }));
}

function toExcerptChange(item: LocatedUnit, changes: readonly FieldChange[]): ExcerptChange {
  return {
    source: item.node.nameText,
    label: item.node.label?.text ?? null,
    coder: item.coder || null,
    ...item.position,
    quotation: item.excerpt!.quotation,
    codes: Array.from(getCodes(item).values(), ({ text }) => text),
    changes: toFieldChanges(changes),
  };
}

function toNamedChange(
  unit: LocatedUnit,
  changes: readonly FieldChange[],
  oldUnits: readonly LocatedUnit[] = [],
): NamedChange {
  const from = oldUnits.map(({ node }) => node.nameText);
  return { name: unit.node.nameText, from, ...unit.position, changes: toFieldChanges(changes) };
}
