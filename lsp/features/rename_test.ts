import assert from "node:assert/strict";
import { applyProtocolEdits } from "../../testdata/support/editing.ts";
import { createFeatureFixture } from "../../testdata/support/features.ts";
import { createConfirmableEdit, getExternalEditWarning, prepareRename, renameAtCursor } from "./rename.ts";

/** Asserts that the edits replace exactly the marked ranges with `expectedText`. */
function assertRenames(text: string, newName: string, expectedText = newName) {
  for (const eol of ["\n", "\r\n"]) {
    const { context, markedLocations } = createFeatureFixture(text, { eol });
    const edits = renameAtCursor(context, newName, [context.project])!.edits;
    assert.deepEqual(new Set(edits.map((edit) => context.client.toLocation(edit))), new Set(markedLocations));
    assert.deepEqual(new Set(edits.map(({ text }) => text)), new Set([expectedText]));
  }
}

Deno.test("renameAtCursor() accepts a cursor at the end of a code, edits unspaced chains and skips free text", () => {
  assertRenames(
    `
-- codes.syno --
ONTOLOGY Trust
         ^^^^^
END ONTOLOGY
-- a.syn --
ITEM @a
    quote: Trust\u2028takes years 😀
    chain: Trust->ENABLES->trust
           ^^^^^           ^^^^^
    code: 𠮷x, Trust$0
               ^^^^^
END ITEM
`,
    "Faith",
  );
});

Deno.test("renameAtCursor() accepts a cursor on @ and a new name with @, as the extension's tree views send", () => {
  assertRenames(
    `
-- refs.bib --
@article{Lima2021, title = {T}}
         ^^^^^^^^
-- a.syn --
SOURCE $0@Lima2021
        ^^^^^^^^
END SOURCE
ITEM @lima2021
      ^^^^^^^^
END ITEM
`,
    "@LimaSousa2021",
    "LimaSousa2021",
  );
});

Deno.test("renameAtCursor() counts UTF-16 code units and does not treat U+2028 as a line ending", () => {
  const { context } = createFeatureFixture(
    "-- a.syn --\nITEM @a\n    quote: a\u2028b\n    code: 𠮷x, Tr$0ust\nEND ITEM\n",
  );
  const edits = renameAtCursor(context, "Faith", [context.project])!.edits.map((edit) =>
    context.client.toTextEdit(edit)
  );
  assert.equal(applyProtocolEdits(context.file.text, edits), context.file.text.replace("Trust", "Faith"));
});

Deno.test("renameAtCursor() rejects an invalid or existing name", () => {
  const { context } = createFeatureFixture("-- a.syn --\nITEM @a\n    code: Tr$0ust, Care\nEND ITEM\n");
  assert.throws(() => renameAtCursor(context, "a, b -> c", [context.project]), /a, b -> c/);
  assert.throws(() => renameAtCursor(context, "care", [context.project]), /already exists/);
});

Deno.test("prepareRename() returns the name, returns null in free text, and throws for a built-in field", () => {
  const prepareAtCursor = (text: string) => prepareRename(createFeatureFixture(text).context);
  assert.deepEqual(prepareAtCursor("-- a.syn --\nITEM @Li$0ma\nEND ITEM\n"), {
    range: { start: { line: 0, character: 6 }, end: { line: 0, character: 10 } },
    placeholder: "Lima",
  });
  assert.equal(prepareAtCursor("-- a.syn --\nITEM @a\n    quote: Tr$0ust\nEND ITEM\n"), null);
  assert.throws(
    () => prepareAtCursor("-- a.syno --\nONTOLOGY A\n    descr$0iption: x\nEND ONTOLOGY\n"),
    /description/,
  );
});

Deno.test("every edit needs confirmation if a shared ontology is outside the workspace", () => {
  const { context, fixture } = createFeatureFixture(
    `
-- study.synp --
PROJECT study
    TEMPLATE "study.synt"
    INCLUDE ANNOTATIONS "a.syn"
    INCLUDE SHARED ONTOLOGY "../common/codes.syno"
END PROJECT
-- ../common/codes.syno --
ONTOLOGY Trust
END ONTOLOGY
-- a.syn --
ITEM @a
    code: Tr$0ust
END ITEM
`,
    {
      capabilities: { workspace: { workspaceEdit: { documentChanges: true, changeAnnotationSupport: {} } } },
    },
  );
  const edits = renameAtCursor(context, "Faith", [context.project])!.edits;
  assert.equal(getExternalEditWarning(context, edits, [fixture.path("..")]), undefined);
  const warning = getExternalEditWarning(context, edits, [fixture.path(".")])!;
  assert.match(warning, /`\.\.\/common\/codes\.syno`, outside the workspace/);

  const { documentChanges, changeAnnotations } = createConfirmableEdit(context.client, { edits }, warning)!;
  const confirmationFlags = documentChanges!.flatMap(({ edits }) => edits)
    .map(({ annotationId }) => changeAnnotations![annotationId].needsConfirmation);
  assert.deepEqual(confirmationFlags, [true, true]);
});

Deno.test("prepareRename() and renameAtCursor() reject a code that a bibliography value refers to", () => {
  const { context } = createFeatureFixture(`
-- t.synt --
SOURCE FIELDS
    OPTIONAL theme ON BIBLIOGRAPHY
END SOURCE FIELDS
FIELD theme TYPE CODE SCOPE SOURCE END FIELD
-- a.bib --
@misc{ana, theme = {Trust}}
-- a.syno --
ONTOLOGY Tr$0ust
END ONTOLOGY
`);
  assert.throws(() => prepareRename(context), /would lose its meaning/);
  assert.throws(() => renameAtCursor(context, "Faith", [context.project]), /would lose its meaning/);
});
