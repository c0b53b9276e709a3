import assert from "node:assert/strict";
import { createMemoryFixture } from "../../testdata/support/fixture.ts";
import { buildConceptFixture, buildRoleFixture } from "../../testdata/support/hierarchies.ts";
import { getPreferredLabel } from "./codebook.ts";

Deno.test("getPreferredLabel() returns the LABEL PREFERRED term in NFC, or undefined if there is none", () => {
  const { concepts } = createMemoryFixture(buildRoleFixture([
    buildConceptFixture("Health", "also: wellbeing", "term: Carer's health"),
    buildConceptFixture("Cafe", "term: Cafe\u0301"),
    buildConceptFixture("Money", "also: cash"),
  ], [])).project.codebook;
  assert.deepEqual([...concepts.values()].map(getPreferredLabel), ["Carer's health", "Caf\u00e9", undefined]);
  assert.equal(getPreferredLabel(concepts.get("missing")), undefined);
});
