import assert from "node:assert/strict";
import {
  buildBlockFixture,
  buildItemsFixture,
  buildTemplateFixture,
  exportCsvRows,
  exportSheetRows,
  runExporter,
} from "../../../testdata/support/exports.ts";
import { basename } from "../../base/paths.ts";

Deno.test("an empty project exports the items header, or one empty sheet if it has no ITEM fields", async () => {
  assert.deepEqual(await exportCsvRows(buildTemplateFixture(["remark TEXT ITEM"])), {});
  assert.deepEqual(await exportSheetRows(buildTemplateFixture(["remark TEXT ITEM"])), {
    items: [["bibref", "remark", "source_file", "source_line", "source_column"]],
  });
  assert.deepEqual(await exportSheetRows(buildTemplateFixture(["place TEXT SOURCE"])), { Empty: [] });
});

Deno.test("exportXlsx() replaces any other extension with .xlsx", async () => {
  for (
    const [requested, expected] of [["out", "out.xlsx"], ["out.csv", "out.xlsx"], ["out.XLSX", "out.XLSX"]]
  ) {
    assert.deepEqual(
      [...(await runExporter("xls", buildItemsFixture(), requested)).files.keys()].map((path) =>
        basename(path)
      ),
      [
        expected,
      ],
    );
  }
});

Deno.test("items without a SOURCE are omitted and counted in a warning", async () => {
  const project = buildItemsFixture(["memo: kept"]) +
    buildBlockFixture("ITEM @nobody", "memo: lost").repeat(2);
  assert.deepEqual((await runExporter("xls", project)).notes, [
    "Items left out because they have no SOURCE: 2",
  ]);
});
