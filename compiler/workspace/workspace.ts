/**
 * Turns files and buffers into snapshots of projects. The commands, the library and the server all get their
 * snapshots here, so their results are consistent.
 *
 * @module
 */

import { runToCompletion, type Task } from "../base/task.ts";
import type { Project, ProjectOptions } from "../model/project.ts";
import { Checker, type DiagnosticsByFile } from "../rules/checker.ts";
import { isProjectFile } from "../syntax/file_kinds.ts";
import { DISK } from "../vfs/disk_file_system.ts";
import type { FileSystem } from "../vfs/file_system.ts";
import { Vfs } from "../vfs/vfs.ts";
import {
  deduplicateProjects,
  findAncestorProjects,
  findIncludedPath,
  findReviewedProject,
} from "./discovery.ts";
import { ProjectLoader } from "./loader.ts";

export interface Snapshot {
  readonly project: Project;
  readonly diagnostics: DiagnosticsByFile;
}

export interface WorkspaceOptions extends ProjectOptions {
  /** Caches each resolved item of a large project too. That pays in an editor, which asks for the same items often. */
  readonly retainsItems?: boolean;
  /** The default is the disk. */
  readonly fileSystem?: FileSystem;
}

interface ProjectCache {
  readonly loader: ProjectLoader;
  readonly checker: Checker;
  loaded?: { readonly revision: number; readonly project: Project };
  checked?: Snapshot;
  checkedWithoutTexts?: Snapshot;
}

/**
 * Paths are absolute. A project is identified by the path of its `.synp`; any other path denotes a standalone file,
 * or a review file with its nearest project.
 *
 * The `create…Task` methods yield between files. If a file changes meanwhile, the task restarts with the results
 * that are still valid, so it always returns the current state.
 */
export class Workspace {
  readonly vfs: Vfs;
  readonly #caches = new Map<string, ProjectCache>();
  readonly #retainsItems: boolean;
  readonly #projectOptions: ProjectOptions;

  constructor(
    { retainsItems = false, fileSystem = DISK, ...projectOptions }: WorkspaceOptions = {},
    vfs = new Vfs(fileSystem),
  ) {
    this.#retainsItems = retainsItems;
    this.#projectOptions = projectOptions;
    this.vfs = vfs;
  }

  get fileSystem(): FileSystem {
    return this.vfs.fileSystem;
  }

  /** Returns a copy for speculative edits. It reuses the cached results, and never changes this workspace. */
  fork(): Workspace {
    const fork = new Workspace(
      { ...this.#projectOptions, retainsItems: this.#retainsItems },
      this.vfs.fork(),
    );
    for (const [path, cache] of this.#caches) {
      fork.#caches.set(path, {
        ...cache,
        loader: cache.loader.fork(fork.vfs),
        checker: cache.checker.fork(),
      });
    }
    return fork;
  }

  getProject(path: string): Project {
    return runToCompletion(this.createProjectTask(path));
  }

  getSnapshot(path: string): Snapshot {
    return runToCompletion(this.createSnapshotTask(path));
  }

  /** Like `getSnapshot`, but reads no transcript and verifies no quotation. Those checks report only warnings. */
  getSnapshotWithoutTexts(path: string): Snapshot {
    const [cache, project] = [this.#getCache(path), this.getProject(path)];
    if (cache.checkedWithoutTexts?.project === project) return cache.checkedWithoutTexts;
    const diagnostics = runToCompletion(cache.checker.check(project, false));
    return cache.checkedWithoutTexts = { project, diagnostics };
  }

  /**
   * Until the project at `path` is first checked, returns a view of it that has the file at `filePath` and the
   * template, and reads no other file.
   */
  getPreview(path: string, filePath: string): Project | undefined {
    if (!isProjectFile(path)) return undefined;
    const { checked, loader } = this.#getCache(path);
    const preview = checked ? undefined : loader.loadPreview(filePath);
    return preview?.files.has(filePath) ? preview : undefined;
  }

  *createProjectTask(path: string): Task<Project> {
    const cache = this.#getCache(path);
    while (cache.loaded?.revision !== this.vfs.revision) {
      const { revision } = this.vfs;
      const reviewedPath = findReviewedProject(path, this.vfs);
      const project = reviewedPath === undefined
        ? yield* cache.loader.load()
        : yield* cache.loader.loadReview(yield* this.createProjectTask(reviewedPath));
      if (revision === this.vfs.revision) cache.loaded = { revision, project };
    }
    return cache.loaded.project;
  }

  *createSnapshotTask(path: string): Task<Snapshot> {
    const cache = this.#getCache(path);
    for (;;) {
      const project = yield* this.createProjectTask(path);
      if (cache.checked?.project === project) return cache.checked;
      cache.checked = { project, diagnostics: yield* cache.checker.check(project) };
    }
  }

  /** Reads the disk again, and returns whether each project still consists of the same files with the same text. */
  areUpToDate(projects: readonly Project[]): boolean {
    this.vfs.refresh();
    return projects.every(({ path, files, transcripts }) => {
      const current = this.getProject(path);
      return current.files.size === files.size &&
        files.values().every((file) => current.files.get(file.path)?.equals(file)) &&
        transcripts.hasSameTexts(current.transcripts);
    });
  }

  /** Returns the projects that include `path`: those in ancestor directories, nearest first, then `otherProjects`. */
  findIncludingProjects(path: string, otherProjects: Iterable<string> = []): string[] {
    if (isProjectFile(path)) return [path];
    const { vfs } = this;
    const ancestors = [...new Set([path, vfs.getRealPath(path)])].flatMap((alias) =>
      findAncestorProjects(alias, vfs).flat()
    );
    const projects = [...new Set([...ancestors, ...otherProjects])].filter((project) =>
      isProjectFile(project) && findIncludedPath(project, path, vfs) !== undefined
    );
    return deduplicateProjects(projects, vfs);
  }

  /** Releases the cached results for the project at `path`. */
  evictProject(path: string): void {
    if (this.#caches.delete(path)) this.vfs.evictFile(path);
  }

  #getCache(path: string): ProjectCache {
    let cache = this.#caches.get(path);
    if (!cache) {
      this.#caches.set(
        path,
        cache = {
          loader: new ProjectLoader(path, this.vfs, this.#retainsItems, this.#projectOptions),
          checker: new Checker(),
        },
      );
    }
    return cache;
  }
}
