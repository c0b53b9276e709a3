/**
 * Tests the hooks with `pre-commit`, which clones this repository by git URL and therefore runs the last
 * commit.
 *
 * @module
 */

import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

const REPOSITORY = join(import.meta.dirname, "../..");

const TEMPLATE = `ITEM FIELDS
    REQUIRED quote
END ITEM FIELDS

FIELD quote TYPE QUOTATION
    SCOPE ITEM
END FIELD
`;
const ANNOTATIONS = "SOURCE @ana\nEND SOURCE\n\nITEM @ana\n    quote: We share the tools.\nEND ITEM\n";
const INVALID_ANNOTATIONS = ANNOTATIONS.replace("quote", "qoute");

function createStudyFiles(directory, annotations = ANNOTATIONS, includes = "") {
  return {
    [`${directory}/study.synp`]:
      `PROJECT study\n    TEMPLATE "study.synt"\n    INCLUDE ANNOTATIONS "notes.syn"\n${includes}END PROJECT\n`,
    [`${directory}/study.synt`]: TEMPLATE,
    [`${directory}/notes.syn`]: annotations,
  };
}

/** Holds the cache that all tests share, so that pre-commit clones once. */
const tempDirectory = Deno.makeTempDirSync();
addEventListener("unload", () => Deno.removeSync(tempDirectory, { recursive: true }));

function runCommand(cwd, program, ...args) {
  const env = {
    PRE_COMMIT_HOME: join(tempDirectory, "cache"),
    GIT_CONFIG_GLOBAL: join(tempDirectory, "gitconfig"),
    LC_ALL: "C",
  };
  const { success, stdout, stderr } = new Deno.Command(program, { args, cwd, env }).outputSync();
  return { success, output: new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr) };
}

function runSuccessfully(cwd, program, ...args) {
  const { success, output } = runCommand(cwd, program, ...args);
  assert.ok(success, output);
  return output.trim();
}

/** Commits `files` to a new repository, then installs `hook`. In a change set, `null` deletes a file. */
function createRepository(files, hook = { id: "synesis-check" }) {
  const root = Deno.makeTempDirSync({ dir: tempDirectory });
  const commitChanges = (changes) => {
    for (const [name, text] of Object.entries(changes)) {
      const path = join(root, name);
      Deno.mkdirSync(dirname(path), { recursive: true });
      if (text === null) Deno.removeSync(path);
      else Deno.writeTextFileSync(path, text);
    }
    runSuccessfully(root, "git", "add", "--all");
    return runCommand(
      root,
      "git",
      "-c",
      "user.name=test",
      "-c",
      "user.email=test@example.org",
      "commit",
      "-m",
      "Edit",
    );
  };
  const rev = runSuccessfully(REPOSITORY, "git", "rev-parse", "HEAD");
  const config = { repos: [{ repo: pathToFileURL(REPOSITORY).href, rev, hooks: [hook] }] };
  runSuccessfully(root, "git", "init");
  assert.ok(commitChanges({ ...files, ".pre-commit-config.yaml": JSON.stringify(config) }).success);
  runSuccessfully(root, "pre-commit", "install");

  return {
    assertAccepted(changes) {
      const { success, output } = commitChanges(changes);
      assert.ok(success, output);
      assert.match(output, /synesis \w+\.+Passed/);
      assert.equal(runSuccessfully(root, "git", "status", "--porcelain"), "");
    },
    assertRejected(changes, expectedOutput) {
      const { success, output } = commitChanges(changes);
      assert.ok(!success, output);
      assert.match(output, /exit code: 1/);
      assert.match(output, expectedOutput);
      assert.doesNotMatch(output, /files were modified/);
      assert.ok(!output.includes("\x1b"), "expected no ANSI escapes in piped output");
      return output;
    },
  };
}

Deno.test("synesis-check rejects an invalid file, and accepts it after a fix", () => {
  const repository = createRepository({ "README.md": "A study.\n" });
  repository.assertRejected(createStudyFiles("hortas são paulo", INVALID_ANNOTATIONS), /SYNESIS_E022/);
  repository.assertAccepted(createStudyFiles("hortas são paulo"));
});

Deno.test("changing only the template checks the whole project", () => {
  createRepository(createStudyFiles("a")).assertRejected(
    { "a/study.synt": TEMPLATE.replaceAll("quote", "excerpt") },
    /notes\.syn:/,
  );
});

Deno.test("a project with several changed files is checked once", () => {
  const output = createRepository({}).assertRejected(
    createStudyFiles("a", INVALID_ANNOTATIONS),
    /SYNESIS_E022/,
  );
  assert.equal(output.match(/notes\.syn:5:5/g).length, 1, output);
});

Deno.test("deleting an included file is rejected", () => {
  createRepository(createStudyFiles("são paulo")).assertRejected(
    { "são paulo/notes.syn": null },
    /SYNESIS_E073/,
  );
});

Deno.test("deleting a shared ontology is rejected, inside or outside another project's directory", () => {
  for (const path of ["common/codes.syno", "b/codes.syno"]) {
    const files = {
      ...createStudyFiles("a", ANNOTATIONS, `    INCLUDE SHARED ONTOLOGY "../${path}"\n`),
      ...createStudyFiles("b"),
    };
    createRepository({ ...files, [path]: "" }).assertRejected({ [path]: null }, /SYNESIS_E074/);
  }
});

Deno.test("changing only a shared ontology checks the projects that include it, and no other", () => {
  const repository = createRepository({
    ...createStudyFiles("a", ANNOTATIONS, '    INCLUDE SHARED ONTOLOGY "../common/codes.syno"\n'),
    ...createStudyFiles("b", INVALID_ANNOTATIONS),
    "common/codes.syno": "",
  });
  repository.assertRejected(
    { "common/codes.syno": "ONTOLOGY Care\n    colour: red\nEND ONTOLOGY\n" },
    /SYNESIS_E022/,
  );
  repository.assertAccepted({ "common/codes.syno": "# No concepts yet.\n" });
});

Deno.test("an invalid project does not block commits that do not change it", () => {
  const repository = createRepository({
    ...createStudyFiles("a"),
    ...createStudyFiles("b", INVALID_ANNOTATIONS),
  });
  repository.assertAccepted({ "a/notes.syn": ANNOTATIONS.replace("tools", "seeds") });
  repository.assertAccepted({ "README.md": "Two studies.\n" });
  repository.assertAccepted({ "paper/paper.bib": "@book{ana, title = {Gardens}}\n" });
  repository.assertAccepted({ "paper/paper.bib": null });
  repository.assertAccepted({ "a/study.synp": null, "a/study.synt": null, "a/notes.syn": null });
});

Deno.test("a hook's arguments are passed to the command, and are not treated as paths", () => {
  const hook = { id: "synesis-check", args: ["--format", "concise"] };
  const repository = createRepository(createStudyFiles("a", INVALID_ANNOTATIONS), hook);
  repository.assertAccepted({ "README.md": "A study.\n" });
  repository.assertRejected({ "a/notes.syn": INVALID_ANNOTATIONS + "\n" }, /^a\/notes\.syn:5:5/m);
});

Deno.test("synesis-fmt rejects an unformatted file without modifying it", () => {
  const repository = createRepository(createStudyFiles("a"), { id: "synesis-fmt" });
  repository.assertRejected({ "a/notes.syn": ANNOTATIONS.replace("    quote", " quote") }, /notes\.syn/);
  repository.assertAccepted({ "a/notes.syn": ANNOTATIONS.replace("tools", "seeds") });
});
