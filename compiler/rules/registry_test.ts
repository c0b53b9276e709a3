import assert from "node:assert/strict";
import { readRuleSources } from "../../testdata/support/diagnostics.ts";
import { ALL_RULES } from "./registry.ts";

const RULE_MODULES = readRuleSources()
  .filter(({ path }) => !path.endsWith("_test.ts"))
  .map(({ path, text }) => ({ path, codes: text.match(/(?<=")[A-Z]\d{3}(?=")/g) ?? [] }))
  .filter(({ codes }) => codes.length > 0);

Deno.test("ALL_RULES contains the RULES of every module that declares a diagnostic code", async () => {
  for (const { path, codes } of RULE_MODULES) {
    const { RULES = [] } = await import(`./${path}`);
    assert.deepEqual(new Set(RULES.map(({ code }) => code)), new Set(codes), `RULES of ${path}`);
    assert.ok(RULES.every((rule) => ALL_RULES.includes(rule)), `${path} is missing from registry.ts`);
  }
});

Deno.test("ALL_RULES has exactly the diagnostic codes that the rule modules declare", () => {
  assert.deepEqual(
    new Set(ALL_RULES.map(({ code }) => code)),
    new Set(RULE_MODULES.flatMap(({ codes }) => codes)),
  );
});

Deno.test("rules that share a diagnostic code have the same severity, except for concept fields without roles", () => {
  for (const [code, rules] of Map.groupBy(ALL_RULES, ({ code }) => code)) {
    assert.equal(
      new Set(rules.map(({ severity }) => severity)).size,
      ["E101", "E102", "E112"].includes(code) ? 2 : 1,
      code,
    );
  }
});
