import assert from "node:assert/strict";
import { load } from "js-yaml";
import { marked } from "npm:marked@18.4.5";
import exportOkf from "./export.ts";
import {
  buildItemsFixture,
  buildTemplateFixture,
  exportParsedJson,
} from "../../../testdata/support/exports.ts";
import { createDiskFixture, createMemoryFixture, ROOT } from "../../../testdata/support/fixture.ts";
import {
  buildConceptFixture,
  buildHierarchyFixture,
  buildRoleFixture,
  buildSourceFixture,
  SHAPES,
} from "../../../testdata/support/hierarchies.ts";
import { getRelativePath } from "../../base/paths.ts";
import { createSlugGenerator } from "./slugs.ts";

function exportPages(text, job = {}) {
  const { files } = exportOkf({
    project: createMemoryFixture(text).project,
    target: ROOT,
    language: "en",
    ...job,
  });
  return new Map([...files].map(([path, content]) => [`/${getRelativePath(ROOT, path)}`, content]));
}

function parsePage(page) {
  const [, yaml = "{}", body] = /^(?:---\n([^]*?)\n---\n)?([^]*)$/.exec(page);
  return { frontMatter: load(yaml), html: marked.parse(body) };
}

const PROJECT = `
-- refs.bib --
@article{Ana(1), author = {Lima, Ana}, title = {Getting {A}bout}, year = 2021, doi = {10.1000/a#1}}
-- a.syno --
${buildConceptFixture("Trust", "description: Relying on others. It takes years.", "topic: Community")}
${buildConceptFixture("Index", "parent: Index -> Trust")}
-- a.syn --
${
  buildSourceFixture(
    "Ana(1)",
    "quote: We wait.\ncode: Trust, Rain\nchain: Trust -> ENABLES -> Index\neffort: 2",
  )
}`;

Deno.test("exportOkf() output for a small project matches the snapshot", async (t) => {
  const pages = exportPages(PROJECT, { generatedAt: "2026-03-01T09:00:00Z" });
  const normalizedPages = [...pages].map(([path, page]) =>
    `=== ${path}\n${page.replace(/synesis\/[\d.]+/, "synesis/x")}`
  );
  await t.assertSnapshot(normalizedPages.join("\n"));
  assert.deepEqual(Object.keys(parsePage(exportPages(PROJECT).get("/codebook.md")).frontMatter.generated), [
    "by",
  ]);
});

Deno.test("exportOkf() links only to existing pages and anchors, and links to every page", () => {
  const pages = exportPages(PROJECT);
  const linkedPaths = new Set(["/index.md"]);
  for (const page of pages.values()) {
    for (const [, path, anchor] of parsePage(page).html.matchAll(/href="([^"#]*)#?([^"]*)"/g)) {
      linkedPaths.add(path);
      if (anchor) assert.ok(pages.get(path).includes(`<a id="${anchor}">`), anchor);
    }
  }
  assert.deepEqual(linkedPaths, new Set(pages.keys()));
});

Deno.test("exportOkf() escapes user text in the body and the front matter", () => {
  const lines = ["![x](y) <b>bold</b>", "---", "# title: *yes*", "1. one"];
  const page = exportPages(
    buildRoleFixture([buildConceptFixture("no", `gloss: ${lines.join("\n        ")}`)], []),
  ).get(
    "/concepts/no.md",
  );
  const { frontMatter, html } = parsePage(page);
  assert.deepEqual(frontMatter.synesis.fields.gloss, [lines.join("\n")]);
  assert.deepEqual(new Set(html.match(/(?<=<)\w+/g)), new Set(["h1", "ul", "li", "strong", "br"]));
});

Deno.test("a concept page links to at most 50 items, including those of its aliases", () => {
  const items = Array(60).fill("code: bike");
  const pages = exportPages(
    buildRoleFixture([buildConceptFixture("bicycle"), buildConceptFixture("bike", "use: bicycle")], [
      buildSourceFixture("ana", ...items),
    ]),
  );
  assert.equal(pages.get("/concepts/bicycle.md").match(/#ana_item/g).length, 50);
  assert.equal(parsePage(pages.get("/concepts/bicycle.md")).frontMatter.synesis.frequency, 60);
  assert.deepEqual(parsePage(pages.get("/concepts/bicycle.md")).frontMatter.synesis.aliases, ["bike"]);
  assert.ok(!pages.has("/concepts/bike.md"));
});

Deno.test("front matter has one element per field occurrence and per triple, and no empty list", () => {
  const pages = exportPages(
    buildTemplateFixture([
      "path CHAIN ITEM",
      "theme TOPIC ITEM",
      "see CODE ONTOLOGY",
      "leads CHAIN ONTOLOGY",
    ]) +
      buildItemsFixture(["path: A -> b", "theme: Sea"], ["path: a -> b"]) +
      `-- a.syno --\n${buildConceptFixture("a", "see: b, c", "see: b", "leads: b -> c")}${
        buildConceptFixture("c")
      }`,
  );
  const getFrontMatter = (path) => parsePage(pages.get(path)).frontMatter;
  const { sources, synesis } = getFrontMatter("/concepts/a.md");
  assert.deepEqual(sources, [{ id: "ana", resource: "/sources/ana.md" }]);
  assert.deepEqual(synesis.fields, {
    see: [["b", "c"], ["b"]],
    leads: [[{ from: "b", relation: "IMPLICIT", to: "c" }]],
  });
  assert.deepEqual(synesis.relations, [
    { field: "path", relation: "", target: "b", item: "ana_item0001" },
    { field: "path", relation: "", target: "b", item: "ana_item0002" },
    { field: "leads", relation: "", target: "c", from: "b" },
  ]);
  assert.deepEqual(Object.keys(getFrontMatter("/concepts/c.md")), [
    "type",
    "title",
    "status",
    "synesis",
    "generated",
  ]);
  assert.equal(getFrontMatter("/sources/ana.md").title, "@ana");
  assert.match(pages.get("/topics/theme/sea.md"), /\(\/sources\/ana.md#ana_item0001\)/);
});

Deno.test("the paths of concepts with one slug do not depend on their order", () => {
  for (const names of [["Sea_b", "sea-b"], ["sea-b", "Sea_b"]]) {
    const pages = exportPages(buildRoleFixture(names.map((name) => buildConceptFixture(name)), []));
    assert.equal(parsePage(pages.get("/concepts/sea-b-2.md")).frontMatter.title, "Sea_b");
  }
});

Deno.test("page size does not grow with the length of a hierarchy cycle", () => {
  const pages = exportPages(buildHierarchyFixture(SHAPES.cycle(5002), []));
  assert.ok(pages.get("/concepts/c0.md").length < 500);
  assert.equal([...pages.keys()].filter((path) => path.startsWith("/concepts/c")).length, 5002);
});

Deno.test("createSlugGenerator() returns unique ASCII slugs of at most 80 characters", () => {
  const longName = "a".repeat(90);
  assert.deepEqual(
    ["Ação_Social", "acao social", "acao-social-2", "LOG", "信任", "关怀", longName, longName].map(
      createSlugGenerator(),
    ),
    [
      "acao-social",
      "acao-social-2",
      "acao-social-2-2",
      "log-concept",
      "untitled",
      "untitled-2",
      "a".repeat(80),
      `${"a".repeat(78)}-2`,
    ],
  );
});

Deno.test("exportOkf() throws if the output directory is not empty", () => {
  using directory = createDiskFixture([["notes.md", "Mine"]]);
  assert.throws(() => exportPages(PROJECT, { target: directory.root }), /is not empty/);
});

Deno.test("a description comes from the template's first text field, not from the block's", () => {
  const pages = exportPages(
    `${buildTemplateFixture(["meaning TEXT ONTOLOGY", "reasoning TEXT ONTOLOGY"])}-- a.syno --\n` +
      buildConceptFixture("a", "reasoning: Because.", "meaning: A letter."),
  );
  assert.equal(parsePage(pages.get("/concepts/a.md")).frontMatter.description, "A letter.");
});

Deno.test("a labelled item has the same id in JSON, and in OKF anchors, links and relations", async () => {
  const text = PROJECT.replace("ITEM @Ana(1)", "ITEM @Ana(1) AS Wait");
  const { corpus, indices } = await exportParsedJson(text);
  const pages = exportPages(text);
  const { frontMatter, html } = parsePage(pages.get("/concepts/trust.md"));
  assert.deepEqual(
    [corpus[0].id, indices.triples[0].source_item, frontMatter.synesis.relations[0].item],
    Array(3).fill("ana(1).wait"),
  );
  assert.ok(html.includes("#ana%281%29.wait"));
  assert.ok(pages.get("/sources/ana-1.md").includes('<a id="ana%281%29.wait">'));
});
