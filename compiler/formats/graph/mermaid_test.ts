import assert from "node:assert/strict";
import mermaid from "npm:mermaid@13.0.0";
import { formatMermaidGraph, MAX_TEXT_SIZE } from "./mermaid.ts";

const createConcept = (name) => ({ key: name, name });
const createLink = (from, relation, to, weight = 1) => (
  { from: createConcept(from), relation, to: createConcept(to), items: Array(weight), sourceCount: 1 }
);
const formatGraph = (links, language = "en") => formatMermaidGraph(links, language).text;
const assertParses = async (text) => assert.match((await mermaid.parse(text)).diagramType, /^flowchart/);

const SPECIAL_NAMES = [
  "Ética",
  "end",
  "graph",
  "o",
  "x",
  'say "no"',
  "a[b](c){d}|e|",
  "<script>alert(1)</script>",
  "</div><img src=x onerror=alert(1)>",
  "&quot;#quot;",
  "`**bold**`",
  "_under_",
  "$$x^2$$",
  "fa:fa-car",
  "%%{init: {}}%%",
  "a --> b; click a call f()",
  "direction LR",
  "back\\n\nslash",
  "𠮷😀",
];

Deno.test("special characters in names are encoded, and Mermaid parses the output", async () => {
  await assert.rejects(() => mermaid.parse("graph LR\n    end[end] --> a[a[b]]"));
  for (const name of SPECIAL_NAMES) {
    const text = formatGraph([createLink(name, name, name)]);
    await assertParses(text);
    const [, label] = /^graph LR\n {4}n1\["([^"]+)"\] -->\|"\1"\| n2\["\1"\](?:\n.*%%)?$/.exec(text);
    assert.match(label, /^(?:[\p{L}\p{N} _-]|#\d+;)+$/u);
    assert.equal(label.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(+code)), name);
  }
});

Deno.test("plain names are not encoded, and edge labels include weights", () => {
  assert.equal(
    formatGraph([
      createLink("Tool_Sharing", "CONTESTED-BY", "Ótica", 3),
      createLink("<b>", "IMPLICIT", "_a_"),
      createLink("direction LR", "IMPLICIT", "a b", 2),
    ]),
    `graph LR
    n1["Tool_Sharing"] -->|"CONTESTED-BY ×3"| n2["Ótica"]
    n3["#60;b#62;"] --> n4["#95;a#95;"]
    n5["direction#32;LR"] -->|"×2"| n6["a b"]
    %%{init: {"htmlLabels": true, "flowchart": {"htmlLabels": true}}}%%`,
  );
});

Deno.test("an empty link list renders one node with a localized message", async () => {
  assert.equal(formatGraph([], "pt"), 'graph LR\n    empty["Nenhuma cadeia liga conceitos aqui"]');
  await assertParses(formatGraph([]));
});

Deno.test("above MAX_EDGES, the strongest links are retained in input order", async () => {
  const links = Array.from(
    { length: 600 },
    (_, index) => createLink(`a${index}`, "R", "b", index < 550 ? 1 : 2),
  );
  const text = formatGraph(links);
  await assertParses(text);
  const actualIndexes = [...text.matchAll(/"a(\d+)"/g)].map(([, index]) => +index);
  assert.deepEqual(actualIndexes, [...links.keys()].filter((index) => index < 450 || index >= 550));
  assert.match(text, /Showing the 500 strongest of 600 links, with 100 left out/);
  assert.doesNotMatch(formatGraph(links.slice(0, 500)), /left out/);
});

Deno.test("links are omitted to keep the output within MAX_TEXT_SIZE", async () => {
  const links = Array.from(
    { length: 300 },
    (_, index) => createLink(`${index}${"<".repeat(60_000)}`, "R", "b"),
  );
  const text = formatGraph(links, "pt");
  await assertParses(text);
  assert.ok(text.length <= MAX_TEXT_SIZE && text.length > MAX_TEXT_SIZE - 1000);
  assert.match(text, new RegExp(`com ${300 - text.match(/-->/g).length} de fora`));
});
