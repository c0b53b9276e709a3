import assert from "node:assert/strict";
import { anchorExcerpts, type Excerpt } from "./anchor_excerpts.ts";
import { LossReport } from "./loss_report.ts";

function runAnchoring(sourceText: string | undefined, ...excerpts: (string | Excerpt)[]) {
  const lossReport = new LossReport();
  const { text, ranges } = anchorExcerpts(
    sourceText,
    excerpts.map((text) => typeof text === "string" ? { text } : text),
    lossReport,
  );
  return {
    text,
    starts: ranges.map(({ start }) => start),
    slices: ranges.map(({ start, end }) => text.slice(start, end)),
    counts: Object.fromEntries(lossReport.counts),
  };
}

Deno.test("anchorExcerpts() ignores whitespace differences", () => {
  const sourceText = "\n\n  One  two\n\n\tthree four.  ";
  const { text, slices } = runAnchoring(sourceText, "two three", "One\ntwo", "four.");
  assert.deepEqual([text, slices], [sourceText, ["two\n\n\tthree", "One  two", "four."]]);
});

Deno.test("anchorExcerpts() appends unmatched excerpts after a divider", () => {
  const { text, slices, counts } = runAnchoring("One two.", "three", "two", "four");
  assert.match(text, /^One two\.\n\n-+ Excerpts not found.*\n\nthree\n\nfour$/);
  assert.deepEqual([slices, counts], [["three", "two", "four"], { appendedExcerpt: 2 }]);
});

Deno.test("anchorExcerpts() concatenates the distinct excerpts of a source without text", () => {
  const { text, starts, counts } = runAnchoring(undefined, "one", "two", "one");
  assert.deepEqual([text, starts, counts], ["one\n\ntwo", [0, 5, 0], {}]);
});

Deno.test("anchorExcerpts() disambiguates repeated text by the declared range, or else by item order", () => {
  const sourceText = "🌊 Yes. Why? Yes.";
  assert.deepEqual(runAnchoring(sourceText, "Why?", "Yes.").starts, [8, 13]);
  assert.deepEqual(runAnchoring(sourceText, "Yes.").counts, { repeatedExcerpt: 1 });
  assert.deepEqual(runAnchoring(sourceText, { text: "Yes.", positions: { start: 12, end: 16 } }).starts, [
    13,
  ]);
  assert.deepEqual(runAnchoring(sourceText, { text: "Yes.", positions: { start: 7, end: 11 } }).starts, [3]);
});

Deno.test("anchorExcerpts() normalizes accents and hyphenation", () => {
  const sourceText = "A coesa\u0303o da comu-\nnidade. Well-\nknown, já. I resign.";
  const { text, slices } = runAnchoring(
    sourceText,
    "coesão da comunidade",
    "Well-known",
    "ja\u0301",
    "I resign",
  );
  assert.deepEqual([text, slices], [sourceText, [
    "coesa\u0303o da comu-\nnidade",
    "Well-\nknown",
    "já",
    "I resign",
  ]]);
  assert.deepEqual(runAnchoring("The community.", "commu-\nnity").slices, ["community"]);
});

Deno.test("anchorExcerpts() selects the whole passage of a quotation with omissions or other punctuation", () => {
  const { slices, counts } = runAnchoring(
    "New tech-nologies are, I think, state-ofthe-art.",
    "technologies are [...] state of the art",
  );
  assert.deepEqual([slices, counts], [["tech-nologies are, I think, state-ofthe-art"], {}]);
});
