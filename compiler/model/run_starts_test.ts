import assert from "node:assert/strict";
import { fc, getFuzzParameters } from "../../testdata/support/mutations.ts";
import { findRunStarts, updateRunStarts } from "./run_starts.ts";

const findAllRunStarts = (nodes) => findRunStarts(nodes, 0, nodes.length);

Deno.test("findRunStarts() omits only items that follow an item of the same source", () => {
  const nodes = ["SOURCE a", "ITEM a", "ITEM a", "ITEM b", "filler", "ITEM b", "ITEM b"]
    .map((header) => header.split(" ")).map(([kind, nameText]) => ({ kind, nameText }));
  assert.deepEqual(findAllRunStarts(nodes), [0, 1, 3, 4, 5]);
});

Deno.test("updateRunStarts() equals findRunStarts() on the edited nodes", () => {
  const nodes = fc.array(
    fc.record({
      kind: fc.constantFrom("ITEM", "ITEM", "ITEM", "SOURCE"),
      nameText: fc.constantFrom("a", "b"),
    }),
  );
  const property = fc.property(nodes, fc.nat(10), fc.nat(3), nodes, (before, index, removedCount, added) => {
    const after = before.toSpliced(index, removedCount, ...added);
    assert.deepEqual(updateRunStarts(before, findAllRunStarts(before), after), findAllRunStarts(after));
  });
  fc.assert(property, getFuzzParameters(500));
});
