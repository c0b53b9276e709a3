import assert from "node:assert/strict";
import { renderTokens } from "../../testdata/support/feature_fixtures.ts";
import { createFeatureFixture } from "../../testdata/support/features.ts";
import { getSemanticTokens, getTokenSegments } from "./semantic_tokens.ts";
import { TokenHistory } from "./token_delta.ts";

const ITEM = `-- a.syn --
$0# visit
ITEM @ana # first
    quote: 😀 said:\u2028so
        END ITEM
# between
        code: text
    path: 𠮷x -> B # weak
    chain: A->LIMITS->
no colon
    mood:
END ITEM
`;

Deno.test("getSemanticTokens() uses declared types in every encoding and line ending", () => {
  for (const [encoding, eol] of [["utf-16", "\n"], ["utf-8", "\r\n"], ["utf-32", "\r"]]) {
    assert.deepEqual(
      renderTokens(ITEM, { eol, capabilities: { general: { positionEncodings: [encoding] } } }),
      [
        ...["comment # visit", "keyword! ITEM", "variable @ana", "comment # first"],
        ...[
          "property quote",
          "string 😀 said:\u2028so",
          "string END ITEM",
          "comment # between",
          "string code: text",
        ],
        ...["property path", "enumMember 𠮷x", "operator ->", "enumMember B", "comment # weak"],
        ...[
          "property chain",
          "enumMember A",
          "operator ->",
          "type LIMITS",
          "operator ->",
          "keyword END ITEM",
        ],
      ],
    );
  }
});

Deno.test("getSemanticTokens() returns only the tokens in a range", () => {
  const range = { start: { line: 6, character: 0 }, end: { line: 6, character: 9 } };
  assert.deepEqual(renderTokens(ITEM, {}, range), ["property path"]);
});

Deno.test("getSemanticTokens() emits no keyword in names or free text of templates and projects", () => {
  assert.deepEqual(
    renderTokens(
      "-- t.synt --\n$0FIELD item_id TYPE TEXT\nGUIDELINES\nSCOPE ITEM # x\nEND GUIDELINES\nEND FIELD\n",
    ),
    [
      ...["keyword! FIELD", "property! item_id", "keyword! TYPE", "type TEXT", "keyword GUIDELINES"],
      ...["string SCOPE ITEM # x", "keyword END GUIDELINES", "keyword END FIELD"],
    ],
  );
  assert.deepEqual(renderTokens('-- p.synp --\n$0PROJECT p\nINCLUDE ONTOLOGY "a"\n'), [
    ...["namespace! PROJECT", "variable! p", "namespace INCLUDE", "namespace ONTOLOGY", 'string "a"'],
  ]);
});

Deno.test("getSemanticTokens() emits one token for a field name that starts with a keyword", () => {
  for (const name of ["source_date", "item_id", "code_quality", "end", "memo"]) {
    const text =
      `-- t.synt --\nFIELD ${name} TYPE TEXT END FIELD\n-- a.syn --\n$0ITEM @a\n  ${name}: x\nEND ITEM\n`;
    assert.deepEqual(renderTokens(text).slice(2, -1), [`property ${name}`, "string x"]);
  }
});

Deno.test("TokenHistory returns a delta from the previous tokens to the new ones", () => {
  const history = new TokenHistory(new Set(["a"]));
  const contexts = [ITEM, ITEM.replace("-> B", "-> Bc -> D")].map((text) =>
    createFeatureFixture(text).context
  );
  const [before, after] = contexts.map((context) => getSemanticTokens(context));
  const [segmentsBefore, segmentsAfter] = contexts.map(getTokenSegments);
  const { resultId } = history.recordFull("a", segmentsBefore).toJSON();
  const { edits: [{ start, deleteCount, data }] } = history.computeDelta("a", resultId, segmentsAfter);
  assert.deepEqual(before.data.toSpliced(start, deleteCount, ...data), after.data);
  assert.ok(data.length <= 20);
  assert.deepEqual(history.computeDelta("a", "unknown", segmentsAfter).toJSON().data, after.data);
});

Deno.test("getSemanticTokens() marks AS as a keyword and an item label as a variable", () => {
  assert.deepEqual(
    renderTokens("-- a.syn --\n$0ITEM @as\tas  as # first\nEND ITEM\n"),
    ["keyword! ITEM", "variable @as", "keyword as", "variable as", "comment # first", "keyword END ITEM"],
  );
});
