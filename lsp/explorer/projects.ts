/**
 * Selects the project for a command and loads it on demand.
 *
 * The extension assumes one project per workspace folder. If there are several, a command with a file or
 * source argument uses a project that contains it.
 *
 * @module
 */

import type * as lsp from "vscode-languageserver";
import { basename, compareByCodePoint, dirname, isInsideDirectory } from "../../compiler/base/mod.ts";
import type { Project } from "../../compiler/model/mod.ts";
import { isProjectFile } from "../../compiler/syntax/mod.ts";
import { TextFile } from "../../compiler/text/mod.ts";
import { findProjectsInDirectory, type Snapshot, Workspace } from "../../compiler/workspace/mod.ts";
import type { Router } from "../core/router.ts";
import { logError } from "../protocol/transport.ts";
import { getProjectView, type ProjectView } from "./view.ts";

export class ProjectSelector {
  /** The path of the project file last loaded by `loadProject`, keyed by root. */
  readonly #selectedPaths = new Map<string, string>();
  readonly #loadedSnapshots = new WeakSet<Snapshot>();

  constructor(private readonly router: Router) {}

  /** The first workspace folder or, if there is none, the directory of an open document's project. */
  get defaultRoot(): string {
    const [project] = this.router.session.workspaceFolders.length > 0 ? [] : this.#findOpenDocumentProjects();
    return this.router.session.workspaceFolders[0] ?? (project ? dirname(project) : "");
  }

  isExistingProject(path: string): boolean {
    const content = this.router.session.workspace.vfs.read(path);
    return isProjectFile(path) && (content instanceof TextFile || content.cause !== "missing");
  }

  /** Returns the first project file at any depth under `root`, in path order. */
  findFirstProject(root: string): string | undefined {
    const { session } = this.router;
    if (root === "") return undefined;
    const projectPaths = session.workspaceFolders.includes(root)
      ? session.getKnownProjects()
      : findProjectsInDirectory(session.workspace.fileSystem, root).projects;
    return projectPaths.sort(compareByCodePoint).find((path) =>
      isInsideDirectory(root, path) && this.isExistingProject(path)
    );
  }

  getSelectedProject(root: string): string | undefined {
    const selectedPath = this.#selectedPaths.get(root);
    return selectedPath && this.isExistingProject(selectedPath) ? selectedPath : this.findFirstProject(root);
  }

  /**
   * Returns a view of the project that includes `file`, or else of the selected project. The view is empty if
   * `root` has no project.
   */
  async loadView(root: string, signal: AbortSignal, file?: string): Promise<ProjectView> {
    const selectedPath = this.getSelectedProject(root);
    const candidatePaths = file === undefined ? [selectedPath] : this.router.session.findProjectPaths(file);
    const path = candidatePaths.includes(selectedPath) ? selectedPath : candidatePaths[0];
    return getProjectView(
      path ? await this.#loadProject(path, signal) : new Workspace().getProject(""),
      root,
    );
  }

  /**
   * Returns a view of the selected project, unless only an open document's project contains the source `key`.
   */
  async loadViewForSource(root: string, signal: AbortSignal, key = ""): Promise<ProjectView> {
    const hasSource = (project: Project) =>
      project.sources.has(key) || project.getSourceItems(key).length > 0;
    const view = await this.loadView(root, signal);
    for (const path of key === "" || hasSource(view.project) ? [] : this.#findOpenDocumentProjects()) {
      const project = await this.#loadProject(path, signal);
      if (hasSource(project)) return getProjectView(project, root);
    }
    return view;
  }

  /** Selects `path` as the project of `root`, validates it and publishes its diagnostics. */
  selectAndLoadProject(
    root: string,
    path: string,
    signal: AbortSignal,
  ): Promise<{ snapshot: Snapshot; cached: boolean }> {
    const { session, diagnosticsScheduler } = this.router;
    this.#selectedPaths.set(root, path);
    session.activateProject(path);
    return this.#runWithLoadProgress(path, async () => {
      const snapshot = await session.loadSnapshot(path, signal);
      const cached = this.#loadedSnapshots.has(snapshot);
      this.#loadedSnapshots.add(snapshot);
      await diagnosticsScheduler.runNow();
      return { snapshot, cached };
    });
  }

  #findOpenDocumentProjects(): string[] {
    const { session } = this.router;
    const paths = [...session.client.documents.keys()].flatMap((path) => session.findProjectPaths(path));
    return [...new Set(paths)].filter(isProjectFile);
  }

  #loadProject(path: string, signal: AbortSignal): Promise<Project> {
    return this.#runWithLoadProgress(path, () => this.router.session.loadProject(path, signal));
  }

  #runWithLoadProgress<Result>(path: string, operation: () => Promise<Result>): Promise<Result> {
    const { connection, session } = this.router;
    const title = session.client.localize({
      en: `Loading ${basename(path)}`,
      pt: `Carregando ${basename(path)}`,
    });
    return runWithProgress(connection.window, title, operation);
  }
}

/** Progress for a shorter operation would flicker. */
const PROGRESS_DELAY_MS = 150;

type ProgressWindow = Pick<lsp.Connection["window"], "createWorkDoneProgress">;

/**
 * Reports progress with `title` if `operation` exceeds `PROGRESS_DELAY_MS`. The library sends nothing to a
 * client without progress support.
 */
export async function runWithProgress<Result>(
  window: ProgressWindow,
  title: string,
  operation: () => Promise<Result>,
): Promise<Result> {
  let reporter: Promise<lsp.WorkDoneProgressServerReporter | void> | undefined;
  const timer = setTimeout(() => {
    reporter = window.createWorkDoneProgress().then(
      (progress) => (progress.begin(title), progress),
      logError,
    );
  }, PROGRESS_DELAY_MS);
  try {
    return await operation();
  } finally {
    clearTimeout(timer);
    reporter?.then((progress) => progress?.done());
  }
}
