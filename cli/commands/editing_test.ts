import assert from "node:assert/strict";
import { runSynesisSync } from "../../testdata/support/cli.ts";
import { loadExampleSample } from "../../testdata/support/edits.ts";
import { createDiskFixture, DEFAULT_TEMPLATE, readFixture } from "../../testdata/support/fixture.ts";

function createProject(files: Iterable<readonly [string, string]>) {
  const disk = createDiskFixture([...files, [".git/HEAD", ""]]);
  return {
    ...disk,
    runCommand: (line: string, cwd = ".") =>
      runSynesisSync(line.match(/'[^']*'|\S+/g).map((argument) => argument.replace(/^'|'$/g, "")), {
        cwd: disk.path(cwd),
      }),
  };
}

const SOURCE = "SOURCE @a\nEND SOURCE\n\n";
const buildAnnotations = (...lines: string[]) =>
  `${SOURCE}ITEM @a\n${lines.map((line) => `${line}\n`).join("")}END ITEM\n`;

Deno.test("the commands in docs/codebook.md print the documented output and leave the example valid", () => {
  using disk = createProject(loadExampleSample().files);
  const guide = Deno.readTextFileSync(new URL("../../docs/codebook.md", import.meta.url));
  const steps = [...guide.matchAll(/^\$ synesis (.*)\n((?:(?!```|\$ ).*\n)*)/gm)];
  assert.ok(steps.length >= 4);
  for (const [, line, expectedOutput] of steps) {
    const { stdout, stderr } = disk.runCommand(line);
    assert.ok((stdout + stderr).startsWith(expectedOutput.split("…")[0]), `${line}\n${stdout}${stderr}`);
  }
  assert.equal(disk.runCommand("check --strict").code, 0);
});

Deno.test("rename updates a sibling project that shares the ontology, and --dry-run writes nothing", () => {
  const buildProjectFiles = (name: string) =>
    [
      [
        `${name}/p.synp`,
        'PROJECT p\nTEMPLATE "t.synt"\nINCLUDE ANNOTATIONS "a.syn"\nINCLUDE SHARED ONTOLOGY "../c.syno"\nEND PROJECT\n',
      ],
      [`${name}/t.synt`, DEFAULT_TEMPLATE],
      [`${name}/a.syn`, buildAnnotations("  quote: \x1b[2J", "  code: Care")],
    ] as const;
  using disk = createProject([...buildProjectFiles("one"), ...buildProjectFiles("two"), [
    "c.syno",
    "ONTOLOGY Care\n topic: Care\nEND ONTOLOGY\n",
  ]]);
  assert.match(disk.runCommand("rename Care Aid", "one").stderr, /`--kind code`, `--kind topic`/);

  const { stdout } = disk.runCommand("rename Care Aid --kind code --dry-run --project one");
  assert.match(stdout, /^\+\+\+ b\/two\/a.syn\n[^]*^- {2}code: Care\n\+ {2}code: Aid$/m);
  assert.ok(!stdout.includes("\x1b") && disk.read("two/a.syn").includes("Care"));

  assert.equal(
    disk.runCommand("rename Care Aid --kind code", "one").stdout,
    "`Care` → `Aid` in 3 places\n  changed a.syn\n  changed ../c.syno\n  changed ../two/a.syn\n",
  );
  assert.equal(disk.read("c.syno"), "ONTOLOGY Aid\n topic: Care\nEND ONTOLOGY\n");
});

Deno.test("fmt --check exits with 1 until the given files are formatted, and skips other paths", () => {
  using disk = createProject([...readFixture(`-- a.syn --\n${buildAnnotations("code:A,B")}`).files, [
    "x/standalone.syno",
    "ontology A\nend ontology",
  ]]);
  const before = disk.read("study.synt");
  const paths = "a.syn x/standalone.syno missing.syn .git/HEAD";
  const { code, stdout } = disk.runCommand(`fmt --check ${paths}`);
  assert.deepEqual([code, stdout], [
    1,
    "`synesis fmt` would change 2 of 2 files\n  a.syn\n  x/standalone.syno\n",
  ]);
  assert.equal(disk.runCommand(`fmt ${paths}`).code, 0);
  assert.equal(disk.runCommand(`fmt --check ${paths}`).code, 0);
  assert.deepEqual([disk.read("a.syn"), disk.read("study.synt")], [
    buildAnnotations("    code: A, B"),
    before,
  ]);
});

Deno.test("fmt --check exits with 2 if the given path is missing or contains no project file", () => {
  using disk = createProject([...readFixture(`-- a.syn --\n${buildAnnotations("code: A")}`).files, [
    "x/standalone.syn",
    SOURCE,
  ]]);
  for (
    const [line, expectedError] of [["aa.syn", /does not exist/], [
      "--project . x",
      /has no file in `x`/,
    ]] as const
  ) {
    const { code, stderr } = disk.runCommand(`fmt --check ${line}`);
    assert.equal(code, 2);
    assert.match(stderr, expectedError);
  }
});

Deno.test("check --fix applies only safe fixes, until a fixpoint", () => {
  const before = buildAnnotations(
    "\u00a0 chain: A → enables => B",
    "  effort: Light",
    "  season: spring",
    "  season: Sprng",
  );
  using disk = createProject(
    readFixture(`-- r.bib --\n@misc{a, title = {T} year = 2020}\n-- a.syn --\n${before}`).files,
  );
  JSON.parse(disk.runCommand("check --fix --dry-run --format json").stdout);
  assert.equal(disk.read("a.syn"), before);
  assert.equal(disk.runCommand("check --fix").code, 1);
  assert.equal(
    disk.read("a.syn"),
    buildAnnotations("  chain: A -> ENABLES -> B", "  effort: 1", "  season: Spring", "  season: Sprng"),
  );
  assert.equal(disk.read("r.bib"), "@misc{a, title = {T}, year = 2020}\n");
  assert.match(disk.runCommand("check --fix").stderr, /nothing to change/);
});

Deno.test("check --define-missing creates an ontology, and reports one diagnostic per new concept", () => {
  const template = "ITEM FIELDS\nOPTIONAL code\nEND ITEM FIELDS\nFIELD code TYPE CODE END FIELD\n";
  using disk = createProject(
    readFixture(`-- t.synt --\n${template}-- a.syn --\n${buildAnnotations("code: Trust, Care")}`).files,
  );
  const { code, stdout } = disk.runCommand("check --define-missing --format json");
  const { diagnostics } = JSON.parse(stdout);
  assert.deepEqual([code, diagnostics.map((diagnostic: { code: string }) => diagnostic.code)], [
    0,
    Array(2).fill("SYNESIS_X014"),
  ]);
  const buildConcept = (name: string) => `ONTOLOGY ${name}\n    description: <TODO>\nEND ONTOLOGY\n`;
  assert.equal(disk.read("study.syno"), `${buildConcept("Trust")}\n${buildConcept("Care")}`);
});

Deno.test("check --define-missing exits with 2 and writes nothing if an ontology file is unreadable", () => {
  using disk = createProject(
    readFixture(`-- a.syn --\n${buildAnnotations("code: Trust")}-- b.syno --\n-- c.syno --\n`).files,
  );
  disk.write("c.syno", new Uint8Array([0xe9]));
  assert.deepEqual([disk.runCommand("check --define-missing").code, disk.read("b.syno")], [2, ""]);
});
