/**
 * The kinds of file that a project reads.
 *
 * @module
 */

import { getExtension } from "../base/paths.ts";

/**
 * By the keyword that names the kind in a project file. `isExternal` marks a third-party format. A review file has
 * the syntax of an annotation file, and no project includes it.
 */
export const FILE_KINDS = {
  PROJECT: { extension: ".synp", isExternal: false },
  TEMPLATE: { extension: ".synt", isExternal: false },
  ANNOTATIONS: { extension: ".syn", isExternal: false },
  ONTOLOGY: { extension: ".syno", isExternal: false },
  REVIEW: { extension: ".synr", isExternal: false },
  BIBLIOGRAPHY: { extension: ".bib", isExternal: true },
  DATASET: { extension: ".toml", isExternal: true },
} as const;

export type FileKind = keyof typeof FILE_KINDS;

const KINDS_BY_EXTENSION = new Map<string, FileKind>(
  Object.entries(FILE_KINDS).map(([kind, { extension }]) => [extension, kind as FileKind]),
);

export function getFileKind(path: string): FileKind | undefined {
  return KINDS_BY_EXTENSION.get(getExtension(path));
}

export function isProjectFile(path: string): boolean {
  return getFileKind(path) === "PROJECT";
}

export function isExternalFormat(path: string): boolean {
  const kind = getFileKind(path);
  return kind !== undefined && FILE_KINDS[kind].isExternal;
}

/** Whether `path` has the extension of a transcript. Such a file is parsed only if a project includes it. */
export function isPlainTextFile(path: string): boolean {
  return getExtension(path) === ".txt";
}

export function isSynesisFile(path: string): boolean {
  return getFileKind(path) !== undefined && !isExternalFormat(path);
}

const FIRST_STATEMENT = /^[ \t]*([^#\s].*)/m;
const TEMPLATE_START = /^(?:TEMPLATE|FIELD|(?:SOURCE|ITEM|ONTOLOGY)[ \t]+FIELDS)(?:\s|$)/i;
const PROJECT_START = /^PROJECT(?:\s|$)/i;

/** Infers the kind of an untitled document from the first statement of `text`. */
export function inferFileKind(text: string): FileKind {
  const statement = FIRST_STATEMENT.exec(text)?.[1] ?? "";
  return TEMPLATE_START.test(statement)
    ? "TEMPLATE"
    : PROJECT_START.test(statement)
    ? "PROJECT"
    : "ANNOTATIONS";
}
