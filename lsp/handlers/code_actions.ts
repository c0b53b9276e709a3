import * as lsp from "vscode-languageserver";
import { SynesisError } from "../../compiler/base/mod.ts";
import type { Project } from "../../compiler/model/mod.ts";
import type { TextEdit } from "../../compiler/text/mod.ts";
import type { Snapshot } from "../../compiler/workspace/mod.ts";
import type { Router } from "../core/router.ts";
import { runTimeSliced } from "../core/scheduler.ts";
import { ContentModifiedError, type RequestContext, type Session } from "../core/session.ts";
import {
  type Action,
  ACTION_KINDS,
  findCodeAction,
  getCodeActions,
  supportsEditResolve,
  toCodeAction,
} from "../features/code_actions.ts";
import { getExternalEditWarning } from "../features/rename.ts";
import { confirmWorkspaceEdit, loadAllProjects } from "./workspace_edit.ts";

const APPLY_ACTION_COMMAND = "synesis.applyCodeAction";

export function registerCodeActionHandlers(router: Router): lsp.ServerCapabilities {
  const { session } = router;
  const supportsLiterals = session.client.capabilities.textDocument?.codeAction?.codeActionLiteralSupport;
  router.onDocumentRequest(lsp.CodeActionRequest.type, async (requestContext, { range, context }, signal) => {
    const snapshots = await loadSnapshots(session, requestContext, signal);
    const actions = getCodeActions(
      { ...requestContext, project: snapshots[0].project },
      snapshots,
      range,
      context,
    );
    if (!supportsLiterals) return actions.map((action) => toCommand(toCodeAction(requestContext, action)));
    if (supportsEditResolve(requestContext)) {
      return actions.map((action) => toCodeAction(requestContext, action));
    }
    // A merge loads every project in the workspace, which is too slow to run on each cursor move.
    const isAutomatic = context.triggerKind === lsp.CodeActionTriggerKind.Automatic;
    const applicableActions = actions.filter(({ needsAllProjects }) => !(needsAllProjects && isAutomatic));
    const projects = applicableActions.some(({ needsAllProjects }) => needsAllProjects)
      ? await loadAllProjects(session, requestContext, signal)
      : [];
    return applicableActions.flatMap((action) =>
      resolveActionEagerly(session, requestContext, action, projects) ?? []
    );
  });
  router.onRequest(
    lsp.CodeActionResolveRequest.type,
    (codeAction, signal) => resolveCodeAction(router, codeAction, signal),
  );
  if (supportsLiterals) {
    return { codeActionProvider: { codeActionKinds: ACTION_KINDS, resolveProvider: true } };
  }

  router.onCommand(APPLY_ACTION_COMMAND, async ([codeAction], signal) => {
    const { title: label, edit } = await resolveCodeAction(router, Object(codeAction), signal);
    if (edit) await router.connection.workspace.applyEdit({ label, edit });
    return null;
  });
  return { codeActionProvider: true };
}

/** For a client without `codeActionLiteralSupport`. */
function toCommand({ title, kind, data }: lsp.CodeAction): lsp.Command {
  return { title, command: APPLY_ACTION_COMMAND, arguments: [{ title, kind, data }] };
}

async function resolveCodeAction(
  router: Router,
  codeAction: lsp.CodeAction,
  signal: AbortSignal,
): Promise<lsp.CodeAction> {
  const { session } = router;
  const requestContext = codeAction.data && !codeAction.edit &&
    await session.createRequestContext(codeAction.data, signal);
  if (!requestContext) return codeAction;
  const snapshots = await loadSnapshots(session, requestContext, signal);
  const action = findCodeAction(
    { ...requestContext, project: snapshots[0].project },
    snapshots,
    codeAction,
  );
  if (!action) throw new ContentModifiedError();
  if (!action.needsAllProjects) {
    return {
      ...codeAction,
      edit: session.client.toWorkspaceEdit(computeActionEdits(session, requestContext, action, [])),
    };
  }
  const projects = await loadAllProjects(session, requestContext, signal);
  return {
    ...codeAction,
    edit: await confirmWorkspaceEdit(
      router,
      requestContext,
      { edits: action.computeEdits(projects) },
      projects,
    ) ?? undefined,
  };
}

async function loadSnapshots(
  session: Session,
  { file }: RequestContext,
  signal: AbortSignal,
): Promise<Snapshot[]> {
  const snapshots = await runTimeSliced(
    session.createSnapshotsTask(() => session.findProjectPaths(file.path)),
    signal,
  );
  session.assertUnchanged(file);
  return snapshots;
}

function computeActionEdits(
  session: Session,
  { project }: RequestContext,
  action: Action,
  projects: readonly Project[],
): readonly TextEdit[] {
  return action.computePass
    ? session.computeFixpointEdits(project.path, action.computePass)
    : action.computeEdits(projects);
}

/**
 * For a client without `codeAction/resolve`. No confirmation is possible yet, so a warning is appended to the
 * title.
 */
function resolveActionEagerly(
  session: Session,
  requestContext: RequestContext,
  action: Action,
  projects: readonly Project[],
): lsp.CodeAction | undefined {
  try {
    const edits = computeActionEdits(session, requestContext, action, projects);
    const warning = action.needsAllProjects &&
      getExternalEditWarning(requestContext, edits, session.workspaceFolders);
    const { title, data: _, ...rest } = toCodeAction(requestContext, action);
    return {
      ...rest,
      title: warning ? `${title}. ${warning}` : title,
      edit: requestContext.client.toWorkspaceEdit(edits),
    };
  } catch (error) {
    if (!(error instanceof SynesisError)) throw error;
  }
}
