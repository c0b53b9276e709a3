import assert from "node:assert/strict";
import { createMemoryFixture, DEFAULT_TEMPLATE, ROOT } from "../../testdata/support/fixture.ts";
import { Client } from "../protocol/client.ts";
import { MAX_TREE_DEPTH } from "./forest.ts";
import { buildTopicTree, collectSubtreeEvidence } from "./topics.ts";

const ROLES_TEMPLATE = `-- study.synt --
${DEFAULT_TEMPLATE}
FIELD kind_of TYPE CODE SCOPE ONTOLOGY ROLE HIERARCHY KIND END FIELD
FIELD part_of TYPE CODE SCOPE ONTOLOGY ROLE HIERARCHY PART END FIELD
FIELD use TYPE CODE SCOPE ONTOLOGY ROLE USE END FIELD
`;

/** Each element of `concepts` is a name followed by field lines. */
const buildOntology = (concepts) =>
  "-- codes.syno --\n" +
  concepts.map(([name, ...fields]) =>
    `ONTOLOGY ${name}\n${fields.map((field) => `    ${field}\n`).join("")}END ONTOLOGY\n`
  ).join("");
const buildFixtureTree = (text) => buildTopicTree({ project: createMemoryFixture(text).project, root: ROOT });
const flattenTopics = (topics) => topics.flatMap((topic) => [topic, ...flattenTopics(topic.children)]);
const formatOutline = ({ topics }) =>
  flattenTopics(topics).map(({ level, name, line }) => `${"  ".repeat(level)}${name}:${line}`);

Deno.test("without a hierarchy, concepts are grouped by topic", () => {
  const tree = buildFixtureTree(
    buildOntology([["Loose"], ["trust", "topic: Social"], ["Care", "topic: Social", "topic: Home"]]),
  );
  assert.deepEqual(formatOutline(tree), [
    "Home:8",
    "  Care:6",
    "Social:4",
    "  Care:6",
    "  trust:3",
    "Loose:1",
  ]);
  assert.deepEqual(tree.topics[2], { name: "Loose", level: 0, file: "codes.syno", line: 1, children: [] });
});

Deno.test("parent chains and plain parents nest concepts under their parents", () => {
  const tree = buildFixtureTree(
    buildOntology([["Trust", "parent: Trust -> Bonds -> Life"], ["Lending", "parent: trust"]]),
  );
  assert.deepEqual(formatOutline(tree), ["Life:2", "  Bonds:2", "    Trust:1", "      Lending:4"]);
});

const VEHICLES = ROLES_TEMPLATE + buildOntology([
  ["vehicle"],
  ["Tram", "kind_of: vehicle"],
  ["bicycle", "kind_of: vehicle"],
  ["wheel", "part_of: bike, Tram"],
  ["spoke", "part_of: wheel"],
  ["bike", "use: bicycle"],
  ["road"],
]) + `-- a.syn --
ITEM @Ana
    quote: ${"😀".repeat(200)}
    code: road, bike, wheel
END ITEM
ITEM @Ana
    path: road -> wheel
END ITEM
ITEM @Ana
    code: road
END ITEM
`;

Deno.test("with HIERARCHY roles, a concept appears under every parent with its hierarchy type and counts", () => {
  const { mode, topics } = buildFixtureTree(VEHICLES);
  assert.equal(mode, "hierarchy");
  assert.deepEqual(
    flattenTopics(topics).map((
      topic,
    ) => [topic.level, topic.name, topic.species, topic.items, topic.itemsSubtree, topic.ungrounded]),
    [
      [0, "road", "", 3, 3, false],
      [0, "vehicle", "", 0, 2, false],
      [1, "bicycle", "KIND", 1, 2, false],
      [2, "wheel", "PART", 2, 2, false],
      [3, "spoke", "PART", 0, 0, true],
      [1, "Tram", "KIND", 0, 2, false],
      [2, "wheel", "PART", 2, 2, false],
      [3, "spoke", "PART", 0, 0, true],
    ],
  );
});

Deno.test("collectSubtreeEvidence() returns each item once and resolves aliases", () => {
  const fixture = createMemoryFixture(VEHICLES);
  const client = new Client();
  const uri = client.getUri(fixture.path("a.syn"));
  assert.deepEqual(collectSubtreeEvidence(fixture.project, "Vehicle", client), {
    concept: "Vehicle",
    items: [
      { concept: "bicycle", bibref: "@Ana", uri, line: 0, quote: "😀".repeat(160) },
      { concept: "wheel", bibref: "@Ana", uri, line: 4, quote: "" },
    ],
  });
});

Deno.test("a cycle is expanded once, including its descendants", () => {
  const tree = buildFixtureTree(
    ROLES_TEMPLATE + buildOntology([["a", "kind_of: y"], ["x", "kind_of: y"], ["y", "kind_of: x"]]),
  );
  assert.deepEqual(formatOutline(tree), ["y:7", "  a:1", "  x:4", "    y …:7"]);
});

const CONCEPT_COUNT = 5000;
const SHAPES = {
  "a deep chain": (index) => index === 0 ? [] : [index - 1],
  "a long cycle": (index) => [(index + 1) % CONCEPT_COUNT],
  "a chain of diamonds": (index) => index < 2 ? [] : [index - index % 2 - 1, index - index % 2 - 2],
};

for (const [shape, getParents] of Object.entries(SHAPES)) {
  const indices = [...Array(CONCEPT_COUNT).keys()];
  const buildParentFields = (index) => ({
    roles: getParents(index).map((parent) => `kind_of: c${parent}`),
    chains: getParents(index).map((parent) => `parent: c${index} -> c${parent}`),
  });
  for (const [style, template] of [["roles", ROLES_TEMPLATE], ["chains", ""]]) {
    Deno.test(`${shape} declared with ${style} produces a depth-limited tree of linear size with every edge`, () => {
      const concepts = buildOntology(
        indices.map((index) => [`c${index}`, ...buildParentFields(index)[style]]),
      );
      const { project } = createMemoryFixture(
        `${template}${concepts}-- a.syn --\nITEM @a\n    code: c${CONCEPT_COUNT - 1}\nEND ITEM\n`,
      );
      const nodes = flattenTopics(JSON.parse(JSON.stringify(buildTopicTree({ project, root: ROOT }))).topics);
      const edges = nodes.flatMap(({ name, children }) =>
        children.map((child) => `${name} ${parseInt(child.name.slice(1))}`)
      );
      assert.deepEqual(
        new Set(edges),
        new Set(indices.flatMap((index) => getParents(index).map((parent) => `c${parent} ${index}`))),
      );
      assert.ok(nodes.length < 5 * CONCEPT_COUNT, `${nodes.length} nodes`);
      assert.ok(nodes.every(({ level }) => level <= MAX_TREE_DEPTH));
      assert.equal(collectSubtreeEvidence(project, "c0", new Client()).items.length, 1);
    });
  }
}
