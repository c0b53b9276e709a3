/**
 * Composes successive batches of edits into one batch against the original files.
 *
 * @module
 */

import { applyEdits, groupEditsByFile, type TextEdit } from "../text/text_edit.ts";
import type { TextFile } from "../text/text_file.ts";
import type { Workspace } from "../workspace/workspace.ts";

/**
 * A fix can expose another: a no-break space masks an invalid arrow, which masks a relation in the wrong
 * case.
 */
const MAX_PASSES = 100;

export class EditTransaction {
  readonly #edits = new Map<string, TextEdit[]>();

  /** A fork of the workspace with the edits applied. */
  readonly workspace: Workspace;

  constructor(workspace: Workspace) {
    this.workspace = workspace.fork();
  }

  get edits(): TextEdit[] {
    return [...this.#edits.values()].flat();
  }

  apply(edits: readonly TextEdit[]): void {
    for (const [{ path, text }, later] of groupEditsByFile(edits)) {
      const result = applyEdits(text, later);
      const earlier = this.#edits.get(path) ?? [];
      this.#edits.set(path, composeEdits((earlier[0] ?? later[0]).file, earlier, later, result));
      this.workspace.vfs.open(path, result);
    }
  }

  /**
   * Applies the result of `computeEdits` until it is empty, at most `MAX_PASSES` times. Returns the edit
   * count.
   */
  applyUntilFixpoint(computeEdits: () => readonly TextEdit[]): number {
    let editCount = 0;
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      const edits = computeEdits();
      if (edits.length === 0) break;
      this.apply(edits);
      editCount += edits.length;
    }
    return editCount;
  }
}

const getLengthDelta = ({ start, end, text }: TextEdit) => text.length - (end - start);

/**
 * Maps `earlier` and `later` to offsets in the intermediate text, and merges edits that overlap or touch
 * there.
 */
function composeEdits(file: TextFile, earlier: TextEdit[], later: TextEdit[], result: string): TextEdit[] {
  let shift = 0;
  const ranges = earlier.map((edit) => {
    const start = edit.start + shift;
    shift += getLengthDelta(edit);
    return { start, end: start + edit.text.length, earlierDelta: getLengthDelta(edit), laterDelta: 0 };
  }).concat(
    later.map((edit) => ({
      start: edit.start,
      end: edit.end,
      earlierDelta: 0,
      laterDelta: getLengthDelta(edit),
    })),
  );
  ranges.sort((a, b) => a.start - b.start);

  const edits: TextEdit[] = [];
  let [earlierShift, laterShift] = [0, 0];
  for (let index = 0; index < ranges.length;) {
    let { start, end } = ranges[index];
    const [originalStart, resultStart] = [start - earlierShift, start + laterShift];
    for (; index < ranges.length && ranges[index].start <= end; index++) {
      end = Math.max(end, ranges[index].end);
      earlierShift += ranges[index].earlierDelta;
      laterShift += ranges[index].laterDelta;
    }
    edits.push({
      file,
      start: originalStart,
      end: end - earlierShift,
      text: result.slice(resultStart, end + laterShift),
    });
  }
  return edits;
}
