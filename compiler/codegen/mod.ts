/**
 * Edits that print Synesis text.
 *
 * @module
 */

export { findOntologyToExtend, getRequiredFieldNames, printScaffoldBlock } from "./scaffold.ts";
