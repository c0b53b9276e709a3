import assert from "node:assert/strict";
import { HOVER_FIXTURE } from "../../testdata/support/feature_fixtures.ts";
import { createFeatureFixture } from "../../testdata/support/features.ts";
import { getInlayHints } from "./inlay_hints.ts";

Deno.test("getInlayHints() returns citations and ORDERED labels within the range", () => {
  const { context } = createFeatureFixture(HOVER_FIXTURE, { file: "a.syn" });
  const createLineRange = (from, to) => ({
    start: { line: from, character: 0 },
    end: { line: to, character: 0 },
  });
  const summarizeHints = (hints) =>
    hints.map(({ position, label }) => [position.line, position.character, label]);
  assert.deepEqual(summarizeHints(getInlayHints(context, createLineRange(0, 99))), [
    [0, 14, "Müller and Lima 2021"],
    [3, 12, "Müller and Lima 2021"],
    [6, 13, "Heavy"],
  ]);
  assert.deepEqual(summarizeHints(getInlayHints(context, createLineRange(5, 7))), [[6, 13, "Heavy"]]);
});
