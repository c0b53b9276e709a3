/**
 * Shared by rename and merge: loading all projects, and confirming edits to files outside the workspace.
 *
 * @module
 */

import * as lsp from "vscode-languageserver";
import { SynesisError } from "../../compiler/base/mod.ts";
import type { Project } from "../../compiler/model/mod.ts";
import type { SourceChange } from "../../compiler/text/mod.ts";
import type { Router } from "../core/router.ts";
import { ContentModifiedError, type RequestContext, type Session } from "../core/session.ts";
import { createConfirmableEdit, getExternalEditWarning } from "../features/rename.ts";

/**
 * Rescans the disk so that a rename misses no file, and loads all projects, those that include `file` first.
 */
export async function loadAllProjects(
  session: Session,
  { file }: RequestContext,
  signal: AbortSignal,
): Promise<Project[]> {
  session.rescan();
  const projects = await session.loadProjects(
    session.getDistinctProjects(session.findProjectPaths(file.path)),
    signal,
  );
  session.assertUnchanged(file);
  return projects;
}

/** Returns null if `change` edits a file outside the workspace and the user declines. */
export async function confirmWorkspaceEdit(
  { connection, session }: Router,
  requestContext: RequestContext,
  change: SourceChange,
  projects: readonly Project[],
): Promise<lsp.WorkspaceEdit | null> {
  const { client, workspace } = session;
  const { edits, moves } = change;
  const message = getExternalEditWarning(requestContext, edits, session.workspaceFolders);
  if (!message) return client.toWorkspaceEdit(edits, moves);
  const annotatedEdit = createConfirmableEdit(client, change, message);
  if (annotatedEdit) return annotatedEdit;

  const actions = [{ en: "Continue", pt: "Continuar" }, { en: "Cancel", pt: "Cancelar" }].map((label) => ({
    title: client.localize(label),
  }));
  const selectedAction = await connection.sendRequest(lsp.ShowMessageRequest.type, {
    type: lsp.MessageType.Warning,
    message,
    actions,
  })
    .catch(() => {
      throw new SynesisError("refactoring-rejected", {
        en: `${message} This editor cannot ask you to confirm; use \`synesis rename\` or \`synesis merge\`.`,
        pt: `${message} Este editor não pode pedir confirmação; use \`synesis rename\` ou \`synesis merge\`.`,
      });
    });
  if (selectedAction?.title !== actions[0].title) return null;
  if (!workspace.areUpToDate(projects)) throw new ContentModifiedError();
  return client.toWorkspaceEdit(edits, moves);
}
