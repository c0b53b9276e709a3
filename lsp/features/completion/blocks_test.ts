import assert from "node:assert/strict";
import { requestCompletion } from "../../../testdata/support/editing.ts";
import { MAX_COMPLETIONS } from "./list.ts";
import { resolveCompletion } from "./mod.ts";

const CONCEPTS = `
-- codes.syno --
ONTOLOGY Care
END ONTOLOGY
ONTOLOGY Trust
    description: Relying on *neighbours*
    topic: Bonds
END ONTOLOGY
ONTOLOGY Ética
END ONTOLOGY
-- other.syn --
SOURCE @Lima2021
END SOURCE
ITEM @Lima2021
    code: trust, Seed_Swap
END ITEM
`;
const CODES = ["Trust", "Care", "Ética", "Seed_Swap"];
const ITEM_FIELDS = ["quote", "memo", "code", "chain", "path", "mood", "effort", "season", "day"];

const completeInFile = (text: string, options = {}) =>
  requestCompletion(`${CONCEPTS}-- a.syn --\n${text}`, options);
const completeInItem = (lines: string, options = {}) =>
  completeInFile(`ITEM @Lima2021\n    ${lines}\nEND ITEM\n`, options);

/** Asserts the `expected` labels with LF and CRLF, and with and without the block's END. */
function assertLabels(lines: string, expected: string[]) {
  for (const eol of ["\n", "\r\n"]) {
    assert.deepEqual(completeInItem(lines, { eol }).labels, expected, lines);
    const unclosedLabels = completeInFile(`ITEM @Lima2021\n    ${lines}`, { eol }).labels;
    assert.deepEqual(unclosedLabels.filter((label) => label !== "END ITEM"), expected, `${lines}, no END`);
  }
}

Deno.test("a code list completes declared concept names by descending use count, without duplicates", () => {
  assertLabels("code: $0", CODES);
  assertLabels("CODE :$0", CODES);
  assertLabels("code: Care, $0", ["Trust", "Ética", "Seed_Swap"]);
  assertLabels("code: Care\n    code: Trust,\n        $0", ["Ética", "Seed_Swap"]);
  assertLabels("code: Ca$0", ["Care", "Ética", "Trust", "Seed_Swap"]);
  assertLabels("code: Care $0", []);
  assertLabels("what is this\n    code: $0", CODES);
  const { getItem } = completeInItem("code: $0");
  assert.equal(getItem("Trust").detail, "1 use · Relying on *neighbours*");
  assert.equal(getItem("Seed_Swap").detail, "1 use · not in the ontology");
});

Deno.test("only codes have the kind that the official extension can hide", () => {
  const getKinds = (lines: string) => new Set(completeInItem(lines).items.map(({ kind }) => kind));
  assert.deepEqual(getKinds("code: $0"), new Set([21]));
  for (const lines of ["$0", "season: $0", "chain: Care -> $0"]) assert.ok(!getKinds(lines).has(21));
});

Deno.test("a chain alternates concepts and relations only if its field has relations", () => {
  const relations = ["ENABLES", "LIMITS"];
  assertLabels("chain: $0", CODES);
  assertLabels("chain: Trust -> $0", relations);
  assertLabels("chain: Trust->$0->Trust", relations);
  assertLabels("chain: Trust -> LI$0 -> Trust", ["LIMITS", "ENABLES"]);
  assertLabels("chain: Trust -> LIMITS -> $0", CODES);
  assertLabels("chain: Trust -> LIMITS -> Trust\n        -> $0", relations);
  assertLabels("chain: Trust -$0", []);
  assertLabels("path: Trust -> $0", CODES);
});

Deno.test("ENUMERATED, ORDERED, SCALE and TOPIC fields complete their values", () => {
  assertLabels("season: $0", ["Spring", "Autumn"]);
  assertLabels("effort: $0", ["1", "2"]);
  assertLabels("mood: $0", ["1", "2", "3", "4", "5"]);
  const byLabel = completeInItem("effort: hea$0");
  assert.deepEqual([byLabel.items[0].label, byLabel.items[0].filterText], ["2", "hea"]);
  assert.match(byLabel.acceptItem("2"), /effort: 2\n/);
  assert.deepEqual(requestCompletion(`${CONCEPTS}-- b.syno --\nONTOLOGY New\n    topic: Bo$0`).labels, [
    "Bonds",
  ]);
});

Deno.test("completion is empty in free text and comments", () => {
  for (
    const lines of [
      "quote: $0",
      "quote: we said co$0",
      "quote: write to @$0",
      "memo: first\n        code: $0",
      "memo: first\n        ITEM @$0",
      "memo: first\n        $0",
      "memo: first\n$0\n        last",
      "memo:\n        co$0",
      "day: $0",
      "unknown: $0",
      "# co$0",
      "code: Care # and, $0",
      "code: Care\n        # $0",
      "some stray wo$0",
    ]
  ) assertLabels(lines, []);
  assert.deepEqual(completeInFile("# ITEM @$0\n").labels, []);
  assert.deepEqual(completeInFile("ITEM lima\n    co$0\nEND ITEM\n").labels, []);
});

Deno.test("the edit replaces the word at the cursor and nothing else", () => {
  const acceptItem = (lines: string, label: string) =>
    completeInItem(lines).acceptItem(label).split("\n")[1].trim();
  assert.equal(acceptItem("code: 𠮷x, Tr$0", "Trust"), "code: 𠮷x, Trust");
  assert.equal(acceptItem("code: Tr$0ux, Care", "Trust"), "code: Trust, Care");
  assert.equal(acceptItem("code: Tr$0 Care", "Trust"), "code: Trust Care");
  assert.equal(acceptItem("code:$0", "Trust"), "code: Trust");
  assert.equal(acceptItem("code: <TO$0DO>", "Trust"), "code: Trust");
  assert.equal(acceptItem("code: seed sw$0", "Seed_Swap"), "code: Seed_Swap");
  assert.equal(acceptItem("chain: Ca$0->LIMITS->Trust", "Care"), "chain: Care->LIMITS->Trust");
  assert.equal(acceptItem("co$0", "code"), "code:");
  assert.equal(acceptItem("co$0d: Care", "code"), "code: Care");

  const textEdit =
    completeInItem("code: Tr$0ux", { completionItem: { insertReplaceSupport: true } }).getItem("Trust")
      .textEdit;
  assert.deepEqual([textEdit.insert.end.character, textEdit.replace.end.character], [12, 14]);
});

Deno.test("completion matches a name without its accents", () => {
  const { items: [first], isIncomplete } = completeInItem("code: eti$0");
  assert.deepEqual([first.label, first.filterText, isIncomplete], ["Ética", "eti", true]);
});

Deno.test("a line in a block completes the fields of its scope, and END if it is missing", () => {
  assertLabels("$0", ITEM_FIELDS);
  assertLabels("quote: 😀 said\n    $0", [...ITEM_FIELDS.slice(1), "quote"]);
  assert.deepEqual(completeInFile("SOURCE @b\n    $0\n\nITEM @b\nEND ITEM\n").labels, [
    "place",
    "END SOURCE",
  ]);
  assert.deepEqual(completeInFile("SOURCE @b\n    place: x\n\n$0").labels, ["place", "END SOURCE"]);
  assert.equal(completeInFile("SOURCE @b\nEND S$0").acceptItem("END SOURCE"), "SOURCE @b\nEND SOURCE");
  assert.deepEqual(completeInFile("SOURCE @b\nEND $0\n").labels, ["END SOURCE"]);
});

const BUNDLE_TEMPLATE = `
-- study.synt --
ITEM FIELDS
    OPTIONAL extra
    REQUIRED text
    REQUIRED BUNDLE note, link, weight
    FORBIDDEN old
END ITEM FIELDS
SOURCE FIELDS
    REQUIRED place
END SOURCE FIELDS
FIELD old TYPE TEXT END FIELD
FIELD extra TYPE TEXT END FIELD
FIELD weight TYPE SCALE FORMAT [0..1] END FIELD
FIELD link TYPE CODE END FIELD
FIELD note TYPE MEMO END FIELD
FIELD text TYPE QUOTATION END FIELD
FIELD place TYPE TEXT SCOPE SOURCE END FIELD
`;

Deno.test("missing bundle members rank first, then required fields", () => {
  const getLabelsAfter = (lines: string) =>
    requestCompletion(`${BUNDLE_TEMPLATE}-- a.syn --\nITEM @a\n${lines}    $0\nEND ITEM\n`).labels;
  assert.deepEqual(getLabelsAfter(""), ["text", "note", "link", "weight", "extra"]);
  assert.deepEqual(getLabelsAfter("    note: n\n"), ["link", "weight", "text", "extra", "note"]);
  const completeFields = "    text: t\n    note: n\n    link: A\n    weight: 1\n";
  assert.equal(getLabelsAfter(completeFields)[0], "extra");
  assert.equal(getLabelsAfter(`${completeFields}    note: n\n    link: B\n`)[0], "weight");
});

Deno.test("completion uses the parsed fields of a template with a syntax error", () => {
  const invalidTemplate = BUNDLE_TEMPLATE.replace(
    "FIELD old TYPE TEXT END FIELD",
    "FIELD old TYPE\n    nonsense",
  );
  assert.deepEqual(requestCompletion(`${invalidTemplate}-- a.syn --\nITEM @a\n    weight: $0`).labels, [
    "0",
    "1",
  ]);
});

Deno.test("blocks are snippets of the required fields, for clients that support snippets", () => {
  const text = `${BUNDLE_TEMPLATE}-- a.syn --\nSOURCE @a$b\nEND SOURCE\n\nIT$0\n`;
  const withSnippets = requestCompletion(text, { completionItem: { snippetSupport: true }, eol: "\r\n" });
  assert.deepEqual(withSnippets.labels, ["ITEM", "SOURCE"]);
  assert.equal(withSnippets.getItem("ITEM").insertTextFormat, 2);
  assert.equal(
    withSnippets.getItem("ITEM").textEdit!.newText,
    "ITEM @${1:a\\$b}\r\n    text: $2\r\n    note: $3\r\n    link: $4\r\n    weight: $5\r\nEND ITEM",
  );
  const plainItem = requestCompletion(text).getItem("ITEM");
  assert.deepEqual([plainItem.insertTextFormat, plainItem.textEdit!.newText], [undefined, "ITEM @"]);
  assert.deepEqual(requestCompletion("-- a.syno --\n$0").labels, ["ONTOLOGY"]);
  const onHeader = completeInFile("IT$0EM @a\nEND ITEM\n", { completionItem: { snippetSupport: true } });
  assert.equal(onHeader.acceptItem("ITEM"), "ITEM @a\nEND ITEM\n");
});

const BIBLIOGRAPHY_FIXTURE = `${BUNDLE_TEMPLATE}
-- refs.bib --
@article{Lima2021, author = {Lima, Ana}, title = {Lending tools}, year = 2021}
@article{x1, author = {M{\\"u}ller, Jo}, title = {Seed banks}, year = 2019}
-- a.syn --
SOURCE @Lima2021
END SOURCE

`;

Deno.test("completion matches a source key by author or title", () => {
  assert.deepEqual(requestCompletion(`${BIBLIOGRAPHY_FIXTURE}ITEM @$0`).labels, ["Lima2021", "x1"]);
  assert.deepEqual(requestCompletion(`${BIBLIOGRAPHY_FIXTURE}SOURCE @$0`).labels, ["x1"]);
  for (const prefix of ["mull", "Müll", "banks"]) {
    const [first] = requestCompletion(`${BIBLIOGRAPHY_FIXTURE}ITEM @${prefix}$0`).items;
    assert.deepEqual([first.label, first.filterText], ["x1", prefix]);
  }
  assert.match(
    requestCompletion(`${BIBLIOGRAPHY_FIXTURE}ITEM li$0`).acceptItem("Lima2021"),
    /\nITEM @Lima2021$/,
  );
  assert.match(
    requestCompletion(`${BIBLIOGRAPHY_FIXTURE}ITEM @li$0m:2\nEND ITEM`).acceptItem("Lima2021"),
    /\nITEM @Lima2021\nEND/,
  );
  assert.deepEqual(requestCompletion(`${BIBLIOGRAPHY_FIXTURE}ITEM @Lima2021\n    text: t\nITEM @$0`).labels, [
    "Lima2021",
    "x1",
  ]);
});

Deno.test("completing a key without a SOURCE inserts that block before the item's comments", () => {
  const { acceptItem, getItem } = requestCompletion(`${BIBLIOGRAPHY_FIXTURE}# about seeds\nITEM @$0\n`, {
    eol: "\r\n",
  });
  assert.equal(getItem("Lima2021").additionalTextEdits, undefined);
  assert.deepEqual(acceptItem("x1").split("\r\n").slice(3), [
    "SOURCE @x1",
    "    place: <TODO>",
    "END SOURCE",
    "",
    "# about seeds",
    "ITEM @x1",
    "",
  ]);
});

Deno.test("an ONTOLOGY header completes undefined codes", () => {
  assert.deepEqual(requestCompletion(`${CONCEPTS}-- b.syno --\nONTOLOGY $0`).labels, ["Seed_Swap"]);
});

Deno.test("hierarchy and alias fields complete only valid targets", () => {
  const completeInVehicle = (line: string) =>
    requestCompletion(`
-- study.synt --
FIELD kind_of TYPE CODE SCOPE ONTOLOGY ROLE HIERARCHY KIND END FIELD
FIELD use TYPE CODE SCOPE ONTOLOGY ROLE USE END FIELD
FIELD also TYPE TEXT SCOPE ONTOLOGY ROLE LABEL ALTERNATIVE END FIELD
FIELD parent TYPE TEXT SCOPE ONTOLOGY END FIELD
-- a.syno --
ONTOLOGY Thing
    also: object
END ONTOLOGY
ONTOLOGY Bicycle
    kind_of: Vehicle
END ONTOLOGY
ONTOLOGY Bike
    use: Bicycle
END ONTOLOGY
ONTOLOGY Vehicle
    ${line}
`);
  assert.deepEqual(completeInVehicle("kind_of: $0").labels, ["Thing"]);
  assert.deepEqual(completeInVehicle("use: $0").labels, ["Thing", "Bicycle"]);
  assert.equal(completeInVehicle("use: obj$0").getItem("Thing").filterText, "obj");
  assert.equal(
    completeInVehicle("parent: Vehicle -> $0").getItem("Bike").detail,
    "0 uses · alias of Bicycle",
  );
  assert.deepEqual(completeInVehicle("also: $0").labels, []);
});

Deno.test("a long list is filtered, truncated and marked incomplete", () => {
  const concepts = Array.from({ length: 600 }, (_, index) => `ONTOLOGY Code_${index}\nEND ONTOLOGY\n`).join(
    "",
  );
  const completePrefix = (prefix: string) =>
    requestCompletion(`-- a.syno --\n${concepts}-- a.syn --\nITEM @a\n    code: ${prefix}$0`);
  assert.deepEqual([completePrefix("").items.length, completePrefix("").isIncomplete], [
    MAX_COMPLETIONS,
    true,
  ]);
  assert.deepEqual([completePrefix("599").labels, completePrefix("599").isIncomplete], [["Code_599"], true]);
});

Deno.test("a space triggers completion after a separator, but not in indentation", () => {
  assert.deepEqual(completeInItem("code: $0", { trigger: " " }).labels, CODES);
  assert.deepEqual(completeInItem("$0", { trigger: " " }).labels, []);
});

Deno.test("resolveCompletion() adds documentation in a format that the client supports", () => {
  const resolveDocumentation = (lines: string, label: string, documentationFormat?: string[]) => {
    const { context, getItem } = completeInItem(lines, { completionItem: { documentationFormat } });
    assert.equal(getItem(label).documentation, undefined);
    return resolveCompletion(context, getItem(label)).documentation;
  };
  assert.match(
    resolveDocumentation("code: $0", "Trust", ["markdown"]).value,
    /Relying on \\\*neighbours\\\*/,
  );
  assert.match(resolveDocumentation("code: $0", "Trust"), /Relying on \*neighbours\*/);
  assert.match(resolveDocumentation("$0", "quote"), /The words as spoken/);
  assert.match(resolveDocumentation("chain: Care -> $0", "LIMITS"), /holds it back/);
  assert.match(resolveDocumentation("effort: $0", "2"), /Heavy/);
});
