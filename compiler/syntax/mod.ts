/**
 * Grammars, syntax trees and file kinds.
 *
 * @module
 */

export {
  type CompletionPrefix,
  type FieldNameContext,
  getBlockCursorContext,
  getValueElementContext,
  type HeaderContext,
  type ValueContext,
} from "./block_cursor_context.ts";
export {
  FILE_KINDS,
  getFileKind,
  isExternalFormat,
  isPlainTextFile,
  isProjectFile,
  isSynesisFile,
} from "./file_kinds.ts";
export {
  ARITY_OPERATORS,
  FIELD_TYPES,
  type FieldType,
  INCLUDE_KINDS,
  isOneOf,
  PROPERTIES,
  type Property,
  type Scope,
  SCOPES,
} from "./keywords.ts";
export { isCodeName, isSourceKey, toCaselessKey, toCodeKey, toExactKey } from "./names.ts";
export { parseProject } from "./project.ts";
export { parseTemplate } from "./template.ts";
export {
  collectTokens,
  type Element,
  findElementPath,
  getChildNodes,
  getChildToken,
  getChildTokens,
  getHeaderNode,
  getUpperCaseText,
  isNode,
  type Node,
  type NodeKind,
  type Token,
  type TokenKind,
} from "./tree.ts";
export { getTreeCursorContext, type TreeCursorContext } from "./tree_cursor_context.ts";
export { isTimestamp } from "./value_formats.ts";
export { ARROW, findSeparators, splitValueLines } from "./values.ts";
