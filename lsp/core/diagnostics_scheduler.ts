/**
 * Schedules validation. At most one run is active: a state change aborts it and starts another, so stale
 * diagnostics are never published.
 *
 * @module
 */

import type { Task } from "../../compiler/base/mod.ts";
import type { DiagnosticsPublisher } from "./publisher.ts";
import { runTimeSliced } from "./scheduler.ts";
import type { Session } from "./session.ts";
import { areDiagnosticsEnabled, DEFAULT_SETTINGS, type Settings } from "./settings.ts";

const MIN_POLL_INTERVAL_MS = 1000;
/**
 * The poll interval is at least this multiple of the last poll's duration, which limits the cost in large
 * projects.
 */
const POLL_BACKOFF_FACTOR = 50;
/** The abort reason. The default `DOMException` would capture a stack trace on each keystroke. */
const SUPERSEDED = Symbol("superseded");

export class DiagnosticsScheduler {
  settings: Settings = DEFAULT_SETTINGS;
  #runController = new AbortController();
  #editedPath?: string;
  #isDebouncing = false;
  /** The VFS revision at the start of the last run. */
  #revision = 0;
  readonly #postRunTasks: (() => Task<void>)[] = [];

  constructor(
    private readonly session: Session,
    private readonly publisher: DiagnosticsPublisher,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Resolves when the diagnostics are published or a later run supersedes this one. */
  async runNow(editedPath = this.#editedPath): Promise<void> {
    const signal = this.#supersedeRun(editedPath);
    this.#revision = this.session.workspace.vfs.revision;
    try {
      await runTimeSliced(this.#createValidationTask(), signal);
    } catch (error) {
      if (!signal.aborted) this.onError(error);
    }
  }

  runDebounced(editedPath: string): void {
    if (this.settings.debounceMs === 0) return void this.runNow(editedPath);
    const signal = this.#supersedeRun(editedPath);
    const timer = setTimeout(() => this.runNow(), this.settings.debounceMs);
    signal.addEventListener("abort", () => clearTimeout(timer));
    this.#isDebouncing = true;
  }

  /** Registers a task that runs after each validation has published its diagnostics. */
  addPostRunTask(createTask: () => Task<void>): void {
    this.#postRunTasks.push(createTask);
  }

  stop(): void {
    this.#supersedeRun(undefined);
  }

  /**
   * Compares file fingerprints with the disk until `signal` is aborted. Client file watchers miss files
   * outside the workspace, symlink targets and includes with other extensions.
   */
  pollDisk(signal: AbortSignal, beforeEachPoll: () => Promise<void>): void {
    const { vfs } = this.session.workspace;
    const pollOnce = async () => {
      await beforeEachPoll().catch(this.onError);
      if (signal.aborted) return;
      const startTime = performance.now();
      vfs.refresh();
      setTimeout(
        pollOnce,
        Math.max(MIN_POLL_INTERVAL_MS, (performance.now() - startTime) * POLL_BACKOFF_FACTOR),
      );
      // Compare revisions, because a request may have refreshed the VFS since the last poll.
      if (vfs.revision !== this.#revision && !this.#isDebouncing) this.runNow();
    };
    setTimeout(pollOnce, MIN_POLL_INTERVAL_MS);
  }

  #supersedeRun(editedPath: string | undefined): AbortSignal {
    this.#runController.abort(SUPERSEDED);
    this.#editedPath = editedPath;
    this.#isDebouncing = false;
    return (this.#runController = new AbortController()).signal;
  }

  *#createValidationTask(): Task<void> {
    if (areDiagnosticsEnabled(this.settings)) yield* this.publisher.publishEarly();
    const snapshots = yield* this.session.createSnapshotsTask(() =>
      areDiagnosticsEnabled(this.settings) ? this.session.updateDiagnosticTargets() : []
    );
    yield* this.publisher.publish(snapshots, this.#editedPath);
    for (const createTask of this.#postRunTasks) yield* createTask();
  }
}
