import assert from "node:assert/strict";
import { runSynesisSync } from "../../../testdata/support/cli.ts";
import { createDiskFixture, readFixture } from "../../../testdata/support/fixture.ts";

Deno.test("validate-template checks the template without its project", () => {
  using disk = createDiskFixture(readFixture("-- a.syn --\nnot a block\n").files);
  disk.write("bad.synt", disk.read("study.synt").replace("TYPE MEMO", "TYPE MEMMO"));
  const validateTemplate = (name) => runSynesisSync(["validate-template", name], { cwd: disk.root });

  assert.deepEqual(validateTemplate("study.synt"), { code: 0, stdout: "OK\n", stderr: "" });
  const { code, stdout } = validateTemplate("bad.synt");
  assert.equal(code, 1);
  assert.match(stdout, /--> bad.synt:19:17/);
  assert.doesNotMatch(stdout, /OK/);
  assert.deepEqual(validateTemplate("missing.synt"), {
    code: 2,
    stdout: "",
    stderr: "error: `missing.synt` does not exist\n",
  });
  assert.equal(validateTemplate("a.syn").code, 2);
});
