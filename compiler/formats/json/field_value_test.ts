import assert from "node:assert/strict";
import {
  buildBlockFixture,
  buildItemsFixture,
  buildTemplateFixture,
  exportParsedJson,
} from "../../../testdata/support/exports.ts";

const exportFirstItemData = async (text: string) => (await exportParsedJson(text)).corpus[0].data;
const formatOntologyFile = (...blocks: string[]) => `-- a.syno --\n${blocks.join("")}`;
const formatTriples = (triples) => triples.map(({ from, relation, to }) => `${from} ${relation} ${to}`);

Deno.test("a multiline value keeps every line", async () => {
  assert.equal(
    (await exportFirstItemData(buildItemsFixture(["quote: first", "    second"]))).quote,
    "first\nsecond",
  );
});

Deno.test("only SCALE and ORDERED values are numbers, in every scope", async () => {
  const declarations = {
    TEXT: "",
    MEMO: "",
    QUOTATION: "",
    DATE: "",
    TOPIC: "",
    SCALE: "FORMAT [0..9]",
    ORDERED: "VALUES\n[6] six: Six\nEND VALUES",
  };
  for (const [type, properties] of Object.entries(declarations)) {
    const { bibliography, corpus: [{ data }], ontology } = await exportParsedJson(
      buildTemplateFixture([
        "code CODE ITEM",
        ...["SOURCE", "ITEM", "ONTOLOGY"].map((scope) =>
          `of_${scope.toLowerCase()} ${type} ${scope} ${properties}`
        ),
      ]) + `-- a.syn --\n${buildBlockFixture("SOURCE @ana", "of_source: 6")}` +
        buildBlockFixture("ITEM @ana", "code: A", "of_item: 6", "of_item: 6") +
        formatOntologyFile(buildBlockFixture("ONTOLOGY A", "of_ontology: 6")),
    );
    assert.deepEqual(
      [bibliography.ana.of_source, ...data.of_item, data.of_ontology, ontology.A.of_ontology],
      Array(5).fill(properties ? 6 : "6"),
      type,
    );
  }
});

Deno.test("a project without roles has layout 3.1, in which a concept's CODE field is an array", async () => {
  const { version, export_metadata, ontology, corpus } = await exportParsedJson(
    buildTemplateFixture(["code CODE ITEM", "why MEMO ITEM", "see CODE ONTOLOGY", "size TEXT ONTOLOGY"]) +
      buildItemsFixture(["code: A"]) + formatOntologyFile(buildBlockFixture("ONTOLOGY A", "see: B")),
  );
  assert.deepEqual([version, export_metadata.paths_relative_to], ["3.1", "project_folder"]);
  assert.deepEqual(ontology.A.see, ["B"]);
  assert.deepEqual(corpus[0].data, { code: ["A"], why: null, see: ["B"] });
});

Deno.test("an item inherits a TEXT parent field verbatim", async () => {
  const data = await exportFirstItemData(
    buildTemplateFixture(["code CODE ITEM", "is_a TEXT ONTOLOGY"]) + buildItemsFixture(["code: A"]) +
      formatOntologyFile(buildBlockFixture("ONTOLOGY A", "is_a: A->B")),
  );
  assert.equal(data.is_a, "A->B");
});

Deno.test("an arrow in a free-text field produces no triple", async () => {
  const { corpus, indices } = await exportParsedJson(buildItemsFixture(["quote: a -> b", "memo: c -> d"]));
  assert.deepEqual([corpus[0].data.quote, corpus[0].data.memo, indices.triples], ["a -> b", ["c -> d"], []]);
});

Deno.test("a repeated CODE field exports each code once", async () => {
  const project = buildTemplateFixture(["tag CODE ITEM", "why MEMO ITEM", "code CODE ONTOLOGY"], {
    ITEM: "OPTIONAL BUNDLE tag, why",
  }) +
    buildItemsFixture(["tag: A, B", "why: one", "tag: C", "why: two"]) +
    formatOntologyFile(buildBlockFixture("ONTOLOGY A", "code: X, Y", "code: Z"));
  const { corpus, indices, ontology } = await exportParsedJson(project);
  assert.deepEqual(corpus[0].data.tag, ["A", "B", "C"]);
  assert.deepEqual(indices.code_frequency, { a: 1, b: 1, c: 1 });
  assert.deepEqual(ontology.A.code, ["X", "Y", "Z"]);
});

Deno.test("a repeated quote or description keeps every value", async () => {
  const { corpus, ontology } = await exportParsedJson(
    buildItemsFixture(["quote: a", "quote: b"]) +
      formatOntologyFile(buildBlockFixture("ONTOLOGY A", "description: c", "description: d")),
  );
  assert.deepEqual([corpus[0].data.quote, ontology.A.description], [["a", "b"], ["c", "d"]]);
});

Deno.test("each CHAIN field's declaration determines whether its chains have relations", async () => {
  const project = buildItemsFixture(["chain: A -> LIMITS -> B", "path: A -> B -> C", "path: D -> E"]);
  assert.deepEqual(formatTriples((await exportFirstItemData(project)).path), [
    "A IMPLICIT B",
    "B IMPLICIT C",
    "D IMPLICIT E",
  ]);
});

Deno.test("each triple has the occurrence index of its chain", async () => {
  const { path } = await exportFirstItemData(buildItemsFixture(["path: A -> B -> C", "path: D -> E"]));
  assert.deepEqual(path.map(({ occurrence }) => occurrence), [0, 0, 1]);
});
