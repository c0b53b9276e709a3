import assert from "node:assert/strict";
import {
  buildBlockFixture,
  buildItemsFixture,
  buildTemplateFixture,
  exportParsedJson,
  exportSheetRows,
  exportSingleFile,
  runExporter,
} from "../../../testdata/support/exports.ts";
import { createDiskFixture, readFixture } from "../../../testdata/support/fixture.ts";
import { Workspace } from "../../workspace/workspace.ts";

const exportFirstItemData = async (text: string) => (await exportParsedJson(text)).corpus[0].data;
const formatOntologyFile = (...blocks: string[]) => `-- a.syno --\n${blocks.join("")}`;
const formatTriples = (triples) => triples.map(({ from, relation, to }) => `${from} ${relation} ${to}`);

const ROLES = buildTemplateFixture([
  "code CODE ITEM",
  "kind_of CODE ONTOLOGY ROLE HIERARCHY KIND",
  "part_of CODE ONTOLOGY ROLE HIERARCHY PART",
  "also TEXT ONTOLOGY ROLE LABEL ALTERNATIVE",
  "use CODE ONTOLOGY ROLE USE",
  "meaning TEXT ONTOLOGY ROLE NOTE DEFINITION",
]);

const VEHICLES = `${ROLES}${buildItemsFixture(["code: bike, bicycle"], ["code: wheel"])}-- a.syno --\n` + [
  buildBlockFixture("ONTOLOGY vehicle", "meaning: It moves.", "meaning: It carries."),
  buildBlockFixture("ONTOLOGY bicycle", "kind_of: vehicle", "also: cycle, push bike"),
  buildBlockFixture("ONTOLOGY tram", "kind_of: vehicle"),
  buildBlockFixture("ONTOLOGY wheel", "part_of: bicycle"),
  buildBlockFixture("ONTOLOGY bike", "use: bicycle"),
].join("");

Deno.test("integer-like keys keep their order, and prototype property names are exported", async () => {
  const text = await exportSingleFile(
    "json",
    `${buildTemplateFixture(["__proto__ CODE ITEM", "constructor TOPIC ONTOLOGY"])}${
      buildItemsFixture(["__proto__: __proto__, 9, 10"])
    }` +
      `-- a.syno --\n${
        ["9", "__proto__", "10"].map((name) => buildBlockFixture(`ONTOLOGY ${name}`, `constructor: ${name}`))
          .join("")
      }`,
  );
  assert.deepEqual(text.match(/(?<="concept": ).*(?=,)/g), ['"10"', '"9"', '"__proto__"']);
  const { corpus, indices, template: { field_specs } } = JSON.parse(text);
  assert.deepEqual(Object.entries(corpus[0].data), [
    ["__proto__", ["__proto__", "9", "10"]],
    ["constructor", ["__proto__", "9", "10"]],
  ]);
  assert.deepEqual(Object.keys(field_specs), ["__proto__", "constructor"]);
  assert.ok(Object.hasOwn(indices.code_frequency, "__proto__") && Object.hasOwn(indices.topics, "__proto__"));
});

Deno.test("code_frequency counts each use in a CODE field, and concept frequency counts each item once", async () => {
  const { indices, ontology } = await exportParsedJson(
    `${buildItemsFixture(["code: A, a", "path: A -> B -> C"], ["path: A -> B"])}-- a.syno --\n${
      buildBlockFixture("ONTOLOGY A")
    }`,
  );
  assert.deepEqual(indices.code_frequency, { a: 3, b: 3, c: 1 });
  assert.equal(ontology.A.frequency, 2);
});

Deno.test("an ancestry follows 5,000 parents and stops before a cycle closes", async () => {
  const concepts = Array.from(
    { length: 5000 },
    (_, n) => buildBlockFixture(`ONTOLOGY C${n}`, `parent: C${n} -> c${(n + 1) % 5000}`),
  );
  const { corpus } = await exportParsedJson(
    `${buildItemsFixture(["code: c0"])}-- a.syno --\n${concepts.join("")}`,
  );
  assert.deepEqual(corpus[0].data.parent, concepts.map((_, n) => `C${n}`));
});

Deno.test("ancestries that share a tail or enter a cycle are complete", async () => {
  const concepts = ["A -> B", "B -> C", "C -> D", "D -> C", "E -> B", "F -> G"]
    .map((chain) => buildBlockFixture(`ONTOLOGY ${chain[0]}`, `parent: ${chain}`));
  const { corpus } = await exportParsedJson(
    `${buildItemsFixture(["code: A, B, C, D, E, F"])}-- a.syno --\n${concepts.join("")}`,
  );
  assert.deepEqual(corpus[0].data.parent.map((names) => names.join("")), [
    "ABCD",
    "BCD",
    "CD",
    "DC",
    "EBCD",
    "FG",
  ]);
});

Deno.test("ancestries above the size limit throw an error", async () => {
  const concepts = Array.from(
    { length: 5000 },
    (_, n) => buildBlockFixture(`ONTOLOGY C${n}`, `parent: C${n} -> C${n + 1}`),
  );
  const projectText = `${buildItemsFixture([`code: ${Array(6000).fill("C0")}`])}-- a.syno --\n${
    concepts.join("")
  }`;
  await assert.rejects(exportParsedJson(projectText), /would take 624 MB/);
});

Deno.test("a warning counts the chains that end in an incomplete triple", async () => {
  const { notes } = await runExporter(
    "json",
    buildItemsFixture(["path: Alone", "chain: A -> ENABLES -> B -> LIMITS"]),
  );
  assert.match(notes.join(), /no whole triple.*: 2$/);
});

Deno.test("the indices include typed relations, subtree counts and aliases", async () => {
  const { version, indices } = await exportParsedJson(VEHICLES);
  const { hierarchy, triples: _triples, topics: _topics, ...addedIndices } = indices;
  assert.equal(version, "3.1");
  assert.deepEqual(hierarchy, {});
  assert.equal(
    JSON.stringify(addedIndices),
    JSON.stringify({
      code_frequency: { bicycle: 1, wheel: 1 },
      relations: {
        KIND: [["bicycle", "vehicle"], ["tram", "vehicle"]],
        PART: [["wheel", "bicycle"]],
        INSTANCE: [],
      },
      subtree: {
        bicycle: { children: 1, descendants: 1, items: 1, items_subtree: 2, grounded: true },
        tram: { children: 0, descendants: 0, items: 0, items_subtree: 0, grounded: false },
        vehicle: { children: 2, descendants: 3, items: 0, items_subtree: 2, grounded: true },
        wheel: { children: 0, descendants: 0, items: 1, items_subtree: 1, grounded: true },
      },
      aliases: { bike: "bicycle" },
    }),
  );
});

Deno.test("field roles apply to concepts and items", async () => {
  const { export_metadata, template, ontology, corpus } = await exportParsedJson(VEHICLES);
  assert.equal(export_metadata.paths_relative_to, "project_folder");
  assert.equal(export_metadata.concept_count, 5);
  assert.equal(template.field_specs.use.role, "USE");
  assert.ok(!("role" in template.field_specs.code));
  assert.equal(ontology.vehicle.description, "It moves.\n\nIt carries.");
  assert.deepEqual(ontology.bicycle.also, ["cycle", "push bike"]);
  assert.equal(ontology.bicycle.frequency, 1);
  assert.deepEqual(Object.keys(ontology.bike), ["concept", "use", "location"]);
  assert.deepEqual(corpus[0].data.code, ["bike", "bicycle"]);
  assert.deepEqual(corpus[0].data.kind_of, [["vehicle"], ["vehicle"]]);
  assert.deepEqual(corpus[1].data, { code: ["wheel"], part_of: ["bicycle"] });
});

Deno.test("a QUESTIONS block adds the questions and no index", async () => {
  const manifest = buildBlockFixture(
    "PROJECT study",
    'TEMPLATE "study.synt"',
    "QUESTIONS",
    "    Q1: Who: why?",
    "END QUESTIONS",
  );
  const { version, project, indices } = await exportParsedJson(`-- study.synp --\n${manifest}`);
  assert.equal(version, "3.1");
  assert.deepEqual(project.questions, [{ id: "Q1", text: "Who: why?" }]);
  assert.deepEqual(Object.keys(indices), ["hierarchy", "triples", "topics", "code_frequency"]);
});

Deno.test("an absent CODE or CHAIN field adds no inherited value", async () => {
  assert.equal(
    (await exportFirstItemData(
      buildItemsFixture(["code: A"]) + formatOntologyFile(buildBlockFixture("ONTOLOGY A", "topic: T")),
    ))
      .topic,
    "T",
  );
});

Deno.test("the triples of every CHAIN field are exported in template order", async () => {
  const project = buildItemsFixture(["path: C -> D", "chain: A -> LIMITS -> B"]);
  const { indices } = await exportParsedJson(project);
  assert.deepEqual(formatTriples(indices.triples), ["A LIMITS B", "C IMPLICIT D"]);
  assert.deepEqual(indices.code_frequency, { a: 1, b: 1, c: 1, d: 1 });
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
  const { bibliography: { ana }, ontology: { A } } = await exportParsedJson(project);
  assert.deepEqual([ana.title, ana.bib_title], ["Ours", "Theirs"]);
  assert.deepEqual([A.location.line, A.field_location, A.field_field_location], [1, "Leeds", "York"]);
});

Deno.test("parent chains are exported, and a parent without an arrow is an ordinary value", async () => {
  const project = formatOntologyFile(
    buildBlockFixture("ONTOLOGY A", "parent: A -> B", "parent: A -> C"),
    buildBlockFixture("ONTOLOGY B", "parent: C"),
  );
  const { ontology, indices } = await exportParsedJson(project);
  assert.deepEqual(ontology.A.parent_chains.map(({ nodes }) => nodes), [["A", "B"], ["A", "C"]]);
  assert.deepEqual([ontology.B.parent, indices.hierarchy], ["C", { a: "c" }]);
});

Deno.test("source keys that differ only in case count as one source", async () => {
  const project = buildItemsFixture(["code: A"]) + buildBlockFixture("ITEM @ANA", "code: A") +
    formatOntologyFile(buildBlockFixture("ONTOLOGY A"));
  assert.equal((await exportParsedJson(project)).ontology.A.source_count, 1);
});

Deno.test("dataset values keep their TOML notation in JSON and in the dataset sheet", async () => {
  const names = ["id", "day", "odd", "sold", "pair", "grid", "big"];
  const { files } = readFixture(
    `-- study.synp --\n` +
      buildBlockFixture(
        "PROJECT p",
        'TEMPLATE "study.synt"',
        'INCLUDE DATASET "a.toml"',
        'INCLUDE ANNOTATIONS "a.syn"',
      ) +
      buildTemplateFixture(names.map((name) => `${name} TEXT SOURCE`), {
        SOURCE: names.map((name) => `OPTIONAL ${name} ON DATASET "${name}"`).join("\n"),
      }) + buildItemsFixture() +
      `-- a.toml --\nid="ana"\nday=2020-01-02\nodd=nan\nsold=true\npair={a=1}\ngrid=[["x","y"]]\nbig=9007199254740993\n`,
  );
  using directory = createDiskFixture(files);
  const project = new Workspace().getProject(directory.path("study.synp"));
  const { big: _, ...values } = (await exportParsedJson(project)).dataset.ana;
  assert.deepEqual(Object.values(values), ["ana", "2020-01-02", "nan", true, { a: 1 }, [["x", "y"]]]);
  assert.match(await exportSingleFile("json", project), /"big": 9007199254740993\n/);
  const cells = ["@ana", "ana", "2020-01-02", "nan", "true", '{"a":1}', '["x","y"]', "9007199254740993"];
  assert.deepEqual((await exportSheetRows(project)).dataset[1], cells);
});

Deno.test("exportJson() writes paths relative to the project directory", async () => {
  const project = `${buildItemsFixture(["memo: m"])}-- notes/b.syno --\n${buildBlockFixture("ONTOLOGY A")}`;
  const { corpus, ontology, project: { location } } = await exportParsedJson(project);
  assert.deepEqual(
    [location.file, corpus[0].traceability.file, ontology.A.location.file],
    ["./study.synp", "./a.syn", "./notes/b.syno"],
  );
});

Deno.test("items without a SOURCE are omitted and counted in a warning", async () => {
  const project = buildItemsFixture(["memo: kept"]) +
    buildBlockFixture("ITEM @nobody", "memo: lost").repeat(2);
  assert.equal((await exportParsedJson(project)).corpus.length, 1);
  assert.deepEqual((await runExporter("json", project)).notes, [
    "Items left out because they have no SOURCE: 2",
  ]);
});
