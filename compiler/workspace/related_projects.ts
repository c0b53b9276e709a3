/**
 * Finds projects that share a file. A search upward from that file does not reach them.
 *
 * @module
 */

import { appendToGroup } from "../base/collections.ts";
import type { LocalizedText } from "../base/i18n.ts";
import { memoizeByText } from "../base/memo.ts";
import { dirname, getAncestorDirectories, isInsideDirectory, join, quoteDisplayPath } from "../base/paths.ts";
import type { Project } from "../model/project.ts";
import type { TextEdit } from "../text/text_edit.ts";
import { findProjectsInDirectory, WORKSPACE_MARKERS } from "./discovery.ts";
import { readManifestIncludes } from "./loader.ts";
import type { Workspace } from "./workspace.ts";

/** The entry limit of a search that is unlikely to match. Its root may be as large as a home directory. */
const QUICK_SCAN_ENTRY_LIMIT = 2_000;

export interface RelatedProjects {
  /** The requested project, and then those that share files with it, directly or transitively. */
  readonly projects: Project[];
  readonly searchRoot: string;
  /** Whether all of `searchRoot` was searched. */
  readonly isComplete: boolean;
}

export function findRelatedProjects(workspace: Workspace, path: string): RelatedProjects {
  const workspaceRoot = findWorkspaceRoot(workspace, path);
  const searchRoot = workspaceRoot ?? dirname(dirname(path));
  const needsFullScan = workspaceRoot ||
    workspace.getProject(path).manifest?.includes.some(({ shared }) => shared);
  const entryLimit = needsFullScan ? undefined : QUICK_SCAN_ENTRY_LIMIT;
  const { projects, isComplete } = findProjectsInDirectory(workspace.fileSystem, searchRoot, entryLimit);

  const candidates = new Map(
    projects.filter((candidate) => candidate !== path).map((
      candidate,
    ) => [candidate, getIncludedPaths(workspace, candidate)]),
  );
  const relatedPaths = [path];
  for (const relatedPath of candidates.size > 0 ? relatedPaths : []) {
    const includedPaths = getIncludedPaths(workspace, relatedPath);
    for (const [candidate, candidatePaths] of candidates) {
      if (!includedPaths.isDisjointFrom(candidatePaths) && candidates.delete(candidate)) {
        relatedPaths.push(candidate);
      }
    }
  }
  return {
    projects: relatedPaths.map((relatedPath) => workspace.getProject(relatedPath)),
    searchRoot,
    isComplete,
  };
}

/** Returns a function that lists the projects that include a file, in its whole repository or editor workspace. */
export function createIncluderSearch(workspace: Workspace): (path: string) => string[] {
  const createIndexer = (entryLimit?: number) =>
    memoizeByText((root) => {
      const projectsByFile = new Map<string, string[]>();
      for (const project of findProjectsInDirectory(workspace.fileSystem, root, entryLimit).projects) {
        for (const file of getIncludedPaths(workspace, project)) appendToGroup(projectsByFile, file, project);
      }
      return projectsByFile;
    });
  const [getQuickIndex, getFullIndex] = [createIndexer(QUICK_SCAN_ENTRY_LIMIT), createIndexer()];
  return (path) => {
    const root = findWorkspaceRoot(workspace, path);
    if (root === undefined) return [];
    const getIndex = workspace.findIncludingProjects(path).length > 0 ? getQuickIndex : getFullIndex;
    return getIndex(root).get(workspace.vfs.getRealPath(path)) ?? [];
  };
}

function findWorkspaceRoot({ fileSystem }: Workspace, path: string): string | undefined {
  return getAncestorDirectories(path).find((directory) =>
    WORKSPACE_MARKERS.some((marker) => fileSystem.getInfo(join(directory, marker)))
  );
}

/** Returns real paths. */
function getIncludedPaths({ vfs }: Workspace, project: string): Set<string> {
  const { includes } = readManifestIncludes(project, vfs).resolvedIncludes;
  return new Set(includes.flatMap(({ paths }) => paths.map((path) => vfs.getRealPath(path))));
}

/** Returns a warning if `edits` change a shared file whose other includers may lie outside the search. */
export function getSharedFileWarning(
  { projects: [{ root }], searchRoot, isComplete }: RelatedProjects,
  edits: readonly TextEdit[],
): LocalizedText | undefined {
  const paths = new Set(edits.map(({ file }) => file.path));
  const sharedPath = paths.values().find((path) => !isInsideDirectory(isComplete ? searchRoot : root, path));
  if (sharedPath === undefined) return undefined;
  const [file, directory] = [quoteDisplayPath(sharedPath), quoteDisplayPath(searchRoot)];
  return {
    en:
      `${file} is shared. Only projects found in ${directory} follow this change; check any others that use it.`,
    pt:
      `${file} é compartilhado. Só os projetos achados em ${directory} acompanham a mudança; verifique os demais.`,
  };
}
