/**
 * An LSP client session with one toolchain's server and one project.
 *
 * @module
 */

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { ClientCapabilities, PublishDiagnosticsParams } from "vscode-languageserver";
import { LspClient } from "../testdata/support/lsp_client.ts";
import type { Toolchain } from "./bench.ts";
import { assertCondition, type Benchmark, measureTime, type Sample } from "./measurement.ts";
import type { Project, Token } from "./project.ts";

/** The delay of both servers between a change and validation. */
export const DEBOUNCE_MS = 300;

const CAPABILITIES: ClientCapabilities = {
  workspace: {
    applyEdit: true,
    workspaceFolders: true,
    didChangeWatchedFiles: { dynamicRegistration: true },
  },
  textDocument: { publishDiagnostics: {}, documentSymbol: { hierarchicalDocumentSymbolSupport: true } },
};

export class Session implements AsyncDisposable {
  readonly client: LspClient;
  readonly #start = performance.now();

  constructor(toolchain: Toolchain, readonly project: Project) {
    this.client = new LspClient([join(toolchain, "synesis-lsp"), "--stdio"], { cwd: project.directory });
  }

  /** Milliseconds since the process was spawned. */
  get elapsedMs(): number {
    return performance.now() - this.#start;
  }

  async initialize(): Promise<void> {
    await this.client.initialize(this.project.directory, CAPABILITIES);
  }

  async openFile(path: string, text = Deno.readTextFileSync(path)): Promise<OpenFile> {
    const file = new OpenFile(this.client, pathToFileURL(path).href);
    const textDocument = {
      uri: file.uri,
      languageId: "synesis",
      version: 1,
      text,
    };
    await this.client.notify("textDocument/didOpen", { textDocument });
    return file;
  }

  /** Executes the Explorer command `name`. Throws if it fails. */
  async executeCommand<Reply>(name: string): Promise<Reply> {
    const reply = await this.client.request<Reply & { success: boolean; error?: string }>(
      "workspace/executeCommand",
      { command: `synesis/${name}`, arguments: [{ workspaceRoot: this.project.directory }] },
    );
    assertCondition(reply.success, `${name} failed: ${reply.error}`);
    return reply;
  }

  async loadProject(expectedItemCount = this.project.itemCount): Promise<void> {
    const { stats } = await this.executeCommand<{ stats: { item_count: number } }>("loadProject");
    assertCondition(
      stats.item_count === expectedItemCount,
      `expected ${expectedItemCount} items, got ${stats.item_count}`,
    );
  }

  /** Performs a no-op round trip, by requesting an unknown method. */
  async ping(): Promise<void> {
    await this.client.request("bench/ping", {}).catch((error) =>
      assertCondition(error.code === -32601, error.message)
    );
  }

  /** Returns the server's peak resident memory in bytes, on Linux only. */
  getPeakMemory(): number | undefined {
    if (Deno.build.os !== "linux") return undefined;
    const status = Deno.readTextFileSync(`/proc/${this.client.pid}/status`);
    return parseInt(status.split("VmHWM:")[1]) * 1024;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.client[Symbol.asyncDispose]();
  }
}

export class OpenFile {
  #version = 1;

  constructor(readonly client: LspClient, readonly uri: string) {}

  /** Replaces `token` with `text` in the document, and updates `token.text`. */
  replaceToken(token: Token, text: string): Promise<void> {
    const { line, character } = token;
    const range = { start: { line, character }, end: { line, character: character + token.text.length } };
    token.text = text;
    return this.client.notify("textDocument/didChange", {
      textDocument: { uri: this.uri, version: ++this.#version },
      contentChanges: [{ range, text }],
    });
  }

  /**
   * Renames `field` to a unique name, and returns a function that waits for the diagnostic with that name.
   * Stale diagnostics cannot match.
   */
  async insertTypo(field: Token): Promise<() => Promise<number>> {
    const typo = `typo${this.#version}x`;
    const startIndex = this.client.notifications.length;
    await this.replaceToken(field, typo);
    return () => this.waitForMessage(typo, startIndex);
  }

  waitForMessage(token: string, startIndex: number): Promise<number> {
    return this.waitForDiagnostics(
      ({ diagnostics }) => diagnostics.some(({ message }) => `${message}`.includes(token)),
      startIndex,
    );
  }

  /** Waits for diagnostics of this file that satisfy `predicate`, and returns their JSON length. */
  async waitForDiagnostics(
    predicate: (params: PublishDiagnosticsParams) => boolean,
    startIndex: number,
  ): Promise<number> {
    const { params } = await this.client.waitFor<PublishDiagnosticsParams>(
      "textDocument/publishDiagnostics",
      (params) => params.uri === this.uri && predicate(params),
      startIndex,
    );
    return JSON.stringify(params.diagnostics).length;
  }

  /** Times a request on this file. Throws if the response is empty. */
  async measureRequest(method: string, params: object): Promise<Sample> {
    const { ms, result } = await measureTime(() =>
      this.client.request(`textDocument/${method}`, { textDocument: { uri: this.uri }, ...params })
    );
    assertCondition(hasContent(result), `empty response to ${method}`);
    return { ms, bytes: JSON.stringify(result).length };
  }
}

/** Times the interval from spawning the server to the end of `loadProject`. */
export function createLoadBenchmark(toolchain: Toolchain, project: Project): Benchmark {
  return async () => {
    await using session = new Session(toolchain, project);
    await session.initialize();
    await session.loadProject();
    return { ms: session.elapsedMs, memory: session.getPeakMemory() };
  };
}

/** Times `editAndWait`, minus the debounce. The minimum is 1 ms, because of timer jitter. */
export async function measureAfterDebounce(editAndWait: () => Promise<number>): Promise<Sample> {
  const { ms, result } = await measureTime(editAndWait);
  return { ms: Math.max(1, ms - DEBOUNCE_MS), bytes: result };
}

/** Returns false for `null` and for empty containers such as `{isIncomplete: false, items: []}`. */
function hasContent(response: unknown): boolean {
  if (Array.isArray(response)) return response.length > 0;
  if (typeof response !== "object" || response === null) return false;
  const { items, data, changes, documentChanges } = response as Record<string, object | undefined>;
  return Object.keys(items ?? data ?? documentChanges ?? changes ?? response).length > 0;
}
