/**
 * The journal of a write transaction: a file of JSON lines that is also the lock of its directory.
 *
 * A transaction appends up to three records: its plan, before it creates anything; the stamps of its staged files,
 * before it replaces anything; and its commit. If it locks several directories, the first holds the journal and
 * each other holds a pointer to it. Paths are stored relative to the journal, so a project can be moved.
 *
 * @module
 */

import { dirname, getRelativePath, join, resolve } from "../../base/paths.ts";

export type Operation =
  | { readonly kind: "create" | "replace" | "delete"; readonly path: string }
  | { readonly kind: "move"; readonly path: string; readonly newPath: string };

export interface Plan {
  /** Random. It names the staging directories. */
  readonly id: string;
  readonly operations: readonly Operation[];
  /** The directories that the transaction creates, parents first. */
  readonly newDirectories: readonly string[];
}

export interface Journal {
  /** In a pointer: the directory that holds the journal. */
  readonly primaryDirectory?: string;
  readonly plan?: Plan;
  /** For each operation, the content stamp of its staged file; `null` if it has none, or is written in place. */
  readonly stamps?: readonly (string | null)[];
  readonly isCommitted?: boolean;
}

const PATH_KEYS = ["primaryDirectory", "path", "newPath", "newDirectories"];

function createPathConverter(convert: (path: string) => string) {
  return (key: string, value: unknown) =>
    !PATH_KEYS.includes(key) ? value : Array.isArray(value) ? value.map(convert) : convert(value as string);
}

export function formatJournalRecord(directory: string, record: Journal): string {
  return `${JSON.stringify(record, createPathConverter((path) => getRelativePath(directory, path)))}\n`;
}

/** Stops at the first record that is incomplete or malformed: nothing that follows a record precedes its sync. */
export function parseJournal(directory: string, text: string): Journal {
  let journal: Journal = {};
  try {
    for (const line of text.split("\n").slice(0, -1)) {
      const record: Journal = JSON.parse(line, createPathConverter((path) => resolve(directory, path)));
      if (record.plan && !isValidPlan(record.plan)) break;
      journal = { ...journal, ...record };
    }
  } catch {
    // The records so far are the journal.
  }
  return journal;
}

function isValidPlan({ id, operations, newDirectories }: Plan): boolean {
  return /^[\da-f]{8}$/.test(id) && Array.isArray(newDirectories) &&
    operations.every((it) =>
      typeof it.path === "string" && (it.kind !== "move" || typeof it.newPath === "string")
    );
}

/** The hidden directory beside `path` that holds the temporary files of a transaction. */
export function getStagingDirectory({ id }: Plan, path: string): string {
  return join(dirname(path), `._synesis-${id}.tmp`);
}

export function getStagingDirectories(plan: Plan): Set<string> {
  const paths = plan.operations.flatMap((it) => it.kind === "move" ? [it.path, it.newPath] : it.path);
  return new Set(paths.map((path) => getStagingDirectory(plan, path)));
}

export interface StagingPaths {
  /** The new content, until it is applied. */
  readonly staged: string;
  /** The new content, from the moment when an in-place write starts. */
  readonly applied: string;
  /** The old content. */
  readonly backup: string;
}

export function getStagingPaths(plan: Plan, index: number): StagingPaths {
  const stem = join(getStagingDirectory(plan, plan.operations[index].path), `${index}`);
  return { staged: `${stem}.new`, applied: `${stem}.applied`, backup: `${stem}.old` };
}
