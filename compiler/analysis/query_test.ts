import assert from "node:assert/strict";
import fc from "npm:fast-check@4.3.0";
import { createMemoryFixture } from "../../testdata/support/fixture.ts";
import {
  buildConceptFixture,
  buildRoleFixture,
  buildSourceFixture,
} from "../../testdata/support/hierarchies.ts";
import { queryItems } from "./query.ts";
import { QueryError } from "./query_error.ts";

const { project } = createMemoryFixture(`
-- a.bib --
@misc{ana, year = {2021}}
@misc{rui, year = {{2024}}}
-- a.syno --
${buildConceptFixture("Care", "topic: Bonds")}${
  buildConceptFixture("Trust", "parent: Trust -> Care", "topic: Bonds")
}
${buildConceptFixture("Água", "topic: Land")}${buildConceptFixture("Idle", "topic: Unused")}
-- a.syn --
SOURCE @ana
    place: São Paulo
END SOURCE
SOURCE @Rui
END SOURCE
ITEM @ana
    quote: A CONFIANÇA isn’t
        built (in a day).
    code: Trust, not
    chain: Trust -> ENABLES -> Água -> LIMITS -> Rain
    effort: 2
    day: 2024-06-30
END ITEM
ITEM @ana
    quote: Rain.
    memo: About confiança
    code: care
    mood: 4
    day: 2024-07-01
END ITEM
ITEM @rui
    path: Care -> Rain -> Água
    effort: 1
    mood: 2
    season: Spring
END ITEM
`);

const findIndices = (expression, targetProject = project) =>
  queryItems(targetProject, expression).map((item) => targetProject.items.indexOf(item)).join("");

function assertMatches(cases) {
  for (const [expression, expected] of Object.entries(cases)) {
    assert.equal(findIndices(expression), expected, expression);
  }
}

/** Returns the text in the error's span, the message and the hint. */
function formatQueryError(expression) {
  try {
    queryItems(project, expression);
  } catch ({ span, localizedMessage, hint }) {
    return `${expression.slice(span.start, span.end)} | ${localizedMessage.en} | ${hint?.en}`;
  }
}

Deno.test("a code term matches descendants, ignoring case and Unicode normalization form", () => {
  assertMatches({ Care: "012", trust: "0", ["ÁGUA".normalize("NFD")]: "02", Rain: "02", Idle: "" });
  assertMatches({ "code = Care": "1", "code = not": "0" });
});

Deno.test("a code term resolves aliases in the query and in items", () => {
  const { project } = createMemoryFixture(buildRoleFixture(
    [
      buildConceptFixture("Vehicle"),
      buildConceptFixture("Bicycle", "kind_of: Vehicle"),
      buildConceptFixture("Bike", "use: Bicycle"),
    ],
    [buildSourceFixture("ana", "code: Bike", "code: Bicycle", "chain: Bike -> MEETS -> Rain", "code: Rain")],
  ));
  const expressions = ["Vehicle", "Bike", "code = Bicycle", "Vehicle -> Rain"];
  assert.deepEqual(expressions.map((expression) => findIndices(expression, project)), [
    "012",
    "012",
    "01",
    "2",
  ]);
});

Deno.test("operator precedence is `not`, then `and`, then `or`", () => {
  assertMatches({
    "@rui or Trust and mood = 4": "2",
    "(@RUI OR @ana) AND mood=4": "1",
    "not Trust and @ana": "1",
    "not(Trust and@ana)": "12",
    "not not Trust": "0",
  });
});

Deno.test("a comparison reads item, source, concept and bibliography fields", () => {
  assertMatches({
    'place = "são  paulo"': "01",
    "Season = spring": "2",
    "topic = Land": "02",
    "topic = Unused": "",
    "year = 2024": "2",
    "source = rui": "2",
    "effort = heavy": "0",
    "effort = 2": "0",
    "mood = 4.0": "1",
    "mood = 5": "",
    "season = Autumn": "",
    "memo ~ confianca": "1",
  });
});

Deno.test("order comparisons support numbers, ORDERED labels and dates", () => {
  assertMatches({
    "mood > 2": "1",
    "mood >= 2": "12",
    "effort < Heavy": "2",
    "day <= 2024-06": "0",
    "year < 2022": "01",
  });
});

Deno.test("a phrase matches literally, ignoring case, accents, apostrophe variants and line breaks", () => {
  assertMatches({
    '"confianca isn\'t built (in"': "0",
    "“rain”": "1",
    "'rain.'": "1",
    '"r.in"': "",
    '"about"': "",
  });
});

Deno.test("chain patterns match consecutive links", () => {
  assertMatches({
    "Trust -> * -> Água": "0",
    "Trust->enables->*": "0",
    "* → LIMITS → *": "0",
    "Trust -> ENABLES": "0",
    "Trust -> LIMITS -> *": "",
    "Trust -> * -> Rain": "",
    "Água -> Trust": "",
    "Trust -> Água -> Rain": "0",
    "Trust -> ENABLES -> * -> LIMITS -> Rain": "0",
    "Care -> * -> Água": "02",
    "Care -> * -> Rain": "2",
    "* -> Rain and not @ana": "2",
  });
});

Deno.test("an unknown name throws an error with its span and a suggestion", () => {
  for (
    const [expression, misspelling, suggestion] of [
      ["Care and Trsut", "Trsut", "Trust"],
      ["Rian", "Rian", "Rain"],
      ["@anna", "anna", "@ana"],
      ["rui", "rui", "@Rui"],
      ["plase = x", "plase", "place"],
      ["season = Sprnig", "Sprnig", "Spring"],
      ["effort > Hevy", "Hevy", "Heavy"],
      ["topic = Bond", "Bond", "Bonds"],
      ["Trust -> ENABLE -> *", "ENABLE", "ENABLES"],
      ["Trust -> * -> Agua", "Agua", "Água"],
      ["Trust -> Agua -> Rain", "Agua", "Água"],
    ]
  ) {
    assert.match(
      formatQueryError(expression),
      new RegExp(`^${misspelling} \\|.*did you mean \`${suggestion}\``),
    );
  }
});

Deno.test("a malformed expression throws an error with the span of the invalid token", () => {
  for (
    const [expression, expectedPrefix] of Object.entries({
      "": " | Something to look for",
      "Care and or Trust": "or | Something to look for",
      "Care Trust": "Trust | Two conditions",
      "(Care or (Trust)": "( | A parenthesis is never",
      "Care)": ") | A parenthesis closes",
      'Care and "open': '" | A quotation mark',
      "mood =": "= | The comparison has no",
      "Care -> and Trust": "-> | The arrow",
      "Care && Trust": "&& | This sign",
      "mood != 2": "!= | This sign",
      '" "': '" " | A phrase',
      "place > 3": "3 | `place` cannot be put in order",
      "day > June": "June | `day` cannot be put in order",
      "__proto__": "__proto__ | The project has no code",
    })
  ) {
    assert.ok(
      formatQueryError(expression).startsWith(expectedPrefix),
      `${expression}: ${formatQueryError(expression)}`,
    );
  }
});

Deno.test("a deeply nested expression does not overflow the stack", () => {
  assert.equal(findIndices(`${"(not ".repeat(30_000)}Trust${")".repeat(30_000)}`), "0");
  assert.equal(findIndices(`${"Idle or (".repeat(10_000)}Trust${")".repeat(10_000)}`), "0");
});

Deno.test("queryItems() returns items or throws a QueryError with a valid span for any input", () => {
  const tokenArbitrary = fc.constantFrom(
    ..."Care|Trust|mood|day|ENABLES| | and | or |not |(|)|\"|'|@|=|<|~|->|*|2|\\|😀".split("|"),
  );
  fc.assert(
    fc.property(fc.array(tokenArbitrary, { maxLength: 9 }), (tokens) => {
      const expression = tokens.join("");
      try {
        queryItems(project, expression);
      } catch (error) {
        assert.ok(error instanceof QueryError && error.span.end <= expression.length, error);
      }
    }),
    { seed: 9, numRuns: 2000 },
  );
});
