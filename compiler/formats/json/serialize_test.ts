import assert from "node:assert/strict";
import fc from "npm:fast-check@4.3.0";
import { serializeJson } from "./serialize.ts";

Deno.test("serializeJson() formats maps and iterators as JSON.stringify() formats objects and arrays", () => {
  const documents = fc.tuple(
    fc.array(fc.jsonValue({ maxDepth: 3 }), { maxLength: 35, size: "max" }),
    fc.jsonValue(),
  );
  fc.assert(
    fc.property(documents, ([list, leaf]) => {
      const document = new Map([["a", new Map([["list", list.values()], ["leaf", leaf]])], ["b", new Map()]]);
      assert.equal(
        [...serializeJson(document)].join(""),
        `${JSON.stringify({ a: { list, leaf }, b: {} }, null, 2)}\n`,
      );
    }),
    { seed: 1, numRuns: 30 },
  );
});
