import assert from "node:assert/strict";
import { uriToPath } from "./uris.ts";

Deno.test("uriToPath() returns the same path for equivalent percent-encodings", () => {
  for (
    const variants of [["c%3A/a", "c:/a"], ["c:/a%20b", "c:/a b"], ["c:/a+b", "c:/a%2Bb"], [
      "c:/é",
      "c:/%C3%A9",
      "c:/%c3%a9",
    ]]
  ) {
    assert.equal(new Set(variants.map((variant) => uriToPath(`file:///${variant}`))).size, 1, variants[0]);
  }
  assert.notEqual(uriToPath("file:///c:/a+b"), uriToPath("file:///c:/a%20b"));
});
