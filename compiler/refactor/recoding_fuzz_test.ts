import assert from "node:assert/strict";
import fc from "npm:fast-check@4.3.0";
import { applyToWorkspace } from "../../testdata/support/edits.ts";
import { createMemoryFixture } from "../../testdata/support/fixture.ts";
import { queryItems } from "../analysis/query.ts";
import { assertNoAddedErrors, moveConcepts, recodeItems } from "./recoding.ts";

const PARAMETERS = { seed: 21, numRuns: Number(Deno.env.get("FUZZ_RUNS") ?? 150) };
const CODES = ["A", "B", "C", "D", "E", "F"];

const TEMPLATE = `ITEM FIELDS
    OPTIONAL quote, tag, mood
    OPTIONAL BUNDLE code, memo
END ITEM FIELDS
ONTOLOGY FIELDS
    OPTIONAL parent, kind_of
END ONTOLOGY FIELDS
FIELD quote TYPE QUOTATION END FIELD
FIELD tag TYPE CODE END FIELD
FIELD code TYPE CODE END FIELD
FIELD memo TYPE MEMO END FIELD
FIELD mood TYPE SCALE FORMAT [1..5] END FIELD
FIELD parent TYPE CHAIN SCOPE ONTOLOGY ARITY >= 2 END FIELD
FIELD kind_of TYPE CODE SCOPE ONTOLOGY ROLE HIERARCHY KIND END FIELD
`;

const layoutArbitrary = fc.record({
  indentation: fc.constantFrom("  ", "    ", "\t"),
  separator: fc.constantFrom(", ", ",", ",\n", ", # inner\n", " # inner\n, "),
  comment: fc.constantFrom("", " # trailing"),
  isGrouped: fc.boolean(),
});
const eolArbitrary = fc.constantFrom("\n", "\r\n");

function formatBlock(header, fields, { indentation }) {
  const lines = fields.map((field) =>
    `${indentation}${field.replaceAll("\n", `\n${indentation.repeat(2)}`)}\n`
  );
  return `# above\n${header}\n${lines.join("")}END ${header.split(" ")[0]}\n\n`;
}

const formatList = (name, codes, { separator, comment }) =>
  codes.length > 0 ? [`${name}: ${codes.join(separator)}${comment}`] : [];

const getNodeTexts = ({ file, tree: { starts } }) =>
  Array.from(starts, (start, index) => file.text.slice(start, starts[index + 1]));

/** Applies `edits`, and returns the indices of the blocks that differ. Asserts that all comments remain. */
function applyAndCompare(fixture, edits, getDataFile) {
  const original = getDataFile(fixture.project);
  assertNoAddedErrors(fixture.workspace, [fixture.project], edits);
  applyToWorkspace(fixture.workspace, edits);
  const edited = getDataFile(fixture.project);
  const getComments = ({ file }) => file.text.match(/#.*/g);
  assert.deepEqual(getComments(edited), getComments(original));
  assert.equal(/(?<!\r)\n/.test(edited.file.text), /(?<!\r)\n/.test(original.file.text));
  const [originalTexts, editedTexts] = [original, edited].map(getNodeTexts);
  assert.equal(editedTexts.length, originalTexts.length);
  return originalTexts.flatMap((text, index) =>
    text === editedTexts[index]
      ? []
      : original.blocks.findIndex(({ syntax }) => syntax === original.tree.nodes[index])
  );
}

const itemArbitrary = fc.record({
  tags: fc.shuffledSubarray(CODES),
  codes: fc.shuffledSubarray(CODES, { maxLength: 3 }),
  mood: fc.constantFrom(undefined, 1, 2),
  layout: layoutArbitrary,
});

function formatItem({ tags, codes, mood, layout }) {
  const memos = codes.map((code) => `memo: about\n${code}`);
  const bundle = layout.isGrouped
    ? [...formatList("code", codes, layout), ...memos]
    : codes.flatMap((code, index) => [...formatList("code", [code], layout), memos[index]]);
  return formatBlock("ITEM @a", [
    "quote: q",
    ...formatList("tag", tags, layout),
    ...bundle,
    ...mood ? [`mood: ${mood}`] : [],
  ], layout);
}

Deno.test("after recodeItems(), exactly the selected items differ, and each memo keeps its code", () => {
  const property = fc.property(
    fc.array(itemArbitrary, { minLength: 1, maxLength: 5 }),
    fc.constantFrom("A", "not B", "A and C", "mood = 1 or D", "not has(mood)", "not has(tag)"),
    fc.record({
      remove: fc.subarray(["A", "B"]),
      add: fc.subarray(["C", "New"]),
      mood: fc.constantFrom(undefined, "", 2),
    })
      .filter(({ remove, add, mood }) => remove.length + add.length > 0 || mood !== undefined),
    eolArbitrary,
    (items, where, { remove, add, mood }, eol) => {
      const concepts = CODES.map((code) => `ONTOLOGY ${code}\nEND ONTOLOGY\n`).join("");
      const fixture = createMemoryFixture(
        `-- t.synt --\n${TEMPLATE}-- c.syno --\n${concepts}-- a.syn --\nSOURCE @a\nEND SOURCE\n${
          items.map(formatItem).join("")
        }`,
        { eol },
      );
      const { project } = fixture;
      const selected = queryItems(project, where).map((item) => project.items.indexOf(item));
      const { edits } = recodeItems(project, where, { add, remove, set: mood === undefined ? {} : { mood } });
      const changedIndices = applyAndCompare(fixture, edits, ({ annotationFiles }) => annotationFiles[0]);

      const needsChange = (item) =>
        remove.some((code) => item.tags.includes(code) || item.codes.includes(code)) ||
        add.some((code) => !item.codes.includes(code)) || (mood !== undefined && (item.mood ?? "") !== mood);
      assert.deepEqual(
        changedIndices,
        selected.filter((index) => needsChange(items[index])).map((index) => index + 1),
      );
      for (const index of selected) {
        const [original, edited] = [items[index], fixture.project.items[index]];
        const expectedCodes = new Set([...original.tags, ...original.codes, ...add]).difference(
          new Set(remove),
        );
        assert.deepEqual(new Set(edited.resolved.uses.map(({ text }) => text)), expectedCodes);
        assert.equal(edited.getValues("mood")[0]?.text ?? "", String(mood ?? original.mood ?? ""));
        const codes = edited.getValues("code").flatMap(({ elements }) => elements.map(({ text }) => text));
        const memoCodes = edited.getValues("memo").map(({ text }) => text.at(-1));
        assert.equal(memoCodes.length, codes.length);
        for (const code of original.codes) {
          if (!remove.includes(code)) assert.equal(codes[memoCodes.indexOf(code)], code);
        }
      }
    },
  );
  fc.assert(property, PARAMETERS);
});

/** A concept's parents come later in `CODES`, so there is no cycle. */
const conceptArbitraries = CODES.map((name, index) => {
  const laterCodes = CODES.slice(index + 1);
  return fc.record({
    name: fc.constant(name),
    parents: fc.subarray(laterCodes, { maxLength: Math.min(2, laterCodes.length) }),
    chains: fc.array(fc.subarray(laterCodes), { maxLength: 2 })
      .map((chains) => chains.filter(({ length }) => length > 0).map((chain) => [name, ...chain])),
    layout: layoutArbitrary,
  });
});

Deno.test("after moveConcepts(), exactly the blocks that state a moved code's parent differ, and other edges remain", () => {
  const property = fc.property(
    fc.tuple(...conceptArbitraries),
    fc.subarray(CODES, { minLength: 1, maxLength: 3 }),
    fc.constantFrom(...CODES, "Z"),
    eolArbitrary,
    (concepts, codes, parent, eol) => {
      const blocks = concepts.map(({ name, parents, chains, layout }) =>
        formatBlock(`ONTOLOGY ${name}`, [
          ...chains.map((chain) => `parent: ${chain.join(" -> ")}${layout.comment}`),
          ...formatList("kind_of", parents, layout),
        ], layout)
      );
      const fixture = createMemoryFixture(
        `-- t.synt --\n${TEMPLATE}-- c.syno --\n${blocks.join("")}ONTOLOGY Z\nEND ONTOLOGY\n`,
        { eol },
      );
      const edgesByBlock = concepts.map(({ name, parents, chains }) =>
        [...parents.map((parent) => [name, parent]), ...chains].flatMap((chain) =>
          chain.slice(1).map((parent, index) => chain[index] + parent)
        )
      );
      const ancestors = new Set([parent]);
      for (const code of ancestors) {
        for (const [from, to] of edgesByBlock.flat()) if (from === code) ancestors.add(to);
      }
      const move = () => moveConcepts(fixture.project, codes, parent);
      if (codes.some((code) => ancestors.has(code))) return assert.throws(move, /lies below it/);

      const changedIndices = applyAndCompare(fixture, move(), ({ codebook }) => codebook.files[0]);
      const isMoved = ([child]) => codes.includes(child);
      assert.deepEqual(
        new Set(
          fixture.project.codebook.graph.edges.map(({ child, parent }) => (child + parent).toUpperCase()),
        ),
        new Set([
          ...edgesByBlock.flat().filter((edge) => !isMoved(edge)),
          ...codes.map((code) => code + parent),
        ]),
      );
      edgesByBlock.forEach((edges, index) => {
        const statesOldParent = edges.some((edge) => isMoved(edge) && edge[1] !== parent);
        // A moved code's own block changes only if no other block states its new parent.
        if (statesOldParent || !codes.includes(CODES[index])) {
          assert.equal(changedIndices.includes(index), statesOldParent);
        }
      });
      assert.deepEqual(move(), []);
    },
  );
  fc.assert(property, PARAMETERS);
});
