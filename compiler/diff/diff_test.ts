import assert from "node:assert/strict";
import { fc, getFuzzParameters } from "../../testdata/support/mutations.ts";
import {
  formatBlock,
  formatConcept,
  formatExcerpt,
  joinBlocks,
  TEAM_FILES,
} from "../../testdata/support/teams.ts";
import { createDiskFixture } from "../../testdata/support/fixture.ts";
import { diffProjects, openProject } from "../mod.ts";

const ITEMS = [
  formatExcerpt(
    "We used all our savings.",
    "code: Money, Burden",
    "chain: Money -> Joy",
    "sign: Positive",
    "chain: Burden -> Joy",
    "sign: Negative",
  ),
  formatExcerpt("I am proud of him.", "code: Pride", "coder: Ana", "memo: Said twice."),
  formatExcerpt("When he laughs.", "code: Joy, Pride"),
];
const FILES = { ...TEAM_FILES, "a.syn": joinBlocks(TEAM_FILES["a.syn"], ...ITEMS) };

const createVersions = (newFiles = {}) =>
  createDiskFixture([
    ...Object.entries(FILES).map(([name, text]) => [`old/${name}`, text]),
    ...Object.entries({ ...FILES, ...newFiles }).map(([name, text]) => [`new/${name}`, text]),
  ]);

/** Lists the changes, one per line. */
function summarizeDiff({ excerpts, sources, concepts, counts }) {
  const lines = Object.entries({ excerpt: excerpts, source: sources, concept: concepts }).flatMap((
    [group, lists],
  ) =>
    Object.entries(lists).flatMap(([kind, list]) =>
      list.map(({ quotation, name, from = [], changes }) =>
        [
          `${group} ${kind}: ${[...from, quotation ?? name].join(" > ")}`,
          ...changes.map(({ field, removed, added }) => `${field} -[${removed}] +[${added}]`),
        ].join("; ")
      )
    )
  );
  return [...lines, ...counts.map((count) => `${count.code}: ${count.old} > ${count.new}`)];
}

async function summarizeChange(newFiles, refactor = async (_project) => {}) {
  using disk = createVersions(newFiles);
  await refactor(await openProject(disk.path("new")));
  return summarizeDiff(await diffProjects(disk.path("old"), disk.path("new")));
}

const replaceIn = (name, pattern, replacement) => ({ [name]: FILES[name].replace(pattern, replacement) });

/** Each case is the changed files and the expected summary. */
const CASES = {
  "added and removed excerpts": [
    replaceIn("a.syn", ITEMS[2], formatExcerpt("The rent is due.", "code: Money")),
    [
      "excerpt added: The rent is due.",
      "excerpt removed: When he laughs.",
      "Joy: 2 > 1",
      "Money: 1 > 2",
      "Pride: 2 > 1",
    ],
  ],
  "a recoded excerpt": [
    replaceIn("a.syn", "code: Pride", "code: Joy"),
    ["excerpt recoded: I am proud of him.; code -[Pride] +[Joy]", "Joy: 2 > 3", "Pride: 2 > 1"],
  ],
  "a corrected quotation as an edit": [
    replaceIn("a.syn", "am proud", "am so proud"),
    ["excerpt edited: I am so proud of him.; quote -[I am proud of him.] +[I am so proud of him.]"],
  ],
  "another coder's item as another excerpt": [
    replaceIn("a.syn", "Ana", "Rui"),
    ["excerpt added: I am proud of him.", "excerpt removed: I am proud of him."],
  ],
  "values that changed tuples in a bundle": [
    replaceIn("a.syn", /Positive([^]*)Negative/, "Negative$1Positive"),
    ["excerpt recoded: We used all our savings.; chain + sign -[Money -> Joy | Positive,Burden -> Joy | Negative] +[Money -> Joy | Negative,Burden -> Joy | Positive]"],
  ],
  "a moved and redefined concept, and a new one": [
    replaceIn(
      "c.syno",
      formatConcept("Pride"),
      formatConcept("Pride", "description: Esteem.", "broader: Joy") + formatConcept("Hope"),
    ),
    [
      "concept added: Hope; description -[] +[About Hope.]",
      "concept moved: Pride; broader -[] +[Joy]",
      "concept redefined: Pride; description -[About Pride.] +[Esteem.]",
    ],
  ],
  "a rename with a new definition, from the excerpts": [
    { ...replaceIn("a.syn", /Pride/g, "Esteem"), ...replaceIn("c.syno", /Pride/g, "Esteem") },
    [
      "concept renamed: Pride > Esteem",
      "concept redefined: Esteem; description -[About Pride.] +[About Esteem.]",
    ],
  ],
  "a merge by hand, from the excerpts": [
    { ...replaceIn("a.syn", /(?:Joy, )?Pride/g, "Joy"), ...replaceIn("c.syno", formatConcept("Pride"), "") },
    ["concept merged: Pride > Joy", "Pride: 2 > 0", "Joy: 2 > 3"],
  ],
};

for (const [name, [files, expected]] of Object.entries(CASES)) {
  Deno.test(`diffProjects() reports ${name}`, async () =>
    assert.deepEqual(await summarizeChange(files), expected));
}

Deno.test("diffProjects() reports a rename or a merge once, and not for each excerpt", async () => {
  assert.deepEqual(await summarizeChange({}, (project) => project.rename("Money", "Cost")), [
    "concept renamed: Money > Cost",
  ]);
  assert.deepEqual(await summarizeChange({}, (project) => project.rename("p1", "p2")), [
    "source renamed: p1 > p2",
  ]);
  assert.deepEqual(await summarizeChange({}, (project) => project.merge(["Money", "Burden"], "Cost")), [
    "concept merged: Money > Burden > Cost",
    "Burden: 1 > 0",
    "Cost: 0 > 1",
    "Money: 1 > 0",
  ]);
});

Deno.test("the diff of a project and its formatted, reordered copy is empty", async () => {
  const shuffle = (list) => fc.shuffledSubarray(list, { minLength: list.length });
  const layout = fc.record({
    items: shuffle(ITEMS),
    indentation: fc.constantFrom(" ", "\t", "      "),
    eol: fc.constantFrom("\n", "\r\n"),
    comma: fc.constantFrom(",", " ,  "),
    wrapsQuotations: fc.boolean(),
    isFormatted: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(layout, async ({ items, indentation, eol, comma, wrapsQuotations, isFormatted }) => {
      const text = joinBlocks(...items, "# Moved\n" + formatBlock("SOURCE @p1"))
        .replace(/(\w+), (\w+)/g, `$2${comma}$1`)
        .replace(/( +quote: .*\n)( +code: .*\n)/g, "$2$1")
        .replace(/(quote: \w+) /g, wrapsQuotations ? "$1\n        " : "$&")
        .replaceAll("    ", indentation).replaceAll("\n", eol);
      assert.deepEqual(
        await summarizeChange({ "a.syn": text }, (project) => isFormatted && project.format()),
        [],
      );
    }),
    getFuzzParameters(25),
  );
});

Deno.test("diffProjects() rejects a side with a syntax error unless force is set", async () => {
  using disk = createVersions(replaceIn("a.syn", "END ITEM", ""));
  const paths = [disk.path("old"), disk.path("new")];
  await assert.rejects(diffProjects(...paths), { code: "unreliable-data", message: /a\.syn:4/ });
  assert.equal((await diffProjects(...paths, { force: true })).warnings.length, 1);
  await assert.rejects(diffProjects(paths[0], disk.path("new/a.syn")), { code: "invalid-argument" });
});

Deno.test("diffProjects() resolves a file outside a project with the template of the other file", async () => {
  using disk = createVersions();
  disk.write("copy.syn", FILES["a.syn"].replace("Money -> Joy", "Money -> Pride"));
  const diff = await diffProjects(disk.path("copy.syn"), disk.path("new/a.syn"));
  assert.deepEqual([diff.isPartial, diff.warnings], [true, []]);
  assert.deepEqual(summarizeDiff(diff), [
    "excerpt recoded: We used all our savings.; chain -[Money -> Pride] +[Money -> Joy]",
    "Pride: 3 > 2",
  ]);
});
