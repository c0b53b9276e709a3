/**
 * Redoes by whole blocks a line merge that left conflicts.
 *
 * @module
 */

import type { Template } from "../model/template.ts";
import { getConflicts } from "../syntax/conflicts.ts";
import { skipLineEnding } from "../syntax/lines.ts";
import { applyEdits } from "../text/text_edit.ts";
import type { TextFile } from "../text/text_file.ts";
import { type MergeResult, mergeUnitFiles } from "./merge_units.ts";
import { splitVersions } from "./split_file.ts";

/**
 * Rebuilds each side of `file` from its conflict markers, and keeps every block of either. The ancestor sections are
 * ignored: the `zdiff3` style moves lines out of them. Returns undefined if a marker is missing or a side does not parse.
 */
export function rebuildConflicts(
  file: TextFile,
  template: Template,
  { keepsBothVersions }: { keepsBothVersions: boolean },
): MergeResult | undefined {
  const conflicts = getConflicts(file);
  if (conflicts.some(({ ours, theirs }) => !ours || !theirs)) return undefined;
  const { text, eol } = file;
  const rebuildSide = (side: "ours" | "theirs") => {
    const edits = conflicts.map((conflict) => (
      {
        file,
        start: conflict.start,
        end: skipLineEnding(text, conflict.end),
        text: file.slice(conflict[side]!),
      }
    ));
    return applyEdits(text, edits).replace(/(?<=[^\r\n])$/, eol);
  };
  const files = splitVersions(
    { base: "", ours: rebuildSide("ours"), theirs: rebuildSide("theirs") },
    file.path,
    template,
  );
  return files && mergeUnitFiles(files, { eol, keepsBothVersions });
}
