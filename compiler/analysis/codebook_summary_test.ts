import assert from "node:assert/strict";
import { createMemoryFixture } from "../../testdata/support/fixture.ts";
import {
  buildConceptFixture,
  buildHierarchyFixture,
  buildRoleFixture,
  buildSourceFixture,
  SHAPES,
} from "../../testdata/support/hierarchies.ts";
import { formatCodebookSummary } from "./codebook_summary.ts";

const getSummaryLines = (text) => formatCodebookSummary(createMemoryFixture(text).project, "en");

Deno.test("formatCodebookSummary() counts aliases separately from concepts, and counts each role", () => {
  const concepts = [
    buildConceptFixture("vehicle"),
    buildConceptFixture("bicycle", "kind_of: vehicle", "also: cycle, push bike"),
    buildConceptFixture("tram", "kind_of: vehicle"),
    buildConceptFixture("wheel", "part_of: bicycle"),
    buildConceptFixture("bike", "use: bicycle"),
  ];
  assert.deepEqual(
    getSummaryLines(
      buildRoleFixture(concepts, [buildSourceFixture("ana", "code: bike, bicycle", "code: wheel")]),
    ),
    [
      "Structure: multi-relation taxonomy",
      "Concepts: 4",
      "Aliases: 1",
      "Active codes: 2",
      "With LABEL PREFERRED: 0",
      "With LABEL ALTERNATIVE: 1",
      "With NOTE DEFINITION: 0",
      "With NOTE USAGE: 0",
      "With HIERARCHY KIND: 2",
      "With HIERARCHY PART: 1",
      "Top concepts: 1",
      "Greatest KIND depth: 1",
      "Cycles: 0",
      "Ungrounded concepts: 1",
    ],
  );
});

Deno.test("formatCodebookSummary() classifies the structure by the declared edge types", () => {
  const getStructureLine = (...fields) =>
    getSummaryLines(buildRoleFixture([buildConceptFixture("a"), buildConceptFixture("b", ...fields)], []))[0];
  assert.equal(getStructureLine(), "Structure: flat list");
  assert.equal(getStructureLine("parent: b -> a"), "Structure: taxonomy");
  assert.equal(getStructureLine("part_of: a"), "Structure: partitive hierarchy");
});

Deno.test("formatCodebookSummary() reports the depth and cycle count of graphs with 5,002 concepts", () => {
  const getDepthAndCycleLines = (shape) =>
    getSummaryLines(buildHierarchyFixture(shape(5002), [[5001]])).slice(-3, -1);
  assert.deepEqual(getDepthAndCycleLines(SHAPES.chain), ["Greatest KIND depth: 5001", "Cycles: 0"]);
  assert.deepEqual(getDepthAndCycleLines(SHAPES.ladder), ["Greatest KIND depth: 3334", "Cycles: 0"]);
  assert.deepEqual(getDepthAndCycleLines(SHAPES.cycle), ["Greatest KIND depth: 0", "Cycles: 1"]);
});
