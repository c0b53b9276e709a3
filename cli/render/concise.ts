import type { Language } from "../../compiler/base/mod.ts";
import { formatDiagnosticParagraph, renderDiagnostic } from "../../compiler/rules/mod.ts";
import type { CheckResult } from "../../compiler/workspace/mod.ts";
import { type Colorize, sanitizeLine } from "../terminal/terminal.ts";
import { formatFileLineColumn, formatSeverityLabel } from "./diagnostic_format.ts";

/** Yields one `file:line:column: message` line per diagnostic. */
export function* renderConciseDiagnostics(
  { diagnostics }: CheckResult,
  language: Language,
  colorize: Colorize,
): Generator<string> {
  for (const { diagnostic, project } of diagnostics) {
    const message = sanitizeLine(formatDiagnosticParagraph(renderDiagnostic(diagnostic, project, language)));
    yield `${formatFileLineColumn(diagnostic)}: ${formatSeverityLabel(diagnostic, colorize)}: ${message}`;
  }
}
