/**
 * Searches for project files, upward from a file or downward from a directory.
 *
 * @module
 */

import { compareByCodePoint } from "../base/collections.ts";
import { MAX_INCLUDE_DEPTH, MAX_INCLUDE_ENTRIES } from "../base/limits.ts";
import { memoize } from "../base/memo.ts";
import { dirname, getAncestorDirectories, getExtension, join } from "../base/paths.ts";
import type { ResolvedIncludes } from "../model/resolved_includes.ts";
import { FILE_KINDS, getFileKind, isProjectFile } from "../syntax/file_kinds.ts";
import type { DirectoryEntry, FileSystem } from "../vfs/file_system.ts";
import type { DirectoryListing, Vfs } from "../vfs/vfs.ts";
import { isIgnoredName } from "./includes.ts";
import { readManifestIncludes } from "./loader.ts";
import { listTranscriptPaths } from "./transcripts.ts";

export const WORKSPACE_MARKERS = [".git", ".vscode"];

function selectProjectFiles(directory: string, entries: Iterable<DirectoryEntry>): string[] {
  return [...entries].filter(({ name, isDirectory }) =>
    !isDirectory && isProjectFile(name) && !isIgnoredName(name)
  )
    .map(({ name }) => join(directory, name)).sort(compareByCodePoint);
}

const getListedProjects = memoize((listing: DirectoryListing, directory: string) =>
  selectProjectFiles(directory, listing.values())
);
const getPathsByRealPath = memoize((resolvedIncludes: ResolvedIncludes, vfs: Vfs) =>
  new Map(
    resolvedIncludes.includes.flatMap(({ paths }) => paths.map((path) => [vfs.getRealPath(path), path])),
  )
);

/** Returns the project files of each ancestor directory of `path`, nearest first, up to the root of its repository or workspace. */
export function findAncestorProjects(path: string, vfs: Vfs): string[][] {
  const projectGroups: string[][] = [];
  for (const directory of getAncestorDirectories(path)) {
    const listing = vfs.list(directory);
    if (!listing) continue;
    const projects = getListedProjects(listing, directory);
    if (projects.length > 0) projectGroups.push(projects);
    if (WORKSPACE_MARKERS.some((marker) => listing.has(marker))) break;
  }
  return projectGroups;
}

/**
 * Returns the nearest project of the review file at `path`, or undefined for any other file. Among several in one
 * directory, it prefers one that includes the annotation file of the same name.
 */
export function findReviewedProject(path: string, vfs: Vfs): string | undefined {
  if (getFileKind(path) !== "REVIEW") return undefined;
  const [projects = []] = findAncestorProjects(path, vfs);
  const annotationPath = path.slice(0, -FILE_KINDS.REVIEW.extension.length) +
    FILE_KINDS.ANNOTATIONS.extension;
  return projects.find((project) => findIncludedPath(project, annotationPath, vfs)) ?? projects[0];
}

/** Returns the path under which `project` reads the file at `path`, if it does. */
export function findIncludedPath(project: string, path: string, vfs: Vfs): string | undefined {
  const realPath = vfs.getRealPath(path);
  if (vfs.getRealPath(project) === realPath) return project;
  const transcriptPaths = getExtension(path) === ".txt" ? listTranscriptPaths(dirname(project), vfs) : [];
  return getPathsByRealPath(readManifestIncludes(project, vfs).resolvedIncludes, vfs).get(realPath) ??
    transcriptPaths.find((transcriptPath) => vfs.getRealPath(transcriptPath) === realPath);
}

/** Equal for all paths of one project. Its directory is a part of it, because includes are relative to that. */
export function getProjectIdentity(project: string, vfs: Vfs): string {
  return `${vfs.getRealPath(dirname(project))}\0${vfs.getRealPath(project)}`;
}

/** Keeps the first path of each project. */
export function deduplicateProjects(projects: Iterable<string>, vfs: Vfs): string[] {
  const pathsByIdentity = Map.groupBy(projects, (project) => getProjectIdentity(project, vfs));
  return Array.from(pathsByIdentity.values(), ([project]) => project);
}

export interface ProjectSearchResult {
  /** In path order. */
  readonly projects: string[];
  /** False if the search exceeded its entry or depth limit. The projects found until then are listed. */
  readonly isComplete: boolean;
  /** The directories that could not be searched because access is denied. */
  readonly deniedDirectories: string[];
}

/** Searches breadth-first, without caching. Skips hidden directories, links to directories and `node_modules`. */
export function findProjectsInDirectory(
  fileSystem: FileSystem,
  root: string,
  entryLimit = MAX_INCLUDE_ENTRIES,
): ProjectSearchResult {
  const projects: string[] = [];
  const deniedDirectories: string[] = [];
  const queue = [{ directory: root, depth: 0 }];
  let entryCount = 0;
  let isComplete = true;
  for (const { directory, depth } of queue) {
    isComplete = entryCount <= entryLimit && depth <= MAX_INCLUDE_DEPTH;
    if (!isComplete) break;
    const entries = fileSystem.listDirectory(directory) ?? [];
    if (entries.length === 0 && fileSystem.isAccessDenied(directory)) deniedDirectories.push(directory);
    entryCount += entries.length;
    for (const project of selectProjectFiles(directory, entries)) projects.push(project);
    for (const { name, isDirectory, isLink } of entries) {
      const isSearched = isDirectory && !isLink && !isIgnoredName(name) && name !== "node_modules";
      if (isSearched) queue.push({ directory: join(directory, name), depth: depth + 1 });
    }
  }
  return { projects: projects.sort(compareByCodePoint), isComplete, deniedDirectories };
}
