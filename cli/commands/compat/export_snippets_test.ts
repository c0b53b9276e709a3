import assert from "node:assert/strict";
import { runSynesisSync } from "../../../testdata/support/cli.ts";
import { createDiskFixture } from "../../../testdata/support/fixture.ts";

Deno.test("export-snippets writes a comment header and JSON to stdout or to --output", () => {
  using disk = createDiskFixture([]);
  const { stdout } = runSynesisSync(["export-snippets"]);
  const snippets = JSON.parse(stdout.replace(/^\/\/.*/gm, ""));
  assert.equal(Object.keys(snippets).length, 10);
  assert.deepEqual(snippets["FIELD SCALE"], {
    prefix: "field-scale",
    body: [
      "FIELD ${1:field_name} TYPE SCALE",
      "    SCOPE ${2|ITEM,SOURCE,ONTOLOGY|}",
      "    DESCRIPTION ${3:What this field records}",
      "    FORMAT [${4:1}..${5:5}]",
      "END FIELD",
      "$0",
    ],
    description: "A number within bounds",
  });
  assert.equal(runSynesisSync(["export-snippets", "-o", "new/a.code-snippets"], { cwd: disk.root }).code, 0);
  assert.equal(disk.read("new/a.code-snippets"), stdout);
});

Deno.test("export-snippets does not overwrite a template", () => {
  using disk = createDiskFixture([["study.synt", "mine"]]);
  assert.equal(runSynesisSync(["export-snippets", "-o", "study.synt"], { cwd: disk.root }).code, 2);
  assert.equal(disk.read("study.synt"), "mine");
});
