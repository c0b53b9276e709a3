import assert from "node:assert/strict";
import { createMemoryFixture } from "../../testdata/support/fixture.ts";
import { groupByAttribute, resolveAttribute } from "../analysis/attributes.ts";
import { queryItems } from "../analysis/query.ts";
import { mergeCodes } from "../refactor/merge.ts";
import { renameSymbol, validateRenamable } from "../refactor/rename.ts";

const FIELDS = {
  theme: "CODE",
  area: "TOPIC",
  age: "SCALE FORMAT [18..99]",
  share: "SCALE FORMAT [0.0..1.0]",
  born: "DATE",
  level: "ORDERED\n    VALUES\n        [1] Low: l\n        [2] High: h\n    END VALUES\n",
  drink: "ENUMERATED\n    VALUES\n        Café: c\n        Tea: t\n    END VALUES\n",
};

/** `records` maps a source key to its values. The source `uncited` has no SOURCE block. */
function createFixture(origin, records) {
  const keys = Object.keys(records);
  const formatValues = (key, formatValue) =>
    Object.entries(records[key]).map(([name, value]) => `${name} = ${formatValue(value)}`);
  const files = origin === "DATASET"
    ? keys.map((key) => `-- ${key}.toml --\nid = "${key}"\n${formatValues(key, JSON.stringify).join("\n")}\n`)
    : keys.map((key) => `-- ${key}.bib --\n@misc{${key}, ${formatValues(key, (value) => `{${value}}`)}}\n`);
  const extension = origin === "DATASET" ? "toml" : "bib";
  const clauses = ["id", ...Object.keys(FIELDS)].map((name) =>
    `    OPTIONAL ${name} ON ${origin}${origin === "DATASET" ? ` "${name}"` : ""}\n`
  );
  const definitions = Object.entries({ id: "TEXT", ...FIELDS }).map(([name, type]) =>
    `FIELD ${name} TYPE ${type} SCOPE SOURCE END FIELD\n`
  );
  const blocks = keys.filter((key) => key !== "uncited").map((key) =>
    `SOURCE @${key}\nEND SOURCE\nITEM @${key}\n    code: Trust\nEND ITEM\n`
  );
  return createMemoryFixture(`
-- p.synp --
PROJECT p
    TEMPLATE "t.synt"
    INCLUDE ANNOTATIONS "a.syn"
    INCLUDE ONTOLOGY "c.syno"
${keys.map((key) => `    INCLUDE ${origin} "${key}.${extension}"\n`).join("")}END PROJECT
-- t.synt --
SOURCE FIELDS
${clauses.join("")}END SOURCE FIELDS
ITEM FIELDS
    OPTIONAL code
END ITEM FIELDS
ONTOLOGY FIELDS
    OPTIONAL topic
END ONTOLOGY FIELDS
FIELD code TYPE CODE SCOPE ITEM END FIELD
FIELD topic TYPE TOPIC SCOPE ONTOLOGY END FIELD
${definitions.join("")}-- c.syno --
${
    ["Trust", "Fear", "Hope"].map((name) => `ONTOLOGY ${name}\n    topic: Of${name}\nEND ONTOLOGY\n`).join("")
  }-- a.syn --
${blocks.join("")}${files.join("")}`);
}

for (const origin of ["DATASET", "BIBLIOGRAPHY"]) {
  const { project, diagnostics } = createFixture(origin, {
    ana: { level: "high", age: 34, theme: "trust, Fear", drink: "cafe", born: "1990-02-28", share: 1e-7 },
    bo: { level: 2, age: "3,5", theme: "Unknown", drink: "Café", born: "1990-02-30" },
    cy: { level: 9, age: -999, drink: "Milk", born: "-999" },
    di: { level: 1, age: 20.5 },
    uncited: { age: -1, area: "OfHope", theme: "Hope" },
  });

  Deno.test(`ON ${origin} values are compared and grouped by their field's type`, () => {
    const cases = {
      "level = High": "ana,bo",
      "level >= 2": "ana,bo",
      "age < 40": "ana",
      "share < 0.5": "ana",
      "theme = Fear": "ana",
      "drink = Café": "ana,bo",
      "born < 2000": "ana",
    };
    for (const [expression, expected] of Object.entries(cases)) {
      assert.equal(queryItems(project, expression).map(({ key }) => key).join(), expected, expression);
    }
    const groups = groupByAttribute(
      resolveAttribute(project, { text: "level", start: 0, end: 0 }),
      project.items,
    );
    assert.deepEqual(groups.map(({ value, items }) => [value, items.length]), [["Low", 1], ["High", 2], [
      undefined,
      1,
    ]]);
  });

  Deno.test(`X020 reports each invalid ON ${origin} value of a source`, () => {
    const actual = diagnostics.filter(({ rule }) => rule.code === "X020").map(({ args }) => args.rawText);
    assert.deepEqual(actual.sort(), ["-999", "1990-02-30", "20.5", "3,5", "9", "Milk", "Unknown"]);
  });

  Deno.test(`renaming and merging reject a name that an ON ${origin} value refers to`, () => {
    const ids = [
      { kind: "label", field: "level", key: "High" },
      { kind: "code", key: "fear" },
      { kind: "code", key: "hope" },
      { kind: "topic", key: "OfHope" },
    ];
    for (const id of ids) {
      assert.throws(() => renameSymbol([project], id, "Other"), /would lose its meaning/, id.key);
      assert.match(validateRenamable([project], id).en, /would lose its meaning/);
    }
    assert.throws(() => mergeCodes([project], ["Fear"], "Trust"), /would lose its meaning/);
  });

  Deno.test(`renaming and merging accept a name that no ON ${origin} value refers to`, () => {
    const { project } = createFixture(origin, { ana: { level: 1, theme: "Trust" } });
    assert.equal(
      renameSymbol([project], { kind: "label", field: "level", key: "Low" }, "Least").edits.length,
      1,
    );
    assert.equal(renameSymbol([project], { kind: "code", key: "fear" }, "Dread").edits.length, 1);
    assert.notEqual(mergeCodes([project], ["Fear"], "Trust").length, 0);
  });
}

Deno.test("renaming rejects a code while a dataset file that may refer to it is invalid", () => {
  const { project } = createFixture("DATASET", { ana: { theme: null } });
  assert.throws(() => renameSymbol([project], { kind: "code", key: "fear" }, "Dread"), /dataset is unread/);
});
