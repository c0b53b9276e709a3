/**
 * Collections, errors, localized text, paths and suggestions.
 *
 * @module
 */

export {
  appendToGroup,
  compareByCodePoint,
  EMPTY_ARRAY,
  findFloorIndex,
  hasSameElements,
} from "./collections.ts";
export { SynesisError } from "./errors.ts";
export {
  type Language,
  type LocalizedText,
  parseLanguage,
  quoteList,
  quoteText,
  truncateText,
} from "./i18n.ts";
export { escapeMarkdown } from "./markdown_escape.ts";
export { findChangedRange, mapIncremental, memoize, memoizeByText, memoizeOnce } from "./memo.ts";
export {
  basename,
  dirname,
  getAncestorDirectories,
  getExtension,
  getFileStem,
  getRelativePath,
  isAbsolute,
  isInsideDirectory,
  join,
  quoteDisplayPath,
  resolve,
  resolveDeclaredPath,
  toDisplayPath,
  toForwardSlashes,
} from "./paths.ts";
export { normalizeSearchText } from "./search_normalization.ts";
export { foldCaseAndAccents } from "./strings.ts";
export { appendHint, findClosestName, formatOptionalSuggestion, formatSuggestion } from "./suggest.ts";
export { type Task } from "./task.ts";
export { formatCount, inflectTerm, type Term } from "./terms.ts";
export { VERSION } from "./version.ts";
