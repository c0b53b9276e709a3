import assert from "node:assert/strict";
import { getEditedTexts } from "../../testdata/support/edits.ts";
import { createMemoryFixture, DEFAULT_TEMPLATE } from "../../testdata/support/fixture.ts";
import { findNameAt } from "../model/symbol_index.ts";
import { renameSymbol, validateRenamable } from "./rename.ts";

/** Renames the name at the cursor, with every project of the fixture as a candidate. */
function applyRename(text: string, name: string, options = {}) {
  const { workspace, project, path, cursor } = createMemoryFixture(text, options);
  const others = [...text.matchAll(/^-- (.+\.synp) --$/gm)].slice(1).map(([, entry]) =>
    workspace.getProject(path(entry))
  );
  return getEditedTexts(
    renameSymbol([project, ...others], findNameAt(project, cursor!.path, cursor!.offset)!, name).edits,
  );
}

const formatItem = (...fields: string[]) =>
  `ITEM @ana\n${fields.map((entry) => `    ${entry}\n`).join("")}END ITEM\n`;
const formatAnnotations = (...fields: string[]) => `-- a.syn --\n${formatItem(...fields)}`;
const formatTemplate = (oldText: string, text: string) =>
  `-- study.synt --\n${DEFAULT_TEMPLATE.replace(oldText, text)}`;

Deno.test("renameSymbol() changes a code in any letter case, and skips free text and comments", () => {
  const text = `-- c.syno --\nONTOLOGY Tr$0ust # Trust\n    parent: Trust -> Care\nEND ONTOLOGY\n` +
    formatAnnotations(
      "quote: Trust takes years.",
      "code: 𠮷x, TRUST, Trusty # Trust",
      "chain: trust->ENABLES->Care",
    );
  assert.deepEqual(applyRename(text, "Faith", { eol: "\r\n" }), {
    "c.syno": "ONTOLOGY Faith # Trust\r\n    parent: Faith -> Care\r\nEND ONTOLOGY\r\n",
    "a.syn": formatItem(
      "quote: Trust takes years.",
      "code: 𠮷x, Faith, Trusty # Trust",
      "chain: Faith->ENABLES->Care",
    )
      .replaceAll("\n", "\r\n"),
  });
});

Deno.test("renameSymbol() accepts a case-only change", () => {
  assert.deepEqual(applyRename(formatAnnotations("code: tr$0ust", "path: Trust -> Care"), "Trust"), {
    "a.syn": formatItem("code: Trust", "path: Trust -> Care"),
  });
});

Deno.test("renameSymbol() updates a parent without an arrow for any field type", () => {
  for (const type of ["CHAIN", "CODE", "TEXT"]) {
    const text =
      formatTemplate("parent TYPE CHAIN SCOPE ONTOLOGY ARITY >= 2", `parent TYPE ${type} SCOPE ONTOLOGY`) +
      "-- c.syno --\nONTOLOGY Tr$0ust\nEND ONTOLOGY\nONTOLOGY Keys\n    parent: Trust\nEND ONTOLOGY\n";
    assert.match(applyRename(text, "Faith")["c.syno"], /parent: Faith\n/);
  }
});

Deno.test("renameSymbol() updates a source key in the bibliography and accepts a leading @", () => {
  const text = "-- r.bib --\n@misc{Ana, title = {ana}}\n-- a.syn --\nSOURCE @a$0na\nEND SOURCE\n" +
    formatItem("code: ana");
  assert.deepEqual(applyRename(text, "@bia-2020"), {
    "r.bib": "@misc{bia-2020, title = {ana}}\n",
    "a.syn": "SOURCE @bia-2020\nEND SOURCE\nITEM @bia-2020\n    code: ana\nEND ITEM\n",
  });
});

Deno.test("renameSymbol() updates fields, relations, labels and topics in the template and the data", () => {
  const cases = [
    [["mo$0od: 3", "MOOD: 4"], "tone", ["tone: 3", "tone: 4"], /path, tone,[^]*FIELD tone /],
    [
      ["chain: A -> ENA$0BLES -> B -> enables -> C"],
      "AIDS",
      ["chain: A -> AIDS -> B -> AIDS -> C"],
      /AIDS: makes/,
    ],
    [["season: Spr$0ing", "memo: Spring"], "Sowing", ["season: Sowing", "memo: Spring"], /Sowing: sowing/],
  ] as const;
  for (const [input, name, expected, declarationPattern] of cases) {
    const files = applyRename(formatAnnotations(...input), name);
    assert.equal(files["a.syn"], formatItem(...expected));
    assert.match(files["study.synt"], declarationPattern);
  }
  const topics = "-- c.syno --\nONTOLOGY Care\n    topic: Ca$0re\nEND ONTOLOGY\n";
  assert.deepEqual(applyRename(topics, "Aid"), { "c.syno": "ONTOLOGY Care\n    topic: Aid\nEND ONTOLOGY\n" });
});

Deno.test("renameSymbol() updates an ORDERED label used instead of its index", () => {
  const files = applyRename(
    formatTemplate("Light", "Li$0ght") + formatAnnotations("effort: Light", "effort: 1"),
    "Easy",
  );
  assert.equal(files["a.syn"], formatItem("effort: Easy", "effort: 1"));
});

Deno.test("renameSymbol() updates projects that transitively share a file containing the name", () => {
  const formatProject = (name: string, ...ontologies: string[]) =>
    `-- ${name}.synp --\nPROJECT ${name}\nTEMPLATE "study.synt"\nINCLUDE ANNOTATIONS "${name}.syn"\n` +
    ontologies.map((entry) => `INCLUDE ONTOLOGY "${entry}.syno"\n`).join("") +
    `END PROJECT\n-- ${name}.syn --\n${formatItem("code: Trust")}`;
  const text = formatProject("a", "x") + formatProject("c", "y") + formatProject("b", "x", "y") +
    formatProject("unrelated") +
    "-- x.syno --\nONTOLOGY Tr$0ust\nEND ONTOLOGY\n-- y.syno --\nONTOLOGY K\n  parent: K -> Trust\nEND ONTOLOGY\n";
  assert.deepEqual(Object.keys(applyRename(text, "Faith")).sort(), [
    "a.syn",
    "b.syn",
    "c.syn",
    "x.syno",
    "y.syno",
  ]);
  assert.throws(() => applyRename(text, "k"), /`K` already exists, at y.syno:1/);
});

const formatTemplateWithClause = (clause: string, field: string) =>
  formatTemplate("OPTIONAL place", `OPTIONAL place\n${clause}`) + `${field}\nSCOPE SOURCE\nEND FIELD\n`;
const formatSource = (line: string) => `-- a.syn --\nSOURCE @ana\n    ${line}\nEND SOURCE\n`;

const REJECTED_CASES: [description: string, text: string, name: string, message: RegExp][] = [
  ["a space", formatAnnotations("code: $0A"), "two words", /cannot be used as a name/],
  ["an empty name", formatAnnotations("code: $0A"), " ", /cannot be used as a name/],
  ["FIELDS", formatAnnotations("code: $0A"), "Fields", /cannot be used as a name/],
  ["a leading digit", formatAnnotations("$0mood: 1"), "1st", /Start with a letter/],
  ["a comma in a key", "-- a.syn --\nSOURCE @$0a\nEND SOURCE\n", "a,b", /Leave out/],
  ["a code in use", formatAnnotations("code: $0A, Care"), "care", /`Care` already exists, at a.syn:2/],
  ["a field that exists", formatAnnotations("$0mood: 1"), "DAY", /already exists/],
  [
    "a key in the bibliography",
    "-- r.bib --\n@misc{b,}\n-- a.syn --\nSOURCE @$0a\nEND SOURCE\n",
    "B",
    /r.bib:1/,
  ],
  ["a relation's name", formatAnnotations("code: $0A"), "LIMITS", /read as a relation/],
  [
    "an uppercase name in a chain without relations",
    formatAnnotations("path: a -> $0b -> c"),
    "BIG",
    /read as a relation/,
  ],
  ["a code's name", formatAnnotations("chain: A -> $0LIMITS -> BIG"), "BIG", /is a code/],
  ["from a built-in field", formatAnnotations("$0memo: x"), "reason", /`memo` has a fixed meaning/],
  ["to a built-in field", formatAnnotations("$0mood: 1"), "is_a", /`is_a` has a fixed meaning/],
  [
    "a bibliography field",
    formatTemplateWithClause("OPTIONAL year ON BIBLIOGRAPHY", "FIELD $0year TYPE TEXT"),
    "when",
    /ON BIBLIOGRAPHY/,
  ],
  [
    "a dataset record",
    `-- p.synp --\nPROJECT p\nTEMPLATE "study.synt"\nINCLUDE ANNOTATIONS "a.syn"\nINCLUDE DATASET "d.toml"\n` +
    `END PROJECT\n-- d.toml --\nid = "ana"\n-- a.syn --\nSOURCE @$0ana\nEND SOURCE\n` +
    formatTemplateWithClause('OPTIONAL id ON DATASET "id"', "FIELD id TYPE TEXT"),
    "bia",
    /record in the dataset/,
  ],
  [
    "a link key",
    formatTemplateWithClause("OPTIONAL who", "FIELD who TYPE TOPIC IDENTIFIES person") +
    formatSource("who: $0P1"),
    "P2",
    /other projects are linked/,
  ],
  [
    "a name that exports use",
    formatTemplate("FIELD topic TYPE TOPIC", "FIELD $0topic TYPE TEXT ROLE NOTE USAGE"),
    "frequency",
    /Exports already give/,
  ],
  [
    "an invalid line",
    formatAnnotations("code: $0Trust", "code Care, trust"),
    "X",
    /mistake at a.syn:3 may hide/,
  ],
  [
    "an invalid header",
    `${formatAnnotations("code: $0Trust")}ITEM ana\n  code: Trust\nEND ITEM\n`,
    "X",
    /a.syn:5/,
  ],
  ["an invalid arrow", formatAnnotations("code: $0Trust", "path: Care → Trust"), "X", /a.syn:3/],
  ["a misspelled field", formatAnnotations("code: $0Trust", "cod: Care, Trust"), "X", /a.syn:3/],
  [
    "a misaligned chain",
    formatAnnotations("code: $0Trust", "chain: A -> LIMITS -> B -> Trust"),
    "X",
    /a.syn:3/,
  ],
  [
    "a malformed template",
    formatTemplate("TYPE DATE", "TYPE DAT") + formatAnnotations("code: $0A"),
    "X",
    /study.synt:\d+/,
  ],
  [
    "a malformed entry",
    "-- r.bib --\n@misc{a, x = {\n-- a.syn --\nSOURCE @$0a\nEND SOURCE\n",
    "b",
    /r.bib:1/,
  ],
];

Deno.test("renameSymbol() rejects an invalid rename with a specific message", () => {
  for (const [description, text, name, message] of REJECTED_CASES) {
    assert.throws(() => applyRename(text, name), message, description);
  }
});

Deno.test("validateRenamable() ignores an error in text that does not contain the name", () => {
  const { project } = createMemoryFixture(
    formatAnnotations("code: Trust", "code Distrust", "memo:", "remark: Trust, they said"),
  );
  assert.equal(validateRenamable([project], { kind: "code", key: "trust" }), undefined);
  assert.match(validateRenamable([project], { kind: "code", key: "distrust" })!.pt, /a.syn:3/);
});
