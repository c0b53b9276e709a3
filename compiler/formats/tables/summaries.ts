/**
 * The tables that only the Excel export includes.
 *
 * @module
 */

import { computeCodeFrequencies } from "../../analysis/code_frequency.ts";
import { compareByCodePoint } from "../../base/collections.ts";
import { assignExportedNames, getDatasetFields } from "../../model/exported_fields.ts";
import { getSourceCellText } from "../../model/field_values.ts";
import type { Project } from "../../model/project.ts";
import { groupConceptsByTopic } from "../../model/topics.ts";
import { createColumns, type Table } from "./table.ts";

export function buildSummaryTables(project: Project): Table[] {
  return [buildDatasetTable(project), buildCodeFrequencyTable(project), buildTopicsTable(project)];
}

function buildDatasetTable(project: Project): Table {
  const fields = getDatasetFields(project.template).map(({ name }) => name);
  const rows = [...project.sources.values()].filter(({ key }) => project.records?.byKey.has(key))
    .map((
      source,
    ) => [`@${source.name}`, ...fields.map((field) => getSourceCellText(project, source, field))]);
  const columns = createColumns(["bibref", ...assignExportedNames(fields, ["bibref"]).values()]);
  return { name: "dataset", columns, rows };
}

/** Counts only CODE fields, unlike the JSON `code_frequency` index. */
function buildCodeFrequencyTable(project: Project): Table {
  const rows = [...computeCodeFrequencies(project)].filter(([, { codingCount }]) => codingCount > 0)
    .sort(([a, frequencyA], [b, frequencyB]) =>
      frequencyB.codingCount - frequencyA.codingCount || compareByCodePoint(a, b)
    )
    .map(([key, { codingCount, codedSources }]) => [
      key,
      codingCount,
      Array.from(codedSources, ({ name }) => `@${name}`).sort(compareByCodePoint).join(";"),
    ]);
  return { name: "code_frequency", columns: createColumns(["concept", "usage_count", "sources"]), rows };
}

function buildTopicsTable(project: Project): Table {
  const rows = [...groupConceptsByTopic(project)]
    .flatMap(([topic, concepts]) => concepts.map(({ key }) => [topic, key]))
    .sort((a, b) => compareByCodePoint(a[0], b[0]) || compareByCodePoint(a[1], b[1]));
  return { name: "topics", columns: createColumns(["topic", "concept"]), rows };
}
