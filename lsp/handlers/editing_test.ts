import assert from "node:assert/strict";
import { applyProtocolEdits } from "../../testdata/support/editing.ts";
import { createDiskFixture, DEFAULT_TEMPLATE } from "../../testdata/support/fixture.ts";
import { openDocument, replaceDocumentText, startServer, toFileUri } from "../../testdata/support/server.ts";

const buildManifest = (annotations: string) =>
  `PROJECT p\n    TEMPLATE "study.synt"\n    INCLUDE ANNOTATIONS "${annotations}"\n` +
  '    INCLUDE SHARED ONTOLOGY "../../common/codes.syno"\nEND PROJECT\n';
const buildAnnotations = (line: string) => `SOURCE @a\nEND SOURCE\n\nITEM @a\n    ${line}\nEND ITEM\n`;
const CONCEPTS =
  "ONTOLOGY Trust\n    description: Relying on others\nEND ONTOLOGY\n\nONTOLOGY Trusts\nEND ONTOLOGY\n";

/** Creates two projects in a workspace that share an ontology outside it. */
function createWorkspaceDirectory() {
  const directory = createDiskFixture([
    ["work/one/one.synp", buildManifest("a.syn")],
    ["work/one/study.synt", DEFAULT_TEMPLATE],
    ["work/one/a.syn", buildAnnotations("code: Trust")],
    ["work/one/unincluded.syn", buildAnnotations("code: Trust")],
    ["work/two/two.synp", buildManifest("*.syn")],
    ["work/two/study.synt", DEFAULT_TEMPLATE],
    ["work/two/b.syn", buildAnnotations("code: Trust")],
    ["common/codes.syno", CONCEPTS],
  ]);
  const path = directory.path("work/one/a.syn");
  const textDocument = { uri: toFileUri(path) };
  return {
    ...directory,
    file: path,
    textDocument,
    createPositionParams: (line: number, character: number) => ({
      textDocument,
      position: { line, character },
    }),
    createCodeActionParams: (line: number, character: number, context = {}) => ({
      textDocument,
      range: { start: { line, character }, end: { line, character } },
      context: { diagnostics: [], ...context },
    }),
    toUriSet: (...names: string[]) => new Set(names.map((name) => toFileUri(directory.path(name)))),
  };
}

Deno.test("editing requests work for a client without capabilities", async (t) => {
  using directory = createWorkspaceDirectory();
  let actionIndex = 0;
  let onPrompt = () => {};
  await using client = startServer([], {
    requestHandlers: { "window/showMessageRequest": ({ actions }) => (onPrompt(), actions[actionIndex]) },
  });
  const { capabilities } = await client.initialize(directory.path("work"), {
    textDocument: { codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } } },
  });
  assert.equal(capabilities.renameProvider, true);
  const { textDocument, file } = directory;
  const unsavedText = `# one more line\n${buildAnnotations("code: Trust")}`;
  const requestRename = () =>
    client.request("textDocument/rename", { ...directory.createPositionParams(5, 15), newName: "Faith" });

  await t.step("completion uses unsaved text without loadProject", async () => {
    await openDocument(client, file, buildAnnotations("code: "));
    await openDocument(
      client,
      directory.path("common/codes.syno"),
      `${CONCEPTS}ONTOLOGY Care\n    description: Unsaved\n`,
    );
    const { items } = await client.request("textDocument/completion", directory.createPositionParams(4, 10));
    assert.deepEqual(items.map(({ label }) => label), ["Trust", "Trusts", "Care"]);
    assert.match((await client.request("completionItem/resolve", items[2])).documentation, /Unsaved/);
    assert.match(
      (await client.request("textDocument/signatureHelp", directory.createPositionParams(4, 10)))
        .signatures[0].label,
      /^code:/,
    );
    await client.notify("textDocument/didClose", {
      textDocument: { uri: toFileUri(directory.path("common/codes.syno")) },
    });
  });

  await t.step(
    "a confirmed rename edits the buffer and every project that shares the concept",
    async () => {
      await replaceDocumentText(client, file, 2, unsavedText);
      directory.write("work/two/new.syn", buildAnnotations("code: Trust"));
      const { changes } = await requestRename();
      assert.deepEqual(
        new Set(Object.keys(changes)),
        directory.toUriSet("work/one/a.syn", "work/two/b.syn", "work/two/new.syn", "common/codes.syno"),
      );
      assert.equal(
        applyProtocolEdits(unsavedText, changes[textDocument.uri]),
        unsavedText.replace("Trust", "Faith"),
      );
      const { params } = await client.waitForRequest("window/showMessageRequest");
      assert.match(params.message, /common\/codes\.syno/);
    },
  );

  await t.step("rename returns no edits if the prompt is declined or a file changes during it", async () => {
    actionIndex = 1;
    assert.equal(await requestRename(), null);
    actionIndex = 0;
    onPrompt = () => directory.write("work/two/b.syn", `\n${buildAnnotations("code: Trust")}`);
    await assert.rejects(requestRename(), { code: -32801 });
  });

  await t.step("rename to an existing name fails with the reason", async () => {
    const response = client.request("textDocument/rename", {
      ...directory.createPositionParams(5, 15),
      newName: "Trusts",
    });
    await assert.rejects(response, { code: -32803, message: /already exists/ });
  });

  await t.step("code actions include their edits, and formatting returns edits", async () => {
    const [merge] = await client.request("textDocument/codeAction", directory.createCodeActionParams(5, 12));
    assert.match(merge.title, /^Merge `Trust` into `Trusts`.* outside the workspace/);
    assert.equal(
      applyProtocolEdits(unsavedText, merge.edit.changes[textDocument.uri]),
      unsavedText.replace("Trust", "Trusts"),
    );

    const text = buildAnnotations("cod:   Trust");
    await replaceDocumentText(client, file, 3, text);
    const [fix] = await client.request("textDocument/codeAction", directory.createCodeActionParams(4, 5));
    assert.equal(
      applyProtocolEdits(text, fix.edit.changes[textDocument.uri]),
      buildAnnotations("code:   Trust"),
    );
    const edits = await client.request("textDocument/formatting", { textDocument, options: { tabSize: 2 } });
    assert.equal(applyProtocolEdits(text, edits), buildAnnotations("cod: Trust"));
  });
});

Deno.test("code actions resolve lazily with change annotations if the client supports both", async () => {
  using directory = createWorkspaceDirectory();
  await using client = startServer();
  const { capabilities } = await client.initialize(directory.path("work"), {
    workspace: { workspaceEdit: { documentChanges: true, changeAnnotationSupport: {} } },
    textDocument: {
      rename: { prepareSupport: true },
      codeAction: {
        codeActionLiteralSupport: { codeActionKind: { valueSet: [] } },
        dataSupport: true,
        resolveSupport: { properties: ["edit"] },
      },
    },
  });
  assert.deepEqual(capabilities.renameProvider, { prepareProvider: true });
  await openDocument(client, directory.file);
  assert.equal(
    (await client.request("textDocument/prepareRename", directory.createPositionParams(4, 15))).placeholder,
    "Trust",
  );

  const [merge] = await client.request(
    "textDocument/codeAction",
    directory.createCodeActionParams(4, 12, { triggerKind: 2 }),
  );
  assert.equal(merge.edit, undefined);
  const { edit } = await client.request("codeAction/resolve", merge);
  assert.deepEqual(
    new Set(edit.documentChanges.map(({ textDocument }) => textDocument.uri)),
    directory.toUriSet("work/one/a.syn", "work/two/b.syn", "common/codes.syno"),
  );
  assert.equal(edit.changeAnnotations.shared.needsConfirmation, true);
  assert.deepEqual(client.serverRequests.filter(({ method }) => method === "window/showMessageRequest"), []);

  await replaceDocumentText(client, directory.file, 2, buildAnnotations("code: Trust, Care"));
  await assert.rejects(client.request("codeAction/resolve", merge), { code: -32801 });
});

Deno.test("a client without codeActionLiteralSupport gets commands, which apply the edit", async () => {
  using directory = createWorkspaceDirectory();
  await using client = startServer();
  const { capabilities } = await client.initialize(directory.path("work"), {
    workspace: { applyEdit: true },
  });
  const text = buildAnnotations("cod: Trust");
  await openDocument(client, directory.file, text);
  const [command] = await client.request("textDocument/codeAction", directory.createCodeActionParams(4, 5));
  assert.deepEqual(Object.keys(command), ["title", "command", "arguments"]);
  assert.ok(capabilities.executeCommandProvider.commands.includes(command.command));

  await client.request("workspace/executeCommand", command);
  const { params: { edit } } = await client.waitForRequest("workspace/applyEdit");
  assert.equal(
    applyProtocolEdits(text, edit.changes[directory.textDocument.uri]),
    buildAnnotations("code: Trust"),
  );
  await replaceDocumentText(client, directory.file, 2, `\n${text}`);
  await assert.rejects(client.request("workspace/executeCommand", command), { code: -32801 });
});
