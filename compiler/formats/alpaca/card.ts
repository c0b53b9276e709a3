/**
 * The dataset card of a mapped Alpaca export, with the same members as the Python toolchain's.
 *
 * @module
 */

import { getValueLabels } from "../../analysis/excerpts.ts";
import { getExtension, getRelativePath, resolveDeclaredPath } from "../../base/paths.ts";
import { VERSION } from "../../base/version.ts";
import { type ExportBlock, getExportBlocks, getExportProperty } from "../../model/export_blocks.ts";
import { isMappedAlpaca } from "../../model/export_maps.ts";
import type { FieldSpec } from "../../model/field_spec.ts";
import type { Project } from "../../model/project.ts";
import type { Value } from "../../model/resolved_block.ts";
import type { Output } from "../../vfs/output.ts";
import { isEarlierExport } from "../earlier_export.ts";
import type { ExportJob } from "../exporter.ts";
import { createJsonObject, serializeJson } from "../json/serialize.ts";

const CARD_SUFFIX = ".card.json";

const LIMITATIONS = [
  "No check is made that a row's input does not already contain its output.",
  "A field that is absent or <TODO> in a unit adds nothing to that row.",
];

/** The `INSTRUCTION` and `MAP` clauses of a block, resolved against the template. */
export interface Mapping {
  readonly instruction: string | undefined;
  readonly targets: Readonly<Record<"INSTRUCTION" | "INPUT" | "OUTPUT", readonly FieldSpec[]>>;
  /** The members of the bundle whose occurrences are the rows. */
  readonly bundle: readonly string[] | undefined;
}

export class RowStatistics {
  readonly counts = {
    items: 0,
    units: 0,
    lines: 0,
    skipped_empty_output: 0,
    items_without_bundle: 0,
    items_misaligned_bundle: 0,
    duplicates_removed: 0,
  };
  /** For each ENUMERATED or ORDERED output field, the number of lines by label. */
  readonly labelCounts = new Map<FieldSpec, Map<string, number>>();

  constructor(outputFields: readonly FieldSpec[]) {
    for (const field of outputFields) {
      if (field.type === "ENUMERATED" || field.type === "ORDERED") this.labelCounts.set(field, new Map());
    }
  }

  countLine(getValues: (field: FieldSpec) => Value[]): void {
    this.counts.lines++;
    for (const [field, counts] of this.labelCounts) {
      for (const label of new Set(getValues(field).flatMap(getValueLabels))) {
        counts.set(label, (counts.get(label) ?? 0) + 1);
      }
    }
  }
}

export async function buildCard(
  { project, target }: ExportJob,
  block: ExportBlock,
  { instruction, targets, bundle }: Mapping,
  { counts, labelCounts }: RowStatistics,
): Promise<Output> {
  const { template } = project;
  const getNames = (fields: readonly FieldSpec[]) => fields.map(({ name }) => name);
  const mappedNames = new Set(getNames(Object.values(targets).flat()));
  return serializeJson({
    format: "alpaca",
    synesis_version: VERSION,
    block: block.title,
    output: getRelativePath(project.root, target),
    project: await describeFile(project, project.manifest!.file.path),
    template: await describeFile(project, template.file.path),
    composition: {
      instruction: instruction ?? null,
      targets: createJsonObject(Object.entries(targets).map(([name, fields]) => [name, getNames(fields)])),
      iterator_bundle: bundle ?? null,
      context_fields: [...mappedNames].filter((name) => !bundle?.includes(name)),
      unit: bundle ? "bundle occurrence" : "item",
    },
    counts,
    qualifier_counts: createJsonObject(
      Array.from(labelCounts, ([{ name }, lineCounts]) => [name, createJsonObject(lineCounts)]),
    ),
    excluded_fields: getNames([...template.fields.values()].filter(({ scope }) => scope !== "ONTOLOGY"))
      .filter((name) => !mappedNames.has(name)),
    limitations: LIMITATIONS,
  });
}

async function describeFile({ fileSystem, root }: Project, path: string) {
  const digest = await crypto.subtle.digest("SHA-256", new Uint8Array(fileSystem.readBytes(path)));
  return { file: getRelativePath(root, path), sha256: new Uint8Array(digest).toHex() };
}

/**
 * The card's suffix replaces the extension of `target`. If another block writes that path too, the suffix follows
 * the extension, as it always did in version 1.0.0; otherwise a card at that longer path is obsolete.
 */
export async function getCardPaths({ project, target }: ExportJob, block: ExportBlock) {
  const replaceExtension = (path: string) =>
    path.slice(0, path.length - getExtension(path).length) + CARD_SUFFIX;
  const otherPaths = getExportBlocks(project.manifest!).flatMap((other) => {
    const output = other.node === block.node ? undefined : getExportProperty(other, "OUTPUT");
    if (output === undefined) return [];
    const path = resolveDeclaredPath(project.root, output);
    return isMappedAlpaca(other) ? [path, replaceExtension(path)] : [path];
  });
  const [shortPath, longPath] = [replaceExtension(target), target + CARD_SUFFIX];
  if (shortPath === longPath || otherPaths.includes(shortPath)) return { cardPath: longPath };
  const isObsolete = !otherPaths.includes(longPath) && project.fileSystem.getInfo(longPath) !== undefined &&
    await isEarlierExport(project.fileSystem, "alpaca", longPath);
  return { cardPath: shortPath, obsoletePaths: isObsolete ? [longPath] : [] };
}
