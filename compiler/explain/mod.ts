/**
 * The reference for diagnostics and field types.
 *
 * @module
 */

export { ENTRIES, getSeverity } from "./chapters.ts";
export { type Example, getExampleListings, type Listing } from "./example.ts";
export { TYPE_ENTRIES } from "./field_types.ts";
export { type ExampleVersion, joinExampleLines, selectExampleVersion } from "./notation.ts";
export { getTypeProperties } from "./properties.ts";
export { buildFieldSnippets } from "./snippets.ts";
