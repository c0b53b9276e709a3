/**
 * Selects the files of several projects that are to be formatted, and formats each once.
 *
 * @module
 */

import { getAncestorDirectories, isInsideDirectory } from "../base/paths.ts";
import type { Project } from "../model/project.ts";
import { isSynesisFile } from "../syntax/file_kinds.ts";
import type { TextEdit } from "../text/text_edit.ts";
import type { ChangePlan } from "../workspace/apply_change.ts";
import { formatFile } from "./format.ts";

export interface FormattingPlan extends ChangePlan {
  /** The number of selected files, changed or not. */
  readonly fileCount: number;
  /** The selected files that exist but cannot be read. */
  readonly unreadablePaths: readonly string[];
}

/**
 * `selectedPaths` are absolute paths of files and directories. If there are none, each project selects the files
 * in its directory, which excludes a shared ontology.
 */
export function planFormatting(
  projects: readonly Project[],
  selectedPaths: readonly string[],
): FormattingPlan {
  const getRealPath = (path: string) => projects[0].fileSystem.getRealPath(path);
  const selection = new Set(selectedPaths.map(getRealPath));
  const editsByRealPath = new Map<string, TextEdit[]>();
  const unreadablePaths: string[] = [];
  for (const project of projects) {
    const { manifest, template, dataFiles, readErrors, root } = project;
    const isSelected = (path: string) =>
      selection.size === 0
        ? isInsideDirectory(root, path)
        : [path, getRealPath(path)].some((alias) =>
          [alias, ...getAncestorDirectories(alias)].some((ancestor) => selection.has(ancestor))
        );
    for (const path of [manifest?.file.path, template.file.path, ...dataFiles.keys()]) {
      if (!path || !isSelected(path) || editsByRealPath.has(getRealPath(path))) continue;
      editsByRealPath.set(getRealPath(path), formatFile(project, path));
    }
    for (const { cause, file: { path } } of readErrors) {
      if (cause !== "missing" && isSynesisFile(path) && isSelected(path)) unreadablePaths.push(path);
    }
  }
  return {
    projects,
    edits: [...editsByRealPath.values()].flat(),
    fileCount: editsByRealPath.size,
    unreadablePaths,
  };
}
