import { computeStatistics } from "../../compiler/analysis/mod.ts";
import { countQuotations } from "../../compiler/anchoring/mod.ts";
import { type Language, toDisplayPath } from "../../compiler/base/mod.ts";
import {
  formatDiagnosticParagraph,
  getDiagnosticCode,
  getDiagnosticFixes,
  getRelatedInformation,
  renderDiagnostic,
} from "../../compiler/rules/mod.ts";
import type { CheckResult, ProjectDiagnostic } from "../../compiler/workspace/mod.ts";
import { getCheckScope, toDisplayLocation } from "./diagnostic_format.ts";

/** Yields one single-line JSON object in chunks, because it can exceed the maximum string length. */
export function* renderJsonDiagnostics(
  { diagnostics, projects }: CheckResult,
  language: Language,
): Iterable<string> {
  yield '{"diagnostics":[';
  for (const [index, entry] of diagnostics.entries()) {
    yield (index > 0 ? "," : "") + JSON.stringify(toDiagnosticJson(entry, language));
  }
  const checked = projects.map((project) => ({
    file: toDisplayPath(project.path),
    as: getCheckScope(project),
  }));
  yield `],"stats":${
    JSON.stringify({ ...computeStatistics(projects), quotations: countQuotations(projects) })
  },"checked":${JSON.stringify(checked)}}\n`;
}

function toDiagnosticJson({ diagnostic, project }: ProjectDiagnostic, language: Language) {
  const description = renderDiagnostic(diagnostic, project, language);
  return {
    ...toDisplayLocation(diagnostic),
    severity: diagnostic.rule.severity,
    code: getDiagnosticCode(diagnostic),
    message: formatDiagnosticParagraph(description),
    help: description.help,
    related: getRelatedInformation(diagnostic, project).map(({ location, note }) => (
      { ...toDisplayLocation(location), message: note[language] }
    )),
    fixes: getDiagnosticFixes(diagnostic, project).map(({ title, safe, edits }) => (
      {
        title: title[language],
        safe,
        edits: edits.map((edit) => ({ ...toDisplayLocation(edit), text: edit.text })),
      }
    )),
  };
}
