import assert from "node:assert/strict";
import { formatDataValues, getKeyAtPath, getValueAtPath, parseRecord } from "./dataset.ts";

function parseValidRecord(toml: string) {
  const result = parseRecord(toml);
  assert.ok("record" in result, JSON.stringify("error" in result && result.error));
  return result.record;
}

function getTextsAtPath(toml: string, path: string) {
  const value = getValueAtPath(parseValidRecord(toml), path);
  return value === undefined ? undefined : formatDataValues(value);
}

Deno.test("parseRecord() preserves value types, and the notation of dates and non-finite numbers", () => {
  assert.deepEqual(
    getValueAtPath(parseValidRecord("a = [0, false, 1.5, 9007199254740993, nan, -inf]"), "a"),
    [0, false, 1.5, 9007199254740993n, "nan", "-inf"],
  );
  const dates = [
    "2018-04-01",
    "07:32:00.123456",
    "2018-04-01T07:32:00Z",
    "2018-04-01T07:32:00",
    "2018-04-01T07:32:00.25-03:00",
  ];
  assert.deepEqual(getTextsAtPath(`a = [${dates}]`, "a"), dates);
});

Deno.test("getValueAtPath() returns undefined for whitespace, an empty array or an unresolved path", () => {
  const record = parseValidRecord('blank = " "\nnone = []\nzero = 0\nno = false\n[[crops]]\nkg = 1');
  const paths = [
    "blank",
    "none",
    "zero.x",
    "crops.kg",
    "crops[kg=1].kg",
    "crops[kg=2]",
    "crops[",
    "",
    "constructor",
  ];
  for (const path of [...paths, "zero[a=1]", "crops[kg>0]"]) {
    assert.equal(getValueAtPath(record, path), undefined, path);
  }
  assert.equal(getValueAtPath(record, "zero"), 0);
  assert.equal(getValueAtPath(record, "no"), false);
});

Deno.test("getValueAtPath() filters an array of tables by a path predicate", () => {
  const record = parseValidRecord(`plot.crops = [
    { id = " a ", kg = 2.0, sold = true, day = 2021-05-01 },
    { id = "b", kg = "10", sold = false, day = 2020-05-01 },
    { id = "c" }, 7]`);
  const selectIds = (predicate: string) =>
    (getValueAtPath(record, `plot.crops[${predicate}]`) as Map<string, string>[]).map((crop) =>
      getKeyAtPath(crop, "id")
    ).join(
      "",
    );
  assert.deepEqual(
    ["id = a", "sold=TRUE", "sold=false", "kg>=1.5", "kg<=9", "kg=2.0", "day>=2021-01-01", "id>=b"].map(
      selectIds,
    ),
    ["a", "a", "b", "ab", "a", "a", "a", "bc"],
  );
});

Deno.test("getKeyAtPath() returns trimmed text for scalars only", () => {
  const record = parseValidRecord('\uFEFFa = " Rosa "\r\nb = 2041\rc = ["x"]\n__proto__.d = 1');
  assert.deepEqual(
    ["a", "b", "c", "__proto__", "__proto__.d"].map((path) => getKeyAtPath(record, path)),
    ["Rosa", "2041", undefined, undefined, "1"],
  );
});

Deno.test("formatDataValues() formats tables and nested arrays as compact JSON", () => {
  assert.deepEqual(getTextsAtPath(`a = ["é", true, [1, "x"], { n = 9007199254740993, t = 'q"' }]`, "a"), [
    "é",
    "true",
    '[1,"x"]',
    '{"n":9007199254740993,"t":"q\\""}',
  ]);
});

Deno.test("parseRecord() returns a single-line error for invalid or too deeply nested TOML", () => {
  assert.match((parseRecord("a = 2021-02-30") as { error: string }).error, /^line 1: /);
  assert.match((parseRecord("a = 1\n[plot") as { error: string }).error, /^line 2: [^\n]+$/);
  assert.deepEqual(parseRecord("a.".repeat(50_000) + "a = 1"), {
    error: "tables are nested more than 100 deep",
  });
});
