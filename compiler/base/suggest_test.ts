import assert from "node:assert/strict";
import { findClosestName } from "./suggest.ts";

const SHORT_NAME_LIST = ["Social_Cohesion", "Trust", "Coesão", "Risk_Perception", "Cost"];
const LONG_NAME_LIST = [
  ...Array.from({ length: 3000 }, (_, index) => `Social_Factor_${index}`),
  ...SHORT_NAME_LIST,
];

Deno.test("findClosestName() matches typos, substrings and case or accent variants in short and long lists", () => {
  for (const names of [SHORT_NAME_LIST, LONG_NAME_LIST]) {
    assert.equal(findClosestName("Social_Cohesoin", names), "Social_Cohesion");
    assert.equal(findClosestName("Cohesion", names), "Social_Cohesion");
    assert.equal(findClosestName("risk perception", names), "Risk_Perception");
    assert.equal(findClosestName("coesao", names), "Coesão");
    assert.equal(findClosestName("Turst", names), "Trust");
    assert.equal(findClosestName("Weather", names), undefined);
  }
  assert.equal(findClosestName("Socail_Factor_2041", LONG_NAME_LIST), "Social_Factor_2041");
});
