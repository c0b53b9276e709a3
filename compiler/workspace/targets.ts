/**
 * Resolves the paths that a user names to check targets: project files, and files that no project includes.
 *
 * @module
 */

import { SynesisError } from "../base/errors.ts";
import { quoteList } from "../base/i18n.ts";
import { basename, dirname, join, quoteDisplayPath, resolve, toDisplayPath } from "../base/paths.ts";
import { getFileKind, isProjectFile } from "../syntax/file_kinds.ts";
import { findStoredPath } from "../vfs/canonical_path.ts";
import type { FileSystem } from "../vfs/file_system.ts";
import { deduplicateProjects, findAncestorProjects, findProjectsInDirectory } from "./discovery.ts";
import { readManifestIncludes } from "./loader.ts";
import { createIncluderSearch } from "./related_projects.ts";
import type { Workspace } from "./workspace.ts";

/** Returns absolute paths: each project file once, and then the standalone files. `paths` defaults to `.`. */
export function findTargets(workspace: Workspace, paths: readonly string[]): string[] {
  if (paths.includes("")) {
    throw new SynesisError("invalid-argument", { en: "A path is empty", pt: "Um caminho está vazio" });
  }
  const { fileSystem, vfs } = workspace;
  const canonicalize = (path: string) =>
    findStoredPath(fileSystem, vfs.getRealPath(dirname(path)), basename(path));
  const findIncluders = createIncluderSearch(workspace);
  const projects = new Set<string>();
  const unmatchedPaths = new Set<string>();
  for (const path of toAbsolutePaths(paths)) {
    const includers = getFileKind(path) === "ONTOLOGY" ? findIncluders(canonicalize(path)) : [];
    const matches = findProjectsForPath(workspace, path).concat(includers);
    for (const project of matches) projects.add(canonicalize(project));
    if (matches.length === 0) unmatchedPaths.add(canonicalize(path));
  }
  // Outside a repository, a shared ontology is known only through the projects that were named with it.
  const standalonePaths = [...unmatchedPaths].filter((path) =>
    workspace.findIncludingProjects(path, projects).length === 0
  );
  const unknownPath = standalonePaths.find((path) => getFileKind(path) === undefined);
  if (unknownPath) {
    throw new SynesisError("project-not-found", {
      en: `${quoteDisplayPath(unknownPath)} is not a Synesis file, and no project includes it`,
      pt: `${quoteDisplayPath(unknownPath)} não é um arquivo Synesis, e nenhum projeto o inclui`,
    });
  }
  return deduplicateProjects([...projects, ...standalonePaths], vfs);
}

export function toAbsolutePaths(paths: readonly string[]): string[] {
  return (paths.length > 0 ? paths : ["."]).map((path) => resolve(path));
}

/** Returns the one project that `path` denotes. Throws if there is none, or more than one. */
export function findSingleProject(workspace: Workspace, path = "."): string {
  assertExists(workspace.fileSystem, path);
  const allTargets = findTargets(workspace, [path]);
  // A project in the directory itself takes precedence over copies and imports below it.
  const directory = workspace.vfs.getRealPath(resolve(path));
  const directTargets = allTargets.filter((target) => dirname(target) === directory);
  const targets = directTargets.length > 0 ? directTargets : allTargets;
  if (targets.length > 1) {
    const names = quoteList(targets.map(toDisplayPath));
    throw new SynesisError("ambiguous-project", {
      en: `There are several projects here: ${names}. Name the one you mean.`,
      pt: `Há vários projetos aqui: ${names}. Indique qual deles usar.`,
    });
  }
  if (isProjectFile(targets[0])) return targets[0];
  throw new SynesisError("project-not-found", {
    en: `No project includes ${quoteDisplayPath(targets[0])}`,
    pt: `Nenhum projeto inclui ${quoteDisplayPath(targets[0])}`,
  });
}

/** Throws if `path` does not exist. `findTargets` instead treats a missing path as a deleted file. */
export function assertExists(fileSystem: FileSystem, path: string): void {
  if (path !== "" && fileSystem.getInfo(resolve(path))) return;
  assertAccessible(fileSystem, path);
  throw createMissingPathError(resolve(path));
}

/** Throws if access to `path` is denied. Call it before treating a path without a `FileInfo` as missing. */
export function assertAccessible(fileSystem: FileSystem, path: string): void {
  if (fileSystem.isAccessDenied(resolve(path))) throw createAccessDeniedError(path);
}

function findProjectsForPath(workspace: Workspace, path: string): string[] {
  const { fileSystem, vfs } = workspace;
  const info = fileSystem.getInfo(path);
  if (info?.isDirectory) return findProjectsForDirectory(workspace, vfs.getRealPath(path));
  if (info && isProjectFile(path)) return [path];
  const ancestors = findAncestorProjects(path, vfs).flat();
  if (!info) {
    assertAccessible(fileSystem, path);
    if (ancestors.length === 0) throw createMissingPathError(path);
    return ancestors;
  }
  const projects = workspace.findIncludingProjects(path);
  if (projects.length > 0) return projects;
  // A project file with a parse error may be meant to include `path`; a standalone check would hide that.
  return ancestors.filter((project) => readManifestIncludes(project, vfs).manifest?.tree.errors.length !== 0);
}

function findProjectsForDirectory({ fileSystem, vfs }: Workspace, directory: string): string[] {
  const { projects, isComplete, deniedDirectories } = findProjectsInDirectory(fileSystem, directory);
  const name = quoteDisplayPath(directory);
  if (!isComplete) {
    throw new SynesisError("limit-exceeded", {
      en: `${name} holds too many files and folders to search. Name a project's folder or its .synp file.`,
      pt: `${name} tem arquivos e pastas demais para a busca. Indique a pasta de um projeto ou seu .synp.`,
    });
  }
  if (projects.length > 0) return projects;
  const [nearestProjects] = findAncestorProjects(join(directory, "any"), vfs);
  if (nearestProjects && deniedDirectories[0] !== directory) return nearestProjects;
  if (deniedDirectories.length > 0) throw createAccessDeniedError(deniedDirectories[0]);
  throw new SynesisError("project-not-found", {
    en: `There is no project (.synp file) in, below or above ${name}. \`synesis init\` starts one.`,
    pt: `Não há projeto (arquivo .synp) em ${name}, nem abaixo ou acima. \`synesis init\` cria um.`,
  });
}

function createMissingPathError(path: string): SynesisError {
  return new SynesisError("project-not-found", {
    en: `${quoteDisplayPath(path)} does not exist`,
    pt: `${quoteDisplayPath(path)} não existe`,
  });
}

function createAccessDeniedError(path: string): SynesisError {
  return new SynesisError("project-not-found", {
    en: `${quoteDisplayPath(path)} cannot be read: permission denied`,
    pt: `Não é possível ler ${quoteDisplayPath(path)}: permissão negada`,
  });
}
