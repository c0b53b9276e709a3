import assert from "node:assert/strict";
import fc from "npm:fast-check@4.3.0";
import { applyToWorkspace } from "../../testdata/support/edits.ts";
import { createMemoryFixture } from "../../testdata/support/fixture.ts";
import { getAnchors } from "../anchoring/anchors.ts";
import { codePassage } from "./code_passage.ts";

const PARAMETERS = { seed: 18, numRuns: Number(Deno.env.get("FUZZ_RUNS") ?? 100) };

/** Few tokens, so that passages repeat. */
const TOKENS = [
  ..."we share tools we share can't iPhone ação 𠮷 花园 שָׁלוֹם 3.5 -5 mid-5 <TODO> # ... [laughs] (no) “yes” , . 😀 -> 50%"
    .split(" "),
  ...["END ITEM", "code: Trust", "ITEM @ana", "# comment", "\tquote:", "Ana: ", "[00:01:02]", "", "======="]
    .map((line) => `\n${line}\n`),
];
const textArbitrary = fc.tuple(
  fc.array(fc.tuple(fc.constantFrom(...TOKENS), fc.constantFrom(" ", " ", " ", "", "\u00a0")), {
    minLength: 3,
    maxLength: 25,
    size: "max",
  }),
  fc.integer({ min: 1, max: 3 }),
  fc.constantFrom("\n", "\r\n"),
).map(([tokens, repeatCount, eol]) =>
  `${tokens.flat().join("")} end. `.repeat(repeatCount).replaceAll("\n", eol)
);

/** Returns the offsets of the letters and digits in a span of `text`. */
function findLetterOffsets(text, { start, end }) {
  return Array.from(text.matchAll(/[\p{L}\p{N}]/gu), ({ index }) => index).filter((index) =>
    start <= index && index < end
  );
}

Deno.test("coding any selection gives an item that passes the check and anchors there, and moves no other anchor", () => {
  let rangeCount = 0;
  fc.assert(
    fc.property(
      textArbitrary,
      fc.array(fc.tuple(fc.nat(2000), fc.nat(40)), { minLength: 1, maxLength: 5 }),
      (text, selections) => {
        const fixture = createMemoryFixture("-- c.syno --\nONTOLOGY Trust\nEND ONTOLOGY\n");
        const path = fixture.path("transcripts/ana.txt");
        fixture.workspace.vfs.open(path, text);
        const file = fixture.workspace.vfs.read(path);
        const describeAnchors = (anchors) => anchors.map(({ start, end, value }) => [start, end, value.text]);
        for (const [position, length] of selections) {
          const selection = {
            file,
            start: position % text.length,
            end: Math.min(text.length, position % text.length + length),
          };
          const selectedOffsets = findLetterOffsets(text, selection);
          if (selectedOffsets.length === 0) continue;
          const before = getAnchors(fixture.project, "ana");
          const { edits, cursor } = codePassage(fixture.workspace, fixture.project.path, selection);
          applyToWorkspace(fixture.workspace, edits);
          assert.deepEqual(fixture.summary.filter((line) => !line.includes(" X014 ")), []);

          const after = getAnchors(fixture.project, "ana");
          const added = after.find(({ item: { location } }) =>
            location.start < cursor.start && cursor.end < location.end
          );
          assert.equal(cursor.file.slice(cursor), "<TODO>");
          assert.deepEqual(
            describeAnchors(after.filter((anchor) => anchor !== added)),
            describeAnchors(before),
          );
          const anchoredOffsets = findLetterOffsets(text, added);
          assert.ok(
            selectedOffsets.every((offset) => anchoredOffsets.includes(offset)),
            "the anchor covers the selection",
          );
          for (
            const extension of [
              text.slice(added.start, selection.start),
              text.slice(selection.end, added.end),
            ]
          ) {
            assert.doesNotMatch(
              extension,
              /[\p{L}\p{N}]\s+[\p{L}\p{N}]/u,
              "the anchor exceeds the selection by less than a word",
            );
          }
          assert.ok(
            text.replace(/\s+/g, " ").includes(added.value.text.replace(/\s+/g, " ")),
            "the quotation is exact",
          );
          const starts = after.map((anchor) => findLetterOffsets(text, anchor)[0]);
          assert.deepEqual(starts, starts.toSorted((a, b) => a - b));
          rangeCount += added.item.getValues("range").length;
        }
      },
    ),
    PARAMETERS,
  );
  assert.ok(rangeCount > 0, "some passage occurred twice");
});
