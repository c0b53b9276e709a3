import assert from "node:assert/strict";
import {
  assertSingleDiagnostic,
  formatItemFields,
  formatProjectSection,
} from "../../../testdata/support/diagnostics.ts";
import { createMemoryFixture } from "../../../testdata/support/fixture.ts";

Deno.test("source keys are checked against an empty bibliography, but not without a bibliography", () => {
  const annotations = `-- a.syn --\n${formatItemFields("quote: x")}`;
  assert.deepEqual(createMemoryFixture(annotations).summary, []);
  assert.deepEqual(createMemoryFixture(`-- refs.bib --\n${annotations}`).summary, ["a.syn:1 E001 @ana"]);
});

Deno.test("a value missing from the bibliography or dataset is reported only if it is REQUIRED", () => {
  const includes = [
    'INCLUDE BIBLIOGRAPHY "r.bib"',
    'INCLUDE DATASET "d.toml"',
    'INCLUDE ANNOTATIONS "a.syn"',
  ];
  const getSummary = (requirement) =>
    createMemoryFixture(`${formatProjectSection(...includes)}-- study.synt --
SOURCE FIELDS
    OPTIONAL id ON DATASET "id"
    ${requirement} year ON BIBLIOGRAPHY
    ${requirement} age ON DATASET "person.age"
END SOURCE FIELDS
ITEM FIELDS OPTIONAL quote END ITEM FIELDS
FIELD id TYPE TEXT SCOPE SOURCE END FIELD
FIELD year TYPE TEXT SCOPE SOURCE END FIELD
FIELD age TYPE TEXT SCOPE SOURCE END FIELD
FIELD quote TYPE QUOTATION END FIELD
-- r.bib --\n@interview{ana}\n-- d.toml --\nid = "ana"\n-- a.syn --\n${formatItemFields("quote: x")}`)
      .summary;
  assert.deepEqual(getSummary("OPTIONAL"), []);
  assert.equal(getSummary("REQUIRED").length, 2);
});

Deno.test("a SOURCE header without @ does not also cause E002 for its items", () => {
  const formatAnnotations = (key) => `SOURCE ${key}\nEND SOURCE\nITEM @a\n  quote: x\nEND ITEM\n`;
  assertSingleDiagnostic("a.syn", formatAnnotations("a"), "1 X001 a", formatAnnotations("@a"));
});
