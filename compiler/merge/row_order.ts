/**
 * Orders the result of a three-way merge of lists.
 *
 * @module
 */

import { appendToGroup, pushAll } from "../base/collections.ts";
import type { Versions } from "./unit.ts";

/** The versions of one element. It is undefined in a version that lacks it. */
export type Row<T> = Versions<T | undefined>;

type IndexedRow = Row<{ readonly index: number }>;

/**
 * Returns the rows that either side has, in our order, or in theirs if only they reordered. A row of the other side
 * follows its predecessor there. Of two additions at one position, ours comes first.
 */
export function orderRows<R extends IndexedRow>(rows: readonly R[]): R[] {
  const [ourRows, theirRows] = (["ours", "theirs"] as const).map((side) =>
    rows.filter((row) => row[side]).sort((a, b) => a[side]!.index - b[side]!.index)
  );
  const usesTheirOrder = isReordered(theirRows) && !isReordered(ourRows);
  const [primaryRows, otherRows] = usesTheirOrder ? [theirRows, ourRows] : [ourRows, theirRows];
  const isShared = (row: R) => row.ours && row.theirs;

  const insertions = new Map<R | undefined, R[]>();
  let predecessor: R | undefined;
  for (const row of otherRows) {
    if (isShared(row)) predecessor = row;
    else appendToGroup(insertions, predecessor, row);
  }
  const orderedRows: R[] = [];
  let pendingRows = insertions.get(undefined);
  for (const row of primaryRows) {
    if (pendingRows && (usesTheirOrder || isShared(row))) {
      pushAll(orderedRows, pendingRows);
      pendingRows = undefined;
    }
    orderedRows.push(row);
    if (isShared(row)) pendingRows = insertions.get(row);
  }
  return orderedRows.concat(pendingRows ?? []);
}

function isReordered(rows: readonly IndexedRow[]): boolean {
  const baseRows = rows.filter(({ base }) => base);
  return baseRows.some((row, index) => index > 0 && row.base!.index < baseRows[index - 1].base!.index);
}
