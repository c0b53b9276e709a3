import assert from "node:assert/strict";
import { writeXlsx } from "hucre/xlsx";
import {
  buildItemsFixture,
  buildTemplateFixture,
  exportSheetRows,
  getColumnCells,
} from "../../../testdata/support/exports.ts";
import { readZipTexts } from "../../../testdata/support/refi_qda.ts";
import { createColumns } from "../tables/table.ts";
import { serializeWorkbook } from "./workbook.ts";

Deno.test("text is never exported as a formula or an error value", async () => {
  const texts = ["=1+1", "+1", "-1", "@SUM(A1)", "#N/A", "#DIV/0!", "#NAME?", "#GETTING_DATA"];
  const project = buildItemsFixture(...texts.map((text) => [`memo: ${text}`]));
  assert.deepEqual(getColumnCells((await exportSheetRows(project)).items, "memo"), texts);
});

Deno.test("text above the cell length limit continues in extra columns", async () => {
  const text = "🌱".repeat(33_000);
  const { items: [headers, longRow, shortRow] } = await exportSheetRows(
    buildTemplateFixture(["note MEMO ITEM", "note_3 TEXT ITEM"]) +
      buildItemsFixture([`note: ${text}`, "note_3: own"], ["note: brief"]),
  );
  assert.deepEqual(headers.slice(1, 5), ["note", "note_2", "note_4", "note_3"]);
  assert.deepEqual(longRow.slice(1, 5).map(({ length }) => length), [32_766, 32_766, 468, 3]);
  assert.equal(longRow.slice(1, 4).join(""), text);
  assert.deepEqual(shortRow.slice(1, 5), ["brief", "", "", ""]);
});

Deno.test("characters invalid in XML and literal escape sequences round-trip", async () => {
  const text = "a\fb\x7fc\ufffdd\uffffe _x0041_x0042_ _x0043\x01 <&>";
  assert.deepEqual(
    getColumnCells((await exportSheetRows(buildItemsFixture([`memo: ${text}`]))).items, "memo"),
    [text],
  );
});

Deno.test("cell values that equal Object.prototype property names are exported as text", async () => {
  const texts = ["constructor", "__proto__", "toString"];
  const sheets = await exportSheetRows(buildItemsFixture(...texts.map((text) => [`memo: ${text}`])));
  assert.deepEqual(getColumnCells(sheets.items, "memo"), texts);
});

Deno.test("serializeWorkbook() rejects above Excel's row limit", async () => {
  const table = { name: "items", columns: [{ header: "a" }], rows: new Array(1_048_576).fill(["x"]) };
  await assert.rejects(serializeWorkbook([table]), /1,048,576 rows/);
});

Deno.test("serializeWorkbook() streams the same parts that the library builds in memory", async () => {
  const headers = ["first", "other"];
  const rows = Array.from(
    { length: 20_000 },
    (_, index) => [[" a", '<&>"', "b\nc", "é"][index % 4], index / 2],
  );
  const names = ["plain", "wrapped"];
  const actual = await serializeWorkbook(
    names.map((name) => ({
      name,
      columns: createColumns(headers),
      rows: rows.values(),
      wrapsText: name === "wrapped",
    })),
    { freezesHeaders: true },
  );
  const style = { alignment: { wrapText: true, vertical: "top" as const } };
  const timestamp = new Date("2000-01-01T00:00:00Z");
  const expected = await writeXlsx({
    sheets: names.map((name) => ({
      name,
      columns: [7, 8].map((width) => ({ width, ...name === "wrapped" && { style } })),
      rows: [headers, ...rows],
      freezePane: { rows: 1, columns: 1 },
    })),
    properties: { created: timestamp, modified: timestamp },
  });
  assert.deepEqual(readZipTexts(actual), readZipTexts(expected));
});
