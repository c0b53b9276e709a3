import assert from "node:assert/strict";
import { readTree } from "../testdata/support/faulty_file_system.ts";
import { createDiskFixture } from "../testdata/support/fixture.ts";
import { join, resolve } from "./base/paths.ts";
import { MemoryFileSystem, openProject, SynesisError } from "./mod.ts";

const REPOSITORY = join(import.meta.dirname, "..");
const EXAMPLE_FILES = Object.entries(readTree(join(REPOSITORY, "testdata/example"))).filter(([, text]) =>
  text !== null
);
const ROOT = resolve("/memory/study");

function openInMemory(overrides = {}) {
  const files = Object.entries({ ...Object.fromEntries(EXAMPLE_FILES), ...overrides });
  const fileSystem = new MemoryFileSystem(files.map(([name, text]) => [join(ROOT, name), text]));
  return openProject(ROOT, { fileSystem }).then((project) => ({ project, fileSystem }));
}

for (const path of ["docs/api.md", "compiler/mod.ts", "compiler/api/project.ts", "compiler/base/errors.ts"]) {
  Deno.test(`each example in ${path} prints the expected output in its comments`, async () => {
    const text = Deno.readTextFileSync(join(REPOSITORY, path)).replace(/^ *\* ?/gm, "");
    const examples = Array.from(text.matchAll(/^```ts\n([^]*?)^```/gm), ([, code]) => code);
    assert.ok(examples.length > 0);
    for (const code of examples) {
      const script = code.replace(
        /"(@synesis\/synesis|\.\/dist\/mod\.js)"/,
        `"${import.meta.resolve("./mod.ts")}"`,
      );
      using disk = createDiskFixture([...EXAMPLE_FILES, ["script.ts", script]]);
      const args = ["run", "-q", "-RWE", "--no-lock", "--config", join(REPOSITORY, "deno.json"), "script.ts"];
      const { stdout, stderr } = await new Deno.Command(Deno.execPath(), {
        args,
        cwd: disk.root,
        env: { NO_COLOR: "1" },
      }).output();
      const expected = Array.from(code.matchAll(/console\.log\(.*\); \/\/ (.*)/g), ([, line]) => `${line}\n`)
        .join("");
      assert.deepEqual(
        [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes)),
        [expected, ""],
        code,
      );
    }
  });
}

Deno.test("a project's diagnostics, sources, items and concepts are plain data", async () => {
  const { project } = await openInMemory({
    "interviews/z.syn": "ITEM @gardener01\n    quote: 007\n    code: Trsut\n    intensity: 3\nEND ITEM\n",
  });
  const { diagnostics, sources, items, concepts } = project;
  const data = {
    diagnostics,
    sources,
    items,
    concepts,
    table: await project.table("relations", { by: "garden" }),
  };
  assert.deepEqual(structuredClone(data), data);
  assert.deepEqual(items.at(-1), {
    id: "gardener01_item0007",
    source: "gardener01",
    file: "interviews/z.syn",
    line: 1,
    column: 1,
    text: "007",
    codes: ["Trsut"],
    chains: [],
    fields: { quote: ["007"], code: ["Trsut"], intensity: [3] },
  });
  const { severity, line, column, suggestion } = diagnostics.find(({ code }) => code === "SYNESIS_E004");
  assert.deepEqual([severity, line, column, suggestion], ["warning", 3, 11, "Trust"]);
});

Deno.test("edits and every export format work in a MemoryFileSystem", async () => {
  const { project, fileSystem } = await openInMemory({
    "transcripts/gardener01.txt": "The whole interview.",
  });
  const { moves } = await project.rename("@gardener01", "first");
  assert.deepEqual([moves.length, project.sources[0].key], [1, "first"]);
  assert.ok(fileSystem.getInfo(join(ROOT, "transcripts/first.txt")));
  for (const format of ["json", "csv", "xls", "alpaca", "okf", "html", "graph", "qdpx", "qdc"]) {
    const { paths } = await project.export(
      format,
      join(ROOT, "..", format === "graph" ? "graph.dot" : format),
    );
    assert.ok(fileSystem.getInfo(paths[0]).size > 100, format);
  }
});

Deno.test("errors have a code, and name no command-line flag", async () => {
  const { project } = await openInMemory({
    "concepts.syno": `${
      Object.fromEntries(EXAMPLE_FILES)["concepts.syno"]
    }ONTOLOGY memo\n    description: x\nEND ONTOLOGY\n`,
  });
  const { project: invalidProject } = await openInMemory({
    "interviews/z.syn": "SOURCE @gardener01\nEND SOURCE\n",
  });
  const cases = [
    ["project-not-found", () => openProject(ROOT, { fileSystem: new MemoryFileSystem() })],
    ["invalid-query", () => project.query("Trust and")],
    ["invalid-argument", () => project.table("nothing")],
    ["invalid-argument", () => project.export("pdf", "a.pdf")],
    [
      "invalid-argument",
      () => project.export("html", join(ROOT, "a.html"), { force: true, includeFields: ["nothing"] }),
    ],
    ["unknown-name", () => project.rename("Nothing", "Other")],
    ["ambiguous-name", () => project.rename("memo", "note")],
    ["refactoring-rejected", () => project.rename("Harvest", "Trust")],
    ["write-rejected", () => project.export("json", join(ROOT, "gardens.synp"), { force: true })],
    ["unreliable-data", () => invalidProject.table("codes")],
    ["invalid-project", () => invalidProject.export("json", join(ROOT, "a.json"))],
  ];
  for (const [code, operation] of cases) {
    const error = await operation().then(assert.fail, (error) => error);
    assert.deepEqual([error instanceof SynesisError, error.code], [true, code], error.message);
    assert.doesNotMatch(error.message, /--[a-z]/);
  }
});
