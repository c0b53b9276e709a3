import assert from "node:assert/strict";
import { fc, getFuzzParameters } from "../../testdata/support/mutations.ts";
import { TextFile } from "./text_file.ts";

Deno.test("applyEdit() yields the same lineStarts and partCount as a new TextFile", () => {
  const text = fc.string({ unit: fc.constantFrom("\r", "\n", "a", ","), maxLength: 8 });
  const property = fc.property(text, text, text, text, (before, removed, after, inserted) => {
    const original = new TextFile("", before + removed + after);
    // Reading `partCount` caches it, so that the edit updates it incrementally.
    assert.ok(original.partCount > 0);
    const edited = original.applyEdit(
      { start: before.length, end: before.length + removed.length },
      inserted,
    );
    const expected = new TextFile("", before + inserted + after);
    assert.equal(edited.text, expected.text);
    assert.deepEqual(edited.lineStarts, expected.lineStarts);
    assert.equal(edited.partCount, expected.partCount);
  });
  fc.assert(property, getFuzzParameters(2000));
});
