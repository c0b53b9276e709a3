/**
 * The table model of the CSV and Excel exports.
 *
 * @module
 */

export { assertCellLimit, buildAnalysisTable, expandMatrixRows } from "./analyses.ts";
export { createColumns } from "./table.ts";
