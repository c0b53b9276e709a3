/**
 * Path functions for Windows. `pathe` treats a drive or a UNC share as ordinary segments, so it loses the share's
 * leading `//` and ascends above both. These functions pass it only the part after the root.
 *
 * @module
 */

import * as pathe from "pathe";

/** Returns the drive (`C:`), share (`//server/share`) or empty root of `path`, and the remainder. */
export function splitRoot(path: string): [root: string, rest: string] {
  const plainPath = path.replaceAll("\\", "/").replace(
    /^\/\/[?.]\/(?:(UNC\/)|(?=[a-z]:))/i,
    (_, unc) => unc ? "//" : "",
  );
  const root = /^(?:[a-z]:(?=\/|$)|\/\/[^/]+\/[^/]+)/i.exec(plainPath)?.[0] ?? "";
  const rest = plainPath.slice(root.length);
  return root ? [root.length === 2 ? root.toUpperCase() : root, rest.replace(/^\/*/, "/")] : ["", rest];
}

export function hasRoot(path: string): boolean {
  return splitRoot(path)[0] !== "";
}

export function normalize(path: string): string {
  const [root, rest] = splitRoot(path);
  return root + pathe.normalize(rest);
}

export function join(...paths: string[]): string {
  const [root, rest] = splitRoot(paths[0] ?? "");
  return root + pathe.join(rest, ...paths.slice(1)).replace(/^\/+/, "/");
}

export function dirname(path: string): string {
  const [root, rest] = splitRoot(path);
  return root + pathe.dirname(rest);
}

/** At least one of `paths` must have a root. A path such as `\study` takes the root of an earlier one. */
export function resolve(...paths: string[]): string {
  const parts = paths.map(splitRoot);
  const root = parts.findLast(([root]) => root !== "")?.[0] ?? "";
  return root + pathe.resolve(...parts.map(([, rest]) => rest));
}

/** Compares the absolute paths `from` and `to` without case. Returns `to` if their roots differ. */
export function relative(from: string, to: string): string {
  const [fromSegments, toSegments] = [from, to].map((path) => {
    const [root, rest] = splitRoot(normalize(path));
    return [root, ...rest.split("/").filter(Boolean)];
  });
  const mismatchIndex = fromSegments.findIndex((segment, index) =>
    segment.toLowerCase() !== toSegments[index]?.toLowerCase()
  );
  if (mismatchIndex === 0) return normalize(to);
  const commonCount = mismatchIndex < 0 ? fromSegments.length : mismatchIndex;
  return [...fromSegments.slice(commonCount).fill(".."), ...toSegments.slice(commonCount)].join("/");
}
