import assert from "node:assert/strict";
import { runSynesisSync } from "../../../testdata/support/cli.ts";

Deno.test("help-field lists the ten types, or describes one", () => {
  assert.equal(runSynesisSync(["help-field"]).stdout.trim().split("\n").length, 10);
  const { code, stdout } = runSynesisSync(["help-field", "Scale"]);
  assert.equal(code, 0);
  assert.match(stdout, /^Needs +FORMAT\nAllows +SCOPE$.*^Forbids +ARITY\s+RELATIONS\s+VALUES\s+ROLE\n\n/ms);
});

Deno.test("help-field exits with 1 for an unknown type", () => {
  const { code, stderr } = runSynesisSync(["help-field", "quote"]);
  assert.equal(code, 1);
  assert.match(stderr, /`quote` is not a field type.*QUOTATION/s);
});
