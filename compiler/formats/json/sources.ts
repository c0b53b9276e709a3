/**
 * The `bibliography` and `dataset` members: the metadata of each source.
 *
 * @module
 */

import {
  collectExportedFields,
  createUniquePrefixedName,
  getDatasetFields,
} from "../../model/exported_fields.ts";
import type { Project } from "../../model/project.ts";
import type { PositionResolver } from "../source_position.ts";
import { convertDatasetValue, convertFieldValues } from "./field_value.ts";
import { createJsonObject, type Json, type JsonObject } from "./serialize.ts";

export function buildBibliographyMember(
  project: Project,
  resolvePosition: PositionResolver,
): Map<string, Json> {
  const entries = new Map<string, JsonObject>();
  for (const [key, { entry }] of project.bibliography?.references ?? []) {
    entries.set(
      key,
      Object.assign(createJsonObject(entry.raw.fields), { ENTRYTYPE: entry.type, ID: entry.key.text }),
    );
  }
  const fields = collectExportedFields(project.template, "SOURCE", project.sources.values());
  for (const [key, source] of project.sources) {
    const entry = entries.get(key) ?? createJsonObject();
    entries.set(key, entry);
    for (const name of fields) {
      const values = source.getValues(name);
      if (values.length === 0) continue;
      if (name in entry) {
        entry[createUniquePrefixedName("bib_", name, (other) => other in entry || fields.includes(other))] =
          entry[name];
      }
      entry[name] = convertFieldValues(source, values, resolvePosition);
    }
  }
  return entries;
}

export function buildDatasetMember(project: Project, resolvePosition: PositionResolver): Map<string, Json> {
  const specs = getDatasetFields(project.template);
  const records = new Map<string, Json>();
  for (const [key, source] of project.sources) {
    if (!project.records?.byKey.has(key)) continue;
    const members = specs.flatMap((spec): [string, Json][] => {
      const externalValue = project.getExternalValue(key, spec);
      const value = convertFieldValues(source, source.getValues(spec.name), resolvePosition) ??
        (externalValue === undefined ? null : convertDatasetValue(externalValue));
      return value === null ? [] : [[spec.name, value]];
    });
    if (members.length > 0) records.set(key, createJsonObject(members));
  }
  return records;
}
