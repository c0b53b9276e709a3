import assert from "node:assert/strict";
import { runSynesisSync } from "../../testdata/support/cli.ts";
import { createDiskFixture } from "../../testdata/support/fixture.ts";
import { createRepository } from "../../testdata/support/git.ts";
import { formatExcerpt, joinBlocks, TEAM_FILES } from "../../testdata/support/teams.ts";

const formatFile = (quotation, code) =>
  joinBlocks(TEAM_FILES["a.syn"], formatExcerpt(quotation, `code: ${code}`));

Deno.test("git difftool --dir-diff reports a recoding with the template of the working tree", () => {
  const files = Object.entries({ ...TEAM_FILES, "a.syn": formatFile("When he laughs.", "Joy") });
  using repository = createRepository(
    Object.fromEntries(files.map(([name, text]) => [`study/${name}`, text])),
  );
  repository.runSynesis("init", "--git");
  repository.commitFiles({ "study/a.syn": formatFile("When he laughs.", "Pride") });
  for (const revisions of [["HEAD~"], ["--no-symlinks", "HEAD~", "HEAD"]]) {
    assert.deepEqual(repository.tryGit(["difftool", "--dir-diff", "--tool", "synesis", ...revisions]), {
      code: 0,
      stderr: "",
      stdout: `Excerpts recoded (1)
  @p1  study/a.syn:4
    “When he laughs.”
    - code: Joy
    + code: Pride

Excerpts per code
  Code   Change
  Joy        -1
  Pride      +1
`,
    });
  }
});

Deno.test("diff escapes Markdown, prints JSON, and warns of a missing template", () => {
  using disk = createDiskFixture([["a.syn", TEAM_FILES["a.syn"]], [
    "b.syn",
    formatFile("<b>*Yes*</b>", "Joy"),
  ]]);
  const runDiff = (...args) => runSynesisSync(["diff", "a.syn", ...args], { cwd: disk.root });
  const { code, stdout, stderr } = runDiff("b.syn", "--format", "markdown");
  assert.equal(code, 0);
  assert(stdout.includes("  > \\<b\\>\\*Yes\\*\\</b\\>\n"), stdout);
  assert.match(stderr, /No template was found/);
  assert.deepEqual(JSON.parse(runDiff("b.syn", "--format", "json").stdout).counts, [{
    code: "Joy",
    old: 0,
    new: 1,
    change: 1,
  }]);
  assert.match(runDiff("a.syn", "--lang", "pt").stdout, /^Nenhuma mudança/);
});
