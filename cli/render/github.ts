import type { Language } from "../../compiler/base/mod.ts";
import { formatDiagnosticParagraph, getDiagnosticCode, renderDiagnostic } from "../../compiler/rules/mod.ts";
import type { CheckResult } from "../../compiler/workspace/mod.ts";
import { replaceControlCharacters } from "../terminal/terminal.ts";
import { toDisplayLocation } from "./diagnostic_format.ts";

const COMMANDS = { error: "error", warning: "warning", info: "notice" };

/** Yields GitHub Actions workflow commands, which annotate the lines of a pull request. */
export function* renderGithubAnnotations(
  { diagnostics }: CheckResult,
  language: Language,
): Generator<string> {
  for (const { diagnostic, project } of diagnostics) {
    const { file, line, column, endLine, endColumn } = toDisplayLocation(diagnostic);
    // GitHub accepts columns only for a single-line range.
    const columns = line === endLine ? `,col=${column},endColumn=${endColumn}` : "";
    const properties = `file=${
      escapeCommandData(file, /[%\r\n:,]/g)
    },line=${line},endLine=${endLine}${columns}`;
    const message = escapeCommandData(
      formatDiagnosticParagraph(renderDiagnostic(diagnostic, project, language)),
      /[%\r\n]/g,
    );
    yield `::${COMMANDS[diagnostic.rule.severity]} title=${
      getDiagnosticCode(diagnostic)
    },${properties}::${message}`;
  }
}

function escapeCommandData(text: string, pattern: RegExp): string {
  return replaceControlCharacters(text.replace(pattern, encodeURIComponent));
}
