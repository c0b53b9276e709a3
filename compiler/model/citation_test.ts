import assert from "node:assert/strict";
import { parseBibtex } from "../syntax/bibtex/parse.ts";
import { DecodedEntry } from "./bibliography.ts";
import { formatEntryTitle, formatFullCitation, formatShortCitation, getSurnames } from "./citation.ts";

const parseEntry = (fields: string) => new DecodedEntry(parseBibtex(`@book{k, ${fields}}`).entries[0]);

Deno.test("getSurnames() parses every BibTeX name format", () => {
  const authors = String.raw`Lima, Ana and Rui Sousa AND Jan van der Berg and de Sá, Jr., Rui and
    {Food and Water, Inc.} and {\'E}va M.~Roos and Rui Lima Filho and others`;
  assert.deepEqual(
    getSurnames(parseEntry(`author = {${authors}}`)),
    ["Lima", "Sousa", "van der Berg", "de Sá", "Food and Water, Inc.", "Roos", "Lima Filho"],
  );
  assert.deepEqual(getSurnames(parseEntry("author = {}, editor = {Ana Lima}")), ["Lima"]);
});

Deno.test("formatShortCitation() omits missing fields", () => {
  const cases = [
    ["author = {Lima, A.}, year = {{2021}}", "Lima 2021"],
    ["author = {Lima, A. and Sousa, R.}, date = {2021-03-04}", "Lima and Sousa 2021"],
    ["author = {Lima and Sousa and Roos}, year = 2021", "Lima et al. 2021"],
    ["author = {Lima and others}", "Lima et al."],
    ["author = {[Participante 001]}, year = 2021", "[Participante 001] 2021"],
    ["author = {[Mother and child, rural] and (Nurse B)}", "[Mother and child, rural] and (Nurse B)"],
    ["author = {Participant 12 and Entrevistada P03}", "Participant 12 and Entrevistada P03"],
    ["author = {Ana Lima (ed.) and Rui :( Sousa}", "Lima (ed.) and Sousa"],
    ["year = 2021", "2021"],
    ["", ""],
  ];
  for (const [fields, expected] of cases) assert.equal(formatShortCitation(parseEntry(fields)), expected);
});

Deno.test("formatFullCitation() returns a single line without LaTeX markup", () => {
  const article = parseEntry(String.raw`author = {Lima, Ana and Rui Sousa}, year = 2021, title = {{Whose
    beds?}}, journal = {Soil \& City}, volume = 4, number = 2, pages = {10--20}, doi = {10.1000/a\_b--c}`);
  assert.equal(formatEntryTitle(article), "Whose beds?");
  assert.equal(
    formatFullCitation(article),
    "Lima, Ana; Sousa, Rui (2021). Whose beds? Soil & City, 4(2), 10–20. doi:10.1000/a_b--c",
  );
  assert.equal(formatFullCitation(parseEntry("title = {Beds}, publisher = {Green}")), "Beds. Green.");
});
