import assert from "node:assert/strict";
import { createMemoryFixture } from "../../../testdata/support/fixture.ts";
import { renderDiagnostic } from "../diagnostic.ts";

Deno.test("the help text for a case-insensitive duplicate key names the entry that takes precedence", () => {
  for (
    const [fileSeparator, year, help] of [["", "2", /last one counts/], [
      "-- b.bib --\n",
      "1",
      /earlier one counts/,
    ]]
  ) {
    const { project, diagnostics } = createMemoryFixture(
      `-- a.bib --\n@book{ana, year = 1}\n${fileSeparator}@book{ANA, year = 2}\n-- a.syn --\nSOURCE @ana\nEND SOURCE\nITEM @ana\n  quote: x\nEND ITEM\n`,
    );
    assert.equal(project.bibliography.getEntry("ana").fields.get("year"), year);
    assert.equal(diagnostics.length, 1);
    assert.match(renderDiagnostic(diagnostics[0], project, "en").help, help);
  }
});
