import assert from "node:assert/strict";
import { createDiskFixture, readFixture } from "../../testdata/support/fixture.ts";
import { toFileUri } from "../../testdata/support/server.ts";
import { getSemanticTokens } from "../features/semantic_tokens.ts";
import { Client } from "../protocol/client.ts";
import { getEarlyDiagnostics } from "./early_diagnostics.ts";
import { Session } from "./session.ts";

const ANNOTATIONS = "SOURCE @a\nEND SOURCE\nITEM @a\n    code: Trust\nno colon\nEND ITEM\n";

/** Opens `a.syn` in a project whose other file has a comment of `commentLength` characters. */
function openProject(commentLength) {
  const directory = createDiskFixture(
    readFixture(`-- a.syn --\n${ANNOTATIONS}-- b.syn --\n#${"x".repeat(commentLength)}\n`).files,
  );
  const session = new Session(new Client());
  const textDocument = { uri: toFileUri(directory.path("a.syn")), version: 1, text: ANNOTATIONS };
  const path = session.openDocument(textDocument);
  return {
    session,
    textDocument,
    path,
    projectPath: directory.path("study.synp"),
    [Symbol.dispose]: () => directory[Symbol.dispose](),
  };
}

Deno.test("a document of a large project gets its syntax errors until the project is checked", () => {
  using fixture = openProject(5e6);
  const { session, path, projectPath } = fixture;
  const diagnostics = getEarlyDiagnostics(session, path).map(({ diagnostic }) => diagnostic);
  assert.deepEqual(diagnostics.map(({ file, start, end }) => file.slice({ start, end })), ["no colon"]);
  const checkedDiagnostics = session.workspace.getSnapshot(projectPath).diagnostics.get(path);
  assert.deepEqual(checkedDiagnostics.filter(({ rule }) => rule === diagnostics[0].rule), diagnostics);
  assert.deepEqual(getEarlyDiagnostics(session, path), []);
});

Deno.test("a document of a small project gets no early diagnostics", () => {
  using fixture = openProject(10);
  assert.deepEqual(getEarlyDiagnostics(fixture.session, fixture.path), []);
});

Deno.test("a request with scope `file` parses only its document, and returns the tokens of the loaded project", async () => {
  using fixture = openProject(10);
  const { session, path } = fixture;
  const previewContext = await session.createRequestContext(fixture, undefined, "file");
  assert.deepEqual([...previewContext.project.dataFiles.keys()], [path]);
  const context = await session.createRequestContext(fixture);
  assert.equal(context.project.dataFiles.size, 2);
  assert.equal(context.project.dataFiles.get(path), previewContext.project.dataFiles.get(path));
  assert.deepEqual(getSemanticTokens(previewContext), getSemanticTokens(context));
});
