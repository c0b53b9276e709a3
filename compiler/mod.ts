/**
 * The public API: reads, queries, exports and edits Synesis projects. See docs/api.md.
 *
 * @example
 * ```ts
 * import { openProject } from "@synesis/synesis";
 *
 * const project = await openProject(".");
 * const { key, fields } = project.sources[0];
 * console.log(key, fields.garden[0]); // gardener01 Riverside
 * ```
 *
 * @module
 */

export type { AgreementReport } from "./analysis/agreement/report.ts";
export type { CoverageData, UncodedData } from "./analysis/coverage.ts";
export type { MatrixCell, MatrixData } from "./analysis/matrix.ts";
export type { SaturationData } from "./analysis/saturation.ts";
export type { SearchHit, SearchResult } from "./analysis/search.ts";
export type { ShownValues } from "./analysis/shown_fields.ts";
export type { SourceTableData } from "./analysis/source_table.ts";
export type { ContextData, OmissionCounts, TextPosition } from "./analysis/source_texts.ts";
export type { TableKind } from "./analysis/table.ts";
export type { TableData } from "./analysis/table_data.ts";
export type { AnyTableKind } from "./analysis/table_kinds.ts";
export type { AddOptions, AddResult } from "./api/add.ts";
export type { AgreementOptions, BlindCopyOptions, BlindCopyResult } from "./api/agreement.ts";
export type {
  ConceptData,
  DiagnosticData,
  FieldValues,
  FilePosition,
  ItemData,
  SourceData,
} from "./api/data.ts";
export {
  addFiles,
  type ContextOptions,
  createBlindCopy,
  diffProjects,
  type EditOptions,
  type EditResult,
  type ExportOptions,
  type ExportResult,
  type ItemQueryOptions,
  measureAgreement,
  type OpenOptions,
  openProject,
  type RecodeOptions,
  type RecodeResult,
  type SynesisProject,
} from "./api/project.ts";
export type {
  AnyTableOptions,
  CoverageOptions,
  MatrixOptions,
  QueryOptions,
  SaturationOptions,
  TableOptions,
} from "./api/table_options.ts";
export { type ErrorCode, SynesisError } from "./base/errors.ts";
export type { DiffData, DiffOptions } from "./diff/mod.ts";
export type { FormatName } from "./formats/registry.ts";
export type { FileSystem } from "./vfs/file_system.ts";
export { MemoryFileSystem } from "./vfs/memory_file_system.ts";
