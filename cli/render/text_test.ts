import assert from "node:assert/strict";
import { toDisplayPath } from "../../compiler/base/paths.ts";
import { TextFile } from "../../compiler/text/text_file.ts";
import { createCheckResult } from "../../compiler/workspace/check_result.ts";
import { createMemoryFixture, ROOT } from "../../testdata/support/fixture.ts";
import { buildCodeFrame } from "./code_frame.ts";
import { renderTextDiagnostics } from "./text.ts";

function renderFixture(source, { language = "en", width = 80 } = {}) {
  return renderTextDiagnostics(
    createCheckResult([createMemoryFixture(source).snapshot]),
    language,
    (_, plain) => plain,
    width,
  ).join("\n")
    .replaceAll(`${toDisplayPath(ROOT)}/`, "");
}

const CODES = "-- codes.syno --\nONTOLOGY Trust\n    description: Reliance.\nEND ONTOLOGY\n";
const SOURCE = "-- a.syn --\nSOURCE @ana\nEND SOURCE\n";
const formatItems = (fields) => fields.map((field) => `ITEM @ana\n    ${field}\nEND ITEM\n`).join("");

const CASES = {
  "a hint and help": CODES + SOURCE + formatItems(["code: Trsut"]),
  "a related location": `${SOURCE}SOURCE @ana\nEND SOURCE\n${formatItems(["memo: x"])}`,
  "a safe fix": SOURCE + formatItems(["effort: Light"]),
  "a group of identical messages": SOURCE + formatItems(Array(1728).fill("colour: red")),
  "a row per diagnostic of a small group": SOURCE +
    formatItems(["a", "b", "c", "d", "qoute"].map((name) => `${name}: x`)),
  "the most frequent messages first": CODES + SOURCE +
    formatItems([
      ...Array.from({ length: 12 }, (_, index) => `code: Other${index}`),
      "code: Trsut",
      "code: Trsut",
    ]),
};

for (const [name, source] of Object.entries(CASES)) {
  Deno.test(`renderTextDiagnostics() renders ${name}`, async (t) => {
    const output = source.split("\n").slice(0, 14).join("\n");
    await t.assertSnapshot(
      [output, renderFixture(source), renderFixture(source, { language: "pt" })].join("\n-----\n"),
    );
  });
}

Deno.test("renderTextDiagnostics() computes suggestions only for rendered diagnostics", () => {
  const study = createMemoryFixture(
    CODES + SOURCE + formatItems(Array.from({ length: 500 }, (_, index) => `code: C${index}`)),
  );
  const { vocabulary } = study.project.codebook;
  const queriedNames = new Set();
  vocabulary.findClosestConcept = (name) => void queriedNames.add(name);
  const lines = renderTextDiagnostics(createCheckResult([study.snapshot]), "en", (_, plain) => plain, 80);
  assert.equal(queriedNames.size, 9);
  assert.ok(lines.length < 25);
});

Deno.test("renderTextDiagnostics() replaces control characters in source text", () => {
  const output = renderFixture(CODES + SOURCE + formatItems(["code: A\x1b[2J\x07\u202eB"]));
  assert.match(output, /A\ufffd\[2J\ufffd\ufffdB/);
  for (const character of "\x1b\x07\u202e") assert.ok(!output.includes(character));
});

/** Builds a code frame for the span between « and » in `marked`. */
function buildMarkedFrame(marked, width = 40) {
  const file = new TextFile("a.syn", marked.replace(/[«»]/g, ""));
  const { text, indent, length } = buildCodeFrame({
    file,
    start: marked.indexOf("«"),
    end: marked.indexOf("»") - 1,
  }, width);
  return [text, indent, length];
}

Deno.test("buildCodeFrame() measures caret positions in terminal cells", () => {
  assert.deepEqual(buildMarkedFrame("\tcode:\t«x»"), ["    code:    x", 13, 1]);
  assert.deepEqual(buildMarkedFrame("信頼, «希望»"), ["信頼, 希望", 6, 4]);
  assert.deepEqual(buildMarkedFrame("🌱 «x»"), ["🌱 x", 3, 1]);
  assert.deepEqual(buildMarkedFrame("ac\u0327a\u0303o «q\u0303»"), ["ação q\u0303", 5, 1]);
});

Deno.test("buildCodeFrame() marks an empty span, and only the first line of a multiline span", () => {
  assert.deepEqual(buildMarkedFrame("code:«»\r\nnext"), ["code:", 5, 1]);
  assert.deepEqual(buildMarkedFrame("a «bc\r\nde»"), ["a bc", 2, 2]);
  assert.deepEqual(buildMarkedFrame("a\n«»"), ["", 0, 1]);
});

Deno.test("buildCodeFrame() truncates a long line around the span", () => {
  const long = "a".repeat(1_000_000);
  assert.deepEqual(buildMarkedFrame(`${long}«XY»${long}`, 20), ["…aaaaaaaaaaaaXYaaaa…", 13, 2]);
  assert.deepEqual(buildMarkedFrame(`m: «${long}»`, 20), ["m: aaaaaaaaaaaaaaaa…", 3, 17]);
  assert.deepEqual(buildMarkedFrame(`${"信".repeat(999)}«X»`, 20), [`…${"信".repeat(9)}X`, 19, 1]);
});

Deno.test("buildCodeFrame() never exceeds the width and keeps the start of the span", () => {
  const sizes = [0, 1, 4, 5, 6, 14, 15, 16, 19, 20, 21, 200];
  for (const before of sizes) {
    for (const marked of sizes.slice(1)) {
      for (const after of sizes) {
        const [text, indent] = buildMarkedFrame(
          `${"a".repeat(before)}«${"X".repeat(marked)}»${"z".repeat(after)}`,
          20,
        );
        assert.ok(text.length <= 20, text);
        assert.equal(text.indexOf("X"), indent);
        assert.equal(text.includes("…"), before + marked + after > 20, text);
      }
    }
  }
});
