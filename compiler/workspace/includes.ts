/**
 * Resolves the paths and patterns of a project file to files, in load order.
 *
 * @module
 */

// @ts-types="@types/picomatch"
import picomatch from "picomatch/posix.js";
import { compareByCodePoint } from "../base/collections.ts";
import { MAX_INCLUDE_DEPTH, MAX_INCLUDE_ENTRIES, MAX_WILDCARDS } from "../base/limits.ts";
import {
  basename,
  dirname,
  getExtension,
  getPathRoot,
  getRelativePath,
  isInsideDirectory,
  join,
  toForwardSlashes,
} from "../base/paths.ts";
import { findClosestName } from "../base/suggest.ts";
import type { Include, Manifest } from "../model/manifest.ts";
import type { ResolvedInclude, ResolvedIncludes } from "../model/resolved_includes.ts";
import { FILE_KINDS, getFileKind } from "../syntax/file_kinds.ts";
import { toCaselessKey, toExactKey } from "../syntax/names.ts";
import type { DirectoryListing, Vfs } from "../vfs/vfs.ts";

interface FileEntry {
  readonly path: string;
  /** With symbolic links resolved. */
  readonly realPath: string;
  readonly isDirectory: boolean;
}

const MAX_NAME_LENGTH = 255;

class SearchLimitError extends Error {}

export function resolveIncludes(manifest: Manifest, vfs: Vfs): ResolvedIncludes {
  const root = dirname(manifest.file.path);
  const realRoot = vfs.getRealPath(root);
  const selected = new Set<string>();
  const lines = manifest.template ? [manifest.template, ...manifest.includes] : manifest.includes;

  const includes = lines.map((include): ResolvedInclude => {
    const { matches, ...outcome } = new IncludeSearch(vfs, root).findMatches(include);
    const isOutside = ({ realPath }: FileEntry) => !isInsideDirectory(realRoot, realPath);
    const isShareable = ({ realPath }: FileEntry) =>
      include.kind === "ONTOLOGY" && getFileKind(realPath) === "ONTOLOGY";
    const shared = include.shared && outcome.target === "file"
      ? matches.filter(isOutside).find(isShareable)
      : undefined;
    const isAllowed = (file: FileEntry) => file === shared || !isOutside(file);
    const isFirst = ({ realPath }: FileEntry) =>
      selected.size < selected.add(`${include.kind} ${realPath}`).size;
    const getPaths = (entries: FileEntry[]) => entries.map(({ path }) => path);
    return {
      include,
      ...outcome,
      paths: getPaths(matches.filter(isAllowed).filter(isFirst)),
      rejectedPaths: getPaths(matches.filter((file) => !isAllowed(file))),
      shareablePaths: getPaths(matches.filter((file) => !isAllowed(file) && isShareable(file))),
      sharedPath: shared?.realPath,
    };
  });

  const rejectedPaths = new Set(includes.flatMap((resolvedInclude) => resolvedInclude.rejectedPaths));
  const siblings = sortInLoadOrder(
    new IncludeSearch(vfs, root).listChildren({ path: root, realPath: realRoot, isDirectory: true }),
  );
  const getSiblingsOfKind = (kind: Include["kind"]) =>
    siblings.filter(({ path, isDirectory }) =>
      !isDirectory && getExtension(path) === FILE_KINDS[kind].extension
    );
  const unincludedFiles = (["ANNOTATIONS", "ONTOLOGY"] as const).flatMap((kind) =>
    getSiblingsOfKind(kind).filter(({ path, realPath }) =>
      !selected.has(`${kind} ${realPath}`) && !rejectedPaths.has(path)
    )
      .map(({ path }) => ({ kind, name: basename(path) }))
  );
  return {
    includes,
    unincludedFiles,
    siblingTemplates: getSiblingsOfKind("TEMPLATE").map(({ path }) => basename(path)),
  };
}

/** Searches for the files of one `INCLUDE` line. Stops at the entry and depth limits. */
class IncludeSearch {
  readonly #listedDirectories = new Set<string>();
  /** They count as matches, so that each gets a read error and the project is known to be incomplete. */
  readonly #deniedDirectories = new Map<string, FileEntry>();
  #entryCount = 0;

  constructor(private readonly vfs: Vfs, private readonly root: string) {}

  findMatches(
    { kind, path }: Include,
  ): Pick<ResolvedInclude, "target" | "suggestedPath" | "isEmpty"> & { matches: FileEntry[] } {
    const rawPath = toForwardSlashes(path.text.trim());
    const pathRoot = getPathRoot(rawPath);
    const start = this.#createDirectoryEntry(pathRoot || this.root);
    const segments = rawPath.slice(pathRoot.length).split("/").filter((segment) =>
      segment !== "" && segment !== "."
    );
    const literalEntry = segments.reduce<FileEntry | undefined>(
      (directory, name) => directory && this.#findChild(directory, name),
      start,
    ) ?? (isGlob(rawPath) ? undefined : this.#findBelowDeniedDirectory(join(start.path, ...segments)));
    this.#deniedDirectories.clear();
    if (literalEntry && !literalEntry.isDirectory) {
      return { target: "file", matches: [literalEntry], isEmpty: false };
    }
    if (kind === "TEMPLATE" || rawPath === "" || !(literalEntry || isGlob(rawPath))) {
      return {
        target: "missing",
        matches: [],
        isEmpty: true,
        suggestedPath: this.#findClosestPath(start, segments, FILE_KINDS[kind].extension),
      };
    }
    if (!literalEntry && segments.some(isPatternTooComplex)) {
      return { target: "pattern-too-complex", matches: [], isEmpty: true };
    }
    try {
      const matches = literalEntry
        ? this.#matchSegments(literalEntry, ["**", "*"]).filter((file) =>
          getExtension(file.path) === FILE_KINDS[kind].extension
        )
        : this.#matchSegments(start, segments);
      matches.push(...this.#deniedDirectories.values());
      return {
        target: literalEntry ? "directory" : "glob",
        matches: sortInLoadOrder(matches),
        isEmpty: matches.length === 0,
      };
    } catch (error) {
      if (error instanceof SearchLimitError) {
        return { target: "too-many-entries", matches: [], isEmpty: true };
      }
      throw error;
    }
  }

  listChildren(directory: FileEntry): FileEntry[] {
    const names = [...this.#listDirectory(directory)?.keys() ?? []];
    return names.filter((name) => !isIgnoredName(name)).map((name) =>
      this.#createChildEntry(directory, name)
    );
  }

  #listDirectory(directory: FileEntry): DirectoryListing | undefined {
    if (this.vfs.isListingDenied(directory.path)) this.#deniedDirectories.set(directory.path, directory);
    return this.vfs.list(directory.path);
  }

  /** A directory that cannot be listed may still hold `path`, and may even allow it to be read. */
  #findBelowDeniedDirectory(path: string): FileEntry | undefined {
    if (this.#deniedDirectories.size === 0) return undefined;
    const { fileSystem } = this.vfs;
    const info = fileSystem.getInfo(path);
    if (!info && !fileSystem.isAccessDenied(path)) return undefined;
    return { path, realPath: this.vfs.getRealPath(path), isDirectory: info?.isDirectory ?? false };
  }

  #listChildrenWithinLimit(directory: FileEntry): FileEntry[] {
    if (!this.#listedDirectories.has(directory.path)) {
      this.#entryCount += this.vfs.list(directory.path)?.size ?? 0;
    }
    this.#listedDirectories.add(directory.path);
    if (this.#entryCount > MAX_INCLUDE_ENTRIES) throw new SearchLimitError();
    return this.listChildren(directory);
  }

  #createDirectoryEntry(path: string): FileEntry {
    return { path, realPath: this.vfs.getRealPath(path), isDirectory: true };
  }

  #createChildEntry(directory: FileEntry, name: string): FileEntry {
    const { isDirectory, isLink } = this.vfs.list(directory.path)!.get(name)!;
    const path = join(directory.path, name);
    const realPath = isLink
      ? this.vfs.getRealPath(path)
      : directory.realPath === directory.path
      ? path
      : join(directory.realPath, name);
    return { path, realPath, isDirectory };
  }

  /** Returns the entry named `name`, or else one whose name differs only in case. */
  #findChild(directory: FileEntry, name: string): FileEntry | undefined {
    if (name === "..") return this.#createDirectoryEntry(dirname(directory.path));
    const listing = this.#listDirectory(directory);
    if (!listing) return undefined;
    const key = toCaselessKey(name);
    const storedName = listing.has(name)
      ? name
      : [...listing.keys()].filter((other) => toCaselessKey(other) === key).sort()[0];
    return storedName === undefined ? undefined : this.#createChildEntry(directory, storedName);
  }

  #matchSegments(start: FileEntry, segments: readonly string[]): FileEntry[] {
    let matches = [start];
    for (const segment of segments.at(-1) === "**" ? [...segments, "*"] : segments) {
      const directories = matches.filter((match) => match.isDirectory);
      const matchesSegment = segment !== "**" && isGlob(segment) ? createSegmentMatcher(segment) : undefined;
      matches = segment === "**"
        ? this.#listDescendantDirectories(directories)
        : directories.flatMap((directory) => {
          const literalEntry = this.#findChild(directory, segment);
          return literalEntry ??
            (matchesSegment
              ? this.#listChildrenWithinLimit(directory).filter(({ path }) => matchesSegment(basename(path)))
              : []);
        });
    }
    return matches.filter((match) => !match.isDirectory);
  }

  /** Visits each real directory once, so that a cycle of links terminates. */
  #listDescendantDirectories(roots: FileEntry[]): FileEntry[] {
    const directoriesByRealPath = new Map<string, FileEntry>();
    for (let level = roots, depth = 0; level.length > 0; depth++) {
      level = sortInLoadOrder(level).flatMap((directory) => {
        if (directoriesByRealPath.has(directory.realPath)) return [];
        if (depth > MAX_INCLUDE_DEPTH) throw new SearchLimitError();
        directoriesByRealPath.set(directory.realPath, directory);
        return this.#listChildrenWithinLimit(directory).filter((child) => child.isDirectory);
      });
    }
    return [...directoriesByRealPath.values()];
  }

  #findClosestPath(start: FileEntry, segments: readonly string[], extension: string): string | undefined {
    let current: FileEntry | undefined = start;
    for (const [index, name] of segments.entries()) {
      const isLast = index === segments.length - 1;
      const exact: FileEntry | undefined = this.#findChild(current, name);
      const candidates: string[] = exact ? [] : this.listChildren(current)
        .filter(({ path, isDirectory }) => isLast ? getExtension(path) === extension : isDirectory)
        .map(({ path }) => basename(path));
      current = exact ?? this.#findChild(current, findClosestName(name, candidates) ?? name);
      if (!current) return undefined;
    }
    return current.isDirectory ? undefined : getRelativePath(this.root, current.path);
  }
}

/** Hidden files, and the lock, backup and metadata files of editors, merge tools and file managers. */
export function isIgnoredName(name: string): boolean {
  return /^(\.|~\$|#.*#$|(thumbs\.db|desktop\.ini)$)|(~|\.(bak|orig|rej|swp|tmp))$/i.test(name);
}

function isGlob(path: string): boolean {
  return /[*?[]/.test(path);
}

function isPatternTooComplex(segment: string): boolean {
  return segment.length > MAX_NAME_LENGTH || segment.split(/\*+/).length > MAX_WILDCARDS + 1;
}

/** Only `*`, `?` and `[…]` are special, and `**` inside a name is `*`. */
function createSegmentMatcher(segment: string): (name: string) => boolean {
  const glob = toExactKey(segment).replace(/\*+/g, "*").replace(/[()|+@{}"]/g, "\\$&");
  const matches = picomatch(glob, {
    dot: true,
    nocase: true,
    posix: true,
    nonegate: true,
    literalBrackets: false,
  });
  return (name) => matches(toExactKey(name));
}

function sortInLoadOrder(matches: FileEntry[]): FileEntry[] {
  return matches.map((file) => ({ file, key: toCaselessKey(file.path) }))
    .sort((a, b) => compareByCodePoint(a.key, b.key) || compareByCodePoint(a.file.path, b.file.path))
    .map(({ file }) => file);
}
