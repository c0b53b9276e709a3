/**
 * Find references and document highlights.
 *
 * Only the symbol index is queried, so matching text inside a quotation is not a result. Rename edits these
 * same spans. The references to a code also include the transcript passages that it is applied to.
 *
 * @module
 */

import * as lsp from "vscode-languageserver";
import { findNameAt, findNameOccurrences, type Name, type Project } from "../../compiler/model/mod.ts";
import { deduplicateByFile } from "../../compiler/refactor/mod.ts";
import type { CursorRequestContext } from "../core/session.ts";
import { findCodedPassages } from "./passages.ts";

const isDeclaration = ({ role }: Name) => role === "declaration" || role === "definition";

/** `projects` are all that include the file, such as those that share an ontology. */
export function findReferences(
  { project, file, offset, client }: CursorRequestContext,
  { includeDeclaration }: lsp.ReferenceContext,
  projects: readonly Project[] = [project],
): lsp.Location[] {
  const name = findNameAt(project, file.path, offset);
  if (!name) return [];
  const passages = name.kind === "code" ? findCodedPassages(projects, new Set([name.key])) : [];
  return deduplicateByFile(
    project.fileSystem,
    projects.map((includingProject) => findNameOccurrences(includingProject, name)),
  )
    .filter((occurrence) => includeDeclaration || !isDeclaration(occurrence))
    .map((occurrence) => client.toLocation(occurrence))
    .concat(passages.map((passage) => client.toLocation(passage)));
}

export function getDocumentHighlights(
  { project, file, offset, client }: CursorRequestContext,
): lsp.DocumentHighlight[] {
  const name = findNameAt(project, file.path, offset);
  return (name ? findNameOccurrences(project, name, file.path) : []).map((occurrence) => ({
    range: client.toRange(occurrence),
    kind: isDeclaration(occurrence) ? lsp.DocumentHighlightKind.Write : lsp.DocumentHighlightKind.Read,
  }));
}
