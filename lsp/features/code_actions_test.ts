import assert from "node:assert/strict";
import { applyEdits } from "../../compiler/text/text_edit.ts";
import { createFeatureFixture } from "../../testdata/support/features.ts";
import { findCodeAction, getCodeActions, toCodeAction } from "./code_actions.ts";

function requestActions(text: string, actionContext = {}, options = {}) {
  const { context, fixture } = createFeatureFixture(text, options);
  const position = context.client.toPosition(context.file, context.offset);
  const actions = getCodeActions(context, [fixture.snapshot], { start: position, end: position }, {
    diagnostics: [],
    ...actionContext,
  });
  return {
    context,
    fixture,
    actions,
    titles: actions.map(({ title }) => title.en),
    /** Returns the text of file `name` after applying the action at `index`. */
    applyAction(index: number, name = "a.syn") {
      const file = context.project.files.get(fixture.path(name))!;
      return applyEdits(
        file.text,
        actions[index].computeEdits([context.project]).filter((edit) => edit.file === file),
      );
    },
  };
}

const CONCEPTS = "-- codes.syno --\nONTOLOGY Trust\nEND ONTOLOGY\n";
const formatItem = (lines: string) =>
  `SOURCE @a\nEND SOURCE\nITEM @a\n    quote: 😀\n    ${lines}\nEND ITEM\n`;
const requestInItem = (lines: string, actionContext = {}, options = {}) =>
  requestActions(`${CONCEPTS}-- a.syn --\n${formatItem(lines)}`, actionContext, options);

Deno.test("the quick fix for a misspelled field renames it and includes its diagnostic", () => {
  const { context, actions, titles, applyAction } = requestInItem("cod$0: Trust", {}, { eol: "\r\n" });
  assert.equal(titles[0], "Change to `code`");
  assert.equal(applyAction(0), formatItem("code: Trust").replaceAll("\n", "\r\n"));
  const { kind, diagnostics, isPreferred } = toCodeAction(context, actions[0]);
  assert.deepEqual([kind, diagnostics![0].code, isPreferred], ["quickfix", "SYNESIS_E022", false]);
});

Deno.test("an undefined code can be corrected, defined, or defined with all the others", () => {
  const { titles, applyAction } = requestInItem("code: Trsut$0, Care\n    path: Care -> Time", {
    only: ["quickfix"],
  });
  assert.deepEqual(titles, [
    "Change to `Trust`",
    "Define `Trsut` in the ontology",
    "Define all 3 undefined codes",
  ]);
  assert.deepEqual(applyAction(2, "codes.syno").match(/(?<=^ONTOLOGY ).+/gm), [
    "Trust",
    "Trsut",
    "Care",
    "Time",
  ]);
  assert.deepEqual(requestInItem("code: Care$0").titles, ["Define `Care` in the ontology"]);
});

Deno.test("getCodeActions() fixes the diagnostics at the cursor and those in the request", () => {
  assert.deepEqual(requestInItem("$0code: Care").titles, []);
  const range = { start: { line: 4, character: 10 }, end: { line: 4, character: 14 } };
  assert.deepEqual(requestInItem("$0code: Care", { diagnostics: [{ range }] }).titles, [
    "Define `Care` in the ontology",
  ]);
});

Deno.test("source.fixAll applies only safe fixes", () => {
  const { actions, applyAction } = requestInItem("effort: Heavy\n    season: spring\n    code: Trsut$0", {
    only: ["source.fixAll"],
  });
  assert.deepEqual(actions.map(({ kind }) => kind), ["source.fixAll"]);
  assert.equal(applyAction(0), formatItem("effort: 2\n    season: Spring\n    code: Trsut"));
  assert.deepEqual(requestInItem("code: Trsut$0", { only: ["source.fixAll"] }).actions, []);
});

Deno.test("context.only selects kinds by their dotted prefix", () => {
  const getKinds = (
    actionContext: object,
  ) => [
    ...new Set(
      requestInItem("effort: Heavy\n    code: Trsut$0", actionContext).actions.map(({ kind }) => kind),
    ),
  ];
  assert.deepEqual(getKinds({}), ["quickfix", "refactor.rewrite", "source.fixAll"]);
  assert.deepEqual(getKinds({ triggerKind: 2 }), ["quickfix", "refactor.rewrite"]);
  assert.deepEqual(getKinds({ only: ["refactor", "source"] }), ["refactor.rewrite", "source.fixAll"]);
  assert.deepEqual(getKinds({ only: ["source.organizeImports", "quick"] }), []);
});

const CODEBOOK = `
-- study.synt --
FIELD code TYPE CODE END FIELD
FIELD description TYPE TEXT SCOPE ONTOLOGY END FIELD
FIELD kind_of TYPE CODE SCOPE ONTOLOGY ROLE HIERARCHY KIND END FIELD
FIELD use TYPE CODE SCOPE ONTOLOGY ROLE USE END FIELD
-- codes.syno --
ONTOLOGY Neighbour
    description: Lives next door
    kind_of: Person
END ONTOLOGY
ONTOLOGY Neighbor
END ONTOLOGY
ONTOLOGY Local
    description: Lives next door
END ONTOLOGY
ONTOLOGY Person
END ONTOLOGY
ONTOLOGY Human
    use: Person
END ONTOLOGY
-- a.syn --
`;

Deno.test("getCodeActions() offers merges into likely targets", () => {
  const requestMerges = (codes: string) =>
    requestActions(`${CODEBOOK}ITEM @a\n    code: ${codes}\nEND ITEM\n`, { only: ["refactor"] });
  assert.deepEqual(requestMerges("Neigh$0bour").titles, [
    "Merge `Neighbour` into `Local` (same definition)",
    "Merge `Neighbour` into `Neighbor` (similar name)",
    "Merge `Neighbour` into `Person` (its parent)",
  ]);
  assert.deepEqual(requestMerges("Human$0").titles, [
    "Merge `Human` into `Person` (the concept it stands for)",
  ]);
  assert.deepEqual(requestMerges("Persn$0").titles, ["Merge `Persn` into `Person` (similar name)"]);
  assert.deepEqual(requestMerges("Person$0").titles, []);
  assert.equal(
    requestMerges("Neighbor, Neighbour$0").applyAction(1),
    "ITEM @a\n    code: Neighbor\nEND ITEM\n",
  );
});

Deno.test("findMergeTargets() ignores a placeholder definition that many concepts share", () => {
  const concepts = ["Ash$0", "Birch", "Cedar", "Elm"].map((name) =>
    `ONTOLOGY ${name}\n    description: N/A\nEND ONTOLOGY\n`
  );
  assert.deepEqual(requestActions(`-- a.syno --\n${concepts.join("")}`).titles, []);
});

Deno.test("findCodeAction() recomputes each action unless the document version has changed", () => {
  const { context, fixture, actions } = requestInItem("effort: Heavy\n    code: Trsut$0, Care", {}, {
    language: "pt",
  });
  assert.equal(actions.length, 5);
  const serializedActions = actions.map((action) =>
    JSON.parse(JSON.stringify(toCodeAction(context, action)))
  );
  actions.forEach((action, index) =>
    assert.deepEqual(
      findCodeAction(context, [fixture.snapshot], serializedActions[index])!.computeEdits([context.project]),
      action.computeEdits([context.project]),
    )
  );
  context.client.openDocument({
    uri: context.client.getUri(context.file.path),
    languageId: "synesis",
    version: 2,
    text: "",
  });
  assert.equal(findCodeAction(context, [fixture.snapshot], serializedActions[0]), undefined);
});
