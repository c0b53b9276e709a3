/**
 * The virtual file system: open buffers overlaid on a `FileSystem`, with file contents and listings cached.
 *
 * The cache is valid until `refresh`. A file whose text is unchanged stays the same object, which is the key of
 * every later cache. A buffer overlays every path of its file. If a file has several buffers, the last one set
 * is the active one.
 *
 * @module
 */

import { copyEntries } from "../base/collections.ts";
import { MAX_FILE_BYTES } from "../base/limits.ts";
import { basename, dirname, getAncestorDirectories, join } from "../base/paths.ts";
import { TextFile } from "../text/text_file.ts";
import { createCanonicalPathResolver } from "./canonical_path.ts";
import type { DirectoryEntry, FileInfo, FileSystem } from "./file_system.ts";
import { createFileReadError, type FileReadError, readText } from "./read_text.ts";

export type FileContent = TextFile | FileReadError;
export type DirectoryListing = ReadonlyMap<string, DirectoryEntry>;

interface CachedFile {
  readonly content: FileContent;
  readonly fingerprint: string;
  /** Whether the file could change again within the resolution of its timestamps. */
  readonly isRecent: boolean;
}

/** FAT has the coarsest timestamps in use, with a resolution of two seconds. */
const TIME_RESOLUTION_MS = 2500;

export class Vfs {
  /** Incremented on every change. */
  revision = 0;
  /** Incremented when a file is created or removed. */
  layoutRevision = 0;
  readonly #buffers = new Map<string, FileContent>();
  readonly #cachedFiles = new Map<string, CachedFile>();
  readonly #listings = new Map<string, DirectoryListing | undefined>();
  readonly #deniedDirectories = new Set<string>();
  /** Resolved by the file system, and revalidated by `refresh`. */
  readonly #realPaths = new Map<string, string>();
  #canonicalPathResolver?: (path: string) => string;
  /** Derived from the listings, without a system call. */
  readonly #derivedRealPaths = new Map<string, string>();
  /** The path of the active buffer, by real path. */
  readonly #bufferPaths = new Map<string, string>();
  /** The content of an active `buffer` under another path of its file. */
  readonly #aliases = new Map<string, { buffer: FileContent; content: FileContent }>();

  constructor(readonly fileSystem: FileSystem) {}

  /** Returns a copy whose buffers can change without affecting this one. */
  fork(): Vfs {
    const fork = new Vfs(this.fileSystem);
    fork.revision = this.revision;
    fork.layoutRevision = this.layoutRevision;
    copyEntries(this.#buffers, fork.#buffers);
    copyEntries(this.#cachedFiles, fork.#cachedFiles);
    copyEntries(this.#listings, fork.#listings);
    copyEntries(this.#realPaths, fork.#realPaths);
    copyEntries(this.#derivedRealPaths, fork.#derivedRealPaths);
    copyEntries(this.#bufferPaths, fork.#bufferPaths);
    copyEntries(this.#aliases, fork.#aliases);
    for (const directory of this.#deniedDirectories) fork.#deniedDirectories.add(directory);
    return fork;
  }

  /** Overlays `text` on `path`, which need not exist in the file system. */
  open(path: string, text: string): void {
    this.setBuffer(new TextFile(path, text.startsWith("\ufeff") ? text.slice(1) : text));
  }

  setBuffer(file: TextFile): void {
    const { path, text } = file;
    const isNew = !this.#buffers.has(path);
    const before = this.#buffers.get(path) ?? this.#cachedFiles.get(path)?.content;
    const content = text.length > MAX_FILE_BYTES ? createFileReadError("too-large", path) : file;
    const isSame = before !== undefined && isSameContent(before, content);
    const realPath = this.#resolveRealPath(path);
    const activePath = this.#bufferPaths.get(realPath) ?? path;
    this.#buffers.delete(path);
    this.#buffers.set(path, isSame ? before : content);
    this.#bufferPaths.set(realPath, path);
    this.#cachedFiles.delete(path);
    if (!isSame || activePath !== path) this.revision++;
    if (isNew) this.#updateAncestorListings(realPath, { skipsListed: true });
  }

  close(path: string): void {
    const buffer = this.#buffers.get(path);
    if (!buffer) return;
    this.#buffers.delete(path);
    this.#indexBuffers();
    if (this.#loadFile(path, buffer) !== buffer || this.#aliases.size > 0) this.revision++;
    this.#aliases.clear();
    this.#updateAncestorListings(this.getRealPath(path));
  }

  /** Returns the path of the active buffer of the file at `path`, if it has one. */
  findBufferPath(path: string): string | undefined {
    return this.#buffers.size > 0 ? this.#bufferPaths.get(this.getRealPath(path)) : undefined;
  }

  /** Removes `path` from the cache, so that the next `read` loads it again. */
  evictFile(path: string): void {
    if (this.#cachedFiles.delete(path)) this.revision++;
  }

  read(path: string): FileContent {
    const bufferPath = this.findBufferPath(path);
    if (bufferPath === undefined) return this.#cachedFiles.get(path)?.content ?? this.#loadFile(path);
    const buffer = this.#buffers.get(bufferPath)!;
    return bufferPath === path ? buffer : this.#readAlias(path, buffer);
  }

  list(directory: string): DirectoryListing | undefined {
    if (!this.#listings.has(directory)) this.#listings.set(directory, this.#readListing(directory));
    return this.#listings.get(directory);
  }

  /** Whether `list` lacks the stored entries of `directory` because access is denied. */
  isListingDenied(directory: string): boolean {
    this.list(directory);
    return this.#deniedDirectories.has(directory);
  }

  /** Returns the canonical path, which is the same for all paths of a file. */
  getRealPath(path: string): string {
    const cachedPath = this.#realPaths.get(path) ?? this.#derivedRealPaths.get(path);
    if (cachedPath !== undefined) return cachedPath;
    const [directory, name] = [dirname(path), basename(path)];
    if (directory === path || this.#listings.get(directory)?.get(name)?.isLink !== false) {
      return this.#resolveRealPath(path);
    }
    const realDirectory = this.getRealPath(directory);
    const realPath = realDirectory === directory ? path : join(realDirectory, name);
    this.#derivedRealPaths.set(path, realPath);
    return realPath;
  }

  /** Revalidates the cache against the file system. Returns whether anything changed. */
  refresh(): boolean {
    const before = this.revision;
    for (const [path, { content, fingerprint, isRecent }] of this.#cachedFiles) {
      if (!isRecent && fingerprint === computeFingerprint(this.fileSystem.getInfo(path))) continue;
      if (this.#loadFile(path, content) !== content) this.revision++;
    }
    this.#canonicalPathResolver = undefined;
    for (const [path, previousPath] of this.#realPaths) {
      const realPath = this.#resolveCanonicalPath(path);
      if (realPath === previousPath) continue;
      this.#realPaths.set(path, realPath);
      this.#markLayoutChanged();
    }
    this.#indexBuffers();
    for (const directory of this.#listings.keys()) this.#updateListing(directory);
    return this.revision !== before;
  }

  #readAlias(path: string, buffer: FileContent): FileContent {
    const alias = this.#aliases.get(path);
    if (alias?.buffer === buffer) return alias.content;
    const content = buffer instanceof TextFile
      ? new TextFile(path, buffer.text)
      : createFileReadError(buffer.cause, path);
    this.#aliases.set(path, { buffer, content });
    this.#cachedFiles.delete(path);
    return content;
  }

  #indexBuffers(): void {
    this.#bufferPaths.clear();
    for (const path of this.#buffers.keys()) this.#bufferPaths.set(this.#resolveRealPath(path), path);
  }

  /** Shares one resolver between refreshes: where case is ignored, a new one lists every ancestor directory. */
  #resolveCanonicalPath(path: string): string {
    return (this.#canonicalPathResolver ??= createCanonicalPathResolver(this.fileSystem))(path);
  }

  #resolveRealPath(path: string): string {
    if (!this.#realPaths.has(path)) {
      this.#realPaths.set(path, this.#resolveCanonicalPath(path));
    }
    return this.#realPaths.get(path)!;
  }

  #loadFile(path: string, before?: FileContent): FileContent {
    const info = this.fileSystem.getInfo(path);
    const loadedContent = readText(this.fileSystem, path, info);
    const content = before && isSameContent(before, loadedContent) ? before : loadedContent;
    // A file becomes readable again, as when another program closes it, without a change to its fingerprint.
    const isDenied = !(content instanceof TextFile) && content.cause === "denied";
    const isRecent = isDenied || Math.abs(Date.now() - (info?.mtime?.getTime() ?? 0)) < TIME_RESOLUTION_MS;
    this.#cachedFiles.set(path, { content, fingerprint: computeFingerprint(info), isRecent });
    return content;
  }

  /** Includes unsaved buffers and their ancestor directories. */
  #readListing(directory: string): DirectoryListing | undefined {
    const storedEntries = this.fileSystem.listDirectory(directory);
    const entries = new Map(storedEntries?.map((entry) => [entry.name, entry]));
    const isDenied = !storedEntries && this.fileSystem.isAccessDenied(directory);
    if (isDenied) this.#deniedDirectories.add(directory);
    else this.#deniedDirectories.delete(directory);
    for (const buffer of this.#bufferPaths.keys()) {
      const realDirectory = this.getRealPath(directory);
      if (!buffer.startsWith(realDirectory)) continue;
      const child = [buffer, ...getAncestorDirectories(buffer)].find((path) =>
        path !== realDirectory && dirname(path) === realDirectory
      );
      const name = child && basename(child);
      if (name && !entries.has(name)) {
        entries.set(name, { name, isDirectory: child !== buffer, isLink: false });
      }
    }
    return storedEntries || entries.size > 0 ? entries : undefined;
  }

  /** `skipsListed` keeps a listing that already leads to `realPath`, so that opening many files is not quadratic. */
  #updateAncestorListings(realPath: string, { skipsListed = false } = {}): void {
    const childNames = new Map<string, string>();
    for (let path = realPath; dirname(path) !== path; path = dirname(path)) {
      childNames.set(dirname(path), basename(path));
    }
    for (const [directory, listing] of this.#listings) {
      const childName = childNames.get(this.getRealPath(directory));
      if (childName !== undefined && !(skipsListed && listing?.has(childName))) {
        this.#updateListing(directory);
      }
    }
  }

  #updateListing(directory: string): void {
    const wasDenied = this.#deniedDirectories.has(directory);
    const listing = this.#readListing(directory);
    if (
      wasDenied === this.#deniedDirectories.has(directory) &&
      isSameListing(listing, this.#listings.get(directory))
    ) return;
    this.#listings.set(directory, listing);
    this.#markLayoutChanged();
  }

  #markLayoutChanged(): void {
    this.revision++;
    this.layoutRevision++;
    this.#derivedRealPaths.clear();
  }
}

function computeFingerprint(info: FileInfo | undefined): string {
  return info ? `${info.size} ${info.mtime?.getTime()} ${info.ctime?.getTime()} ${info.ino}` : "";
}

function isSameContent(a: FileContent, b: FileContent): boolean {
  if (a instanceof TextFile || b instanceof TextFile) {
    return a instanceof TextFile && b instanceof TextFile && a.equals(b);
  }
  return a.cause === b.cause && a.file.text === b.file.text;
}

function isSameListing(a: DirectoryListing | undefined, b: DirectoryListing | undefined): boolean {
  if (!a || !b) return a === b;
  return a.size === b.size && a.values().every(({ name, isDirectory, isLink }) => {
    const other = b.get(name);
    return other?.isDirectory === isDirectory && other.isLink === isLink;
  });
}
