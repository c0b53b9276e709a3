import assert from "node:assert/strict";
import { MAX_FILE_BYTES } from "../../compiler/base/limits.ts";
import { createSynesisCommand, runSynesisSync } from "../../testdata/support/cli.ts";
import { createDiskFixture, readFixture } from "../../testdata/support/fixture.ts";

const UNIX_ONLY = { ignore: Deno.build.os === "windows" };

const buildAnnotations = (field) => `SOURCE @ana\nEND SOURCE\nITEM @ana\n    ${field}\nEND ITEM\n`;

function createProject(field, extraFixture = "") {
  const ontology = "ONTOLOGY Trust\n    description: Reliance.\nEND ONTOLOGY\n";
  const disk = createDiskFixture(
    readFixture(`-- a.syn --\n${buildAnnotations(field)}-- codes.syno --\n${ontology}${extraFixture}`).files,
  );
  disk.write(".git/HEAD", "");
  return { ...disk, runCheck: (...args) => runSynesisSync(["check", ...args], { cwd: disk.root }) };
}

Deno.test("check --stats exits with 0 and prints statistics for a valid project", () => {
  using disk = createProject("code: Trust");
  const { code, stdout, stderr } = disk.runCheck("--stats");
  assert.deepEqual([code, stderr], [0, ""]);
  assert.match(stdout, /^No problems found in study.synp.\n\nSources +1\nItems +1\n[^]*flat list/);
});

Deno.test("check exits with 1 on a warning only with --strict", () => {
  using disk = createProject("code: Care");
  assert.equal(disk.runCheck().code, 0);
  const { code, stdout } = disk.runCheck("--strict", "--lang", "pt");
  assert.equal(code, 1);
  assert.ok(stdout.endsWith("Há 1 aviso em study.synp.\n"));
});

Deno.test("check exits with 1 on an error, and writes no color or progress to a pipe", () => {
  using disk = createProject("colour: red");
  const { code, stdout, stderr } = runSynesisSync(["check"], { cwd: disk.root, env: { NO_COLOR: "" } });
  assert.deepEqual([code, stderr], [1, ""]);
  assert.match(stdout, /^error\[SYNESIS_E022\]: .*\n --> a.syn:4:5\n/);
  assert.ok(!stdout.includes("\x1b"));
});

Deno.test("check writes only diagnostics to stdout in a machine-readable format", () => {
  using disk = createProject("colour: red");
  const { stdout, stderr } = disk.runCheck("--format", "concise", "study.synt", "codes.syno", "missing.syn");
  assert.match(stdout, /^a.syn:4:5: error\[SYNESIS_E022\]: .*\n$/);
  assert.match(stderr, /^missing.syn does not exist.*\nFound 1 error in study.synp.\n$/);
});

Deno.test("check reports which checks it ran on a standalone file", () => {
  using disk = createProject("code: Trust");
  disk.write("other/standalone.syn", buildAnnotations("colour: red"));
  disk.write("other/new.synt", disk.read("study.synt"));
  disk.write("other/latin.bib", new Uint8Array([0xe9, 0x40]));
  assert.deepEqual(disk.runCheck("other/standalone.syn", "other/new.synt", "other/latin.bib"), {
    code: 0,
    stderr: "",
    stdout: "other/latin.bib was not checked: no project includes it.\n" +
      "other/standalone.syn was checked for syntax only: no project includes it.\n" +
      "other/new.synt was checked as a template only, without any project's data.\n" +
      "No problems found in 2 files.\n",
  });
  const { code, stdout } = disk.runCheck("other/latin.bib", "--format", "json");
  assert.deepEqual([code, JSON.parse(stdout).diagnostics], [0, []]);
  assert.equal(disk.runCheck("--link", ".", "other/standalone.syn").code, 2);
});

Deno.test("check applies --fix first, and checks the unchanged files with --dry-run", () => {
  using disk = createProject("effort: Light");
  const { code, stdout } = disk.runCheck("--fix", "--dry-run", "--format", "json");
  assert.deepEqual([code, JSON.parse(stdout).diagnostics.map(({ code }) => code)], [1, ["SYNESIS_E088"]]);
  assert.equal(disk.runCheck("--fix").code, 0);
  assert.equal(disk.read("a.syn"), buildAnnotations("effort: 1"));
});

Deno.test("check exits with 2 if there is no project or the options conflict", () => {
  using disk = createDiskFixture([[".git/HEAD", ""]]);
  for (
    const [args, expectedError] of [[[], /no project/], [["--dry-run"], /goes with/], [
      ["--fix", "--watch"],
      /by itself/,
    ]]
  ) {
    const { code, stdout, stderr } = runSynesisSync(["check", ...args], { cwd: disk.root });
    assert.deepEqual([code, stdout], [2, ""]);
    assert.match(stderr, expectedError);
  }
});

Deno.test("check reports one diagnostic per unreadable file, and checks the other files", UNIX_ONLY, () => {
  const expectedCauses = {
    "binary.syn": /binary|not text/,
    "denied.syn": /permission/,
    "huge.syn": /32 M/,
    "latin.syn": /UTF-8/,
    "loop.syn": /loop.syn/,
    "missing.syn": /missing.syn/,
    "pipe.syn": /a pipe/,
    "wide.syn": /UTF-16/,
  };
  using disk = createProject(
    "colour: red",
    Object.keys(expectedCauses).map((name) => `-- ${name} --\n`).join(""),
  );
  for (const name of ["loop.syn", "missing.syn", "pipe.syn"]) Deno.removeSync(disk.path(name));
  disk.write("binary.syn", new Uint8Array([0x50, 0x4b, 0, 1]));
  disk.write("latin.syn", new Uint8Array([0x23, 0x20, 0xe9, 0x0a]));
  disk.write("wide.syn", new Uint8Array([0xff, 0xfe, 0x23, 0]));
  Deno.truncateSync(disk.path("huge.syn"), MAX_FILE_BYTES + 1);
  Deno.symlinkSync("loop.syn", disk.path("loop.syn"));
  new Deno.Command("mkfifo", { args: [disk.path("pipe.syn")] }).outputSync();
  Deno.chmodSync(disk.path("denied.syn"), 0);
  // File permissions do not apply to uid 0.
  if (Deno.uid() === 0) delete expectedCauses["denied.syn"];

  const { code, stdout, stderr } = disk.runCheck("--format", "concise");
  const lines = stdout.trimEnd().split("\n");
  assert.equal(code, 1, stderr);
  for (const [name, cause] of Object.entries(expectedCauses)) {
    const matchingLines = lines.filter((line) => line.includes(name));
    assert.equal(matchingLines.length, 1, `${name} in\n${stdout}`);
    assert.match(matchingLines[0], cause);
  }
  assert.match(stdout, /^a.syn:4:5: error/m);
  assert.equal(lines.length, Object.keys(expectedCauses).length + 1);
  assert.match(disk.runCheck("pipe.syn").stdout, /Found \d errors in study.synp/);
});

Deno.test("check keeps its exit status and prints no error when stdout closes early", async () => {
  using disk = createProject("colour: red\n    ".repeat(5000) + "memo: x");
  const child = createSynesisCommand(["check", "--format", "json"], { cwd: disk.root }).spawn();
  await child.stdout.cancel();
  assert.equal(await new Response(child.stderr).text(), "");
  assert.equal((await child.status).code, 1);
});

Deno.test("check validates a named review file against the nearest project, and never counts it", () => {
  using disk = createProject("code: Trust");
  disk.write("reviews/a.synr", `# $phase: critique\n${buildAnnotations("code: Trust, Care")}`);
  const checkAsJson = (...paths) => JSON.parse(disk.runCheck("--format", "json", ...paths).stdout);
  assert.deepEqual(checkAsJson().diagnostics, []);
  const { diagnostics, stats, checked } = checkAsJson(".", "reviews/a.synr");
  assert.deepEqual(diagnostics.map(({ file, line, code }) => [file, line, code]), [[
    "reviews/a.synr",
    5,
    "SYNESIS_E004",
  ]]);
  assert.deepEqual([stats.items, checked.map(({ as }) => as)], [1, ["project", "review"]]);
});
