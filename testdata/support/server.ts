/**
 * Starts the server process from source, with the permissions of an installed build.
 *
 * @module
 */

import { fileURLToPath, pathToFileURL } from "node:url";
import { LspClient } from "./lsp_client.ts";

const resolveRepositoryPath = (name: string) => fileURLToPath(new URL(`../../${name}`, import.meta.url));

export const toFileUri = (path: string) => pathToFileURL(path).href;

export function startServer(args: string[] = [], options = {}) {
  const denoCommand = [
    Deno.execPath(),
    "run",
    "-q",
    "--no-lock",
    "--no-prompt",
    "-P=synesis",
    "--config",
    resolveRepositoryPath("deno.json"),
  ];
  return new LspClient([...denoCommand, resolveRepositoryPath("main.ts"), "lsp", ...args], {
    env: { LC_ALL: "C" },
    ...options,
  });
}

/** Starts and initializes a server. By default, validation is not debounced. */
export async function startInitializedServer(
  rootDirectory: string | undefined,
  capabilities = {},
  debounceMs = 0,
) {
  const client = startServer();
  await client.initialize(rootDirectory, capabilities, { initializationOptions: { debounceMs } });
  return client;
}

export function openDocument(client: LspClient, path: string, text = Deno.readTextFileSync(path)) {
  return client.notify("textDocument/didOpen", {
    textDocument: { uri: toFileUri(path), languageId: "synesis", version: 1, text },
  });
}

/** Replaces the whole text. */
export function replaceDocumentText(client: LspClient, path: string, version: number, text: string) {
  return client.notify("textDocument/didChange", {
    textDocument: { uri: toFileUri(path), version },
    contentChanges: [{ text }],
  });
}

export const PUBLISH_DIAGNOSTICS = "textDocument/publishDiagnostics";

/** Runs `action` and returns the next `publishDiagnostics` params for `path`. */
export async function waitForDiagnosticsAfter(client, path, action) {
  const startIndex = client.notifications.length;
  await action();
  return (await client.waitFor(PUBLISH_DIAGNOSTICS, ({ uri }) => uri === toFileUri(path), startIndex)).params;
}
