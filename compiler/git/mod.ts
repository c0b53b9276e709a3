/**
 * The merge driver, and its registration in a repository.
 *
 * @module
 */

export { runMergeDriver } from "./merge_driver.ts";
export { findGitSetupDirectory, setUpGit } from "./setup.ts";
