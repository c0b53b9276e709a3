/**
 * The interface through which the program accesses files. Paths are absolute.
 *
 * @module
 */

import { basename, dirname, join } from "../base/paths.ts";

/** The file that marks a directory with a running or interrupted write transaction. */
export const JOURNAL_NAME = ".synesis-journal";

export interface FileInfo {
  readonly isFile: boolean;
  readonly isDirectory: boolean;
  readonly size: number;
  readonly mtime: Date | null;
  readonly ctime: Date | null;
  /** The remaining members are `null` where the platform lacks them. */
  readonly ino: number | null;
  readonly nlink: number | null;
  readonly mode: number | null;
  readonly uid: number | null;
  readonly gid: number | null;
}

export interface DirectoryEntry {
  readonly name: string;
  /** For a symbolic link, whether its target is one. */
  readonly isDirectory: boolean;
  readonly isLink: boolean;
}

export interface ByteSink {
  /** Returns the number of bytes written, which may be less than `bytes.length`. */
  writeSync(bytes: Uint8Array): number;
}

export interface WritableFile extends ByteSink {
  /** Flushes the content to the storage device. */
  sync(): Promise<void>;
  close(): void;
}

/** A file under an exclusive advisory lock. Closing it, or the end of the process, releases the lock. */
export interface LockedFile extends WritableFile {
  readText(): string;
}

/** The `get…` and `list…` methods report a missing or inaccessible file as a value. All others throw on failure. */
export interface FileSystem {
  /** Follows symbolic links. */
  getInfo(path: string): FileInfo | undefined;
  /** Describes a symbolic link itself, which is neither a file nor a directory. */
  getLinkInfo(path: string): FileInfo | undefined;
  /** Resolves symbolic links. Returns `path` if it does not exist. */
  getRealPath(path: string): string;
  listDirectory(path: string): DirectoryEntry[] | undefined;
  /** Whether a denied permission prevents `getInfo` or, for a directory, `listDirectory`. */
  isAccessDenied(path: string): boolean;
  readBytes(path: string): Uint8Array;
  /** Fills `buffer` from `offset` in the file. Returns the byte count, which is less only at the end of the file. */
  readInto(path: string, buffer: Uint8Array, offset?: number): number;

  /** Fails if `path` exists. */
  createFile(path: string, mode?: number): WritableFile;
  /** Empties an existing file and opens it. It keeps its inode, so its hard links and owner stay. */
  truncateFile(path: string): WritableFile;
  /** Sets the mode, owner and group of `path` from `info`. Returns false if the process may not set them. */
  setAttributes(path: string, info: FileInfo): boolean;
  /** Returns false if the file system has no hard links, or if they are unsuitable as backups. */
  createHardLink(existingPath: string, newPath: string): boolean;
  /** Atomically replaces `newPath`, if it exists. */
  rename(oldPath: string, newPath: string): void;
  remove(path: string, options?: { recursive: boolean }): void;
  createDirectory(path: string): void;
  /** Flushes the entries of a directory to the storage device, where the platform can. */
  syncDirectory(path: string): void;
  /**
   * Locks a new file (`create`) or an existing one. Returns `undefined` if it is locked, or if another process
   * has created or removed it in the meantime.
   */
  tryLock(path: string, options: { create: boolean }): LockedFile | undefined;
}

/** Resolves symbolic links in a path whose last components may not exist yet. */
export function resolveDestination(fileSystem: FileSystem, path: string): string {
  if (fileSystem.getInfo(path) || dirname(path) === path) return fileSystem.getRealPath(path);
  return join(resolveDestination(fileSystem, dirname(path)), basename(path));
}

/** Resolves the links among the directories of `path`, so that a project reached in two ways is one project. */
export function resolveParentLinks(fileSystem: FileSystem, path: string): string {
  return join(resolveDestination(fileSystem, dirname(path)), basename(path));
}

/** Differs between two versions of a file, within the resolution of the clock. Renaming preserves it. */
export function getContentStamp(info: FileInfo | undefined): string {
  return info ? `${info.size} ${info.mtime?.getTime()}` : "";
}
