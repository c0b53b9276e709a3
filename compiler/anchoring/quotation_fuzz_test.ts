import assert from "node:assert/strict";
import fc from "npm:fast-check@4.3.0";
import { findPassage, formatDeclaredRange } from "./anchors.ts";
import { verifyQuotation } from "./difference.ts";
import { findQuotation } from "./quotation.ts";
import { SourceText } from "./source_text.ts";

const PARAMETERS = { seed: 18, numRuns: Number(Deno.env.get("FUZZ_RUNS") ?? 150) };

/** A word is three syllables. `novelWord` has letters that no other word has. */
const SCRIPTS = {
  Latin: {
    syllables: ["ba", "ção", "lu", "mé", "ri", "sto", "Ka", "𐐨"],
    space: " ",
    marks: [",", ".", " —", "?", "”"],
    novelWord: "xyzzy",
  },
  Hebrew: {
    syllables: ["שָׁ", "לוֹ", "מִ", "בְּ", "רא", "ית", "גד"],
    space: " ",
    marks: [",", ".", "״", "!"],
    novelWord: "צףץ",
  },
  Arabic: {
    syllables: ["كَ", "تِ", "بُ", "سل", "ام", "ور", "جد"],
    space: " ",
    marks: ["،", ".", "؟", "؛"],
    novelWord: "ضظغ",
  },
  Chinese: {
    syllables: ["花", "园", "水", "邻", "居", "信", "任", "𠮷"],
    space: "",
    marks: ["，", "。", "、", "？"],
    novelWord: "龘龖",
  },
};

/** A text of distinct words, with the range `[first, last)` of the words of a passage. */
function createPassageArbitrary({ syllables, space, marks }) {
  const word = fc.array(fc.constantFrom(...syllables), { minLength: 4, maxLength: 4 }).map((parts) =>
    parts.join("")
  );
  return fc.record({
    words: fc.uniqueArray(word, { minLength: 40, maxLength: 120 }),
    gaps: fc.infiniteStream(
      fc.constantFrom(space, space, space, "\n", "\r\n", ...marks.map((mark) => mark + space)),
    ),
    paddingCount: fc.constantFrom(0, 3000),
    first: fc.nat(20),
    length: fc.integer({ min: 8, max: 19 }),
    index: fc.nat(),
  }).map(({ words, gaps, paddingCount, first, length, index }) => {
    let text = "qqq ".repeat(paddingCount);
    const spans = words.map((word) => {
      const span = { start: text.length, end: text.length + word.length };
      text += word + gaps.next().value;
      return span;
    });
    const joinWords = (list) => list.map((word) => word + gaps.next().value).join("");
    return {
      source: new SourceText("text", text),
      words: words.slice(first, first + length),
      spans: spans.slice(first, first + length),
      // An interior word, with at least three words before it.
      index: 3 + index % (length - 5),
      joinWords,
    };
  });
}

for (const [name, script] of Object.entries(SCRIPTS)) {
  const passages = createPassageArbitrary(script);

  Deno.test(`${name}: a passage is found at its range, whatever its wrapping, punctuation, form and omissions`, () => {
    const omissions = fc.constantFrom(undefined, "...", "…", "[...]", "(...)", " […] ", "[they]");
    fc.assert(
      fc.property(
        passages,
        omissions,
        fc.constantFrom("NFC", "NFD"),
        ({ source, words, spans, index, joinWords }, mark, form) => {
          const quotation = mark
            ? `${joinWords(words.slice(0, index))} ${mark} ${joinWords(words.slice(index + 1))}`
            : joinWords(words);
          const passage = findPassage([source], quotation.normalize(form).toUpperCase());
          assert.equal(passage.start, spans[0].start);
          assert.match(source.text.slice(spans.at(-1).end, passage.end), /^[\p{P}\s]*$/u);
          assert.ok(passage.end >= spans.at(-1).end);
          assert.equal(passage.spans.length, mark ? 2 : 1);
        },
      ),
      PARAMETERS,
    );
  });

  Deno.test(`${name}: a changed, added or dropped word is reported, and the text's wording corrects it`, () => {
    fc.assert(
      fc.property(
        passages,
        fc.constantFrom([1, 1], [0, 1], [1, 0]),
        ({ source, words, index, joinWords }, [removedCount, addedCount]) => {
          const quotation = joinWords(
            words.toSpliced(index, removedCount, ...Array(addedCount).fill(script.novelWord)),
          );
          assert.equal(findQuotation(source, quotation), undefined);
          const { kind, span, folded, range } = verifyQuotation([source], quotation);
          assert.equal(kind, "wording");
          assert.equal(quotation.slice(span.start, span.end), script.novelWord.repeat(addedCount));
          const { start, end } = folded.toSpan(range);
          assert.ok(
            findQuotation(
              source,
              `${quotation.slice(0, span.start)} ${folded.text.slice(start, end)} ${
                quotation.slice(span.end)
              }`,
            ),
          );
        },
      ),
      PARAMETERS,
    );
  });

  Deno.test(`${name}: a declared range selects its occurrence of a repeated passage`, () => {
    fc.assert(
      fc.property(passages, fc.nat(2), ({ source: { text }, spans }, copyIndex) => {
        const source = new SourceText("text", text.repeat(3));
        const span = {
          start: spans[0].start + copyIndex * text.length,
          end: spans.at(-1).end + copyIndex * text.length,
        };
        const declaredStart = parseInt(formatDeclaredRange(source, span));
        const { start, end } = findPassage([source], source.text.slice(span.start, span.end), {
          declaredStart,
        });
        assert.deepEqual({ start, end }, span);
      }),
      PARAMETERS,
    );
  });
}
