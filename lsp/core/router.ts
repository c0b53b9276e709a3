/**
 * Routes requests to handlers. Only this module converts cancellation and `SynesisError` to protocol errors.
 *
 * @module
 */

import * as lsp from "vscode-languageserver";
import { SynesisError } from "../../compiler/base/mod.ts";
import { isPlainTextFile } from "../../compiler/syntax/mod.ts";
import type { SerializedJson } from "../protocol/serialized_json.ts";
import type { DiagnosticsScheduler } from "./diagnostics_scheduler.ts";
import {
  ContentModifiedError,
  type CursorRequestContext,
  type RequestContext,
  type RequestScope,
  type Session,
} from "./session.ts";

/** Registers a group of handlers on `router` and returns the server capabilities that they provide. */
export type HandlerRegistrar = (router: Router) => lsp.ServerCapabilities;

type Method<Params, Result> = lsp.RequestType<Params, Result, unknown> | string;
type Response<Result> = NoInfer<Result> | SerializedJson<NoInfer<Result>>;
type HandlerResult<Result> = Response<Result> | Promise<Response<Result>>;
type CommandHandler = (args: unknown[], signal: AbortSignal) => unknown;
type DocumentHandler<Params, Result> = (
  requestContext: RequestContext,
  params: Params,
  signal: AbortSignal,
) => HandlerResult<Result | null>;

const getMethodName = (method: { method: string } | string) =>
  typeof method === "string" ? method : method.method;

/** A `.txt` is Synesis text only if an `INCLUDE` or `TEMPLATE` line selects it. */
const isPlainText = ({ project, file }: RequestContext) =>
  isPlainTextFile(file.path) && !project.files.has(file.path);

export class Router {
  readonly #plainTextHandlers = new Map<string, unknown>();
  readonly #commands = new Map<string, CommandHandler>();

  constructor(
    readonly connection: lsp.Connection,
    readonly session: Session,
    readonly diagnosticsScheduler: DiagnosticsScheduler,
  ) {}

  onRequest<Params, Result>(
    method: Method<Params, Result>,
    handler: (params: Params, signal: AbortSignal) => HandlerResult<Result>,
  ): void {
    this.connection.onRequest(getMethodName(method), async (params: Params, token: lsp.CancellationToken) => {
      // Without params, the library passes the token first.
      const [signal, requestParams] = token
        ? [toSignal(token), params]
        : [toSignal(params as lsp.CancellationToken), {} as Params];
      try {
        signal.throwIfAborted();
        return await handler(requestParams, signal);
      } catch (error) {
        throw this.#toResponseError(error, signal);
      }
    });
  }

  /** Registers `handler` for a document request. The response is null if the document cannot be read. */
  onDocumentRequest<Params extends { textDocument: lsp.TextDocumentIdentifier }, Result>(
    method: Method<Params, Result | null>,
    handler: DocumentHandler<Params, Result>,
    scope?: RequestScope,
  ): void {
    this.onRequest(method, async (params, signal) => {
      const requestContext = await this.session.createRequestContext(params, signal, scope);
      if (!requestContext) return null;
      const selectedHandler = isPlainText(requestContext)
        ? this.#plainTextHandlers.get(getMethodName(method)) as typeof handler | undefined
        : handler;
      return selectedHandler ? await selectedHandler(requestContext, params, signal) : null;
    });
  }

  /** Like `onDocumentRequest`, for a `handler` that reads only the document and the template. */
  onFileRequest<Params extends { textDocument: lsp.TextDocumentIdentifier }, Result>(
    method: Method<Params, Result | null>,
    handler: DocumentHandler<Params, Result>,
  ): void {
    this.onDocumentRequest(method, handler, "file");
  }

  /** Registers `handler` for a document request in a `.txt`. Without one, the response there is null. */
  onPlainTextRequest<Params, Result>(
    method: Method<Params, Result | null>,
    handler: DocumentHandler<Params, Result>,
  ): void {
    this.#plainTextHandlers.set(getMethodName(method), handler);
  }

  /** Registers `handler` for a request with a `position`, which is converted to an offset. */
  onCursorRequest<Params extends lsp.TextDocumentPositionParams, Result>(
    method: Method<Params, Result | null>,
    handler: (
      requestContext: CursorRequestContext,
      params: Params,
      signal: AbortSignal,
    ) => HandlerResult<Result | null>,
  ): void {
    this.onDocumentRequest(
      method,
      (requestContext, params, signal) =>
        handler(
          { ...requestContext, offset: requestContext.client.toOffset(requestContext.file, params.position) },
          params,
          signal,
        ),
    );
  }

  /** Registers `handler` for the command `name` of `workspace/executeCommand`. */
  onCommand(name: string, handler: CommandHandler): void {
    this.#commands.set(name, handler);
  }

  /** Registers the dispatch of `workspace/executeCommand`. Call it after the last `onCommand`. */
  registerCommandDispatch(): lsp.ServerCapabilities {
    this.onRequest(lsp.ExecuteCommandRequest.type, ({ command, arguments: args }, signal) => {
      const handler = this.#commands.get(command);
      if (!handler) {
        throw new lsp.ResponseError(lsp.ErrorCodes.InvalidParams, `There is no command ${command}.`);
      }
      return handler(args ?? [], signal);
    });
    return { executeCommandProvider: { commands: [...this.#commands.keys()] } };
  }

  #toResponseError(error: unknown, signal: AbortSignal): unknown {
    const { RequestCancelled, ContentModified, RequestFailed } = lsp.LSPErrorCodes;
    if (signal.aborted) return new lsp.ResponseError(RequestCancelled, "The request was cancelled.");
    if (error instanceof ContentModifiedError) {
      return new lsp.ResponseError(ContentModified, "The document has changed.");
    }
    return error instanceof SynesisError
      ? new lsp.ResponseError(RequestFailed, this.session.client.localize(error.localizedMessage))
      : error;
  }
}

/**
 * A `token` that was cancelled while its request was queued never fires its listener, so it is checked first.
 */
function toSignal(token: lsp.CancellationToken): AbortSignal {
  if (token.isCancellationRequested) return AbortSignal.abort();
  const controller = new AbortController();
  token.onCancellationRequested(() => controller.abort());
  return controller.signal;
}
