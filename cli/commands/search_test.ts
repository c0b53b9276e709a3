import assert from "node:assert/strict";
import { csvParse } from "d3-dsv";
import { runSynesisSync } from "../../testdata/support/cli.ts";
import { createDiskFixture, readFixture } from "../../testdata/support/fixture.ts";

const ANNOTATIONS = `
-- a.syn --
SOURCE @ana
END SOURCE
ITEM @ana
    quote: The bus is late.
    code: Trust
END ITEM
ITEM @ana
    quote: An invented sentence.
    code: Trust
END ITEM
SOURCE @bo
    place: The tram is late too.
END SOURCE
`;
const TRANSCRIPT = "-- transcripts/ana.txt --\nAna: =SUM(1) <img> \x1b[2J came. The bus is late. I walk.\n";

function createProject(text) {
  const disk = createDiskFixture(readFixture(text).files);
  return Object.assign(disk, {
    runCommand: (line, cwd = disk.root) => runSynesisSync(line.split(" "), { cwd }),
  });
}

Deno.test("search, context and uncoded passages escape the text in each format", () => {
  using project = createProject(ANNOTATIONS + TRANSCRIPT);
  for (const command of ["search bus", "query Trust --context 1", "table coverage --uncoded"]) {
    const printAs = (format) => project.runCommand(`${command} --format ${format}`).stdout;
    assert.match(printAs("text"), /transcripts\/ana\.txt:1\n.*<img> \ufffd\[2J/, command);
    assert.match(printAs("markdown"), /^> .*\\<img/m, command);
    const cells = csvParse(printAs("csv")).flatMap(Object.values);
    assert.ok(cells.some((cell) => cell.includes("SUM(1)")), command);
    assert.ok(cells.every((cell) => !cell.startsWith("=") && !cell.includes("\x1b")), command);
    assert.match(
      JSON.stringify(JSON.parse(printAs("json"))),
      /"file":"transcripts\/ana.txt","line":1/,
      command,
    );
  }
});

Deno.test("coverage warns about missing texts and quotations, and reads --source-text fields", () => {
  using project = createProject(ANNOTATIONS + TRANSCRIPT);
  const { stdout, stderr } = project.runCommand("table coverage --format csv");
  assert.match(
    stdout,
    /^source,items,characters,coded_characters,share,quotations_not_found\r?\nana,1,30,12,0.4,1\s*$/,
  );
  assert.match(stderr, /lack of a text: 1 source\.\n.*not counted as coded: 1 quotation\./);
  assert.match(
    project.runCommand("search tram --source-text place").stdout,
    /^@bo {2}place\n +The «tram» is/,
  );
  assert.match(project.runCommand("query Trust --context 0").stdout, /invented sentence\.\n\n +\(No context/);
});

Deno.test("search prints paths relative to the working directory", () => {
  using project = createProject(ANNOTATIONS + TRANSCRIPT);
  assert.match(project.runCommand("search bus", project.path("transcripts")).stdout, /^@ana {2}ana\.txt:1\n/);
});

Deno.test("a project without source texts gets a message that says how to add them", () => {
  using project = createProject(ANNOTATIONS);
  for (const command of ["search bus", "query Trust --context 1", "table coverage"]) {
    const { code, stdout, stderr } = project.runCommand(command);
    assert.deepEqual([code, stdout], [2, ""]);
    assert.match(stderr, /`transcripts\/KEY\.txt`.*`--source-text`/);
  }
});

Deno.test("an invalid --context, and an option of another table, are rejected", () => {
  using project = createProject(ANNOTATIONS + TRANSCRIPT);
  for (const command of ["search bus --context 1.5", "table codes --uncoded", "table coverage --by source"]) {
    const { code, stderr } = project.runCommand(command);
    assert.equal(code, 2, command);
    assert.ok(stderr.includes(`\`${/--\w+/.exec(command)[0]}\``), stderr);
  }
});
