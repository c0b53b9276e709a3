import assert from "node:assert/strict";
import { CONCEPT_FIXTURE } from "../../testdata/support/feature_fixtures.ts";
import { createFeatureFixture } from "../../testdata/support/features.ts";
import { getCodeLenses } from "./code_lenses.ts";

Deno.test("getCodeLenses() counts each concept's uses, including chains", () => {
  assert.deepEqual(
    getCodeLenses(createFeatureFixture(CONCEPT_FIXTURE).context).map(({ command }) => command.title),
    [
      "0 uses",
      "2 uses",
    ],
  );
});
