import assert from "node:assert/strict";
import fc from "npm:fast-check@4.3.0";
import { exportParsedJson } from "../../testdata/support/exports.ts";
import { createMemoryFixture } from "../../testdata/support/fixture.ts";
import {
  buildConceptFixture,
  buildRoleFixture,
  buildSourceFixture,
} from "../../testdata/support/hierarchies.ts";
import { SynesisError } from "../base/errors.ts";
import { join } from "../base/paths.ts";
import { Workspace } from "../workspace/workspace.ts";
import { resolveAttribute } from "./attributes.ts";
import { countItemsAndSources } from "./frequencies.ts";
import { compileFilter, queryItems } from "./query.ts";
import { buildFrequencyTable } from "./table.ts";

const example = new Workspace().getProject(join(import.meta.dirname!, "../../testdata/example/gardens.synp"));
const getAttribute = (project, text) => resolveAttribute(project, { text, start: 0, end: 0 });

// The expected counts are computed naively from the JSON export only.
const exported = await exportParsedJson(example);
const records = exported.corpus.map(({ source_ref, data }) => ({
  ...data,
  source: source_ref,
  garden: exported.bibliography[source_ref.slice(1)].garden,
  chain: data.chain ?? [],
  codes: [...new Set([data.code, (data.chain ?? []).map(({ from, to }) => [from, to])].flat(3))],
}));
const countRecords = (selectedRecords) => ({
  items: selectedRecords.length,
  sources: new Set(selectedRecords.map(({ source }) => source)).size,
});
const DESCENDANTS = {
  Social_Cohesion: ["Trust", "Belonging", "Mutual_Aid", "Knowledge_Sharing"],
  Mutual_Aid: ["Knowledge_Sharing"],
  Barriers: ["Time_Pressure", "Water_Shortage", "Insecure_Tenure"],
};
const createSubtreePredicate = (code) => (other) =>
  other === code || (DESCENDANTS[code] ?? []).includes(other);

const ROW_GETTERS = {
  codes: ({ codes }) => codes,
  cooccurrence: ({ codes }) => codes.flatMap((a) => codes.filter((b) => a < b).map((b) => `${a} ${b}`)),
  relations: ({ chain }) => chain.map(({ from, relation, to }) => `${from} ${relation} ${to}`),
};

function computeExpectedCounts(kind, selectedRecords) {
  const names = new Set(selectedRecords.flatMap(ROW_GETTERS[kind]));
  return new Map(
    [...names].map((
      name,
    ) => [name, countRecords(selectedRecords.filter((record) => ROW_GETTERS[kind](record).includes(name)))]),
  );
}

const toCountMap = (rows) =>
  new Map(
    rows.filter(({ items }) => items > 0).map((
      { names, items, sources },
    ) => [names.join(" "), { items, sources }]),
  );

const createMappedArbitrary = (values, mapValue) => fc.constantFrom(...new Set(values)).map(mapValue);
const codeArbitrary = fc.constantFrom(...new Set(records.flatMap(({ codes }) => codes)));

/** An expression and its predicate on one record. */
const { conditionArbitrary } = fc.letrec((tie) => ({
  conditionArbitrary: fc.oneof(
    { maxDepth: 4 },
    codeArbitrary.map((name) => [name, (record) => record.codes.some(createSubtreePredicate(name))]),
    createMappedArbitrary(
      records.map((record) => record.source),
      (key) => [key, (record) => record.source === key],
    ),
    createMappedArbitrary(
      records.map((record) => record.garden),
      (name) => [`garden = ${name}`, (record) => record.garden === name],
    ),
    createMappedArbitrary([1, 2, 3], (tone) => [`tone >= ${tone}`, (record) => record.tone >= tone]),
    createMappedArbitrary(
      ["Rewards", "Obstacles"],
      (topic) => [`topic = ${topic}`, (record) => [record.topic].flat().includes(topic)],
    ),
    createMappedArbitrary(
      ["plot", "year"],
      (word) => [`"${word}"`, (record) => record.quote.toLowerCase().includes(word)],
    ),
    fc.tuple(codeArbitrary, codeArbitrary).map(([a, b]) => [
      `${a} -> * -> ${b}`,
      (record) =>
        record.chain.some(({ from, to }) => createSubtreePredicate(a)(from) && createSubtreePredicate(b)(to)),
    ]),
    tie("conditionArbitrary").map(([text, predicate]) => [`not ${text}`, (record) => !predicate(record)]),
    fc.tuple(tie("conditionArbitrary"), tie("conditionArbitrary")).chain(([[a, first], [b, second]]) =>
      fc.constantFrom(
        [`(${a} and ${b})`, (record) => first(record) && second(record)],
        [`(${a} or ${b})`, (record) => first(record) || second(record)],
      )
    ),
  ),
}));

Deno.test("queryItems() and buildFrequencyTable() equal a naive count over the JSON export", () => {
  fc.assert(
    fc.property(
      conditionArbitrary,
      fc.constantFrom(...Object.keys(ROW_GETTERS)),
      ([expression, predicate], kind) => {
        const items = queryItems(example, expression);
        const matchingRecords = records.filter(predicate);
        assert.deepEqual(countItemsAndSources(items), countRecords(matchingRecords));

        const table = buildFrequencyTable(example, kind, {
          where: compileFilter(example, expression),
          by: getAttribute(example, "garden"),
        });
        assert.deepEqual(toCountMap(table.rows), computeExpectedCounts(kind, matchingRecords));
        for (const group of table.breakdown.groups) {
          const groupRows = table.rows.flatMap(table.breakdown.getGroupRows).filter((groupRow) =>
            groupRow.group === group
          );
          const groupRecords = matchingRecords.filter(({ garden }) => garden === group.value);
          assert.deepEqual(
            toCountMap(groupRows.map(({ groupRow }) => groupRow)),
            computeExpectedCounts(kind, groupRecords),
          );
        }
        for (const { names, withDescendants } of kind === "codes" ? table.rows : []) {
          assert.deepEqual(
            withDescendants,
            countRecords(matchingRecords.filter(({ codes }) => codes.some(createSubtreePredicate(names[0])))),
          );
        }
      },
    ),
    { seed: 9, numRuns: 300 },
  );
});

Deno.test("buildFrequencyTable() deduplicates aliases, repeated codes and sources with non-adjacent items", () => {
  const { project } = createMemoryFixture(
    buildRoleFixture([buildConceptFixture("Bicycle"), buildConceptFixture("Bike", "use: Bicycle")], [
      buildSourceFixture("ana", "code: Bike, bicycle, Rain, Rain"),
      buildSourceFixture("rui", "code: Bike"),
      "ITEM @ANA\n    code: rain, Bicycle\nEND ITEM\n",
    ]),
  );
  const getRows = (kind) => Object.fromEntries(toCountMap(buildFrequencyTable(project, kind).rows));
  assert.deepEqual(getRows("codes"), { Bicycle: { items: 3, sources: 2 }, Rain: { items: 2, sources: 1 } });
  assert.deepEqual(getRows("cooccurrence"), { "Bicycle Rain": { items: 2, sources: 1 } });
});

Deno.test("groups are sorted in template or ascending order, with the group without a value last", () => {
  const { project } = createMemoryFixture(
    `-- a.syn --\n${
      buildSourceFixture(
        "ana",
        "season: Autumn\nmemo: 10",
        "season: Spring\nmemo: 9",
        "memo: __proto__",
        "memo: Água\nmemo: água",
      )
    }`,
  );
  const formatGroups = (field) =>
    buildFrequencyTable(project, "codes", { by: getAttribute(project, field) }).breakdown.groups.map((
      group,
    ) => `${group.value} ${group.items}`);
  assert.deepEqual(formatGroups("season"), ["Spring 1", "Autumn 1", "undefined 2"]);
  assert.deepEqual(formatGroups("memo"), ["9 1", "10 1", "__proto__ 1", "Água 1"]);
});

Deno.test("buildFrequencyTable() throws if the pair count exceeds MAX_PAIR_COUNT", () => {
  const codes = Array.from({ length: 5000 }, (_, index) => `c${index}`);
  const { project } = createMemoryFixture(
    `-- a.syn --\n${buildSourceFixture("ana", `code: ${codes.join(", ")}`)}`,
  );
  assert.throws(() => buildFrequencyTable(project, "cooccurrence"), SynesisError);
});
