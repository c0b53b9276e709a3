/**
 * Rename, merge, autofix, and coding from a transcript.
 *
 * @module
 */

export { deduplicateByFile, getFileIdentity } from "./affected_projects.ts";
export { computeSafeFixes, defineMissingConcepts, findMissingConcepts } from "./autofix.ts";
export { applyAllSafeFixes, defineAllConcepts } from "./autofix_passes.ts";
export { addCode, codePassage, type CodingChange, type CodingOptions } from "./code_passage.ts";
export { findCodeField, findMissingFields } from "./coding_fields.ts";
export { EditTransaction } from "./edit_transaction.ts";
export { NAME_KINDS } from "./lookup.ts";
export { mergeCodes } from "./merge.ts";
export { renameSymbol, validateRenamable } from "./rename.ts";
export { selectName } from "./select_name.ts";
