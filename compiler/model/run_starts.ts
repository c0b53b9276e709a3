/**
 * Run starts: the indices of a file's nodes, excluding items that follow an item of the same source, unless only
 * one of the two has a label. Most nodes are such items, so iterating only over run starts keeps an edit of a large
 * file fast.
 *
 * @module
 */

import { findChangedRange } from "../base/memo.ts";
import type { FileNode } from "../syntax/block.ts";

export function findRunStarts(nodes: readonly FileNode[], start: number, end: number): number[] {
  const runStarts: number[] = [];
  for (let index = start; index < end; index++) {
    const node = nodes[index];
    const previous = index > 0 ? nodes[index - 1] : undefined;
    if (
      node.kind !== "ITEM" || previous?.kind !== "ITEM" || previous.nameText !== node.nameText ||
      !previous.label !== !node.label
    ) {
      runStarts.push(index);
    }
  }
  return runStarts;
}

export function updateRunStarts(
  before: readonly FileNode[],
  runStarts: readonly number[],
  after: readonly FileNode[],
): number[] {
  const { start, end, shift } = findChangedRange(before, after);
  // Recompute the node after the changed range too, because its predecessor changed.
  return runStarts.filter((index) => index < start).concat(
    findRunStarts(after, start, Math.min(end + 1, after.length)),
    runStarts.filter((index) => index > end + shift).map((index) => index - shift),
  );
}
