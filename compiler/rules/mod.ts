/**
 * Diagnostics and quick fixes.
 *
 * @module
 */

export { countBundleMembers } from "./block/bundles.ts";
export { isDefinableConceptName, undefinedCode } from "./block/codes.ts";
export {
  type Diagnostic,
  formatDiagnosticParagraph,
  getDiagnosticCode,
  getDiagnosticFixes,
  getRelatedInformation,
  renderDiagnostic,
  type Severity,
} from "./diagnostic.ts";
export { isSyntaxError } from "./syntax.ts";
export { getSyntaxDiagnostics } from "./syntax_diagnostics.ts";
export { REQUIRED_PROPERTIES, RESTRICTED_PROPERTIES } from "./template/definitions.ts";
export { pendingField } from "./project/partial_check.ts";
