/**
 * Merges three versions of a file for Git.
 *
 * @module
 */

import { SynesisError, tryOrUndefined } from "../base/errors.ts";
import { MAX_FILE_BYTES } from "../base/limits.ts";
import { quoteDisplayPath } from "../base/paths.ts";
import { mergeText, type TextMergeResult } from "../merge/merge_text.ts";
import { mapVersions, type Versions } from "../merge/unit.ts";
import { Template } from "../model/template.ts";
import { TextFile } from "../text/text_file.ts";
import type { FileSystem } from "../vfs/file_system.ts";
import { writeOutput } from "../vfs/output.ts";
import { Vfs } from "../vfs/vfs.ts";
import { findFileTemplate } from "../workspace/file_template.ts";
import { assertExists } from "../workspace/targets.ts";

/**
 * Overwrites `paths.ours` with the result. That is Git's temporary file, which Git discards after a failure, so the
 * write needs no transaction. `path` is the file's path in the working tree, where its template is looked up.
 */
export async function runMergeDriver(
  fileSystem: FileSystem,
  paths: Versions<string>,
  { path, markerSize }: { path: string; markerSize?: number },
): Promise<Omit<TextMergeResult, "text">> {
  const contents = mapVersions(paths, (versionPath) => readVersion(fileSystem, versionPath, path));
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  const texts = tryOrUndefined(() => mapVersions(contents, (bytes) => decoder.decode(bytes)));
  // ISO 8859-1 maps every byte to one character and back, so a file in any ASCII-based encoding keeps its bytes.
  const codec = texts ? undefined : await import("@exodus/bytes/single-byte.js");
  const template = findFileTemplate(path, new Vfs(fileSystem)) ?? new Template(new TextFile("", ""));
  const { text, ...result } = mergeText(texts ?? mapVersions(contents, codec!.latin1toString), {
    // The parser would take the bytes 0x85 and 0xA0 of a multibyte character for whitespace, so lines are merged.
    path: texts ? path : "",
    template,
    markerSize,
  });
  const output = codec?.latin1fromString(text) ?? text;
  const file = fileSystem.truncateFile(paths.ours);
  try {
    writeOutput(file, output);
  } finally {
    file.close();
  }
  return result;
}

function readVersion(fileSystem: FileSystem, versionPath: string, path: string): Uint8Array {
  assertExists(fileSystem, versionPath);
  const { isFile, size } = fileSystem.getInfo(versionPath)!;
  const bytes = isFile && size <= MAX_FILE_BYTES ? fileSystem.readBytes(versionPath) : undefined;
  if (bytes && !bytes.includes(0)) return bytes;
  throw new SynesisError("invalid-file", {
    en: `A version of ${
      quoteDisplayPath(path)
    } is binary, UTF-16 or too large, so it was not merged. The file holds only our version.`,
    pt: `Uma versão de ${
      quoteDisplayPath(path)
    } é binária, UTF-16 ou grande demais, e não foi mesclada. O arquivo contém só a nossa versão.`,
  });
}
