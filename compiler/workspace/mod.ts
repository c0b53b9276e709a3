/**
 * Project discovery, loading and snapshots.
 *
 * @module
 */

export { applyChange } from "./apply_change.ts";
export {
  type CheckResult,
  collectProjectDiagnostics,
  createCheckResult,
  isSuccessful,
  type ProjectDiagnostic,
} from "./check_result.ts";
export {
  deduplicateProjects,
  findIncludedPath,
  findProjectsInDirectory,
  getProjectIdentity,
} from "./discovery.ts";
export { readManifestIncludes } from "./loader.ts";
export { assertCountsReliable } from "./reliability.ts";
export { recoverDirectories, resolveProjects, resolveTargets } from "./settled_targets.ts";
export { assertAccessible, assertExists, findTargets } from "./targets.ts";
export { type Snapshot, Workspace } from "./workspace.ts";
