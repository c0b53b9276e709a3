/**
 * Rename, and the warning that it shares with merge when files outside the workspace would change.
 *
 * @module
 */

import type * as lsp from "vscode-languageserver";
import { getRelativePath, isInsideDirectory, quoteList, SynesisError } from "../../compiler/base/mod.ts";
import { findNameAt, type Project } from "../../compiler/model/mod.ts";
import { getFileIdentity, renameSymbol, validateRenamable } from "../../compiler/refactor/mod.ts";
import { groupEditsByFile, type SourceChange, type TextEdit } from "../../compiler/text/mod.ts";
import type { CursorRequestContext, RequestContext } from "../core/session.ts";
import type { Client } from "../protocol/client.ts";

export function prepareRename(
  { project, file, offset, client }: CursorRequestContext,
): lsp.PrepareRenameResult | null {
  const name = findNameAt(project, file.path, offset);
  if (!name) return null;
  const error = validateRenamable([project], name);
  if (error) throw new SynesisError("refactoring-rejected", error);
  return { range: client.toRange(name), placeholder: name.text };
}

/** `projects` are all known projects, starting with the document's. */
export function renameAtCursor(
  { project, file, offset }: CursorRequestContext,
  newName: string,
  projects: readonly Project[],
): SourceChange | undefined {
  const name = findNameAt(project, file.path, offset);
  return name && renameSymbol(projects, name, newName);
}

/**
 * Warns about edits outside `workspaceFolders` and the project directory: unknown projects may include those
 * files.
 */
export function getExternalEditWarning(
  { project, client }: RequestContext,
  edits: readonly TextEdit[],
  workspaceFolders: readonly string[],
): string | undefined {
  const roots = [project.root, ...workspaceFolders].map((path) => project.fileSystem.getRealPath(path));
  const externalFiles = [...groupEditsByFile(edits).keys()]
    .filter((file) =>
      project.manifest &&
      !roots.some((root) => isInsideDirectory(root, getFileIdentity(file, project.fileSystem)))
    );
  if (externalFiles.length === 0) return undefined;
  const names = quoteList(externalFiles.map(({ path }) => getRelativePath(project.root, path)));
  return client.localize({
    en:
      `This also changes ${names}, outside the workspace. Projects elsewhere that share it are not updated.`,
    pt:
      `Isto também altera ${names}, fora da área de trabalho. Outros projetos que o usam não são atualizados.`,
  });
}

/**
 * Returns an edit that the client must confirm, or undefined if it lacks change annotations. Every change is
 * annotated, since a partial rename would detach codes from their concept.
 */
export function createConfirmableEdit(
  client: Client,
  { edits, moves }: SourceChange,
  warning: string,
): lsp.WorkspaceEdit | undefined {
  const capabilities = client.capabilities.workspace?.workspaceEdit;
  if (!capabilities?.documentChanges || !capabilities.changeAnnotationSupport) return undefined;
  const changes = client.toWorkspaceEdit(edits, moves).documentChanges!;
  const label = client.localize({
    en: "Change a shared ontology",
    pt: "Alterar uma ontologia compartilhada",
  });
  return {
    documentChanges: changes.map((change) =>
      "edits" in change
        ? { ...change, edits: change.edits.map((edit) => ({ ...edit, annotationId: "shared" })) }
        : { ...change, annotationId: "shared" }
    ),
    changeAnnotations: { shared: { label, description: warning, needsConfirmation: true } },
  };
}
