import assert from "node:assert/strict";
import {
  assertSingleDiagnostic,
  formatItem,
  formatItemFields,
  getValueTexts,
  ONTOLOGY_SECTION,
  testIncludeErrors,
  testItemErrors,
  testTemplateErrors,
} from "../../testdata/support/diagnostics.ts";
import { createMemoryFixture } from "../../testdata/support/fixture.ts";
import { computeSafeFixes } from "../refactor/autofix.ts";
import { applyEdits } from "../text/text_edit.ts";

Deno.test("a field dedented to a new indentation level is parsed without diagnostics", () => {
  const fixture = createMemoryFixture(
    `-- a.syn --\n${
      formatItemFields("quote: one", "    two").replace("END ITEM", "  memo: three\nEND ITEM")
    }`,
  );
  assert.deepEqual(getValueTexts(fixture.project.items[0]), ["one\ntwo", "three"]);
  assert.deepEqual(fixture.summary, []);
});

Deno.test("indentation that mixes tabs and spaces parses like spaces", () => {
  const lines = "\tquote: one\n\t    two\n    memo: three\n    \tfour\n\tmood: 1\nEND ITEM";
  const fixture = createMemoryFixture(`-- a.syn --\n${formatItemFields().replace("END ITEM", lines)}`);
  assert.deepEqual(getValueTexts(fixture.project.items[0]), ["one\ntwo", "three\nfour", "1"]);
  assert.deepEqual(fixture.summary, []);
});

Deno.test("a no-break space in a block header causes only X004", () => {
  const formatAnnotations = (separator) =>
    `SOURCE${separator}@a\nEND SOURCE\nITEM @a\n  quote: x\nEND ITEM\n`;
  assertSingleDiagnostic("a.syn", formatAnnotations("\u00a0"), "1 X004 \u00a0", formatAnnotations(" "));
});

Deno.test("X001 spans the whole source key if the key contains a space", () => {
  assertSingleDiagnostic("a.syn", "SOURCE @De Lima2021 # Scopus\nEND SOURCE\n", "1 X001 De Lima2021");
});

Deno.test("X001 spans a block header that is on the same line as an END", () => {
  const formatAnnotations = (separator) =>
    formatItem(`  quote: x\nEND ITEM${separator}ITEM @a\n  quote: y\nEND ITEM`);
  assertSingleDiagnostic("a.syn", formatAnnotations(""), "5 X001 ITEM @a", formatAnnotations("\n"));
});

Deno.test("a safe fix inserts a line break between two blocks on one line", () => {
  const joinedText = formatItem("  quote: x\nEND ITEMITEM @a\n  quote: y\nEND ITEM");
  const { snapshot } = createMemoryFixture(`-- a.syn --\n${joinedText}${ONTOLOGY_SECTION}`);
  assert.equal(
    applyEdits(joinedText, computeSafeFixes(snapshot)),
    joinedText.replace("ITEMITEM", "ITEM\nITEM"),
  );
});

testItemErrors([
  ["\u00a0\u00a0quote: x\nEND ITEM", "4 X004 \u00a0\u00a0", "  quote: x\nEND ITEM"],
  ["  quote: x\n \u00a0\u00a0more\nEND ITEM", "5 X004 \u00a0\u00a0", "  quote: x\n   more\nEND ITEM"],
  ["  quote\u00a0: x\nEND ITEM", "4 X004 \u00a0", "  quote : x\nEND ITEM"],
  ["  quote: x\nEND\u00a0ITEM", "5 X004 \u00a0", "  quote: x\nEND ITEM"],
  ["  quote: x\nEND ITME", "5 X002 END ITME", "  quote: x\nEND ITEM"],
  ["  quote: x\nend", "5 X002 end", "  quote: x\nEND ITEM"],
  ["  quote: x\nEND ITEM @a", "5 X002 END ITEM @a", "  quote: x\nEND ITEM"],
  ["  quote: x", "3 X002 ITEM @a", "  quote: x\nEND ITEM"],
  ["  quote = x\n    more\nEND ITEM", "4 X001 quote = x", "  quote: x\n    more\nEND ITEM"],
  ["  code: # later\nEND ITEM", "4 X003 code"],
]);

testTemplateErrors([
  ["TYPE TXET\nEND FIELD", "2 X001 TXET", "TYPE TEXT\nEND FIELD"],
  ["TYPE TEXT\n  SCOPE\nEND FIELD", "3 X001 SCOPE"],
  ["TYPE TEXT\n\u00a0SCOPE ITEM\nEND FIELD", "3 X004 \u00a0", "TYPE TEXT\n SCOPE ITEM\nEND FIELD"],
  ["TYPE TEXT\n  SCOPE ITEM", "2 X002 FIELD a TYPE TEXT", "TYPE TEXT\n  SCOPE ITEM\nEND FIELD"],
  [
    "TYPE TEXT\n  GUIDELINES\n  Be brief.\nEND FIELD",
    "3 X002 GUIDELINES",
    "TYPE TEXT\n  GUIDELINES\n  Be brief.\n  END GUIDELINES\nEND FIELD",
  ],
  [
    "TYPE ENUMERATED\n  VALUS\n  A: a\n  B: b\n  END VALUES\nEND FIELD",
    "3 X001 VALUS",
    "TYPE ENUMERATED\n  VALUES\n  A: a\n  B: b\n  END VALUES\nEND FIELD",
  ],
  ["TYPE ENUMERATED\n  VALUES\n  A: a\nEND FIELD", "3 X002 VALUES"],
  ["TYPE ENUMERATED\n  VALUES\n  Very low: a\n  END VALUES\nEND FIELD", "4 X001 low:"],
  [
    "TYPE TEXT\n  DESCRIPTION: words\nEND FIELD",
    "3 X001 DESCRIPTION:",
    "TYPE TEXT\n  DESCRIPTION words\nEND FIELD",
  ],
  ["TYPE TEXT\nEND FIELDS", "3 X002 END FIELDS", "TYPE TEXT\nEND FIELD"],
  [
    "TYPE ENUMERATED\nVALUES\nA: a\nEND VALUE\nEND FIELD",
    "5 X002 END VALUE",
    "TYPE ENUMERATED\nVALUES\nA: a\nEND VALUES\nEND FIELD",
  ],
  [
    "TYPE TEXT\nGUIDELINES\nx\nEND FIELD\nFIELD b TYPE TEXT\nGUIDELINES\ny\nEND GUIDELINES\nEND FIELD",
    "3 X002 GUIDELINES",
  ],
]);

testIncludeErrors([
  ["INCLUDE ONTOLOGY “codes/c.syno”", "3 X004 “codes/c.syno”"],
  ["INCLUDE ONTOLOGY codes/c.syno", "3 X001 codes/c.syno"],
  ['INCLUDE ONTOLGY "codes/c.syno"', "3 X001 ONTOLGY"],
]);
