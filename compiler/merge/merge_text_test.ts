import assert from "node:assert/strict";
import {
  formatBlock,
  formatConcept,
  formatExcerpt,
  joinBlocks,
  mergeVersions,
} from "../../testdata/support/teams.ts";
import { Template } from "../model/template.ts";
import { TextFile } from "../text/text_file.ts";

const item = (...lines) => formatExcerpt("We used all our savings.", ...lines);
const [A, B, C] = ["First one", "A second", "Number three"].map((text) => formatExcerpt(text, "code: Joy"));
const formatConflict = (ours, theirs) => `<<<<<<< ours\n${ours}=======\n${theirs}>>>>>>> theirs\n`;
const entry = (key, ...fields) => `@misc{${key},\n  ${fields.join(",\n  ")}\n}\n`;
const BIB = { path: "r.bib" };
const NO_TEMPLATE = { template: new Template(new TextFile("", "")) };

/** Each case is base, ours, theirs, the expected text, and options. */
const CLEAN_CASES = {
  "additions at one position, ours first": [A, joinBlocks(A, B), joinBlocks(A, C), joinBlocks(A, B, C)],
  "additions to an empty file": ["", A, B, joinBlocks(A, B)],
  "additions below the file's comment": [
    `# Wave 1\n\n${A}`,
    `# Wave 1\n\n${B}\n${A}`,
    `# Wave 1\n\n${C}\n${A}`,
    `# Wave 1\n\n${B}\n${C}\n${A}`,
  ],
  "the same addition once": [A, joinBlocks(A, B, C), joinBlocks(B, A), joinBlocks(A, B, C)],
  "one quotation from two coders as two items": [
    "",
    item("code: Money", "coder: A"),
    item("code: Burden", "coder: B"),
    joinBlocks(item("code: Money", "coder: A"), item("code: Burden", "coder: B")),
  ],
  "one quotation without a coder as one item": [
    "",
    item("code: Money"),
    item("code: Burden"),
    item("code: Money, Burden"),
  ],
  "a reordering and an edit": [
    joinBlocks(A, B),
    joinBlocks(A.replace("Joy", "Pride"), B),
    joinBlocks(B, A),
    joinBlocks(B, A.replace("Joy", "Pride")),
  ],
  "a deletion and a change of layout": [joinBlocks(A, B), B, joinBlocks(A.replaceAll("    ", "\t"), B), B],
  "edits of two identical items": [
    joinBlocks(A, A),
    joinBlocks(A.replace("Joy", "Pride"), A),
    joinBlocks(A, A.replace("Joy", "Money")),
    joinBlocks(A.replace("Joy", "Pride"), A.replace("Joy", "Money")),
  ],
  "different fields": [
    item("code: Joy", "mood: 1"),
    item("code: Pride", "mood: 1"),
    item("code: Joy", "mood: 2", "memo: New."),
    item("code: Pride", "mood: 2", "memo: New."),
  ],
  "lists of codes": [
    item("code: Joy, Money # first pass"),
    item("code: Joy, Money, Pride # first pass"),
    item("code: money, Burden # first pass"),
    item("code: Money, Pride, Burden # first pass"),
  ],
  "a new coder field and a recoding": [
    item("code: Joy"),
    item("code: Joy", "coder: A"),
    item("code: Pride"),
    item("code: Pride", "coder: A"),
  ],
  "two new memos": [item(), item("memo: Ours."), item("memo: Theirs."), item("memo: Ours.", "memo: Theirs.")],
  "a new quotation and a recoding under a label": [
    formatBlock("ITEM @p1 AS a", "quote: Old", "code: Joy"),
    formatBlock("ITEM @p1 AS a", "quote: New", "code: Joy"),
    formatBlock("ITEM @p1 AS a", "quote: Old", "code: Pride"),
    formatBlock("ITEM @p1 AS a", "quote: New", "code: Pride"),
  ],
  "a new label and a recoding": [
    A,
    A.replace("@p1", "@p1 AS a"),
    A.replace("Joy", "Pride"),
    A.replace("@p1", "@p1 AS a").replace("Joy", "Pride"),
  ],
  "tuples of a bundle that is written field by field": [
    item("chain: A -> B", "chain: B -> C", "sign: Positive", "sign: Negative"),
    item("chain: B -> C", "sign: Negative", "chain: C -> D", "sign: Negative"),
    item("chain: A -> B", "chain: B -> C", "sign: Positive", "sign: Positive"),
    item("chain: B -> C", "sign: Positive", "chain: C -> D", "sign: Negative"),
  ],
  "two new tuples of a bundle": [
    item(),
    item("chain: A -> B", "sign: Positive"),
    item("sign: Negative", "chain: B -> C"),
    item("chain: A -> B", "sign: Positive", "sign: Negative", "chain: B -> C"),
  ],
  "comments and an edit": [
    item("code: Joy"),
    `# Ours\n${item("# Why?", "code: Joy")}`,
    `# Theirs\n${item("code: Pride")}`,
    `# Ours\n# Theirs\n${item("# Why?", "code: Pride")}`,
  ],
  "different lines of a comment": [
    "# a b c\n# d e f\n# g h i\n",
    "# A b c\n# d e f\n# g h i\n",
    "# a b c\n# d e f\n# g h I\n",
    "# A b c\n# d e f\n# g h I\n",
  ],
  "a new indentation and a new multiline field": [
    item(),
    item().replace("    ", "  "),
    item("memo: One", "    two."),
    item("memo: One", "    two.").replace(/^ {4}/gm, "  "),
  ],
  "a conversion to CRLF with a byte order mark": [
    A,
    `\ufeff${joinBlocks(A, B).replaceAll("\n", "\r\n")}`,
    joinBlocks(A, C),
    `\ufeff${joinBlocks(A, B, C).replaceAll("\n", "\r\n")}`,
  ],
  "files without a final line ending": [A, joinBlocks(A, B), joinBlocks(A, C), joinBlocks(A, B, C)].map((
    text,
  ) => text.trimEnd()),
  "fields of a concept": [
    formatConcept("Joy"),
    formatConcept("Joy", "description: Glad."),
    formatConcept("Joy", "description: About Joy.", "topic: Mood"),
    formatConcept("Joy", "description: Glad.", "topic: Mood"),
  ],
  "additions without a template": [
    A,
    joinBlocks(A, item("code: Joy")),
    joinBlocks(A, item("code: Pride")),
    joinBlocks(A, item("code: Joy"), item("code: Pride")),
    NO_TEMPLATE,
  ],
  "new bibliography entries": [
    "% Refs\n",
    `% Refs\n\n${entry("a", "year = 1")}`,
    `% Refs\n\n${entry("b", "year = 2")}`,
    `% Refs\n\n${entry("a", "year = 1")}\n${entry("b", "year = 2")}`,
    BIB,
  ],
  "fields of a bibliography entry": [
    entry("a", "year = 1"),
    entry("a", "year = 2", "doi = {x}"),
    entry("a", "year = {1}", "url = {y}"),
    entry("a", "year = 2", "doi = {x}", "url = {y}"),
    BIB,
  ],
};

for (const [name, [base, ours, theirs, text, options]] of Object.entries(CLEAN_CASES)) {
  Deno.test(`mergeText() merges ${name}`, () => {
    assert.deepEqual(mergeVersions(base, ours, theirs, options), {
      text,
      conflictCount: 0,
      isLineMerge: false,
    });
    assert.equal(mergeVersions(base, theirs, ours, options).conflictCount, 0);
  });
}

/** Each case is base, ours, theirs, and options. */
const CONFLICT_CASES = {
  "an edit against a deletion": [item("code: Joy"), item("code: Pride"), ""],
  "a new comment against a deletion": [item("code: Joy"), item("# Keep", "code: Joy"), ""],
  "two values of one field": [item("mood: 1"), item("mood: 2"), item("mood: 3")],
  "two new values of one field": [item(), item("mood: 2"), item("mood: 3")],
  "an edited memo against its deletion": [item("memo: a"), item("memo: b"), item()],
  "different members of one bundle tuple": [
    item("chain: A -> B", "sign: Positive"),
    item("chain: B -> A", "sign: Positive"),
    item("chain: A -> B", "sign: Negative"),
  ],
  "removals that leave no code": [item("code: Joy, Pride"), item("code: Joy"), item("code: Pride")],
  "a comment on a code that the other side replaced": [
    item("code: Joy"),
    item("code: Pride"),
    item("code: Joy # sure"),
  ],
  "a corrected quotation against a recoding": [
    item("code: Joy"),
    item("code: Joy").replace("all", "up"),
    item("code: Pride"),
  ],
  "two corrections of a quotation": [item(), item().replace("all", "up"), item().replace("our", "my")],
  "a corrected quotation against a deletion": [item(), item().replace("all", "up"), ""],
  "one label on two quotations": ["", A.replace("@p1", "@p1 AS a"), B.replace("@p1", "@p1 AS a")],
  "two definitions of a new concept": ["", formatConcept("Joy"), formatConcept("joy", "description: Glad.")],
  "two new names of a concept": ["Joy", "Delight", "Glee"].map((name) =>
    formatConcept(name, "description: Being glad.")
  ),
  "different fields without a template": [
    item("a: 1", "b: 1"),
    item("a: 2", "b: 1"),
    item("a: 1", "b: 2"),
    NO_TEMPLATE,
  ],
  "two values in a bibliography entry": [
    entry("a", "year = 1"),
    entry("a", "year = 2"),
    entry("a", "year = 3"),
    BIB,
  ],
  "two values of a macro": ["@string{j = {A}}\n", "@string{j = {B}}\n", "@string{j = {C}}\n", BIB],
};

for (const [name, [base, ours, theirs, options]] of Object.entries(CONFLICT_CASES)) {
  Deno.test(`mergeText() marks whole blocks for ${name}`, () => {
    for (const sides of [[ours, theirs], [theirs, ours]]) {
      assert.deepEqual(mergeVersions(base, ...sides, options), {
        text: formatConflict(...sides),
        conflictCount: 1,
        isLineMerge: false,
      });
    }
  });
}

Deno.test("mergeText() merges lines if a side does not parse, and keeps both sides of a conflict whole", () => {
  const broken = B.replace("END ITEM\n", "");
  assert.deepEqual(mergeVersions(joinBlocks(A, B), joinBlocks(A, broken), joinBlocks(C, B)), {
    text: joinBlocks(C, broken),
    conflictCount: 0,
    isLineMerge: true,
  });
  assert.equal(
    mergeVersions(A, joinBlocks(A, broken), joinBlocks(A, C)).text,
    A + formatConflict(`\n${broken}`, `\n${C}`),
  );
});

Deno.test("mergeText() writes markers of markerSize with the file's line ending", () => {
  const versions = [1, 2, 3].map((mood) => item(`mood: ${mood}`).replaceAll("\n", "\r\n"));
  assert.equal(
    mergeVersions(...versions, { markerSize: 9 }).text,
    `<<<<<<<<< ours\r\n${versions[1]}=========\r\n${versions[2]}>>>>>>>>> theirs\r\n`,
  );
});
