import type { Project } from "../model/project.ts";
import { hasConflicts } from "../syntax/conflicts.ts";
import { type Diagnostic, runFileChecks } from "./diagnostic.ts";
import { reportParseErrors } from "./syntax.ts";

/** Returns the parse errors of the file at `path` that a check of `project` will report. Runs no other rule. */
export function getSyntaxDiagnostics(project: Project, path: string): readonly Diagnostic[] {
  const file = project.files.get(path);
  if (!file || (file !== project.manifest?.file && project.manifest?.tree.errors.length)) return [];
  const blockTree = project.dataFiles.get(path)?.tree;
  const diagnostics = runFileChecks(file, (report) => {
    reportParseErrors(project.getTree(path)?.errors ?? [], report);
    blockTree?.nodes.forEach(({ errors }, index) => {
      if (errors.length === 0) return;
      const offset = blockTree.starts[index];
      reportParseErrors(
        errors,
        (rule, { start, end }, args) => report(rule, { start: offset + start, end: offset + end }, args),
      );
    });
  });
  // The check replaces the errors inside a Git conflict.
  return diagnostics.length > 0 && hasConflicts(file) ? [] : diagnostics;
}
