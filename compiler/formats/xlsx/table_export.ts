/**
 * Writes one table of `synesis table` as a workbook.
 *
 * @module
 */

import type { ComputedTable } from "../../analysis/computed_table.ts";
import { dirname, getExtension, getFileStem, join } from "../../base/paths.ts";
import { buildAnalysisTable } from "../tables/analyses.ts";
import type { PendingExport } from "../write_exports.ts";
import { serializeWorkbook } from "./workbook.ts";

/** The path of the workbook is `target` with the extension `.xlsx`. */
export async function buildTableExport(table: ComputedTable, target: string): Promise<PendingExport> {
  const path = getExtension(target) === ".xlsx"
    ? target
    : join(dirname(target), `${getFileStem(target)}.xlsx`);
  const workbook = await serializeWorkbook([buildAnalysisTable(table)], { freezesHeaders: true });
  return { files: new Map([[path, workbook]]), explicitPath: target, format: "xls" };
}
