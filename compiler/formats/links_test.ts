import assert from "node:assert/strict";
import {
  buildBlockFixture,
  buildTemplateFixture,
  exportCsvRows,
  exportParsedJson,
  exportSheetRows,
  getColumnCells,
} from "../../testdata/support/exports.ts";
import { createMemoryFixture } from "../../testdata/support/fixture.ts";

/** Creates one project with a plot identifier for each of `names`, and a `talks` project that refers to plots. */
function createLinkedProjects(names: string[], ...talkLines: string[]) {
  const formatManifest = (name, stem) =>
    `-- ${name}.synp --\n${
      buildBlockFixture("PROJECT p", `TEMPLATE "${stem}.synt"`, `INCLUDE ANNOTATIONS "${stem}.syn"`)
    }`;
  const { workspace, path } = createMemoryFixture(
    names.map((name) => formatManifest(name, "plots")).join("") + formatManifest("talks", "talks") +
      buildTemplateFixture(["id TEXT SOURCE IDENTIFIES plot", "name TEXT SOURCE"], {}, "plots.synt") +
      buildTemplateFixture(
        ["here TEXT SOURCE REFERS TO plot", "there TEXT SOURCE REFERS TO plot"],
        {},
        "talks.synt",
      ) +
      `-- plots.syn --\n${buildBlockFixture("SOURCE @North", "id: P1", `name: ${"🌱".repeat(201)}`)}` +
      `-- talks.syn --\n${buildBlockFixture("SOURCE @Ana", ...talkLines)}`,
  );
  return [...names, "talks"].map((name) => workspace.getProject(path(`${name}.synp`)));
}

Deno.test("every REFERS TO field produces links, and an orphan includes its bibref", async () => {
  const projects = createLinkedProjects(["plots"], "there: P1", "here: P9", "here: P1");
  const { links } = await exportParsedJson(projects);
  assert.equal(links.edges.length, 2);
  assert.deepEqual(links.orphans, [{ entity: "plot", value: "P9", member: "talks", bibref: "talks:@ana" }]);
  assert.deepEqual((await exportCsvRows(projects)).links.at(-1), [
    "plot",
    "P9",
    "talks",
    "talks:@ana",
    "(orphan)",
    "",
  ]);
  assert.deepEqual(getColumnCells((await exportSheetRows(projects)).links, "to_label"), [
    "🌱".repeat(200),
    "🌱".repeat(200),
    "",
  ]);
});

Deno.test("sheet names are valid and unique, and end in the table name", async () => {
  const long = "x".repeat(30);
  const sheets = await exportSheetRows(createLinkedProjects(["'a[1]", `${long}a`, `${long.toUpperCase()}b`]));
  assert.deepEqual(Object.keys(sheets), [
    "_a_1__sources",
    `${"x".repeat(23)}_sources`,
    `${"X".repeat(22)}2_sources`,
    "talks_sources",
    "links",
  ]);
});

Deno.test("a formula-like value is escaped in the links CSV", async () => {
  assert.deepEqual(
    getColumnCells((await exportCsvRows(createLinkedProjects(["plots"], "here: =1+1"))).links, "value"),
    [
      "'=1+1",
    ],
  );
});
