/**
 * Finds the template of a file without loading the project's data.
 *
 * @module
 */

import type { Template } from "../model/template.ts";
import { TextFile } from "../text/text_file.ts";
import { findAncestorProjects, findIncludedPath } from "./discovery.ts";
import { getTemplate, readManifestIncludes } from "./loader.ts";
import { readProjectInput } from "./reader.ts";
import type { Vfs } from "../vfs/vfs.ts";

/**
 * Returns the template of the projects that include `path`, or else of the nearest ones, so `path` need not exist.
 * Returns undefined if their templates differ, or if one is unreadable or has a syntax error.
 */
export function findFileTemplate(path: string, vfs: Vfs): Template | undefined {
  const projectGroups = findAncestorProjects(path, vfs);
  const includers = projectGroups.flat().filter((project) => findIncludedPath(project, path, vfs));
  const [first, ...others] = (includers.length > 0 ? includers : projectGroups[0] ?? []).map((project) =>
    readProjectTemplate(project, vfs)
  );
  return others.every((other) => other?.file.text === first?.file.text) ? first : undefined;
}

export function readProjectTemplate(project: string, vfs: Vfs): Template | undefined {
  const { includes } = readManifestIncludes(project, vfs).resolvedIncludes;
  const path = includes.find(({ include }) => include.kind === "TEMPLATE")?.paths[0];
  const file = path && readProjectInput(path, vfs);
  return file instanceof TextFile && getTemplate(file).isUsable ? getTemplate(file) : undefined;
}
