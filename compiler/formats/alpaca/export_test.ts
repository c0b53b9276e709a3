import assert from "node:assert/strict";
import {
  buildBlockFixture,
  buildItemsFixture,
  buildTemplateFixture,
  exportAlpacaRecords,
  exportSingleFile,
  runExporter,
} from "../../../testdata/support/exports.ts";

const formatOntologyFile = (...blocks: string[]) => `-- a.syno --\n${blocks.join("")}`;

const getInputsAndOutputs = (records) => records.map(({ input, output }) => [input, output]);

Deno.test("item records are ordered by field, with the passage as input", async () => {
  const records = await exportAlpacaRecords(
    buildTemplateFixture([
      "text QUOTATION ITEM",
      "code CODE ITEM DESCRIPTION Themes heard",
      "aside MEMO ITEM",
      "day DATE ITEM",
    ]) +
      buildItemsFixture(["text: one", "text: two", "aside: m1", "aside: m2", "code: A, B", "day: 2020"], [
        "code: C",
        "aside: <TODO>",
      ]),
  );
  assert.deepEqual(getInputsAndOutputs(records), [["one; two", "A, B"], ["", "C"], ["one; two", "m1"], [
    "one; two",
    "m2",
  ]]);
  assert.match(records[0].instruction, /concepts.*\(Themes heard\)/);
});

Deno.test("a chain record includes its bundled memo, and a summary record lists the triples into one concept", async () => {
  const records = await exportAlpacaRecords(
    buildTemplateFixture(["chain CHAIN ITEM ARITY >= 2", "why MEMO ITEM"], {
      ITEM: "OPTIONAL BUNDLE chain, why",
    }) +
      buildItemsFixture([
        "chain: A -> C",
        "why: first",
        "chain: B -> C",
        "why: second",
        "chain: a -> c",
        "why: third",
      ]),
  );
  assert.deepEqual(records.map(({ output }) => output), [
    "A -> C. first",
    "B -> C. second",
    "a -> c. third",
    "A -> IMPLICIT -> C\nB -> IMPLICIT -> C",
  ]);
});

Deno.test("a list of more than six levels is abbreviated and excludes the placeholder", async () => {
  const levels = Array.from({ length: 8 }, (_, n) => `[${n}] L${n}: level ${n}\n`).join("");
  const records = await exportAlpacaRecords(
    `${buildTemplateFixture([`rank ORDERED ONTOLOGY VALUES\n${levels}END VALUES`])}-- a.syno --\n` +
      buildBlockFixture("ONTOLOGY A", "rank: 5") + buildBlockFixture("ONTOLOGY B", "rank: 0"),
  );
  assert.deepEqual(getInputsAndOutputs(records), [["", "L5: level 5"]]);
  assert.match(records[0].instruction, /"A".*: L1, L2, L3, \.\.\., L7 /);
});

Deno.test("a topic of over 15 concepts is split into numbered parts", async () => {
  const names = Array.from({ length: 16 }, (_, n) => `C${25 - n}`);
  const records = await exportAlpacaRecords(
    `-- a.syno --\n${names.map((name) => buildBlockFixture(`ONTOLOGY ${name}`, "topic: T")).join("")}`,
  );
  const [first, second] = records.slice(16);
  assert.deepEqual([first.output, second.output], [names.slice(1).sort().join(", "), "C25"]);
  assert.match(second.instruction, /part 2 of 2/);
});

Deno.test("a source is cited by authors, year and a short title, or else by its key", async () => {
  const records = await exportAlpacaRecords(
    `-- a.bib --\n@book{ana, author={Lima, A and Sousa, R and Reis, T}, year=2020, title={${
      "x".repeat(61)
    }}}\n` +
      `-- a.syn --\n${buildBlockFixture("SOURCE @ana", "place: York")}${
        buildBlockFixture("SOURCE @Rui", "place: Leeds")
      }`,
  );
  assert.match(records[0].instruction, /Lima et al\. 2020, "x{57}\.\.\."/);
  assert.match(records[1].instruction, /source Rui\./);
});

Deno.test("exportAlpaca() omits only exact duplicates and placeholders", async () => {
  const project = buildTemplateFixture([
    "text QUOTATION ITEM",
    "why MEMO ITEM",
    "path CHAIN ITEM ARITY >= 2",
    "score SCALE ONTOLOGY FORMAT [1..5]",
    "kind ENUMERATED ONTOLOGY VALUES\nNone: not yet\nReal: decided\nEND VALUES",
  ], { ITEM: "OPTIONAL BUNDLE text, why" }) +
    buildItemsFixture(["text: q1", "why: m", "text: q2", "why: m", "path: A -> B -> C"], [
      "text: q1",
      "why: m",
    ]) +
    formatOntologyFile(buildBlockFixture("ONTOLOGY A", "score: 3", "kind: None"));
  assert.deepEqual((await exportAlpacaRecords(project)).map(({ input, output }) => [input, output]), [
    ["q1", "m"],
    ["q2", "m"],
    ["q1; q2", "A -> B -> C"],
    ["", "3"],
  ]);
  assert.match(await exportSingleFile("alpaca", project), /}\n$/);
});

Deno.test("items without a SOURCE are omitted and counted in a warning", async () => {
  const project = buildItemsFixture(["memo: kept"]) +
    buildBlockFixture("ITEM @nobody", "memo: lost").repeat(2);
  assert.deepEqual((await runExporter("alpaca", project)).notes, [
    "Items left out because they have no SOURCE: 2",
  ]);
});
