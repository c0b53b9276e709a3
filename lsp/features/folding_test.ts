import assert from "node:assert/strict";
import { OUTLINE_FIXTURE } from "../../testdata/support/feature_fixtures.ts";
import { createFeatureFixture } from "../../testdata/support/features.ts";
import { getFoldingRanges } from "./folding.ts";

Deno.test("getFoldingRanges() covers blocks, multiline values and consecutive comments", () => {
  assert.deepEqual(
    getFoldingRanges(createFeatureFixture(OUTLINE_FIXTURE).context).map((entry) =>
      `${entry.startLine}-${entry.endLine}${entry.kind ?? ""}`
    ),
    [
      "2-5",
      "3-4",
      "8-9",
      "10-11comment",
    ],
  );
});
