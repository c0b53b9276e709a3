/**
 * CSV export: a directory with one file for each table.
 *
 * @module
 */

import { join } from "../../base/paths.ts";
import { getOmissionWarnings } from "../../model/corpus.ts";
import { isExportedCsv } from "../earlier_export.ts";
import type { Export, ExportJob } from "../exporter.ts";
import { BLOCK_TABLE_NAMES, buildBlockTables } from "../tables/blocks.ts";
import { buildLinksTable } from "../tables/links.ts";
import { formatCsvRecords, prependBom } from "./records.ts";

export default function exportCsv({ project, linkage, target, bom }: ExportJob): Export {
  const getTablePath = (name: string) => join(target, `${name}.csv`);
  const tables = linkage
    ? [buildLinksTable(linkage, { withLabels: false })]
    : buildBlockTables(project).filter(({ isEmpty }) => !isEmpty);
  const files = new Map(
    tables.map((
      table,
    ) => [getTablePath(table.name), bom ? prependBom(formatCsvRecords(table)) : formatCsvRecords(table)]),
  );
  const obsoletePaths = linkage
    ? []
    : BLOCK_TABLE_NAMES.map(getTablePath).filter((path) =>
      !files.has(path) && isExportedCsv(project.fileSystem, path)
    );
  return { files, obsoletePaths, notes: getOmissionWarnings(project) };
}
