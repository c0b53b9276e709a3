import assert from "node:assert/strict";
import { csvParseRows } from "d3-dsv";
import { loadConformanceCases } from "../../testdata/support/cases.ts";
import {
  exportCsvRows,
  exportParsedJson,
  exportSheetRows,
  readWorkbook,
} from "../../testdata/support/exports.ts";
import { createDiskFixture } from "../../testdata/support/fixture.ts";
import { basename, join } from "../base/paths.ts";
import { Workspace } from "../workspace/workspace.ts";

const GOLDEN_DIRECTORY = join(import.meta.dirname!, "../../testdata/golden");

function loadGoldenCase(name: string, ...members: string[]) {
  const directory = join(GOLDEN_DIRECTORY, name);
  const paths = members.length > 0 ? members.map((member) => `${member}/${member}.synp`) : [`${name}.synp`];
  const projects = paths.map((path) => new Workspace().getProject(join(directory, path)));
  return { projects, getExpectedPath: (file: string) => join(directory, "expected", file) };
}

/** Compares serialized documents, so that key order counts. Ignores the timestamp and the compiler version. */
async function checkJson({ projects, getExpectedPath }, file = "export.json") {
  const serialize = (document) =>
    JSON.stringify(document, (key, value) => ["timestamp", "compiler_version"].includes(key) ? "" : value, 2);
  const expected = JSON.parse(Deno.readTextFileSync(getExpectedPath(file)));
  assert.equal(serialize(await exportParsedJson(projects)), serialize(expected));
}

for (
  const [name, ...members] of [["interviews"], ["causal"], ["no-bibliography"], [
    "linked",
    "people",
    "papers",
  ]]
) {
  Deno.test(`the JSON export of ${name} matches the golden file`, () =>
    checkJson(loadGoldenCase(name, ...members)));

  Deno.test(`the CSV export of ${name} matches the golden files`, async () => {
    const { projects, getExpectedPath } = loadGoldenCase(name, ...members);
    const expected = [...Deno.readDirSync(getExpectedPath("csv"))].map(({ name }) => [
      basename(name, ".csv"),
      csvParseRows(Deno.readTextFileSync(getExpectedPath(`csv/${name}`))),
    ]);
    assert.deepEqual(await exportCsvRows(projects), Object.fromEntries(expected));
  });

  Deno.test(`the Excel export of ${name} matches the golden file`, async () => {
    const { projects, getExpectedPath } = loadGoldenCase(name, ...members);
    const expected = Object.entries(readWorkbook(Deno.readFileSync(getExpectedPath("export.xlsx"))));
    assert.deepEqual(Object.entries(await exportSheetRows(projects)), expected);
  });
}

Deno.test("the JSON export of taxonomy matches the golden file", () => checkJson(loadGoldenCase("taxonomy")));

for (const member of ["people", "papers"]) {
  Deno.test(`the standalone JSON export of ${member} matches the golden file`, () =>
    checkJson(loadGoldenCase("linked", member), `${member}.json`));
}

for (
  const { name, files, projects, values } of loadConformanceCases().filter(({ values }) => values.length > 0)
) {
  Deno.test(`the JSON export has the expected values for conformance case ${name}`, async () => {
    using directory = createDiskFixture(files);
    const json = await exportParsedJson(
      projects.map((project) => new Workspace().getProject(directory.path(project))),
    );
    for (const [path, value] of values) {
      assert.deepEqual(path.split(".").reduce((parent, key) => parent?.[key], json), value, path);
    }
  });
}
