import assert from "node:assert/strict";
import { VERSION } from "../../compiler/base/version.ts";
import { runSynesisSync } from "../../testdata/support/cli.ts";
import {
  buildBlockFixture,
  buildItemsFixture,
  buildTemplateFixture,
} from "../../testdata/support/exports.ts";
import { createDiskFixture, readFixture } from "../../testdata/support/fixture.ts";

const VALID_FIXTURE = buildItemsFixture(["quote: We dig.", "path: A -> B"]) +
  `-- a.syno --\n${buildBlockFixture("ONTOLOGY A")}${buildBlockFixture("ONTOLOGY B")}`;
const ERROR_FIXTURE = buildItemsFixture(["quote: We dig.", "mood: 9"]);
const WARNING_FIXTURE = `${buildItemsFixture(["code: Undefined"])}-- a.syno --\n${
  buildBlockFixture("ONTOLOGY A")
}`;

function createProject(text: string, ...manifestCopyNames: string[]) {
  const { files } = readFixture(text);
  const disk = createDiskFixture([
    ...files,
    ...manifestCopyNames.map((name) => [name, files.get("study.synp")] as const),
  ]);
  return {
    ...disk,
    runCommand: (line: string, env = {}) => runSynesisSync(line.split(" "), { cwd: disk.root, env }),
    listDirectory: (name = ".") => [...Deno.readDirSync(disk.path(name))].map(({ name }) => name).sort(),
  };
}

Deno.test("export writes nothing on errors unless --force is set, and exits with 1 in both cases", () => {
  using disk = createProject(ERROR_FIXTURE);
  const unforcedOutput = disk.runCommand("export --json out.json");
  assert.equal(unforcedOutput.code, 1);
  assert.match(unforcedOutput.stderr, /SYNESIS_E030[^]*--force/);
  assert.ok(!disk.listDirectory().includes("out.json"));
  assert.equal(disk.runCommand("export --json out.json --force").code, 1);
  assert.equal(JSON.parse(disk.read("out.json")).corpus[0].data.mood, 9);
});

Deno.test("export --force writes nothing if the template does not parse", () => {
  using disk = createProject(`${buildItemsFixture()}-- study.synt --\nFIELD\n`);
  assert.match(disk.runCommand("export --json out.json --force").stderr, /Nothing was written/);
  assert.ok(!disk.listDirectory().includes("out.json"));
});

Deno.test("export rejects an option that would have no effect", () => {
  using disk = createProject(VALID_FIXTURE, "other.synp");
  for (const args of ["--json a --with-transcripts", "--json a --publish", "other.synp --alpaca a"]) {
    assert.equal(disk.runCommand(`export study.synp ${args}`).code, 2, args);
  }
});

Deno.test("export --csv overwrites previously exported tables and removes stale ones", () => {
  using disk = createProject(VALID_FIXTURE);
  assert.equal(disk.runCommand("export --csv out").stdout, "Wrote 4 files in out\n");
  disk.write("a.syn", buildBlockFixture("SOURCE @ana") + buildBlockFixture("ITEM @ana", "quote: We rest."));
  disk.write("a.syno", "");
  disk.write("out/ontologies.csv", "my,own\n");
  assert.equal(disk.runCommand("export --csv out").code, 0);
  assert.deepEqual(disk.listDirectory("out"), ["items.csv", "ontologies.csv", "sources.csv"]);
  assert.match(disk.read("out/items.csv"), /We rest/);
});

Deno.test("export --xls creates missing directories, and warns about the .xls extension", () => {
  using disk = createProject(VALID_FIXTURE);
  const { code, stderr } = disk.runCommand("export --xls new/deep/out.xls");
  assert.deepEqual([code, disk.listDirectory("new/deep")], [0, ["out.xls"]]);
  assert.match(stderr, /\.xlsx format/);
});

Deno.test("export is byte-for-byte reproducible across directories and time zones with SOURCE_DATE_EPOCH", () => {
  const [first, second] = ["UTC", "Asia/Tokyo"].map((TZ) => {
    using disk = createProject(VALID_FIXTURE);
    disk.runCommand("export --json o/a.json --xls o/a.xlsx --csv o --alpaca o/a.jsonl", {
      SOURCE_DATE_EPOCH: "86400",
      TZ,
    });
    const { timestamp, compiler_version } = JSON.parse(disk.read("o/a.json")).export_metadata;
    assert.deepEqual([timestamp, compiler_version], ["1970-01-02T00:00:00+00:00", VERSION]);
    return disk.listDirectory("o").map((name) => Deno.readFileSync(disk.path(`o/${name}`)));
  });
  assert.equal(first.length, 7);
  assert.deepEqual(first, second);
});

Deno.test("export rejects linked projects with the same file name, even with --force", () => {
  using disk = createProject(VALID_FIXTURE);
  for (const [name, text] of readFixture(VALID_FIXTURE).files) disk.write(`copy/${name}`, text);
  assert.equal(disk.runCommand("export study.synp copy/study.synp --xls out.xlsx --force").code, 1);
  assert.ok(!disk.listDirectory().includes("out.xlsx"));
});

Deno.test("compile reports the warnings of linked projects, and exits with 1 on them with --strict", () => {
  using disk = createProject(WARNING_FIXTURE, "other.synp");
  const { code, stderr } = disk.runCommand("compile study.synp other.synp --xls out --alpaca out.jsonl");
  assert.equal(code, 0);
  assert.match(stderr, /`--alpaca` was skipped[^]*SYNESIS_E004/);
  assert.deepEqual([disk.listDirectory("out"), disk.listDirectory("out/other")], [[
    "links.xlsx",
    "other",
    "study",
  ], [
    "other.xlsx",
  ]]);
  assert.equal(disk.runCommand("compile study.synp other.synp --strict").code, 1);
});

Deno.test("validate-template applies the template rules, and check reports invalid UTF-8 as a diagnostic", () => {
  using disk = createProject(buildTemplateFixture(["mood SCALE ITEM"], { ITEM: "REQUIRED undeclared" }));
  const validateOutput = disk.runCommand("validate-template study.synt");
  assert.equal(validateOutput.code, 1);
  assert.match(validateOutput.stdout + validateOutput.stderr, /undeclared[^]*SYNESIS_E051/);
  disk.write("latin.syn", Uint8Array.of(0x23, 0xe9, 0x0a));
  const checkOutput = disk.runCommand("check latin.syn");
  assert.equal(checkOutput.code, 1);
  assert.match(checkOutput.stdout, /UTF-8/);
});

Deno.test("compile writes no file without a format option, and prints --stats to stdout", () => {
  using disk = createProject(VALID_FIXTURE);
  const before = disk.listDirectory();
  const { code, stdout, stderr } = disk.runCommand("compile study.synp --stats");
  assert.deepEqual([code, stderr, disk.listDirectory()], [0, "", before]);
  assert.match(stdout, /^Items +1$/m);
});

Deno.test("compile exits with 1 on a failed write, and with 2 on a missing project", () => {
  using disk = createProject(VALID_FIXTURE);
  for (const [args, expectedStatus] of [["study.synp --json a.syn", 1], ["none.synp", 2]]) {
    assert.equal(disk.runCommand(`compile ${args} --diagnostics-json d.json`).code, expectedStatus);
    assert.equal(JSON.parse(disk.read("d.json")).exit_code, expectedStatus);
  }
});

Deno.test("compile --diagnostics-json lists each diagnostic, and a failure to write it keeps the exit status", () => {
  using disk = createProject(WARNING_FIXTURE);
  assert.equal(disk.runCommand("compile study.synp --strict --diagnostics-json d.json").code, 1);
  const { diagnostics: [{ message, ...location }], ...header } = JSON.parse(disk.read("d.json"));
  assert.deepEqual(header, {
    format: "synesis-diagnostics",
    version: 1,
    synesis: VERSION,
    project: "study.synp",
    exit_code: 1,
    errors: 0,
    warnings: 1,
    info: 0,
  });
  assert.deepEqual(location, {
    severity: "warning",
    code: "SYNESIS_E004",
    file: "a.syn",
    line: 4,
    column: 11,
  });
  assert.match(message, /Undefined/);
  assert.equal(disk.runCommand("compile study.synp --diagnostics-json a.syn").code, 0);
  assert.match(disk.read("a.syn"), /^SOURCE/);
});

Deno.test("compile --okf-generated-at sets the timestamp of the OKF pages only", () => {
  using disk = createProject(VALID_FIXTURE);
  assert.equal(disk.runCommand("compile study.synp --okf okf --okf-generated-at yesterday").code, 2);
  assert.equal(
    disk.runCommand("compile study.synp --okf okf --json a.json --okf-generated-at 2001-02-03T04:05:06Z")
      .code,
    0,
  );
  assert.match(disk.read("okf/codebook.md"), /2001-02-03T04:05:06Z/);
  assert.doesNotMatch(disk.read("a.json"), /2001-02-03/);
});
