/**
 * The fixes of a Git conflict. None is safe, because the markers do not show that one side deleted a block.
 *
 * @module
 */

import { memoize } from "../base/memo.ts";
import { rebuildConflicts } from "../merge/rebuild_conflicts.ts";
import type { Template } from "../model/template.ts";
import { TextFile } from "../text/text_file.ts";
import { createFix, type Fix } from "./diagnostic.ts";

/** Each fix resolves all conflicts of `file`, since one block can span several. */
export const getConflictFixes = memoize((file: TextFile, template: Template): Fix[] => {
  const createRewrite = (en: string, pt: string, text: string) => {
    const { prefix, suffix } = file.getCommonAffixes(new TextFile("", text));
    const [start, suffixLength] = [
      file.getLineSpanAt(prefix).start,
      file.text.length -
      Math.max(file.getLineSpanAt(file.text.length - suffix).end, file.text.length - suffix),
    ];
    const end = file.text.length - suffixLength;
    return createFix(en, pt, { file, start, end, text: text.slice(start, text.length - suffixLength) });
  };
  const marked = rebuildConflicts(file, template, { keepsBothVersions: false });
  if (!marked) return [];
  if (marked.conflictCount === 0) {
    return [
      createRewrite(
        "Keep the whole blocks of both sides",
        "Manter os blocos inteiros dos dois lados",
        marked.text,
      ),
    ];
  }
  const keepBoth = createRewrite(
    "Keep the whole blocks of both sides, and both versions of those that differ",
    "Manter os blocos inteiros dos dois lados, e as duas versões dos que diferem",
    rebuildConflicts(file, template, { keepsBothVersions: true })!.text,
  );
  const removeLabels = (text: string) => text.replace(/^([<>]{7}).*/gm, "$1");
  if (removeLabels(marked.text) === removeLabels(file.text)) return [keepBoth];
  const markDifferences = createRewrite(
    "Keep the whole blocks of both sides, and mark those that differ",
    "Manter os blocos inteiros dos dois lados, e marcar os que diferem",
    marked.text,
  );
  return [markDifferences, keepBoth];
});
