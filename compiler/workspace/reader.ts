import { dirname, isInsideDirectory } from "../base/paths.ts";
import type { Include } from "../model/manifest.ts";
import type { ResolvedInclude, UnsupportedFile } from "../model/resolved_includes.ts";
import type { BlockTree } from "../syntax/block_tree.ts";
import { isProjectFile } from "../syntax/file_kinds.ts";
import { TextFile } from "../text/text_file.ts";
import { createFileReadError, type FileReadError } from "../vfs/read_text.ts";
import type { FileContent, Vfs } from "../vfs/vfs.ts";
import { type ExceededLimit, ProjectLimits } from "./project_limits.ts";
import { detectContentFormat, listSamplePaths } from "./wrong_formats.ts";

/** A project file may come from an untrusted sender too, so it must not be a link out of its directory. */
export function readProjectInput(path: string, vfs: Vfs): FileContent {
  return isProjectFile(path) ? readInsideDirectory(path, dirname(path), vfs) : vfs.read(path);
}

/** A link out of `directory` is not followed, since it would disclose another file of the user's. */
export function readInsideDirectory(path: string, directory: string, vfs: Vfs): FileContent {
  const realPath = vfs.getRealPath(path);
  const isOutside = realPath !== path && !isInsideDirectory(vfs.getRealPath(directory), realPath);
  return isOutside ? createFileReadError("outside", path) : vfs.read(path);
}

/** Reads the files of one load until a project limit is exceeded, and records the read errors. */
export class ProjectReader {
  readonly readErrors = new Set<FileReadError>();
  readonly unsupportedFiles = new Map<Include, UnsupportedFile>();
  readonly #filesByPath = new Map<string, TextFile>();
  readonly #limits = new ProjectLimits();
  #isOverLimit = false;

  constructor(private readonly vfs: Vfs, private readonly resolvedIncludes: readonly ResolvedInclude[]) {}

  read(path: string): TextFile | undefined {
    if (this.#filesByPath.has(path) || this.#isOverLimit) return this.#filesByPath.get(path);
    const content = readProjectInput(path, this.vfs);
    if (!(content instanceof TextFile)) this.readErrors.add(content);
    else if (this.#checkLimit(path, this.#limits.addText(content))) this.#filesByPath.set(path, content);
    return this.#filesByPath.get(path);
  }

  get blockCount(): number {
    return this.#limits.blockCount;
  }

  /** Adds the blocks of `tree` to the project's count. Returns false, and marks the file unread, past the limit. */
  tryAddBlocks(tree: BlockTree): boolean {
    return this.#checkLimit(tree.file.path, this.#limits.addBlocks(tree.nodes.length));
  }

  #checkLimit(path: string, exceededLimit: ExceededLimit | undefined): boolean {
    if (!exceededLimit) return true;
    this.readErrors.add(createFileReadError(exceededLimit, path));
    this.#filesByPath.delete(path);
    this.#isOverLimit = true;
    return false;
  }

  readAll(paths: readonly string[]): TextFile[] {
    return paths.flatMap((path) => this.read(path) ?? []);
  }

  /** Reads the files of a bibliography or dataset line, except those in another format. */
  readExpectedFormat({ include, paths }: ResolvedInclude): TextFile[] {
    return paths.flatMap((path) => this.#recordUnsupportedFormat(include, path) ? [] : this.read(path) ?? []);
  }

  /** Records the format of the files of a line that loads none: its directory has no match, or it is not in use. */
  sampleFormats(resolvedInclude: ResolvedInclude, root: string): void {
    listSamplePaths(resolvedInclude, this.vfs, root).some((path) =>
      this.#recordUnsupportedFormat(resolvedInclude.include, path)
    );
  }

  /** Returns whether the file at `path` is in a format other than the one that `include` expects. */
  #recordUnsupportedFormat(include: Include, path: string): boolean {
    const kind = include.kind === "DATASET" ? "DATASET" : "BIBLIOGRAPHY";
    const format = this.#isOverLimit ? undefined : detectContentFormat(this.vfs.read(path), kind);
    if (format && !this.unsupportedFiles.has(include)) {
      this.unsupportedFiles.set(include, { kind, path, format });
    }
    return format !== undefined;
  }

  getIncludes(kind: Include["kind"]): ResolvedInclude[] {
    return this.resolvedIncludes.filter(({ include }) => include.kind === kind);
  }

  getIncludedPaths(kind: Include["kind"]): string[] {
    return this.getIncludes(kind).flatMap(({ paths }) => paths);
  }

  /** Returns whether every file of `kind` was read. A directory or glob may be empty, except for a bibliography. */
  isFullyRead(kind: Include["kind"]): boolean {
    return this.getIncludes(kind).every(({ include, target, isEmpty, rejectedPaths, paths }) => {
      if (this.unsupportedFiles.has(include)) return false;
      const mayBeEmpty = kind !== "BIBLIOGRAPHY" && (target === "directory" || target === "glob");
      return (!isEmpty || mayBeEmpty) && rejectedPaths.length === 0 && paths.every((path) => this.read(path));
    });
  }
}
