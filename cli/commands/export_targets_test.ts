import assert from "node:assert/strict";
import { createSynesisCommand, runSynesisSync } from "../../testdata/support/cli.ts";
import { createDiskFixture, readFixture } from "../../testdata/support/fixture.ts";

const BOM = [0xef, 0xbb, 0xbf];

const createProject = () =>
  createDiskFixture(
    readFixture(`
-- a.bib --
@misc{ana, title = {Allotments}, year = {2021}}
-- a.syn --
SOURCE @ana
    place: Faro
END SOURCE
ITEM @ana
    quote: It’s the café.
    code: Trust
END ITEM
`).files,
  );

Deno.test("--bom adds a byte order mark to every kind of CSV output, and changes no other byte", () => {
  using project = createProject();
  const readStdout = (...args) => [...createSynesisCommand(args, { cwd: project.root }).outputSync().stdout];
  for (const args of [["query", "Trust", "--format", "csv"], ["table", "codes", "--format", "csv"]]) {
    assert.deepEqual(readStdout(...args, "--bom"), [...BOM, ...readStdout(...args)]);
  }
  for (const command of ["export", "compile"]) {
    const readItems = (...options) => {
      assert.equal(
        runSynesisSync([command, "study.synp", "--csv", "out", ...options], { cwd: project.root }).code,
        0,
      );
      return [...Deno.readFileSync(project.path("out/items.csv"))];
    };
    assert.deepEqual(readItems("--bom"), [...BOM, ...readItems()]);
  }
});

Deno.test("--bom and --include-field are usage errors without their format", () => {
  using project = createProject();
  for (
    const args of [
      ["query", "Trust", "--bom"],
      ["compile", "study.synp", "--json", "a.json", "--bom"],
      ["export", "--csv", "out", "--include-field", "place"],
    ]
  ) {
    const { code, stdout, stderr } = runSynesisSync(args, { cwd: project.root });
    assert.deepEqual([code, stdout], [2, ""]);
    assert.match(stderr, /applies only to/);
  }
});

Deno.test("--include-field is repeatable, the command lists the fields, and an unknown name exits with 2", () => {
  using project = createProject();
  const exportReport = (...names) =>
    runSynesisSync(["export", "--html", "r.html", ...names.flatMap((name) => ["--include-field", name])], {
      cwd: project.root,
    });
  assert.match(exportReport().stderr, /Source fields in the report: `year`\./);
  assert.match(exportReport("title", "place").stderr, /report: `place`, `year`, `title`\./);
  assert.match(project.read("r.html"), /Allotments.*Faro/);
  const { code, stderr } = exportReport("palce");
  assert.equal(code, 2);
  assert.match(stderr, /did you mean `place`/);
});
