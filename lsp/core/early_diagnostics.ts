import { getSyntaxDiagnostics } from "../../compiler/rules/mod.ts";
import type { Project } from "../../compiler/model/mod.ts";
import type { ProjectDiagnostic } from "../../compiler/workspace/mod.ts";
import type { Session } from "./session.ts";

/** A smaller project is checked so soon that publishing twice would only flicker. */
const MIN_PROJECT_BYTES = 4_000_000;

/** Returns the syntax errors of the document at `path` if its project is large and has not been checked yet. */
export function getEarlyDiagnostics(session: Session, path: string): ProjectDiagnostic[] {
  const [projectPath] = session.findProjectPaths(path);
  const includedPath = session.toIncludedPath(path, projectPath);
  const project = session.workspace.getPreview(projectPath, includedPath);
  const diagnostics = project ? getSyntaxDiagnostics(project, includedPath) : [];
  if (!project || diagnostics.length === 0 || getIncludedSize(project) < MIN_PROJECT_BYTES) return [];
  return diagnostics.map((diagnostic) => ({ diagnostic, project }));
}

function getIncludedSize({ resolvedIncludes, fileSystem }: Project): number {
  return resolvedIncludes.includes.flatMap(({ paths }) => paths)
    .reduce((sum, path) => sum + (fileSystem.getInfo(path)?.size ?? 0), 0);
}
