import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { fc, getFuzzParameters } from "../../../testdata/support/mutations.ts";
import { Bibliography } from "../../model/bibliography.ts";
import { parseBibtex } from "../../syntax/bibtex/parse.ts";
import { TextFile } from "../../text/text_file.ts";
import { planReferences, readReferences } from "./mod.ts";

const SAMPLES = new URL("../../../testdata/import-samples/", import.meta.url);
const TITLE = "Waiting for the bus";

function parseBibliography(text) {
  const tree = parseBibtex(text);
  assert.deepEqual(tree.problems, []);
  return new Bibliography([{ file: new TextFile("a.bib", text), tree }], true);
}

const planFile = (content, existingText = "") =>
  planReferences(
    { bibliography: parseBibliography(existingText) },
    readReferences(Buffer.from(content), "a", {}),
  );
const decodePlan = ({ text }) =>
  Object.fromEntries(
    parseBibliography(text).references.values().map((
      { entry },
    ) => [`${entry.type} ${entry.key.text}`, Object.fromEntries(entry.fields)]),
  );
const formatRis = (...records) =>
  records.map((record) =>
    Object.entries({ TY: "JOUR", ...record, ER: "" }).map(([tag, value]) => `${tag}  - ${value}\n`).join("")
  ).join("");

const EXPECTED_BY_SAMPLE = {
  "cochrane.ris": { "article reis2011waiting": { author: "Reis, A", title: TITLE, year: "2011" } },
  "endnote.ris": {
    "article reis2016waiting": {
      author: "Reis, Ana",
      title: TITLE,
      year: "2016",
      keywords: "buses; waiting; towns",
      abstract: "BACKGROUND: Buses are late.\n\nCONCLUSIONS: Riders wait.",
    },
  },
  "ty-not-first.ris": { "article reiswaiting": { author: "Reis, A.", title: TITLE } },
  "pubmed.nbib": {
    "article reis2020waiting": {
      author: "Reis, Ana",
      title: `${TITLE} in a small town: a study of the people who do it every day.`,
      year: "2020",
      issn: "0000-0000",
      doi: "10.0000/a",
      pmid: "10000001",
      abstract: "BACKGROUND: Buses are late. CONCLUSIONS: Riders wait.",
    },
    "article bees": { title: "Bees on roofs.", pmid: "10000002" },
  },
  "csl.json": {
    "article reis2021": { author: "Reis, Ana and Transit Office", title: TITLE, year: "2021" },
    "book bees2019": { title: "Bees on roofs", year: "2019" },
    "techreport ferries1998": { title: "Ferries", year: "1998" },
  },
  "csl-zotero-api.json": { "misc waiting": { title: TITLE } },
};

for (const [name, expected] of Object.entries(EXPECTED_BY_SAMPLE)) {
  Deno.test(`the entries of ${name} are added once`, () => {
    const bytes = Deno.readFileSync(new URL(name, SAMPLES));
    const plan = planFile(bytes);
    assert.deepEqual(decodePlan(plan), expected);
    const secondPlan = planFile(bytes, plan.text);
    assert.equal(secondPlan.text, "");
    assert.deepEqual(secondPlan.duplicates.map(({ key }) => key), plan.addedKeys);
  });
}

Deno.test("no-break spaces, dashes and trailing spaces in tagged lines do not change an entry", () => {
  for (const name of ["endnote.ris", "pubmed.nbib"]) {
    const text = Deno.readTextFileSync(new URL(name, SAMPLES));
    const editedText = text.replace("TI  - ", "TI\u00a0 – ").replace(/\r?\n/g, "  \n");
    assert.deepEqual(decodePlan(planFile(editedText)), EXPECTED_BY_SAMPLE[name]);
  }
});

Deno.test("planReferences() skips a work with the same DOI, or with the same title and year", () => {
  const plan = planFile(formatRis(
    { AU: "Reis, Ana", TI: TITLE, PY: "2020", DO: "10.1000/A" },
    { TI: "À espera do ônibus", DO: "https://doi.org/10.1000/a" },
    { A1: "Reis A", T1: "WAITING for the bus.", Y1: "2020//" },
    { TI: TITLE, PY: "2020" },
  ));
  assert.deepEqual(plan.addedKeys, ["reis2020waiting"]);
  assert.deepEqual(plan.duplicates.map(({ key }) => key), Array(3).fill("reis2020waiting"));
});

Deno.test("planReferences() adds works that share only a generic title or the DOI of their book", () => {
  const plan = planFile(formatRis(
    { AU: "Reis, Ana", TI: "Editorial", PY: "2020", DO: "10.1000/a" },
    { AU: "Reis, Ana", TI: "Editorial", PY: "2020", DO: "10.1000/b" },
    { AU: "Línd, Bo", TI: "Editorial", PY: "2020" },
    { TY: "CHAP", TI: "Buses", DO: "10.1000/c" },
    { TY: "CHAP", TI: "公交", DO: "10.1000/c" },
  ));
  assert.deepEqual(plan.addedKeys, [
    "reis2020editorial",
    "reis2020editorial_2",
    "lind2020editorial",
    "buses",
    "reference",
  ]);
});

Deno.test("a BibTeX entry keeps a free, citable key, and has its macros and crossref expanded", () => {
  const plan = planFile(
    `@string{p = {Press}} @book{Used, title = {B}, publisher = p} @incollection{Línd:2020, title = {C}, crossref = {Used}}
    @misc{Lind_2020, title = {D}, file = {D:\\scans\\}}`,
    "@misc{used, title = {A}}",
  );
  assert.deepEqual(decodePlan(plan), {
    "book Used_2": { title: "B", publisher: "Press" },
    "incollection Lind_2020_2": { title: "C", booktitle: "B", publisher: "Press" },
    "misc Lind_2020": { title: "D", file: "D:\\scans\\" },
  });
  assert.deepEqual(plan.changedKeys.map(({ originalKey }) => originalKey), ["Used", "Línd:2020"]);
});

Deno.test("readReferences() omits the e-mail addresses of authors", () => {
  for (
    const text of [
      formatRis({
        TI: TITLE,
        AD: "ana@example.org",
        N1: "Contact: ana@example.org",
        AB: "See ana@example.org.",
      }),
      "@misc{a, title = {A}, author-email = {ana@example.org}, note = {email: ana\\_reis@example.org}}",
      "PMID- 1\nTI  - A\nAD  - Town. ana@example.org.",
    ]
  ) assert.doesNotMatch(planFile(text).text, /ana|example/);
});

Deno.test("readReferences() rejects a malformed entry and a file without references", () => {
  assert.throws(
    () => planFile("@misc{a, title = {A}}\n@misc{b, title = {B\n"),
    /malformed BibTeX entry at line 2/,
  );
  assert.throws(() => planFile("[{"), /not valid JSON/);
  for (const text of ["", "Notes", '{"name": "a"}']) assert.throws(() => planFile(text), /has no references/);
});

Deno.test("any text in a title or an abstract decodes to itself", () => {
  const tokens = [
    ..."{}\\%$~-`'\"&#_^@,=é\n ",
    "\\emph",
    "\\'e",
    "$x_1$",
    "a",
    "C:\\",
    "http://a.b/",
    "10.1000/",
    "\n@misc{b,",
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...tokens), { maxLength: 12 }), (parts) => {
      const text = `A${parts.join("")}`.replace(/\n +/g, "\n").trim();
      const plan = planFile(JSON.stringify([{ type: "book", title: text, abstract: text }]));
      assert.deepEqual(Object.values(decodePlan(plan)), [{
        title: text.replace(/\s+/g, " "),
        abstract: text,
      }]);
      assert.doesNotMatch(plan.text, /\n\s*@/);
    }),
    getFuzzParameters(1000),
  );
});
