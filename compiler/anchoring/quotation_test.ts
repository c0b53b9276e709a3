import assert from "node:assert/strict";
import { findPassage } from "./anchors.ts";
import { SourceText } from "./source_text.ts";

function findQuotedText(text, quotation) {
  const passage = findPassage([new SourceText("text", text)], quotation);
  return passage && text.slice(passage.start, passage.end);
}

const TURNS =
  "[00:01:02] Interviewer: Why?\nAna Lima (01:10): We watered. #00:01:20-3#\nP2  0:03\nThen we left.\n张三：很好。";

Deno.test("a quotation is found whatever its case, hyphenation, split words, ligatures and TeX", () => {
  for (
    const [text, quotation, expected] of [
      [
        "New tech nologies and bio-\nfuels.",
        "new Technologies and biofuels",
        "New tech nologies and bio-\nfuels",
      ],
      ["ConclusionsDeeper ties form.", "Deeper ties form.", "Deeper ties form."],
      ["The ﬁnal STRASSE", "final straße", "ﬁnal STRASSE"],
      ["Café talk & CO₂ trust", String.raw`Caf{\'e} talk \& CO$_2$`, "Café talk & CO₂"],
      ["Storing CO<inf>2</inf> safely", "CO2 safely", "CO<inf>2</inf> safely"],
      ["She said “I can’t go”.", '"I can\'t go"', "I can’t go"],
      ["It rose 10–20% (p < .05).", "rose 10-20% (p<0.05)", "rose 10–20% (p < .05)"],
      ["At −5.5 degrees", "-5.5 degrees", "−5.5 degrees"],
      ["they walked home", "[She] walk[s] home", "walked home"],
      ["I laughed [laughs] and... went", "laughed [laughs] and... went", "laughed [laughs] and... went"],
      ["we came, we saw, we came, we left", "we came ... we left", "we came, we left"],
    ]
  ) assert.equal(findQuotedText(text, quotation), expected, quotation);
});

Deno.test("a quotation may include or pass over speaker labels and time stamps", () => {
  for (
    const quotation of [
      "Why? We watered. Then we left. 很好",
      "Why? Ana Lima: We watered.",
      "Why? Ana Lima (01:10): We watered.",
    ]
  ) {
    assert.ok(findQuotedText(TURNS, quotation), quotation);
  }
});

Deno.test("a quotation may pass over a speaker label with a comma or with pronouns", () => {
  const text = "[00:00:01] Ana: How?\n\n[00:00:02] Lind, Bo: By bus.\n\n[00:00:03] Ana Reis (she/her): Why?";
  assert.ok(findQuotedText(text, "How? By bus. Why?"));
});

Deno.test("a quotation is not found inside a word or number, out of order, or with another sign or accent", () => {
  for (
    const [text, quotation] of [
      ["It was unfair to us", "fair to us"],
      ["We planted trees", "We plant"],
      ["I can't go", "I can"],
      ["A change of -5 points", "5 points"],
      ["A change of -5 points", "change of 5 points"],
      ["About 3.5 hours", "5 hours"],
      ["About 3.5 hours", "About 3"],
      ["About 3.5 hours", "About 35 hours"],
      ["About 3.5 hours", "About 3,5 hours"],
      ["It had p < .05 here", "p > .05 here"],
      ["Ela está aqui", "Ela esta aqui"],
      ["First we dug, then we sowed", "we sowed ... we dug"],
      [`I agree ${"with a long list of things ".repeat(10)}not at all`, "I agree [but] not at all"],
      ["We left,\nand the reason was: money", "We left, money"],
      ["Anything", "[...]"],
    ]
  ) assert.equal(findQuotedText(text, quotation), undefined, quotation);
});
