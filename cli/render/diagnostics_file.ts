/**
 * The file that `compile --diagnostics-json` writes, in the layout of the Python toolchain.
 *
 * @module
 */

import {
  basename,
  compareByCodePoint,
  getRelativePath,
  type Language,
  VERSION,
} from "../../compiler/base/mod.ts";
import { type Document, serializeJson } from "../../compiler/formats/json/mod.ts";
import { formatDiagnosticParagraph, getDiagnosticCode, renderDiagnostic } from "../../compiler/rules/mod.ts";
import type { Output } from "../../compiler/vfs/mod.ts";
import type { CheckResult } from "../../compiler/workspace/mod.ts";

/** `checkResult` is undefined if the command failed before checking the project. */
export function renderDiagnosticsFile(
  projectPath: string,
  checkResult: CheckResult | undefined,
  exitCode: number,
  language: Language,
): Output {
  const diagnostics = (checkResult?.diagnostics ?? []).map(({ diagnostic, project }) => {
    const { line, character } = diagnostic.file.getPosition(diagnostic.start);
    return {
      severity: diagnostic.rule.severity,
      code: getDiagnosticCode(diagnostic),
      file: getRelativePath(project.root, diagnostic.file.path),
      line: line + 1,
      column: character + 1,
      message: formatDiagnosticParagraph(renderDiagnostic(diagnostic, project, language)),
    };
  }).sort((a, b) =>
    compareByCodePoint(a.file, b.file) || a.line - b.line || a.column - b.column ||
    compareByCodePoint(a.code, b.code)
  );
  const document = new Map<string, Document>([
    ["format", "synesis-diagnostics"],
    ["version", 1],
    ["synesis", VERSION],
    ["project", basename(checkResult?.projects[0].path ?? projectPath)],
    ["exit_code", exitCode],
    ["errors", checkResult?.counts.error ?? 0],
    ["warnings", checkResult?.counts.warning ?? 0],
    ["info", checkResult?.counts.info ?? 0],
    ["diagnostics", diagnostics.values()],
  ]);
  return serializeJson(document);
}
