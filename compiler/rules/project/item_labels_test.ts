import assert from "node:assert/strict";
import { assertSingleDiagnostic } from "../../../testdata/support/diagnostics.ts";
import { createMemoryFixture } from "../../../testdata/support/fixture.ts";
import { formatItemId, getCorpus } from "../../model/corpus.ts";
import { renderDiagnostic } from "../diagnostic.ts";

const SOURCE = "SOURCE @a\nEND SOURCE\n";
const formatItems = (...headers) =>
  headers.map((header) => `ITEM ${header}\n    quote: x\nEND ITEM\n`).join("");

for (
  const [header, expected, fixedHeader] of [
    ["@a AS", "X001 AS"],
    ["@a AS # none", "X001 AS"],
    ["@a AS two words", "X001 two words", "@a AS two_words"],
    ["@a AS maré", "X001 maré", "@a AS mare"],
    ["@a AS _x", "X001 _x", "@a AS x"],
    ["@a AS a.b", "X001 a.b", "@a AS a_b"],
    ['@a AS "x"', 'X001 "x"', "@a AS x"],
    ["@a AS\u00a0x", "X004 \u00a0", "@a AS x"],
  ]
) {
  Deno.test(`ITEM ${header} yields only ${expected}, and the item is kept`, () => {
    const text = SOURCE + formatItems(header);
    assertSingleDiagnostic("a.syn", text, `3 ${expected}`, fixedHeader && SOURCE + formatItems(fixedHeader));
    assert.equal(createMemoryFixture(`-- a.syn --\n${text}`).project.items.length, 1);
  });
}

Deno.test("a label on a source is a syntax error", () => {
  assertSingleDiagnostic("a.syn", `SOURCE @a AS x\nEND SOURCE\n${formatItems("@a")}`, "1 X001 AS x");
});

Deno.test("E180 names the first item in another file, and clears when that label changes", () => {
  const study = createMemoryFixture(
    `-- a.syn --\n${SOURCE}${formatItems("@a", "@a AS fog")}-- b.syn --\n${formatItems("@A as FOG")}`,
  );
  assert.deepEqual(study.summary, ["b.syn:1 E180 ITEM @A as FOG"]);
  assert.match(renderDiagnostic(study.diagnostics[0], study.project, "en").message, /at a\.syn:6 /);
  study.workspace.vfs.open(study.path("a.syn"), SOURCE + formatItems("@a", "@a AS tide"));
  assert.deepEqual(study.summary, []);
  study.workspace.vfs.open(study.path("a.syn"), SOURCE + formatItems("@a AS fog", "@a AS tide"));
  assert.equal(study.summary.length, 1);
});

Deno.test("the fix of E180 picks an unused label", () => {
  const formatFile = (label) => SOURCE + formatItems("@a AS x", `@a AS ${label}`, "@a AS X-2");
  assertSingleDiagnostic("a.syn", formatFile("x"), "6 E180 ITEM @a AS x", formatFile("x-3"));
});

Deno.test("X050 is reported exactly when a labelled id equals a positional id", () => {
  for (
    const [otherHeaders, expectedCount] of [[["@a.b"], 0], [["@a.b", "@a.b"], 1], [["@a.b", "@a.b AS y"], 0]]
  ) {
    const { summary, project } = createMemoryFixture(
      `-- a.syn --\n${SOURCE}SOURCE @a.b\nEND SOURCE\n${formatItems("@a AS B_item0002", ...otherHeaders)}`,
    );
    assert.deepEqual(summary, Array(expectedCount).fill("a.syn:5 X050 ITEM @a AS B_item0002"));
    assert.equal(new Set(getCorpus(project).map(formatItemId)).size, project.items.length - expectedCount);
  }
});
