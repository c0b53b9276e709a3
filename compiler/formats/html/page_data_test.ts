import assert from "node:assert/strict";
import { createMemoryFixture } from "../../../testdata/support/fixture.ts";
import { filterExcerpts } from "./page/filters.ts";
import { buildPageData } from "./page_data.ts";
import { buildReportModel } from "./view_model.ts";

const { project } = createMemoryFixture(`
-- t.synt --
SOURCE FIELDS
    OPTIONAL BUNDLE wave, income
END SOURCE FIELDS
ITEM FIELDS
    OPTIONAL BUNDLE quote, chain, weight
END ITEM FIELDS
FIELD wave TYPE SCALE SCOPE SOURCE FORMAT [1..2] END FIELD
FIELD income TYPE SCALE SCOPE SOURCE FORMAT [1..9] END FIELD
FIELD quote TYPE QUOTATION END FIELD
FIELD chain TYPE CHAIN ARITY >= 2 END FIELD
FIELD weight TYPE SCALE FORMAT [1..9] END FIELD
-- a.syn --
SOURCE @uncoded
END SOURCE
SOURCE @ana
    wave: 1
    income: 3
    wave: 2
    income: 8
END SOURCE
ITEM @ana
    quote: first
    quote: second
    chain: Money -> Joy
    chain: Burden -> Pride
    weight: 5
    weight: 7
END ITEM
`);
const data = buildPageData(buildReportModel(project, "en"));

Deno.test("buildPageData() lists the notes of a repeated bundle by occurrence", () => {
  const actual = data.excerpts[0][3].map(([, text, occurrence]) => `${occurrence}: ${text}`);
  assert.deepEqual(actual, ["0: Money → Joy", "0: 5", "1: Burden → Pride", "1: 7"]);
});

Deno.test("filterExcerpts() requires filters on different bundle members to match the same occurrence", () => {
  const money = `code=${data.codes.findIndex(({ name }) => name === "Money")}`;
  const pride = `with=${data.codes.findIndex(({ name }) => name === "Pride")}`;
  const cases = {
    "link=0&notes=1&words=5": 1,
    "link=0&notes=1&words=7": 0,
    "notes=1&words=7": 1,
    [`${money}&notes=1&words=7`]: 0,
    [`${money}&words=first`]: 1,
    [`${money}&words=second`]: 0,
    [`${money}&${pride}`]: 1,
    "facet0=1&facet1=1": 1,
    "facet0=0&facet1=1": 0,
  };
  for (const [filters, expected] of Object.entries(cases)) {
    assert.equal(filterExcerpts(data, new URLSearchParams(filters), new Map()).length, expected, filters);
  }
});
