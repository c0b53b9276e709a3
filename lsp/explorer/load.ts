/**
 * Project loading commands. Only `loadProject` may return `success: false`: the extension displays its error,
 * but stops using the server after three failures of other commands.
 *
 * @module
 */

import { type Language, VERSION } from "../../compiler/base/mod.ts";
import type { Project } from "../../compiler/model/mod.ts";
import { formatDiagnosticParagraph, isSyntaxError, renderDiagnostic } from "../../compiler/rules/mod.ts";
import type { Snapshot } from "../../compiler/workspace/mod.ts";
import type { ExplorerCommandContext } from "./command_context.ts";
import { computeExplorerStats } from "./stats.ts";
import { toExplorerLocation } from "./view.ts";

export async function loadProject(
  { args, projects, session: { client, workspace }, signal }: ExplorerCommandContext,
): Promise<object> {
  const requestedPath = args.getPath("synpPath");
  const path = requestedPath ?? projects.findFirstProject(args.root);
  if (path === undefined || !projects.isExistingProject(path)) {
    const error = !requestedPath && args.root !== "" && workspace.vfs.isListingDenied(args.root)
      ? {
        en: "This folder cannot be read: permission denied",
        pt: "Não é possível ler esta pasta: permissão negada",
      }
      : requestedPath
      ? {
        en: `${requestedPath} is not a project file (.synp)`,
        pt: `${requestedPath} não é um arquivo de projeto (.synp)`,
      }
      : {
        en: "This folder has no project file (.synp)",
        pt: "Esta pasta não tem arquivo de projeto (.synp)",
      };
    return { success: false, error: client.localize(error) };
  }

  const { snapshot, cached } = await projects.selectAndLoadProject(args.root, path, signal);
  const severities = new Set(getDiagnosticsByFile(snapshot).flat().map(({ rule }) => rule.severity));
  return getLoadFailure(snapshot, client.language) ?? {
    stats: await computeExplorerStats(snapshot.project, signal),
    has_errors: severities.has("error"),
    has_warnings: severities.has("warning"),
    sharedIncludes: getSharedIncludes(snapshot.project),
    lsp_version: VERSION,
    compiler_version: VERSION,
    ...cached && { cached },
  };
}

export async function validateWorkspace({ args, projects, signal }: ExplorerCommandContext): Promise<object> {
  const path = projects.getSelectedProject(args.root);
  const diagnosticsByFile = path
    ? getDiagnosticsByFile((await projects.selectAndLoadProject(args.root, path, signal)).snapshot)
    : [];
  return {
    totalFiles: diagnosticsByFile.length,
    filesWithErrors: diagnosticsByFile.length,
    totalDiagnostics: diagnosticsByFile.flat().length,
  };
}

function getDiagnosticsByFile({ diagnostics }: Snapshot) {
  return [...diagnostics.values()].filter((fileDiagnostics) => fileDiagnostics.length > 0);
}

/** Returns a failure response if the project file is unreadable or has a syntax error. */
function getLoadFailure({ project, diagnostics }: Snapshot, language: Language): object | undefined {
  const cause = diagnostics.get(project.path)?.find((diagnostic) =>
    !project.manifest || isSyntaxError(diagnostic)
  );
  if (!cause) return undefined;
  const { file, line, column } = toExplorerLocation(cause, project.root);
  return {
    success: false,
    error: `${file}:${line}: ${formatDiagnosticParagraph(renderDiagnostic(cause, project, language))}`,
    location: { file: project.path, line, column },
  };
}

function getSharedIncludes({ resolvedIncludes, path }: Project) {
  const targets = resolvedIncludes.includes.flatMap(({ include, paths }) => include.shared ? paths : []);
  return targets.map((target) => ({ target, projects: [path] }));
}
