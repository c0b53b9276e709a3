/**
 * Exclusive access to the directories that a transaction writes in.
 *
 * @module
 */

import { SynesisError } from "../../base/errors.ts";
import { join } from "../../base/paths.ts";
import { type FileSystem, JOURNAL_NAME, type LockedFile } from "../file_system.ts";
import { writeOutput } from "../output.ts";
import { formatJournalRecord, type Journal } from "./journal.ts";
import { describeRollback, recoverTransaction, type RollbackMessage } from "./recovery.ts";

export interface LockOptions {
  readonly signal?: AbortSignal;
  /** Called before each wait for a directory that another process has locked. */
  onWait?(directory: string): void;
  /** Called when an interrupted transaction has been undone. */
  onRollback?(messages: readonly RollbackMessage[]): void;
}

/** A directory cannot hold a lock file, as when it is read-only. */
export class LockError extends SynesisError {
  constructor(path: string, reason: string) {
    super("write-failed", {
      en: `The lock file \`${path}\` cannot be created, so nothing was written: ${reason}`,
      pt: `Não é possível criar o arquivo de trava \`${path}\`, então nada foi gravado: ${reason}`,
    });
  }
}

const POLL_INTERVAL_MS = 20;

/** Waits for the transaction that is running in `directory`, or recovers an interrupted one. */
export async function waitOrRecoverTransaction(
  fileSystem: FileSystem,
  directory: string,
  options: LockOptions = {},
): Promise<void> {
  for (;;) {
    options.signal?.throwIfAborted();
    const recovery = await recoverTransaction(fileSystem, directory);
    if (recovery.status === "rolled-back") {
      options.onRollback?.(describeRollback(directory, recovery.conflicts));
    }
    if (recovery.status !== "locked") return;
    options.onWait?.(directory);
    await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
  }
}

export class DirectoryLock {
  readonly #files = new Map<string, LockedFile>();

  /** `directories` are distinct real paths. The first one holds the journal. */
  constructor(private readonly fileSystem: FileSystem, private readonly directories: readonly string[]) {}

  /** Holds no lock while it waits, so two processes cannot deadlock. */
  async acquire(options: LockOptions): Promise<void> {
    const { fileSystem, directories } = this;
    for (;;) {
      for (const directory of directories) await waitOrRecoverTransaction(fileSystem, directory, options);
      if (directories.toSorted().every((directory) => this.#tryLock(directory))) break;
      this.release();
    }
    for (const directory of directories.slice(1)) {
      await this.append({ primaryDirectory: directories[0] }, directory);
    }
  }

  #tryLock(directory: string): boolean {
    const path = join(directory, JOURNAL_NAME);
    let file: LockedFile | undefined;
    try {
      file = this.fileSystem.tryLock(path, { create: true });
    } catch (error) {
      throw new LockError(path, (error as Error).message);
    }
    if (file) this.#files.set(directory, file);
    else if (this.fileSystem.getLinkInfo(path)?.isFile === false || !this.fileSystem.getInfo(directory)) {
      throw new LockError(path, "the path is not that of a regular file");
    }
    return file !== undefined;
  }

  /** Throws synchronously if the record cannot be written. The promise is that of the sync. */
  append(record: Journal, directory = this.directories[0]): Promise<void> {
    const file = this.#files.get(directory)!;
    writeOutput(file, formatJournalRecord(directory, record));
    return Promise.try(() => {
      this.fileSystem.syncDirectory(directory);
      return file.sync();
    });
  }

  /** With `keepsJournal`, or if the journal cannot be removed, the next command recovers the transaction. */
  release({ keepsJournal = false } = {}): void {
    for (const [directory, file] of this.#files) {
      try {
        if (!keepsJournal) this.fileSystem.remove(join(directory, JOURNAL_NAME));
      } catch {
        // A journal without staging directories has no effect.
      } finally {
        file.close();
      }
    }
    this.#files.clear();
  }
}
