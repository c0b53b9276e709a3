import assert from "node:assert/strict";
import { loadConformanceCases } from "../../testdata/support/cases.ts";
import {
  formatItemFields,
  getValueTexts,
  HIERARCHY_TEMPLATE,
  readRuleSources,
  testConformanceSpans,
} from "../../testdata/support/diagnostics.ts";
import { createMemoryFixture } from "../../testdata/support/fixture.ts";

Deno.test("a Zotero export is parsed completely, and its invalid keys and codes are reported", () => {
  const fixture = createMemoryFixture(`
-- refs.bib --
@book{lima_shared_2021, title = {Shared}}
-- a.syn --
SOURCE @lima2021
END SOURCE

ITEM @lima2021
    QUOTE: We lend tools.
    CODE : Trust
    CODE : to-do (later)!
    CODE: #method/survey
    MEMO: Kept.
END ITEM
-- c.syno --
ONTOLOGY Trust
END ONTOLOGY
`);
  const [item] = fixture.project.items;
  assert.deepEqual(getValueTexts(item), [
    "We lend tools.",
    "Trust",
    "to-do (later)!",
    "#method/survey",
    "Kept.",
  ]);
  assert.deepEqual(fixture.summary.filter((line) => !line.includes("E004")), [
    "a.syn:1 E001 @lima2021",
    "a.syn:7 E033 to-do (later)!",
    "a.syn:8 E033 #method/survey",
  ]);
});

Deno.test("a parse error in one file does not suppress the diagnostics of other files", () => {
  const fixture = createMemoryFixture(`-- a.syn --\nstray\n-- b.syn --\n${formatItemFields("hue: x")}`);
  assert.deepEqual(fixture.summary, ["a.syn:1 X001 stray", "b.syn:4 E022 hue"]);
});

Deno.test("every truncation of a project file yields diagnostics without throwing", () => {
  const text = `PROJECT study
  TEMPLATE "study.synt"
  questions
    Q1: Why?
  end questions
  Export Alpaca rows # for training
    OUTPUT out/rows.jsonl # beside the rest
    INSTRUCTION Mark each # in "this" passage
    map memo to input
    map code to output
  End Export
  PHASE ANNOTATIONS coding
    FIELDS code, memo
  END PHASE
END PROJECT
`;
  const fixture = createMemoryFixture(`${HIERARCHY_TEMPLATE}-- study.synp --\n${text}`);
  assert.deepEqual(fixture.summary, []);
  for (let end = 0; end < text.trimEnd().length; end++) {
    fixture.workspace.vfs.open(fixture.path("study.synp"), text.slice(0, end));
    assert.notDeepEqual(fixture.summary, []);
  }
});

testConformanceSpans({
  "next-older-projects-stay-valid": [",", "bus", "bus", "bus", "location"],
  "next-worked-example": ["tram"],
});

Deno.test("every `next-` conformance case has expected spans in a rule test", () => {
  const testSources = readRuleSources().filter(({ path }) => path.endsWith("_test.ts"));
  for (const { name } of loadConformanceCases().filter(({ name }) => name.startsWith("next-"))) {
    assert.ok(testSources.some(({ text }) => text.includes(`"${name}": [`)), name);
  }
});
