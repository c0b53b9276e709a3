/**
 * A project in the Explorer's coordinates: paths relative to a workspace folder, and 1-based lines and
 * columns.
 *
 * @module
 */

import { getRelativePath, isInsideDirectory, memoize } from "../../compiler/base/mod.ts";
import type { Project } from "../../compiler/model/mod.ts";
import type { Location, TextFile } from "../../compiler/text/mod.ts";

export interface ProjectView {
  readonly project: Project;
  readonly root: string;
}

/** Returns the same object for the same `project` and `root`, so that responses can be memoized by view. */
export const getProjectView = memoize((project: Project, root: string): ProjectView => ({ project, root }));

export interface ExplorerLocation {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** Returns `path` relative to `root`, or absolute if it is outside `root`. */
const getDisplayPath = memoize(({ path }: TextFile, root: string) =>
  isInsideDirectory(root, path) ? getRelativePath(root, path) : path
);

export function toExplorerLocation({ file, start }: Location, root: string): ExplorerLocation {
  const { line, character } = file.getPosition(start);
  return { file: getDisplayPath(file, root), line: line + 1, column: character + 1 };
}

export function toExplorerLine(location: Location, root: string): Omit<ExplorerLocation, "column"> {
  const { file, line } = toExplorerLocation(location, root);
  return { file, line };
}
