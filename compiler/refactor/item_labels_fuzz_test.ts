import assert from "node:assert/strict";
import fc from "npm:fast-check@4.3.0";
import { applyToWorkspace, getFuzzParameters } from "../../testdata/support/edits.ts";
import { createMemoryFixture } from "../../testdata/support/fixture.ts";
import { formatFile } from "../formatter/format.ts";
import { formatItemId, getCorpus } from "../model/corpus.ts";
import { computeSafeFixes } from "./autofix.ts";
import { mergeCodes } from "./merge.ts";
import { renameSymbol } from "./rename.ts";

/** Labels that equal a keyword, a concept, a field or a source key are the likeliest to be rewritten. */
const labelArbitrary = fc.oneof(
  fc.constantFrom("Trust", "Care", "path", "ana", "as", "END", "item", "007"),
  fc.stringMatching(/^[A-Za-z0-9][\w-]{0,8}$/),
);
const itemArbitrary = fc.record({
  key: fc.constantFrom("ana", "Ben"),
  label: fc.option(labelArbitrary, { nil: undefined }),
  keyword: fc.constantFrom(" AS ", " as ", "\tAs  "),
  trailer: fc.constantFrom("", "  ", " # AS note", "#x"),
  body: fc.constantFrom("    code: Trust", "\tcode:Trust,Care", "  path: Care -> Trust"),
});
const itemsArbitrary = fc.uniqueArray(itemArbitrary, {
  maxLength: 8,
  comparator: (a, b) =>
    a.key === b.key && a.label !== undefined && a.label.toLowerCase() === b.label?.toLowerCase(),
});
const eolArbitrary = fc.constantFrom("\n", "\r\n");

function formatAnnotations(items) {
  const blocks = items.map(({ key, label, keyword, trailer, body }) =>
    `item  @${key}${label === undefined ? "" : keyword + label}${trailer}\n${body}\nEND ITEM\n`
  );
  return `SOURCE @ana\nEND SOURCE\nSOURCE @Ben\nEND SOURCE\n${blocks.join("")}`;
}

function createStudy(items, eol) {
  const ontology = "ONTOLOGY Trust\nEND ONTOLOGY\nONTOLOGY Care\nEND ONTOLOGY\n";
  return createMemoryFixture(`-- a.syn --\n${formatAnnotations(items)}-- c.syno --\n${ontology}`, { eol });
}

const FIRST_ITEM = {
  key: "ana",
  label: "first_of_all",
  keyword: " as ",
  trailer: "",
  body: "  path: Care -> Trust",
};

const OPERATIONS = {
  "fmt": ({ project, path }) => formatFile(project, path("a.syn")),
  "rename of a code": ({ project }) => renameSymbol([project], { kind: "code", key: "trust" }, "Faith").edits,
  "rename of a source": ({ project }) => renameSymbol([project], { kind: "source", key: "ana" }, "eva").edits,
  "rename of a field": ({ project }) =>
    renameSymbol([project], { kind: "field", key: "path" }, "route").edits,
  "merge": ({ project }) => mergeCodes([project], ["Trust"], "Care"),
  "check --fix": ({ snapshot }) => computeSafeFixes(snapshot),
};

for (const [name, computeEdits] of Object.entries(OPERATIONS)) {
  Deno.test(`${name} keeps every item label`, () => {
    const property = fc.property(itemsArbitrary, eolArbitrary, (otherItems, eol) => {
      let items = [FIRST_ITEM, ...otherItems];
      if (name === "check --fix") {
        items = items.map((item) => ({ ...item, body: item.body.replace("->", "→") }));
      }
      const study = createStudy(items, eol);
      const edits = computeEdits(study);
      assert.ok(edits.length > 0);
      applyToWorkspace(study.workspace, edits);
      assert.deepEqual(study.project.items.map(({ label }) => label), items.map(({ label }) => label));
      assert.deepEqual(study.diagnostics.filter(({ rule }) => rule.severity === "error"), []);
    });
    fc.assert(property, getFuzzParameters(50));
  });
}

Deno.test("inserting an item changes no labelled id", () => {
  const getLabelledIds = ({ project }) =>
    getCorpus(project).filter(({ item }) => item.label).map(formatItemId);
  const property = fc.property(itemsArbitrary, itemArbitrary, fc.nat(), (items, newItem, choice) => {
    const study = createStudy(items);
    const expectedIds = ["ana", "Ben"].flatMap((sourceKey) =>
      items.filter(({ key, label }) => key === sourceKey && label).map(({ key, label }) =>
        `${key}.${label}`.toLowerCase()
      )
    );
    assert.deepEqual(getLabelledIds(study), expectedIds);
    const newItems = items.toSpliced(choice % (items.length + 1), 0, { ...newItem, label: undefined });
    study.workspace.vfs.open(study.path("a.syn"), formatAnnotations(newItems));
    assert.equal(study.project.items.length, items.length + 1);
    assert.deepEqual(getLabelledIds(study), expectedIds);
  });
  fc.assert(property, getFuzzParameters(100));
});

Deno.test("fmt writes AS in upper case between single spaces", () => {
  const study = createStudy([{ ...FIRST_ITEM, keyword: "\tas  ", trailer: "#x" }]);
  applyToWorkspace(study.workspace, OPERATIONS.fmt(study));
  assert.match(study.project.items[0].file.text, /^ITEM @ana AS first_of_all #x$/m);
});
