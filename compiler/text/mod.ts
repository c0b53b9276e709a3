/**
 * Text files, spans and edits.
 *
 * @module
 */

export { getCoveringSpan, type Span, touchesOffset } from "./span.ts";
export {
  applyEdits,
  groupEditsByFile,
  INDENT,
  insertLinesAbove,
  type PathMove,
  type SourceChange,
  type TextEdit,
} from "./text_edit.ts";
export { type Location, TextFile } from "./text_file.ts";
