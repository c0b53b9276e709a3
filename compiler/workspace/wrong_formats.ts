/**
 * Finds the `INCLUDE BIBLIOGRAPHY` and `INCLUDE DATASET` lines that resolve to files in another format.
 *
 * @module
 */

import { memoize } from "../base/memo.ts";
import { getExtension, isInsideDirectory, join, resolveDeclaredPath } from "../base/paths.ts";
import type { ResolvedInclude, UnsupportedFile } from "../model/resolved_includes.ts";
import { detectForeignFormat } from "../syntax/foreign_format.ts";
import { TextFile } from "../text/text_file.ts";
import type { FileContent, Vfs } from "../vfs/vfs.ts";

/** For each line, how many files are opened only to detect their format. */
const MAX_SAMPLE_COUNT = 20;
const MAX_DIRECTORY_COUNT = 100;

export const detectContentFormat = memoize((content: FileContent, kind: UnsupportedFile["kind"]) => {
  const { path, text } = content instanceof TextFile ? content : content.file;
  const start = content instanceof TextFile ? text : content.signature ?? text;
  return start === "" ? undefined : detectForeignFormat(kind, start, getExtension(path));
});

/** Returns up to `MAX_SAMPLE_COUNT` of `paths` or, if `target` is a directory without matches, of its files. */
export function listSamplePaths(
  { include, target, isEmpty, paths }: ResolvedInclude,
  vfs: Vfs,
  root: string,
): string[] {
  if (target !== "directory" || !isEmpty) return paths.slice(0, MAX_SAMPLE_COUNT);
  const directories = [resolveDeclaredPath(root, include.path.text.trim())];
  if (!isInsideDirectory(vfs.getRealPath(root), vfs.getRealPath(directories[0]))) return [];
  const samples: string[] = [];
  for (let index = 0; index < Math.min(directories.length, MAX_DIRECTORY_COUNT); index++) {
    for (const [name, { isDirectory, isLink }] of vfs.list(directories[index]) ?? []) {
      if (!isLink && !name.startsWith(".")) {
        (isDirectory ? directories : samples).push(join(directories[index], name));
      }
    }
  }
  return samples.sort().slice(0, MAX_SAMPLE_COUNT);
}
