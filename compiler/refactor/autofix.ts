/**
 * Automatic fixes for a file or a whole project.
 *
 * @module
 */

import { EMPTY_ARRAY } from "../base/collections.ts";
import { addConcepts } from "../codegen/scaffold.ts";
import type { Code } from "../model/resolved_block.ts";
import { isDefinableConceptName, undefinedCode } from "../rules/block/codes.ts";
import { type Diagnostic, getDiagnosticFixes } from "../rules/diagnostic.ts";
import { hasConflicts } from "../syntax/conflicts.ts";
import { toCodeKey } from "../syntax/names.ts";
import { groupEditsByFile, type TextEdit } from "../text/text_edit.ts";
import type { Snapshot } from "../workspace/workspace.ts";

/**
 * Returns the edits of the unambiguous fixes in `path`, or in all files. Of two overlapping edits the second
 * is dropped, and a fix may expose another error, so another pass can return more.
 */
export function computeSafeFixes({ project, diagnostics }: Snapshot, path?: string): TextEdit[] {
  const selectedDiagnostics = path === undefined
    ? [...diagnostics.values()].flat()
    : diagnostics.get(path) ?? EMPTY_ARRAY;
  const edits = selectedDiagnostics.flatMap((diagnostic) => {
    const { rule, args } = diagnostic;
    // Skip the closest-name search unless its result is safe: it is slow and heuristic.
    const fixes = rule.isSuggestionSafe?.(args)
      ? getDiagnosticFixes(diagnostic, project)
      : rule.getFixes?.(args, diagnostic, project);
    const edits = fixes?.find(({ safe }) => safe)?.edits ?? EMPTY_ARRAY;
    return path === undefined || edits.every(({ file }) => file.path === path) ? edits : EMPTY_ARRAY;
  });
  return [...groupEditsByFile(edits).values()].filter(([{ file }]) => !hasConflicts(file)).flatMap(
    removeOverlaps,
  );
}

function removeOverlaps(edits: readonly TextEdit[]): TextEdit[] {
  const kept: TextEdit[] = [];
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    const previous = kept.at(-1);
    if (!previous || (edit.start >= previous.end && edit.start > previous.start)) kept.push(edit);
  }
  return kept;
}

/**
 * Returns the source text of the first use of each undefined code that is a valid concept name and not a concept's label.
 */
export function findMissingConcepts({ project, diagnostics }: Snapshot): string[] {
  const seenKeys = new Set(project.codebook.vocabulary.labels.keys().map(toCodeKey));
  const isUndefined = ({ rule }: Diagnostic) => rule === undefinedCode;
  const names: string[] = [];
  for (const { args } of [...diagnostics.values()].flat().filter(isUndefined)) {
    const code = args as Code;
    if (!seenKeys.has(code.key) && isDefinableConceptName(code)) names.push(code.text);
    seenKeys.add(code.key);
  }
  return names;
}

/** Adds an ONTOLOGY block for each undefined code. Returns no edit if the project has no ontology file. */
export function defineMissingConcepts(snapshot: Snapshot): TextEdit[] {
  const names = findMissingConcepts(snapshot);
  const edit = names.length > 0 ? addConcepts(snapshot.project, names) : undefined;
  return edit ? [edit] : [];
}
