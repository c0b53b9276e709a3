/**
 * `check --watch`. Directories are watched, since a watch on a file ends when an editor saves by renaming. An
 * event only triggers a refresh: the fingerprints decide whether anything changed.
 *
 * @module
 */

import {
  dirname,
  getAncestorDirectories,
  hasSameElements,
  isInsideDirectory,
  type Language,
  type LocalizedText,
  resolve,
  resolveDeclaredPath,
  SynesisError,
} from "../../compiler/base/mod.ts";
import { isProjectFile } from "../../compiler/syntax/mod.ts";
import { DISK } from "../../compiler/vfs/mod.ts";
import { findTargets, recoverDirectories, type Workspace } from "../../compiler/workspace/mod.ts";
import { EXIT_STATUS } from "../args/command.ts";
import {
  clearScreen,
  createColorizer,
  isStdoutOpen,
  printErrorLine,
  replaceControlCharacters,
} from "../terminal/terminal.ts";
import { createTransactionOptions } from "../terminal/transaction_options.ts";

/** One save causes several events, and the file is incomplete between them. */
const DEBOUNCE_MS = 80;

const WATCHING_MESSAGE: LocalizedText = {
  en: "Watching for changes. Ctrl+C stops.",
  pt: "Aguardando alterações. Ctrl+C encerra.",
};

/** Runs until it is interrupted, or stdout is closed. */
export async function watchTargets(
  workspace: Workspace,
  paths: readonly string[],
  language: Language,
  runCheck: (targets: string[]) => Promise<unknown>,
): Promise<number> {
  const searchTargets = () => {
    try {
      return findTargets(workspace, paths);
    } catch (error) {
      if (error instanceof SynesisError) return error;
      throw error;
    }
  };
  const toComparable = (searchResult: string[] | SynesisError) =>
    searchResult instanceof SynesisError ? [searchResult.message] : searchResult;

  let watchedTargets: string[] = [];
  for (;;) {
    if (await recoverDirectories(DISK, watchedTargets.map(dirname), createTransactionOptions(language))) {
      workspace.vfs.refresh();
    }
    const searchResult = searchTargets();
    if (Deno.stdout.isTerminal() && Deno.stderr.isTerminal()) clearScreen();
    // A project can disappear briefly, as during `git checkout`, so the previous targets stay watched.
    if (searchResult instanceof SynesisError) {
      printErrorLine(replaceControlCharacters(searchResult.localizedMessage[language]));
    } else await runCheck(watchedTargets = searchResult);
    if (!isStdoutOpen()) return EXIT_STATUS.success;
    printErrorLine(createColorizer(Deno.stderr)("dim", WATCHING_MESSAGE[language]));
    await waitUntil(
      () =>
        workspace.vfs.refresh() ||
        !hasSameElements(toComparable(searchTargets()), toComparable(searchResult)),
      createWatchers(workspace, paths, watchedTargets),
    );
  }
}

/** Watches the project directories recursively, and the directory of each input or link target outside them. */
function createWatchers(workspace: Workspace, paths: readonly string[], targets: string[]): Deno.FsWatcher[] {
  const isDirectoryPath = (path: string) => DISK.getInfo(path)?.isDirectory;
  const operandPaths = (paths.length > 0 ? paths : ["."]).map((path) => resolve(path));
  const recursiveRoots = [
    ...new Set([...operandPaths, ...targets.filter(isProjectFile).map(dirname)].map(DISK.getRealPath)),
  ]
    .filter(isDirectoryPath);
  const inputs = targets.flatMap((target) => {
    const { root, resolvedIncludes } = workspace.getProject(target);
    // The raw path is watched too, for a shared ontology that does not exist yet.
    const includedPaths = resolvedIncludes.includes.flatMap(({ include, paths }) => [
      resolve(resolveDeclaredPath(root, include.path.text), "any"),
      ...paths,
    ]);
    return [target, ...includedPaths];
  });
  const externalPaths = inputs.flatMap((path) => [path, DISK.getRealPath(path)])
    .filter((path) => !recursiveRoots.some((root) => isInsideDirectory(root, path)));
  const externalDirectories = new Set(
    externalPaths.flatMap((path) => getAncestorDirectories(path).find(isDirectoryPath) ?? []),
  );
  return [
    ...recursiveRoots.map((root) => Deno.watchFs(root, { recursive: true })),
    ...[...externalDirectories].map((directory) => Deno.watchFs(directory, { recursive: false })),
  ];
}

/** Calls `hasChanged` at the start, to catch an earlier change, and after each event. Closes `watchers`. */
async function waitUntil(hasChanged: () => boolean, watchers: Deno.FsWatcher[]): Promise<void> {
  let changeSignal = Promise.withResolvers<void>();
  const eventLoops = Promise.all(watchers.map(async (watcher) => {
    for await (const { kind } of watcher) if (kind !== "access") changeSignal.resolve();
  }));
  eventLoops.catch((error) => changeSignal.reject(error));
  while (!hasChanged()) {
    await changeSignal.promise;
    await new Promise((resolveDelay) => setTimeout(resolveDelay, DEBOUNCE_MS));
    changeSignal = Promise.withResolvers();
  }
  for (const watcher of watchers) watcher.close();
  await eventLoops;
}
