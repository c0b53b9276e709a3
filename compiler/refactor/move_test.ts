import assert from "node:assert/strict";
import { getEditedTexts } from "../../testdata/support/edits.ts";
import { createMemoryFixture, DEFAULT_TEMPLATE } from "../../testdata/support/fixture.ts";
import { moveConcepts } from "./recoding.ts";

/** `;` separates concepts, and `|` the name and the fields of one. */
const formatOntology = (concepts: string) =>
  concepts.split(";").map((concept) => `ONTOLOGY ${concept.replaceAll("|", "\n  ")}\nEND ONTOLOGY\n`).join(
    "",
  );

function applyMove(concepts: string, code: string, parent: string, template = DEFAULT_TEMPLATE) {
  const { project } = createMemoryFixture(
    `-- t.synt --\n${template}-- c.syno --\n${formatOntology(concepts)}`,
  );
  return getEditedTexts(moveConcepts(project, [code], parent))["c.syno"];
}

Deno.test("moveConcepts() keeps an edge that only the cut chain stated", () => {
  assert.equal(
    applyMove("A|parent: A -> B -> C # why;B;C;P", "a", "p"),
    formatOntology("A|parent: A -> P # why|parent: B -> C;B;C;P"),
  );
});

Deno.test("moveConcepts() writes the declared relation, and replaces a placeholder", () => {
  const template = DEFAULT_TEMPLATE.replace(
    "ONTOLOGY ARITY >= 2",
    "ONTOLOGY ARITY >= 2\nRELATIONS\nIS_A: a kind of\nEND RELATIONS\n",
  );
  assert.equal(
    applyMove("A|parent: <TODO>;P", "A", "P", template),
    formatOntology("A|parent: A -> IS_A -> P;P"),
  );
});

Deno.test("moveConcepts() rejects a cycle, an undefined concept and a template without a parent field", () => {
  assert.throws(() => applyMove("A;B|parent: B -> A", "A", "B"), /lies below it/);
  assert.throws(() => applyMove("A;B|parent: B -> U", "A", "U"), /no `ONTOLOGY` block/);
  assert.throws(
    () => applyMove("A;B", "A", "B", DEFAULT_TEMPLATE.replaceAll("parent", "path2")),
    /no field for/,
  );
});
