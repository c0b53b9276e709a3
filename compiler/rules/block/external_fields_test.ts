import assert from "node:assert/strict";
import { applyToWorkspace } from "../../../testdata/support/edits.ts";
import { createMemoryFixture } from "../../../testdata/support/fixture.ts";
import { getDiagnosticFixes } from "../diagnostic.ts";

function createStudy(entry, year) {
  const study = createMemoryFixture(`-- study.synt --
SOURCE FIELDS REQUIRED year ON BIBLIOGRAPHY END SOURCE FIELDS
ITEM FIELDS REQUIRED quote END ITEM FIELDS
FIELD year TYPE TEXT SCOPE SOURCE END FIELD
FIELD quote TYPE QUOTATION END FIELD
-- refs.bib --
${entry}
-- a.syn --
SOURCE @a
    year: ${year}
END SOURCE
ITEM @a
    quote: x
END ITEM
`);
  assert.deepEqual(study.summary, ["a.syn:2 E300 year"]);
  return { study, fixes: getDiagnosticFixes(study.diagnostics[0], study.project) };
}

Deno.test("the fix of E300 leaves the value in the bibliography, and is safe only if the values are equal", () => {
  for (
    const [entry, isSafe, expectedYear] of [
      ["@misc{a, year = {2019}}", true, "2019"],
      ["@misc{a, year = {2020}}", false, "2020"],
      ["@misc{a, title = {T}}", false, "2019"],
    ]
  ) {
    const { study, fixes: [{ safe, edits }] } = createStudy(entry, "2019");
    applyToWorkspace(study.workspace, edits);
    const year = study.project.bibliography.getEntry("a").getField("year");
    assert.deepEqual([safe, year, study.summary], [isSafe, expectedYear, []]);
  }
});

Deno.test("E300 has no fix if the only value would not survive in BibTeX", () => {
  assert.deepEqual(createStudy("@misc{a, title = {T}}", "20}19").fixes, []);
});
