import assert from "node:assert/strict";
import { FIELD_TYPES } from "../../../compiler/syntax/keywords.ts";
import { requestCompletion } from "../../../testdata/support/editing.ts";
import { resolveCompletion } from "./mod.ts";

const completeInTemplate = (text: string, options = {}) =>
  requestCompletion(`-- study.synt --\n${text}`, options);

function assertLabels(text: string, expected: readonly string[]) {
  for (const eol of ["\n", "\r\n"]) {
    assert.deepEqual(completeInTemplate(text, { eol }).labels, expected, text);
  }
}

const BLOCKS = ["FIELD", "SOURCE FIELDS", "ITEM FIELDS", "ONTOLOGY FIELDS"];

Deno.test("a template's top level completes block keywords", () => {
  assertLabels("$0", ["TEMPLATE", ...BLOCKS]);
  assertLabels("TEMPLATE t\nFIELD a TYPE TEXT END FIELD\n# note\n$0\n", BLOCKS);
  assertLabels("TEMPLATE t\nITEM F$0", ["ITEM FIELDS"]);
  assertLabels("TEMPLATE $0", []);
  const { getItem } = completeInTemplate("$0", { completionItem: { snippetSupport: true } });
  assert.match(getItem("field-chain").textEdit!.newText, /TYPE CHAIN\n[^]*END RELATIONS\nEND FIELD/);
});

Deno.test("a FIELD header completes undefined listed names, TYPE and the field types", () => {
  assertLabels("ITEM FIELDS\n    REQUIRED a, b\nEND ITEM FIELDS\nFIELD a TYPE TEXT END FIELD\nFIELD $0", [
    "b",
  ]);
  assertLabels("FIELD a TY$0", ["TYPE"]);
  assertLabels("FIELD a TYPE $0\nEND FIELD\n", FIELD_TYPES);
  assert.equal(
    completeInTemplate("FIELD a TYPE ch$0\nEND FIELD").acceptItem("CHAIN"),
    "FIELD a TYPE CHAIN\nEND FIELD",
  );
});

Deno.test("a FIELD completes the properties valid for its type, the required one first", () => {
  const commonProperties = ["DESCRIPTION", "GUIDELINES", "CONTEXT FROM DATASET"];
  const links = ["IDENTIFIES", "REFERS TO"];
  assertLabels("FIELD a TYPE CHAIN\n    $0\n    SCOPE ITEM\nEND FIELD\n", [
    "ARITY",
    ...commonProperties,
    "RELATIONS",
    ...links,
  ]);
  assertLabels("FIELD a TYPE CODE SCOPE ITEM $0", [...commonProperties, ...links, "ROLE", "END FIELD"]);
  assertLabels("FIELD a TYPE TEXT\n    SCOPE $0\nEND FIELD", ["SOURCE", "ITEM", "ONTOLOGY"]);
  assertLabels("FIELD a TYPE TEXT\n    REFERS T$0\nEND FIELD", ["REFERS TO"]);
  assertLabels("FIELD a TYPE TEXT\nEND F$0", ["END FIELD"]);
  assertLabels("FIELD a TYPE CHAIN\n    RELATIONS\n        A: b\n    END $0", ["END RELATIONS"]);
  assertLabels("FIELD a TYPE CHAIN\n    ARITY $0", ["=", ">=", "<=", ">", "<"]);
});

Deno.test("ROLE completes all roles, those of the field's type first", () => {
  assert.deepEqual(completeInTemplate("FIELD a TYPE CODE\n    ROLE $0").labels.slice(0, 5), [
    "HIERARCHY KIND",
    "HIERARCHY PART",
    "HIERARCHY INSTANCE",
    "USE",
    "LABEL PREFERRED",
  ]);
  assertLabels("FIELD a TYPE CODE\n    role hierarchy P$0\nEND FIELD", ["PART", "KIND", "INSTANCE"]);
  assertLabels("FIELD a TYPE CODE\n    ROLE USE $0", []);
});

Deno.test("an entity is completed from every known template, the other end of a link first", () => {
  const projectFiles = `-- study.synp --\nPROJECT a\nTEMPLATE "study.synt"\nEND PROJECT
-- people/p.synp --\nPROJECT b\nTEMPLATE "p.synt"\nEND PROJECT
-- people/p.synt --
FIELD employer TYPE TEXT SCOPE SOURCE REFERS TO firm END FIELD
FIELD id TYPE TEXT SCOPE SOURCE IDENTIFIES person END FIELD
-- study.synt --
FIELD key TYPE TEXT SCOPE SOURCE IDENTIFIES paper END FIELD
FIELD a TYPE TEXT\n`;
  const getLabels = (line: string) =>
    requestCompletion(projectFiles + line, { projects: ["study.synp", "people/p.synp"] }).labels;
  assert.deepEqual(getLabels("REFERS TO $0"), ["paper", "person", "firm"]);
  assert.deepEqual(getLabels("REFERS TO per$0\nEND FIELD"), ["person", "paper", "firm"]);
  assert.deepEqual(getLabels("IDENTIFIES $0\nEND FIELD"), ["firm", "paper", "person"]);
});

Deno.test("a clause completes the unlisted fields of its scope", () => {
  const fields =
    "FIELD a TYPE TEXT END FIELD\nFIELD b TYPE TEXT END FIELD\nFIELD s TYPE TEXT SCOPE SOURCE END FIELD\n";
  assertLabels(`ITEM FIELDS\n    $0\nEND ITEM FIELDS\n${fields}`, ["REQUIRED", "OPTIONAL", "FORBIDDEN"]);
  assertLabels(`ITEM FIELDS\n    REQUIRED $0\n${fields}`, ["a", "b", "BUNDLE"]);
  assertLabels(`ITEM FIELDS\n    REQUIRED BUNDLE a, $0\nEND ITEM FIELDS\n${fields}`, ["b"]);
  assertLabels(`${fields}SOURCE FIELDS\n    REQUIRED s $0`, ["ON BIBLIOGRAPHY", "ON DATASET"]);
  assertLabels(`${fields}SOURCE FIELDS\n    REQUIRED s ON $0`, ["BIBLIOGRAPHY", "DATASET"]);
});

Deno.test("completion is empty in a template's free text and comments", () => {
  for (
    const body of [
      "DESCRIPTION $0",
      "DESCRIPTION 😀 the SCOPE $0",
      "GUIDELINES\n        SC$0",
      "GUIDELINES\n        END FIELD\n        $0\n    END GUIDELINES",
      "VALUES\n        Low: SCOPE $0\n    END VALUES",
      "# SC$0",
      "SCOPE ITEM # $0",
      "SCOPE # $0",
    ]
  ) assertLabels(`FIELD a TYPE ENUMERATED\n    ${body}\nEND FIELD\n`, []);
});

Deno.test("resolveCompletion() documents a keyword", () => {
  const { context, getItem } = completeInTemplate("FIELD a TYPE CHAIN\n    $0");
  assert.match(resolveCompletion(context, getItem("ARITY")).documentation, /How many concepts/);
});
