import assert from "node:assert/strict";
import { readXlsx } from "hucre/xlsx";
import { runSynesisSync } from "../../testdata/support/cli.ts";
import { createDiskFixture, readFixture } from "../../testdata/support/fixture.ts";

const ANNOTATIONS = "SOURCE @ana\nEND SOURCE\nITEM @ana\n    quote: =SUM(1) \x1b[2J\nEND ITEM\n";

Deno.test("an uncoded item is listed, recoded and tabulated, with its text escaped", async () => {
  using disk = createDiskFixture(readFixture(`-- a.syn --\n${ANNOTATIONS}`).files);
  const runCommand = (...args) => runSynesisSync(args, { cwd: disk.root });
  const readAnnotations = () => Deno.readTextFileSync(`${disk.root}/a.syn`);
  const recodeArgs = ["recode", "--where", "not has(code)", "--add", "Trust", "--set", "memo=a=b"];
  assert.match(runCommand(...recodeArgs, "--dry-run").stdout, /^\+ {4}code: Trust\n\+ {4}memo: a=b$/m);
  assert.match(runCommand(...recodeArgs, "--set", "mood=9").stderr, /would add an error/);
  assert.equal(readAnnotations(), ANNOTATIONS);
  assert.match(runCommand(...recodeArgs).stdout, /1 of 1 excerpt/);
  assert.equal(
    readAnnotations(),
    ANNOTATIONS.replace("END ITEM", "    code: Trust\n    memo: a=b\nEND ITEM"),
  );
  assert.match(
    runCommand("query", "Trust", "--show", "memo", "--format", "csv").stdout,
    /,memo\r\n.*,a=b\r\n$/,
  );

  const matrixArgs = ["table", "matrix", "--cell", "quote"];
  assert.match(runCommand(...matrixArgs).stdout, /• =SUM\(1\) \ufffd\[2J/);
  assert.match(runCommand(...matrixArgs, "--format", "csv").stdout, /^source,Trust\r\nana,'=SUM/);
  assert.match(runCommand(...matrixArgs, "--xls", "matrix").stdout, /Wrote matrix\.xlsx/);
  const { sheets: [{ rows }] } = await readXlsx(Deno.readFileSync(`${disk.root}/matrix.xlsx`));
  assert.deepEqual(rows, [["source", "Trust"], ["ana", "=SUM(1) \x1b[2J"]]);
  assert.match(runCommand("table", "codes", "--cell", "quote").stderr, /`--cell` does not apply/);
});
