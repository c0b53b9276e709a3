/**
 * Compares the fields of two versions of a block.
 *
 * @module
 */

import { type BlockUnit, getTermKeys } from "../merge/block_units.ts";
import { getValueTerms } from "../model/field_values.ts";
import { type Code, isConceptUse, type Value } from "../model/resolved_block.ts";
import type { FieldChange } from "./data.ts";

export interface TypedFieldChange extends FieldChange {
  /** The values of the field or bundle in both versions. */
  readonly values: readonly Value[];
}

interface Term {
  readonly field: string;
  readonly key: string;
  readonly text: string;
  readonly values: readonly Value[];
}

type CodeKeyMapper = (key: string) => string;

/** Returns the distinct codes of an item's lists and chains, by key. */
export function getCodes({ kind, values }: Pick<BlockUnit, "kind" | "values">): Map<string, Code> {
  const codes = new Map<string, Code>();
  for (const value of values) {
    if (isConceptUse(kind, value)) { for (const code of value.concepts) codes.set(code.key, code); }
  }
  return codes;
}

/** `mapCodeKey` translates the old version's codes, so that a rename of a concept is no change in its uses. */
export function compareFields(
  oldUnit: BlockUnit | undefined,
  newUnit: BlockUnit | undefined,
  mapCodeKey?: CodeKeyMapper,
): TypedFieldChange[] {
  const changes = compareTerms(getFieldTerms(oldUnit, mapCodeKey), getFieldTerms(newUnit));
  if (!oldUnit || !newUnit) return changes;
  // A bundle is shown by tuple, unless the changes of its fields account for all tuples that differ.
  const bundleChanges = compareTerms(getBundleTerms(oldUnit, mapCodeKey), getBundleTerms(newUnit));
  return changes.concat(bundleChanges.filter(({ values, added, removed }) => {
    const memberChanges = changes.filter(({ field }) => values.some(({ name }) => name === field));
    const termCount = memberChanges.reduce(
      (sum, change) => sum + change.added.length + change.removed.length,
      0,
    );
    return termCount < added.length + removed.length;
  }));
}

function getFieldTerms(unit: BlockUnit | undefined, mapCodeKey?: CodeKeyMapper): Term[] {
  return (unit?.values ?? []).flatMap((value) => {
    const texts = value.form === "word" ? [value.text] : getValueTerms(value);
    return getTermKeys(value, mapCodeKey).map((key, index) => (
      { field: value.name, key, text: texts[index], values: [value] }
    ));
  });
}

function getBundleTerms(unit: BlockUnit, mapCodeKey?: CodeKeyMapper): Term[] {
  return unit.bundleOccurrences.map((values) => ({
    field: values.map(({ name }) => name).join(" + "),
    key: values.map((value) => getTermKeys(value, mapCodeKey).sort().join(", ")).join("\n"),
    text: values.map((value) => getValueTerms(value).join(", ")).join(" | "),
    values,
  }));
}

function compareTerms(oldTerms: readonly Term[], newTerms: readonly Term[]): TypedFieldChange[] {
  const [oldFields, newFields] = [oldTerms, newTerms].map((terms) =>
    Map.groupBy(terms, ({ field }) => field)
  );
  return [...new Set([...newFields.keys(), ...oldFields.keys()])].flatMap((field) => {
    const [oldByKey, newByKey] = [oldFields, newFields].map((fields) =>
      new Map(fields.get(field)?.map((term) => [term.key, term]))
    );
    const subtract = (a: Map<string, Term>, b: Map<string, Term>) =>
      [...a.values()].filter(({ key }) => !b.has(key)).map(({ text }) => text);
    const [removed, added] = [subtract(oldByKey, newByKey), subtract(newByKey, oldByKey)];
    const values = [...oldByKey.values(), ...newByKey.values()].flatMap((term) => term.values);
    return removed.length + added.length > 0 ? { field, removed, added, values } : [];
  });
}
