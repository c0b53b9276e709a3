/**
 * The registry of export formats, and building and writing exports.
 *
 * @module
 */

export { buildBlockExport, buildExport, createUnforcedError, validateExportable } from "./build_exports.ts";
export { type ExportJob } from "./exporter.ts";
export { type FormatName, FORMATS } from "./registry.ts";
export { getWrittenPaths, type PendingExport, writeExports } from "./write_exports.ts";
export { type RandomAccessFile } from "./zip.ts";
export { getInputKind } from "./input_kinds.ts";
