/**
 * The language server, from `initialize` to `exit`.
 *
 * @module
 */

import * as lsp from "vscode-languageserver";
import { type Language, parseLanguage, resolve, VERSION } from "../compiler/base/mod.ts";
import { FILE_KINDS } from "../compiler/syntax/mod.ts";
import { DiagnosticsScheduler } from "./core/diagnostics_scheduler.ts";
import { DiagnosticsPublisher } from "./core/publisher.ts";
import { recoverActiveProjects } from "./core/recovery.ts";
import { type HandlerRegistrar, Router } from "./core/router.ts";
import { Session } from "./core/session.ts";
import { areDiagnosticsEnabled, DEFAULT_SETTINGS, hasSections, parseSettings } from "./core/settings.ts";
import { registerEditingHandlers } from "./handlers/editing.ts";
import { registerExplorerHandlers } from "./handlers/explorer.ts";
import { registerNavigationHandlers } from "./handlers/navigation.ts";
import { registerStructureHandlers } from "./handlers/structure.ts";
import { registerSyncHandlers } from "./handlers/sync.ts";
import {
  registerTranscriptHandlers,
  registerTranscriptSelector,
  TRANSCRIPT_GLOB,
} from "./handlers/transcripts.ts";
import { Client } from "./protocol/client.ts";
import { createStdioConnection, logError } from "./protocol/transport.ts";
import { uriToPath } from "./protocol/uris.ts";

const HANDLER_REGISTRARS: HandlerRegistrar[] = [
  registerSyncHandlers,
  registerNavigationHandlers,
  registerStructureHandlers,
  registerEditingHandlers,
  registerTranscriptHandlers,
  registerExplorerHandlers,
];
const WATCHED_FILES_GLOB = `**/*.{${
  Object.values(FILE_KINDS).map(({ extension }) => extension.slice(1)).join()
}}`;

/** `language` is the fallback for a client that sends no `locale`. `trace` is the path of the trace file. */
export function startLanguageServer({ trace, language }: { trace?: string; language: Language }): void {
  // An uncaught error in a timer or a notification handler must not terminate the server.
  globalThis.addEventListener(
    "unhandledrejection",
    (event) => (event.preventDefault(), logError(event.reason)),
  );
  globalThis.addEventListener("error", (event) => (event.preventDefault(), logError(event.error)));

  const connection = createStdioConnection(trace);
  connection.onInitialize((params) => {
    const client = new Client(params.capabilities, params.locale ? parseLanguage(params.locale) : language);
    const session = new Session(client);
    session.changeWorkspaceFolders(getWorkspaceFolders(params));
    const publisher = new DiagnosticsPublisher(
      session,
      (diagnostics) => void connection.sendDiagnostics(diagnostics).catch(logError),
    );
    const router = new Router(connection, session, new DiagnosticsScheduler(session, publisher, logError));
    registerLifecycleHandlers(router, params.initializationOptions);
    return {
      capabilities: Object.assign(
        {},
        ...HANDLER_REGISTRARS.map((registerHandlers) => registerHandlers(router)),
        router.registerCommandDispatch(),
      ),
      serverInfo: { name: "synesis", version: VERSION },
    };
  });
  connection.listen();
}

function getWorkspaceFolders({ workspaceFolders, rootUri, rootPath }: lsp.InitializeParams): string[] {
  if (workspaceFolders?.length) return workspaceFolders.map(({ uri }) => uriToPath(uri));
  return rootUri ? [uriToPath(rootUri)] : rootPath ? [resolve(rootPath)] : [];
}

function registerLifecycleHandlers(
  { connection, session, diagnosticsScheduler }: Router,
  initializationOptions: unknown,
): void {
  const { workspace } = session.client.capabilities;
  const initialSettings = diagnosticsScheduler.settings = parseSettings(
    initializationOptions,
    DEFAULT_SETTINGS,
  );
  const applySettings = (rawSettings: unknown) => {
    const previousSettings = diagnosticsScheduler.settings;
    diagnosticsScheduler.settings = parseSettings(rawSettings, initialSettings, previousSettings);
    if (areDiagnosticsEnabled(diagnosticsScheduler.settings) !== areDiagnosticsEnabled(previousSettings)) {
      diagnosticsScheduler.runNow();
    }
  };
  const requestSettings = () =>
    workspace?.configuration &&
    connection.workspace.getConfiguration([{ section: "synesis" }, {
      section: "synesisExplorer.diagnostics",
    }])
      .then(([synesis, diagnostics]) => applySettings({ synesis, synesisExplorer: { diagnostics } })).catch(
        logError,
      );
  const pollingController = new AbortController();

  connection.onInitialized(() => {
    diagnosticsScheduler.pollDisk(pollingController.signal, () => recoverActiveProjects(connection, session));
    requestSettings();
    if (workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      connection.client.register(lsp.DidChangeWatchedFilesNotification.type, {
        watchers: [{ globPattern: WATCHED_FILES_GLOB }, { globPattern: TRANSCRIPT_GLOB }],
      })
        .catch(logError);
    }
    registerTranscriptSelector(connection, session.client.capabilities);
  });
  connection.onDidChangeConfiguration(({ settings }) =>
    void (hasSections(settings) ? applySettings(settings) : requestSettings())
  );
  connection.onShutdown(() => {
    pollingController.abort();
    diagnosticsScheduler.stop();
  });
}
