/**
 * Writes exports with progress on the terminal, and describes what was written.
 *
 * @module
 */

import {
  basename,
  dirname,
  isInsideDirectory,
  type Language,
  toDisplayPath,
} from "../../compiler/base/mod.ts";
import { type PendingExport, writeExports } from "../../compiler/formats/mod.ts";
import type { Project } from "../../compiler/model/mod.ts";
import { DISK } from "../../compiler/vfs/mod.ts";
import { logMessage } from "../terminal/log.ts";
import { showProgress } from "../terminal/progress.ts";
import { createTransactionOptions } from "../terminal/transaction_options.ts";
import { formatConjunction, formatQuantity } from "./number_format.ts";

const MAX_LISTED_PATH_COUNT = 3;

/** Logs the notes of the exports afterwards. */
export async function writeWithProgress(
  exports: readonly PendingExport[],
  projects: readonly Project[],
  language: Language,
): Promise<void> {
  let [shownTarget, shownMegabytes] = ["", 0];
  const onProgress = (path: string, length: number) => {
    const megabytes = Math.floor(length / 1e6);
    if (path === shownTarget && megabytes === shownMegabytes) return;
    [shownTarget, shownMegabytes] = [path, megabytes];
    showProgress(
      `${{ en: "Writing", pt: "Gravando" }[language]} ${basename(path)}${
        megabytes > 0 ? `: ${megabytes} MB` : ""
      }`,
    );
  };
  const notes = await writeExports(DISK, exports, projects, {
    ...createTransactionOptions(language),
    onProgress,
  })
    .finally(() => showProgress(""));
  for (const note of notes) logMessage("note", note[language], language);
}

/** Lists up to `MAX_LISTED_PATH_COUNT` paths, and otherwise their count and common directory. */
export function formatWrittenPaths(paths: readonly string[], language: Language): string {
  if (paths.length === 0) {
    return { en: "There was nothing to write", pt: "Não havia nada para gravar" }[language];
  }
  if (paths.length <= MAX_LISTED_PATH_COUNT) {
    const list = formatConjunction(paths.map(toDisplayPath), language);
    return { en: `Wrote ${list}`, pt: `${paths.length === 1 ? "Gravado" : "Gravados"}: ${list}` }[language];
  }
  let directory = dirname(paths[0]);
  while (!paths.every((path) => isInsideDirectory(directory, path))) directory = dirname(directory);
  const [files, name] = [formatQuantity(paths.length, "file", language), toDisplayPath(directory)];
  return {
    en: `Wrote ${files} in ${name === "." ? "this folder" : name}`,
    pt: `Gravados ${files} ${name === "." ? "nesta pasta" : `em ${name}`}`,
  }[language];
}
