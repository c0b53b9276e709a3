/**
 * The exported fields of each block kind, and their exported names.
 *
 * @module
 */

import type { Scope } from "../syntax/keywords.ts";
import type { Block } from "./block.ts";
import type { FieldSpec } from "./field_spec.ts";
import type { Project } from "./project.ts";
import type { Template } from "./template.ts";

/** Returns the fields of `scope` in template order, then any other field in `blocks`, so that no value is lost. */
export function collectExportedFields(template: Template, scope: Scope, blocks: Iterable<Block>): string[] {
  const names = new Set(template.getFields(scope).map(({ name }) => name));
  for (const { values } of blocks) {
    for (const value of values) if (value.spec?.scope !== scope) names.add(value.name);
  }
  return [...names];
}

/** `collectExportedFields` for all items. It resolves only the items that have a field of no ITEM definition. */
export function collectItemFields({ template, annotationFiles }: Project): string[] {
  const blocks = annotationFiles.flatMap((file) =>
    file.searchCodeIndex((index) => index.undefinedFieldIndexes)
  );
  return collectExportedFields(template, "ITEM", blocks.filter(({ kind }) => kind === "ITEM"));
}

/** Maps each of `fields` to its exported name, which is `field_<name>` if the name is in `reserved`. */
export function assignExportedNames(
  fields: readonly string[],
  reserved: Iterable<string>,
): Map<string, string> {
  const reservedNames = new Set(reserved);
  const usedNames = new Set([...reservedNames, ...fields]);
  return new Map(fields.map((name) => {
    const exported = reservedNames.has(name)
      ? createUniquePrefixedName("field_", name, (other) => usedNames.has(other))
      : name;
    usedNames.add(exported);
    return [name, exported];
  }));
}

export function createUniquePrefixedName(
  prefix: string,
  name: string,
  isUsed: (name: string) => boolean,
): string {
  do name = prefix + name; while (isUsed(name));
  return name;
}

/** Returns the ITEM fields of type CODE or CHAIN. */
export function getCodingFields(template: Template): FieldSpec[] {
  return template.getFields("ITEM").filter(({ type }) => type === "CODE" || type === "CHAIN");
}

export function getDatasetFields(template: Template): FieldSpec[] {
  return template.getFields("SOURCE").filter(({ origin }) => origin === "dataset");
}
