/**
 * A transcript is named after the key of its source, so it moves when the key is renamed.
 *
 * @module
 */

import { SynesisError } from "../base/errors.ts";
import { quoteText } from "../base/i18n.ts";
import { dirname, getRelativePath, isInsideDirectory, join } from "../base/paths.ts";
import type { Project } from "../model/project.ts";
import { getTranscriptPath } from "../model/transcripts.ts";
import type { PathMove } from "../text/text_edit.ts";

/** Throws if `newKey` has a transcript already, since the source would be attached to another person's text. */
export function findTranscriptMoves(
  projects: readonly Project[],
  oldKey: string,
  newKey: string,
): PathMove[] {
  const roots = new Map(projects.map((project) => [project.fileSystem.getRealPath(project.root), project]));
  return [...roots].flatMap(([realRoot, project]) => {
    const { fileSystem, root } = project;
    const [oldPath, existingPath] = [oldKey, newKey].map((key) => project.transcripts.paths.get(key)).map((
      path,
    ) => path && getRelativePath(root, path));
    if (oldPath === existingPath) return [];
    if (existingPath !== undefined) {
      throw new SynesisError("refactoring-rejected", {
        en: `${
          quoteText(existingPath)
        } exists, and would become this source's transcript. Rename or remove that file first.`,
        pt: `${
          quoteText(existingPath)
        } existe e viraria a transcrição desta fonte. Renomeie ou remova esse arquivo antes.`,
      });
    }
    const path = join(root, oldPath!);
    if (!isInsideDirectory(realRoot, fileSystem.getRealPath(dirname(path)))) {
      throw new SynesisError("refactoring-rejected", {
        en: `The transcript ${
          quoteText(oldPath!)
        } lies outside the project's directory, so it cannot be renamed.`,
        pt: `A transcrição ${quoteText(oldPath!)} fica fora da pasta do projeto, e não pode ser renomeada.`,
      });
    }
    return { path, newPath: join(root, getTranscriptPath(newKey)) };
  });
}
