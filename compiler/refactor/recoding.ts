/**
 * `recode` and `move`. They are apart from `mod.ts`, so that other refactorings do not load the query engine.
 *
 * @module
 */

export { assertNoAddedErrors } from "./added_errors.ts";
export { moveConcepts } from "./move.ts";
export { recodeItems } from "./recode.ts";
