import assert from "node:assert/strict";
import fc from "npm:fast-check@4.3.0";
import { createMemoryFixture } from "../../testdata/support/fixture.ts";
import {
  buildConceptFixture,
  buildHierarchyFixture,
  buildRoleFixture,
  buildSourceFixture,
  SHAPES,
} from "../../testdata/support/hierarchies.ts";
import { computeSubtreeCounts } from "./subtree.ts";

Deno.test("computeSubtreeCounts() equals a traversal from each concept on arbitrary graphs", () => {
  const cases = fc.integer({ min: 1, max: 12 }).chain((size) => {
    const createIndexArbitrary = (minLength) => fc.uniqueArray(fc.nat(size - 1), { minLength, maxLength: 2 });
    return fc.tuple(
      fc.array(createIndexArbitrary(0), { minLength: size, maxLength: size }),
      fc.array(createIndexArbitrary(1)),
      fc.boolean(),
    );
  });
  fc.assert(
    fc.property(cases, ([parents, items, isAcyclic]) => {
      if (isAcyclic) {
        parents = parents.map((parentIndices, child) => parentIndices.filter((parent) => parent < child));
      }
      const { project } = createMemoryFixture(buildHierarchyFixture(parents, items));
      for (const [key, counts] of computeSubtreeCounts(project)) {
        const subtree = project.codebook.graph.collectSubtree(key);
        assert.equal(counts.descendants, subtree.size - 1);
        assert.equal(counts.items, project.findItemsUsing(new Set([key])).length);
        assert.equal(counts.itemsSubtree, project.findItemsUsing(subtree).length);
      }
      assert.equal(computeSubtreeCounts(project).size, parents.length);
    }),
    { seed: 7, numRuns: 150 },
  );
});

for (const [name, shape] of Object.entries(SHAPES)) {
  Deno.test(`computeSubtreeCounts() counts a ${name} of 5,002 concepts`, () => {
    const items = Array.from({ length: 1500 }, (_, index) => [5001, index]);
    const counts = computeSubtreeCounts(
      createMemoryFixture(buildHierarchyFixture(shape(5002), items)).project,
    );
    const { descendants, itemsSubtree } = counts.get("c0");
    assert.deepEqual([descendants, itemsSubtree], [5001, 1500]);
    assert.equal(counts.get("c3000").descendants, name === "cycle" ? 5001 : 2001);
  });
}

Deno.test("computeSubtreeCounts() resolves aliases and follows parent chains", () => {
  const { project } = createMemoryFixture(buildRoleFixture(
    [
      buildConceptFixture("Bicycle", "parent: Bicycle -> Vehicle"),
      buildConceptFixture("Bike", "use: Bicycle"),
    ],
    [buildSourceFixture("ana", "code: Bike, Bicycle", "chain: Bike -> MEETS -> Rain")],
  ));
  assert.deepEqual(Object.fromEntries(computeSubtreeCounts(project)), {
    bicycle: { children: 0, descendants: 0, items: 2, itemsSubtree: 2, grounded: true },
    vehicle: { children: 1, descendants: 1, items: 0, itemsSubtree: 2, grounded: true },
  });
});
