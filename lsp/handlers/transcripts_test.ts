import assert from "node:assert/strict";
import { createDiskFixture, DEFAULT_TEMPLATE, readFixture } from "../../testdata/support/fixture.ts";
import { openDocument, replaceDocumentText, startServer, toFileUri } from "../../testdata/support/server.ts";

const STUDY = `
-- study.synt --
${DEFAULT_TEMPLATE.replace("OPTIONAL quote,", "OPTIONAL coder, quote,")}FIELD coder TYPE TEXT END FIELD
-- c.syno --
ONTOLOGY Trust
END ONTOLOGY
ONTOLOGY Time
END ONTOLOGY
-- a.syn --
SOURCE @ana
END SOURCE

ITEM @ana
    quote: We share tools.
    code: Trust
    memo: *Not* money.
    coder: second
END ITEM
-- transcripts/ana.txt --
Ana: We share tools.
It takes years. It takes years.
-- transcripts/bia.txt --
ITEM   @bia
-- other/transcripts/ana.txt --
ITEM   @ana
`;
const FULL_CAPABILITIES = {
  workspace: {
    applyEdit: true,
    workspaceEdit: { documentChanges: true, resourceOperations: ["create"] },
    codeLens: { refreshSupport: true },
    didChangeWatchedFiles: { dynamicRegistration: true },
  },
  window: { showDocument: { support: true } },
  textDocument: {
    synchronization: { dynamicRegistration: true },
    codeAction: { dynamicRegistration: true, codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } },
    hover: { contentFormat: ["markdown"] },
  },
};

const createRange = (line, start, end) => ({
  start: { line, character: start },
  end: { line, character: end },
});

async function startStudy(capabilities) {
  const resources = new AsyncDisposableStack();
  const directory = resources.use(createDiskFixture(readFixture(STUDY).files));
  const client = resources.use(
    startServer([], { requestHandlers: { "workspace/applyEdit": () => ({ applied: true }) } }),
  );
  await client.initialize(directory.root, capabilities, { initializationOptions: { debounceMs: 0 } });
  const getUri = (name) => toFileUri(directory.path(name));
  const request = (method, name, range = createRange(0, 0, 4)) =>
    client.request(`textDocument/${method}`, {
      textDocument: { uri: getUri(name) },
      range,
      position: range.start,
      context: { diagnostics: [], includeDeclaration: false },
    });
  return {
    directory,
    client,
    getUri,
    request,
    /** Runs the action with `title`, and returns the params of the server's requests by method. */
    async runAction(name, range, title) {
      const action = (await request("codeAction", name, range)).find((action) => action.title === title);
      const command = action.kind ? action.command : action;
      const startIndex = client.serverRequests.length;
      await client.request("workspace/executeCommand", command);
      return Object.fromEntries(
        client.serverRequests.slice(startIndex).map(({ method, params }) => [method, params]),
      );
    },
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}

Deno.test("a transcript in a client with all capabilities", async (t) => {
  await using study = await startStudy(FULL_CAPABILITIES);
  const { client, directory, getUri, request, runAction } = study;
  const transcript = "transcripts/ana.txt";
  const passage = { uri: getUri(transcript), range: createRange(0, 5, 20) };
  const cursor = createRange(0, 9, 9);
  await openDocument(client, directory.path(transcript));

  await t.step("the server registers a watcher, and a selector for the features that allow one", async () => {
    await client.waitForRequest("client/registerCapability", ({ registrations }) => registrations.length > 1);
    const methods = client.serverRequests.flatMap(({ params }) => params?.registrations ?? [])
      .filter(({ registerOptions }) => JSON.stringify(registerOptions).includes("**/transcripts/*.txt"))
      .map(({ method }) => method.split("/")[1]);
    assert.deepEqual(methods.sort(), [
      "codeAction",
      "didChange",
      "didChangeWatchedFiles",
      "didClose",
      "didOpen",
      "didSave",
    ]);
  });
  await t.step("hover shows the codes, memo and coder as text", async () => {
    assert.equal(
      (await request("hover", transcript, cursor)).contents.value,
      "**Trust** — a.syn:4\n\n**memo**: \\*Not\\* money.\n\n**coder**: second",
    );
    assert.equal(await request("hover", transcript), null);
  });
  await t.step("definition and references connect passages and items", async () => {
    assert.deepEqual(await request("definition", transcript, cursor), [{
      uri: getUri("a.syn"),
      range: createRange(3, 0, 9),
    }]);
    assert.deepEqual(await request("definition", "a.syn", createRange(4, 15, 15)), [passage]);
    assert.deepEqual(await request("references", "a.syn", createRange(5, 12, 12)), [{
      uri: getUri("a.syn"),
      range: createRange(5, 10, 15),
    }, passage]);
    assert.deepEqual(await request("references", transcript, cursor), [passage]);
    assert.deepEqual(await request("documentHighlight", transcript, cursor), [{ range: passage.range }]);
  });
  await t.step("coding sends the edit, and then selects the placeholder", async () => {
    const requests = await runAction(transcript, createRange(1, 4, 11), "Code this passage");
    assert.equal(
      requests["workspace/applyEdit"].edit.documentChanges[0].edits[0].newText,
      "\n\nITEM @ana\n    quote: takes years\n    code: <TODO>\nEND ITEM",
    );
    assert.deepEqual(requests["window/showDocument"], {
      uri: getUri("a.syn"),
      selection: createRange(12, 10, 16),
      takeFocus: true,
    });
  });
  await t.step(
    "a lens shows the codes, opens its item, and is refreshed after an edit of the items",
    async () => {
      const [{ range, command }] = await request("codeLens", transcript);
      assert.deepEqual([range, command.title], [passage.range, "Trust"]);
      await client.request("workspace/executeCommand", command);
      assert.deepEqual(client.serverRequests.at(-1).params.selection, createRange(3, 0, 0));
      await openDocument(
        client,
        directory.path("a.syn"),
        `${directory.read("a.syn")}\nITEM @ana\n    quote: takes years\n    code: Time\nEND ITEM\n`,
      );
      await client.waitForRequest("workspace/codeLens/refresh");
    },
  );
  await t.step(
    "the code of the last coded passage is offered first, and an item's own codes are not",
    async () => {
      assert.deepEqual(
        (await request("codeAction", transcript, createRange(0, 8, 13))).map(({ title }) => title),
        [
          "Code this passage",
          "Code as `Time`",
          "Code as `Trust`",
          "Add a code to “We share tools.”",
          "Add `Time` to “We share tools.”",
        ],
      );
      const requests = await runAction(transcript, cursor, "Add `Time` to “We share tools.”");
      assert.deepEqual(requests["workspace/applyEdit"].edit.documentChanges[0].edits, [{
        range: createRange(5, 15, 15),
        newText: ", Time",
      }]);
      assert.equal(requests["window/showDocument"], undefined);
    },
  );
  await t.step("a new annotation file is created before it is edited", async () => {
    const requests = await runAction("transcripts/bia.txt", createRange(0, 0, 4), "Code as `Time`");
    const [{ kind, uri }] = requests["workspace/applyEdit"].edit.documentChanges;
    assert.deepEqual([kind, uri], ["create", getUri("bia.syn")]);
  });
  await t.step(
    "an action is rejected after the transcript changed, and `range` does not count a BOM",
    async () => {
      const [{ command }] = await request("codeAction", transcript, createRange(1, 0, 2));
      await replaceDocumentText(client, directory.path(transcript), 2, `\ufeff${directory.read(transcript)}`);
      await assert.rejects(client.request("workspace/executeCommand", command), { code: -32801 });
      const requests = await runAction(transcript, createRange(1, 19, 30), "Code as `Time`");
      assert.match(JSON.stringify(requests["workspace/applyEdit"]), /range: 40-51\\n/);
    },
  );
  await t.step(
    "a .txt is not Synesis text, and outside a project it has no diagnostics or actions",
    async () => {
      const outside = "other/transcripts/ana.txt";
      await openDocument(client, directory.path(outside));
      const { params } = await client.waitFor(
        "textDocument/publishDiagnostics",
        ({ uri }) => uri === getUri(outside),
      );
      assert.deepEqual([
        params.diagnostics,
        await request("codeAction", outside),
        await request("codeLens", outside),
      ], [[], [], []]);
      for (const method of ["formatting", "semanticTokens/full", "documentSymbol", "completion", "rename"]) {
        assert.deepEqual([await request(method, outside), await request(method, "transcripts/bia.txt")], [
          null,
          null,
        ], method);
      }
    },
  );
});

Deno.test("a client without dynamic registration, action literals or showDocument gets the edit", async () => {
  await using study = await startStudy({ workspace: { applyEdit: true } });
  const requests = await study.runAction("transcripts/ana.txt", createRange(1, 0, 8), "Code this passage");
  assert.match(
    requests["workspace/applyEdit"].edit.changes[study.getUri("a.syn")][0].newText,
    /quote: It takes\n/,
  );
  assert.deepEqual(study.client.serverRequests.map(({ method }) => method), ["workspace/applyEdit"]);
});

Deno.test("a client without applyEdit gets the edit in the action", async () => {
  await using study = await startStudy({});
  const [{ edit }] = await study.request("codeAction", "transcripts/ana.txt", createRange(1, 0, 8));
  assert.match(edit.changes[study.getUri("a.syn")][0].newText, /quote: It takes\n/);
});
