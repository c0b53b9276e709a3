/**
 * Tests the installed server with Neovim. `synesis` and `nvim` must be on the PATH.
 *
 * @module
 */

import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { createDiskFixture, readFixture } from "../support/fixture.ts";

const STUDY = `
-- codes.syno --
ONTOLOGY Care_Work
    description: Looking after others
END ONTOLOGY
ONTOLOGY Trust
    description: Relying on others
END ONTOLOGY
ONTOLOGY 𠮷é
    description: A name whose length depends on how it is counted
END ONTOLOGY
-- notes/ana.syn --
SOURCE @ana
END SOURCE
ITEM @ana
    quote: It takes years.
    code: 𠮷é, Turst
    chain: Care_Work -> ENABLES -> 𠮷é
END ITEM
-- notes/joão.syn --
SOURCE @joão
END SOURCE
ITEM @joão
    quote: Trust is a word here.
    chain: 𠮷é -> LIMITS -> Trust
END ITEM
-- transcripts/bia.txt --
Bia: 𠮷é lent me a spade.
Then we shared the seeds.
`;

/** Returns the Lua snippet of docs/editors.md, so that the test covers the documented configuration. */
function readDocumentedConfig() {
  const manual = Deno.readTextFileSync(new URL("../../docs/editors.md", import.meta.url));
  return /```lua\n([^]*?)```/.exec(manual)[1];
}

Deno.test("the server works in Neovim when the directory name has a space and an accent", async (t) => {
  const { files } = readFixture(STUDY);
  using study = createDiskFixture(files, "synesis análise ");
  using home = createDiskFixture([["init.lua", readDocumentedConfig()]]);
  const script = fileURLToPath(new URL("neovim.lua", import.meta.url));
  const { success, stdout, stderr } = await new Deno.Command("nvim", {
    args: ["--headless", "-n", "-i", "NONE", "-u", home.path("init.lua"), "-S", script],
    cwd: study.root,
    env: Object.fromEntries(
      ["CONFIG", "DATA", "STATE", "CACHE"].map((kind) => [`XDG_${kind}_HOME`, home.root]),
    ),
    signal: AbortSignal.timeout(120_000),
  }).output();
  assert.ok(success, new TextDecoder().decode(stderr));
  const actual = JSON.parse(new TextDecoder().decode(stdout));

  await t.step("diagnostics have exact ranges after open and change, and clear after a fix", () => {
    assert.deepEqual([actual.on_open, actual.on_typing], [["SYNESIS_E004 Turst"], ["SYNESIS_E010 HELPS"]]);
  });
  await t.step(
    "a quick fix corrects a misspelled code",
    () => assert.equal(actual.fixed, "    code: 𠮷é, Trust"),
  );
  await t.step("completion includes the concept", () => assert.ok(actual.completions.includes("Care_Work")));
  await t.step("definition opens the ontology", () => assert.equal(actual.definition, "ONTOLOGY Trust"));
  await t.step("coding a selection creates the source's file, and moves the cursor to the code", () => {
    assert.equal(actual.cursor, "bia.syn <TODO>");
    assert.equal(
      study.read("notes/bia.syn").trimEnd(),
      "SOURCE @bia\nEND SOURCE\n\nITEM @bia\n    quote:\n        lent me a spade.\n        Then we shared\n    code: Care_Work\nEND ITEM",
    );
    assert.match(study.read("study.synp"), /INCLUDE ANNOTATIONS "notes\/bia.syn"/);
  });
  await t.step("definition goes from the quotation to the passage, which has a lens", () => {
    assert.deepEqual([actual.passage, actual.lenses], ["bia.txt lent me a spade.", ["Care_Work"]]);
  });
  await t.step("rename changes every file, but not free text", () => {
    const assertReplaced = (name, from, to) =>
      assert.equal(study.read(name), files.get(name).replace(from, to));
    assertReplaced("codes.syno", "Trust", "Confiança");
    assertReplaced("notes/ana.syn", "Turst", "Confiança");
    assertReplaced("notes/joão.syn", "-> Trust", "-> Confiança");
  });
});
