import assert from "node:assert/strict";
import { join } from "../../compiler/base/paths.ts";
import { runSynesisSync } from "../../testdata/support/cli.ts";
import { readTree } from "../../testdata/support/faulty_file_system.ts";
import { createDiskFixture } from "../../testdata/support/fixture.ts";

Deno.test("each command of docs/getting-started.md prints the output that the page shows", () => {
  using disk = createDiskFixture([["commuting/.git", ""]]);
  const cwd = join(disk.root, "commuting");
  const page = Deno.readTextFileSync(join(import.meta.dirname, "../../docs/getting-started.md"));
  let commandCount = 0;
  for (const [, fileName, text] of page.matchAll(/(?:`([^`\n]+)`:\n\n)?^```\w+\n([^]*?)^```/gm)) {
    if (fileName) {
      Deno.writeTextFileSync(join(cwd, fileName), text, { append: true });
      continue;
    }
    for (const [, command, expected] of text.matchAll(/^\$ synesis (.*)\n([^$]*)/gm)) {
      const { code, stdout, stderr } = runSynesisSync(command.split(" "), { cwd });
      assert.deepEqual([code, stdout + stderr], [0, expected]);
      commandCount++;
    }
  }
  assert.equal(commandCount, 5);
});

Deno.test("`add --dry-run` prints a diff and writes nothing, and messages name the flags", () => {
  using disk = createDiskFixture([[".git", ""], ["s.csv", "id,Email,Why\nr1,a@example.org,Late\n"]]);
  const [options, previousTree] = [{ cwd: disk.root }, readTree(disk.root)];
  const { stdout, stderr } = runSynesisSync([
    "add",
    "s.csv",
    "--as",
    "responses",
    "--text",
    "Why",
    "--dry-run",
  ], options);
  assert.match(stdout, /^\+\+\+ b\/annotations\/s\.syn\n.*\n\+SOURCE @r1$/m);
  assert.match(stderr, /1 source, 1 uncoded item[^]*`Email`\. `--include-field`/);
  assert.deepEqual(readTree(disk.root), previousTree);
  const rejected = runSynesisSync(["add", "s.csv"], options);
  assert.equal(rejected.code, 2);
  assert.match(rejected.stderr, /`--as sources`[^]*3\. Why/);
});

Deno.test("`import` points to `add` for a table, and `add` to `import` for a REFI-QDA file", () => {
  using disk = createDiskFixture([["s.csv", "id\n1\n"], ["p.qdpx", ""]]);
  assert.match(runSynesisSync(["import", "s.csv"], { cwd: disk.root }).stderr, /Use `synesis add`/);
  assert.match(runSynesisSync(["add", "p.qdpx"], { cwd: disk.root }).stderr, /Use `synesis import/);
});
