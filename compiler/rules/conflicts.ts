/**
 * Reports each Git conflict once, and removes the diagnostics that its markers and its two sides cause.
 *
 * @module
 */

import { findFloorIndex } from "../base/collections.ts";
import type { Project } from "../model/project.ts";
import { getConflicts, hasConflicts } from "../syntax/conflicts.ts";
import type { Span } from "../text/span.ts";
import type { Location, TextFile } from "../text/text_file.ts";
import type { FileCheck } from "./block/check_file.ts";
import { type Diagnostic, getRelatedInformation, runFileChecks } from "./diagnostic.ts";
import { gitConflict, isSyntaxError } from "./syntax.ts";

type DiagnosticList = readonly Diagnostic[];

/** Returns `lists` without the diagnostics that conflicts cause, and with one error for each conflict. */
export function applyConflicts(
  project: Project,
  lists: readonly DiagnosticList[],
  fileChecks: ReadonlyMap<string, FileCheck>,
): readonly DiagnosticList[] {
  // In a .syn or .syno every marker is a parse error, so a file without one needs no scan.
  const files = [...project.files.values()].filter((file) =>
    (fileChecks.get(file.path)?.diagnostics.some(isSyntaxError) ?? true) && hasConflicts(file)
  );
  if (files.length === 0) return lists;

  const affectedSpans = new Map(files.map((file) => [file.path, findAffectedSpans(project, file)]));
  const isAffected = ({ file, start, end }: Location) =>
    affectedSpans.get(file.path)?.some((span) => start < span.end && end >= span.start);
  const isCausedByConflict = (diagnostic: Diagnostic) =>
    isAffected(diagnostic) ||
    getRelatedInformation(diagnostic, project).some(({ location }) => isAffected(location));
  return [
    ...lists.map((list) =>
      list.some(isCausedByConflict) ? list.filter((diagnostic) => !isCausedByConflict(diagnostic)) : list
    ),
    ...files.map((file) =>
      runFileChecks(file, (report) => {
        for (const { markers } of getConflicts(file)) report(gitConflict, markers[0], undefined);
      })
    ),
  ];
}

/**
 * Returns the spans of the blocks that conflicts overlap, or of the whole file if it has no blocks or a
 * conflict marker is missing.
 */
function findAffectedSpans(project: Project, file: TextFile): Span[] {
  const conflicts = getConflicts(file);
  const tree = project.dataFiles.get(file.path)?.tree;
  if (!tree || conflicts.some(({ ours, theirs }) => !ours || !theirs)) return [{ start: 0, end: Infinity }];
  const { nodes, starts } = tree;
  return conflicts.map(({ start, end }) => {
    const lastIndex = findFloorIndex(starts, end - 1);
    return { start: starts[findFloorIndex(starts, start)], end: starts[lastIndex] + nodes[lastIndex].length };
  });
}
