import assert from "node:assert/strict";
import { runSynesisSync } from "../../testdata/support/cli.ts";
import { createDiskFixture, readFixture } from "../../testdata/support/fixture.ts";
import { getDiagnosticFixes } from "../rules/diagnostic.ts";
import { applyEdits } from "../text/text_edit.ts";
import { Workspace } from "./workspace.ts";

const UNIX_ONLY = { ignore: Deno.build.os === "windows" };

/** A project in `received/` with the given lines, beside the user's own files in `mine/`. */
function createProject(...lines) {
  const { files } = readFixture(`-- study.synp --
PROJECT p
    TEMPLATE "study.synt"
    INCLUDE ANNOTATIONS "notes"
${lines.map((line) => `    ${line}\n`).join("")}END PROJECT
-- notes/a.syn --
SOURCE @ana
END SOURCE
ITEM @ana
    code: Trust
END ITEM
-- ../mine/c.syno --
ONTOLOGY SECRET
END ONTOLOGY
-- ../mine/key.txt --
P01 is SECRET
`);
  const disk = createDiskFixture([...files].map(([name, text]) => [`received/${name}`, text]));
  const getSnapshot = () => new Workspace().getSnapshot(disk.path("received/study.synp"));
  return {
    ...disk,
    getSnapshot,
    getErrors: () =>
      [...getSnapshot().diagnostics.values()].flat().filter(({ rule }) => rule.severity === "error"),
    run: (...args) => runSynesisSync(args, { cwd: disk.path("received") }),
  };
}

Deno.test("a shared pattern or directory reads no outside file, and its fix lists the files", () => {
  for (const path of ["../**/*.syno", "../mine", "../mine/c.syn?", ".."]) {
    using study = createProject(`INCLUDE SHARED ONTOLOGY "${path}"`);
    const { project } = study.getSnapshot();
    const errors = study.getErrors();
    assert.deepEqual([errors.map(({ rule }) => rule.code), project.codebook.concepts.size], [["E075"], 0]);
    const [{ edits, safe }] = getDiagnosticFixes(errors[0], project);
    assert.equal(safe, false);
    study.write("received/study.synp", applyEdits(project.manifest.file.text, edits));
    assert.match(study.read("received/study.synp"), /\n {4}INCLUDE SHARED ONTOLOGY "..\/mine\/c.syno"\nEND/);
    assert.deepEqual([study.getErrors(), study.getSnapshot().project.codebook.concepts.size], [[], 1]);
  }
});

Deno.test("an export names each outside file that it reads", () => {
  using study = createProject('INCLUDE SHARED ONTOLOGY "../mine/c.syno"');
  assert.match(study.run("export", "--json", "out.json").stderr, /draws on `.*mine\/c\.syno`/);
});

Deno.test("an outside file that is not a .syno is neither quoted nor appended to", UNIX_ONLY, () => {
  for (const path of ["../mine/key.txt", "link.syno"]) {
    using study = createProject(`INCLUDE SHARED ONTOLOGY "${path}"`);
    if (path === "link.syno") Deno.symlinkSync("../mine/key.txt", study.path("received/link.syno"));
    const { stdout, stderr } = study.run("check");
    assert.match(stdout, /E075/);
    assert.doesNotMatch(stdout + stderr, /SECRET/);
    assert.equal(study.run("check", "--define-missing").code, 2);
    assert.equal(study.read("mine/key.txt"), "P01 is SECRET\n");
  }
});

Deno.test("check --define-missing appends nothing to an ontology that does not parse", () => {
  using study = createProject('INCLUDE ONTOLOGY "c.syno"');
  study.write("received/c.syno", "A paragraph of a thesis.\n");
  assert.match(study.run("check", "--define-missing").stderr, /syntax error/);
  assert.equal(study.read("received/c.syno"), "A paragraph of a thesis.\n");
});

Deno.test("check --define-missing creates no file through a link that leaves the project", UNIX_ONLY, () => {
  using study = createProject('INCLUDE ONTOLOGY "link/brand-new.syno"');
  Deno.symlinkSync("../mine", study.path("received/link"));
  assert.equal(study.run("check", "--define-missing").code, 2);
  assert.equal([...Deno.readDirSync(study.path("mine"))].length, 2);
});

Deno.test("a project file that is a link to an outside file is not read", UNIX_ONLY, () => {
  using study = createProject();
  Deno.symlinkSync("../mine/key.txt", study.path("received/other.synp"));
  const { stdout, stderr } = study.run("check");
  assert.match(stdout, /E076.*link to a file in another directory/);
  assert.doesNotMatch(stdout + stderr, /SECRET/);
});

Deno.test("patterns, directories and project discovery skip hidden, lock and backup files", () => {
  using study = createProject('INCLUDE ANNOTATIONS "notes/**/*"');
  const names = [
    ".#a.syn",
    "#a.syn#",
    "a.syn~",
    "~$a.syn",
    "a.syn.bak",
    "a.syn.orig",
    ".history/a.syn",
    ".DS_Store",
  ];
  for (const name of [...names, "../.#c.syno", "../.#study.synp"]) {
    study.write(`received/notes/${name}`, "junk");
  }
  assert.deepEqual(study.getErrors(), []);
  assert.equal(study.run("query", "Trust").code, 0);
});

Deno.test("a hidden directory that an INCLUDE line names is read", () => {
  using study = createProject('INCLUDE ANNOTATIONS ".drafts/*.syn"');
  study.write("received/.drafts/b.syn", "SOURCE @bo\nEND SOURCE\n");
  assert.equal(study.getSnapshot().project.sources.size, 2);
});
