import assert from "node:assert/strict";
import { applyPatch } from "diff";
import { applyEdits } from "../../compiler/text/text_edit.ts";
import { TextFile } from "../../compiler/text/text_file.ts";
import { formatUnifiedDiff } from "./diff.ts";
import fc from "npm:fast-check@4.3.0";

Deno.test("applying formatUnifiedDiff() to the original text equals applyEdits()", () => {
  const fragment = fc.constantFrom("a", "b", "\n", "\n", "\r\n", "c\nd\ne\nf\ng\nh\ni\nj\n");
  const text = fc.array(fragment, { maxLength: 3 }).map((fragments) => fragments.join(""));
  const parts = fc.array(fc.record({ unchanged: text, removed: text, inserted: text }), { minLength: 1 });
  const property = fc.property(parts, text, fc.constantFrom("", "\ufeff"), (parts, tail, bom) => {
    const file = new TextFile(
      "a",
      parts.map(({ unchanged, removed }) => unchanged + removed).join("") + tail,
    );
    let end = 0;
    const edits = parts.map(({ unchanged, removed, inserted }) => {
      const start = end + unchanged.length;
      return { file, start, end: end = start + removed.length, text: inserted };
    });
    const diff = formatUnifiedDiff(file, edits, { oldName: "a", newName: "b", bom });
    const patched = applyPatch(bom + file.text, diff, { autoConvertLineEndings: false });
    assert.equal(patched, bom + applyEdits(file.text, edits));
  });
  fc.assert(property, { seed: 9, numRuns: 500 });
});
