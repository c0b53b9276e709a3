import assert from "node:assert/strict";
import { formatItemFields } from "../../../testdata/support/diagnostics.ts";
import { createMemoryFixture, DEFAULT_TEMPLATE } from "../../../testdata/support/fixture.ts";

Deno.test("a bundle of three fields is reported if any one member occurs less often", () => {
  const template = DEFAULT_TEMPLATE.replace(
    "OPTIONAL quote, memo, code,",
    "REQUIRED BUNDLE quote, memo, mood\nOPTIONAL code,",
  )
    .replace("path, mood,", "path,");
  const bundleLines = ["quote: a", "memo: b", "mood: 1"];
  const countDiagnostics = (lines) =>
    createMemoryFixture(`-- t.synt --\n${template}-- a.syn --\n${formatItemFields(...lines)}`).diagnostics
      .length;
  assert.equal(countDiagnostics([...bundleLines, ...bundleLines]), 0);
  for (const omittedLine of bundleLines) {
    assert.equal(
      countDiagnostics([...bundleLines, ...bundleLines.filter((line) => line !== omittedLine)]),
      1,
      omittedLine,
    );
  }
});
