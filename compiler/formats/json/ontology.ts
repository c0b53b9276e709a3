import { computeCodeFrequencies } from "../../analysis/code_frequency.ts";
import { compareByCodePoint } from "../../base/collections.ts";
import type { Block } from "../../model/block.ts";
import { assignExportedNames, collectExportedFields } from "../../model/exported_fields.ts";
import { getFieldCellText, resolveChoice } from "../../model/field_values.ts";
import type { Project } from "../../model/project.ts";
import type { PositionResolver } from "../source_position.ts";
import { convertChain, convertFieldValues } from "./field_value.ts";
import { createJsonObject, type Json, LazyObject } from "./serialize.ts";

const FIXED_MEMBERS = ["concept", "parent_chains", "location", "frequency", "source_count"];

export function buildOntologyMember(project: Project, resolvePosition: PositionResolver): LazyObject {
  const { template, codebook } = project;
  const specs = template.getFields("ONTOLOGY");
  const orderedFields = specs.filter(({ type }) => type === "ORDERED").map(({ name }) => name);
  const definitionField = specs.find(({ role }) => role === "NOTE DEFINITION")?.name;
  const names = assignExportedNames(collectExportedFields(template, "ONTOLOGY", codebook.concepts.values()), [
    ...FIXED_MEMBERS,
    ...orderedFields.map((name) => `${name}_label`),
    ...definitionField && definitionField !== "description" ? ["description"] : [],
  ]);
  const frequencies = computeCodeFrequencies(project);

  const buildEntry = (concept: Block): Json => {
    const entry = createJsonObject();
    entry.concept = concept.name;
    entry.description = undefined; // reserves the key order: `description` precedes the other fields
    convertConceptFields(concept, resolvePosition).forEach((value, name) => entry[names.get(name)!] = value);
    if (definitionField) entry.description = getFieldCellText(concept, definitionField) || undefined;
    const parents = concept.values.filter((value) => value.form === "parents");
    if (parents.length > 0) {
      entry.parent_chains = parents.map((chain) => convertChain(concept, chain, resolvePosition));
    }
    entry.location = resolvePosition(concept.headerLocation);
    const frequency = frequencies.get(concept.key);
    entry.frequency = frequency?.conceptCount;
    entry.source_count = frequency?.sources.size;
    for (const name of orderedFields) {
      const values = concept.getValues(name);
      if (values.length === 1) entry[`${name}_label`] = resolveChoice(values[0])?.name.text;
    }
    return entry;
  };

  const concepts = [...codebook.concepts.values()].sort((a, b) => compareByCodePoint(a.key, b.key));
  return new LazyObject(concepts.values().map((concept) => [concept.name, buildEntry(concept)]));
}

/** Returns the values by field name, excluding parent chains, which are exported as `parent_chains`. */
function convertConceptFields(concept: Block, resolvePosition: PositionResolver): Map<string, Json> {
  const fields = new Map<string, Json>();
  const repeatedNames = new Set<string>();
  const values = concept.values.filter(({ form }) => form !== "parents");
  values.forEach((value) => {
    if (fields.has(value.name)) repeatedNames.add(value.name);
    else fields.set(value.name, convertFieldValues(concept, [value], resolvePosition));
  });
  for (const field of repeatedNames) {
    fields.set(
      field,
      convertFieldValues(concept, values.filter(({ name }) => name === field), resolvePosition),
    );
  }
  return fields;
}
