/**
 * Attributes by which items are filtered and grouped: a field of the item, of its source, of its concepts or
 * of its source's bibliography entry.
 *
 * @module
 */

import { appendToGroup, compareByCodePoint, EMPTY_ARRAY } from "../base/collections.ts";
import { SynesisError } from "../base/errors.ts";
import { quoteText } from "../base/i18n.ts";
import { memoizeByText } from "../base/memo.ts";
import { foldCaseAndAccents } from "../base/strings.ts";
import { findClosestName, formatOptionalSuggestion } from "../base/suggest.ts";
import type { Block } from "../model/block.ts";
import { getExternalValues } from "../model/external_values.ts";
import type { FieldSpec } from "../model/field_spec.ts";
import type { Project } from "../model/project.ts";
import type { Scope } from "../syntax/keywords.ts";
import { isNumber, toCaselessKey } from "../syntax/names.ts";
import type { SpannedText } from "../text/span.ts";
import { getItemConceptKeys, getSourceDisplayName, getValueLabels } from "./excerpts.ts";
import { getBoundValues, getItemFieldNames } from "./pairing.ts";
import { QueryError } from "./query_error.ts";

export interface Attribute {
  readonly name: string;
  /** Absent unless the template defines it. */
  readonly spec?: FieldSpec;
  /** The template fields that `getValues` reads. */
  readonly fieldNames?: readonly string[];
  /** The values that are listed first, in order. Replaces the order of the template. */
  readonly valueOrder?: readonly string[];
  getValues(item: Block): readonly string[];
}

/** The attribute whose value is the source name, unless a template field shadows it. */
const SOURCE = "source";

export function resolveAttribute(project: Project, fieldName: SpannedText): Attribute {
  const { fields } = project.template;
  const key = toCaselessKey(fieldName.text);
  const spec = project.template.getField(fieldName.text) ??
    fields.values().find(({ name }) => toCaselessKey(name) === key);
  if (spec) return createFieldAttribute(project, spec);
  if (key === SOURCE) return { name: SOURCE, getValues: (item) => [getSourceDisplayName(project, item)] };

  const entries = [...project.sources.keys()].flatMap((source) =>
    project.bibliography?.getEntry(source) ?? []
  );
  if (entries.some((entry) => entry.rawFields.has(key))) return createBibliographyAttribute(project, key);
  const knownNames = new Set([
    ...fields.keys(),
    SOURCE,
    ...entries.flatMap((entry) => [...entry.rawFields.keys()]),
  ]);
  throw new QueryError(fieldName, {
    en: `The project has no field ${quoteText(fieldName.text)}`,
    pt: `O projeto não tem o campo ${quoteText(fieldName.text)}`,
  }, formatOptionalSuggestion(findClosestName(fieldName.text, knownNames)));
}

export function createFieldAttribute(project: Project, spec: FieldSpec): Attribute {
  const getBlockLabels = (block: Block | undefined): readonly string[] =>
    block?.getValues(spec.name).flatMap(getValueLabels) ?? EMPTY_ARRAY;
  const getConceptLabels = memoizeByText((key) => getBlockLabels(project.codebook.concepts.get(key)));
  const getSourceLabels = memoizeByText((key) => {
    const inlineLabels = getBlockLabels(project.sources.get(key));
    if (inlineLabels.length > 0) return inlineLabels;
    return getExternalValues(project, key, spec).flatMap(({ resolvedText }) => resolvedText ?? []);
  });
  const getBoundLabels = (item: Block) => getBoundValues(item, spec.name)?.flatMap(getValueLabels);
  const getValues = {
    ITEM: getBlockLabels,
    SOURCE: (item: Block) => getBoundLabels(item) ?? getSourceLabels(item.key),
    ONTOLOGY: (item: Block) =>
      getBoundLabels(item) ?? getItemConceptKeys(project, item).flatMap(getConceptLabels),
  }[spec.scope];
  const codingFieldNames = spec.scope === "ONTOLOGY"
    ? getItemFieldNames(project.template, "CODE", "CHAIN")
    : [];
  return { name: spec.name, spec, fieldNames: [spec.name, ...codingFieldNames], getValues };
}

export function createBibliographyAttribute({ bibliography }: Project, name: string): Attribute {
  return {
    name,
    getValues({ key }) {
      const text = bibliography?.getEntry(key)?.getField(name);
      return text ? [text] : EMPTY_ARRAY;
    },
  };
}

/** The error for an `attribute` that is not of the `scope` that `option` requires. */
export function createScopeError(option: string, attribute: Attribute, scope: Scope): SynesisError {
  const name = quoteText(attribute.name);
  return new SynesisError("invalid-argument", (formatOption) => ({
    en: `\`${formatOption(option)}\` takes a field with \`SCOPE ${scope}\`, and ${name} is not one`,
    pt: `\`${formatOption(option)}\` recebe um campo com \`SCOPE ${scope}\`, o que não é o caso de ${name}`,
  }));
}

/** Normalizes `text` for comparison: numbers by value, and other text ignoring case and whitespace runs. */
export function toComparisonKey(text: string): string {
  return isNumber(text) ? String(Number(text)) : toCaselessKey(text).trim().replace(/\s+/g, " ");
}

export interface AttributeGroup {
  /** The source text of the first occurrence. Undefined for the group of items without a value. */
  readonly value: string | undefined;
  readonly items: readonly Block[];
}

/** Returns the groups in template order, or else ascending. An item with several values is in several groups. */
export function groupByAttribute(
  { spec, valueOrder, getValues }: Attribute,
  items: readonly Block[],
  toSortKey = foldCaseAndAccents,
): AttributeGroup[] {
  const getKey = memoizeByText(toComparisonKey);
  const displayValues = new Map<string, string>();
  const members = new Map<string, Block[]>();
  const itemsWithoutValue: Block[] = [];
  for (const item of items) {
    const values = getValues(item);
    if (values.length === 0) itemsWithoutValue.push(item);
    for (const value of values) {
      const key = getKey(value);
      if (!displayValues.has(key)) displayValues.set(key, value);
      if (members.get(key)?.at(-1) !== item) appendToGroup(members, key, item);
    }
  }
  const declaredRanks = new Map(
    valueOrder?.map((value, position) => [toComparisonKey(value), position]) ??
      spec?.values.map(({ key, index }, position) => [toComparisonKey(key), index ?? position]),
  );
  const getRank = memoizeByText((key) => declaredRanks.get(key) ?? (isNumber(key) ? Number(key) : Infinity));
  const getSortKey = memoizeByText(toSortKey);
  const groups = [...members.keys()].sort((a, b) =>
    getRank(a) - getRank(b) || compareByCodePoint(getSortKey(a), getSortKey(b))
  )
    .map((key): AttributeGroup => ({ value: displayValues.get(key), items: members.get(key)! }));
  return itemsWithoutValue.length > 0 ? [...groups, { value: undefined, items: itemsWithoutValue }] : groups;
}
