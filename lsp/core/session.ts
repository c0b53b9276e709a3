/**
 * Server state: the client's open documents, the workspace, and the mapping from files to projects.
 *
 * @module
 */

import type * as lsp from "vscode-languageserver";
import { isInsideDirectory, type Task } from "../../compiler/base/mod.ts";
import type { Project } from "../../compiler/model/mod.ts";
import { EditTransaction } from "../../compiler/refactor/mod.ts";
import { isProjectFile } from "../../compiler/syntax/mod.ts";
import { type TextEdit, TextFile } from "../../compiler/text/mod.ts";
import { Vfs } from "../../compiler/vfs/mod.ts";
import {
  deduplicateProjects,
  findIncludedPath,
  findProjectsInDirectory,
  getProjectIdentity,
  type Snapshot,
  Workspace,
} from "../../compiler/workspace/mod.ts";
import type { Client } from "../protocol/client.ts";
import { isOnDisk, uriToPath } from "../protocol/uris.ts";
import { runTimeSliced } from "./scheduler.ts";

/** The input of a feature: the current version of a file, its project and the client. */
export interface RequestContext {
  readonly project: Project;
  readonly file: TextFile;
  readonly client: Client;
}

export interface CursorRequestContext extends RequestContext {
  readonly offset: number;
}

/** A request with scope `file` reads only its document and the template, so it need not wait for the project. */
export type RequestScope = "file" | "project";

/** The document changed while its project was loading, so the request's positions are stale. */
export class ContentModifiedError extends Error {}

/** Limits project discovery, because a workspace folder may be as large as a home directory. */
const MAX_SCANNED_ENTRIES = 20_000;

export class Session {
  readonly #workspaceFolders = new Set<string>();
  /** Paths of the projects whose diagnostics are published, even after their last document is closed. */
  readonly #activeProjects = new Set<string>();
  #discoveredProjects?: string[];

  constructor(readonly client: Client, readonly workspace = new Workspace({ retainsItems: true })) {
    client.findDocumentPath = (path) => workspace.vfs.findBufferPath(path);
  }

  get workspaceFolders(): readonly string[] {
    return [...this.#workspaceFolders];
  }

  changeWorkspaceFolders(added: readonly string[], removed: readonly string[] = []): void {
    for (const directory of removed) this.#workspaceFolders.delete(directory);
    for (const directory of added) if (isOnDisk(directory)) this.#workspaceFolders.add(directory);
    for (const project of this.#activeProjects) {
      if (removed.some((directory) => isInsideDirectory(directory, project))) {
        this.#deactivateProject(project);
      }
    }
    this.#discoveredProjects = undefined;
  }

  openDocument(document: lsp.TextDocumentItem): string {
    const path = uriToPath(document.uri);
    const activePath = this.client.findDocumentPath(path);
    this.client.openDocument(document);
    this.#syncBuffer(path);
    // Opening the saved text under a second path does not hide the unsaved text of the first.
    if (activePath !== undefined && activePath !== path) {
      const savedContent = new Vfs(this.workspace.fileSystem).read(path);
      if (savedContent instanceof TextFile && savedContent.text === document.text.replace(/^\ufeff/, "")) {
        this.#syncBuffer(activePath);
      }
    }
    return path;
  }

  changeDocument(params: lsp.DidChangeTextDocumentParams): string {
    this.client.changeDocument(params);
    return this.#syncBuffer(uriToPath(params.textDocument.uri));
  }

  closeDocument(uri: string): void {
    const path = uriToPath(uri);
    this.client.closeDocument(path);
    this.workspace.vfs.close(path);
    if (!this.#activeProjects.has(path)) this.workspace.evictProject(path);
  }

  #syncBuffer(path: string): string {
    const document = this.client.documents.get(path);
    if (document) this.workspace.vfs.setBuffer(document.file);
    return path;
  }

  /** Refreshes the VFS from disk and invalidates the discovered projects. */
  rescan(): void {
    this.#discoveredProjects = undefined;
    this.workspace.vfs.refresh();
  }

  /** Returns the paths of the active projects and of those discovered in workspace folders. */
  getKnownProjects(): string[] {
    this.#discoveredProjects ??= this.workspaceFolders.flatMap((directory) =>
      findProjectsInDirectory(this.workspace.fileSystem, directory, MAX_SCANNED_ENTRIES).projects
    );
    return [...new Set([...this.#activeProjects, ...this.#discoveredProjects])];
  }

  /** Returns `priorityPaths` followed by the known projects, each project once. */
  getDistinctProjects(priorityPaths: readonly string[] = []): string[] {
    return deduplicateProjects([...priorityPaths, ...this.getKnownProjects()], this.workspace.vfs);
  }

  /** Returns the projects that include `path`, nearest first, or `[path]` for a standalone file. */
  findProjectPaths(path: string): string[] {
    if (!isOnDisk(path)) return [path];
    const nearbyProjects = this.workspace.findIncludingProjects(path, this.#activeProjects);
    const projectPaths = nearbyProjects.length > 0
      ? nearbyProjects
      : this.workspace.findIncludingProjects(path, this.getKnownProjects());
    return projectPaths.length > 0 ? projectPaths.map((project) => this.#toActivePath(project)) : [path];
  }

  /** An active project keeps the path under which it was activated. */
  #toActivePath(project: string): string {
    if (this.#activeProjects.has(project)) return project;
    const getIdentity = (path: string) => getProjectIdentity(path, this.workspace.vfs);
    return this.activeProjects.find((path) => getIdentity(path) === getIdentity(project)) ?? project;
  }

  /** Returns the path under which `project` reads the file at `path`. */
  toIncludedPath(path: string, project = this.findProjectPaths(path)[0]): string {
    return findIncludedPath(project, path, this.workspace.vfs) ?? path;
  }

  get activeProjects(): string[] {
    return [...this.#activeProjects];
  }

  activateProject(project: string): void {
    this.#activeProjects.add(project);
  }

  #deactivateProject(project: string): void {
    this.#activeProjects.delete(project);
    this.workspace.evictProject(project);
  }

  /**
   * Activates the projects of open documents and deactivates deleted ones. Returns the paths to validate:
   * active projects and open standalone files.
   */
  updateDiagnosticTargets(): string[] {
    const documentProjects = [...this.client.documents.keys()].flatMap((path) => this.findProjectPaths(path));
    for (const path of documentProjects) {
      if (isOnDisk(path) && isProjectFile(path)) this.activateProject(this.#toActivePath(path));
    }
    for (const project of this.#activeProjects) {
      const content = this.workspace.vfs.read(project);
      if (!(content instanceof TextFile) && content.cause === "missing") this.#deactivateProject(project);
    }
    return deduplicateProjects([...documentProjects, ...this.#activeProjects], this.workspace.vfs);
  }

  loadProject(path: string, signal?: AbortSignal): Promise<Project> {
    return runTimeSliced(this.workspace.createProjectTask(path), signal);
  }

  loadProjects(paths: readonly string[], signal?: AbortSignal): Promise<Project[]> {
    return runTimeSliced(
      this.#runAtStableRevision(() => paths, (path) => this.workspace.createProjectTask(path)),
      signal,
    );
  }

  createSnapshotsTask(getPaths: () => readonly string[]): Task<Snapshot[]> {
    return this.#runAtStableRevision(getPaths, (path) => this.workspace.createSnapshotTask(path));
  }

  /**
   * Runs `createTask` for each path. Restarts if the VFS revision changes meanwhile, since earlier results
   * and the result of `getPaths` may be stale.
   */
  *#runAtStableRevision<Result>(
    getPaths: () => readonly string[],
    createTask: (path: string) => Task<Result>,
  ): Task<Result[]> {
    for (;;) {
      const { revision } = this.workspace.vfs;
      const results: Result[] = [];
      for (const path of getPaths()) results.push(yield* createTask(path));
      if (revision === this.workspace.vfs.revision) return results;
    }
  }

  loadSnapshot(path: string, signal?: AbortSignal): Promise<Snapshot> {
    return runTimeSliced(this.workspace.createSnapshotTask(path), signal);
  }

  /** Returns undefined if `textDocument` cannot be read, or if its file has newer text in another document. */
  async createRequestContext(
    { textDocument }: { textDocument: { uri: string } },
    signal?: AbortSignal,
    scope: RequestScope = "project",
  ): Promise<RequestContext | undefined> {
    const path = uriToPath(textDocument.uri);
    const [document, activeDocument] = [this.client.documents.get(path), this.client.getDocument(path)];
    if (document && document !== activeDocument) {
      if (document.file.text !== activeDocument?.file.text) return undefined;
      // The edits of this request must go to the document that sent it.
      this.#syncBuffer(path);
    }
    const [projectPath] = this.findProjectPaths(path);
    const file = this.workspace.vfs.read(this.toIncludedPath(path, projectPath));
    if (!(file instanceof TextFile)) return undefined;
    const preview = scope === "file" ? this.workspace.getPreview(projectPath, file.path) : undefined;
    const project = preview ?? await this.loadProject(projectPath, signal);
    this.assertUnchanged(file);
    return { project, file, client: this.client };
  }

  assertUnchanged(file: TextFile): void {
    if (this.workspace.vfs.read(file.path) !== file) throw new ContentModifiedError();
  }

  /**
   * Applies `computeEdits` in a transaction until it returns no edits, and returns the combined edits. The
   * workspace is not modified.
   */
  computeFixpointEdits(
    project: string,
    computeEdits: (snapshot: Snapshot) => readonly TextEdit[],
  ): TextEdit[] {
    const transaction = new EditTransaction(this.workspace);
    transaction.applyUntilFixpoint(() => computeEdits(transaction.workspace.getSnapshot(project)));
    return transaction.edits;
  }
}
