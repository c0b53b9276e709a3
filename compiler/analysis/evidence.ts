/**
 * The analyses that read source texts. They are apart from `mod.ts`, so that other analyses do not load them.
 *
 * @module
 */

export { computeCoverage, findUncodedPassages } from "./coverage.ts";
export { searchSourceTexts } from "./search.ts";
export { getItemContexts, loadSourceTexts } from "./source_texts.ts";
