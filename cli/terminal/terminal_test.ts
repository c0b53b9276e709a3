import assert from "node:assert/strict";
import { join } from "../../compiler/base/paths.ts";
import { runSynesisSync } from "../../testdata/support/cli.ts";
import { createDiskFixture, readFixture } from "../../testdata/support/fixture.ts";
import { buildSourceFixture } from "../../testdata/support/hierarchies.ts";

const CONTROLS = "\x1b[31m\x07\x7f\x9b\u202e\u2066";
const RAW_CONTROL = /(?![\t\n]|\r\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/u;

function createProject() {
  const item = `quote: a\\${CONTROLS}b\ncode: Trust, X${CONTROLS}`;
  return createDiskFixture(readFixture(`-- a.syn --\n${buildSourceFixture("ana", item)}`).files);
}

Deno.test("no command prints a control character, in any format", () => {
  using project = createProject();
  const commands = [
    ...["text", "markdown", "csv", "json"].flatMap((format) => [
      ["query", "Trust", "--format", format],
      ["table", "codes", "--format", format],
    ]),
    ...["text", "concise", "json", "github"].map((format) => ["check", "--format", format]),
    ["explain", CONTROLS],
  ];
  for (const args of commands) {
    const { stdout, stderr } = runSynesisSync(args, { cwd: project.root });
    assert.match(stdout + stderr, /31m/, args.join(" "));
    assert.doesNotMatch(stdout + stderr, RAW_CONTROL, args.join(" "));
  }
});

Deno.test("JSON output parses to the original text, and CSV keeps its CRLF", () => {
  using project = createProject();
  const runQuery = (format) =>
    runSynesisSync(["query", "Trust", "--format", format], { cwd: project.root }).stdout;
  assert.equal(JSON.parse(runQuery("json")).items[0].text, `a\\${CONTROLS}b`);
  assert.ok(
    runQuery("csv").includes("chains\r\nana,a.syn,3,a\\\\u001b[31m\\u0007\\u007f\\u009b\\u202e\\u2066b,"),
  );
});

Deno.test("printLine() writes the program's ANSI colors, and escapes the same sequence in user text", () => {
  const script = `import { createColorizer, printLine } from "${import.meta.resolve("./terminal.ts")}";
    printLine(createColorizer({ isTerminal: () => true })("red", "\\x1b[31ma\\rb\\r"));`;
  const { stdout } = new Deno.Command(Deno.execPath(), {
    args: ["eval", "--no-lock", script],
    env: { NO_COLOR: "" },
  }).outputSync();
  assert.equal(new TextDecoder().decode(stdout), "\x1b[31m\\u001b[31ma\\u000db\x1b[0m\r\n");
});

Deno.test("no other module of the command line writes to stdout or stderr", () => {
  const listModules = (directory) =>
    [...Deno.readDirSync(directory)].flatMap(({ name, isDirectory }) => {
      const path = join(directory, name);
      return isDirectory ? listModules(path) : /(?<!_test)\.ts$/.test(name) ? path : [];
    });
  const directWrite = /\bconsole\.\w+\(|\bstd(out|err)\.writ|\bwrite\w*\((Deno\.std|stream)/;
  assert.deepEqual(
    listModules(join(import.meta.dirname!, "..")).filter((path) =>
      directWrite.test(Deno.readTextFileSync(path))
    ).sort(),
    // The version check runs before any other module is evaluated.
    [join(import.meta.dirname!, "../deno_version.ts"), join(import.meta.dirname!, "terminal.ts")],
  );
});
