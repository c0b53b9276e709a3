import assert from "node:assert/strict";
import { createDiskFixture, DEFAULT_TEMPLATE } from "../../testdata/support/fixture.ts";
import { isInsideDirectory } from "../base/paths.ts";
import { renderDiagnostic } from "../rules/mod.ts";
import { createCheckResult } from "./check_result.ts";
import { assertExists, findTargets } from "./targets.ts";
import { Workspace } from "./workspace.ts";

const createStudy = (include = "notes") =>
  createDiskFixture([
    ["study/p.synp", `PROJECT p\nTEMPLATE "t.synt"\nINCLUDE ANNOTATIONS "${include}"\nEND PROJECT\n`],
    ["study/t.synt", DEFAULT_TEMPLATE],
    ["study/notes/deep/a.syn", "SOURCE @a\nEND SOURCE\n"],
  ]);

/** Makes the `methods` of Deno throw for `directory` and its descendants. Modes do not restrict the superuser. */
function denyAccess(
  directory,
  ErrorClass,
  methods = ["statSync", "lstatSync", "realPathSync", "readDirSync", "openSync", "readFileSync"],
) {
  const originals = Object.fromEntries(methods.map((name) => [name, Deno[name]]));
  for (const name of methods) {
    Deno[name] = (path, ...args) => {
      if (isInsideDirectory(directory, path)) throw new ErrorClass("denied");
      return originals[name](path, ...args);
    };
  }
  return { [Symbol.dispose]: () => Object.assign(Deno, originals) };
}

for (const ErrorClass of [Deno.errors.PermissionDenied, Deno.errors.NotCapable]) {
  Deno.test(`an include reports ${ErrorClass.name} as a read error until access is granted`, () => {
    for (const include of ["notes/deep/a.syn", "notes", "notes/deep/*.syn", "**/*.syn", "*/*/a.syn"]) {
      for (const deniedPath of ["notes", "notes/deep", "notes/deep/a.syn"]) {
        using disk = createStudy(include);
        const workspace = new Workspace();
        const getSnapshot = () => workspace.getSnapshot(disk.path("study/p.synp"));
        {
          using _denial = denyAccess(disk.path(`study/${deniedPath}`), ErrorClass);
          const messages = createCheckResult([getSnapshot()]).diagnostics
            .filter(({ diagnostic }) => diagnostic.rule.severity === "error")
            .map(({ diagnostic, project }) => JSON.stringify(renderDiagnostic(diagnostic, project, "en")));
          assert.equal(messages.length, 1, `${include} ${deniedPath}: ${messages}`);
          assert.match(messages[0], /cannot be opened/);
        }
        workspace.vfs.refresh();
        assert.equal(getSnapshot().project.sources.size, 1);
      }
    }
  });

  Deno.test(`the target search reports ${ErrorClass.name} as a denied permission`, () => {
    using disk = createStudy();
    using _denial = denyAccess(disk.path("study"), ErrorClass);
    const workspace = new Workspace();
    for (const name of ["", "study", "study/p.synp", "study/notes/deep/a.syn"]) {
      assert.throws(() => findTargets(workspace, [disk.path(name)]), /study.*permission denied/);
    }
    assert.throws(() => assertExists(workspace.fileSystem, disk.path("study")), /permission denied/);
    assert.throws(() => assertExists(workspace.fileSystem, disk.path("other")), /does not exist/);
  });
}

Deno.test("a readable file is included from a directory that cannot be listed", () => {
  using disk = createStudy("notes/deep/a.syn");
  using _denial = denyAccess(disk.path("study/notes"), Deno.errors.PermissionDenied, ["readDirSync"]);
  const { sources, readErrors } = new Workspace().getProject(disk.path("study/p.synp"));
  assert.deepEqual([sources.size, readErrors], [1, []]);
});

Deno.test("a transcript directory that cannot be listed is reported", () => {
  using disk = createStudy();
  Deno.mkdirSync(disk.path("study/transcripts"));
  using _denial = denyAccess(disk.path("study/transcripts"), Deno.errors.PermissionDenied, ["readDirSync"]);
  const { diagnostics } = createCheckResult([new Workspace().getSnapshot(disk.path("study/p.synp"))]);
  assert.ok(diagnostics.some(({ diagnostic }) => diagnostic.rule.code === "X061"));
});
