import assert from "node:assert/strict";
import { EXPORT_FORMATS } from "../../../compiler/model/export_blocks.ts";
import { requestCompletion } from "../../../testdata/support/editing.ts";

const completeInProject = (lines: string, options = {}) =>
  requestCompletion(
    `
-- a.syn --
-- codes.syno --
-- notes/março 1.syn --
-- .hidden/b.syn --
-- ../common/shared.syno --
-- study.synp --
PROJECT study
    TEMPLATE "study.synt"
    ${lines}
END PROJECT
`,
    options,
  );

function assertLabels(lines: string, expected: readonly string[]) {
  for (const eol of ["\n", "\r\n"]) {
    assert.deepEqual(completeInProject(lines, { eol }).labels, expected, lines);
  }
}

Deno.test("a project file completes its statements", () => {
  assert.deepEqual(requestCompletion("-- study.synp --\n$0").labels, ["PROJECT"]);
  assertLabels("$0", ["INCLUDE", "METADATA", "DESCRIPTION", "QUESTIONS", "EXPORT", "PHASE"]);
  assertLabels("INCLUDE $0", ["BIBLIOGRAPHY", "ANNOTATIONS", "ONTOLOGY", "DATASET", "SHARED ONTOLOGY"]);
  assertLabels("INCLUDE SHARED $0", ["ONTOLOGY"]);
  for (const blockKeyword of ["DESCRIPTION", "METADATA", "QUESTIONS"]) {
    assertLabels(`${blockKeyword}\n        INCLUDE $0\n    END ${blockKeyword}`, []);
    assertLabels(`${blockKeyword}\n        IN$0`, []);
  }
});

Deno.test("a path completes directories and files with the expected extension", () => {
  const acceptItem = (lines: string, label: string) =>
    completeInProject(lines).acceptItem(label).split("\n")[2].trim();
  assertLabels('INCLUDE ANNOTATIONS "$0"', ["a.syn", "notes/"]);
  assertLabels('INCLUDE ONTOLOGY "$0', ["codes.syno", "notes/"]);
  assertLabels('INCLUDE ANNOTATIONS "a.syn"$0', []);
  assertLabels('INCLUDE ONTOLOGY "../common/$0"', []);
  assertLabels('INCLUDE SHARED ONTOLOGY "../common/$0"', ["../common/shared.syno"]);
  for (const prefix of ['"notes/mar$0"', '"notes/$0old.syn"', '"notes/$0', "notes/m$0"]) {
    assert.equal(
      acceptItem(`INCLUDE ANNOTATIONS ${prefix}`, "notes/março 1.syn"),
      'INCLUDE ANNOTATIONS "notes/março 1.syn"',
    );
  }
});

Deno.test("an EXPORT block completes the properties and maps of its format", () => {
  const formatExport = (format: string, line: string) =>
    `EXPORT ${format}\n        OUTPUT "o"\n        ${line}\n    END EXPORT`;
  assertLabels("EXPORT $0", EXPORT_FORMATS);
  assertLabels("EXPORT CSV\n        $0", ["OUTPUT", "DESCRIPTION", "END EXPORT"]);
  assertLabels(formatExport("JSON", "$0"), ["DESCRIPTION", "GENERATED_AT"]);
  assertLabels(formatExport("JSON", "DESCRIPTION for the $0"), []);
  assertLabels(formatExport("SKOS", "ALIAS_LABEL $0"), ["HIDDEN", "ALTERNATIVE"]);
  assert.ok(completeInProject(formatExport("SKOS", "$0")).labels.includes("MAP RELATIONS"));
  assertLabels(formatExport("SKOS", "MAP RELATIONS $0"), ["ENABLES", "LIMITS"]);
  assertLabels(formatExport("SKOS", "MAP RELATIONS LIMITS $0"), ["TO", "FROM"]);
  assertLabels(formatExport("SKOS", "MAP RELATIONS LIMITS FROM $0"), ["chain"]);
  assertLabels(formatExport("SKOS", "MAP RELATIONS LIMITS TO HIERARCHY $0"), ["KIND", "PART", "INSTANCE"]);
  assert.deepEqual(completeInProject(formatExport("ALPACA", "MAP quote, me$0")).labels[0], "memo");
  assertLabels(formatExport("ALPACA", "MAP quote TO $0"), ["INSTRUCTION", "INPUT", "OUTPUT"]);
});

Deno.test("a PHASE block completes its properties and the fields that it can produce", () => {
  assertLabels("PHASE $0", ["ANNOTATIONS", "ONTOLOGY"]);
  assertLabels("PHASE ANNOTATIONS p\n        FIELDS code\n        $0\n    END PHASE", ["INPUT", "RULES"]);
  assertLabels("PHASE ONTOLOGY p\n        FIELDS topic, $0", ["description", "parent"]);
  assertLabels('PHASE ONTOLOGY p\n        OUTPUT "$0"', ["codes.syno", "notes/"]);
});
