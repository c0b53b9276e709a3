import assert from "node:assert/strict";
import { getEditedTexts } from "../../testdata/support/edits.ts";
import { createMemoryFixture, DEFAULT_TEMPLATE } from "../../testdata/support/fixture.ts";
import { mergeCodes } from "./merge.ts";

function applyMerge(text: string, codes: string, target: string, options = {}) {
  return getEditedTexts(mergeCodes([createMemoryFixture(text, options).project], codes.split(" "), target));
}

const formatBody = (lines: string[]) => lines.map((line) => `    ${line}\n`).join("");
const formatItem = (...lines: string[]) => `ITEM @ana\n${formatBody(lines)}END ITEM\n`;
const formatConcept = (name: string, ...lines: string[]) =>
  `ONTOLOGY ${name}\n${formatBody(lines)}END ONTOLOGY\n`;
const formatOntology = (...blocks: string[]) => `-- c.syno --\n${blocks.join("\n")}`;

function assertMergedItem(input: string[], expected: string[], template = DEFAULT_TEMPLATE) {
  const text = `-- study.synt --\n${template}-- a.syn --\n${formatItem(...input)}` +
    formatOntology(formatConcept("A"), formatConcept("B"), formatConcept("T"));
  assert.equal(applyMerge(text, "A B", "t")["a.syn"], formatItem(...expected));
}

Deno.test("mergeCodes() deduplicates the target across a field's lists", () => {
  assertMergedItem(["code: X, A, Y, b, T"], ["code: X, T, Y"]);
  assertMergedItem(["code: T", "code: A, B, X", "code: B", "memo: A"], ["code: T", "code: X", "memo: A"]);
  assertMergedItem(["code: A,", "  B"], ["code: T"]);
  assertMergedItem(["chain: A -> LIMITS -> B"], ["chain: T -> LIMITS -> T"]);
});

Deno.test("mergeCodes() preserves the comments of removed elements", () => {
  assertMergedItem(["code: T, # one", "  A"], ["code: T # one"]);
  assertMergedItem(["code: T", "code: A # unsure"], ["code: T", "# unsure"]);
  assertMergedItem(["code: A, # one", "  B, # two", "  X"], ["code: T, # one", "  # two", "  X"]);
});

Deno.test("mergeCodes() keeps bundle members aligned", () => {
  const bundled = DEFAULT_TEMPLATE.replace("quote, memo, code,", "BUNDLE code, memo\nOPTIONAL quote,");
  assertMergedItem(["code: A, B", "memo: 1", "memo: 2"], ["code: T, T", "memo: 1", "memo: 2"], bundled);
  assertMergedItem(
    ["tag: A, B", "memo: 1", "tag: B", "memo: 2"],
    ["tag: T", "memo: 1", "tag: T", "memo: 2"],
    bundled.replaceAll("code", "tag"),
  );
});

Deno.test("mergeCodes() preserves definitions as a comment that does not continue a value", () => {
  const text = "-- c.syno --\nONTOLOGY A # old\n  description: One\n\n    two\nEND ONTOLOGY\n\n" +
    "ONTOLOGY T\n description: Kept\nEND ONTOLOGY\n\n# About B\nONTOLOGY B\nEND ONTOLOGY\n";
  const expected = "ONTOLOGY T\n description: Kept\n # Merged from A: # old\n #   description: One\n #\n" +
    " #     two\n # Merged from B:\nEND ONTOLOGY\n\n# About B\n";
  assert.equal(applyMerge(text, "A B", "T", { eol: "\r\n" })["c.syno"], expected.replaceAll("\n", "\r\n"));
});

Deno.test("mergeCodes() reuses the first code's block for a new target", () => {
  const text = formatOntology(
    formatConcept("A", "description: a"),
    formatConcept("B", "description: b", "parent: B -> P"),
  );
  assert.equal(
    applyMerge(text, "B A", "New")["c.syno"],
    formatConcept("New", "description: b", "parent: New -> P", "# Merged from A:", "#     description: a"),
  );
});

Deno.test("mergeCodes() moves children to the target and preserves the target's parents", () => {
  const assertMergedParents = (chain: string, expected: string[], ...targetFields: string[]) => {
    const text = formatOntology(
      formatConcept("Kid", `parent: ${chain}`),
      formatConcept("A"),
      formatConcept("T", ...targetFields),
    );
    assert.equal(
      applyMerge(text, "A", "T")["c.syno"].split("\n\n")[0] + "\n",
      formatConcept("Kid", ...expected),
    );
  };
  assertMergedParents("Kid -> A", ["parent: Kid -> T"]);
  assertMergedParents("Kid -> A -> T -> Top", ["parent: Kid -> T -> Top"]);
  assertMergedParents("Kid -> A -> Top", ["parent: Kid -> T -> Top"], "parent: T -> Top");
  assertMergedParents("Kid -> A -> Top", ["parent: Kid -> T"], "parent: T -> Other");
  assertMergedParents("Kid -> A -> Mid -> T", ["parent: Kid -> T", "parent: Mid -> T"]);
});

const ROLES = `-- study.synt --
ONTOLOGY FIELDS
    OPTIONAL description, kind_of, part_of, use
END ONTOLOGY FIELDS
FIELD description TYPE TEXT SCOPE ONTOLOGY END FIELD
FIELD kind_of TYPE CODE SCOPE ONTOLOGY ROLE HIERARCHY KIND END FIELD
FIELD part_of TYPE CODE SCOPE ONTOLOGY ROLE HIERARCHY PART END FIELD
FIELD use TYPE CODE SCOPE ONTOLOGY ROLE USE END FIELD
`;

Deno.test("mergeCodes() creates no self-parent, self-alias or duplicate parent", () => {
  const mergeComment = "# Merged from A:";
  assert.equal(
    applyMerge(formatOntology(formatConcept("A"), formatConcept("T", "parent: T -> A")), "A", "T")["c.syno"],
    formatConcept("T", mergeComment),
  );
  const child = formatConcept("Kid", "kind_of: A", "part_of: T");
  assert.equal(
    applyMerge(
      ROLES + formatOntology(formatConcept("A"), formatConcept("T", "kind_of: A, Top"), child),
      "A",
      "T",
    )["c.syno"],
    `${formatConcept("T", "kind_of: Top", mergeComment)}\n${formatConcept("Kid", "kind_of: T")}`,
  );
  assert.equal(
    applyMerge(
      ROLES + formatOntology(formatConcept("A", "description: a"), formatConcept("T", "use: A")),
      "A",
      "T",
    )["c.syno"],
    formatConcept("T", "description: a", "# Merged from T:", "#     use: A"),
  );
});

Deno.test("mergeCodes() rejects an invalid merge with a specific message", () => {
  const hierarchy = formatOntology(
    formatConcept("Trust"),
    formatConcept("Mid", "kind_of: Trust"),
    formatConcept("Low", "kind_of: Mid"),
  );
  const assertRejected = (text: string, codes: string, target: string, message: RegExp) =>
    assert.throws(() => applyMerge(text, codes, target), message);
  assertRejected(ROLES + hierarchy, "Trust", "Low", /`Mid` would be both above and below `Low`/);
  assertRejected(ROLES + hierarchy, "Trsut", "Low", /no code `Trsut`; did you mean `Trust`/);
  assertRejected(ROLES + hierarchy, "Low", "Trusst", /no code `Trusst`/);
  assertRejected(ROLES + hierarchy, "trust", "Trust", /at least one code other than/);
  assertRejected(ROLES + hierarchy, "Mid Low", "a b", /cannot be used as a name/);
  assertRejected(
    ROLES + hierarchy + formatConcept("Faith", "use: Trust"),
    "Low",
    "Faith",
    /is an alias of `Trust`/,
  );
  assertRejected(
    formatOntology(formatConcept("A", "oops"), formatConcept("T")),
    "A",
    "T",
    /has a mistake, at c.syno:2/,
  );
  assertRejected(
    formatOntology(formatConcept("A"), formatConcept("B")),
    "A B",
    "LIMITS",
    /read as a relation/,
  );
});

Deno.test("mergeCodes() rejects merging a shared concept into one that another project does not include", () => {
  const formatProject = (name: string, lines: string) =>
    `-- ${name}.synp --\nPROJECT ${name}\nTEMPLATE "study.synt"\nINCLUDE ONTOLOGY "c.syno"\n${lines}END PROJECT\n`;
  const { workspace, path } = createMemoryFixture(
    formatProject("a", 'INCLUDE ONTOLOGY "own.syno"\n') + formatProject("b", "") +
      formatOntology(formatConcept("A")) +
      `-- own.syno --\n${formatConcept("T")}`,
  );
  const projects = ["a.synp", "b.synp"].map((name) => workspace.getProject(path(name)));
  assert.throws(() => mergeCodes(projects, ["A"], "T"), /The project `b` has `A` too/);
});
