import assert from "node:assert/strict";
import fc from "npm:fast-check@4.3.0";
import { Hierarchy } from "./hierarchy.ts";

Deno.test("isDescendant() and buildDescendantIndex() agree with a naive recursive search", () => {
  const keys = [..."abcdefgh"];
  const key = fc.constantFrom(...keys);
  fc.assert(
    fc.property(fc.array(fc.tuple(key, key), { maxLength: 14, size: "max" }), (pairs) => {
      const edges = pairs.filter(([child, parent]) => child < parent);
      const hierarchy = new Hierarchy();
      for (const [child, parent] of edges) hierarchy.add({ child, parent });
      const isDescendantNaive = (descendant, ancestor) =>
        edges.some(([child, parent]) =>
          child === descendant && (parent === ancestor || isDescendantNaive(parent, ancestor))
        );
      const isDescendantIndexed = hierarchy.buildDescendantIndex();
      for (const descendant of keys) {
        for (const ancestor of keys) {
          assert.equal(hierarchy.isDescendant(descendant, ancestor), isDescendantNaive(descendant, ancestor));
          assert.equal(isDescendantIndexed(descendant, ancestor), isDescendantNaive(descendant, ancestor));
        }
      }
    }),
    { seed: 7, numRuns: 300 },
  );
});
