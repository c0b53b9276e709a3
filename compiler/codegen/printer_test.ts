import assert from "node:assert/strict";
import fc from "npm:fast-check@4.3.0";
import { createMemoryFixture } from "../../testdata/support/fixture.ts";
import { printBlock, printFieldDefinition, printFieldsBlock, printOptionalClause } from "./printer.ts";

Deno.test("printBlock() indents a multi-line value below its name and leaves empty lines empty", () => {
  assert.deepEqual(
    printBlock("ITEM", "ana", [{ name: "code", text: "Care" }, { name: "memo", text: "a\r\n\r\n b" }]),
    ["ITEM @ana", "    code: Care", "    memo:", "        a", "", "        b", "END ITEM"],
  );
  assert.deepEqual(printBlock("ONTOLOGY", "Care", []), ["ONTOLOGY Care", "END ONTOLOGY"]);
});

Deno.test("a printed text value parses to the same text, even if its lines resemble syntax", () => {
  const template = [
    ...printFieldsBlock("ITEM", [printOptionalClause(["memo"])]),
    ...printFieldDefinition({ name: "memo", scope: "ITEM", type: "MEMO" }),
  ];
  const lineArbitrary = fc.constantFrom(
    "END ITEM",
    "ITEM @b",
    "# a",
    "a # b",
    "memo: a",
    "A -> B",
    '"a',
    "🌊",
  );
  fc.assert(
    fc.property(fc.array(lineArbitrary, { minLength: 1, maxLength: 4 }), (lines) => {
      const text = lines.join("\n");
      const item = printBlock("ITEM", "ana", [{ name: "memo", text }]);
      const { project } = createMemoryFixture(
        ["-- a.synt --", ...template, "-- a.syn --", ...item, ""].join("\n"),
      );
      assert.deepEqual(project.items.map(({ values }) => values.map(({ content }) => content.text)), [[
        text,
      ]]);
    }),
    { seed: 1, numRuns: 100 },
  );
});
