/**
 * The LSP connection over stdin and stdout.
 *
 * `vscode-languageserver/node` is not used: it polls the client's process id, interprets Deno's permission
 * error as a terminated client and exits. This connection closes at the end of stdin.
 *
 * @module
 */

import { Buffer } from "node:buffer";
import process from "node:process";
import { StreamMessageReader, StreamMessageWriter } from "vscode-jsonrpc/node";
import {
  type Connection,
  createConnection,
  createProtocolConnection,
  ErrorCodes,
  Message,
  type ResponseMessage,
} from "vscode-languageserver";

import { writeOutput } from "../../compiler/vfs/mod.ts";
import { SerializedJson } from "./serialized_json.ts";

/** Delay before exit, so that pending responses are flushed. */
const EXIT_FLUSH_TIMEOUT_MS = 50;

type LifecycleState = "new" | "running" | "shut down";

export function createStdioConnection(tracePath: string | undefined): Connection {
  const traceMessage = createTracer(tracePath);
  const reader = new StreamMessageReader(process.stdin);
  const writer = new class extends StreamMessageWriter {
    override write(message: Message): Promise<void> {
      traceMessage("sent", message);
      return super.write(message);
    }
  }(process.stdout, { contentTypeEncoder: { name: "application/json", encode: encodeMessage } });

  let state: LifecycleState = "new";
  const scheduleExit = () =>
    setTimeout(() => Deno.exit(state === "shut down" ? 0 : 1), EXIT_FLUSH_TIMEOUT_MS);
  process.stdin.on("end", scheduleExit);
  process.stdout.on("error", scheduleExit);
  const sendErrorResponse = (id: ResponseMessage["id"], code: number, message: string) =>
    writer.write({ jsonrpc: "2.0", id, error: { code, message } } as ResponseMessage).catch(logError);
  reader.onError((error) => {
    logError(error.message);
    // The reader cannot recover from an invalid header; exiting lets the client restart the server.
    if (error instanceof SyntaxError) {
      sendErrorResponse(null, ErrorCodes.ParseError, "The message is not JSON.");
    } else scheduleExit();
  });

  const messageStrategy = {
    handleMessage(message: Message, next: (message: Message) => void | Promise<void>) {
      traceMessage("received", message);
      if (Message.isNotification(message) && state !== "running" && message.method !== "exit") return;
      if (!Message.isRequest(message)) return next(message);
      const isInitialize = message.method === "initialize";
      if (state === "new" && !isInitialize) {
        return sendErrorResponse(message.id, ErrorCodes.ServerNotInitialized, "Send initialize first.");
      }
      if (state === "shut down" || (state === "running" && isInitialize)) {
        return sendErrorResponse(message.id, ErrorCodes.InvalidRequest, `The server is already ${state}.`);
      }
      state = message.method === "shutdown" ? "shut down" : "running";
      return next(message);
    },
  };
  return createConnection(
    (logger) => createProtocolConnection(reader, writer, logger, { messageStrategy }),
    { shutdownReceived: false, initialize() {}, exit: scheduleExit },
  );
}

function encodeMessage(message: Message): Promise<Uint8Array> {
  const { id, result } = message as ResponseMessage;
  const json = result instanceof SerializedJson
    ? `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${result.text}}`
    : JSON.stringify(message);
  return Promise.resolve(Buffer.from(json));
}

/** Logs `error` to stderr, because stdout carries the protocol. */
export function logError(error: unknown): void {
  console.error("synesis:", error);
}

/** Appends one JSON line per message to `path`. The mode is 0600 because the trace contains document text. */
function createTracer(path: string | undefined): (direction: "sent" | "received", message: Message) => void {
  if (path === undefined) return () => {};
  const file = Deno.openSync(path, { append: true, create: true, mode: 0o600 });
  return (direction, message) =>
    writeOutput(file, `${JSON.stringify({ time: new Date(), direction, message })}\n`);
}
