import assert from "node:assert/strict";
import fc from "npm:fast-check@4.3.0";
import { TextIndex } from "./text_index.ts";

Deno.test("TextIndex.findIndex() returns the same offsets as indexOf()", () => {
  const textArbitrary = fc.string({
    unit: fc.constantFrom("a", "b", "abababab", "🌊"),
    maxLength: 200,
    size: "max",
  });
  fc.assert(
    fc.property(textArbitrary, fc.nat(400), fc.nat(40), fc.nat(400), (text, start, length, fromOffset) => {
      const textIndex = new TextIndex(text);
      const substring = text.slice(start, start + length);
      for (const query of [substring, `${substring}b`, `c${substring}`]) {
        assert.equal(textIndex.findIndex(query), text.indexOf(query));
        assert.equal(textIndex.findIndex(query, fromOffset), text.indexOf(query, fromOffset));
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
