/**
 * Conversion between URIs and paths. Several URIs can denote one file, so server state is keyed by path.
 *
 * @module
 */

import { fileURLToPath, pathToFileURL } from "node:url";
import { isAbsolute, resolve } from "../../compiler/base/mod.ts";

/** For a non-file `uri`, returns a `buffer:` key that is not an absolute path and preserves the extension. */
export function uriToPath(uri: string): string {
  try {
    return resolve(fileURLToPath(uri));
  } catch {
    return `buffer:${encodeURIComponent(uri)}`;
  }
}

export function isOnDisk(path: string): boolean {
  return isAbsolute(path);
}

export function pathToUri(path: string): string {
  return pathToFileURL(path).href;
}
