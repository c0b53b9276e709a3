import assert from "node:assert/strict";
import { runToCompletion } from "../../compiler/base/task.ts";
import { applyProtocolEdits } from "../../testdata/support/editing.ts";
import { createDiskFixture, readFixture } from "../../testdata/support/fixture.ts";
import {
  openDocument,
  replaceDocumentText,
  startInitializedServer,
  toFileUri,
} from "../../testdata/support/server.ts";
import { Client } from "../protocol/client.ts";
import { Session } from "./session.ts";

const UNIX_ONLY = { ignore: Deno.build.os === "windows" };
const PUBLISH_DIAGNOSTICS = "textDocument/publishDiagnostics";
const buildAnnotations = (lines) => `SOURCE @a\nEND SOURCE\nITEM @a\n    ${lines}\nEND ITEM\n`;
const ANNOTATIONS = buildAnnotations("code: Trust");
const CONCEPTS = "ONTOLOGY Trust\nEND ONTOLOGY\n";
const FULL_RANGE = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } };

const createProjectDirectory = (annotations = ANNOTATIONS, extraFiles = "") =>
  createDiskFixture(readFixture(`-- a.syn --\n${annotations}-- c.syno --\n${CONCEPTS}${extraFiles}`).files);
const createDocumentParams = (path, overrides = {}) => ({
  textDocument: { uri: toFileUri(path) },
  ...overrides,
});

/** Waits for diagnostics of `path` whose joined messages match `pattern`. */
const waitForMessages = (client, path, pattern) =>
  client.waitFor(
    PUBLISH_DIAGNOSTICS,
    ({ uri, diagnostics }) =>
      uri === toFileUri(path) && pattern.test(diagnostics.map((diagnostic) => diagnostic.message).join()),
  );

Deno.test("refresh requests are sent only when another file invalidates code lenses, semantic tokens or inlay hints", async () => {
  using directory = createProjectDirectory(ANNOTATIONS, "-- refs.bib --\n@book{a, year = 2020}\n");
  const refreshSupport = { refreshSupport: true };
  await using client = await startInitializedServer(directory.root, {
    workspace: { codeLens: refreshSupport, semanticTokens: refreshSupport, inlayHint: refreshSupport },
  });
  const [annotations, ontology, template] = ["a.syn", "c.syno", "study.synt"].map((name) =>
    directory.path(name)
  );
  for (const path of [annotations, ontology, template]) await openDocument(client, path);
  const collectRefreshesAfter = async (applyChange) => {
    await client.request("textDocument/codeLens", createDocumentParams(ontology));
    await client.request("textDocument/semanticTokens/full", createDocumentParams(annotations));
    await client.request("textDocument/inlayHint", createDocumentParams(annotations, { range: FULL_RANGE }));
    const startIndex = client.serverRequests.length;
    await applyChange();
    await client.request("synesis/validateWorkspace", {});
    return client.serverRequests.slice(startIndex).flatMap(({ method }) =>
      /^workspace\/(\w+)\/refresh$/.exec(method)?.[1] ?? []
    ).sort();
  };

  assert.deepEqual(
    await collectRefreshesAfter(() =>
      replaceDocumentText(client, annotations, 2, `# a comment\n${ANNOTATIONS}`)
    ),
    [],
  );
  assert.deepEqual(
    await collectRefreshesAfter(() => replaceDocumentText(client, annotations, 3, ANNOTATIONS + ANNOTATIONS)),
    ["codeLens"],
  );
  assert.deepEqual(await collectRefreshesAfter(() => directory.write("refs.bib", "@book{a, year = 1}")), [
    "inlayHint",
  ]);
  const textFieldTemplate = directory.read("study.synt").replace("code TYPE CODE", "code TYPE TEXT");
  assert.deepEqual(
    await collectRefreshesAfter(() => replaceDocumentText(client, template, 2, textFieldTemplate)),
    [
      "codeLens",
      "inlayHint",
      "semanticTokens",
    ],
  );
});

Deno.test("snapshots of projects that share a file have the same revision when an edit interrupts the task", () => {
  const manifest = 'PROJECT p\nTEMPLATE "study.synt"\nINCLUDE ANNOTATIONS "a.syn"\nEND PROJECT\n';
  using directory = createProjectDirectory(
    ANNOTATIONS,
    `-- one.synp --\n${manifest}-- two.synp --\n${manifest}`,
  );
  const annotations = directory.path("a.syn");
  for (const stepCount of [1, 2, 3, 4]) {
    const session = new Session(new Client());
    const task = session.createSnapshotsTask(() => session.findProjectPaths(annotations));
    for (let stepIndex = 0; stepIndex < stepCount; stepIndex++) assert.equal(task.next().done, false);
    session.openDocument({
      uri: toFileUri(annotations),
      languageId: "synesis",
      version: 1,
      text: "# edited",
    });
    assert.deepEqual(runToCompletion(task).map(({ project }) => project.files.get(annotations)!.text), [
      "# edited",
      "# edited",
    ]);
  }
});

Deno.test("a suggestion is updated when the file that defines it changes", async () => {
  using directory = createProjectDirectory(buildAnnotations("code: Kindnes"), "-- refs.bib --\n@book{z}\n");
  await using client = await startInitializedServer(directory.root);
  const [annotations, ontology] = [directory.path("a.syn"), directory.path("c.syno")];
  await openDocument(client, ontology);
  await waitForMessages(client, annotations, /Kindnes/);
  await replaceDocumentText(client, ontology, 2, CONCEPTS.replace("Trust", "Kindness"));
  await waitForMessages(client, annotations, /`Kindness`/);
});

Deno.test("validation uses the unsaved text of an open bibliography", async () => {
  using directory = createProjectDirectory(ANNOTATIONS, "-- refs.bib --\n@book{a}\n");
  await using client = await startInitializedServer(directory.root);
  const [annotations, bibliography] = [directory.path("a.syn"), directory.path("refs.bib")];
  await openDocument(client, bibliography, "@book{b,   year = 1}\n");
  await waitForMessages(client, annotations, /no entry `a`/);
  const options = { tabSize: 4, insertSpaces: true };
  assert.deepEqual(
    await client.request("textDocument/formatting", createDocumentParams(bibliography, { options })),
    [],
  );
  await client.notify("textDocument/didClose", createDocumentParams(bibliography));
  await waitForMessages(client, annotations, /^$/);
});

Deno.test("source.fixAll applies safe fixes to a fixpoint without modifying the server's buffer", async () => {
  const annotations = buildAnnotations("chain: Trust → enables → Trust");
  using directory = createProjectDirectory(annotations);
  await using client = await startInitializedServer(directory.root, {
    textDocument: { codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } } },
  });
  const path = directory.path("a.syn");
  await openDocument(client, path);
  const context = { only: ["source.fixAll"], diagnostics: [] };
  for (let requestIndex = 0; requestIndex < 2; requestIndex++) {
    const [{ edit }] = await client.request(
      "textDocument/codeAction",
      createDocumentParams(path, { range: FULL_RANGE, context }),
    );
    assert.equal(
      applyProtocolEdits(annotations, edit.changes[toFileUri(path)]),
      buildAnnotations("chain: Trust -> ENABLES -> Trust"),
    );
  }
});

Deno.test("a project with a symlink alias is searched and renamed once", UNIX_ONLY, async () => {
  using directory = createProjectDirectory();
  using linkDirectory = createDiskFixture([]);
  Deno.symlinkSync(directory.root, linkDirectory.path("study"));
  await using client = await startInitializedServer(linkDirectory.path("study"));
  const annotations = directory.path("a.syn");
  await openDocument(client, annotations, buildAnnotations("memo: no code any more"));
  await openDocument(client, directory.path("c.syno"));
  await waitForMessages(client, annotations, /^/);
  assert.equal((await client.request("workspace/symbol", { query: "Trust" })).length, 1);
  const { changes } = await client.request(
    "textDocument/rename",
    createDocumentParams(directory.path("c.syno"), {
      position: { line: 0, character: 10 },
      newName: "Faith",
    }),
  );
  assert.deepEqual(Object.keys(changes), [toFileUri(directory.path("c.syno"))]);
});

Deno.test("rename edits the unsaved text of the target of an included symlink", UNIX_ONLY, async () => {
  using directory = createProjectDirectory();
  const [annotations, target] = [directory.path("a.syn"), directory.path("target.txt")];
  Deno.renameSync(directory.path("c.syno"), target);
  Deno.symlinkSync(target, directory.path("c.syno"));
  await using client = await startInitializedServer(directory.root);
  const requestRename = () =>
    client.request(
      "textDocument/rename",
      createDocumentParams(annotations, { position: { line: 3, character: 12 }, newName: "Faith" }),
    );
  await openDocument(client, target);
  assert.equal(Object.keys((await requestRename()).changes).length, 2);
  await replaceDocumentText(client, target, 2, `# unsaved\n${CONCEPTS}`);
  assert.equal((await requestRename()).changes[toFileUri(target)][0].range.start.line, 1);
});
