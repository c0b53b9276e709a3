import assert from "node:assert/strict";
import { createDiskFixture, readFixture } from "../testdata/support/fixture.ts";
import { openDocument, replaceDocumentText, startServer, toFileUri } from "../testdata/support/server.ts";

const PUBLISH_DIAGNOSTICS = "textDocument/publishDiagnostics";
const ANNOTATIONS = "SOURCE @a\nEND SOURCE\nITEM @a\n    memo: 😀\n    code: Trust\nEND ITEM\n";
const createProjectDirectory = () =>
  createDiskFixture(
    readFixture(`-- a.syn --\n${ANNOTATIONS}-- b.syn --\n-- c.syno --\nONTOLOGY Trust\nEND ONTOLOGY\n`).files,
  );

Deno.test("initialize accepts an unnamed workspace folder, a rootUri or a rootPath", async () => {
  using directory = createProjectDirectory();
  const uri = toFileUri(directory.root);
  for (
    const rootParams of [{ workspaceFolders: [{ uri, name: "" }] }, { rootUri: uri }, {
      rootPath: directory.root,
    }]
  ) {
    await using client = startServer();
    await client.initialize(undefined, {}, rootParams);
    const symbols = await client.request("workspace/symbol", { query: "Trust" });
    assert.deepEqual(symbols.map(({ name }) => name), ["Trust"]);
  }
});

Deno.test("requests succeed without loadProject, including at a position past the end of a line", async () => {
  using directory = createProjectDirectory();
  directory.write("drafts/unincluded.syn", ANNOTATIONS);
  await using client = startServer();
  await client.initialize(directory.root);
  await openDocument(client, directory.path("a.syn"));
  const params = {
    textDocument: { uri: toFileUri(directory.path("a.syn")) },
    position: { line: 4, character: 999 },
    context: { includeDeclaration: true },
    newName: "Faith",
  };
  const sendRequest = (method) => client.request(`textDocument/${method}`, params);
  const expectedUris = ["a.syn", "c.syno"].map((name) => toFileUri(directory.path(name)));
  assert.match((await sendRequest("hover")).contents.value, /^Trust/);
  assert.deepEqual((await sendRequest("definition")).map(({ uri }) => uri), expectedUris.slice(1));
  assert.deepEqual((await sendRequest("references")).map(({ uri }) => uri).sort(), expectedUris);

  await replaceDocumentText(
    client,
    directory.path("a.syn"),
    2,
    ANNOTATIONS.replace("    memo: 😀\n    code: Trust", "\n\n  code: Trust"),
  );
  params.position.line++;
  const { changes } = await sendRequest("rename");
  const range = { start: { line: 5, character: 8 }, end: { line: 5, character: 13 } };
  assert.deepEqual(Object.keys(changes).sort(), expectedUris);
  assert.deepEqual(changes[expectedUris[0]], [{ range, newText: "Faith" }]);
});

Deno.test("diagnostics for a missing or duplicate SOURCE are published and cleared on unsaved changes", async () => {
  using directory = createProjectDirectory();
  await using client = startServer();
  await client.initialize(directory.root, {}, { initializationOptions: { debounceMs: 0 } });
  const otherPath = directory.path("b.syn");
  await openDocument(client, otherPath);
  await client.waitFor(PUBLISH_DIAGNOSTICS);
  const steps = [["SOURCE @a\nEND SOURCE\n", ["E070"]], ["", []], ["ITEM @b\n  memo: x\nEND ITEM\n", [
    "E002",
  ]], ["", []]];
  for (const [index, [text, expected]] of steps.entries()) {
    await replaceDocumentText(client, otherPath, index + 2, text);
    const { params } = await client.waitFor(PUBLISH_DIAGNOSTICS, ({ version }) => version === index + 2);
    assert.deepEqual(params.diagnostics.map(({ code }) => code.slice(8)), expected);
  }
});

Deno.test("the server sends no requests to a client without capabilities", async () => {
  using directory = createProjectDirectory();
  await using client = startServer();
  await client.initialize(directory.root);
  await openDocument(client, directory.path("a.syn"));
  await client.notify("workspace/didChangeConfiguration", { settings: null });
  directory.write("c.syno", "ONTOLOGY Care\nEND ONTOLOGY\n");
  await client.waitFor(PUBLISH_DIAGNOSTICS, ({ diagnostics }) => diagnostics[0]?.code === "SYNESIS_E004");
  await client.shutdown();
  assert.deepEqual(client.serverRequests, []);
});
