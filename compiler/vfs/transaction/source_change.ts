/**
 * Converts a change to a project's text into the file changes of a write transaction.
 *
 * @module
 */

import { SynesisError } from "../../base/errors.ts";
import { applyEdits, groupEditsByFile, type SourceChange } from "../../text/text_edit.ts";
import type { FileSystem } from "../file_system.ts";
import { readByteOrderMark } from "../read_text.ts";
import type { FileChange, FileWrite } from "./run.ts";

/** A file that does not exist yet is edited as an empty one. */
export function toFileChanges(fileSystem: FileSystem, { edits, moves = [] }: SourceChange): FileChange[] {
  const writes = new Map<string, FileWrite>();
  for (const [{ path, text }, fileEdits] of groupEditsByFile(edits)) {
    const [target, content] = [
      fileSystem.getRealPath(path),
      readByteOrderMark(fileSystem, path) + applyEdits(text, fileEdits),
    ];
    if ((writes.get(target)?.content ?? content) !== content) throw createDivergentEditError(target);
    writes.set(target, { kind: "write", path, content, expectedText: text });
  }
  return [...writes.values(), ...moves.map((move) => ({ kind: "move" as const, ...move }))];
}

function createDivergentEditError(path: string): SynesisError {
  return new SynesisError("write-conflict", {
    en: `Two projects reach \`${path}\` through links, and would change it differently. Take one at a time.`,
    pt:
      `Dois projetos chegam a \`${path}\` por links, e o mudariam de modos diferentes. Trate um de cada vez.`,
  });
}
