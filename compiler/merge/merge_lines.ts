/**
 * The three-way merge of lines.
 *
 * @module
 */

import { diffArrays } from "diff";
import { formatConflict, type MarkerStyle, type MergeResult } from "./merge_units.ts";
import { isDivergent, selectChanged, splitLines, type Versions } from "./unit.ts";

/** The diff is quadratic in the number of differences. A range with more is one change. */
const MAX_DIFFERENCES = 2000;

/** Changes that overlap or touch conflict, and a conflict holds both versions in full. */
export function mergeLines(texts: Versions<string>, style: MarkerStyle): MergeResult {
  let conflictCount = 0;
  const chunks = splitIntoRegions(texts).map((region) => {
    if (!isDivergent(region)) return selectChanged(region);
    conflictCount++;
    return formatConflict(region.ours, region.theirs, style);
  });
  return { text: chunks.join(""), conflictCount };
}

/** Merges comment lines, and keeps the lines that both sides insert at one position. Undefined for a conflict. */
export function mergeCommentLines(texts: Versions<string>): string | undefined {
  const chunks = splitIntoRegions(texts).map((region) => {
    if (!isDivergent(region)) return selectChanged(region);
    if (region.ours.trim() === "" && region.base.trim() === "") return region.theirs;
    if (region.theirs.trim() === "" && region.base.trim() === "") return region.ours;
    return region.base.trim() === "" ? region.ours + region.theirs : undefined;
  });
  return chunks.includes(undefined) ? undefined : chunks.join("");
}

/** Splits the versions before and after each line that all three share. */
function splitIntoRegions(texts: Versions<string>): Versions<string>[] {
  if (!isDivergent(texts)) return [texts];
  const [base, ours, theirs] = [texts.base, texts.ours, texts.theirs].map(splitLines);
  const [ourIndices, theirIndices] = [ours, theirs].map((lines) => mapCommonLines(base, lines));
  const regions: Versions<string>[] = [];
  let starts = [0, 0, 0];
  const addRegion = (...ends: number[]) => {
    const slices = [base, ours, theirs].map((lines, index) =>
      lines.slice(starts[index], ends[index]).join("")
    );
    regions.push({ base: slices[0], ours: slices[1], theirs: slices[2] });
    starts = ends;
  };
  for (let index = 0; index < base.length; index++) {
    if (ourIndices[index] < 0 || theirIndices[index] < 0) continue;
    addRegion(index, ourIndices[index], theirIndices[index]);
    addRegion(index + 1, ourIndices[index] + 1, theirIndices[index] + 1);
  }
  addRegion(base.length, ours.length, theirs.length);
  return regions;
}

/** Returns the index in `newLines` of each of `oldLines`, or -1 for a line that was removed. */
function mapCommonLines(oldLines: string[], newLines: string[]): Int32Array {
  const indices = new Int32Array(oldLines.length).fill(-1);
  let [oldIndex, newIndex] = [0, 0];
  for (
    const { added, removed, count } of diffArrays(oldLines, newLines, { maxEditLength: MAX_DIFFERENCES }) ??
      []
  ) {
    for (let offset = 0; offset < count && !added && !removed; offset++) {
      indices[oldIndex + offset] = newIndex + offset;
    }
    if (!added) oldIndex += count;
    if (!removed) newIndex += count;
  }
  return indices;
}
