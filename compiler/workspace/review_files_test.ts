import assert from "node:assert/strict";
import { createMemoryFixture } from "../../testdata/support/fixture.ts";
import { findNameAt } from "../model/symbol_index.ts";
import { renameSymbol } from "../refactor/rename.ts";

const ITEM = "ITEM @a AS fog\n    code: Trust\nEND ITEM\n";

function createStudy() {
  const study = createMemoryFixture(`-- a.syn --
SOURCE @a
    colour: red
END SOURCE
${ITEM}-- c.syno --
ONTOLOGY Trust
END ONTOLOGY
-- a.synr --
${ITEM}`);
  return { study, getReview: () => study.workspace.getSnapshot(study.path("a.synr")) };
}

Deno.test("a review file's snapshot has only its own diagnostics, and follows edits to the ontology", () => {
  const { study, getReview } = createStudy();
  const getCodes = () => [...getReview().diagnostics.values()].flat().map(({ rule }) => rule.code);
  assert.deepEqual(getCodes(), []);
  study.workspace.vfs.open(study.path("c.syno"), "ONTOLOGY Care\nEND ONTOLOGY\n");
  assert.deepEqual(getCodes(), ["E004"]);
  study.workspace.vfs.open(study.path("a.synr"), ITEM + ITEM);
  assert.deepEqual(getCodes(), ["E004", "E180", "E004"]);
});

Deno.test("a review file's items are not counted, and a rename from it covers the project too", () => {
  const { study, getReview } = createStudy();
  const { project } = getReview();
  assert.deepEqual([project.items.length, project.useCounts.get("trust")], [1, 1]);
  const name = findNameAt(project, study.path("a.synr"), ITEM.indexOf("Trust"));
  const { edits } = renameSymbol([project, study.project], name, "Faith");
  assert.deepEqual(edits.map(({ file }) => file.path).sort(), ["a.syn", "a.synr", "c.syno"].map(study.path));
});
