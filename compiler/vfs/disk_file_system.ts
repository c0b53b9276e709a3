/**
 * `FileSystem` on Deno's file APIs.
 *
 * @module
 */

import { tryOrUndefined } from "../base/errors.ts";
import { join, normalizePath } from "../base/paths.ts";
import type { FileSystem, LockedFile } from "./file_system.ts";

const IS_WINDOWS = Deno.build.os === "windows";

export const DISK: FileSystem = {
  getInfo: (path) => tryOrUndefined(() => Deno.statSync(path)),
  getLinkInfo: (path) => tryOrUndefined(() => Deno.lstatSync(path)),
  getRealPath: (path) => tryOrUndefined(() => normalizePath(Deno.realPathSync(path))) ?? path,
  readBytes: (path) => Deno.readFileSync(path),

  listDirectory: (path) =>
    tryOrUndefined(() =>
      Array.from(Deno.readDirSync(path), ({ name, isDirectory, isSymlink }) => ({
        name,
        isDirectory: isSymlink ? DISK.getInfo(join(path, name))?.isDirectory ?? false : isDirectory,
        isLink: isSymlink,
      }))
    ),

  isAccessDenied(path) {
    try {
      if (Deno.statSync(path).isDirectory) Array.from(Deno.readDirSync(path));
      return false;
    } catch (error) {
      return error instanceof Deno.errors.PermissionDenied || error instanceof Deno.errors.NotCapable;
    }
  },

  readInto(path, buffer, offset = 0) {
    using file = Deno.openSync(path);
    if (offset > 0) file.seekSync(offset, Deno.SeekMode.Start);
    return fillBuffer(file, buffer);
  },

  createFile: (path, mode) => Deno.openSync(path, { write: true, createNew: true, mode }),
  truncateFile: (path) => Deno.openSync(path, { write: true, truncate: true }),
  rename: (oldPath, newPath) => Deno.renameSync(oldPath, newPath),
  remove: (path, options) => Deno.removeSync(path, options),
  createDirectory: (path) => Deno.mkdirSync(path),

  setAttributes(path, { uid, gid, mode }) {
    return IS_WINDOWS || (tryOrUndefined(() => {
      const current = Deno.statSync(path);
      if (current.uid !== uid || current.gid !== gid) Deno.chownSync(path, uid, gid);
      if (current.mode !== mode) Deno.chmodSync(path, mode! & 0o777);
      return true;
    }) ?? false);
  },

  // On Windows, a program that has a file open can block the removal of each of its links.
  createHardLink: (existingPath, newPath) =>
    !IS_WINDOWS && (tryOrUndefined(() => (Deno.linkSync(existingPath, newPath), true)) ?? false),

  // Windows and some network file systems cannot sync a directory.
  syncDirectory: (path) =>
    tryOrUndefined(() => {
      using directory = Deno.openSync(path);
      directory.syncSync();
    }),

  tryLock(path, { create }) {
    const file = openLockFile(path, create);
    if (!file) return undefined;
    // The previous holder removes the file before it unlocks it.
    if (file.tryLockSync(true) && DISK.getLinkInfo(path)?.ino === file.statSync().ino) {
      return toLockedFile(file);
    }
    file.close();
  },
};

function openLockFile(path: string, createNew: boolean): Deno.FsFile | undefined {
  try {
    return Deno.openSync(path, { read: true, write: true, createNew });
  } catch (error) {
    if (error instanceof Deno.errors.AlreadyExists || error instanceof Deno.errors.NotFound) return undefined;
    // Another user's lock file can be locked without write access, except on NFS.
    if (error instanceof Deno.errors.PermissionDenied && !createNew) return Deno.openSync(path);
    throw error;
  }
}

function fillBuffer(file: Deno.FsFile, buffer: Uint8Array): number {
  let length = 0;
  for (let count; length < buffer.length && (count = file.readSync(buffer.subarray(length)));) {
    length += count;
  }
  return length;
}

function toLockedFile(file: Deno.FsFile): LockedFile {
  return {
    writeSync: (bytes) => file.writeSync(bytes),
    sync: () => file.sync(),
    close: () => file.close(),
    // Windows lets only the locking handle read the file.
    readText() {
      const bytes = new Uint8Array(file.statSync().size);
      return new TextDecoder().decode(bytes.subarray(0, fillBuffer(file, bytes)));
    },
  };
}
