/**
 * The resolved project.
 *
 * @module
 */

export { DecodedEntry } from "./bibliography.ts";
export { Block } from "./block.ts";
export { buildTriples, IMPLICIT } from "./chains.ts";
export { formatEntryTitle, formatFullCitation, formatShortCitation, getSurnames } from "./citation.ts";
export { Codebook, getConceptDefinition, getTopicValues, Vocabulary } from "./codebook.ts";
export { type Edge, getAliasTargets } from "./concept_graph.ts";
export { DataFile, isKindInRole } from "./data_file.ts";
export { formatDataValues } from "./dataset.ts";
export {
  ALIAS_LABELS,
  EXPORT_FORMATS,
  type ExportBlock,
  FORMAT_PROPERTIES,
  getExportBlocks,
  getExportProperty,
  MAP_TARGETS,
} from "./export_blocks.ts";
export { type Choice, type FieldSpec, findChoiceByText, type Scale } from "./field_spec.ts";
export { getValueTexts, takeCodePoints } from "./field_values.ts";
export { Manifest, splitFieldNames } from "./manifest.ts";
export { FIELD_LISTS, getPartialCheck, PHASE_PROPERTIES } from "./phases.ts";
export { getExcerptText, Project } from "./project.ts";
export { getValidQuestions } from "./questions.ts";
export { getClauseScope, type Requirements } from "./requirements.ts";
export { type Code, isConceptUse, ResolvedBlock, Value } from "./resolved_block.ts";
export { getBuiltinField, getHierarchyType, ROLES } from "./roles.ts";
export { findNameAt, findNameOccurrences, type Name, type NameId } from "./symbol_index.ts";
export { Template } from "./template.ts";
export { groupConceptsByTopic } from "./topics.ts";
export { getTranscriptPath, TRANSCRIPT_DIRECTORY } from "./transcripts.ts";
