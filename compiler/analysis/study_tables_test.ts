import assert from "node:assert/strict";
import { createMemoryFixture } from "../../testdata/support/fixture.ts";
import { PLACEHOLDER } from "../syntax/keywords.ts";
import { parseList } from "../syntax/query.ts";
import { resolveGrouping } from "./bands.ts";
import { computeMatrix } from "./matrix.ts";
import { compileFilter, queryItems } from "./query.ts";
import { computeSaturation } from "./saturation.ts";
import { resolveShownFields } from "./shown_fields.ts";
import { computeSourceTable } from "./source_table.ts";
import { buildFrequencyTable } from "./table.ts";
import { toTableData } from "./table_data.ts";

/** Each line is a block: its header and its fields, separated by `|`. */
const ANNOTATIONS = `
SOURCE @p10|age: 60|day: 2024-01-05|visit: 5/1/2024
ITEM @p10|code: A, B|chain: A -> C|memo: first|chain: B -> D|memo: second
ITEM @p10|code: A
SOURCE @p2|age: 39.5|day: 2023-12-31
ITEM @p2|code: D, E
SOURCE @p3|age: unknown
ITEM @p3|code: ${PLACEHOLDER}
SOURCE @p4|age: 40`.trim().split("\n").map((line) => {
  const [header, ...fields] = line.split("|");
  return `${[header, ...fields].join("\n    ")}\nEND ${header.split(" ")[0]}\n`;
}).join("");

const { project } = createMemoryFixture(`-- t.synt --
SOURCE FIELDS
    OPTIONAL age, day, visit
END SOURCE FIELDS
ITEM FIELDS
    OPTIONAL code
    OPTIONAL BUNDLE chain, memo
END ITEM FIELDS
FIELD age TYPE TEXT SCOPE SOURCE END FIELD
FIELD day TYPE DATE SCOPE SOURCE END FIELD
FIELD visit TYPE TEXT SCOPE SOURCE END FIELD
FIELD code TYPE CODE END FIELD
FIELD chain TYPE CHAIN ARITY >= 2 END FIELD
FIELD memo TYPE MEMO END FIELD
-- a.syn --
${ANNOTATIONS}`);

const getField = (text) => resolveGrouping(project, text);
const formatRows = ({ rows }) => rows.map((row) => Object.values(row).join(" ").trim());

Deno.test("computeSaturation() counts each code as new once, and omits sources without items", () => {
  assert.deepEqual(formatRows(computeSaturation(project, { percent: true })), [
    "p10 2 4 4 4 80 A,B,C,D",
    "p2 1 2 1 5 100 E",
    "p3 1 0 0 5 100",
  ]);
});

Deno.test("computeSaturation() sorts by date, number or natural order, with missing values last", () => {
  const getSources = (field) =>
    computeSaturation(project, { order: getField(field) }).rows.map(({ source }) => source).join();
  assert.deepEqual(["day", "age", "source"].map(getSources), ["p2,p10,p3", "p2,p10,p3", "p2,p3,p10"]);
  assert.throws(() => getSources("memo"), /SCOPE SOURCE/);
  assert.throws(() => getSources("visit"), /`5\/1\/2024` in `visit` cannot be sorted/);
});

Deno.test("a band includes its lower limit, and an incomparable value is its own group", () => {
  assert.deepEqual(formatRows(computeSourceTable(project, { by: getField("age:40, 60") })), [
    "<40 1 1 2",
    "40–<60 0 1 0",
    "≥60 2 1 4",
    "unknown 1 1 0",
  ]);
  assert.deepEqual(formatRows(computeSourceTable(project, { by: getField("day:2024"), percent: true })), [
    "<2024 1 1 25 25 2",
    "≥2024 2 1 50 25 4",
    "1 2 25 50 0",
  ]);
});

Deno.test("resolveGrouping() rejects limits that are missing, incomparable or not ascending", () => {
  for (const text of ["age:", "age:40,", "age:old", "memo:1"]) {
    assert.throws(() => getField(text), /in order/);
  }
  for (const text of ["age:60,40", "age:40,40"]) assert.throws(() => getField(text), /is not above/);
});

Deno.test("computeSourceTable() counts a source without items only if the filter accepts it", () => {
  const getSources = (where) =>
    computeSourceTable(project, { where: compileFilter(project, where) }).rows.map(({ value }) => value);
  assert.deepEqual(getSources("age >= 40"), ["p10", "p4"]);
  assert.deepEqual(getSources("D"), ["p10", "p2"]);
});

Deno.test("percentages are of the group's totals", () => {
  const { rows } = toTableData(
    buildFrequencyTable(project, "codes", { by: getField("age:50"), percent: true }),
  );
  const { itemsPercent, sourcesPercent, groups } = rows.find(({ code }) => code === "D");
  assert.deepEqual([itemsPercent, sourcesPercent], [50, 66.7]);
  assert.deepEqual(groups.map(({ value, itemsPercent }) => [value, itemsPercent]), [["<50", 100], [
    "≥50",
    50,
  ]]);
});

Deno.test("computeMatrix() lists a bundled memo only under its own chain's codes and the unbundled codes", () => {
  const { codes, rows: [{ cells }] } = computeMatrix(project, { cell: getField("memo") });
  assert.deepEqual(codes, ["D", "A", "B", "C", "E"]);
  assert.deepEqual(cells.map(({ code, items, values }) => `${code} ${items} ${values}`), [
    "D 1 second",
    "A 2 first,second",
    "B 1 first,second",
    "C 1 first",
  ]);
  assert.throws(() => computeMatrix(project, { cell: getField("age") }), /SCOPE ITEM/);
});

Deno.test("has() matches a value of any scope, but not a placeholder", () => {
  const getSources = (expression) => queryItems(project, expression).map(({ name }) => name).join();
  assert.deepEqual(["not has(code)", "HAS( memo )", "has(day) and not has(chain)"].map(getSources), [
    "p3",
    "p10",
    "p10,p2",
  ]);
  assert.throws(() => getSources("has(mem)"), /no field `mem`/);
  for (const text of ["has()", "has(memo", "has(a b)"]) assert.throws(() => getSources(text), /one field/);
});

Deno.test("resolveShownFields() returns each bundle occurrence once, with its partners", () => {
  const { names, getValues } = resolveShownFields(project, parseList("memo, age,chain"));
  assert.deepEqual(names, ["chain", "memo", "age"]);
  assert.deepEqual(getValues(project.items[0]), [
    { chain: "A -> C", memo: "first" },
    { chain: "B -> D", memo: "second" },
    { age: "60" },
  ]);
});
