import assert from "node:assert/strict";
import { OUTLINE_FIXTURE, renderTokens } from "../../testdata/support/feature_fixtures.ts";
import { createFeatureFixture } from "../../testdata/support/features.ts";
import { getDocumentSymbols } from "./symbols.ts";

const HIERARCHICAL_CAPABILITIES = {
  textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } },
};

function renderOutline(text) {
  const formatSymbol = ({ name, detail, range, children = [] }) => [
    `${name} ${range.start.line}-${range.end.line}${detail ? ` ${detail}` : ""}`,
    ...children.flatMap(formatSymbol).map((line) => `  ${line}`),
  ];
  return getDocumentSymbols(createFeatureFixture(text, { capabilities: HIERARCHICAL_CAPABILITIES }).context)
    .flatMap(formatSymbol);
}

Deno.test("getDocumentSymbols() nests items in their source despite syntax errors", () => {
  assert.deepEqual(renderOutline(OUTLINE_FIXTURE), [
    "SOURCE @ana 0-6",
    "  ITEM #1 2-6 One two",
    "ITEM @bia #1 8-9 Unclosed",
    "ITEM @ana #2 12-13",
  ]);
  assert.deepEqual(
    getDocumentSymbols(createFeatureFixture(OUTLINE_FIXTURE).context).map((entry) => entry.containerName),
    [
      undefined,
      "SOURCE @ana",
      undefined,
      undefined,
    ],
  );
});

Deno.test("getDocumentSymbols() supports templates and project files", () => {
  assert.deepEqual(
    renderOutline(
      "-- t.synt --\n$0ITEM FIELDS\nEND ITEM FIELDS\nFIELD k TYPE ENUMERATED\nVALUES\nA: first\nEND VALUES\nEND FIELD\n",
    ),
    [
      "ITEM FIELDS 0-1",
      "FIELD k 2-6 ENUMERATED, ITEM",
      "  A 4-4 first",
    ],
  );
  assert.deepEqual(
    renderOutline(
      '-- p.synp --\n$0PROJECT p\nQUESTIONS\nQ1: Why?\nEND QUESTIONS\nEXPORT JSON board\nOUTPUT "o.json"\nEND EXPORT\nEND PROJECT\n',
    ),
    ["PROJECT p 0-7", "  Q1 2-2 Why?", "  EXPORT JSON board 4-6 o.json"],
  );
});

Deno.test("GUIDELINES and DESCRIPTION text is preserved and yields no keyword, symbol or diagnostic", () => {
  const freeText = "FIELD b TYPE  txet\nitem: 007,  Code -> x\nEXPORT JSON";
  const template = `-- t.synt --\n$0FIELD a TYPE TEXT\nGUIDELINES\n${freeText}\nEND GUIDELINES\nEND FIELD\n` +
    "ITEM FIELDS OPTIONAL a END ITEM FIELDS\n";
  const manifest =
    `-- p.synp --\n$0PROJECT p\nTEMPLATE "study.synt"\nDESCRIPTION\n${freeText}\nEND DESCRIPTION\nEND PROJECT\n`;
  for (
    const [text, symbols] of [[template, ["FIELD a 0-6 TEXT, ITEM", "ITEM FIELDS 7-7"]], [manifest, [
      "PROJECT p 0-7",
    ]]]
  ) {
    assert.ok(renderTokens(text).join("\n").includes(freeText.replace(/^/gm, "string ")));
    assert.deepEqual(renderOutline(text), symbols);
    const { fixture } = createFeatureFixture(text);
    assert.deepEqual(fixture.summary, []);
    assert.equal(
      fixture.project.template.fields.get("a")?.guidelines ?? fixture.project.manifest.description,
      freeText,
    );
  }
});

Deno.test("a symbol's range contains its selection range and its children", () => {
  const isOrdered = (a, b) => (b.line - a.line || b.character - a.character) >= 0;
  let nestedCount = 0;
  for (const file of ["a.syn", "study.synt", "study.synp"]) {
    const symbols = getDocumentSymbols(
      createFeatureFixture(OUTLINE_FIXTURE.replace("$0", ""), {
        capabilities: HIERARCHICAL_CAPABILITIES,
        file,
      }).context,
    );
    for (const { name, range, selectionRange, children = [] } of symbols) {
      for (const { start, end } of [selectionRange, ...children.map((child) => child.range)]) {
        assert.ok(isOrdered(range.start, start) && isOrdered(end, range.end), name);
      }
      symbols.push(...children);
      nestedCount += children.length;
    }
  }
  assert.ok(nestedCount > 0);
});
