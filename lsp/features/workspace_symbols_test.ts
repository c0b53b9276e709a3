import assert from "node:assert/strict";
import { CONCEPT_FIXTURE } from "../../testdata/support/feature_fixtures.ts";
import { createFeatureFixture } from "../../testdata/support/features.ts";
import { findWorkspaceSymbols } from "./workspace_symbols.ts";

Deno.test("findWorkspaceSymbols() ignores case and accents", () => {
  const { context } = createFeatureFixture(CONCEPT_FIXTURE);
  assert.deepEqual(
    findWorkspaceSymbols([context.project], "coesao", context.client).map(({ name }) => name),
    [
      "Coesão_Social",
    ],
  );
  assert.deepEqual(findWorkspaceSymbols([context.project], "cos", context.client).map(({ name }) => name), [
    "Cost",
    "Coesão_Social",
  ]);
});

Deno.test("findWorkspaceSymbols() ignores optional combining marks, but not required ones", () => {
  const concepts = ["שָׁלוֹם", "ガス", "カス"].map((name) => `ONTOLOGY ${name}\nEND ONTOLOGY\n`);
  const { context } = createFeatureFixture(`-- c.syno --\n$0${concepts.join("")}`);
  const findNames = (text) =>
    findWorkspaceSymbols([context.project], text, context.client).map(({ name }) => name);
  assert.deepEqual(["שלום", "ｶﾞｽ"].map(findNames), [["שָׁלוֹם"], ["ガス"]]);
});
