import assert from "node:assert/strict";
import { buildBlockFixture, buildItemsFixture, runExporter } from "../../../testdata/support/exports.ts";

Deno.test("items without a SOURCE are omitted and counted in a warning", async () => {
  const project = buildItemsFixture(["memo: kept"]) +
    buildBlockFixture("ITEM @nobody", "memo: lost").repeat(2);
  assert.deepEqual((await runExporter("csv", project)).notes, [
    "Items left out because they have no SOURCE: 2",
  ]);
});
