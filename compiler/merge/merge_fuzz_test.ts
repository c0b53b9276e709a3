import assert from "node:assert/strict";
import { applyTextMutation, fc, getFuzzParameters, mutation } from "../../testdata/support/mutations.ts";
import { formatExcerpt, joinBlocks, mergeVersions, TEAM_TEMPLATE } from "../../testdata/support/teams.ts";
import { findConflicts } from "../syntax/conflicts.ts";
import { splitBlockFile } from "./block_units.ts";
import { splitLines } from "./unit.ts";

/** Every value that an edit writes contains `token`, which names its block and its side. */
const EDITS = {
  keep: (block) => block,
  delete: () => undefined,
  addCode: (block, token) => ({ ...block, codes: [...block.codes, `C${token}`] }),
  replaceCode: (block, token) => ({ ...block, codes: block.codes.with(0, `C${token}`) }),
  setMemo: (block, token) => ({ ...block, memo: `M${token}` }),
  addTuple: (block, token) => ({ ...block, tuples: [token, ...block.tuples] }),
  replaceTuple: (block, token) => ({ ...block, tuples: block.tuples.with(-1, token) }),
  removeTuple: (block) => ({ ...block, tuples: block.tuples.slice(1) }),
  comment: (block, token) => ({ ...block, comment: `# N${token}` }),
  indent: (block) => ({ ...block, indentation: "\t" }),
};

function createBlock(id) {
  // Neighbours share a quotation, and differ in their coder.
  const number = parseInt(id);
  return {
    id,
    quotation: `Excerpt ${number >> 1}`,
    codes: [`C_${id}_a`, `C_${id}_b`],
    tuples: [`_${id}_a`, `_${id}_b`],
  };
}

function printBlock({ id, quotation, codes, tuples, memo, comment, indentation = "    " }) {
  const lines = [
    `coder: K_${id}_`,
    comment,
    `code: ${codes.join(", ")}`,
    memo && `memo: ${memo}\n        continued`,
    ...tuples.map((token) => `chain: A${token} -> B`),
    ...tuples.map((token) => `sign: S${token}`),
  ];
  return formatExcerpt(quotation, ...lines.filter(Boolean)).replace(/^ {4}/gm, indentation);
}

const printFile = (blocks, eol = "\n") => joinBlocks(...blocks.map(printBlock)).replaceAll("\n", eol);
const readSignatures = (text) =>
  splitBlockFile(text, TEAM_TEMPLATE).units.map(({ signature }) => signature).sort();
const findTokens = (text) => text.match(/[A-Z]_\w+/g) ?? [];

const change = fc.record({ edit: fc.constantFrom(...Object.keys(EDITS)), insertsBlock: fc.boolean() });
const scenario = fc.record({
  changes: fc.array(fc.record({ ours: change, theirs: change, owner: fc.constantFrom("ours", "theirs") }), {
    maxLength: 8,
  }),
  reversedSide: fc.constantFrom("ours", "theirs", "none"),
  crlfSide: fc.constantFrom("ours", "theirs", "none"),
});

/** Applies the changes of `sides`. If `isDisjoint`, only its owner edits a block. */
function applyChanges({ changes, reversedSide, crlfSide }, sides, isDisjoint) {
  const blocks = changes.flatMap((blockChanges, index) => {
    const editor = sides.find((side) => !isDisjoint || side === blockChanges.owner);
    const block = EDITS[editor ? blockChanges[editor].edit : "keep"](
      createBlock(`${index}`),
      `_${index}_${editor}`,
    );
    const insertedBlocks = sides.filter((side) => blockChanges[side].insertsBlock).map((side) => ({
      ...createBlock(`${index}${side}`),
      quotation: `New${index}`,
    }));
    return [...insertedBlocks, block ?? []].flat();
  });
  return printFile(
    sides.includes(reversedSide) ? blocks.reverse() : blocks,
    sides.includes(crlfSide) ? "\r\n" : "\n",
  );
}

const buildVersions = (scenario, isDisjoint) =>
  [[], ["ours"], ["theirs"]].map((sides) => applyChanges(scenario, sides, isDisjoint));

Deno.test("changes to different blocks merge without a conflict, to the same meaning in either order", () => {
  fc.assert(
    fc.property(scenario, (scenario) => {
      const [base, ours, theirs] = buildVersions(scenario, true);
      const expected = readSignatures(applyChanges(scenario, ["ours", "theirs"], true));
      for (
        const { text, conflictCount } of [
          mergeVersions(base, ours, theirs),
          mergeVersions(base, theirs, ours),
        ]
      ) {
        assert.equal(conflictCount, 0);
        assert.deepEqual(readSignatures(text), expected);
      }
    }),
    getFuzzParameters(300),
  );
});

Deno.test("no value is lost, moves to another block or leaves its bundle tuple", () => {
  fc.assert(
    fc.property(scenario, (scenario) => {
      const [base, ours, theirs] = buildVersions(scenario, false);
      const { text, conflictCount } = mergeVersions(base, ours, theirs);
      assert.equal(findConflicts(text).length, conflictCount);
      assert.equal(mergeVersions(base, theirs, ours).conflictCount, conflictCount);
      const [baseTokens, ourTokens, theirTokens, mergedTokens] = [base, ours, theirs, text].map((version) =>
        new Set(findTokens(version))
      );
      const expectedTokens = ourTokens.union(theirTokens).difference(baseTokens).union(
        ourTokens.intersection(theirTokens),
      );
      assert.deepEqual(expectedTokens.difference(mergedTokens), new Set());
      if (conflictCount === 0) assert.deepEqual(mergedTokens, expectedTokens);
      // Markers surround whole blocks, so the text parses without them.
      for (const unit of splitBlockFile(text.replace(/^[<=>]{7}.*\r?\n/gm, ""), TEAM_TEMPLATE).units) {
        assert.equal(new Set(findTokens(unit.text).map((token) => token.split("_")[1])).size, 1, unit.text);
        for (const [chain, sign] of unit.bundleOccurrences) {
          assert.equal(chain.text, `A${sign.text.slice(1)} -> B`);
        }
      }
    }),
    getFuzzParameters(300),
  );
});

const SAMPLES = {
  "a.syn": `\ufeff# Wave 1\r\n\r\n# First\n${printFile(["0", "1", "2"].map(createBlock))}\n\n# End`,
  "r.bib":
    "% Refs\n@string{j = {Journal}}\n\n@misc{a,\n  title = {One}, % note\n  journal = j\n}\n\n@book{b,\n  year = 2\n}\n",
};
const mutations = fc.array(mutation, { maxLength: 3 });
const mutate = (text, mutations) =>
  mutations.reduce((text, mutation) => applyTextMutation(text, mutation), text);

for (const [path, sample] of Object.entries(SAMPLES)) {
  Deno.test(`merging any text of ${path} with itself or with the base changes no byte`, () => {
    fc.assert(
      fc.property(mutations, (mutations) => {
        const text = mutate(sample, mutations);
        for (
          const versions of [[text, text, text], [sample, text, text], [sample, text, sample], [
            sample,
            sample,
            text,
          ]]
        ) {
          assert.equal(mergeVersions(...versions, { path }).text, text);
        }
      }),
      getFuzzParameters(100),
    );
  });

  Deno.test(`a merge of arbitrary edits of ${path} keeps the line that each side inserted`, () => {
    const side = fc.record({ mutations, lineIndex: fc.nat() });
    fc.assert(
      fc.property(side, side, (...sides) => {
        const [ours, theirs] = sides.map(({ mutations, lineIndex }, index) => {
          const lines = splitLines(mutate(sample, mutations));
          return lines.toSpliced(
            lineIndex % lines.length,
            0,
            `${path === "r.bib" ? "%" : "#"} Side${index}\n`,
          ).join("");
        });
        const { text } = mergeVersions(sample, ours, theirs, { path });
        assert(text.includes("Side0") && text.includes("Side1"), text);
      }),
      getFuzzParameters(300),
    );
  });
}
