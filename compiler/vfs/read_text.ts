/**
 * Reads and decodes text files. A missing or unreadable file yields a `FileReadError` value, not an exception.
 *
 * @module
 */

import { tryOrUndefined } from "../base/errors.ts";
import { MAX_FILE_BYTES, SIGNATURE_LENGTH } from "../base/limits.ts";
import { TextFile } from "../text/text_file.ts";
import type { FileSystem } from "./file_system.ts";

/** Why a file could not be read. */
export interface FileReadError {
  readonly cause:
    | "missing"
    | "denied"
    | "special"
    | "outside"
    | "too-large"
    | "project-too-large"
    | "too-many-parts"
    | "too-many-blocks"
    | "too-many-diagnostics"
    | "binary"
    | "utf16"
    | "not-utf8";
  /** The text as far as it could be decoded, for the code frame at `offset`. */
  readonly file: TextFile;
  readonly offset: number;
  /** The start of a binary or UTF-16 file, from which its format can be recognized. */
  readonly signature?: string;
}

/** Checks `info` first, so that a named pipe or an oversized file is rejected without being opened. */
export function readText(
  fileSystem: FileSystem,
  path: string,
  info = fileSystem.getInfo(path),
): TextFile | FileReadError {
  if (!info?.isFile) {
    return createFileReadError(
      fileSystem.isAccessDenied(path) ? "denied" : info ? "special" : "missing",
      path,
    );
  }
  if (info.size > MAX_FILE_BYTES) return createFileReadError("too-large", path);
  const bytes = tryOrUndefined(() => readIntoSharedBuffer(fileSystem, path, info.size));
  return bytes ? decodeText(path, bytes) : createFileReadError("denied", path);
}

/** Below this size, one call that allocates is faster than opening a file to fill the shared buffer. */
const MIN_SHARED_BUFFER_BYTES = 64 * 1024;
/** Shared by all reads of larger files, which would otherwise double the peak memory of the text. */
let sharedBuffer = new Uint8Array(0);

/** The result is valid until the next call. `size` is a hint: the file may have grown since. */
function readIntoSharedBuffer(fileSystem: FileSystem, path: string, size: number): Uint8Array {
  if (size < MIN_SHARED_BUFFER_BYTES) return fileSystem.readBytes(path);
  if (sharedBuffer.length <= size) sharedBuffer = new Uint8Array(2 * size + 1);
  const length = fileSystem.readInto(path, sharedBuffer);
  return length < sharedBuffer.length ? sharedBuffer.subarray(0, length) : fileSystem.readBytes(path);
}

/** Returns at most `length` bytes from the start of a regular file, and none if it cannot be read. */
export function readPrefix(fileSystem: FileSystem, path: string, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  const count = fileSystem.getInfo(path)?.isFile && tryOrUndefined(() => fileSystem.readInto(path, bytes));
  return bytes.subarray(0, count || 0);
}

/** Returns the byte order mark that the file starts with, or "". A `TextFile` holds none. */
export function readByteOrderMark(fileSystem: FileSystem, path: string): string {
  const [first, second, third] = readPrefix(fileSystem, path, 3);
  return first === 0xef && second === 0xbb && third === 0xbf ? "\ufeff" : "";
}

export function createFileReadError(cause: FileReadError["cause"], path: string): FileReadError {
  return { cause, file: new TextFile(path, ""), offset: 0 };
}

function decodeText(path: string, bytes: Uint8Array): TextFile | FileReadError {
  const start = bytes.subarray(0, SIGNATURE_LENGTH);
  const createError = (cause: FileReadError["cause"], encoding: string) => (
    { ...createFileReadError(cause, path), signature: new TextDecoder(encoding).decode(start) }
  );
  if (bytes[0] + bytes[1] === 0xff + 0xfe) {
    return createError("utf16", bytes[0] === 0xff ? "utf-16le" : "utf-16be");
  }
  if (start.includes(0)) return createError("binary", "latin1");
  const file = new TextFile(path, new TextDecoder().decode(bytes));
  // Strict decoding is four times slower, so it only decides whether a U+FFFD is literal.
  const isValid = !file.text.includes("\ufffd") ||
    tryOrUndefined(() => new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  if (isValid) return file;
  const invalidOffset = findFirstInvalidByte(bytes);
  return {
    cause: "not-utf8",
    file,
    offset: new TextDecoder().decode(bytes.subarray(0, invalidOffset), { stream: true }).length,
  };
}

/** An invalid byte decodes to U+FFFD, which encodes back to different bytes, unlike a literal U+FFFD. */
function findFirstInvalidByte(bytes: Uint8Array): number {
  const reencoded = new TextEncoder().encode(new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes));
  return reencoded.findIndex((byte, index) => byte !== bytes[index]);
}
