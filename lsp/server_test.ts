import assert from "node:assert/strict";
import { buildSynesisArgv } from "../testdata/support/cli.ts";
import { createDiskFixture, readFixture } from "../testdata/support/fixture.ts";
import {
  openDocument,
  replaceDocumentText,
  startInitializedServer,
  startServer,
} from "../testdata/support/server.ts";

const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

Deno.test("requests are rejected before initialize and after shutdown", async () => {
  await using client = startServer(["--stdio"]);
  await assert.rejects(client.request("textDocument/hover", {}), { code: -32002 });
  const { capabilities } = await client.initialize(undefined);
  assert.equal(capabilities.positionEncoding, "utf-16");
  await assert.rejects(client.initialize(undefined), { code: -32600 });
  await assert.rejects(client.request("no/such"), { code: -32601 });
  await client.request("shutdown");
  await assert.rejects(client.request("workspace/symbol", { query: "" }), { code: -32600 });
  await client.notify("exit");
  assert.equal(await client.exited, 0);
});

Deno.test("the server keeps running with --clientProcessId and when the client rejects its requests", async () => {
  const rejectRequest = () => Promise.reject(new Error("no"));
  const requestHandlers = {
    "client/registerCapability": rejectRequest,
    "workspace/configuration": rejectRequest,
  };
  await using client = startServer([`--clientProcessId=${Deno.pid}`], { requestHandlers });
  await client.initialize(undefined, {
    workspace: { configuration: true, didChangeWatchedFiles: { dynamicRegistration: true } },
  });
  await client.waitForRequest("client/registerCapability");
  await client.notify("workspace/didChangeConfiguration", { settings: null });
  await client.notify("workspace/didChangeConfiguration", { settings: [null] });
  await sleep(4000);
  assert.equal(await client.shutdown(), 0);
});

Deno.test("the server exits with 1 when its input ends without a shutdown", async () => {
  await using client = startServer();
  await client.initialize(undefined);
  client.closeStdin();
  assert.equal(await client.exited, 1);
});

Deno.test("the server exits at the end of stdin while polling and with a validation pending", async () => {
  using directory = createDiskFixture(readFixture("-- a.syn --\n").files);
  await using client = await startInitializedServer(directory.root, {}, 60_000);
  await openDocument(client, directory.path("a.syn"));
  await client.waitFor("textDocument/publishDiagnostics");
  await replaceDocumentText(client, directory.path("a.syn"), 2, "stray\n");
  client.closeStdin();
  assert.equal(await client.exited, 1);
});

Deno.test("stdout contains only complete messages, one response per request, and errors are logged to stderr", async () => {
  const textDocument = { uri: "untitled:a" };
  const text = "ITEM @a\n    quote: coesão 🌱\nEND ITEM\n".repeat(2000);
  const bodies = [
    { id: 1, method: "initialize", params: { capabilities: {} } },
    { method: "textDocument/didOpen", params: { textDocument: { ...textDocument, version: 1, text } } },
    { id: 2, method: "textDocument/documentSymbol", params: { textDocument } },
    { method: "$/cancelRequest", params: { id: 2 } },
    { id: 3, method: "textDocument/documentSymbol", params: { textDocument } },
    {
      method: "textDocument/didChange",
      params: { textDocument: { ...textDocument, version: 2 }, contentChanges: [{ text: `\n${text}` }] },
    },
    { id: 4, method: "textDocument/documentSymbol", params: { textDocument } },
  ].map((message) => JSON.stringify({ jsonrpc: "2.0", ...message }));
  const [deno, ...args] = buildSynesisArgv(["lsp"]);
  // Kills the server if a response never arrives.
  const signal = AbortSignal.timeout(60_000);
  const server = new Deno.Command(deno, { args, signal, stdin: "piped", stdout: "piped", stderr: "piped" })
    .spawn();
  const frameMessage = (body) => `Content-Length: ${new TextEncoder().encode(body).length}\r\n\r\n${body}`;
  const input = server.stdin.getWriter();
  await input.write(new TextEncoder().encode([...bodies, "{x}"].map(frameMessage).join("")));

  let output = "";
  for await (const chunk of server.stdout.pipeThrough(new TextDecoderStream())) {
    const isLast = !output.includes('"id":4') && (output + chunk).includes('"id":4');
    output += chunk;
    // Close stdin while response 4, which exceeds the pipe buffer, is still being written.
    if (isLast) await input.close();
  }
  const responseBodies = output.split(/Content-Length: \d+\r\n\r\n/).slice(1);
  assert.ok(output === responseBodies.map(frameMessage).join(""));
  const responses = responseBodies.map((body) => JSON.parse(body)).filter(({ id }) => id);
  assert.deepEqual(responses.map(({ id }) => id).sort(), [1, 2, 3, 4]);
  assert.equal(responses.find(({ id }) => id === 4).result.length, 2000);
  assert.match(await new Response(server.stderr).text(), /^synesis: .*JSON/);
  await server.status;
});

Deno.test("the server continues after invalid JSON and exits after an invalid header", async () => {
  await using client = startServer();
  await client.initialize(undefined);
  client.writeRaw("Content-Length: 3\r\n\r\n{x}");
  assert.deepEqual(await client.request("workspace/symbol", { query: "" }), []);
  client.writeRaw("Nonsense\r\n\r\n");
  assert.equal(await client.exited, 1);
});

Deno.test("a request blocked on loading a large project is cancellable and does not block other requests", async () => {
  const items = "ITEM @a\n    quote: words\nEND ITEM\n".repeat(1500);
  using directory = createDiskFixture([
    ["p.synp", 'PROJECT p\nTEMPLATE "t.synt"\nINCLUDE ANNOTATIONS "notes"\nEND PROJECT\n'],
    ["t.synt", "ITEM FIELDS REQUIRED quote END ITEM FIELDS\nFIELD quote TYPE QUOTATION END FIELD\n"],
    ...Array.from({ length: 200 }, (_, index) => [`notes/${index}.syn`, items]),
  ]);
  await using client = startServer();
  await client.initialize(directory.root);
  await openDocument(client, directory.path("t.synt"));
  const controller = new AbortController();
  const pendingRequest = client.request("workspace/symbol", { query: "" }, controller.signal);
  const hoverParams = { textDocument: { uri: "untitled:none" }, position: { line: 0, character: 0 } };
  assert.equal(await client.request("textDocument/hover", hoverParams), null);
  controller.abort();
  await assert.rejects(pendingRequest, { code: -32800 });
});

Deno.test("--trace records both directions in a private file", async () => {
  using directory = createDiskFixture([]);
  await using client = startServer(["--trace", directory.path("trace.jsonl")]);
  await client.initialize(undefined);
  await client.shutdown();
  const records = directory.read("trace.jsonl").trim().split("\n").map((line) => JSON.parse(line));
  assert.deepEqual(records.slice(0, 2).map(({ direction, message }) => [direction, message.id]), [[
    "received",
    0,
  ], ["sent", 0]]);
  if (Deno.build.os !== "windows") assert.equal(Deno.statSync(directory.path("trace.jsonl")).mode & 0o077, 0);
});
