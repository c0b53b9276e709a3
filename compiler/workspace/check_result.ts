/**
 * The combined diagnostics of one or more projects.
 *
 * @module
 */

import { memoize } from "../base/memo.ts";
import { type Linkage, linkProjects } from "../model/links.ts";
import type { Project } from "../model/project.ts";
import { type Diagnostic, runChecks, type Severity } from "../rules/diagnostic.ts";
import { checkLinks, unlinkedReference } from "../rules/project/links.ts";
import type { TextFile } from "../text/text_file.ts";
import type { FileSystem } from "../vfs/file_system.ts";
import type { Snapshot } from "./workspace.ts";

/** A diagnostic with the project that its message and fixes are computed from. */
export interface ProjectDiagnostic {
  readonly diagnostic: Diagnostic;
  readonly project: Project;
}

export interface CheckResult {
  readonly projects: readonly Project[];
  /** Ordered by project, file and position. A diagnostic that several projects report for a shared file occurs once. */
  readonly diagnostics: readonly ProjectDiagnostic[];
  readonly counts: Readonly<Record<Severity, number>>;
  /** Present if linking was requested and no project has an error of its own. */
  readonly linkage: Linkage | undefined;
}

export function createCheckResult(snapshots: readonly Snapshot[], { linked = false } = {}): CheckResult {
  const projects = snapshots.map(({ project }) => project);
  let diagnostics = collectProjectDiagnostics(snapshots);
  let linkage: Linkage | undefined;
  if (linked) {
    diagnostics = diagnostics.filter(({ diagnostic }) => diagnostic.rule !== unlinkedReference);
    const canLink = projects.every(({ isUsable }) => isUsable) && countBySeverity(diagnostics).error === 0;
    linkage = canLink ? linkProjects(projects) : undefined;
    for (const diagnostic of linkage ? runChecks((report) => checkLinks(linkage!, report)) : []) {
      diagnostics.push({
        diagnostic,
        project: projects.find(({ files }) => files.has(diagnostic.file.path))!,
      });
    }
  }
  return { projects, diagnostics, counts: countBySeverity(diagnostics), linkage };
}

/** Returns the diagnostics of the files at `paths`, or of all files. */
export function collectProjectDiagnostics(
  snapshots: readonly Snapshot[],
  paths?: readonly string[],
): ProjectDiagnostic[] {
  const byProject = snapshots.map(({ project, diagnostics }) => {
    const selected = paths?.flatMap((path) => diagnostics.get(path) ?? []) ??
      [...diagnostics.values()].flat();
    return selected.map((diagnostic) => ({ diagnostic, project }));
  });
  return deduplicateAcrossProjects(byProject.filter((diagnostics) => diagnostics.length > 0));
}

export function isSuccessful({ counts }: CheckResult, { strict = false } = {}): boolean {
  return counts.error === 0 && !(strict && counts.warning > 0);
}

const getRealPath = memoize((file: TextFile, fileSystem: FileSystem) => fileSystem.getRealPath(file.path));

/** Returns a key that is equal for diagnostics with the same message and location. */
function getDiagnosticIdentity(
  { diagnostic: { file, start, end, rule, args }, project }: ProjectDiagnostic,
): string {
  return `${getRealPath(file, project.fileSystem)} ${start} ${end} ${rule.code} ${rule.en(args)[0]}`;
}

function deduplicateAcrossProjects(byProject: ProjectDiagnostic[][]): ProjectDiagnostic[] {
  if (byProject.length === 1) return byProject[0];
  const seenIdentities = new Set<string>();
  return byProject.flatMap((projectDiagnostics) => {
    const identities = projectDiagnostics.map(getDiagnosticIdentity);
    const newDiagnostics = projectDiagnostics.filter((_, index) => !seenIdentities.has(identities[index]));
    for (const identity of identities) seenIdentities.add(identity);
    return newDiagnostics;
  });
}

function countBySeverity(diagnostics: readonly ProjectDiagnostic[]): Record<Severity, number> {
  const counts = { error: 0, warning: 0, info: 0 };
  for (const { diagnostic } of diagnostics) counts[diagnostic.rule.severity]++;
  return counts;
}
