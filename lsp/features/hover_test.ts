import assert from "node:assert/strict";
import { HOVER_FIXTURE } from "../../testdata/support/feature_fixtures.ts";
import { createFeatureFixture } from "../../testdata/support/features.ts";
import { getHover } from "./hover.ts";
import { findReferences } from "./references.ts";

const MARKDOWN = { textDocument: { hover: { contentFormat: ["markdown"] } } };

function renderHover(markedText, options = {}) {
  const { context, getRangeText } = createFeatureFixture(
    HOVER_FIXTURE.replace(markedText.replace("$0", ""), () => markedText),
    options,
  );
  const result = getHover(context);
  return result && `[${getRangeText(result.range)}]\n${result.contents.value}`;
}

Deno.test("hover describes every kind of name", async (t) => {
  const markedTexts = [
    "code: Trust$0,",
    "ONTOLOGY Bo$0nds",
    "Unk$0nown",
    "SOURCE $0@muller",
    "qu$0ote: We",
    "eff$0ort",
    "effort: $02",
    "ENA$0BLES",
    "Soc$0ial",
    "IT$0EM @other",
  ];
  await t.assertSnapshot(
    markedTexts.map((markedText) => renderHover(markedText, { capabilities: MARKDOWN, eol: "\r\n" })).join(
      "\n\n---\n",
    ),
  );
});

Deno.test("getHover() and findReferences() select fields by type, not by name", () => {
  const { context } = createFeatureFixture(`
-- t.synt --
FIELD fala TYPE QUOTATION END FIELD
FIELD tema TYPE CODE END FIELD
FIELD elo TYPE CHAIN ARITY >= 2 END FIELD
FIELD code TYPE TEXT END FIELD
FIELD chain TYPE TEXT END FIELD
-- a.syn --
ITEM @a
    fala: We lend tools.
    tema: Tr$0ust
END ITEM
ITEM @b
    elo: Trust -> Care
END ITEM
ITEM @c
    code: Trust
    chain: Trust -> Care
END ITEM
`);
  assert.match(getHover(context).contents.value, /2 excerpts in 2 sources\n[^]*We lend tools\./);
  const uses = findReferences(context, { includeDeclaration: false });
  assert.deepEqual(uses.map(({ range }) => range.start.line), [2, 5]);
});

Deno.test("getHover() and findReferences() include a concept that occurs only in a chain", () => {
  const { context, getRangeText } = createFeatureFixture(HOVER_FIXTURE.replace("Time", () => "Ti$0me"));
  assert.match(getHover(context).contents.value, /1 excerpt in 1 source/);
  const uses = findReferences(context, { includeDeclaration: false });
  assert.deepEqual(uses.map(({ range }) => getRangeText(range)), ["Time"]);
});

Deno.test("getHover() returns null in free text", () => {
  assert.equal(renderHover("We le$0nd"), null);
});

Deno.test("getHover() returns localized plain text to a client without Markdown", () => {
  assert.match(
    renderHover("code: Tr$0ust", { language: "pt" }),
    /Trust — conceito[^*]*2 trechos em 2 fontes/,
  );
});

Deno.test("getHover() escapes Markdown in user text", () => {
  const { context } = createFeatureFixture(
    "-- c.syno --\nONTOLOGY $0A\n    description: ![x](http://a/b) <img src=x> **b**\n        # c\nEND ONTOLOGY\n",
    { capabilities: MARKDOWN },
  );
  assert.ok(
    getHover(context).contents.value.includes(
      "\\!\\[x\\](http\\://a/b) \\<img src=x\\> \\*\\*b\\*\\*  \n\\# c",
    ),
  );
});

Deno.test("getHover() documents keywords and types, except inside GUIDELINES", () => {
  const getHoverText = (text) =>
    getHover(createFeatureFixture(`-- t.synt --\n${text}\nEND FIELD\n`).context)?.contents.value;
  assert.match(getHoverText("FIELD a TYPE CH$0AIN"), /^CHAIN — /);
  assert.match(getHoverText("FIELD a TYPE TEXT\n  refers t$0o b"), /^REFERS — /);
  assert.equal(getHoverText("FIELD a TYPE TEXT\nGUIDELINES\nSC$0OPE\nEND GUIDELINES"), undefined);
});
