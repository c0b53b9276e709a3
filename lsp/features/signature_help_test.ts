import assert from "node:assert/strict";
import { createFeatureFixture } from "../../testdata/support/features.ts";
import { getSignatureHelp } from "./signature_help.ts";

const requestHelp = (lines: string, options = {}) =>
  getSignatureHelp(
    createFeatureFixture(`-- a.syn --\nITEM @a\n    ${lines}`, { eol: "\r\n", ...options }).context,
  );

/** Returns the signature with its active parameter between asterisks. */
function renderSignature(lines: string, options = {}) {
  const help = requestHelp(lines, options);
  const { label, parameters } = help?.signatures[0] ?? {};
  return label?.replace(parameters![help!.activeParameter!].label as string, "*$&*");
}

Deno.test("getSignatureHelp() activates the chain parameter at the cursor", () => {
  assert.equal(renderSignature("chain:$0"), "chain: *<concept>* -> <RELATION> -> <next concept>");
  assert.equal(renderSignature("chain: 𠮷 $0"), "chain: *<concept>* -> <RELATION> -> <next concept>");
  assert.equal(renderSignature("chain: 𠮷 -> $0"), "chain: <concept> -> *<RELATION>* -> <next concept>");
  assert.equal(
    renderSignature("chain: A->LIMITS->B$0"),
    "chain: <concept> -> <RELATION> -> *<next concept>*",
  );
  assert.equal(
    renderSignature("chain: A -> LIMITS -> B\n        -> EN$0"),
    "chain: <concept> -> *<RELATION>* -> <next concept>",
  );
  assert.equal(renderSignature("path: A -> B -> $0"), "path: <concept> -> *<next concept>*");
});

Deno.test("getSignatureHelp() returns each type's value syntax and the field's description", () => {
  assert.equal(renderSignature("mood: $0"), "mood: *[1..5]*");
  assert.equal(renderSignature("effort: $0"), "effort: *<1 (Light) | 2 (Heavy)>*");
  assert.equal(renderSignature("season: Sp$0"), "season: *<Spring | Autumn>*");
  assert.equal(renderSignature("code: A, $0"), "code: *<code>, …*");
  assert.equal(renderSignature("day: 2020-$0", { language: "pt" }), "day: *<AAAA-MM-DD>*");
  assert.match(requestHelp("quote:$0")!.signatures[0].documentation, /QUOTATION[^]*The words as spoken/);
});

Deno.test("getSignatureHelp() returns null in free text, comments and field names", () => {
  for (
    const lines of [
      "quote: she said:$0",
      "memo: a\n        code:$0",
      "code: A # why:$0",
      "co$0de: A",
      "other:$0",
    ]
  ) {
    assert.equal(requestHelp(lines), null, lines);
  }
});
