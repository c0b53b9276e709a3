import assert from "node:assert/strict";
import { formatItem, ONTOLOGY_SECTION } from "../../../testdata/support/diagnostics.ts";
import { createMemoryFixture } from "../../../testdata/support/fixture.ts";
import { computeSafeFixes } from "../../refactor/autofix.ts";
import { getDiagnosticFixes, renderDiagnostic } from "../diagnostic.ts";

/** Returns the E033 messages and the replacement texts of the safe fixes. */
function checkNames(field, concept = "Trust") {
  const fixture = createMemoryFixture(
    `-- a.syn --\nSOURCE @a\nEND SOURCE\nITEM @a\n  ${field}\nEND ITEM\n-- c.syno --\nONTOLOGY ${concept}\nEND ONTOLOGY\n`,
  );
  const errors = fixture.diagnostics.filter(({ rule }) => rule.code === "E033");
  return {
    messages: errors.map((error) => renderDiagnostic(error, fixture.project, "en").message),
    fixes: computeSafeFixes(fixture.snapshot).map(({ text }) => text),
  };
}

Deno.test("E033 names a native comma or an invisible mark, and has a safe fix", () => {
  for (
    const [field, character, expected] of [
      ["code: ثقة، أمان", "`،` (U+060C)", "ثقة, أمان"],
      ["code: 信任，安全", "`，` (U+FF0C)", "信任, 安全"],
      ["code: 信頼、安全、", "`、` (U+3001)", "信頼, 安全"],
      ["code: אמון\u200f, פחד", "right-to-left mark (U+200F)", "אמון"],
      ["code: \u2067ثقة،\u2069 أمان", "direction mark (U+2067)", "ثقة, أمان"],
      ["code: Tr\u200cust", "non-joiner (U+200C)", "Trust"],
      ["code: می\u200cروم\u200c", "non-joiner (U+200C)", "می\u200cروم"],
      ["path: Trust -> Ca\u00adre", "soft hyphen (U+00AD)", "Care"],
    ]
  ) {
    const { messages, fixes } = checkNames(field);
    assert.equal(messages.length, 1, field);
    assert.ok(messages[0].includes(character), messages[0]);
    assert.deepEqual(fixes, [expected]);
  }
});

Deno.test("an invisible mark is removed from a concept's name as well as from its uses", () => {
  assert.deepEqual(checkNames("code: אמון\u200f", "אמון\u200f").fixes, ["אמון", "אמון"]);
});

Deno.test("E033 has no safe fix where the text is ambiguous", () => {
  for (
    const [field, concept] of [["code: A; B"], ["code: A/B"], ["path: A -> B、C"], ["code: 衣、食", "衣、食"]]
  ) {
    const { messages, fixes } = checkNames(field, concept);
    assert.deepEqual([messages.length, fixes], [1, []], field);
  }
});

Deno.test("names may contain the joiners and combining marks of their script", () => {
  for (
    const name of [
      "بی\u200cاعتمادی",
      "PDF\u200cها",
      "ශ්\u200dරී",
      "क्\u200dष",
      "അവന്\u200d",
      "র\u200d্যাব",
      "שָׁלוֹם",
      "น้ำ",
    ]
  ) assert.deepEqual(checkNames(`code: ${name}`, name), { messages: [], fixes: [] }, name);
});

Deno.test("the first fix for semicolon-separated codes replaces the semicolon with a comma", () => {
  const fixture = createMemoryFixture(
    `-- a.syn --\n${formatItem("  code: A; B\nEND ITEM")}${ONTOLOGY_SECTION}`,
  );
  assert.equal(getDiagnosticFixes(fixture.diagnostics[0], fixture.project)[0].edits[0].text, "A, B");
});
