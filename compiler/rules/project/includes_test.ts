import assert from "node:assert/strict";
import {
  assertSingleDiagnostic,
  formatItem,
  formatItemFields,
  formatProjectFile,
  formatProjectSection,
  testIncludeErrors,
} from "../../../testdata/support/diagnostics.ts";
import { createMemoryFixture } from "../../../testdata/support/fixture.ts";

Deno.test("an include with backslashes and different case is reported under its on-disk path", () => {
  const fixture = createMemoryFixture(
    `${formatProjectSection('INCLUDE ANNOTATIONS "notes\\may.syn"')}-- Notes/May.syn --\n${
      formatItemFields("hue: x")
    }`,
  );
  assert.deepEqual(fixture.summary, ["Notes/May.syn:4 E022 hue"]);
});

Deno.test("a file that several INCLUDE lines match is loaded once", () => {
  const lines = ["a.syn", "a.syn", "./A.syn", "*.syn"].map((path) => `INCLUDE ANNOTATIONS "${path}"`);
  const fixture = createMemoryFixture(
    `${formatProjectSection(...lines)}-- a.syn --\n${formatItemFields("quote: x")}`,
  );
  assert.deepEqual([fixture.project.items.length, fixture.summary], [1, []]);
});

Deno.test("a missing ontology file does not also cause E004 for each code", () => {
  assertSingleDiagnostic(
    "p.synp",
    formatProjectFile('INCLUDE ANNOTATIONS "a.syn"\nINCLUDE ONTOLOGY "gone"'),
    "4 E074 gone",
    undefined,
    `-- a.syn --\n${formatItem("  code: A\nEND ITEM")}`,
  );
});

Deno.test("a glob with too many wildcards is rejected with X015", () => {
  assertSingleDiagnostic(
    "p.synp",
    formatProjectFile('INCLUDE ONTOLOGY "*a*a*a*a*a*b"'),
    "3 X015 *a*a*a*a*a*b",
  );
});

testIncludeErrors([
  ['INCLUDE ONTOLOGY "code/c.syn"', "3 E074 code/c.syn"],
]);
