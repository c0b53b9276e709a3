/**
 * Handlers for document synchronization, and for file and workspace folder events.
 *
 * @module
 */

import * as lsp from "vscode-languageserver";
import { dirname } from "../../compiler/base/mod.ts";
import type { Router } from "../core/router.ts";
import { isOnDisk, uriToPath } from "../protocol/uris.ts";

export function registerSyncHandlers(router: Router): lsp.ServerCapabilities {
  const { connection, session, diagnosticsScheduler } = router;
  const rescanAndValidate = (editedPath?: string) => {
    session.rescan();
    diagnosticsScheduler.runNow(editedPath);
  };

  const reportedDirectories = new Set<string>();
  const reportDeniedDirectory = (directory: string) => {
    if (reportedDirectories.has(directory) || !session.workspace.vfs.isListingDenied(directory)) return;
    reportedDirectories.add(directory);
    const message = session.client.localize({
      en: `${directory} cannot be searched for a project: permission denied.`,
      pt: `Não é possível procurar um projeto em ${directory}: permissão negada.`,
    });
    return connection.sendNotification(lsp.ShowMessageNotification.type, {
      type: lsp.MessageType.Warning,
      message,
    });
  };

  connection.onDidOpenTextDocument(({ textDocument }) => {
    const path = session.openDocument(textDocument);
    rescanAndValidate(path);
    if (isOnDisk(path)) reportDeniedDirectory(dirname(path));
  });
  connection.onDidChangeTextDocument((params) =>
    diagnosticsScheduler.runDebounced(session.changeDocument(params))
  );
  connection.onDidSaveTextDocument(({ textDocument }) => rescanAndValidate(uriToPath(textDocument.uri)));
  connection.onDidCloseTextDocument(({ textDocument }) => {
    session.closeDocument(textDocument.uri);
    diagnosticsScheduler.runNow();
  });
  connection.onDidChangeWatchedFiles(() => rescanAndValidate());
  connection.onNotification(
    lsp.DidChangeWorkspaceFoldersNotification.type,
    ({ event: { added, removed } }) => {
      session.changeWorkspaceFolders(
        added.map(({ uri }) => uriToPath(uri)),
        removed.map(({ uri }) => uriToPath(uri)),
      );
      diagnosticsScheduler.runNow();
    },
  );

  return {
    positionEncoding: session.client.encoding,
    textDocumentSync: { openClose: true, change: lsp.TextDocumentSyncKind.Incremental, save: true },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
}
