import assert from "node:assert/strict";
import { createFeatureFixture } from "../../testdata/support/features.ts";
import { getSelectionRanges } from "./selection.ts";

Deno.test("getSelectionRanges() expands from a code to the file", () => {
  const block = "ITEM @a\n    code: 😀, Trust\nEND ITEM";
  const { context, getRangeText } = createFeatureFixture(
    `-- a.syn --\n${block.replace("Trust", "Tr$0ust")}\n`,
  );
  const texts = [];
  for (
    let [entry] = getSelectionRanges(context, [context.file.getPosition(context.offset)]);
    entry;
    entry = entry.parent
  ) {
    texts.push(getRangeText(entry.range));
  }
  assert.deepEqual(texts, ["Trust", "😀, Trust", "code: 😀, Trust", block, `${block}\n`]);
});
