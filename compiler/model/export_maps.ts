/**
 * Resolves the `MAP` lines of an `EXPORT` block against a template.
 *
 * @module
 */

import type { SpannedText } from "../text/span.ts";
import { isDeclaredRelation } from "./chains.ts";
import { type ExportBlock, getExportProperty, type MapLine } from "./export_blocks.ts";
import type { FieldSpec } from "./field_spec.ts";
import type { Bundle } from "./requirements.ts";
import type { Template } from "./template.ts";

/** One name of a `MAP` line. */
export interface MappedName {
  readonly map: MapLine;
  readonly name: SpannedText;
}

export function getMappedNames(block: ExportBlock, kind: MapLine["kind"]): MappedName[] {
  return block.maps.flatMap((map) => map.kind === kind ? map.names.map((name) => ({ map, name })) : []);
}

/** Returns whether the ALPACA `block` defines custom rows through `MAP` or `INSTRUCTION`. */
export function isMappedAlpaca(block: ExportBlock): boolean {
  return getMappedNames(block, "fields").length > 0 || getExportProperty(block, "INSTRUCTION") !== undefined;
}

/** Returns the ITEM chain fields that may declare a mapped relation: the `FROM` field, or all if there is none. */
export function getCandidateChainFields({ from }: MapLine, template: Template): FieldSpec[] {
  const chains = template.getFields("ITEM").filter(({ type }) => type === "CHAIN");
  return from ? chains.filter((spec) => spec === template.getField(from.field.text)) : chains;
}

export function findDeclaringFields({ map, name }: MappedName, template: Template): FieldSpec[] {
  return getCandidateChainFields(map, template).filter((spec) => isDeclaredRelation(spec, name.text));
}

export function isBundled(field: string, { requirements }: Template): boolean {
  return requirements.ITEM.bundles.some(({ members }) => members.includes(field));
}

/** Returns the ITEM bundle that contains every bundled field in `fields`. */
export function findCommonBundle(fields: readonly string[], template: Template): Bundle | undefined {
  const bundled = fields.filter((field) => isBundled(field, template));
  return template.requirements.ITEM.bundles.find(({ members }) =>
    bundled.length > 0 && bundled.every((field) => members.includes(field))
  );
}
