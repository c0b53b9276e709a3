import assert from "node:assert/strict";
import { createDiskFixture } from "../../testdata/support/fixture.ts";
import { getRelativePath } from "../base/paths.ts";
import { findSingleProject, findTargets } from "./targets.ts";
import { Workspace } from "./workspace.ts";

const formatManifest = (...lines) => `PROJECT p\n    TEMPLATE "t.synt"\n${lines.join("\n")}\nEND PROJECT\n`;
const NOTES = '    INCLUDE ANNOTATIONS "notes"';

function createRepository() {
  const disk = createDiskFixture(Object.entries({
    "outer.synp": formatManifest(),
    "repo/.git/HEAD": "",
    "repo/a/a.synp": formatManifest(NOTES, '    INCLUDE SHARED ONTOLOGY "../shared/codes.syno"'),
    "repo/a/t.synt": "",
    "repo/a/notes/ana.syn": "",
    "repo/a/draft.syn": "",
    "repo/a/README.md": "",
    "repo/b/one.synp": formatManifest(NOTES),
    "repo/b/two.synp": formatManifest(),
    "repo/b/t.synt": "",
    "repo/b/notes/rui.syn": "",
    "repo/shared/codes.syno": "",
    "repo/shared/spare.syno": "",
  }));
  const getPath = (name) => disk.path(`repo/${name}`);
  const toRelativePath = (target) => getRelativePath(getPath(""), target);
  return {
    ...disk,
    path: getPath,
    findTargets: (...names) => findTargets(new Workspace(), names.map(getPath)).map(toRelativePath),
    findSingleProject: (name) => toRelativePath(findSingleProject(new Workspace(), getPath(name))),
  };
}

Deno.test("findTargets() resolves a directory to its descendant projects, or else to the nearest ancestor", () => {
  using disk = createRepository();
  assert.deepEqual(disk.findTargets(""), ["a/a.synp", "b/one.synp", "b/two.synp"]);
  assert.deepEqual(disk.findTargets("a/notes"), ["a/a.synp"]);
  assert.throws(() => disk.findTargets("shared"), /There is no project/);
});

Deno.test("findTargets() resolves a file to the distinct projects that include it", () => {
  using disk = createRepository();
  assert.deepEqual(disk.findTargets("b/notes/rui.syn"), ["b/one.synp"]);
  assert.deepEqual(disk.findTargets("b/t.synt"), ["b/one.synp", "b/two.synp"]);
  assert.deepEqual(disk.findTargets("a/t.synt", "a/notes/ana.syn", "a/a.synp", "a"), ["a/a.synp"]);
});

Deno.test("findTargets() returns an unincluded Synesis file as standalone, and rejects other files", () => {
  using disk = createRepository();
  assert.deepEqual(disk.findTargets("a/draft.syn", "shared/spare.syno"), [
    "a/draft.syn",
    "shared/spare.syno",
  ]);
  assert.throws(() => disk.findTargets("a/README.md"), /is not a Synesis file/);
});

Deno.test("findTargets() resolves a shared ontology to the projects of its repository that include it", () => {
  using disk = createRepository();
  disk.write("outer.synp", formatManifest('    INCLUDE SHARED ONTOLOGY "repo/shared/codes.syno"'));
  assert.deepEqual(disk.findTargets("shared/codes.syno"), ["a/a.synp"]);
  assert.deepEqual(disk.findTargets("shared/codes.syno", "a"), ["a/a.synp"]);

  disk.write("repo/shared/own.synp", formatManifest('    INCLUDE ONTOLOGY "codes.syno"'));
  assert.deepEqual(disk.findTargets("shared/codes.syno"), ["shared/own.synp", "a/a.synp"]);
});

Deno.test("findTargets() resolves a file to an ancestor project whose project file is invalid", () => {
  using disk = createRepository();
  for (
    const invalidContent of [new Uint8Array([0x23, 0xe7]), formatManifest('    INCLUDE ANOTATIONS "notes"')]
  ) {
    disk.write("repo/a/a.synp", invalidContent);
    assert.deepEqual(disk.findTargets("a/notes/ana.syn"), ["a/a.synp"]);
  }
});

Deno.test("findTargets() rejects an empty path", () => {
  assert.throws(() => findTargets(new Workspace(), [""]), /is empty/);
});

Deno.test("findTargets() resolves a deleted path to its ancestor projects within the repository", () => {
  using disk = createRepository();
  assert.deepEqual(disk.findTargets("a/gone/gone.syn"), ["a/a.synp"]);
  assert.throws(() => disk.findTargets("gone.syn"), /gone.syn` does not exist/);
});

Deno.test(
  "findTargets() deduplicates symbolic links, and terminates on a link cycle",
  { ignore: Deno.build.os === "windows" },
  () => {
    using disk = createRepository();
    Deno.symlinkSync("a", disk.path("alias"));
    Deno.symlinkSync("..", disk.path("a/up"));
    Deno.symlinkSync("a/notes/ana.syn", disk.path("ana.syn"));
    Deno.symlinkSync("loop.syn", disk.path("loop.syn"));
    assert.deepEqual(disk.findTargets("a", "alias", "alias/notes/ana.syn", "ana.syn"), ["a/a.synp"]);
    assert.throws(() => disk.findTargets("loop.syn"), /does not exist/);
  },
);

Deno.test("findSingleProject() prefers a project in the directory to those in subdirectories", () => {
  using disk = createRepository();
  disk.write("repo/a/notes/copy.synp", formatManifest());
  assert.equal(disk.findSingleProject("a"), "a/a.synp");
  assert.throws(() => disk.findSingleProject(""), /several projects/);
});

Deno.test("findSingleProject() throws for an ambiguous, missing or unincluded path", () => {
  using disk = createRepository();
  assert.equal(disk.findSingleProject("a/notes"), "a/a.synp");
  assert.throws(() => disk.findSingleProject("b"), /several projects/);
  assert.throws(() => disk.findSingleProject("a/typo.synp"), /does not exist/);
  assert.throws(() => disk.findSingleProject("a/draft.syn"), /No project includes/);
});
