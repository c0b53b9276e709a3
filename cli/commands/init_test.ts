import assert from "node:assert/strict";
import { countQuotations } from "../../compiler/anchoring/mod.ts";
import { Workspace } from "../../compiler/workspace/workspace.ts";
import { runSynesisSync } from "../../testdata/support/cli.ts";
import { createDiskFixture } from "../../testdata/support/fixture.ts";
import { STARTER_FILES } from "../templates/files.ts";

const EXPECTED_FILE_NAMES = [
  "annotations.syn",
  "ontology.syno",
  "project.synp",
  "references.bib",
  "template.synt",
  "transcripts",
];

const listEntryNames = (directory: string) => [...Deno.readDirSync(directory)].map(({ name }) => name).sort();

for (const [language, expectedCode] of [["en", "Cycle_Lane"], ["pt", "Ciclovia"]]) {
  Deno.test(`init creates a directory with a project that has no diagnostics (${language})`, () => {
    using disk = createDiskFixture([]);
    assert.equal(runSynesisSync(["init", "new/study", "--lang", language], { cwd: disk.root }).code, 0);
    assert.deepEqual(listEntryNames(disk.path("new/study")), EXPECTED_FILE_NAMES);
    assert(disk.read("new/study/annotations.syn").includes(expectedCode));
    const { project, diagnostics } = new Workspace().getSnapshot(disk.path("new/study/project.synp"));
    assert.deepEqual([...diagnostics.values()].flat(), []);
    assert.equal(project.items.length, 3);
    assert.deepEqual(countQuotations([project]), { found: 3, notFound: 0, withoutText: 0 });
  });
}

Deno.test("init keeps existing files, matched case-insensitively, and creates the missing ones", () => {
  using disk = createDiskFixture([["References.bib", "mine"], [
    "project.synp",
    STARTER_FILES["project.synp"].en + "# mine",
  ]]);
  const { code, stdout } = runSynesisSync(["init"], { cwd: disk.root });
  assert.equal(code, 0);
  assert.match(stdout, /kept +references\.bib\ncreated annotations\.syn/);
  assert.deepEqual(listEntryNames(disk.root), EXPECTED_FILE_NAMES.with(3, "References.bib").sort());
  assert.equal(disk.read("References.bib"), "mine");
  assert(disk.read("project.synp").endsWith("# mine"));
});

for (const existingPath of ["annotations.syn", "transcripts/interview.txt"]) {
  Deno.test(`init adds no transcript to a directory that has ${existingPath}`, () => {
    using disk = createDiskFixture([[existingPath, "# mine"]]);
    const { code, stdout } = runSynesisSync(["init"], { cwd: disk.root });
    assert.equal(code, 0);
    assert.match(stdout, /created project\.synp/);
    assert.throws(() => disk.read("transcripts/participant01.txt"), Deno.errors.NotFound);
  });
}

Deno.test("init creates no file that an existing project does not include", () => {
  using disk = createDiskFixture([["mine.synp", 'PROJECT mine\n    TEMPLATE "mine.synt"\nEND PROJECT\n']]);
  const { code, stdout } = runSynesisSync(["init"], { cwd: disk.root });
  assert.equal(code, 0);
  assert.match(stdout, /already holds a project/);
  assert.deepEqual(listEntryNames(disk.root), ["mine.synp"]);
});

Deno.test("init rejects a DIR operand that is a file", () => {
  using disk = createDiskFixture([["notes", "mine"]]);
  const { code, stderr } = runSynesisSync(["init", "notes"], { cwd: disk.root });
  assert.equal(code, 2);
  assert.match(stderr, /`notes` is not a folder/);
  assert.equal(disk.read("notes"), "mine");
});
