/**
 * Lists the transcripts of a project through the `Vfs`, so that they are watched and overlaid by open buffers.
 *
 * @module
 */

import { memoize } from "../base/memo.ts";
import { getExtension, join } from "../base/paths.ts";
import { TRANSCRIPT_DIRECTORY, Transcripts } from "../model/transcripts.ts";
import { createFileReadError } from "../vfs/read_text.ts";
import type { DirectoryListing, Vfs } from "../vfs/vfs.ts";
import { isIgnoredName } from "./includes.ts";
import { readInsideDirectory } from "./reader.ts";

const selectTranscriptPaths = memoize((listing: DirectoryListing, directory: string) =>
  [...listing.values()].filter(({ name, isDirectory }) =>
    !isDirectory && getExtension(name) === ".txt" && !isIgnoredName(name)
  )
    .map(({ name }) => join(directory, name)).sort()
);

export function listTranscriptPaths(root: string, vfs: Vfs): readonly string[] {
  const directory = join(root, TRANSCRIPT_DIRECTORY);
  const listing = vfs.list(directory);
  return listing ? selectTranscriptPaths(listing, directory) : [];
}

export function createTranscripts(root: string, vfs: Vfs): Transcripts {
  const directory = join(root, TRANSCRIPT_DIRECTORY);
  const directoryError = vfs.isListingDenied(directory)
    ? createFileReadError("denied", directory)
    : undefined;
  return new Transcripts(
    listTranscriptPaths(root, vfs),
    (path) => readInsideDirectory(path, root, vfs),
    directoryError,
  );
}

/** For a standalone file. */
export const NO_TRANSCRIPTS: Transcripts = new Transcripts(
  [],
  (path) => createFileReadError("missing", path),
);
