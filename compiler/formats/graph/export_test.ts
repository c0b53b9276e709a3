import assert from "node:assert/strict";
import { parseXml } from "@rgrove/parse-xml";
import { createMemoryFixture } from "../../../testdata/support/fixture.ts";
import { SynesisError } from "../../base/errors.ts";
import exportGraph from "./export.ts";

async function exportLines(target, lines) {
  const items = lines.map((line) => `ITEM @ana\n    ${line}\nEND ITEM\n`).join("");
  const { files, notes } = await exportGraph({
    project: createMemoryFixture(`-- a.syn --\n${items}`).project,
    target,
    language: "en",
  });
  return { text: files.get(target), notes: notes.map(({ en }) => en) };
}

const LINES = [
  "chain: Ética -> ENABLES -> node",
  "chain: ética -> ENABLES -> node",
  'path: node -> a"\\N<&lt;\x01b',
];

Deno.test("DOT output includes edge weights and escapes names", async () => {
  assert.equal(
    (await exportLines("/g.DOT", LINES)).text,
    String.raw`digraph relations {
  rankdir=LR;
  node [shape=box, style=rounded];
  n1 [label="Ética"];
  n2 [label="node"];
  n3 [label="a\"\\N<&amp;lt; b"];
  n1 -> n2 [label="ENABLES ×2", relation="ENABLES", weight=2, sources=1, penwidth=2.0];
  n2 -> n3 [label="", relation="IMPLICIT", weight=1, sources=1, penwidth=1.0];
}
`,
  );
});

Deno.test("GraphML output parses as XML and preserves names and weights", async () => {
  const getChildElements = ({ children }) => children.filter(({ name }) => name);
  const graph = getChildElements(parseXml((await exportLines("/g.graphml", LINES)).text).root).at(-1);
  assert.deepEqual(
    getChildElements(graph).map((
      element,
    ) => [
      element.attributes.source,
      element.attributes.target,
      ...getChildElements(element).map(({ text }) => text),
    ]),
    [
      [undefined, undefined, "Ética"],
      [undefined, undefined, "node"],
      [undefined, undefined, 'a"\\N<&lt; b'],
      ["n1", "n2", "ENABLES", "2", "1"],
      ["n2", "n3", "IMPLICIT", "1", "1"],
    ],
  );
});

Deno.test("only Mermaid output omits links, and a note reports the count", async () => {
  const lines = Array.from({ length: 510 }, (_, index) => `path: A -> B${index}`);
  assert.deepEqual((await exportLines("/g.mmd", lines)).notes, [
    "Showing the 500 strongest of 510 links, with 10 left out",
  ]);
  assert.equal((await exportLines("/g.gv", lines)).text.match(/ -> /g).length, 510);
});

Deno.test("exportGraph() returns a note for a project without chains", async () => {
  assert.deepEqual((await exportLines("/g.dot", ["code: A"])).notes, ["No chain links any concepts here"]);
});

Deno.test("an unknown extension throws an error that lists the supported extensions", async () => {
  await assert.rejects(
    () => exportLines("/g.png", LINES),
    (error) => error instanceof SynesisError && /`g.png`.*`.dot`.*`.graphml`.*`.mmd`/.test(error.message),
  );
});
