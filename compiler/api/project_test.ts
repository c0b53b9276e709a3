import assert from "node:assert/strict";
import { createDiskFixture, DEFAULT_TEMPLATE } from "../../testdata/support/fixture.ts";
import { openProject } from "./project.ts";

Deno.test("reload() returns true after a transcript is edited or added", async () => {
  using disk = createDiskFixture([
    ["p.synp", 'PROJECT p\nTEMPLATE "t.synt"\nINCLUDE ANNOTATIONS "a.syn"\nEND PROJECT\n'],
    ["t.synt", DEFAULT_TEMPLATE],
    ["a.syn", "SOURCE @a\nEND SOURCE\nITEM @a\n    quote: We met.\nEND ITEM\n"],
    ["transcripts/a.txt", "We met."],
  ]);
  const project = await openProject(disk.path("p.synp"));
  const hasMismatch = () => project.diagnostics.some(({ code }) => code.endsWith("X060"));
  assert.deepEqual([hasMismatch(), await project.reload()], [false, false]);
  Deno.writeTextFileSync(disk.path("transcripts/a.txt"), "We never spoke.");
  assert.deepEqual([await project.reload(), hasMismatch()], [true, true]);
  Deno.writeTextFileSync(disk.path("transcripts/b.txt"), "Hello.");
  assert.equal(await project.reload(), true);
});
