/**
 * A minimal LSP client that spawns a language server and communicates over stdio.
 *
 * Tests and benchmarks share it, so it has no Synesis-specific code. Every wait rejects, with the server's
 * stderr, on timeout or server exit.
 *
 * @module
 */

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import process from "node:process";
import { pathToFileURL } from "node:url";
import {
  CancellationTokenSource,
  type ClientCapabilities,
  createMessageConnection,
  type InitializeParams,
  type InitializeResult,
  type MessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from "npm:vscode-languageserver-protocol@3.18.7/node";

export interface ClientOptions {
  cwd?: string;
  /** Added to this process's environment. */
  env?: Record<string, string>;
  /** Handlers for server requests, by method. By default the response is `null`, also for each setting. */
  requestHandlers?: Record<string, (params: never) => unknown>;
  /** The timeout of each request or wait. Defaults to 60,000. */
  timeoutMs?: number;
}

/** A notification or a request from the server. */
export interface ReceivedMessage<Params = unknown> {
  method: string;
  params: Params;
  /** `performance.now()` on arrival. */
  time: number;
}

export class LspClient implements AsyncDisposable {
  /** Every notification so far, oldest first. */
  readonly notifications: ReceivedMessage[] = [];
  /** Every request that the server has made so far, oldest first. */
  readonly serverRequests: ReceivedMessage[] = [];
  /** The exit status, or null after a signal. Settles once all the output has been read. */
  readonly exited: Promise<number | null>;
  stderr = "";

  readonly #server: ChildProcessWithoutNullStreams;
  readonly #connection: MessageConnection;
  readonly #listeners = new Set<() => void>();
  readonly #timeoutMs: number;

  constructor([program, ...args]: readonly string[], options: ClientOptions = {}) {
    this.#timeoutMs = options.timeoutMs ?? 60_000;
    this.#server = spawn(program, args, { cwd: options.cwd, env: { ...process.env, ...options.env } });
    this.#server.stderr.setEncoding("utf8").on("data", (text) => this.stderr += text);
    this.#server.on("error", (error) => this.stderr += error.message);
    // A write error after server exit is reported by the pending request.
    this.#server.stdin.on("error", () => {});
    this.exited = new Promise((resolve) => this.#server.on("close", resolve));

    const reader = new StreamMessageReader(this.#server.stdout);
    reader.partialMessageTimeout = 0;
    this.#connection = createMessageConnection(reader, new StreamMessageWriter(this.#server.stdin));
    this.#connection.onNotification((method, params) =>
      this.#recordMessage(this.notifications, method, params)
    );
    // The library does not pass `$/progress` to the catch-all handler.
    this.#connection.onNotification("$/progress", (params) => {
      this.#recordMessage(this.notifications, "$/progress", params);
    });
    this.#connection.onRequest((method, params) => {
      this.#recordMessage(this.serverRequests, method, params);
      return (options.requestHandlers?.[method] ?? DEFAULT_REQUEST_HANDLERS[method])?.(params as never) ??
        null;
    });
    this.#connection.listen();
  }

  get pid(): number | undefined {
    return this.#server.pid;
  }

  /** Sends `initialize`, with `rootDirectory` as the workspace folder, and then `initialized`. */
  async initialize(
    rootDirectory: string | undefined,
    capabilities: ClientCapabilities = {},
    overrides: Partial<InitializeParams> = {},
  ): Promise<InitializeResult> {
    const uri = rootDirectory === undefined ? null : pathToFileURL(rootDirectory).href;
    const result = await this.request<InitializeResult>("initialize", {
      processId: Deno.pid,
      rootUri: uri,
      workspaceFolders: uri === null ? null : [{ uri, name: "workspace" }],
      capabilities,
      ...overrides,
    });
    await this.notify("initialized", {});
    return result;
  }

  /** Aborting `signal` sends `$/cancelRequest`. An error reply rejects with an error that has its `code`. */
  request<Result = unknown>(method: string, params?: object, signal?: AbortSignal): Promise<Result> {
    const cancellation = new CancellationTokenSource();
    const response = this.#connection.sendRequest<Result>(
      method,
      ...params ? [params] : [],
      cancellation.token,
    );
    if (signal?.aborted) cancellation.cancel();
    else signal?.addEventListener("abort", () => cancellation.cancel());
    return this.#awaitWithTimeout(response, `a reply to ${method}`);
  }

  notify(method: string, params?: object): Promise<void> {
    return this.#connection.sendNotification(method, ...params ? [params] : []);
  }

  /**
   * Resolves with the first notification of `method` that satisfies `predicate`, searching `notifications`
   * from `startIndex` and then waiting for new ones.
   */
  waitFor<Params = unknown>(
    method: string,
    predicate: (params: Params) => boolean = () => true,
    startIndex = 0,
  ): Promise<ReceivedMessage<Params>> {
    return this.#waitForMessage(this.notifications, method, predicate, startIndex);
  }

  /** Like `waitFor`, but searches `serverRequests`. */
  waitForRequest<Params = unknown>(
    method: string,
    predicate: (params: Params) => boolean = () => true,
    startIndex = 0,
  ): Promise<ReceivedMessage<Params>> {
    return this.#waitForMessage(this.serverRequests, method, predicate, startIndex);
  }

  /**
   * Writes `text` to the server's stdin without framing. Await earlier messages first to preserve their
   * order.
   */
  writeRaw(text: string): void {
    this.#server.stdin.write(text);
  }

  closeStdin(): void {
    this.#server.stdin.end();
  }

  /** Sends `shutdown` and `exit`, and returns the exit status. */
  async shutdown(): Promise<number | null> {
    await this.request("shutdown");
    await this.notify("exit");
    return await this.#awaitWithTimeout(this.exited, "the server to exit");
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#server.kill("SIGKILL");
    await this.exited;
    this.#connection.dispose();
  }

  #recordMessage(messages: ReceivedMessage[], method: string, params: unknown): void {
    messages.push({ method, params, time: performance.now() });
    for (const listener of this.#listeners) listener();
  }

  #waitForMessage<Params>(
    messages: ReceivedMessage[],
    method: string,
    predicate: (params: Params) => boolean,
    startIndex: number,
  ) {
    const { promise, resolve } = Promise.withResolvers<ReceivedMessage<Params>>();
    const scanMessages = () => {
      for (; startIndex < messages.length; startIndex++) {
        const message = messages[startIndex] as ReceivedMessage<Params>;
        if (message.method === method && predicate(message.params)) return resolve(message);
      }
    };
    scanMessages();
    this.#listeners.add(scanMessages);
    return this.#awaitWithTimeout(promise, method).finally(() => this.#listeners.delete(scanMessages));
  }

  #awaitWithTimeout<T>(promise: Promise<T>, description: string): Promise<T> {
    return new Promise((resolve, reject) => {
      let isPending = true;
      const scheduleRejection = (reason: string, delayMs: number) =>
        setTimeout(
          () => reject(new Error(`Waited for ${description}, but ${reason}.\n${this.stderr}`)),
          delayMs,
        );
      let timer = scheduleRejection(`${this.#timeoutMs} ms passed`, this.#timeoutMs);
      this.exited.then((status) => {
        if (!isPending) return;
        clearTimeout(timer);
        timer = scheduleRejection(`the server exited with status ${status}`, EXIT_FLUSH_TIMEOUT_MS);
      });
      promise.finally(() => {
        isPending = false;
        clearTimeout(timer);
      }).then(resolve, reject);
    });
  }
}

/** Delay before rejecting on exit: messages read just before the exit are dispatched after it. */
const EXIT_FLUSH_TIMEOUT_MS = 500;

const DEFAULT_REQUEST_HANDLERS: NonNullable<ClientOptions["requestHandlers"]> = {
  "workspace/configuration": ({ items }: { items: unknown[] }) => items.map(() => null),
  "workspace/applyEdit": () => ({ applied: true }),
};
