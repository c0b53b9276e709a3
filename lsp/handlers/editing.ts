/**
 * Handlers for completion, signature help, formatting and rename.
 *
 * @module
 */

import * as lsp from "vscode-languageserver";
import { memoizeOnce } from "../../compiler/base/mod.ts";
import type { Router } from "../core/router.ts";
import type { CompletionEnvironment } from "../features/completion/list.ts";
import { formatDocument } from "../features/formatting.ts";
import { prepareRename, renameAtCursor } from "../features/rename.ts";
import { registerCodeActionHandlers } from "./code_actions.ts";
import { confirmWorkspaceEdit, loadAllProjects } from "./workspace_edit.ts";

// Imported lazily: citations need the LaTeX tables, which would delay the first diagnostics.
const importCompletion = memoizeOnce(() => import("../features/completion/mod.ts"));
const importSignatureHelp = memoizeOnce(() => import("../features/signature_help.ts"));

export function registerEditingHandlers(router: Router): lsp.ServerCapabilities {
  const { session } = router;
  const environment: CompletionEnvironment = {
    vfs: session.workspace.vfs,
    getProjectPaths: () => session.getKnownProjects(),
  };

  router.onCursorRequest(
    lsp.CompletionRequest.type,
    async (requestContext, { context }) =>
      (await importCompletion()).getCompletions(requestContext, environment, context),
  );
  router.onRequest(lsp.CompletionResolveRequest.type, async (item, signal) => {
    const requestContext = item.data?.uri &&
      await session.createRequestContext({ textDocument: item.data }, signal);
    return requestContext ? (await importCompletion()).resolveCompletion(requestContext, item) : item;
  });
  router.onCursorRequest(
    lsp.SignatureHelpRequest.type,
    async (requestContext) => (await importSignatureHelp()).getSignatureHelp(requestContext),
  );
  router.onDocumentRequest(
    lsp.DocumentFormattingRequest.type,
    (requestContext) => formatDocument(requestContext),
  );
  router.onDocumentRequest(
    lsp.DocumentRangeFormattingRequest.type,
    (requestContext, { range }) => formatDocument(requestContext, range),
  );

  return {
    completionProvider: { triggerCharacters: ["@", ":", ">", " ", '"', "/"], resolveProvider: true },
    signatureHelpProvider: { triggerCharacters: [":"], retriggerCharacters: [">", ","] },
    documentFormattingProvider: true,
    documentRangeFormattingProvider: true,
    ...registerRenameHandlers(router),
    ...registerCodeActionHandlers(router),
  };
}

function registerRenameHandlers(router: Router): lsp.ServerCapabilities {
  const { session } = router;
  router.onCursorRequest(lsp.PrepareRenameRequest.type, prepareRename);
  router.onCursorRequest(lsp.RenameRequest.type, async (requestContext, { newName }, signal) => {
    const projects = await loadAllProjects(session, requestContext, signal);
    const change = renameAtCursor({ ...requestContext, project: projects[0] }, newName, projects);
    return change ? await confirmWorkspaceEdit(router, requestContext, change, projects) : null;
  });

  const renameCapability = session.client.capabilities.textDocument?.rename;
  return { renameProvider: renameCapability?.prepareSupport ? { prepareProvider: true } : true };
}
