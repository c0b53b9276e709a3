import assert from "node:assert/strict";
import {
  buildBlockFixture,
  buildItemsFixture,
  buildTemplateFixture,
  exportSheetRows,
} from "../../../testdata/support/exports.ts";

const formatOntologyFile = (...blocks: string[]) => `-- a.syno --\n${blocks.join("")}`;

Deno.test("source keys that differ only in case count as one source", async () => {
  const project = buildItemsFixture(["code: A"]) + buildBlockFixture("ITEM @ANA", "code: A") +
    formatOntologyFile(buildBlockFixture("ONTOLOGY A"));
  assert.deepEqual((await exportSheetRows(project)).code_frequency[1], ["a", 2, "@ana"]);
});

Deno.test("the topics sheet includes every TOPIC field", async () => {
  const { topics } = await exportSheetRows(
    buildTemplateFixture(["room TOPIC ONTOLOGY", "metal TOPIC ONTOLOGY"]) +
      formatOntologyFile(buildBlockFixture("ONTOLOGY Pan", "room: Yard", "metal: Tin")),
  );
  assert.deepEqual(topics, [["topic", "concept"], ["Tin", "pan"], ["Yard", "pan"]]);
});
