import assert from "node:assert/strict";
import { runSynesisSync } from "../../testdata/support/cli.ts";

Deno.test("explain accepts a diagnostic code case-insensitively, with or without its prefix", () => {
  assert.equal(
    runSynesisSync(["explain", "synesis_e030"]).stdout,
    `SYNESIS_E030 (error): A number outside the scale

A value beyond the bounds of \`FORMAT\` would distort every average made from the
field.

Given
  study.synt
    FIELD effort TYPE SCALE
        SCOPE ITEM
        FORMAT [1..5]
    END FIELD

Wrong
  notes.syn
    ITEM @ana
        quote: We share the tools.
        effort: 44
    END ITEM

Right
  notes.syn
    ITEM @ana
        quote: We share the tools.
        effort: 4
    END ITEM
`,
  );
  assert.match(
    runSynesisSync(["explain", "E004", "--lang", "pt"]).stdout,
    /^SYNESIS_E004 \(aviso\): Código sem/,
  );
});

Deno.test("explain accepts a field type, and lists every topic if it has no operand", () => {
  assert.match(
    runSynesisSync(["explain", "chain"]).stdout,
    /^CHAIN: .*^Needs +ARITY$.*^ +RELATIONS$.*^Forbids/ms,
  );
  assert.match(runSynesisSync(["explain"]).stdout, /^E001 .*^X001 .*^TOPIC /ms);
});

Deno.test("explain suggests a code with the same number, or a similar type", () => {
  for (
    const [topic, expectedHint] of [["W004", "`E004`?"], ["x1", "`X001`?"], ["chian", "`CHAIN`?"], [
      "E999",
      "lists",
    ]]
  ) {
    const { code, stderr } = runSynesisSync(["explain", topic]);
    assert.equal(code, 2);
    assert(stderr.includes(expectedHint), stderr);
  }
});
