import assert from "node:assert/strict";
import { assertLocations } from "../../testdata/support/feature_fixtures.ts";
import { createFeatureFixture } from "../../testdata/support/features.ts";
import { findReferences, getDocumentHighlights } from "./references.ts";

const findAllReferences = (context) => findReferences(context, { includeDeclaration: true });

Deno.test("findReferences() crosses files, ignores case and skips free text", () => {
  assertLocations(
    findAllReferences,
    `
-- codes.syno --
ONTOLOGY Tr$0ust
         ^^^^^
END ONTOLOGY
ONTOLOGY Care
    parent: Care -> Trust
                    ^^^^^
END ONTOLOGY
-- ana.syn --
ITEM @ana
    quote: Trust takes years.\u2028Trust 😀
    code: 𠮷x, trust # Trust
               ^^^^^
    chain: Trust->ENABLES->Care
           ^^^^^
`,
  );
});

Deno.test("findReferences() accepts a cursor at the end of a name and can exclude the declaration", () => {
  assertLocations(
    (context) => findReferences(context, { includeDeclaration: false }),
    `
-- refs.bib --
@book{Lima-2021, year = 2021}
-- a.syn --
SOURCE @Lima-2021$0
END SOURCE
ITEM @lima-2021
      ^^^^^^^^^
    quote: as @Lima-2021 says
END ITEM
`,
  );
});

Deno.test("findReferences() includes template declarations", () => {
  const template = `
-- t.synt --
ITEM FIELDS
    OPTIONAL link, other, kind
END ITEM FIELDS
FIELD other TYPE CHAIN ARITY >= 2
    RELATIONS
        HELPS: another field's
    END RELATIONS
END FIELD
FIELD link TYPE CHAIN ARITY >= 2
    RELATIONS
        HELPS: this field's
        ^^^^^
    END RELATIONS
END FIELD
`;
  assertLocations(
    findAllReferences,
    `${template}-- a.syn --
ITEM @a
    other: A -> HELPS -> B
    link: A -> HEL$0PS -> B
               ^^^^^
END ITEM
`,
  );
  assertLocations(
    findAllReferences,
    `
-- t.synt --
ITEM FIELDS
    OPTIONAL note
             ^^^^
END ITEM FIELDS
FIELD no$0te TYPE MEMO
      ^^^^
    DESCRIPTION a note
END FIELD
-- a.syn --
ITEM @a
    NOTE:
    ^^^^
END ITEM
`,
  );
});

Deno.test("getDocumentHighlights() covers one file and marks the definition as a write", () => {
  const { context } = createFeatureFixture(
    "-- a.syn --\nSOURCE @a\nEND SOURCE\nITEM $0@a\nEND ITEM\n-- b.syn --\nITEM @a\nEND ITEM\n",
  );
  assert.deepEqual(getDocumentHighlights(context).map(({ range, kind }) => [range.start.line, kind]), [
    [0, 3],
    [
      2,
      2,
    ],
  ]);
});
