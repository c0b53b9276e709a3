/**
 * Queries, frequencies and statistics.
 *
 * @module
 */

export { resolveAttribute } from "./attributes.ts";
export { formatCodebookSummary } from "./codebook_summary.ts";
export type { ComputedTable } from "./computed_table.ts";
export { getConceptDisplayName, getItemConceptKeys, getSourceDisplayName, reflowText } from "./excerpts.ts";
export { computePercentage, type Count, countItemsAndSources, type FrequencyRow } from "./frequencies.ts";
export { compileFilter, queryItems } from "./query.ts";
export { QueryError, withExpression } from "./query_error.ts";
export { computeWeightedLinks, findCodeDisplayName } from "./relations.ts";
export { resolveShownFields, type ShownFields, type ShownValues } from "./shown_fields.ts";
export { computeStatistics } from "./statistics.ts";
export { computeSubtreeCounts } from "./subtree.ts";
export {
  buildFrequencyTable,
  flattenGroups,
  type FrequencyTable,
  type GroupCount,
  type TableKind,
  TABLES,
} from "./table.ts";
export { getLabelColumns, getMeasures, type LabelColumn, toStreamedTableData } from "./table_data.ts";
export { TABLE_KINDS } from "./table_kinds.ts";
