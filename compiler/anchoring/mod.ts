/**
 * Source texts, and locating quotations in them.
 *
 * @module
 */

export {
  type Anchor,
  findPassage,
  formatDeclaredRange,
  getAnchors,
  type Passage,
  RANGE_FIELD,
} from "./anchors.ts";
export { getSourceTexts, hasSourceTexts, type SourceText } from "./source_text.ts";
export { countQuotations } from "./verification.ts";
