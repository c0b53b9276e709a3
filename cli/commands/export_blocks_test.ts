import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { DISK } from "../../compiler/vfs/disk_file_system.ts";
import { runSynesisSync } from "../../testdata/support/cli.ts";
import { createDiskFixture, readFixture } from "../../testdata/support/fixture.ts";
import {
  buildConceptFixture,
  buildRoleFixture,
  buildSourceFixture,
} from "../../testdata/support/hierarchies.ts";

const buildExportBlock = (header, ...lines) =>
  `${[`EXPORT ${header}`, ...lines].join("\n    ")}\nEND EXPORT\n`;
const SKOS_SETTINGS = ["OUTPUT out/a.ttl", "NAMESPACE https://example.org/a/", "LANGUAGE en"];

function createProject(blocks, item = "quote: By tram.\ncode: tram") {
  const disk = createDiskFixture(
    readFixture(
      buildRoleFixture([buildConceptFixture("tram")], [buildSourceFixture("ana", item)], blocks.join("")),
    ).files,
  );
  return {
    ...disk,
    runCommand: (...args) => runSynesisSync(args, { cwd: disk.root }),
    hasPath: (name) => DISK.getInfo(disk.path(name)) !== undefined,
  };
}

Deno.test("export runs every block with the same output as the equivalent flag, and check runs none", () => {
  using project = createProject([
    buildExportBlock("JSON", 'OUTPUT "out\\a.json"', "GENERATED_AT 2026-03-01T09:00:00Z"),
    buildExportBlock("CSV", "OUTPUT out/tables"),
    buildExportBlock("XLS", "OUTPUT out/a.xlsx"),
    buildExportBlock("OKF", "OUTPUT out/pages"),
    buildExportBlock("ALPACA plain", "OUTPUT out/plain.jsonl"),
    buildExportBlock("ALPACA mapped", "OUTPUT out/a.jsonl", "MAP quote TO INSTRUCTION", "MAP code TO OUTPUT"),
    buildExportBlock("SKOS", ...SKOS_SETTINGS, "REGISTRY iris.txt"),
  ]);
  assert.equal(project.runCommand("check", "--strict").code, 0);
  assert.ok(!project.hasPath("out"));

  const { code, stderr } = project.runCommand("export", "--publish");
  assert.deepEqual([code, stderr], [0, ""]);
  assert.equal(JSON.parse(project.read("out/a.json")).export_metadata.timestamp, "2026-03-01T09:00:00Z");
  assert.equal(project.read("out/a.jsonl"), '{"instruction":"By tram.","input":"","output":"tram"}\n');
  assert.deepEqual(project.read("iris.txt").split("\n").slice(1), ["https://example.org/a/concept/tram", ""]);
  assert.ok(["a.xlsx", "a.ttl", "a.card.json"].every((name) => project.hasPath(`out/${name}`)));

  project.runCommand("export", "--csv", "flag/tables", "--okf", "flag/pages", "--alpaca", "flag/plain.jsonl");
  for (const name of ["tables/items.csv", "pages/concepts/tram.md", "plain.jsonl"]) {
    assert.equal(project.read(`out/${name}`), project.read(`flag/${name}`));
  }
});

Deno.test("export prints each output path of a block that writes two files", () => {
  using project = createProject([buildExportBlock("SKOS", ...SKOS_SETTINGS, "REGISTRY iris.txt")]);
  assert.equal(
    project.runCommand("export", "skos", "--publish").stdout,
    "EXPORT SKOS: Wrote out/a.ttl and iris.txt\n",
  );
});

Deno.test("export selects blocks by name or format, and reports a selector without matches", () => {
  using project = createProject([
    buildExportBlock("JSON draft", "OUTPUT a.json"),
    buildExportBlock("JSON final", "OUTPUT b.json"),
    buildExportBlock("SKOS", ...SKOS_SETTINGS),
  ]);
  const listWrittenFiles = () => ["a.json", "b.json", "out/a.ttl"].filter(project.hasPath);
  const { code, stderr } = project.runCommand("export", "study.synp", "finall");
  assert.deepEqual([code, listWrittenFiles()], [1, []]);
  assert.match(stderr, /did you mean `final`/);
  assert.deepEqual([project.runCommand("export", "FINAL").code, listWrittenFiles()], [0, ["b.json"]]);
  assert.deepEqual([project.runCommand("export", "json").code, listWrittenFiles()], [0, [
    "a.json",
    "b.json",
  ]]);
});

Deno.test("an invalid block fails without affecting the others, even with --force or --strict", () => {
  using project = createProject([
    buildExportBlock("JSON a", "OUTPUT a.json", "GENERATED_AT today"),
    buildExportBlock("JSON b", "OUTPUT b.json"),
  ]);
  for (const flag of ["--force", "--strict"]) {
    const { code, stdout, stderr } = project.runCommand("export", flag);
    assert.deepEqual([code, stdout, project.hasPath("a.json")], [1, "EXPORT JSON b: Wrote b.json\n", false]);
    assert.match(stderr, /E100[^]*EXPORT JSON a failed/);
  }
});

Deno.test("a project with errors is exported only with --force", () => {
  using project = createProject([buildExportBlock("JSON", "OUTPUT a.json")], "colour: green\ncode: tram");
  assert.deepEqual([project.runCommand("export").code, project.hasPath("a.json")], [1, false]);
  assert.deepEqual([project.runCommand("export", "--force").code, project.hasPath("a.json")], [1, true]);
});

Deno.test("export exits with 0 and prints a note if the project has no EXPORT block", () => {
  using project = createProject([]);
  const { code, stderr } = project.runCommand("export");
  assert.equal(code, 0);
  assert.match(stderr, /no EXPORT block/);
});

Deno.test("a block rejects an output that a symlink resolves outside the project, into .git or to an input", {
  ignore: Deno.build.os === "windows",
}, () => {
  using externalDisk = createDiskFixture([["items.csv", "Mine"]]);
  using project = createProject([
    buildExportBlock("JSON external", "OUTPUT external/new/a.json"),
    buildExportBlock("JSON git", "OUTPUT history/a.json"),
    buildExportBlock("JSON input", "OUTPUT notes.json"),
    buildExportBlock("CSV", "OUTPUT tables"),
    buildExportBlock("SKOS", ...SKOS_SETTINGS, "REGISTRY external/iris.txt"),
  ]);
  project.write(".git/HEAD", "");
  project.write("tables/README", "");
  Deno.symlinkSync(externalDisk.root, project.path("external"));
  Deno.symlinkSync(".git", project.path("history"));
  Deno.symlinkSync("a.syn", project.path("notes.json"));
  Deno.symlinkSync(externalDisk.path("items.csv"), project.path("tables/items.csv"));
  const annotations = project.read("a.syn");

  const { code, stdout, stderr } = project.runCommand("export", "--force", "--publish");
  assert.deepEqual([code, stdout, stderr.match(/failed/g).length], [1, "", 5]);
  assert.deepEqual([...Deno.readDirSync(externalDisk.root)].map(({ name }) => name), ["items.csv"]);
  assert.deepEqual([externalDisk.read("items.csv"), project.read("a.syn"), project.hasPath(".git/a.json")], [
    "Mine",
    annotations,
    false,
  ]);
});

const BLOCKS_BY_OUTPUT = {
  "out/a.json": buildExportBlock("JSON", "OUTPUT out/a.json"),
  "out/items.csv": buildExportBlock("CSV", "OUTPUT out"),
  "out/a.xlsx": buildExportBlock("XLS", "OUTPUT out/a.v2"),
  "out/plain.jsonl": buildExportBlock("ALPACA plain", "OUTPUT out/plain.jsonl"),
  "out/a.card.json": buildExportBlock(
    "ALPACA mapped",
    "OUTPUT out/a.jsonl",
    "MAP quote TO INSTRUCTION",
    "MAP code TO OUTPUT",
  ),
  "out/a.ttl": buildExportBlock("SKOS", ...SKOS_SETTINGS),
};

Deno.test("a block overwrites only a previous export of the same format", () => {
  using project = createProject(Object.values(BLOCKS_BY_OUTPUT));
  const outputs = Object.keys(BLOCKS_BY_OUTPUT);
  assert.deepEqual([project.runCommand("export").code, project.runCommand("export").code], [0, 0]);
  const json = project.read("out/a.json");
  for (const name of outputs) {
    project.write(name, name === "out/a.json" ? '{"version": "1", "thesis": 1}' : json);
  }
  const before = outputs.map(project.read);
  const { code, stderr } = project.runCommand("export");
  assert.deepEqual([code, stderr.match(/is not an earlier export/g).length], [1, outputs.length]);
  assert.deepEqual(outputs.map(project.read), before);
});

Deno.test("a dataset card replaces that of version 1.0.0, and blocks with one stem get a card each", () => {
  using project = createProject(
    ["a.jsonl", "b.train", "b.test"].map((name, index) =>
      buildExportBlock(`ALPACA n${index}`, `OUTPUT ${name}`, "MAP quote TO INSTRUCTION", "MAP code TO OUTPUT")
    ),
  );
  project.write("a.jsonl.card.json", '{\n  "format": "synesis-alpaca-card"\n}\n');
  assert.equal(project.runCommand("export").code, 0);
  assert.deepEqual(
    ["a.jsonl", "b", "a", "b.train", "b.test"].map((stem) => project.hasPath(`${stem}.card.json`)),
    [false, false, true, true, true],
  );
  const { file, sha256 } = JSON.parse(project.read("a.card.json")).project;
  assert.equal(sha256, createHash("sha256").update(project.read(file)).digest("hex"));
});

Deno.test("a format option overwrites its explicit path, but not a user's file at a derived path", () => {
  using project = createProject([]);
  for (const name of ["data/items.csv", "study.xlsx"]) project.write(name, "participant,consent\n");
  assert.deepEqual([
    project.runCommand("export", "--csv", "data").code,
    project.runCommand("export", "--xls", "study.v2").code,
  ], [
    2,
    2,
  ]);
  assert.deepEqual(
    ["data/items.csv", "study.xlsx"].map(project.read),
    Array(2).fill("participant,consent\n"),
  );
  assert.deepEqual(
    [
      project.runCommand("export", "--xls", "study.xlsx").code,
      project.runCommand("export", "--xls", "study.v2").code,
    ],
    [0, 0],
  );
});

Deno.test("a block does not overwrite a read-only previous export", () => {
  using project = createProject([BLOCKS_BY_OUTPUT["out/a.json"]]);
  project.runCommand("export");
  Deno.chmodSync(project.path("out/a.json"), 0o444);
  assert.match(project.runCommand("export").stderr, /a\.json` is read-only/);
  Deno.chmodSync(project.path("out/a.json"), 0o644);
});
