import assert from "node:assert/strict";
import { assertLocations } from "../../testdata/support/feature_fixtures.ts";
import { createFeatureFixture } from "../../testdata/support/features.ts";
import { getDefinition } from "./definition.ts";

Deno.test("getDefinition() resolves a code in an incomplete block to its concept", () => {
  assertLocations(
    getDefinition,
    `
-- a.syn --
ITEM @a
    no colon here
    code: 😀, tru$0st,
-- c.syno --
ONTOLOGY Trust
         ^^^^^
END ONTOLOGY
`,
  );
});

Deno.test("getDefinition() resolves an item to its source, and a source to its BibTeX entry", () => {
  assertLocations(
    getDefinition,
    `
-- refs.bib --
@book{ana, year = 2021}
-- a.syn --
SOURCE @ana
        ^^^
END SOURCE
ITEM @a$0na
END ITEM
`,
  );
  assertLocations(
    getDefinition,
    `
-- refs.bib --
@book{ana, year = 2021}
      ^^^
-- a.syn --
SOURCE @a$0na
END SOURCE
`,
  );
});

Deno.test("getDefinition() returns a link into the template if the client supports links", () => {
  const capabilities = { textDocument: { definition: { linkSupport: true } } };
  for (
    const [line, origin, target, targetText] of [
      ["mo$0od: 3", "mood", "mood", "FIELD mood TYPE SCALE FORMAT [1..5] END FIELD"],
      ["effort: $02", "2", "Heavy", "[2] Heavy: a day"],
      ["season: Spring$0", "Spring", "Spring", "Spring: sowing"],
      ["chain: A -> $0LIMITS -> B", "LIMITS", "LIMITS", "LIMITS: holds it back"],
    ]
  ) {
    const { context, getRangeText } = createFeatureFixture(`-- a.syn --\nITEM @a\n    ${line}\nEND ITEM\n`, {
      capabilities,
    });
    const [link] = getDefinition(context);
    assert.deepEqual(
      [
        getRangeText(link.originSelectionRange),
        getRangeText(link.targetSelectionRange, link.targetUri),
        getRangeText(link.targetRange, link.targetUri),
      ],
      [origin, target, targetText],
    );
  }
});

Deno.test("getDefinition() returns the files that an include matches", () => {
  const { context } = createFeatureFixture(`
-- p.synp --
PROJECT p
    TEMPLATE "study.synt"
    INCLUDE ANNOTATIONS "notes/$0*.syn"
END PROJECT
-- notes/b.syn --
-- notes/a.syn --
`);
  assert.deepEqual(getDefinition(context).map(({ uri }) => uri.split("/").at(-1)), ["a.syn", "b.syn"]);
});
