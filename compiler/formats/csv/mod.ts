/**
 * CSV text.
 *
 * @module
 */

export { formatCsvRecords, prependBom } from "./records.ts";
