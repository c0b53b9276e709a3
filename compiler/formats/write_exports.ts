/**
 * Writes finished exports in one transaction, and never over an input or a user's own file.
 *
 * @module
 */

import { SynesisError } from "../base/errors.ts";
import type { LocalizedText } from "../base/i18n.ts";
import { dirname, getAncestorDirectories, quoteDisplayPath } from "../base/paths.ts";
import type { Project } from "../model/project.ts";
import { getFileKind } from "../syntax/file_kinds.ts";
import { type FileSystem, resolveDestination } from "../vfs/file_system.ts";
import type { Output } from "../vfs/output.ts";
import { LockError } from "../vfs/transaction/directory_lock.ts";
import {
  type FileChange,
  isReadOnly,
  runTransaction,
  type TransactionOptions,
} from "../vfs/transaction/run.ts";
import { toFileChanges } from "../vfs/transaction/source_change.ts";
import { isEarlierExport } from "./earlier_export.ts";
import type { Export } from "./exporter.ts";

export interface PendingExport extends Export {
  /** The path that the user named, which may replace any file but an input. */
  readonly explicitPath?: string;
  /** At any other path, only an earlier export of this format is replaced. */
  readonly format?: string;
}

export interface WriteExportOptions extends TransactionOptions {
  /** Called as streamed text is written, with its length so far in UTF-16 units. */
  onProgress?(path: string, length: number): void;
}

/** Returns the notes for the user: those of the exports, and one for each input outside `projects`. */
export async function writeExports(
  fileSystem: FileSystem,
  exports: readonly PendingExport[],
  projects: readonly Project[],
  options: WriteExportOptions = {},
): Promise<LocalizedText[]> {
  const inputPaths = collectInputPaths(fileSystem, projects);
  const targetPaths = validateTargets(fileSystem, exports.flatMap(getWrittenPaths), inputPaths);
  const isRemovable = (path: string) => {
    const [info, realPath] = [fileSystem.getInfo(path), resolveDestination(fileSystem, path)];
    return info && !isReadOnly(info) && !targetPaths.has(realPath) && !inputPaths.has(realPath);
  };
  const getChanges = async (): Promise<FileChange[]> => [
    ...await createWrites(fileSystem, exports, options),
    ...toFileChanges(fileSystem, { edits: exports.flatMap(({ edits = [] }) => edits) }),
    ...exports.flatMap(({ obsoletePaths = [] }) => obsoletePaths).filter(isRemovable).map((path) => ({
      kind: "delete" as const,
      path,
    })),
  ];

  // The next command in a project finds the journal there. A read-only project is locked beside the target instead.
  const [firstTarget] = targetPaths;
  const fallbackDirectories = firstTarget === undefined
    ? []
    : [getAncestorDirectories(firstTarget).find((path) => fileSystem.getInfo(path))!];
  const roots = projects.map(({ root }) => root);
  try {
    await runTransaction(fileSystem, roots.length > 0 ? roots : fallbackDirectories, getChanges, options);
  } catch (error) {
    if (!(error instanceof LockError)) throw error;
    if (firstTarget !== undefined) await runTransaction(fileSystem, fallbackDirectories, getChanges, options);
  }
  const notes = [...exports.flatMap(({ notes = [] }) => notes), ...describeOutsideInputs(projects)];
  return [...new Map(notes.map((note) => [note.en, note])).values()];
}

export function getWrittenPaths({ files, edits = [] }: Export): string[] {
  return [...files.keys(), ...edits.map(({ file }) => file.path)];
}

async function createWrites(
  fileSystem: FileSystem,
  exports: readonly PendingExport[],
  { onProgress }: WriteExportOptions,
): Promise<FileChange[]> {
  const writes: FileChange[] = [];
  for (const { files, explicitPath, format } of exports) {
    for (const [path, output] of files) {
      const exists = fileSystem.getInfo(path) !== undefined;
      if (exists && path !== explicitPath && !await isEarlierExport(fileSystem, format, path)) {
        throw new SynesisError("write-rejected", {
          en:
            `${
              quoteDisplayPath(path)
            } exists and is not an earlier export of this format, so nothing was written. ` +
            "Move the file, or export to another path.",
          pt:
            `${
              quoteDisplayPath(path)
            } existe e não é uma exportação anterior deste formato, então nada foi gravado. ` +
            "Mova o arquivo ou exporte para outro caminho.",
        });
      }
      const isStreamed = typeof output !== "string" && !(output instanceof Uint8Array);
      const content: Output = isStreamed && onProgress
        ? trackLength(output, (length) => onProgress(path, length))
        : output;
      writes.push({ kind: "write", path, content, expectedText: exists ? undefined : null });
    }
  }
  return writes;
}

function* trackLength(chunks: Iterable<string>, onLength: (length: number) => void): Generator<string> {
  let length = 0;
  for (const chunk of chunks) {
    onLength(length += chunk.length);
    yield chunk;
  }
}

function describeOutsideInputs(projects: readonly Project[]): LocalizedText[] {
  return projects.flatMap(({ resolvedIncludes }) =>
    resolvedIncludes.includes.flatMap(({ sharedPath }) => sharedPath ?? [])
  )
    .map((path) => ({
      en: `The export draws on ${quoteDisplayPath(path)}, which lies outside the project.`,
      pt: `A exportação usa ${quoteDisplayPath(path)}, que fica fora do projeto.`,
    }));
}

/** Returns the real paths of the targets. Throws if one is an input or a directory, or collides with another. */
function validateTargets(
  fileSystem: FileSystem,
  paths: readonly string[],
  inputPaths: ReadonlySet<string>,
): Set<string> {
  const targetPaths = new Set<string>();
  for (const path of paths) {
    const realPath = resolveDestination(fileSystem, path);
    // No export has an input's extension, so such a target is a usage error, as in `--json one.synp two.synp`.
    if (inputPaths.has(realPath) || getFileKind(path) || getFileKind(realPath)) {
      throw createTargetError(
        path,
        "is a project's own file, or named like one",
        "é um arquivo de projeto, ou tem nome de um",
      );
    }
    if (fileSystem.getInfo(realPath)?.isFile === false) {
      throw createTargetError(path, "is not a file", "não é um arquivo");
    }
    if (targetPaths.has(realPath)) throw createCollisionError(path);
    targetPaths.add(realPath);
  }
  const directories = new Set(Array.from(targetPaths, (path) => dirname(path)));
  for (const directory of directories) {
    directories.add(dirname(directory));
    if (targetPaths.has(directory)) throw createCollisionError(directory);
    if (fileSystem.getInfo(directory)?.isDirectory === false) {
      throw createTargetError(directory, "is not a folder", "não é uma pasta");
    }
  }
  return targetPaths;
}

function collectInputPaths(fileSystem: FileSystem, projects: readonly Project[]): Set<string> {
  const paths = projects.flatMap(({ path, files, resolvedIncludes }) => [
    path,
    ...files.keys(),
    ...resolvedIncludes.includes.flatMap(({ paths, rejectedPaths }) => [...paths, ...rejectedPaths]),
  ]);
  return new Set(Array.from(new Set(paths), (path) => fileSystem.getRealPath(path)));
}

function createCollisionError(path: string): SynesisError {
  return createTargetError(path, "is asked for by two exports", "é pedido por duas exportações");
}

function createTargetError(path: string, en: string, pt: string): SynesisError {
  return new SynesisError("write-rejected", {
    en: `${quoteDisplayPath(path)} ${en}. Choose another name; nothing was written.`,
    pt: `${quoteDisplayPath(path)} ${pt}. Escolha outro nome; nada foi gravado.`,
  });
}
