import assert from "node:assert/strict";
import { getEditedTexts } from "../../testdata/support/edits.ts";
import { createMemoryFixture, DEFAULT_TEMPLATE } from "../../testdata/support/fixture.ts";
import { assertNoAddedErrors, recodeItems } from "./recoding.ts";

const createBundledTemplate = (members: string) =>
  DEFAULT_TEMPLATE.replace(
    /OPTIONAL quote.*/,
    `OPTIONAL BUNDLE ${members}\n    OPTIONAL ${
      "quote memo code chain path mood effort season day".split(" ").filter((name) => !members.includes(name))
        .join(", ")
    }`,
  );

/** `|` separates the lines of an item. */
const formatItem = (lines: string) =>
  `SOURCE @ana\nEND SOURCE\nITEM @ana\n${lines.split("|").map((line) => `  ${line}\n`).join("")}END ITEM\n`;

function applyRecoding(lines: string, where: string, recoding, template = DEFAULT_TEMPLATE) {
  const { project, workspace } = createMemoryFixture(
    `-- t.synt --\n${template}-- a.syn --\n${formatItem(lines)}`,
  );
  const { edits, warnings } = recodeItems(project, where, recoding);
  assertNoAddedErrors(workspace, [project], edits);
  return { text: getEditedTexts(edits)["a.syn"] ?? formatItem(lines), warnings };
}

function assertRecoded(lines: string, where: string, recoding, expected: string, template?: string) {
  assert.equal(applyRecoding(lines, where, recoding, template).text, formatItem(expected));
}

Deno.test("an added code extends the list, fills a placeholder or gets a field, and is never repeated", () => {
  assertRecoded("code: A # why|memo: m", "@ana", { add: ["B,C", "a"] }, "code: A, B, C # why|memo: m");
  assertRecoded("code: <TODO>", "not has(code)", { add: ["B"] }, "code: B");
  assertRecoded("quote: q", "not has(code)", { add: ["B"] }, "quote: q|code: B");
});

Deno.test("an added code takes the position of a removed one, in chains too", () => {
  const split = { remove: ["A"], add: ["N"] };
  assertRecoded("code: X, a, Y|chain: A -> LIMITS -> X", "A", split, "code: X, N, Y|chain: N -> LIMITS -> X");
  assertRecoded("code: A, N", "A", split, "code: N");
  assertRecoded("code: A|path: A -> X", "A", { remove: ["code=A"] }, "path: A -> X");
  assert.throws(() => applyRecoding("path: A -> X", "A", { remove: ["A"] }), /is in a chain at a.syn:4/);
});

Deno.test("a bundle gains and loses whole occurrences", () => {
  const template = createBundledTemplate("code, memo");
  const lines = "code: A, B|memo: a|memo: b";
  assertRecoded(lines, "A", { remove: ["B"] }, "code: A|memo: a", template);
  assert.match(applyRecoding(lines, "A", { remove: ["B"] }, template).warnings[0].en, /partners.*1 field/);
  assertRecoded(
    lines,
    "A",
    { remove: ["A"], add: ["N", "M"] },
    "code: N, B|memo: a|memo: b|code: M|memo: <TODO>",
    template,
  );
  assertRecoded("code: A, A|memo: a|memo: b", "memo = b", { remove: ["A"] }, "code: A|memo: a", template);
});

Deno.test("a value that is set with an added code goes only to that code's partner", () => {
  const template = createBundledTemplate("code, memo");
  const recoding = { add: ["N"], set: { memo: "n" } };
  assertRecoded("code: A|memo: a", "@ana", recoding, "code: A|memo: a|code: N|memo: n", template);
  assertRecoded("code: A, N|memo: a|memo: old", "@ana", recoding, "code: A, N|memo: a|memo: n", template);
});

Deno.test("a bundled field is set only in the occurrences that match", () => {
  const template = createBundledTemplate("path, mood");
  const formatLines = (first, second) => `path: A -> B|mood: ${first}|path: C -> D|mood: ${second}`;
  for (const where of ["C -> D", "D", "mood = 2"]) {
    assertRecoded(formatLines(1, 2), where, { set: { mood: 5 } }, formatLines(1, 5), template);
  }
  assertRecoded(formatLines(1, 2), "@ana", { set: { mood: 5 } }, formatLines(5, 5), template);
  assertRecoded(formatLines(1, 2), "D", { set: { mood: "", path: "" } }, "path: A -> B|mood: 1", template);
  assert.throws(
    () => applyRecoding(formatLines(1, 2), "A and D", { set: { mood: 5 } }, template),
    /as a whole/,
  );
  assert.throws(
    () => applyRecoding(formatLines(1, 2), "D", { set: { mood: "" } }, template),
    /would add an error/,
  );
});

Deno.test("a set value is written as its type requires, and text stays text", () => {
  const set = { effort: "heavy", season: "SPRING", memo: "one\nEND ITEM", day: "" };
  assertRecoded(
    "effort: 1 # why|memo: a|day: 2024-01-01|memo: b",
    "@ana",
    { set },
    "effort: 2 # why|memo:|    one|    END ITEM|season: Spring",
  );
});

Deno.test("an edit that adds an error is rejected, but an existing error is no obstacle", () => {
  assert.throws(() => applyRecoding("mood: 1", "@ana", { set: { mood: 9 } }), /a.syn:3: SYNESIS_E030/);
  assertRecoded("mood: 9", "@ana", { add: ["A"] }, "mood: 9|code: A");
});

Deno.test("invalid arguments are rejected with their cause", () => {
  for (
    const [recoding, message] of [
      [{}, /Give `add`/],
      [{ add: ["two words"] }, /cannot be used as a name/],
      [{ remove: ["Missing"] }, /no code `Missing`/],
      [{ add: ["A"], remove: ["a"] }, /both added and removed/],
      [{ add: ["memo=B"] }, /holds no codes/],
      [{ add: ["path=B"] }, /only replace a code in a chain/],
      [{ add: ["B"], set: { code: "C" } }, /two steps/],
      [{ set: { place: "x" } }, /SCOPE ITEM/],
    ] as const
  ) assert.throws(() => applyRecoding("code: A", "A", recoding), message);
});
