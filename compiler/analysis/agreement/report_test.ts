import assert from "node:assert/strict";
import { createFileSystem, printItem, printStudy, TEMPLATE } from "../../../testdata/support/agreement.ts";
import { ROOT } from "../../../testdata/support/fixture.ts";
import { join } from "../../base/paths.ts";
import { measureAgreement } from "../../mod.ts";

/** Compares the `coder` values of one project. */
function measureItems(items, options = {}, files = {}) {
  return measureAgreement([ROOT], {
    fileSystem: createFileSystem({ "": printStudy(items, files) }),
    ...options,
  });
}

function measureProjects(projects, options = {}) {
  const paths = Object.keys(projects).map((name) => join(ROOT, name));
  return measureAgreement(paths, { fileSystem: createFileSystem(projects), ...options });
}

/** Prints one item for each character of each row, except for a `.`. */
function printRatings(rows, toFields) {
  return rows.flatMap((row, coder) =>
    [...row].flatMap((value, unit) =>
      value === "." ? [] : printItem({ quote: `Passage ${unit}`, coder: `c${coder}`, ...toFields(value) })
    )
  );
}

function assertRounded(actual, expected) {
  assert.deepEqual(
    Object.fromEntries(Object.keys(expected).map((name) => [name, actual[name] && +actual[name].toFixed(4)])),
    expected,
  );
}

const printPair = (quote, ana, bo, source = "s") => [
  printItem({ quote, coder: "Ana", ...ana }, source),
  printItem({ quote, coder: "Bo", ...bo }, source),
];

Deno.test("Cohen's 1960 table gives kappa 0.4915", async () => {
  const cells = [[88, 14, 18], [10, 40, 10], [2, 6, 12]].flatMap((row, first) =>
    row.flatMap((count, second) => Array(count).fill([first, second]))
  );
  const rows = [0, 1].map((coder) => cells.map((cell) => cell[coder]).join(""));
  const { fields } = await measureItems(printRatings(rows, (value) => ({ kind: `K${+value + 1}` })));
  assertRounded(fields[0], { units: 200, percent: 70, kappa: 0.4915 });
});

Deno.test("Krippendorff's binary example gives 60%, alpha 0.0952 and kappa 0.0909", async () => {
  const report = await measureItems(
    printRatings(["1100000000", "0110010100"], (value) => +value ? { code: "A" } : {}),
  );
  const expected = {
    both: 1,
    only_first: 1,
    only_second: 3,
    neither: 5,
    percent: 60,
    alpha: 0.0952,
    kappa: 0.0909,
  };
  assertRounded(report.codes[0], expected);
  assertRounded(report.overall, expected);
  assert.deepEqual(
    report.disagreements.map(({ text }) => text),
    [0, 2, 5, 7].map((unit) => `Passage ${unit}`),
  );
});

Deno.test("Krippendorff's four coders with missing values give the published alpha at each level", async () => {
  const rows = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."];
  const { fields } = await measureItems(
    printRatings(rows, (value) => ({ kind: `K${value}`, rank: value, score: value })),
  );
  assert.deepEqual(fields.map(({ level, kappa, alpha }) => [level, kappa, +alpha.toFixed(4)]), [
    ["nominal", null, 0.7434],
    ["ordinal", null, 0.8154],
    ["interval", null, 0.8491],
  ]);
  assertRounded(fields[2].alpha_by_level, {
    nominal: 0.7434,
    ordinal: 0.8154,
    interval: 0.8491,
    ratio: 0.7974,
  });
});

Deno.test("Krippendorff's 24 positions give kappa 0.3846 and alpha 0.3286 by character", async () => {
  const text = "abcdefghijklmnopqrstuvwx";
  const items = [["A", 2, 10], ["A", 14, 20], ["B", 4, 8], ["B", 15, 17]]
    .map(([coder, start, end]) => printItem({ quote: text.slice(start, end), coder, code: "A" }));
  const report = await measureItems(items, { unit: "character" }, { "transcripts/s.txt": text });
  assertRounded(report.overall, { both: 6, only_first: 8, neither: 10, kappa: 0.3846, alpha: 0.3286 });
  assert.deepEqual(report.disagreements.map(({ text }) => text), ["cd", "ij", "o", "rst"]);
});

Deno.test("kappa and alpha are null if nothing varies", async () => {
  const { codes, fields } = await measureItems(printRatings(["11", "11"], (score) => ({ code: "A", score })));
  for (const row of [codes[0], fields[0]]) assertRounded(row, { percent: 100, kappa: null, alpha: null });
});

Deno.test("excerpts match across order, whitespace and Unicode form, and codes across case and aliases", async () => {
  const report = await measureProjects({
    ana: printStudy([
      printItem({ quote: "O café é\n      bom", code: "A" }),
      printItem({ quote: "Two", code: "B" }),
    ]),
    bo: printStudy([
      printItem({ quote: "Two", code: "b" }),
      printItem({ quote: "O  café\u00a0é bom".normalize("NFD"), code: "Old" }),
      printItem({ quote: "Extra", code: "B" }),
      printItem({ quote: "Two", code: "B" }, "other"),
    ]),
  });
  assertRounded(report.overall, { both: 2, neither: 2, kappa: 1 });
  assert.deepEqual(
    report.unmatched.map(({ source, text, line, source_shared }) => [source, text, line, source_shared]),
    [
      ["s", "Extra", 9, true],
      ["other", "Two", 13, false],
    ],
  );
});

Deno.test("a disagreement has each coder's line, codes, links and values", async () => {
  const { disagreements, links } = await measureItems(
    printPair("One", { chain: "A -> HELPS -> B", sign: "Plus", rank: 1 }, { code: "A", rank: 2 }),
  );
  const [{ codings, ...differences }] = disagreements;
  assert.deepEqual(differences, {
    source: "s",
    text: "One",
    codes: ["B"],
    links: ["A -> HELPS -> B"],
    fields: [{ field: "rank", values: [["R1"], ["R2"]] }],
  });
  assert.deepEqual(codings.map(({ coder, line, codes }) => [coder, line, codes]), [["Ana", 1, ["A", "B"]], [
    "Bo",
    8,
    ["A"],
  ]]);
  assert.deepEqual(links.map(({ link, only_first }) => [link, only_first]), [["A -> HELPS -> B", 1]]);
});

Deno.test("a bundled value is compared with the value of the same chain, in any order", async () => {
  const printChains = (coder, ...bundles) =>
    printItem({
      quote: "One",
      coder,
      chain: bundles.map(([chain]) => chain),
      sign: bundles.map(([, sign]) => sign),
    });
  const { fields, disagreements } = await measureItems([
    printChains("Ana", ["A -> HELPS -> B", "Plus"], ["B -> HELPS -> A", "Minus"]),
    printChains("Bo", ["B -> HELPS -> A", "Plus"], ["A -> HELPS -> B", "Plus"]),
  ]);
  assert.deepEqual([fields[0].unit, fields[0].units, fields[0].percent], ["bundle", 2, 50]);
  assert.deepEqual(disagreements[0].fields, [{
    field: "sign",
    bundle: "B -> HELPS -> A",
    values: [["Minus"], ["Plus"]],
  }]);
});

Deno.test("by source, a code is present if any item has it, and a source with one coder is left out", async () => {
  const report = await measureItems([
    printItem({ quote: "One", coder: "Ana", code: "A, B" }),
    printItem({ quote: "Two", coder: "Bo", code: "A" }),
    printItem({ quote: "Three", coder: "Ana", code: "B" }, "other"),
  ], { unit: "source" });
  assertRounded(report.overall, { both: 1, only_first: 1, only_second: 0, neither: 0 });
  assert.deepEqual(
    report.disagreements.map(({ codes, codings }) => [codes, codings.map(({ line }) => line)]),
    [[["B"], [1, null]]],
  );
  assert.match(report.notes.join(), /fewer than two coders.*`other`/);
});

Deno.test("`where` keeps the coding that disagrees with it, and selects coders if it names their field", async () => {
  const items = [
    ...printPair("One", { code: "A" }, { code: "B" }),
    ...printPair("Two", { code: "B" }, { code: "B" }),
    printItem({ quote: "One", coder: "Cy", code: "B" }),
  ];
  const byCode = await measureItems(items, { where: "A" });
  assert.deepEqual([byCode.count.units, byCode.disagreements.length], [1, 1]);
  assert.deepEqual(byCode.pairs.map(({ coders, percent }) => [coders.join(), percent]), [["Ana,Bo", 0], [
    "Ana,Cy",
    0,
  ], ["Bo,Cy", 100]]);
  const byCoder = await measureItems(items, { where: "not coder = Ana" });
  assert.deepEqual([byCoder.coders, byCoder.disagreements], [["Bo", "Cy"], []]);
});

Deno.test("each coder's repeated quotation is located independently, and a CRLF or an emoji is one character", async () => {
  const items = ["Ana", "Bo"].flatMap((coder) =>
    ["yes", "maybe"].map((quote) => printItem({ quote, coder, code: "A" }))
  );
  const report = await measureItems(items, { unit: "character" }, {
    "transcripts/s.txt": "yes 🌱\r\nmaybe yes",
  });
  assertRounded(report.overall, { both: 8, only_first: 0, neither: 7, kappa: 1 });
});

Deno.test("without a source text, characters give positive agreement only", async () => {
  const { overall } = await measureItems([
    printItem({ quote: "a b c d e f g h", coder: "Ana", code: "A" }),
    printItem({ quote: "c d e f g h i j", coder: "Bo", code: "A" }),
  ], { unit: "character" });
  assertRounded(overall, { positive_agreement: 75, neither: null, percent: null, kappa: null, alpha: null });
});

Deno.test("an unfinished item is left out, and does not count as a disagreement", async () => {
  const template = TEMPLATE.replace("OPTIONAL code", "REQUIRED code");
  const report = await measureItems(
    [
      ...printPair("One", { code: "A" }, { code: "A" }),
      ...printPair("Two", { code: "A" }, { code: "<TODO>" }),
      ...printPair("Three", { code: "A" }, {}),
    ],
    {},
    { "study.synt": template },
  );
  assert.deepEqual([report.count.units, report.disagreements, report.unmatched], [1, [], []]);
  assert.match(report.notes.join(), /not coded yet: 2/);
});

Deno.test("unreliable data is rejected, and `force` leaves it out with a note", async () => {
  const valid = printPair("one", { code: "A" }, { code: "A" });
  const byCharacter = { unit: "character" };
  for (
    const [items, options, files, message] of [
      [[...valid, "ITEM s\n"], {}, {}, /unread/],
      [[...valid, ...printPair("two", { kind: "K1" }, { kind: "Other" })], {}, {}, /does not allow: 1/],
      [[...valid, ...printPair("two", { score: 1 }, { score: 99 })], {}, {}, /does not allow: 1/],
      [
        [...valid, ...printPair("two", {}, {})],
        byCharacter,
        { "transcripts/s.txt": "one" },
        /not in the text.*: 2/,
      ],
    ]
  ) {
    await assert.rejects(measureItems(items, options, files), { code: "unreliable-data", message });
    assert.ok((await measureItems(items, { ...options, force: true }, files)).notes.length > 0);
  }
});

Deno.test("a comparison without two independent coders of a common unit is rejected", async () => {
  const printCoded = (quote, coder) => printItem({ quote, coder, code: "A" });
  await assert.rejects(measureItems([printCoded("One", "Ana")]), /names 1: `Ana`/);
  await assert.rejects(
    measureItems([printCoded("One", "Ana"), printCoded("Two", "Bo")]),
    /No excerpt was coded by two/,
  );
  await assert.rejects(measureItems(printPair("One", { code: "A" }, {})), /`Bo` has coded nothing/);
  const fileSystem = createFileSystem({ "": printStudy([printCoded("One", "Ana")]) });
  await assert.rejects(measureAgreement([ROOT, join(ROOT, "items.syn")], { fileSystem }), /both hold/);
});

Deno.test("a project with two coders of one source is compared with another only by `coder`", async () => {
  const projects = {
    team: printStudy(printPair("One", { code: "A" }, { code: "B" })),
    model: printStudy([printItem({ quote: "One", code: "A" })]),
  };
  await assert.rejects(measureProjects(projects), /several coders/);
  assert.deepEqual((await measureProjects(projects, { by: "coder" })).pairs.map(({ percent }) => percent), [
    0,
    100,
    0,
  ]);
});

Deno.test("two annotation files of one project are two coders", async () => {
  const files = printStudy([printItem({ quote: "One", code: "A" })], {
    "bo.syn": printItem({ quote: "One", code: "B" }),
  });
  const fileSystem = createFileSystem({ "": files });
  const { overall } = await measureAgreement(["items.syn", "bo.syn"].map((name) => join(ROOT, name)), {
    fileSystem,
  });
  assertRounded(overall, { only_first: 1, only_second: 1, percent: 0 });
});
