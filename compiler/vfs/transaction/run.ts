/**
 * Atomic multi-file writes: either all changes are applied, or none. Every file write uses this module.
 *
 * A transaction locks its directories, records its plan in a journal, and stages the new contents and backups of
 * the old ones beside their targets. It syncs those, compares each target a last time, replaces it, and commits.
 * A failure or an abort rolls it back. After a kill, `recoverTransaction` does.
 *
 * @module
 */

import { SynesisError } from "../../base/errors.ts";
import { dirname, getAncestorDirectories } from "../../base/paths.ts";
import {
  type FileInfo,
  type FileSystem,
  getContentStamp,
  resolveDestination,
  resolveParentLinks,
} from "../file_system.ts";
import { encodeOutput, type Output, writeOutput } from "../output.ts";
import { describeFailure, FileBusyError, retryWhileBusy } from "./busy_retry.ts";
import { DirectoryLock, type LockOptions } from "./directory_lock.ts";
import {
  getStagingDirectories,
  getStagingPaths,
  type Journal,
  type Operation,
  type Plan,
} from "./journal.ts";
import { describeRollback, endTransaction, overwriteFile, removeEmptyDirectories } from "./recovery.ts";

export interface FileWrite {
  readonly kind: "write";
  /** A symbolic link stays a link, and its target is written. */
  readonly path: string;
  readonly content: Output;
  /** What the file must hold when it is replaced, ignoring a byte order mark; `null` if it must not exist. */
  readonly expectedText?: string | null;
}

export interface FileMove {
  readonly kind: "move";
  readonly path: string;
  /** Must not exist. */
  readonly newPath: string;
}

export type FileChange = FileWrite | FileMove | { readonly kind: "delete"; readonly path: string };

export interface TransactionOptions extends LockOptions {
  /** Supplies a signal for the duration of one transaction, in place of `signal`. */
  createAbortScope?(): Disposable & { readonly signal: AbortSignal };
}

/** The maximum interval between two checks of the abort signal. Each check costs a timer tick. */
const TIME_SLICE_MS = 25;
/** Concurrent syncs share journal commits of the file system. */
const MAX_PENDING_SYNCS = 64;

/**
 * Locks `directories`, calls `getChanges` under the lock, and applies the result. Missing directories are created.
 * A replaced file keeps its mode, owner, group and hard links.
 */
export async function runTransaction(
  fileSystem: FileSystem,
  directories: readonly string[],
  getChanges: () => readonly FileChange[] | Promise<readonly FileChange[]>,
  options: TransactionOptions = {},
): Promise<void> {
  using abortScope = options.createAbortScope?.();
  await new Transaction(fileSystem, directories, { ...options, signal: abortScope?.signal ?? options.signal })
    .run(getChanges);
}

class Transaction {
  readonly #directories: string[];
  readonly #lock: DirectoryLock;
  readonly #newDirectories: string[] = [];
  readonly #pendingSyncs: Promise<unknown>[] = [];
  #journal: Journal = {};
  /** The path that an error message names. */
  #currentPath: string;
  #sliceStart = performance.now();

  constructor(
    private readonly fileSystem: FileSystem,
    directories: readonly string[],
    private readonly options: LockOptions,
  ) {
    this.#directories = [...new Set(directories.map((path) => resolveDestination(fileSystem, path)))];
    this.#lock = new DirectoryLock(fileSystem, this.#directories);
    this.#currentPath = directories[0];
  }

  async run(getChanges: () => readonly FileChange[] | Promise<readonly FileChange[]>): Promise<void> {
    try {
      this.#createDirectories(this.#findMissingDirectories(this.#directories));
      await this.#lock.acquire(this.options);
      await this.#applyChanges(await getChanges());
    } catch (error) {
      throw await this.#rollBack(error);
    }
    try {
      // The files are durable. If the commit record is not, a power failure leads to a complete rollback.
      await this.#waitForSyncs().catch(() => {});
      await endTransaction(this.fileSystem, this.#journal);
      this.#lock.release();
    } catch {
      this.#lock.release({ keepsJournal: true });
    }
  }

  async #applyChanges(changes: readonly FileChange[]): Promise<void> {
    const { fileSystem } = this;
    const operations = changes.map((change) => this.#toOperation(change));
    const parents = operations.map((it) => dirname(it.kind === "move" ? it.newPath : it.path));
    const missingDirectories = this.#findMissingDirectories(parents);
    const id = crypto.randomUUID().slice(0, 8);
    const plan: Plan = { id, operations, newDirectories: [...this.#newDirectories, ...missingDirectories] };
    await this.#appendRecord({ plan });

    const staging = [...getStagingDirectories(plan)];
    const changedDirectories = new Set([...staging, ...plan.newDirectories].map((path) => dirname(path)));
    this.#createDirectories(missingDirectories);
    for (const directory of staging) {
      this.#currentPath = operations.find(({ path }) => dirname(path) === dirname(directory))?.path ??
        directory;
      fileSystem.createDirectory(directory);
    }
    const infos = operations.map(({ path }) => fileSystem.getLinkInfo(path));
    const stamps: (string | null)[] = [];
    for (const [index, change] of changes.entries()) {
      this.#currentPath = change.path;
      stamps.push(
        change.kind === "write" ? await this.#stageFile(plan, index, change.content, infos[index]) : null,
      );
    }
    await this.#waitForSyncs();
    for (const directory of [...staging, ...changedDirectories]) fileSystem.syncDirectory(directory);
    await this.#appendRecord({ stamps });

    for (const [index, change] of changes.entries()) {
      await this.#checkAbort();
      this.#currentPath = change.path;
      const { backup } = getStagingPaths(plan, index);
      const backupInfo = fileSystem.getLinkInfo(backup);
      // The program that has the file open may save it between two attempts.
      await retryWhileBusy(change.path, () => {
        this.options.signal?.throwIfAborted();
        this.#assertUnchanged(change, operations[index], infos[index]);
        return this.#applyOperation(plan, index);
      });
      // A write between the comparison and the rename has reached the backup, if that is a hard link.
      if (backupInfo && getContentStamp(fileSystem.getLinkInfo(backup)) !== getContentStamp(backupInfo)) {
        throw createConflictError(change.path);
      }
    }
    for (const directory of changedDirectories) fileSystem.syncDirectory(directory);
    await this.#checkAbort(0);
    this.#trackSync(this.#lock.append({ isCommitted: true }));
    this.#journal = { ...this.#journal, isCommitted: true };
  }

  #toOperation(change: FileChange): Operation {
    const { fileSystem } = this;
    const path = change.kind === "write"
      ? resolveDestination(fileSystem, change.path)
      : resolveParentLinks(fileSystem, change.path);
    if (change.kind === "move") {
      return { kind: "move", path, newPath: resolveParentLinks(fileSystem, change.newPath) };
    }
    const info = fileSystem.getLinkInfo(path);
    if (info && (change.kind === "write" ? !info.isFile : info.isDirectory)) {
      throw createPathError(change.path, "is not a regular file", "não é um arquivo comum");
    }
    // Renaming would bypass the file's own permissions.
    if (isReadOnly(info)) throw createPathError(change.path, "is read-only", "é somente leitura");
    return { kind: change.kind === "delete" ? "delete" : info ? "replace" : "create", path };
  }

  /** Returns the stamp of the staged file, or `null` if a rename would lose the target's links or owner. */
  async #stageFile(
    plan: Plan,
    index: number,
    content: Output,
    info: FileInfo | undefined,
  ): Promise<string | null> {
    const { fileSystem } = this;
    const { path } = plan.operations[index];
    const { staged, backup } = getStagingPaths(plan, index);
    await this.#writeNewFile(staged, content, info);
    const isInPlace = info !== undefined &&
      ((info.nlink ?? 1) > 1 || !fileSystem.setAttributes(staged, info));
    if (info && (isInPlace || !fileSystem.createHardLink(path, backup))) {
      await this.#writeNewFile(backup, await retryWhileBusy(path, () => fileSystem.readBytes(path)), info);
      fileSystem.setAttributes(backup, info);
    }
    if (this.#pendingSyncs.length >= MAX_PENDING_SYNCS) await this.#waitForSyncs();
    return isInPlace ? null : getContentStamp(fileSystem.getLinkInfo(staged));
  }

  async #writeNewFile(path: string, content: Output, targetInfo: FileInfo | undefined): Promise<void> {
    const file = this.fileSystem.createFile(path, targetInfo?.mode ? targetInfo.mode & 0o777 : undefined);
    try {
      for (const bytes of encodeOutput(content)) {
        writeOutput(file, bytes);
        await this.#checkAbort();
      }
      this.#trackSync(file.sync().finally(() => file.close()));
    } catch (error) {
      file.close();
      throw error;
    }
  }

  #assertUnchanged(change: FileChange, operation: Operation, stagedInfo: FileInfo | undefined): void {
    const { fileSystem } = this;
    const info = fileSystem.getLinkInfo(operation.path);
    if (operation.kind === "move" && fileSystem.getLinkInfo(operation.newPath)) {
      throw createPathError(operation.newPath, "already exists", "já existe");
    }
    const expectedText = change.kind === "write" ? change.expectedText : undefined;
    const hasExpectedText = expectedText === undefined ||
      (info
        ? new TextDecoder().decode(fileSystem.readBytes(operation.path)) === expectedText
        : !expectedText);
    const isSameFile = getContentStamp(info) === getContentStamp(stagedInfo);
    if (!hasExpectedText || !isSameFile) throw createConflictError(change.path);
  }

  async #applyOperation(plan: Plan, index: number): Promise<void> {
    const { fileSystem } = this;
    const operation = plan.operations[index];
    const { kind, path } = operation;
    const { staged, applied, backup } = getStagingPaths(plan, index);
    if (kind === "move") return fileSystem.rename(path, operation.newPath);
    if (kind === "delete") return fileSystem.rename(path, backup);
    if (this.#journal.stamps![index] === null) {
      if (!fileSystem.getLinkInfo(applied)) fileSystem.rename(staged, applied);
      fileSystem.syncDirectory(dirname(applied));
      return await overwriteFile(fileSystem, path, fileSystem.readBytes(applied));
    }
    fileSystem.rename(staged, path);
  }

  /** Returns the error to throw. */
  async #rollBack(cause: unknown): Promise<unknown> {
    const reason = describeFailure(cause);
    const path = this.#currentPath;
    await this.#waitForSyncs().catch(() => {});
    try {
      const conflicts = await endTransaction(this.fileSystem, this.#journal);
      removeEmptyDirectories(this.fileSystem, this.#newDirectories);
      if (conflicts.length > 0) this.options.onRollback?.(describeRollback(this.#directories[0], conflicts));
    } catch (error) {
      this.#lock.release({ keepsJournal: true });
      const rollbackReason = describeFailure(error);
      return new SynesisError("write-failed", {
        en:
          `\`${path}\` could not be written: ${reason.en}. The rollback is incomplete: ${rollbackReason.en}. The next \`synesis\` command restores the changed files.`,
        pt:
          `Não foi possível gravar \`${path}\`: ${reason.pt}. A reversão está incompleta: ${rollbackReason.pt}. O próximo comando \`synesis\` restaura os arquivos alterados.`,
      });
    }
    this.#lock.release();
    // A directory that held the journal is empty only now.
    removeEmptyDirectories(this.fileSystem, this.#newDirectories);
    if (cause instanceof SynesisError || cause === this.options.signal?.reason) return cause;
    if (cause instanceof FileBusyError) {
      return new SynesisError("write-failed", {
        en: `${reason.en}, so no file was changed. Close it and run the command again.`,
        pt: `${reason.pt}, por isso nenhum arquivo foi alterado. Feche-o e execute o comando de novo.`,
      });
    }
    return new SynesisError("write-failed", {
      en: `\`${path}\` could not be written, so no file was changed: ${reason.en}`,
      pt: `Não foi possível gravar \`${path}\`, por isso nenhum arquivo foi alterado: ${reason.pt}`,
    });
  }

  async #appendRecord(record: Journal): Promise<void> {
    await this.#lock.append(record);
    this.#journal = { ...this.#journal, ...record };
  }

  /** Parents first. */
  #findMissingDirectories(directories: readonly string[]): string[] {
    const chains = Array.from(
      new Set(directories),
      (path) => [...getAncestorDirectories(path).reverse(), path],
    );
    return [...new Set(chains.flat())].filter((path) => !this.fileSystem.getInfo(path));
  }

  #createDirectories(directories: readonly string[]): void {
    for (const directory of directories) {
      this.fileSystem.createDirectory(this.#currentPath = directory);
      this.#newDirectories.push(directory);
    }
  }

  #trackSync(sync: Promise<void>): void {
    // `#waitForSyncs` reports the failure; until then it must not count as an unhandled rejection.
    sync.catch(() => {});
    this.#pendingSyncs.push(sync);
  }

  async #waitForSyncs(): Promise<void> {
    const results = await Promise.allSettled(this.#pendingSyncs.splice(0));
    for (const result of results) if (result.status === "rejected") throw result.reason;
  }

  /** A signal handler runs only between event loop iterations. */
  async #checkAbort(sliceMs = TIME_SLICE_MS): Promise<void> {
    const { signal } = this.options;
    if (signal && performance.now() - this.#sliceStart >= sliceMs) {
      await new Promise((resolve) => setTimeout(resolve));
      this.#sliceStart = performance.now();
    }
    signal?.throwIfAborted();
  }
}

export function isReadOnly(info: FileInfo | undefined): boolean {
  return Boolean(info?.mode) && (info!.mode! & 0o222) === 0;
}

function createPathError(path: string, en: string, pt: string): SynesisError {
  return new SynesisError("write-rejected", {
    en: `\`${path}\` ${en}, so nothing was written.`,
    pt: `\`${path}\` ${pt}, então nada foi gravado.`,
  });
}

function createConflictError(path: string): SynesisError {
  return new SynesisError("write-conflict", {
    en: `\`${path}\` changed in the meantime, so nothing was written. Run the command again.`,
    pt: `\`${path}\` mudou nesse meio-tempo, então nada foi gravado. Execute o comando de novo.`,
  });
}

/** Writes new files below `directory`. Fails if any of them exists. */
export function createFiles(
  fileSystem: FileSystem,
  directory: string,
  files: Iterable<readonly [path: string, content: Output]>,
  options: TransactionOptions,
): Promise<void> {
  const changes = Array.from(
    files,
    ([path, content]): FileChange => ({ kind: "write", path, content, expectedText: null }),
  );
  return runTransaction(fileSystem, [directory], () => changes, options);
}
