/**
 * `FileSystem` in memory. It has no links, owners or permissions.
 *
 * @module
 */

import { basename, dirname, getAncestorDirectories } from "../base/paths.ts";
import type { DirectoryEntry, FileInfo, FileSystem, LockedFile } from "./file_system.ts";

interface MemoryFile {
  chunks: Uint8Array[];
  /** Reported as the modification time. Every write increments it. */
  version: number;
  isLocked: boolean;
}

export class MemoryFileSystem implements FileSystem {
  readonly #files = new Map<string, MemoryFile>();
  /** The paths of the children of each directory. */
  readonly #directories = new Map<string, Set<string>>();
  #version = 0;

  /** `files` holds the initial contents by absolute path. */
  constructor(files: Iterable<readonly [path: string, content: string | Uint8Array]> = []) {
    for (const [path, content] of files) {
      for (const directory of getAncestorDirectories(path).reverse()) {
        if (!this.#directories.has(directory)) this.createDirectory(directory);
      }
      this.createFile(path).writeSync(
        typeof content === "string" ? new TextEncoder().encode(content) : content,
      );
    }
  }

  getInfo(path: string): FileInfo | undefined {
    const file = this.#files.get(path);
    if (!file && !this.#directories.has(path)) return undefined;
    const size = file?.chunks.reduce((sum, { length }) => sum + length, 0) ?? 0;
    const mtime = new Date(file?.version ?? 0);
    const unsupported = { ctime: null, ino: null, nlink: null, mode: null, uid: null, gid: null };
    return { isFile: file !== undefined, isDirectory: !file, size, mtime, ...unsupported };
  }

  getLinkInfo(path: string): FileInfo | undefined {
    return this.getInfo(path);
  }

  getRealPath(path: string): string {
    return path;
  }

  listDirectory(path: string): DirectoryEntry[] | undefined {
    return this.#directories.get(path)?.values().map((child) => (
      { name: basename(child), isDirectory: this.#directories.has(child), isLink: false }
    )).toArray();
  }

  isAccessDenied(): boolean {
    return false;
  }

  readBytes(path: string): Uint8Array {
    const bytes = new Uint8Array(this.getInfo(path)?.size ?? 0);
    this.readInto(path, bytes);
    return bytes;
  }

  readInto(path: string, buffer: Uint8Array, offset = 0): number {
    let length = 0;
    for (const chunk of this.#getFile(path).chunks) {
      const part = chunk.subarray(offset, offset + buffer.length - length);
      buffer.set(part, length);
      length += part.length;
      offset = Math.max(0, offset - chunk.length);
    }
    return length;
  }

  createFile(path: string): LockedFile {
    this.#addEntry(path);
    this.#files.set(path, { chunks: [], version: ++this.#version, isLocked: false });
    return this.#open(path);
  }

  truncateFile(path: string): LockedFile {
    Object.assign(this.#getFile(path), { chunks: [], version: ++this.#version });
    return this.#open(path);
  }

  setAttributes(): boolean {
    return true;
  }

  createHardLink(): boolean {
    return false;
  }

  rename(oldPath: string, newPath: string): void {
    const file = this.#getFile(oldPath);
    if (!this.#files.has(newPath)) this.#addEntry(newPath);
    this.remove(oldPath);
    this.#files.set(newPath, file);
  }

  remove(path: string, options?: { recursive: boolean }): void {
    const children = this.#directories.get(path);
    if (!children) this.#getFile(path);
    else if (children.size > 0 && !options?.recursive) throw new Error(`Directory ${path} is not empty`);
    for (const child of children ?? []) this.remove(child, options);
    this.#files.delete(path);
    this.#directories.delete(path);
    this.#directories.get(dirname(path))?.delete(path);
  }

  createDirectory(path: string): void {
    if (dirname(path) !== path) this.#addEntry(path);
    this.#directories.set(path, new Set());
  }

  syncDirectory(): void {}

  tryLock(path: string, { create }: { create: boolean }): LockedFile | undefined {
    if (create === this.#files.has(path) || this.#files.get(path)?.isLocked) return undefined;
    const handle = create ? this.createFile(path) : this.#open(path);
    this.#getFile(path).isLocked = true;
    return handle;
  }

  #open(path: string): LockedFile {
    const file = this.#getFile(path);
    return {
      writeSync: (bytes) => {
        file.chunks.push(bytes.slice());
        file.version = ++this.#version;
        return bytes.length;
      },
      readText: () => new TextDecoder().decode(this.readBytes(path)),
      sync: () => Promise.resolve(),
      close: () => void (file.isLocked = false),
    };
  }

  #getFile(path: string): MemoryFile {
    const file = this.#files.get(path);
    if (!file) throw new Error(`File ${path} does not exist`);
    return file;
  }

  #addEntry(path: string): void {
    const siblings = this.#directories.get(dirname(path));
    if (!siblings) throw new Error(`Directory ${dirname(path)} does not exist`);
    if (siblings.has(path)) throw new Error(`Path ${path} already exists`);
    siblings.add(path);
  }
}
