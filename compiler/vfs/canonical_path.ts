/**
 * The canonical path of a file: the same for every path that denotes it, whether through symbolic links or, where
 * the file system ignores them, in another case or Unicode form.
 *
 * @module
 */

import { memoizeByText } from "../base/memo.ts";
import { basename, dirname, isAbsolute, join } from "../base/paths.ts";
import { type FileSystem, resolveDestination } from "./file_system.ts";

/** The resolver caches spellings, so it is valid until a file changes. Missing components stay as they are. */
export function createCanonicalPathResolver(fileSystem: FileSystem): (path: string) => string {
  const restoreSpelling: (realPath: string) => string = memoizeByText((realPath) => {
    const parent = dirname(realPath);
    return parent === realPath
      ? realPath
      : findStoredPath(fileSystem, restoreSpelling(parent), basename(realPath));
  });
  return (path) => isAbsolute(path) ? restoreSpelling(resolveDestination(fileSystem, path)) : path;
}

/** Returns the path of the entry that `name` denotes in `directory`, spelled as the directory lists it. */
export function findStoredPath(fileSystem: FileSystem, directory: string, name: string): string {
  const exists = (entryName: string) => fileSystem.getLinkInfo(join(directory, entryName)) !== undefined;
  const otherCase = name === name.toLowerCase() ? name.toUpperCase() : name.toLowerCase();
  const variants = [otherCase, name.normalize("NFC"), name.normalize("NFD")];
  // If no variant of `name` exists, the file system distinguishes them, and the listing is not needed.
  const isAmbiguous = variants.some((variant) => variant !== name && exists(variant)) && exists(name);
  const names = isAmbiguous ? fileSystem.listDirectory(directory)?.map((entry) => entry.name) ?? [] : [];
  const findMatch = (toKey: (text: string) => string) => names.find((other) => toKey(other) === toKey(name));
  return join(
    directory,
    findMatch((text) => text) ?? findMatch((text) => text.normalize()) ??
      findMatch((text) => text.toLowerCase().normalize()) ?? name,
  );
}
