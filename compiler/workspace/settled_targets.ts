/**
 * Target search that first waits for running write transactions and undoes interrupted ones, so that no caller
 * reads a partially written project.
 *
 * @module
 */

import { dirname, join } from "../base/paths.ts";
import { type FileSystem, JOURNAL_NAME } from "../vfs/file_system.ts";
import type { LockOptions } from "../vfs/transaction/directory_lock.ts";
import { findSingleProject, findTargets, toAbsolutePaths } from "./targets.ts";
import type { Workspace } from "./workspace.ts";

/** Returns the result of `findTargets`. */
export function resolveTargets(
  workspace: Workspace,
  paths: readonly string[],
  options: LockOptions,
): Promise<string[]> {
  return findAfterRecovery(workspace, paths, options, () => findTargets(workspace, paths));
}

/** Returns the distinct results of `findSingleProject` for `paths`, which defaults to `.`. */
export function resolveProjects(
  workspace: Workspace,
  paths: readonly string[],
  options: LockOptions,
): Promise<string[]> {
  const findProjects =
    () => [...new Set((paths.length > 0 ? paths : ["."]).map((path) => findSingleProject(workspace, path)))];
  return findAfterRecovery(workspace, paths, options, findProjects);
}

async function findAfterRecovery(
  workspace: Workspace,
  paths: readonly string[],
  options: LockOptions,
  findPaths: () => string[],
): Promise<string[]> {
  // An interrupted `init` or `import` may have left no project file to find.
  await recoverDirectories(workspace.fileSystem, toAbsolutePaths(paths), options);
  const targets = findPaths();
  if (!await recoverDirectories(workspace.fileSystem, targets.map(dirname), options)) return targets;
  workspace.vfs.refresh();
  return findPaths();
}

/** Returns whether any of `directories` had a running or interrupted transaction. */
export async function recoverDirectories(
  fileSystem: FileSystem,
  directories: readonly string[],
  options: LockOptions,
): Promise<boolean> {
  const pendingDirectories = directories.filter((directory) =>
    fileSystem.getInfo(join(directory, JOURNAL_NAME))
  );
  for (const directory of pendingDirectories) {
    const { waitOrRecoverTransaction } = await import("../vfs/transaction/mod.ts");
    await waitOrRecoverTransaction(fileSystem, directory, options);
  }
  return pendingDirectories.length > 0;
}
