import assert from "node:assert/strict";
import { createMemoryFixture, DEFAULT_TEMPLATE } from "../../testdata/support/fixture.ts";
import { computeWeightedLinks, sortLinksByWeight } from "./relations.ts";

const formatLinks = (links) =>
  links.map(({ from, relation, to, items, sourceCount }) =>
    `${from.name} ${relation} ${to.name} ${items.length}/${sourceCount}`
  );

const { project } = createMemoryFixture(`
-- study.synt --
${DEFAULT_TEMPLATE}
FIELD use TYPE CODE SCOPE ONTOLOGY ROLE USE END FIELD
-- codes.syno --
ONTOLOGY Trust
END ONTOLOGY
ONTOLOGY Faith
    use: Trust
END ONTOLOGY
-- notes.syn --
ITEM @ana
    code: cARE
    path: Ética -> Ótica -> Care
END ITEM
ITEM @ana
    chain: trust -> ENABLES -> care
    chain: TRUST -> ENABLES -> Care
END ITEM
ITEM @ana
    chain: Faith -> ENABLES -> Care -> LIMITS -> Trust
END ITEM
ITEM @rui
    chain: Trust -> ENABLES -> Care
    path: E\u0301tica -> Ótica
END ITEM
`);

Deno.test("computeWeightedLinks() merges name variants and aliases, and counts an item once", () => {
  assert.deepEqual(formatLinks(computeWeightedLinks(project)), [
    "Ética IMPLICIT Ótica 2/2",
    "Ótica IMPLICIT cARE 1/1",
    "Trust ENABLES cARE 3/2",
    "cARE LIMITS Trust 1/1",
  ]);
});

Deno.test("computeWeightedLinks() uses project-wide display names for a subset of items", () => {
  assert.deepEqual(formatLinks(computeWeightedLinks(project, project.getSourceItems("rui"))), [
    "Trust ENABLES cARE 1/1",
    "Ética IMPLICIT Ótica 1/1",
  ]);
});

Deno.test("sortLinksByWeight() sorts stably by descending weight", () => {
  assert.deepEqual(formatLinks(sortLinksByWeight(computeWeightedLinks(project))), [
    "Trust ENABLES cARE 3/2",
    "Ética IMPLICIT Ótica 2/2",
    "Ótica IMPLICIT cARE 1/1",
    "cARE LIMITS Trust 1/1",
  ]);
});
