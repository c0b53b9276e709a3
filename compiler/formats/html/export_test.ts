import assert from "node:assert/strict";
import { exportSingleFile } from "../../../testdata/support/exports.ts";
import { createMemoryFixture, ROOT } from "../../../testdata/support/fixture.ts";
import {
  buildConceptFixture,
  buildHierarchyFixture,
  buildRoleFixture,
  buildSourceFixture,
  SHAPES,
} from "../../../testdata/support/hierarchies.ts";
import exportHtml from "./export.ts";

const exportReport = (text) => exportSingleFile("html", text);
const parsePageData = (page) => JSON.parse(/id="data">(.*?)<\/script>/s.exec(page)[1]);
const getSectionIds = (page) => Array.from(page.matchAll(/<section id="(\w+)"/g), ([, name]) => name);

/** Returns the codebook's code names, each indented by its depth. */
const getCodebookRows = (page) =>
  Array.from(
    page.matchAll(/class="depth-(\d)"><a [^>]*>(.*?)<\/a>/g),
    ([, depth, name]) => " ".repeat(depth) + name,
  );

Deno.test("the codebook lists each code once, through shared children, cycles and aliases", async () => {
  const page = await exportReport(buildRoleFixture([
    buildConceptFixture("Wheel", "part_of: Bicycle, Tram"),
    buildConceptFixture("Bicycle", "also: cycle"),
    buildConceptFixture("Tram", "parent: Rail -> Way"),
    buildConceptFixture("Bike", "use: Bicycle"),
    buildConceptFixture("Hen", "kind_of: Egg"),
    buildConceptFixture("Egg", "kind_of: Hen"),
  ], [buildSourceFixture("ana", "code: Bike, Rain")]));
  assert.deepEqual(getCodebookRows(page), [
    "Bicycle",
    " Wheel",
    "Tram",
    "Way",
    " Rail",
    "Rain",
    "Hen",
    " Egg",
  ]);
  assert.match(page, /<b dir="auto">Also under<\/b> Tram/);
  assert.match(
    page,
    /<b dir="auto">also<\/b> cycle<\/p><p class="aside" dir="auto"><b dir="auto">Also coded as<\/b> Bike/,
  );
});

Deno.test("the codebook renders a hierarchy of depth 5,002", async () => {
  assert.equal(
    getCodebookRows(await exportReport(buildHierarchyFixture(SHAPES.chain(5002), [[5001]]))).length,
    5002,
  );
});

Deno.test("a project without chains, concepts, quotations or items renders no empty graph or invalid value", async () => {
  for (
    const text of [
      "",
      buildSourceFixture("ana"),
      buildSourceFixture("ana", "memo: Only a note"),
      "ITEM @lost\n  code: A\nEND ITEM",
    ]
  ) {
    const page = await exportReport(`-- a.syn --\n${text}`);
    assert.deepEqual(getSectionIds(page), ["overview", "codebook", "excerpts", "charts"]);
    assert.doesNotMatch(/<body>.*<\/main>/s.exec(page)[0], /undefined|NaN|Infinity|false/);
  }
  const { excerpts } = parsePageData(
    await exportReport(`-- a.syn --\n${buildSourceFixture("ana", "memo: Only a note")}`),
  );
  assert.deepEqual(excerpts, [[0, "Only a note", [], []]]);
});

Deno.test("self-loops and parallel links get distinct, deterministic arrow paths", async () => {
  const chains = ["A -> ENABLES -> A", "A -> ENABLES -> B", "A -> LIMITS -> B", "B -> LIMITS -> A"];
  const text = `-- a.syn --\n${
    buildSourceFixture("ana", ...chains.map((chain) => `chain: ${chain}`), "path: A -> B")
  }`;
  const page = await exportReport(text);
  assert.equal(new Set(page.match(/class="hit-area" d="[-\d., MQC]+"/g)).size, 5);
  assert.equal(page, await exportReport(text));
});

const exportWithMemo = (memo) =>
  exportReport(`-- a.syn --\n${buildSourceFixture("ana", `quote: Yes\nmemo: ${memo}`)}`);

Deno.test("every section displays the preferred label, and the codebook and filters also display the identifier", async () => {
  const page = await exportReport(buildRoleFixture([
    buildConceptFixture("Carer_health", "term: Health of carers"),
    buildConceptFixture("Sleep", "kind_of: Rest, Carer_health"),
    buildConceptFixture("Old", "use: Carer_health"),
  ], [buildSourceFixture("ana", "quote: Yes\ncode: Sleep\nchain: Old -> MEETS -> Sleep")]));
  for (const [section, name] of page.matchAll(/<section id="(\w+)".*?<\/section>/gs)) {
    const text = section.replace(/<[^>]*>/g, "");
    assert.match(text, /Health of carers/, name);
    assert.equal(text.includes("Carer_health"), ["codebook", "excerpts"].includes(name), name);
  }
  const { excerpts, links } = parsePageData(page);
  assert.deepEqual([excerpts[0][3][0][1], links[0].label], Array(2).fill("Health of carers → MEETS → Sleep"));
});

Deno.test("local paths are omitted, and notes that only resemble a path are included", async () => {
  const page = await exportWithMemo("/home/SECRET/a");
  assert.ok(!page.includes("SECRET") && !page.includes(ROOT) && !page.includes("a.syn"));
  assert.ok((await exportWithMemo("/a/ and /e/ merge")).includes("/a/ and /e/ merge"));
});

Deno.test("a concept's field is rendered even if its text is a substring of the definition", async () => {
  const page = await exportReport(
    "-- a.syno --\nONTOLOGY A\n    description: High trust.\n    pole: High\nEND ONTOLOGY\n",
  );
  assert.match(page, /<b dir="auto">pole<\/b> High</);
  assert.equal(page.match(/High trust/g).length, 1);
});

Deno.test("the report is localized in Portuguese", async () => {
  const { project } = createMemoryFixture(`-- a.syn --\n${buildSourceFixture("ana", "code: A")}`);
  const { files } = await exportHtml({ project, target: "report.html", language: "pt" });
  assert.match(files.get("report.html").join(""), /<html lang="pt-BR">.*>Livro de códigos</s);
});
