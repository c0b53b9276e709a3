import assert from "node:assert/strict";
import {
  buildBlockFixture,
  buildItemsFixture,
  buildTemplateFixture,
  exportCsvRows,
  getColumnCells,
} from "../../../testdata/support/exports.ts";
import { createMemoryFixture } from "../../../testdata/support/fixture.ts";
import { buildBlockTables, computeMinItemRowCount } from "./blocks.ts";

const formatOntologyFile = (...blocks: string[]) => `-- a.syno --\n${blocks.join("")}`;

Deno.test("numeric-looking text is exported unchanged", async () => {
  const texts = ["3 people", "05/03/2024", "007", "1.10", "-0", "12345678901234567890", "1.5"];
  const project = buildItemsFixture(texts.map((text) => `day: ${text}`));
  assert.deepEqual(getColumnCells((await exportCsvRows(project)).items, "day"), [texts.join(";")]);
});

Deno.test("a repeated CODE field exports each code once, with the bundled value of its occurrence", async () => {
  const project = buildTemplateFixture(["tag CODE ITEM", "why MEMO ITEM", "code CODE ONTOLOGY"], {
    ITEM: "OPTIONAL BUNDLE tag, why",
  }) +
    buildItemsFixture(["tag: A, B", "why: one", "tag: C", "why: two"]) +
    formatOntologyFile(buildBlockFixture("ONTOLOGY A", "code: X, Y", "code: Z"));
  const rows = (await exportCsvRows(project)).items.slice(1).map((row) => row.slice(1, 3));
  assert.deepEqual(rows, [["A", "one"], ["B", "one"], ["C", "two"]]);
});

Deno.test("the triples of every CHAIN field are exported in template order", async () => {
  const project = buildItemsFixture(["path: C -> D", "chain: A -> LIMITS -> B"]);
  assert.deepEqual(getColumnCells((await exportCsvRows(project)).chains, "from_code"), ["A", "C"]);
});

Deno.test("each CHAIN field's declaration determines whether its chains have relations", async () => {
  const project = buildItemsFixture(["chain: A -> LIMITS -> B", "path: A -> B -> C", "path: D -> E"]);
  assert.deepEqual(getColumnCells((await exportCsvRows(project)).chains, "to_code"), ["B", "B", "C", "E"]);
});

Deno.test("field names that collide with reserved names are prefixed", async () => {
  const project = buildTemplateFixture([
    "title TEXT SOURCE",
    "bibref TEXT SOURCE",
    "location TEXT ONTOLOGY",
    "field_location TEXT ONTOLOGY",
  ]) +
    `-- a.bib --\n@book{ana, title={Theirs}}\n-- a.syn --\n${
      buildBlockFixture("SOURCE @ana", "title: Ours", "bibref: mine")
    }` +
    formatOntologyFile(buildBlockFixture("ONTOLOGY A", "location: York", "field_location: Leeds"));
  const { sources } = await exportCsvRows(project);
  assert.deepEqual([getColumnCells(sources, "bibref"), getColumnCells(sources, "field_bibref")], [["'@ana"], [
    "mine",
  ]]);
});

Deno.test("parent chains are exported, and a parent without an arrow is an ordinary value", async () => {
  const project = formatOntologyFile(
    buildBlockFixture("ONTOLOGY A", "parent: A -> B", "parent: A -> C"),
    buildBlockFixture("ONTOLOGY B", "parent: C"),
  );
  assert.deepEqual(getColumnCells((await exportCsvRows(project)).ontologies, "parent"), [
    "A -> B;A -> C",
    "C",
  ]);
});

Deno.test("the ontologies table has a `concept` column if there is no ITEM coding field", async () => {
  const { ontologies } = await exportCsvRows(
    buildTemplateFixture(["gloss TEXT ONTOLOGY"]) +
      formatOntologyFile(buildBlockFixture("ONTOLOGY A", "gloss: g")),
  );
  assert.deepEqual(ontologies.map((row) => row.slice(0, 2)), [["concept", "gloss"], ["A", "g"]]);
});

Deno.test("an ON BIBLIOGRAPHY field name matches case-insensitively", async () => {
  const { sources } = await exportCsvRows(
    `${
      buildTemplateFixture(["Journal TEXT SOURCE"], { SOURCE: "OPTIONAL Journal ON BIBLIOGRAPHY" })
    }${buildItemsFixture()}` +
      "-- a.bib --\n@article{ana, journal={Soil}}\n",
  );
  assert.deepEqual(getColumnCells(sources, "Journal"), ["Soil"]);
});

Deno.test("bundles that share a field are aligned by row", async () => {
  const clauses = { ITEM: "OPTIONAL BUNDLE tag, why\nOPTIONAL BUNDLE tag, who" };
  const { items: table } = await exportCsvRows(
    buildTemplateFixture(["tag CODE ITEM", "why TEXT ITEM", "who TEXT ITEM"], clauses) +
      buildItemsFixture(["tag: A, B", "why: w1", "who: p1", "tag: C", "why: w2", "who: p2"]),
  );
  assert.deepEqual(table.slice(1).map((row) => row.slice(1, 4).join()), ["A,w1,p1", "B,w1,p1", "C,w2,p2"]);
});

Deno.test("columns of undefined and misplaced fields follow those of the declared fields", async () => {
  const { items: table } = await exportCsvRows(
    buildTemplateFixture(["place TEXT SOURCE", "remark TEXT ITEM"]) +
      buildItemsFixture(["place: York", "odd: kept", "remark: own"]),
  );
  assert.deepEqual(table.map((row) => row.slice(1, 4)), [["remark", "place", "odd"], [
    "own",
    "York",
    "kept",
  ]]);
});

Deno.test("several definitions are paragraphs of one cell", async () => {
  const { ontologies } = await exportCsvRows(
    `${buildTemplateFixture(["meaning TEXT ONTOLOGY ROLE NOTE DEFINITION"])}-- a.syno --\n` +
      buildBlockFixture("ONTOLOGY A", "meaning: One.", "meaning: Two."),
  );
  assert.deepEqual(getColumnCells(ontologies, "meaning"), ["One.\n\nTwo."]);
});

Deno.test("computeMinItemRowCount() equals the row count of the items table", () => {
  const { project } = createMemoryFixture(
    buildTemplateFixture(["tag CODE ITEM", "why TEXT ITEM", "other CODE ITEM"], {
      ITEM: "OPTIONAL BUNDLE tag, why",
    }) +
      buildItemsFixture(["tag: A, B", "why: w1", "tag: C", "why: w2"], ["other: A, B"]),
  );
  assert.equal(computeMinItemRowCount(project), 4);
  assert.equal([...buildBlockTables(project).find(({ name }) => name === "items").rows].length, 4);
});

Deno.test("a cell separates the terms of a LABEL field, and keeps a source's code list verbatim", async () => {
  const { sources, ontologies } = await exportCsvRows(
    buildTemplateFixture(["tags CODE SOURCE", "also TEXT ONTOLOGY ROLE LABEL ALTERNATIVE"]) +
      `-- a.syn --\n${buildBlockFixture("SOURCE @ana", "tags: a, b # comment", "tags: c")}` +
      `-- a.syno --\n${buildBlockFixture("ONTOLOGY fog", "also: mist, murk", "also: haze")}`,
  );
  assert.deepEqual(getColumnCells(sources, "tags"), ["a, b;c"]);
  assert.deepEqual(getColumnCells(ontologies, "also"), ["mist;murk;haze"]);
});
