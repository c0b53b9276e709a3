/**
 * The full texts of sources, stored by convention as `transcripts/KEY.txt` beside the project file.
 *
 * @module
 */

import { hasSameElements } from "../base/collections.ts";
import { getFileStem } from "../base/paths.ts";
import { toCaselessKey } from "../syntax/names.ts";
import { TextFile } from "../text/text_file.ts";
import type { FileReadError } from "../vfs/read_text.ts";
import type { FileContent } from "../vfs/vfs.ts";

export const TRANSCRIPT_DIRECTORY = "transcripts";

/** Returns the relative path of the transcript for `key`. Characters invalid in file names are percent-encoded. */
export function getTranscriptPath(key: string): string {
  const stem = key.replace(
    /[\p{Cc}"%*/:<>?\\|]/gu,
    (character) => `%${character.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
  return `${TRANSCRIPT_DIRECTORY}/${stem}.txt`;
}

/** Returns the source key that the transcript at `path` is named after, in the case of the file name. */
export function getTranscriptKey(path: string): string {
  return getFileStem(path).replace(/%([0-7][\da-f])/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));
}

/** The transcripts of one version of a project. Each is read on first use. */
export class Transcripts {
  /** Absolute paths, by source key in lower case. */
  readonly paths: ReadonlyMap<string, string>;
  readonly #contents = new Map<string, FileContent>();

  constructor(
    paths: readonly string[],
    private readonly readFile: (path: string) => FileContent,
    /** Set if the directory cannot be listed. */
    readonly directoryError?: FileReadError,
  ) {
    this.paths = new Map(paths.map((path) => [toCaselessKey(getTranscriptKey(path)), path]));
  }

  /** Returns `undefined` if the source has no transcript. */
  read(sourceKey: string): FileContent | undefined {
    const path = this.paths.get(sourceKey);
    if (path !== undefined && !this.#contents.has(sourceKey)) {
      this.#contents.set(sourceKey, this.readFile(path));
    }
    return this.#contents.get(sourceKey);
  }

  /** Compares the paths, and the content of the transcripts that this version has read. */
  hasSameTexts(other: Transcripts): boolean {
    return hasSameElements([...this.paths.values()], [...other.paths.values()]) &&
      this.#contents.entries().every(([key, content]) => {
        const otherContent = other.read(key);
        return content instanceof TextFile
          ? otherContent instanceof TextFile && content.equals(otherContent)
          : !(otherContent instanceof TextFile);
      });
  }

  /** Returns the key of the source that the file at `path` is the transcript of, whether or not that source exists. */
  findSourceKey(path: string): string | undefined {
    const key = toCaselessKey(getTranscriptKey(path));
    return this.paths.get(key) === path ? key : undefined;
  }
}
