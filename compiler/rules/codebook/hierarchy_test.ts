import assert from "node:assert/strict";
import { HIERARCHY_TEMPLATE, testConformanceSpans } from "../../../testdata/support/diagnostics.ts";
import { createMemoryFixture } from "../../../testdata/support/fixture.ts";
import { renderDiagnostic } from "../diagnostic.ts";

const formatAnnotations = (fields) => `SOURCE @ana\nEND SOURCE\nITEM @ana\n    ${fields}\nEND ITEM\n`;

Deno.test("E120 is updated after an item edit, and keeps its identity while code usage is unchanged", () => {
  const fixture = createMemoryFixture(`${HIERARCHY_TEMPLATE}-- a.syno --
ONTOLOGY bus
END ONTOLOGY
ONTOLOGY tram
END ONTOLOGY
-- a.syn --
${formatAnnotations("code: bus")}`);
  const [before] = fixture.diagnostics;
  fixture.workspace.vfs.open(fixture.path("a.syn"), formatAnnotations("code: bus\n    memo: Crowded."));
  assert.equal(fixture.diagnostics[0], before);
  fixture.workspace.vfs.open(fixture.path("a.syn"), formatAnnotations("code: tram"));
  assert.deepEqual(fixture.summary, ["a.syno:1 E120 bus"]);
});

Deno.test("E118 lists the cycle's path, truncated if it is long", () => {
  const getCycleMessages = (length) => {
    const formatName = (index) => `c${String(index % length).padStart(4, "0")}`;
    const concepts = Array.from(
      { length },
      (_, index) => `ONTOLOGY ${formatName(index)}\n  kind_of: ${formatName(index + 1)}\nEND ONTOLOGY\n`,
    );
    const fixture = createMemoryFixture(
      `${HIERARCHY_TEMPLATE}-- a.syno --\n${concepts.join("")}-- a.syn --\n${
        formatAnnotations("code: c0000")
      }`,
    );
    return fixture.diagnostics.map((diagnostic) =>
      renderDiagnostic(diagnostic, fixture.project, "en").message.replaceAll("`", "")
    );
  };
  assert.deepEqual(getCycleMessages(2), ["The hierarchy runs in a circle: c0000 → c0001 → c0000"]);
  const [message, ...otherMessages] = getCycleMessages(5000);
  assert.match(message, /: c0000 → c0001 → .* → c0007 → … → c4999 → c0000$/);
  assert.deepEqual(otherMessages, []);
});

testConformanceSpans({
  "next-concept-ungrounded": ["tram"],
  "next-parent-cycle": ["network"],
  "next-parent-own-alias": ["bike"],
  "next-parent-self": ["Tram"],
  "next-parent-two-species": ["network"],
});
