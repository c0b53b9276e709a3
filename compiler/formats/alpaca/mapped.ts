/**
 * Alpaca rows configured by the `MAP` clauses of an `EXPORT` block.
 *
 * @module
 */

import { getValueLabels } from "../../analysis/excerpts.ts";
import type { LocalizedText } from "../../base/i18n.ts";
import { getBundleOccurrences } from "../../model/bundles.ts";
import { buildTriples } from "../../model/chains.ts";
import { type CorpusItem, getCorpus, getOmissionWarnings } from "../../model/corpus.ts";
import { type ExportBlock, getExportProperty, MAP_TARGETS } from "../../model/export_blocks.ts";
import { findCommonBundle, getMappedNames } from "../../model/export_maps.ts";
import type { FieldSpec } from "../../model/field_spec.ts";
import type { Value } from "../../model/resolved_block.ts";
import type { Template } from "../../model/template.ts";
import type { Output } from "../../vfs/output.ts";
import type { Export, ExportJob } from "../exporter.ts";
import { buildCard, getCardPaths, type Mapping, RowStatistics } from "./card.ts";

/** Returns the values of `field` in one row, without `<TODO>` placeholders. */
type RowAccessor = (field: FieldSpec) => Value[];

/** `block` must have no validation errors. */
export async function exportMappedAlpaca(job: ExportJob, block: ExportBlock): Promise<Export> {
  const { project, target } = job;
  const mapping = resolveMapping(block, project.template);
  const { INSTRUCTION, INPUT, OUTPUT } = mapping.targets;
  const statistics = new RowStatistics(OUTPUT);
  const { counts } = statistics;
  const lines = new Set<string>();
  for (const entry of getCorpus(project)) {
    counts.items++;
    const rows = buildRows(entry, mapping.bundle);
    if (!rows) counts.items_misaligned_bundle++;
    else if (rows.length === 0) counts.items_without_bundle++;
    for (const getValues of rows ?? []) {
      counts.units++;
      const row = {
        instruction: mapping.instruction ?? formatRowMember(INSTRUCTION, getValues),
        input: formatRowMember(INPUT, getValues),
        output: formatRowMember(OUTPUT, getValues),
      };
      const line = `${JSON.stringify(row)}\n`;
      if (row.output === "") counts.skipped_empty_output++;
      else if (lines.has(line)) counts.duplicates_removed++;
      else {
        lines.add(line);
        statistics.countLine(getValues);
      }
    }
  }

  const { cardPath, obsoletePaths } = await getCardPaths(job, block);
  return {
    files: new Map<string, Output>([[target, lines], [
      cardPath,
      await buildCard(job, block, mapping, statistics),
    ]]),
    obsoletePaths,
    notes: [...getOmissionWarnings(project), ...getSkippedRowWarnings(statistics)],
  };
}

function resolveMapping(block: ExportBlock, template: Template): Mapping {
  const [INSTRUCTION, INPUT, OUTPUT] = MAP_TARGETS.fields.map((memberName) =>
    getMappedNames(block, "fields").flatMap(({ map, name }) =>
      map.target.text === memberName ? template.getField(name.text)! : []
    )
  );
  return {
    instruction: getExportProperty(block, "INSTRUCTION")?.trim(),
    targets: { INSTRUCTION, INPUT, OUTPUT },
    bundle: findCommonBundle([...INSTRUCTION, ...INPUT, ...OUTPUT].map(({ name }) => name), template)
      ?.members,
  };
}

/**
 * Returns one row for each occurrence of `bundle`, or one for the item if there is no bundle. Returns `undefined` if
 * the members of `bundle` have different occurrence counts, since their pairing is then unknown.
 */
function buildRows({ item, source }: CorpusItem, bundle: Mapping["bundle"]): RowAccessor[] | undefined {
  const getAllValues: RowAccessor = ({ name, scope }) =>
    (scope === "SOURCE" ? source : item).getValues(name).filter(isFilled);
  if (!bundle) return [getAllValues];
  const occurrences = getBundleOccurrences(item.values, bundle);
  if (occurrences.some((occurrence) => occurrence.includes(undefined))) return undefined;
  return occurrences.map((occurrence) => (field) =>
    bundle.includes(field.name)
      ? [occurrence[bundle.indexOf(field.name)]!].filter(isFilled)
      : getAllValues(field)
  );
}

function isFilled({ form }: Value): boolean {
  return form !== "placeholder";
}

/** If `fields` has several entries, each text is prefixed with its field name. */
function formatRowMember(fields: readonly FieldSpec[], getValues: RowAccessor): string {
  return fields.flatMap((field) => {
    const text = getValues(field).flatMap(formatValueLines).join("\n");
    if (text === "") return [];
    return fields.length === 1 ? text : `${field.name}: ${text}`;
  }).join("\n");
}

/** Returns one line for each triple of a chain, and one line for any other value. */
function formatValueLines(value: Value): string[] {
  if (value.form !== "chain") return [getValueLabels(value).join("; ")];
  const hasRelations = value.spec!.relations.size > 0;
  return buildTriples(value).map(({ from, relation, to }) =>
    [from.text, ...hasRelations ? [relation] : [], to.text].join(" → ")
  );
}

function getSkippedRowWarnings({ counts }: RowStatistics): LocalizedText[] {
  const { skipped_empty_output: emptyCount, items_misaligned_bundle: misalignedCount } = counts;
  return [
    emptyCount === 0 ? [] : {
      en: `Rows left out because their output is empty: ${emptyCount}`,
      pt: `Linhas deixadas de fora por terem a saída vazia: ${emptyCount}`,
    },
    misalignedCount === 0 ? [] : {
      en: `Items left out because their bundle is incomplete: ${misalignedCount}`,
      pt: `Itens deixados de fora por terem o bundle incompleto: ${misalignedCount}`,
    },
  ].flat();
}
