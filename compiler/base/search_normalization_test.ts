import assert from "node:assert/strict";
import { findPhraseSpans, normalizePhrase } from "../analysis/phrase.ts";
import { normalizeSearchText } from "./search_normalization.ts";

/** A phrase as typed, and a text that it must match entirely. */
const EQUIVALENT = [
  ["שלום", "שָׁלוֹם"],
  ["בראשית", "בְּרֵאשִׁ֖ית"],
  ['צה"ל בית-ספר', "צה״ל בית־ספר"],
  ["محمد", "مُحَمَّد"],
  ["كتاب", "كتـــاب"],
  ["احمد الان", "أَحْمَد ٱلآن"],
  ["لا", "\ufefb"],
  ["ܫܠܡܐ", "ܫܠܵܡܵܐ"],
  ["acao viet lodz", "AÇÃO Việt Łódź"],
  ["οδοσ ωδη", "ΟΔΌΣ ᾠδή"],
  ["еще замок", "ещё за\u0301мок"],
  ["istanbul isik", "İstanbul ışık"],
  ["cooperate", "co\u00adop\u200berate"],
  ["a b", "a\u200f \u2060 b"],
  ["ab", "a\ufeffb"],
  ["میروم", "می\u200cروم"],
  ["abc 12", "ＡＢＣ\u3000１２"],
  ["ガス", "ｶﾞｽ"],
  ["葛", "葛\u{e0100}"],
  ["한글", "한글".normalize("NFD")],
  ["it's it's it's it's", "it’s itʼs it´s it`s"],
  ['"a" "b" "c"', "“a” „b“ «c»"],
  ["1-2-3-4-5", "1–2—3‑4−5"],
  ["so...", "so…"],
  ["office oeuvre strasse", "oﬃce Œuvre Straße"],
  ["a b c d", "a\u00a0b\u202fc\r\n  d"],
];

/** A phrase, and a text that it must not match. */
const DISTINCT = [
  ["कम", "काम"],
  ["कल", "कुल"],
  ["பல", "பால்"],
  ["กน", "กิน"],
  ["ขาว", "ข้าว"],
  ["างาน", "ทำงาน"],
  ["か", "が"],
  ["は", "ぱ".normalize("NFD")],
  ["カ", "ｶﾞ"],
  ["하", "한"],
  ["мои", "МОЙ"],
  ["سوال", "سؤال"],
  ["=", "≠"],
];

const findMatches = (text, phrase) =>
  findPhraseSpans(text, normalizePhrase(phrase)).map(({ start, end }) => text.slice(start, end));

Deno.test("optional marks and typographic variants do not change the normalized text", () => {
  for (const [phrase, text] of EQUIVALENT) {
    assert.equal(normalizeSearchText(text), normalizeSearchText(phrase));
  }
});

Deno.test("marks that spelling requires prevent a match", () => {
  for (const [phrase, text] of DISTINCT) {
    assert.ok(!normalizeSearchText(text).includes(normalizePhrase(phrase)), text);
    assert.deepEqual(findMatches(text, text), [text]);
  }
});

Deno.test("spans cover the original text, after any text whose length normalization changes", () => {
  for (const [phrase, text] of EQUIVALENT) {
    for (const [, other] of EQUIVALENT.filter(([, other]) => other !== text)) {
      const prefix = `${other} 🌱  `;
      const { start, end } = findPhraseSpans(`${prefix}${text} #`, normalizePhrase(phrase)).at(-1);
      assert.deepEqual([start, end], [prefix.length, prefix.length + text.length], `${other} ${text}`);
    }
  }
});

Deno.test("matches inside one character yield one span, and an ignorable phrase yields none", () => {
  assert.deepEqual(findMatches("oﬀ…", "f"), ["ﬀ"]);
  assert.deepEqual(findMatches("Aá a", "a"), ["A", "á", "a"]);
  assert.deepEqual(findMatches("a\u200b b", " \u200b"), []);
});
