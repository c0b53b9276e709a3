/**
 * Excel export: the CSV tables and three summary tables, as the sheets of a workbook.
 *
 * @module
 */

import { dirname, getExtension, getFileStem, join } from "../../base/paths.ts";
import { countCorpusTriples, getOmissionWarnings } from "../../model/corpus.ts";
import type { Linkage } from "../../model/links.ts";
import type { Project } from "../../model/project.ts";
import type { Export, ExportJob } from "../exporter.ts";
import { buildBlockTables, computeMinItemRowCount } from "../tables/blocks.ts";
import { buildLinksTable } from "../tables/links.ts";
import { buildSummaryTables } from "../tables/summaries.ts";
import { combineMemberSheets } from "./members.ts";
import { assertRowLimit, serializeWorkbook, type Sheet } from "./workbook.ts";

const XLS_EXTENSION_WARNING = {
  en: "The workbook is in the .xlsx format, and Excel will complain of its .xls name. End the name in .xlsx.",
  pt: "O arquivo está no formato .xlsx, e o Excel vai reclamar do nome .xls. Termine o nome em .xlsx.",
};

export default async function exportXlsx({ project, linkage, target }: ExportJob): Promise<Export> {
  const extension = getExtension(target);
  const isWorkbook = extension === ".xlsx" || extension === ".xls";
  if (linkage && !isWorkbook) return await exportWorkbookDirectory(linkage, target);

  const path = isWorkbook ? target : join(dirname(target), `${getFileStem(target)}.xlsx`);
  return {
    files: new Map([[
      path,
      await serializeWorkbook(linkage ? buildLinkedSheets(linkage) : buildSheets(project)),
    ]]),
    notes: [...getOmissionWarnings(project), ...extension === ".xls" ? [XLS_EXTENSION_WARNING] : []],
  };
}

function buildSheets(project: Project): Sheet[] {
  // Only these two sheets approach the row limit, and counting rows is much faster than building them.
  assertRowLimit("items", computeMinItemRowCount(project));
  assertRowLimit("chains", countCorpusTriples(project));
  return [
    ...buildBlockTables(project).filter(({ name, isEmpty }) => !isEmpty || name === "items")
      // `combineMemberSheets` compares the concepts before they are written.
      .map((table) => table.name === "ontologies" ? { ...table, rows: [...table.rows] } : table),
    ...buildSummaryTables(project).filter(({ rows }) => rows.length > 0),
  ];
}

function buildLinkedSheets(linkage: Linkage): Sheet[] {
  const members = linkage.members.map((member) => ({ ...member, sheets: buildSheets(member.project) }));
  return [...combineMemberSheets(members), buildLinksTable(linkage, { withLabels: true })];
}

async function exportWorkbookDirectory(linkage: Linkage, directory: string): Promise<Export> {
  const files = new Map<string, Uint8Array>();
  for (const { alias, project } of linkage.members) {
    files.set(join(directory, alias, `${alias}.xlsx`), await serializeWorkbook(buildSheets(project)));
  }
  files.set(
    join(directory, "links.xlsx"),
    await serializeWorkbook([buildLinksTable(linkage, { withLabels: true })]),
  );
  return { files };
}
