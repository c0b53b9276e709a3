import assert from "node:assert/strict";
import { assertSingleDiagnostic, CITATION_SECTION } from "../../../testdata/support/diagnostics.ts";
import { createMemoryFixture, DEFAULT_TEMPLATE } from "../../../testdata/support/fixture.ts";
import { buildBibliographyMember } from "../../formats/json/sources.ts";
import { getSourceCellText } from "../../model/field_values.ts";
import { findNameOccurrences } from "../../model/symbol_index.ts";
import { computeSafeFixes } from "../../refactor/autofix.ts";
import { applyEdits, groupEditsByFile, type TextEdit } from "../../text/text_edit.ts";
import { getDiagnosticFixes } from "../diagnostic.ts";

function createProjectFixture(bibtex: string, key = "a", otherFiles = "") {
  const annotations = `SOURCE @${key}\nEND SOURCE\nITEM @${key}\n  quote: x\nEND ITEM\n`;
  return createMemoryFixture(`-- r.bib --\n${bibtex}\n-- a.syn --\n${annotations}${otherFiles}`);
}

const listCodes = (fixture: ReturnType<typeof createMemoryFixture>) =>
  fixture.diagnostics.map(({ rule }) => rule.code);

function applyToBuffers(
  { workspace }: ReturnType<typeof createMemoryFixture>,
  edits: readonly TextEdit[],
): void {
  for (const [file, fileEdits] of groupEditsByFile(edits)) {
    workspace.vfs.open(file.path, applyEdits(file.text, fileEdits));
  }
}

Deno.test("an ON BIBLIOGRAPHY field is decoded, and JSON keeps the raw value", () => {
  const template = DEFAULT_TEMPLATE.replace("OPTIONAL place", "OPTIONAL place ON BIBLIOGRAPHY");
  const rawValue = String.raw`{Caf{\'e} \& bar}`;
  const { project } = createProjectFixture(
    `@misc{a, place = {${rawValue}}}`,
    "a",
    `-- t.synt --\n${template}`,
  );
  assert.equal(getSourceCellText(project, project.sources.get("a"), "place"), "Café & bar");
  assert.equal(buildBibliographyMember(project, {}).get("a").place, rawValue);
});

Deno.test("an entry inherits missing fields through crossref", () => {
  const { project } = createProjectFixture(
    "@inbook{a, title = {Part}, crossref = {B}}\n@book{b, title = {Whole}, year = 2020, abstract = {x}, crossref = {a}}",
  );
  assert.deepEqual(Object.fromEntries(project.bibliography.getEntry("a").fields), {
    title: "Part",
    crossref: "B",
    booktitle: "Whole",
    year: "2020",
  });
});

Deno.test("a crossref field is an occurrence of its key, so a rename changes it", () => {
  const { project } = createProjectFixture("@book{a}\n@inbook{b, Crossref = { A }}");
  const occurrences = findNameOccurrences(project, { kind: "source", key: "a" }).filter(({ block }) =>
    !block
  );
  assert.deepEqual(occurrences.map((location) => location.file.slice(location)), ["a", "A"]);
});

Deno.test("a malformed entry causes an error or a warning only if it is cited", () => {
  const cases = [
    ["@misc{b, title {x}}", "E072", ["X030"]],
    ["@misc{b, title = {x", "E072", ["X030"]],
    ["@misc b, title = {x}}", "E072", ["X030"]],
    ["@misc{@b, title = {x}}", "E072", []],
    ["@misc{b, title = {x} year = 1}", "X011", []],
    ["@misc{b, note = in press}", "X011", []],
    ["@misc{b, year = 1, year = 2}", "X012", []],
    ["@misc{b, title = {x}}\n@misc{b, title = {y}}", "X031", []],
    ["@misc{b, title = {x}}\n-- s.bib --\n@misc{b, title = {y}}", "E089", []],
  ] as const;
  for (const [entry, citedCode, uncitedCodes] of cases) {
    const bibtex = `@misc{a}\n@misc{child, crossref = {b}}\n${entry}`;
    assert.deepEqual(listCodes(createProjectFixture(bibtex, "a")), uncitedCodes, entry);
    for (const key of ["B", "child"]) {
      assert.deepEqual(listCodes(createProjectFixture(bibtex, key)), [citedCode], entry);
    }
  }
});

Deno.test("a malformed entry is an error if its skipped text contains a cited entry", () => {
  assert.deepEqual(
    listCodes(createProjectFixture("@misc{a, year = 1}\n@misc{b, title {x}} @misc{a, year = 2}")),
    [
      "E072",
    ],
  );
});

Deno.test("a repeated key is an error only for different works", () => {
  const cases = [
    ["title = {Buses}", "title = {Trains}", ["X031"]],
    ["title = {Editorial}, pages = {1--2}", "title = {Editorial}, pages = {90}", ["X031"]],
    ["title = {Buses}, doi = {10.1000/1}", "title = {Buses}, doi = {10.1000/2}", ["X031"]],
    ["title = {Buses}, doi = {10.1000/1}", "title = {Trains}, doi = {10.1000/1}", ["X031"]],
    ["title = {Buses}, year = 2020", "title = {{Buses}}, year = {2020}, note = {x}", []],
    ["title = {BUSES.}, author = {Ana Lima}", "title = {Buses}, author = {Lima, A.}", ["X012"]],
    ["title = {Buses [Bus]}, doi = {https://doi.org/10.1000/A}", "title = {Buses}, doi = {10.1000/a}", [
      "X012",
    ]],
  ] as const;
  for (const [first, second, expected] of cases) {
    assert.deepEqual(
      listCodes(createProjectFixture(`@misc{a, ${first}}\n@misc{a, ${second}}`)),
      expected,
      first,
    );
  }
  assert.deepEqual(
    listCodes(createProjectFixture("@misc{a, title = {x}}\n-- s.bib --\n@misc{a, title = {x}}")),
    [],
  );
});

Deno.test("each fix for an ambiguous key keeps it for one work and makes the other keys unique", () => {
  ["x", "y", "z"].forEach((title, index) => {
    const fixture = createProjectFixture(
      "@misc{a, title = {x}}\n@misc{a, title = {y}}\n@misc{a_2}\n-- s.bib --\n@misc{A, title = {z}}",
    );
    assert.deepEqual(computeSafeFixes(fixture.snapshot), []);
    applyToBuffers(fixture, getDiagnosticFixes(fixture.diagnostics[0], fixture.project)[index].edits);
    assert.deepEqual(fixture.summary, []);
    assert.equal(fixture.project.bibliography.references.size, 4);
    assert.equal(fixture.project.bibliography.getEntry("a").getField("title"), title);
  });
});

Deno.test("a safe fix renames a key that no header can contain", () => {
  const cases = [
    ["Van Aa2024", "VanAa2024", "vanaa2024"],
    ["Van Aa2024", "van_aa2024", "van_aa2024"],
    ["Van Aa2024", "Van Aa2024", "vanaa2024"],
    ["Lima, Jr.2021", "Lima, Jr.2021", "limajr.2021"],
    ["Lima#2021", "Lima2021", "lima2021"],
    [String.raw`M{\"u}ller2020`, "Müller2020", "müller2020"],
  ];
  for (const [key, citation, expected] of cases) {
    const fixture = createProjectFixture(`@ARTICLE{${key},\n title = {x}\n}`, citation);
    assert.deepEqual(computeSafeFixes(fixture.snapshot, fixture.path("a.syn")), []);
    applyToBuffers(fixture, computeSafeFixes(fixture.snapshot));
    assert.deepEqual(fixture.summary, [], citation);
    assert.deepEqual([...fixture.project.bibliography.references.keys()], [expected]);
  }
});

Deno.test("a near match to an uncitable key is offered, but not applied automatically", () => {
  const fixture = createProjectFixture("@ARTICLE{Van Aa2024101,\n title = {x}\n}", "VanAa2024");
  assert.deepEqual(computeSafeFixes(fixture.snapshot), []);
  assert.match(
    getDiagnosticFixes(fixture.diagnostics[0], fixture.project)[0].title.en,
    /`Van Aa2024101` to `VanAa2024`/,
  );
});

Deno.test("a BibTeX value without braces is parsed, with the warning X011", () => {
  for (
    const [rawText, expectedValue] of [["in press", "in press"], ["", ""], [
      "http://a.b/c?d=e",
      "http://a.b/c?d=e",
    ], [
      '"The "best" way"',
      'The "best" way',
    ]]
  ) {
    const fixture = createMemoryFixture(
      `-- r.bib --\n@misc{a,\n note = ${rawText},\n year = 2020\n}\n${CITATION_SECTION}`,
    );
    assert.deepEqual(fixture.summary.map((line) => line.slice(0, 17)), ["r.bib:2 X011 note"]);
    assert.deepEqual([...fixture.project.bibliography.getEntry("a").fields.values()], [
      expectedValue,
      "2020",
    ]);
  }
});

Deno.test("a brace that closes a BibTeX entry early is reported as X011", () => {
  assertSingleDiagnostic(
    "r.bib",
    "@misc{a, title = {Hi}},\n year = 2020\n}\n",
    "1 X011 }",
    undefined,
    CITATION_SECTION,
  );
});

Deno.test("redefining a BibTeX macro does not change earlier entries", () => {
  const { project } = createMemoryFixture(
    '-- r.bib --\n@string{p = "x"}\n@misc{a, note = p}\n@string{p = p # "y"}\n@misc{b, note = p}\n',
  );
  assert.deepEqual(["a", "b"].map((key) => project.bibliography.getEntry(key).fields.get("note")), [
    "x",
    "xy",
  ]);
});
