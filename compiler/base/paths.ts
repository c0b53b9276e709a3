/**
 * Path functions. Every other module imports them from here. A normalized path has `/` separators on every system.
 *
 * @module
 */

// Deno needs a tenth of a small check's time to load `node:path`; this library is bundled.
import {
  basename,
  dirname as getParent,
  extname,
  isAbsolute,
  join as joinSegments,
  normalize,
  parse,
  relative,
  resolve as resolveFrom,
} from "pathe";
import { tryOrUndefined } from "./errors.ts";
import * as windowsPaths from "./windows_paths.ts";

const IS_WINDOWS = Deno.build.os === "windows";

export { basename, isAbsolute };
export const dirname = IS_WINDOWS ? windowsPaths.dirname : getParent;
export const join = IS_WINDOWS ? windowsPaths.join : joinSegments;
export const normalizePath = IS_WINDOWS ? windowsPaths.normalize : normalize;

/** Passes the working directory to the library, which would load `node:process` to get it. */
export function resolve(...paths: string[]): string {
  if (!paths.some(IS_WINDOWS ? windowsPaths.hasRoot : isAbsolute)) paths.unshift(Deno.cwd());
  return IS_WINDOWS ? windowsPaths.resolve(...paths) : resolveFrom(...paths);
}

export function getRelativePath(from: string, to: string): string {
  return IS_WINDOWS ? windowsPaths.relative(resolve(from), resolve(to)) : relative(from, to);
}

/** Returns the root of `path` with its final `/`, or "" if `path` is relative. */
export function getPathRoot(path: string): string {
  const root = IS_WINDOWS && windowsPaths.splitRoot(path)[0];
  return root ? `${root}/` : parse(path).root;
}

/** Returns the extension with its dot, in lower case. */
export function getExtension(path: string): string {
  return extname(path).toLowerCase();
}

export function getFileStem(path: string): string {
  return basename(path, extname(path));
}

/** Returns whether `path` is `directory` or a descendant of it. */
export function isInsideDirectory(directory: string, path: string): boolean {
  if (path.startsWith(`${directory}/`)) return true;
  const relativePath = getRelativePath(directory, path);
  return relativePath !== ".." && !relativePath.startsWith("../") && !isAbsolute(relativePath);
}

/** Returns the ancestor directories of `path`, nearest first. */
export function getAncestorDirectories(path: string): string[] {
  const directories: string[] = [];
  for (let parent = dirname(path); parent !== path; path = parent, parent = dirname(path)) {
    directories.push(parent);
  }
  return directories;
}

/** A project file may use backslashes as separators, on any system. */
export function toForwardSlashes(rawPath: string): string {
  return rawPath.replaceAll("\\", "/");
}

/** Returns the absolute path for `rawPath`, as declared in the project file in `root`. */
export function resolveDeclaredPath(root: string, rawPath: string): string {
  return resolve(root, rawPath.trim());
}

/** Returns `path` relative to the working directory. */
export function toDisplayPath(path: string): string {
  const relativePath = getRelativePath(Deno.cwd(), resolve(path)) || ".";
  if (!IS_WINDOWS || isInsideDirectory(Deno.cwd(), resolve(path))) return relativePath;
  // On Windows the working directory need not be a real path: a mapped drive resolves to its share.
  const realDirectory = tryOrUndefined(() => Deno.realPathSync("."));
  const alternativePath = realDirectory && (getRelativePath(realDirectory, resolve(path)) || ".");
  return alternativePath && alternativePath.length < relativePath.length ? alternativePath : relativePath;
}

/** Formats `path` for a message. Unlike `quoteText`, it does not truncate. */
export function quoteDisplayPath(path: string): string {
  return `\`${toDisplayPath(path)}\``;
}
