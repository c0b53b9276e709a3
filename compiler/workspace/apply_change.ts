/**
 * Writes a change to the files of one or more projects.
 *
 * @module
 */

import type { Project } from "../model/project.ts";
import { groupEditsByFile, type SourceChange } from "../text/text_edit.ts";
import type { TransactionOptions } from "../vfs/transaction/run.ts";
import type { Workspace } from "./workspace.ts";

export interface ChangePlan extends SourceChange {
  /** The projects that the change was computed from. */
  readonly projects: readonly Project[];
}

export interface ChangeOptions extends TransactionOptions {
  /** Computes the change, and writes nothing. */
  readonly dryRun?: boolean;
}

/** Calls `computePlan` again if a file has changed by the time the lock is held. Returns the plan that was applied. */
export async function applyChange<Plan extends ChangePlan>(
  workspace: Workspace,
  computePlan: () => Plan,
  { dryRun, ...options }: ChangeOptions,
): Promise<Plan> {
  const { fileSystem } = workspace;
  let plan = computePlan();
  if (dryRun || plan.edits.length === 0) return plan;
  const { runTransaction, toFileChanges } = await import("../vfs/transaction/mod.ts");
  await runTransaction(fileSystem, findLockDirectories(workspace, plan), () => {
    if (!workspace.areUpToDate(plan.projects)) plan = computePlan();
    return toFileChanges(fileSystem, plan);
  }, options);
  return plan;
}

/** Returns the roots of the projects that include a changed file. */
function findLockDirectories({ vfs }: Workspace, { edits, projects }: ChangePlan): string[] {
  const changedPaths = new Set(groupEditsByFile(edits).keys().map(({ path }) => vfs.getRealPath(path)));
  const affectedProjects = projects.filter((project) =>
    project.files.keys().some((path) => changedPaths.has(vfs.getRealPath(path)))
  );
  return (affectedProjects.length > 0 ? affectedProjects : projects).map(({ root }) => root);
}
