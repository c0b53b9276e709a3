/**
 * The `corpus` member: each item's fields, and the fields inherited from the concepts that it uses.
 *
 * @module
 */

import type { Block } from "../../model/block.ts";
import { formatItemId, getCorpus } from "../../model/corpus.ts";
import { assignExportedNames, collectItemFields, getCodingFields } from "../../model/exported_fields.ts";
import type { FieldSpec } from "../../model/field_spec.ts";
import type { Project } from "../../model/project.ts";
import type { Value } from "../../model/resolved_block.ts";
import type { PositionResolver } from "../source_position.ts";
import { Ancestry, assertAncestrySizeLimit, createAncestryResolver, type Hierarchy } from "./ancestry.ts";
import { convertFieldValues } from "./field_value.ts";
import type { Json, JsonObject } from "./serialize.ts";

/** Throws a `SynesisError` before yielding the first item if the ancestries exceed the size limit. */
export function* buildCorpusMember(
  project: Project,
  hierarchy: Hierarchy,
  resolvePosition: PositionResolver,
): Generator<Json> {
  const { template } = project;
  const inheritedNames = template.getFields("ONTOLOGY").map(({ name }) => name);
  const codingSpecs = inheritedNames.length > 0 ? getCodingFields(template) : [];
  const names = assignExportedNames(collectItemFields(project), inheritedNames);
  const exportedNames = [...names.values()];
  const fieldIndexes = new Map(names.keys().map((name, index) => [name, index]));
  const emptyData = Object.fromEntries([
    ...exportedNames.map((name) => [name, null]),
    ...inheritedNames.map((name) => [name, undefined]),
  ]);
  const getInheritedValues = createInheritanceResolver(project, hierarchy, resolvePosition);

  for (const entry of getCorpus(project)) {
    const { item, source } = entry;
    const { values } = item;
    const valuesByField = new Array<Value[] | undefined>(exportedNames.length);
    for (const value of values) {
      const index = fieldIndexes.get(value.name)!;
      if (valuesByField[index]) valuesByField[index].push(value);
      else valuesByField[index] = [value];
    }
    // Copying an object with the same members is faster than adding each of them.
    const data: JsonObject = { ...emptyData };
    for (let index = 0; index < exportedNames.length; index++) {
      const fieldValues = valuesByField[index];
      if (fieldValues) data[exportedNames[index]] = convertFieldValues(item, fieldValues, resolvePosition);
    }

    const concepts: (readonly Json[])[] = [];
    for (const spec of codingSpecs) {
      for (const value of values) {
        if (value.spec !== spec) continue;
        for (const { key } of value.concepts) concepts.push(getInheritedValues(key));
      }
    }
    for (let index = 0; index < inheritedNames.length; index++) {
      data[inheritedNames[index]] = combineInheritedValues(concepts, index);
    }

    const { file, line } = resolvePosition(item.headerLocation);
    yield { id: formatItemId(entry), source_ref: `@${source.name}`, data, traceability: { file, line } };
  }
}

/** Returns the field at `index` of each of `concepts`, or undefined if none has it. */
function combineInheritedValues(concepts: readonly (readonly Json[])[], index: number): Json {
  if (concepts.length === 1) return concepts[0][index] ?? undefined;
  const values = concepts.map((inheritedValues) => inheritedValues[index] ?? null);
  return values.some((value) => value !== null) ? values : undefined;
}

/**
 * Returns a function from a code key to the concept's value for each ONTOLOGY field, in template order. An alias
 * resolves to its concept. A CHAIN field that is absent or holds only parent chains defaults to the ancestry.
 */
function createInheritanceResolver(
  project: Project,
  hierarchy: Hierarchy,
  resolvePosition: PositionResolver,
): (key: string) => Json[] {
  const { codebook, template } = project;
  const specs = template.getFields("ONTOLOGY");
  const getAncestry = createAncestryResolver(project, hierarchy);
  const cache = new Map<string, Json[]>();
  const convertInheritedField = (concept: Block, { name, type }: FieldSpec): Json => {
    const values = concept.getValues(name).filter(({ form }) => type !== "CHAIN" || form !== "parents");
    return convertFieldValues(concept, values, resolvePosition) ??
      (type === "CHAIN" ? getAncestry(concept.key) : null);
  };
  const getInheritedValues = (key: string) => {
    let values = cache.get(key);
    if (values) return values;
    const concept = codebook.concepts.get(template.hasRoles ? codebook.graph.resolveAlias(key) : key);
    values = concept ? specs.map((spec) => convertInheritedField(concept, spec)) : [];
    cache.set(key, values);
    return values;
  };

  let size = 0;
  for (const [key, useCount] of hierarchy.size > 0 ? project.useCounts : []) {
    for (const value of getInheritedValues(key)) if (value instanceof Ancestry) size += useCount * value.size;
  }
  assertAncestrySizeLimit(size);
  return getInheritedValues;
}
