import assert from "node:assert/strict";
import { Client } from "../../lsp/protocol/client.ts";
import { runSynesisSync } from "../../testdata/support/cli.ts";
import { readTree } from "../../testdata/support/faulty_file_system.ts";
import { createDiskFixture, readFixture } from "../../testdata/support/fixture.ts";
import { Workspace } from "../workspace/workspace.ts";
import { renameSymbol } from "./rename.ts";

function createStudy() {
  const disk = createDiskFixture(
    readFixture(`-- a.syn --
SOURCE @ana
END SOURCE
SOURCE @bo
END SOURCE
SOURCE @di
END SOURCE
-- transcripts/ana.txt --
Ana speaks.
-- transcripts/BO.txt --
Bo speaks.
-- transcripts/orphan.txt --
Nobody speaks.
`).files,
  );
  const renameSource = (key, name) =>
    renameSymbol([new Workspace().getProject(disk.path("study.synp"))], { kind: "source", key }, name);
  return { ...disk, renameSource };
}

Deno.test("synesis rename moves a transcript with its source, and a dry run only shows the move", () => {
  using study = createStudy();
  const runRename = (...args) => runSynesisSync(["rename", ...args], { cwd: study.root }).stdout;
  assert.match(
    runRename("@bo", "@cy", "--dry-run"),
    /rename from transcripts\/BO.txt\nrename to transcripts\/cy.txt/,
  );
  assert.match(runRename("@bo", "@cy"), /renamed transcripts\/BO.txt → transcripts\/cy.txt/);
  runRename("@ana", "@bo");
  assert.deepEqual(readTree(study.path("transcripts")), {
    "bo.txt": "Ana speaks.\n",
    "cy.txt": "Bo speaks.\n",
    "orphan.txt": "Nobody speaks.\n",
  });
});

Deno.test("renameSymbol() rejects a key whose transcript exists, and moves nothing for a change of case", () => {
  using study = createStudy();
  for (const key of ["ana", "di"]) {
    assert.throws(() => study.renameSource(key, "Orphan"), /orphan.txt` exists/);
  }
  assert.deepEqual([study.renameSource("ana", "Ana").moves, study.renameSource("di", "ed").moves], [[], []]);
});

Deno.test("Client converts a move to a resource operation, or throws if they are unsupported", () => {
  using study = createStudy();
  const { edits, moves } = study.renameSource("ana", "cy");
  const toEdit = (workspaceEdit) =>
    new Client({ workspace: { workspaceEdit } }).toWorkspaceEdit(edits, moves);
  const { kind, oldUri, newUri } = toEdit({ documentChanges: true, resourceOperations: ["rename"] })
    .documentChanges.at(-1);
  assert.deepEqual([kind, oldUri.slice(-19), newUri.slice(-18)], [
    "rename",
    "transcripts/ana.txt",
    "transcripts/cy.txt",
  ]);
  assert.throws(() => toEdit({ documentChanges: true }), /synesis rename/);
});
