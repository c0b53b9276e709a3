/**
 * Rollback and cleanup of a write transaction, after a failure or in a later process. Each step inspects the files
 * to see whether it is still needed, so an interrupted recovery can be repeated.
 *
 * A journal may arrive inside an untrusted project. It therefore affects a file only if the transaction's staging
 * directory lies beside that file, which the sender cannot arrange outside the project.
 *
 * @module
 */

import { SynesisError } from "../../base/errors.ts";
import type { LocalizedText } from "../../base/i18n.ts";
import { dirname, isInsideDirectory, join, quoteDisplayPath } from "../../base/paths.ts";
import { type FileSystem, getContentStamp, JOURNAL_NAME } from "../file_system.ts";
import { writeOutput } from "../output.ts";
import { describeFailure, retryWhileBusy } from "./busy_retry.ts";
import {
  getStagingDirectories,
  getStagingDirectory,
  getStagingPaths,
  type Journal,
  parseJournal,
  type Plan,
} from "./journal.ts";

/** A file that was edited after the transaction wrote it. It stays as edited. */
export interface RollbackConflict {
  readonly path: string;
  /** Where its content from before the transaction was saved, if it had any. */
  readonly backupPath?: string;
}

export type Recovery =
  | { readonly status: "none" | "locked" }
  | { readonly status: "rolled-back"; readonly conflicts: readonly RollbackConflict[] };

/** Ends the transaction that a terminated process left in `directory`, if there is one. */
export async function recoverTransaction(fileSystem: FileSystem, directory: string): Promise<Recovery> {
  const { recovery, primaryDirectory } = await recoverJournal(fileSystem, directory, false);
  if (primaryDirectory === undefined) return recovery;
  const primary = await recoverJournal(fileSystem, primaryDirectory, false);
  if (primary.recovery.status === "locked") return primary.recovery;
  const pointer = await recoverJournal(fileSystem, directory, true);
  return primary.recovery.status === "rolled-back" ? primary.recovery : pointer.recovery;
}

/** A pointer is kept, and its target returned, unless `removesPointer` is set. */
async function recoverJournal(
  fileSystem: FileSystem,
  directory: string,
  removesPointer: boolean,
): Promise<{ recovery: Recovery; primaryDirectory?: string }> {
  const path = join(directory, JOURNAL_NAME);
  if (!fileSystem.getLinkInfo(path)?.isFile) return { recovery: { status: "none" } };
  const file = fileSystem.tryLock(path, { create: false });
  if (!file) return { recovery: { status: "locked" } };
  try {
    const realDirectory = fileSystem.getRealPath(directory);
    const journal = parseJournal(realDirectory, file.readText());
    const { primaryDirectory, plan, stamps, isCommitted } = journal;
    if (primaryDirectory !== undefined && !removesPointer) {
      return { recovery: { status: "none" }, primaryDirectory };
    }
    const ownDirectories = plan?.newDirectories.filter((created) =>
      isInsideDirectory(realDirectory, fileSystem.getRealPath(created)) ||
      [...getStagingDirectories(plan)].some((it) =>
        isInsideDirectory(created, it) && fileSystem.getLinkInfo(it)
      )
    );
    const conflicts = await endTransaction(fileSystem, journal);
    if (!isCommitted) removeEmptyDirectories(fileSystem, ownDirectories ?? []);
    await retryWhileBusy(path, () => fileSystem.remove(path));
    return { recovery: stamps && !isCommitted ? { status: "rolled-back", conflicts } : { status: "none" } };
  } catch (error) {
    const reason = describeFailure(error);
    throw new SynesisError("write-failed", {
      en: `An interrupted write in \`${directory}\` could not be undone: ${reason.en}`,
      pt: `Não foi possível desfazer uma gravação interrompida em \`${directory}\`: ${reason.pt}`,
    });
  } finally {
    file.close();
  }
}

/** Undoes the applied operations unless the journal is committed, and removes the staging directories. */
export async function endTransaction(
  fileSystem: FileSystem,
  { plan, stamps, isCommitted }: Journal,
): Promise<RollbackConflict[]> {
  if (!plan) return [];
  const staging = new Set(
    getStagingDirectories(plan).values().filter((it) => fileSystem.getLinkInfo(it)?.isDirectory),
  );
  const conflicts: RollbackConflict[] = [];
  if (stamps && !isCommitted) {
    const errors: unknown[] = [];
    for (const [index, operation] of [...plan.operations.entries()].reverse()) {
      const paths = operation.kind === "move" ? [operation.path, operation.newPath] : [operation.path];
      if (!paths.every((path) => staging.has(getStagingDirectory(plan, path)))) continue;
      // A file that cannot be restored does not prevent the restoration of the others.
      await retryWhileBusy(operation.path, async () => {
        if (await undoOperation(fileSystem, plan, index, stamps[index])) return;
        conflicts.push({ path: operation.path, backupPath: keepBackup(fileSystem, plan, index) });
      }).catch((error) => errors.push(error));
      // An earlier write to the same path can be undone only after the move.
      if (errors.length > 0 && operation.kind === "move") break;
    }
    for (const directory of staging) fileSystem.syncDirectory(dirname(directory));
    if (errors.length > 0) throw errors[0];
  }
  for (const directory of staging) {
    await retryWhileBusy(directory, () => fileSystem.remove(directory, { recursive: true }));
  }
  return conflicts;
}

/** Returns false if the file has been changed since the operation, and is left as it is. */
async function undoOperation(
  fileSystem: FileSystem,
  plan: Plan,
  index: number,
  stamp: string | null,
): Promise<boolean> {
  const exists = (path: string) => fileSystem.getLinkInfo(path) !== undefined;
  const operation = plan.operations[index];
  const { path } = operation;
  const { staged, applied, backup } = getStagingPaths(plan, index);
  if (exists(staged)) return true;
  const isUnchanged = getContentStamp(fileSystem.getLinkInfo(path)) === stamp;
  switch (operation.kind) {
    case "create":
      if (isUnchanged) fileSystem.remove(path);
      return !exists(path);
    case "replace":
      if (!exists(backup)) return true;
      if (stamp === null) return await restoreInPlace(fileSystem, path, applied, backup);
      if (isUnchanged) fileSystem.rename(backup, path);
      return isUnchanged;
    case "delete":
      if (exists(backup) && !exists(path)) fileSystem.rename(backup, path);
      return !exists(backup);
    case "move":
      if (exists(operation.newPath) && !exists(path)) fileSystem.rename(operation.newPath, path);
      return true;
  }
}

/** An interrupted write or restore leaves a prefix of the new or the old content. Anything else is an edit. */
async function restoreInPlace(fileSystem: FileSystem, path: string, applied: string, backup: string) {
  const paths = [path, applied, backup];
  if (!paths.every((it) => fileSystem.getLinkInfo(it)?.isFile)) return false;
  const [current, next, previous] = paths.map((it) => fileSystem.readBytes(it));
  const startsWithCurrent = (bytes: Uint8Array) => current.every((byte, index) => byte === bytes[index]);
  if (current.length === previous.length && startsWithCurrent(previous)) return true;
  if (!startsWithCurrent(next) && !startsWithCurrent(previous)) return false;
  await overwriteFile(fileSystem, path, previous);
  return true;
}

export async function overwriteFile(fileSystem: FileSystem, path: string, bytes: Uint8Array): Promise<void> {
  const file = fileSystem.truncateFile(path);
  try {
    writeOutput(file, bytes);
    await file.sync();
  } finally {
    file.close();
  }
}

function keepBackup(fileSystem: FileSystem, plan: Plan, index: number): string | undefined {
  const { backup } = getStagingPaths(plan, index);
  if (!fileSystem.getLinkInfo(backup)) return undefined;
  const backupPath = `${plan.operations[index].path}.${plan.id}.bak`;
  fileSystem.rename(backup, backupPath);
  return backupPath;
}

/** `directories` lists parents first. One that is not empty stays. */
export function removeEmptyDirectories(fileSystem: FileSystem, directories: readonly string[]): void {
  for (const directory of directories.toReversed()) {
    try {
      if (fileSystem.getLinkInfo(directory)?.isDirectory) fileSystem.remove(directory);
    } catch {
      // It holds another program's files.
    }
  }
}

export interface RollbackMessage {
  readonly severity: "note" | "warning";
  readonly message: LocalizedText;
}

export function describeRollback(
  directory: string,
  conflicts: readonly RollbackConflict[],
  formatPath = quoteDisplayPath,
): RollbackMessage[] {
  const summary = {
    en: `An interrupted write in ${formatPath(directory)} has been undone.`,
    pt: `Uma gravação interrompida em ${formatPath(directory)} foi desfeita.`,
  };
  const warnings = conflicts.map(({ path, backupPath }) => ({
    en: `${formatPath(path)} was edited after that write, and stays as it is.` +
      (backupPath ? ` Its earlier content is in ${formatPath(backupPath)}.` : ""),
    pt: `${formatPath(path)} foi editado depois dessa gravação, e fica como está.` +
      (backupPath ? ` O conteúdo anterior está em ${formatPath(backupPath)}.` : ""),
  }));
  return [
    { severity: "note", message: summary },
    ...warnings.map((message) => ({ severity: "warning" as const, message })),
  ];
}
