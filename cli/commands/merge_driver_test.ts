import assert from "node:assert/strict";
import { getDiagnosticFixes } from "../../compiler/rules/diagnostic.ts";
import { applyEdits } from "../../compiler/text/text_edit.ts";
import { Workspace } from "../../compiler/workspace/workspace.ts";
import { runSynesisSync } from "../../testdata/support/cli.ts";
import { createDiskFixture } from "../../testdata/support/fixture.ts";
import { createRepository } from "../../testdata/support/git.ts";
import { formatConcept, formatExcerpt, joinBlocks, TEAM_FILES } from "../../testdata/support/teams.ts";

const SAVINGS = "We used all our savings.";
const OUR_ITEMS = [
  formatExcerpt(SAVINGS, "code: Money", "coder: A"),
  formatExcerpt("I am proud of him.", "code: Pride", "coder: A"),
];
const THEIR_ITEMS = [
  formatExcerpt(SAVINGS, "code: Burden", "coder: B"),
  formatExcerpt("When he laughs.", "code: Joy", "coder: B"),
];
const appendBlocks = (items, ...concepts) => ({
  "a.syn": joinBlocks(TEAM_FILES["a.syn"], ...items),
  "c.syno": joinBlocks(TEAM_FILES["c.syno"], ...concepts.map((name) => formatConcept(name))),
});
const EXPECTED = appendBlocks([...OUR_ITEMS, ...THEIR_ITEMS], "Hope", "Fear");

function createDivergedRepository({ hasDriver }) {
  const repository = createRepository(TEAM_FILES);
  if (hasDriver) assert.equal(repository.runSynesis("init", "--git").code, 0);
  repository.commitBranches(appendBlocks(OUR_ITEMS, "Hope"), appendBlocks(THEIR_ITEMS, "Fear"));
  return repository;
}

function getConflictFixes(repository, name) {
  const { project, diagnostics } = new Workspace().getSnapshot(repository.path("p.synp"));
  return getDiagnosticFixes(
    diagnostics.get(repository.path(name)).find(({ rule }) => rule.code === "X040"),
    project,
  ).map(({ edits }) => applyEdits(repository.read(name), edits));
}

for (const args of [["merge", "second"], ["rebase", "main", "second"], ["cherry-pick", "second"]]) {
  Deno.test(`git ${args[0]} keeps each coder's code on that coder's quotation`, () => {
    using repository = createDivergedRepository({ hasDriver: true });
    repository.runGit(...args);
    for (const [name, text] of Object.entries(EXPECTED)) assert.equal(repository.read(name), text);
    assert.equal(repository.runGit("status", "--porcelain"), "");
  });
}

for (const style of ["merge", "diff3", "zdiff3"]) {
  Deno.test(`without the driver, the fix of a conflict in the ${style} style keeps whole blocks`, () => {
    using repository = createDivergedRepository({ hasDriver: false });
    assert.equal(repository.tryGit(["-c", `merge.conflictStyle=${style}`, "merge", "second"]).code, 1);
    for (const [name, text] of Object.entries(EXPECTED)) {
      assert.deepEqual(getConflictFixes(repository, name), [text]);
    }
  });
}

Deno.test("the commands in the conflict diagnostic redo the merge by block", () => {
  using repository = createDivergedRepository({ hasDriver: false });
  repository.tryGit(["merge", "second"]);
  assert.match(
    repository.runSynesis("check").stdout.replace(/\s+/g, " "),
    /Do not accept both changes.*`synesis init --git` and `git checkout --merge FILE`/,
  );
  repository.runSynesis("init", "--git");
  repository.runGit("checkout", "--merge", "a.syn");
  assert.equal(repository.read("a.syn"), EXPECTED["a.syn"]);
});

Deno.test("the fixes of a block that both sides edited mark or keep its two versions", () => {
  const [base, ours, theirs] = [1, 2, 3].map((mood) => formatExcerpt(SAVINGS, `mood: ${mood}`));
  using repository = createRepository({ ...TEAM_FILES, ...appendBlocks([base]) });
  repository.commitBranches(appendBlocks([ours]), appendBlocks([theirs]));
  repository.tryGit(["merge", "second"]);
  assert.deepEqual(
    getConflictFixes(repository, "a.syn"),
    [[`<<<<<<< ours\n${ours}=======\n${theirs}>>>>>>> theirs\n`], [ours, theirs]].map((items) =>
      appendBlocks(items)["a.syn"]
    ),
  );
});

Deno.test("the driver finds the template of a path with spaces and quotes, and Git reports its conflicts", () => {
  const directory = "it's a $study/";
  const withPaths = (files) =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [directory + name, text]));
  const item = (codes) => formatExcerpt(SAVINGS, `code: ${codes}`);
  using repository = createRepository(
    withPaths({ ...TEAM_FILES, ...appendBlocks([item("Joy"), OUR_ITEMS[1]]) }),
  );
  repository.runSynesis("init", "--git", directory);
  const edited = OUR_ITEMS[1].replace("Pride", "Joy");
  repository.commitBranches(
    withPaths(appendBlocks([item("Joy, Money")])),
    withPaths(appendBlocks([item("Joy, Burden"), edited])),
  );
  assert.match(repository.tryGit(["merge", "second"]).stderr, /has 1 conflict/);
  assert.match(repository.runGit("status", "--porcelain"), /^UU .*a\.syn/);
  assert.equal(
    repository.read(`${directory}a.syn`),
    appendBlocks([item("Joy, Money, Burden"), `<<<<<<< ours\n=======\n${edited}>>>>>>> theirs\n`])["a.syn"],
  );
});

Deno.test("without synesis on the PATH, Git merges by line and marks its conflicts", () => {
  using repository = createDivergedRepository({ hasDriver: true });
  assert.equal(repository.tryGit(["merge", "second"], { PATH: "/usr/bin:/bin" }).code, 1);
  assert.match(repository.read("a.syn"), /^<{7} ours[^]*When he laughs/m);
});

Deno.test("merge-driver keeps the bytes of a file that is not UTF-8, and rejects UTF-16", () => {
  const encode = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
  const files = { base: "é\nb\nc\n", "r.bib": "é\x85\nb\nc\n", theirs: "é\nb\nç\n", utf16: "\xff\xfea\0" };
  using disk = createDiskFixture(Object.entries(files).map(([name, text]) => [name, encode(text)]));
  assert.equal(runSynesisSync(["merge-driver", "base", "r.bib", "theirs"], { cwd: disk.root }).code, 0);
  assert.equal(runSynesisSync(["merge-driver", "base", "r.bib", "utf16"], { cwd: disk.root }).code, 2);
  assert.deepEqual(Deno.readFileSync(disk.path("r.bib")), encode("é\x85\nb\nç\n"));
});

Deno.test("init --git in an existing project appends to .gitattributes and the config once, and changes nothing else", () => {
  using repository = createRepository({
    ...TEAM_FILES,
    ".gitattributes": "*.png binary\r\n*.bib merge=synesis",
    "notes/a.txt": "",
  });
  const config = repository.read(".git/config");
  assert.match(
    repository.runSynesis("init", "--git", "notes").stdout,
    /^updated \.gitattributes\nupdated \.git\/config\n/,
  );
  assert.match(
    repository.runSynesis("init", "--git").stdout,
    /^kept +\.gitattributes\nkept +\.git\/config\n/,
  );
  assert.equal(
    repository.read(".gitattributes"),
    "*.png binary\r\n*.bib merge=synesis\r\n*.syn merge=synesis\r\n*.syno merge=synesis\r\n",
  );
  assert(repository.read(".git/config").startsWith(config));
  assert.equal(repository.runGit("status", "--porcelain"), " M .gitattributes\n");
});

Deno.test("init --git creates a project in a linked worktree and a submodule, and edits the config that Git reads", () => {
  using repository = createRepository({ "README": "" });
  repository.runGit("worktree", "add", "../linked");
  repository.runGit("-c", "protocol.file.allow=always", "submodule", "add", repository.path(""), "module");
  for (const directory of ["module", "../linked"]) {
    assert.equal(repository.tryGit(["-C", directory, "config", "merge.synesis.driver"]).code, 1);
    assert.match(
      repository.runSynesis("init", "--git", `${directory}/study`).stdout,
      /created .*project\.synp/,
    );
    assert.match(
      repository.runGit("-C", directory, "config", "merge.synesis.driver"),
      /synesis merge-driver .* fi\n/,
    );
    assert.match(
      repository.runGit("-C", directory, "check-attr", "merge", "study/annotations.syn"),
      /synesis/,
    );
  }
});

Deno.test("init --git outside a repository writes nothing", () => {
  using disk = createDiskFixture([]);
  const { code, stderr } = runSynesisSync(["init", "--git"], { cwd: disk.root });
  assert.equal(code, 2);
  assert.match(stderr, /not in a Git repository.*`git init`/);
  assert.deepEqual([...Deno.readDirSync(disk.root)], []);
});
