/**
 * The formatter. It changes only whitespace and keyword case, never an exported value: lines inside a value
 * are not joined, wrapped or reordered. Blocks with parse errors and files with Git conflicts are skipped.
 *
 * @module
 */

import type { Project } from "../model/project.ts";
import { hasConflicts } from "../syntax/conflicts.ts";
import type { Span } from "../text/span.ts";
import type { TextEdit } from "../text/text_edit.ts";
import { formatBlocks } from "./format_blocks.ts";
import { formatTree } from "./format_tree.ts";
import { WhitespaceEditor } from "./whitespace_editor.ts";

/**
 * Returns edits sorted by offset, or none for an unsupported file kind. Each block that intersects `range` is
 * formatted in full.
 */
export function formatFile(project: Project, path: string, range?: Span): TextEdit[] {
  const file = project.files.get(path);
  if (!file || hasConflicts(file)) return [];
  const editor = new WhitespaceEditor(file);
  const isInRange = ({ start, end }: Span) =>
    !range || (range.start < end && start < Math.max(range.end, range.start + 1));
  const dataFile = project.dataFiles.get(path);
  const parsedFile = [project.manifest, project.template].find((parsedFile) => parsedFile?.file === file);
  if (parsedFile) formatTree(editor, parsedFile.tree.root, isInRange);
  else if (dataFile) formatBlocks(editor, dataFile, isInRange);
  return editor.edits.sort((a, b) => a.start - b.start || a.end - b.end);
}
