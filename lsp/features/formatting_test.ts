import assert from "node:assert/strict";
import { applyProtocolEdits } from "../../testdata/support/editing.ts";
import { createFeatureFixture } from "../../testdata/support/features.ts";
import { formatDocument } from "./formatting.ts";

const UNFORMATTED = "ITEM @a\n  quote:   😀  as said\n  code: 𠮷 ,B\nEND ITEM\n";
const FORMATTED = "ITEM @a\n    quote: 😀  as said\n    code: 𠮷, B\nEND ITEM\n";

Deno.test("formatDocument() formats the document or the blocks in a range, and preserves CRLF", () => {
  const { context } = createFeatureFixture(`-- a.syn --\n${UNFORMATTED}\n${UNFORMATTED}`, {
    file: "a.syn",
    eol: "\r\n",
  });
  const getFormattedText = (range?) => applyProtocolEdits(context.file.text, formatDocument(context, range));
  assert.equal(getFormattedText(), `${FORMATTED}\n${FORMATTED}`.replaceAll("\n", "\r\n"));
  const range = { start: { line: 6, character: 0 }, end: { line: 6, character: 3 } };
  assert.equal(getFormattedText(range), `${UNFORMATTED}\n${FORMATTED}`.replaceAll("\n", "\r\n"));
});

Deno.test("formatDocument() returns no edits for a formatted file or an incomplete block", () => {
  for (const text of [FORMATTED, "ITEM @a\n  code: A ,B\n  co\n"]) {
    assert.deepEqual(
      formatDocument(createFeatureFixture(`-- a.syn --\n${text}`, { file: "a.syn" }).context),
      [],
    );
  }
});
