/**
 * Finds the projects that a rename affects: the transitive closure of those that share a file containing the
 * name.
 *
 * @module
 */

import { memoize } from "../base/memo.ts";
import type { Project } from "../model/project.ts";
import type { Location, TextFile } from "../text/text_file.ts";
import type { FileSystem } from "../vfs/file_system.ts";

/** Returns the real path of `file`, since projects may include it through different symbolic links. */
export const getFileIdentity = memoize((file: TextFile, fileSystem: FileSystem) =>
  fileSystem.getRealPath(file.path)
);

/** Maps `projects[0]`, and each project transitively connected to it, to the result of `findLocations`. */
export function findAffectedProjects<T extends Location>(
  projects: readonly Project[],
  findLocations: (project: Project) => T[],
): Map<Project, T[]> {
  const { fileSystem } = projects[0];
  const affected = new Map([[projects[0], findLocations(projects[0])]]);
  for (const locations of affected.values()) {
    const remaining = projects.filter((project) => !affected.has(project));
    if (remaining.length === 0) break;
    const files = new Set(locations.map(({ file }) => getFileIdentity(file, fileSystem)));
    for (const other of remaining) {
      const sharesFile = other.files.values().some((file) => files.has(getFileIdentity(file, fileSystem)));
      if (sharesFile) affected.set(other, findLocations(other));
    }
  }
  return affected;
}

/** Concatenates per-project `lists`. The entries for a shared file come from the first list that has any. */
export function deduplicateByFile<T extends { readonly file: TextFile }>(
  fileSystem: FileSystem,
  lists: readonly T[][],
): T[] {
  if (lists.length === 1) return lists[0];
  const listByRealPath = new Map<string, T[]>();
  return lists.flatMap((list) =>
    list.filter(({ file }) => {
      if (!listByRealPath.has(getFileIdentity(file, fileSystem))) {
        listByRealPath.set(getFileIdentity(file, fileSystem), list);
      }
      return listByRealPath.get(getFileIdentity(file, fileSystem)) === list;
    })
  );
}
