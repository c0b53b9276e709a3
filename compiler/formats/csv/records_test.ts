import assert from "node:assert/strict";
import {
  buildItemsFixture,
  buildTemplateFixture,
  exportCsvRows,
  exportSingleFile,
  getColumnCells,
} from "../../../testdata/support/exports.ts";
import { formatCsvRecords } from "./records.ts";

Deno.test("CSV quotes fields only when required, and terminates records with CRLF", async () => {
  const text = await exportSingleFile(
    "csv",
    buildTemplateFixture(["a TEXT ITEM", "b TEXT ITEM"]) + buildItemsFixture(['a: "é"', "b: x", "    y"]),
  );
  assert.equal(
    text,
    `bibref,a,b,source_file,source_line,source_column\r\n'@ana,"""é""","x\ny",./a.syn,3,1\r\n`,
  );
});

Deno.test("only a valid score is exempt from formula escaping", async () => {
  const texts = ["-2", "-9", "-1.5", "-1+1"];
  const { items: table } = await exportCsvRows(
    buildTemplateFixture(["tone SCALE ITEM FORMAT [-2..2]", "remark TEXT ITEM"]) +
      buildItemsFixture(...texts.map((text) => [`tone: ${text}`, `remark: ${text}`])),
  );
  assert.deepEqual(getColumnCells(table, "tone"), ["-2", "'-9", "'-1.5", "'-1+1"]);
  assert.deepEqual(getColumnCells(table, "remark"), texts.map((text) => `'${text}`));
});

Deno.test("a leading tab or carriage return is escaped, and headers are escaped too", () => {
  const records = formatCsvRecords({ columns: [{ header: "=a" }], rows: [["\t=1"], ["\r=1"]] });
  assert.deepEqual([...records], ["'=a\r\n", "'\t=1\r\n", `"'\r=1"\r\n`]);
});

Deno.test("formula-like text is prefixed with an apostrophe", async () => {
  const texts = ["=1+1", "+1", "-1", "@SUM(A1)", "#N/A", "#DIV/0!", "#NAME?", "#GETTING_DATA"];
  const project = buildItemsFixture(...texts.map((text) => [`memo: ${text}`]));
  assert.deepEqual(getColumnCells((await exportCsvRows(project)).items, "memo").slice(0, 4), [
    "'=1+1",
    "'+1",
    "'-1",
    "'@SUM(A1)",
  ]);
});
