import assert from "node:assert/strict";
import fc from "npm:fast-check@4.3.0";
import { createMemoryFixture } from "../../testdata/support/fixture.ts";
import { resolveAttribute } from "./attributes.ts";
import { compileFilter, queryItems } from "./query.ts";
import { buildFrequencyTable, type GroupRow } from "./table.ts";

const TEMPLATE = `
SOURCE FIELDS
    OPTIONAL BUNDLE role, employer
END SOURCE FIELDS
ITEM FIELDS
    OPTIONAL tag
    OPTIONAL BUNDLE chain, sign, status
    OPTIONAL BUNDLE code, coder
    OPTIONAL BUNDLE quote, speaker
END ITEM FIELDS
ONTOLOGY FIELDS
    OPTIONAL BUNDLE theory, stance
END ONTOLOGY FIELDS
FIELD tag TYPE CODE END FIELD
FIELD code TYPE CODE END FIELD
FIELD quote TYPE QUOTATION END FIELD
FIELD chain TYPE CHAIN ARITY >= 2 END FIELD
FIELD sign TYPE SCALE FORMAT [1..3] END FIELD
FIELD status TYPE SCALE FORMAT [1..3] END FIELD
FIELD coder TYPE TEXT END FIELD
FIELD speaker TYPE TEXT END FIELD
FIELD role TYPE TEXT SCOPE SOURCE END FIELD
FIELD employer TYPE TEXT SCOPE SOURCE END FIELD
FIELD theory TYPE TEXT SCOPE ONTOLOGY END FIELD
FIELD stance TYPE TEXT SCOPE ONTOLOGY END FIELD
`;
const CODES = ["A", "B", "C", "D"];

/** `|` separates the fields of a block. */
const formatBlock = (header, fields) =>
  `${header}\n${fields.split("|").map((field) => `    ${field}\n`).join("")}END ${header.split(" ")[0]}\n`;

function createProject(annotations) {
  const concepts = CODES.map((code) =>
    formatBlock(`ONTOLOGY ${code}`, code === "A" ? "theory: x|stance: for|theory: y|stance: against" : "")
  );
  return createMemoryFixture(
    `-- t.synt --\n${TEMPLATE}-- c.syno --\n${concepts.join("")}-- a.syn --\n${annotations}`,
  )
    .project;
}

/** Returns `"row group"` mapped to `[itemCount, sourceCount]`. */
function getCells(project, kind, where, by) {
  const table = buildFrequencyTable(project, kind, {
    where: where && compileFilter(project, where),
    by: by && resolveAttribute(project, { text: by, start: 0, end: 0 }),
  });
  const cells = table.rows.flatMap((row) =>
    table.breakdown?.getGroupRows(row) ?? { groupRow: row } as GroupRow
  );
  return Object.fromEntries(cells.map(({ group, groupRow: row }: GroupRow) => [
    [...row.names.filter((name) => name !== "IMPLICIT"), ...group ? [group.value] : []].join(" "),
    [row.items, row.sources],
  ]));
}

const project = createProject(
  formatBlock("SOURCE @ana", "role: nurse|employer: clinic|role: teacher|employer: school") +
    formatBlock("ITEM @ana", "chain: A -> B|sign: 1|status: 1|chain: C -> D|sign: 2|status: 2") +
    formatBlock("ITEM @ana", "code: A, B|coder: rui|coder: eva|quote: yes|speaker: p|quote: no|speaker: q"),
);
const findIndices = (expression) =>
  queryItems(project, expression).map((item) => project.items.indexOf(item));

Deno.test("queryItems() tests an `and` of different bundle members on one occurrence", () => {
  const cases = {
    "A -> B and sign = 1": [0],
    "A -> B and sign = 2": [],
    "A -> B and not sign = 2": [0],
    "A -> B and @ana and sign = 1 and status = 2": [],
    "not (A -> B and sign = 1) and @ana": [1],
    "A and sign = 2 or C and sign = 1": [],
    "A and coder = rui": [1],
    "A and coder = eva": [],
    '"yes" and speaker = p': [1],
    '"yes" and speaker = q': [],
    "role = nurse and employer = clinic": [0, 1],
    "role = nurse and employer = school": [],
    "theory = x and stance = for": [0, 1],
    "theory = x and stance = against": [],
    "theory = x and sign = 2": [],
  };
  for (const [expression, expected] of Object.entries(cases)) {
    assert.deepEqual(findIndices(expression), expected, expression);
  }
});

Deno.test("queryItems() tests conditions on the same bundle member on the whole item", () => {
  const cases = {
    "A and D": [0],
    "A and not D": [1],
    "not A": [],
    "sign = 1 and sign = 2": [0],
    "not sign = 1": [1],
  };
  for (const [expression, expected] of Object.entries(cases)) {
    assert.deepEqual(findIndices(expression), expected, expression);
    assert.deepEqual(findIndices(`${expression} or status = 3`), expected, expression);
  }
});

Deno.test("queryItems() does not overflow the stack on a long conjunction of bundle members", () => {
  assert.deepEqual(findIndices(`${"sign = 1 and (A and (".repeat(5000)}B${"))".repeat(5000)}`), [0]);
});

Deno.test("buildFrequencyTable() pairs each code of a list, and the members of a SOURCE bundle", () => {
  assert.deepEqual(getCells(project, "codes", '"yes"', "coder"), { "A rui": [1, 1], "B eva": [1, 1] });
  assert.deepEqual(getCells(project, "relations", "role = nurse", "employer"), {
    "A B clinic": [1, 1],
    "C D clinic": [1, 1],
  });
  assert.deepEqual(getCells(project, "relations", "A -> B"), { "A B": [1, 1], "C D": [1, 1] });
});

const codeArbitrary = fc.constantFrom(...CODES);
const levelArbitrary = fc.integer({ min: 1, max: 3 });
const itemsArbitrary = fc.array(
  fc.record({
    source: fc.constantFrom("ana", "rui"),
    tag: codeArbitrary,
    isInterleaved: fc.boolean(),
    links: fc.array(
      fc.record({ from: codeArbitrary, to: codeArbitrary, sign: levelArbitrary, status: levelArbitrary }),
      { minLength: 1, maxLength: 4 },
    ),
  }),
  { minLength: 1, maxLength: 6 },
);

/** An expression and its predicate on one link. */
const { conditionArbitrary } = fc.letrec((tie) => ({
  conditionArbitrary: fc.oneof(
    { maxDepth: 3 },
    codeArbitrary.map((code) => [code, (link) => [link.tag, link.from, link.to].includes(code)]),
    codeArbitrary.map((code) => [`${code} -> *`, (link) => link.from === code]),
    levelArbitrary.map((level) => [`sign = ${level}`, (link) => link.sign === level]),
    levelArbitrary.map((level) => [`status >= ${level}`, (link) => link.status >= level]),
    tie("conditionArbitrary").map(([text, predicate]) => [`not ${text}`, (link) => !predicate(link)]),
    fc.tuple(tie("conditionArbitrary"), tie("conditionArbitrary"), fc.boolean()).map((
      [left, right, isAnd],
    ) => [
      `(${left[0]} ${isAnd ? "and" : "or"} ${right[0]})`,
      (link) => isAnd ? left[1](link) && right[1](link) : left[1](link) || right[1](link),
    ]),
  ),
}));

function formatItem({ source, tag, isInterleaved, links }) {
  const rows = links.map((
    link,
  ) => [`chain: ${link.from} -> ${link.to}`, `sign: ${link.sign}`, `status: ${link.status}`]);
  const fields = isInterleaved ? rows.flat() : [2, 0, 1].flatMap((column) => rows.map((row) => row[column]));
  return formatBlock(`ITEM @${source}`, [`tag: ${tag}`, ...fields].join("|"));
}

const listCodes = (links) => [...new Set(links.flatMap(({ tag, from, to }) => [tag, from, to]))];
const ROW_GETTERS = {
  codes: listCodes,
  cooccurrence: (links) =>
    listCodes(links).flatMap((a, _, codes) => codes.filter((b) => a < b).map((b) => `${a} ${b}`)),
  relations: (links) => [...new Set(links.map(({ from, to }) => `${from} ${to}`))],
};

Deno.test("queryItems() and buildFrequencyTable() equal a naive count over bundle occurrences", () => {
  fc.assert(
    fc.property(
      itemsArbitrary,
      conditionArbitrary,
      levelArbitrary,
      (items, [expression, predicate], sign) => {
        const project = createProject(items.map(formatItem).join(""));
        const selectLinks = ({ tag, links }, sign) =>
          links.map((link) => ({ ...link, tag })).filter((link) => link.sign === sign && predicate(link));
        const countNaively = (kind, sign, suffix) => {
          const cells = items.flatMap((item) =>
            ROW_GETTERS[kind](selectLinks(item, sign)).map((row) => [row, item])
          );
          return Array.from(Map.groupBy(cells, ([row]) => row), ([row, group]) => [
            row + suffix,
            [group.length, new Set(group.map(([, item]) => item.source)).size],
          ]);
        };

        const where = `${expression} and sign = ${sign}`;
        assert.deepEqual(
          queryItems(project, `${where} and * -> *`).map((item) => project.items.indexOf(item)),
          items.flatMap((item, index) => selectLinks(item, sign).length > 0 ? [index] : []),
        );
        for (const kind of Object.keys(ROW_GETTERS)) {
          assert.deepEqual(getCells(project, kind, where), Object.fromEntries(countNaively(kind, sign, "")));
          assert.deepEqual(
            getCells(project, kind, expression, "sign"),
            Object.fromEntries([1, 2, 3].flatMap((sign) => countNaively(kind, sign, ` ${sign}`))),
          );
        }
      },
    ),
    { seed: 14, numRuns: 300 },
  );
});
