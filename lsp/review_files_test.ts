import assert from "node:assert/strict";
import { createDiskFixture, readFixture } from "../testdata/support/fixture.ts";
import {
  openDocument,
  startInitializedServer,
  toFileUri,
  waitForDiagnosticsAfter,
} from "../testdata/support/server.ts";

const ITEM = "ITEM @a AS Trust\n    code: Trust\nEND ITEM\n";
const FIXTURE = `-- a.syn --
SOURCE @a
END SOURCE
${ITEM}-- b.syn --
${ITEM}-- c.syno --
ONTOLOGY Trust
    description: Reliance.
END ONTOLOGY
-- reviews/a.synr --
${ITEM.replace("code: Trust", "code: Trust, Care")}`;

async function openAndGetCodes(client, path) {
  const { diagnostics } = await waitForDiagnosticsAfter(client, path, () => openDocument(client, path));
  return diagnostics.map(({ code }) => code);
}

const createParams = (path, line, character) => ({
  textDocument: { uri: toFileUri(path) },
  position: { line, character },
});

Deno.test("a review file gets diagnostics, hover and rename from the nearest project", async () => {
  using directory = createDiskFixture(readFixture(FIXTURE).files);
  await using client = await startInitializedServer(undefined);
  const path = directory.path("reviews/a.synr");
  assert.deepEqual(await openAndGetCodes(client, path), ["SYNESIS_E004"]);
  const params = createParams(path, 1, 11);
  assert.match(JSON.stringify(await client.request("textDocument/hover", params)), /Reliance/);
  const edit = await client.request("textDocument/rename", { ...params, newName: "Faith" });
  assert.deepEqual(
    (edit.documentChanges?.map(({ textDocument }) => textDocument.uri) ?? Object.keys(edit.changes)).sort(),
    ["a.syn", "b.syn", "c.syno", "reviews/a.synr"].map((name) => toFileUri(directory.path(name))),
  );
});

Deno.test("E180 is published when the first item is in a closed file, and a label is not a symbol", async () => {
  using directory = createDiskFixture(readFixture(FIXTURE).files);
  await using client = await startInitializedServer(undefined);
  const path = directory.path("b.syn");
  assert.deepEqual(await openAndGetCodes(client, path), ["SYNESIS_E180"]);
  const params = { ...createParams(path, 0, 13), context: { includeDeclaration: true } };
  for (const method of ["hover", "definition", "references", "prepareRename"]) {
    assert.deepEqual(await client.request(`textDocument/${method}`, params) ?? [], [], method);
  }
});
