import assert from "node:assert/strict";
import {
  formatItem,
  formatItemFields,
  ONTOLOGY_SECTION,
  testItemErrors,
} from "../../../testdata/support/diagnostics.ts";
import { createMemoryFixture } from "../../../testdata/support/fixture.ts";
import { applyEdits } from "../../text/text_edit.ts";
import { getDiagnosticFixes } from "../diagnostic.ts";

Deno.test("E004 is reported once per use, on the same line or on adjacent lines", () => {
  const fixture = createMemoryFixture(
    `-- c.syno --\nONTOLOGY A\nEND ONTOLOGY\n-- a.syn --\n${
      formatItemFields("code: Gap", "path: Gap -> A -> Gap")
    }`,
  );
  const positions = fixture.diagnostics.map(({ rule, file, start }) => {
    const { line, character } = file.getPosition(start);
    return `${rule.code} ${line}:${character}`;
  });
  assert.deepEqual(positions, ["E004 3:10", "E004 4:10", "E004 4:22"]);
});

Deno.test("the fix for a duplicate code preserves adjacent comments", () => {
  for (
    const [rawText, expectedText] of [
      ["  code: A\n  code: A # second coder", "  code: A\n  # second coder"],
      ["  code: A, A, B # why", "  code: A, B # why"],
    ]
  ) {
    const text = formatItem(`  quote: x\n${rawText}\nEND ITEM`);
    const fixture = createMemoryFixture(`-- a.syn --\n${text}${ONTOLOGY_SECTION}`);
    const [{ edits }] = getDiagnosticFixes(fixture.diagnostics[0], fixture.project);
    assert.equal(applyEdits(text, edits), text.replace(rawText, expectedText));
  }
});

testItemErrors([
  ["  code: A, B,\n    a\nEND ITEM", "5 W031 a", "  code: A, B\nEND ITEM"],
]);
