/** Source builders and assertions for the tests in compiler/rules/. */

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "../../compiler/base/paths.ts";
import { getDiagnosticFixes, getRelatedInformation } from "../../compiler/rules/diagnostic.ts";
import { applyEdits, groupEditsByFile } from "../../compiler/text/text_edit.ts";
import { Workspace } from "../../compiler/workspace/workspace.ts";
import { loadConformanceCases } from "./cases.ts";
import { createMemoryFixture, ROOT } from "./fixture.ts";

/** `body` must include the `END ITEM` line, so that a test can omit or misspell it. */
export const formatItem = (body) => `SOURCE @a\nEND SOURCE\nITEM @a\n${body}\n`;

export const formatItemFields = (...lines) =>
  `SOURCE @ana\nEND SOURCE\nITEM @ana\n${lines.map((line) => `    ${line}\n`).join("")}END ITEM\n`;

export const formatProjectFile = (line) => `PROJECT p\n  TEMPLATE "study.synt"\n  ${line}\nEND PROJECT\n`;

export const formatProjectSection = (...lines) => `-- study.synp --\n${formatProjectFile(lines.join("\n"))}`;

const formatTemplate = (body) => `ITEM FIELDS OPTIONAL a END ITEM FIELDS\nFIELD a ${body}\n`;

export const getValueTexts = (block) => block.values.map(({ content }) => content.text);

export const ONTOLOGY_SECTION = "-- c.syno --\nONTOLOGY A\nEND ONTOLOGY\nONTOLOGY B\nEND ONTOLOGY\n";

export const CITATION_SECTION = `-- a.syn --\n${formatItem("  quote: x\nEND ITEM")}`;

export const HIERARCHY_TEMPLATE = `
-- study.synt --
ITEM FIELDS OPTIONAL code, memo END ITEM FIELDS
ONTOLOGY FIELDS OPTIONAL kind_of END ONTOLOGY FIELDS
FIELD code TYPE CODE END FIELD
FIELD memo TYPE MEMO END FIELD
FIELD kind_of TYPE CODE SCOPE ONTOLOGY
    ROLE HIERARCHY KIND
END FIELD
`;

/** Returns every TypeScript file under compiler/rules/, with its path relative to that directory. */
export function readRuleSources() {
  const directory = new URL("../../compiler/rules/", import.meta.url);
  return readdirSync(directory, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".ts"))
    .map((path) => ({ path, text: Deno.readTextFileSync(new URL(path, directory)) }));
}

/** Asserts that `text` yields only the diagnostic `expected`, and that its first fix yields `fixedText`, if given. */
export function assertSingleDiagnostic(fileName, text, expected, fixedText, otherFiles = "") {
  const study = createMemoryFixture(`-- ${fileName} --\n${text}${otherFiles}`);
  assert.deepEqual(study.summary, [`${fileName}:${expected}`]);
  if (fixedText === undefined) return;
  const [{ edits }] = getDiagnosticFixes(study.diagnostics[0], study.project);
  assert.equal(applyEdits(text, edits), fixedText);
}

/** Registers a test for each of `cases`, whose input is part of an item. */
export function testItemErrors(cases) {
  for (const [input, expected, fixedInput] of cases) {
    Deno.test(`${JSON.stringify(input)} in an item yields only the diagnostic ${expected}`, () =>
      assertSingleDiagnostic(
        "a.syn",
        formatItem(input),
        expected,
        fixedInput && formatItem(fixedInput),
        ONTOLOGY_SECTION,
      ));
  }
}

/** Registers a test for each of `cases`, whose input is part of a template. */
export function testTemplateErrors(cases) {
  for (const [input, expected, fixedInput] of cases) {
    Deno.test(`${JSON.stringify(input)} in a template yields only the diagnostic ${expected}`, () =>
      assertSingleDiagnostic(
        "t.synt",
        formatTemplate(input),
        expected,
        fixedInput && formatTemplate(fixedInput),
      ));
  }
}

/** Registers a test for each of `cases`, whose input is part of a project file. */
export function testIncludeErrors(cases) {
  for (const [input, expected] of cases) {
    Deno.test(`${input} in a project file yields only the diagnostic ${expected}`, () =>
      assertSingleDiagnostic(
        "p.synp",
        formatProjectFile(input),
        expected,
        formatProjectFile('INCLUDE ONTOLOGY "codes/c.syno"'),
        "-- codes/c.syno --\n",
      ));
  }
}

function checkConformanceProject(texts) {
  const workspace = new Workspace();
  for (const [path, text] of texts) workspace.vfs.open(path, text);
  const { project, diagnostics } = workspace.getSnapshot(join(ROOT, "commute.synp"));
  return { project, diagnostics: [...diagnostics.values()].flat() };
}

/**
 * Registers a test for each conformance case in `expectedTextsByCase`, whose values are the sorted texts of the
 * diagnostics' spans. The cases themselves specify only line numbers.
 */
export function testConformanceSpans(expectedTextsByCase) {
  const cases = loadConformanceCases();
  for (const [caseName, expectedTexts] of Object.entries(expectedTextsByCase)) {
    Deno.test(`${caseName}: each diagnostic has the expected span, and each fix removes a diagnostic`, () => {
      const { files } = cases.find(({ name }) => name === caseName);
      for (const eol of ["\n", "\r\n"]) {
        const texts = new Map(
          [...files].map((
            [name, bytes],
          ) => [join(ROOT, name), new TextDecoder().decode(bytes).replaceAll("\n", eol)]),
        );
        const { project, diagnostics } = checkConformanceProject(texts);
        assert.deepEqual(
          diagnostics.map((diagnostic) => diagnostic.file.slice(diagnostic)).sort(),
          expectedTexts,
        );
        for (const diagnostic of diagnostics) {
          for (const { location } of getRelatedInformation(diagnostic, project)) {
            assert.notEqual(location.file.slice(location), "");
          }
          const countSameCode = (diagnostics) =>
            diagnostics.filter(({ rule }) => rule.code === diagnostic.rule.code).length;
          for (const { title, edits, safe } of getDiagnosticFixes(diagnostic, project)) {
            const fixedTexts = new Map(texts);
            for (const [{ path, text }, fileEdits] of groupEditsByFile(edits)) {
              fixedTexts.set(path, applyEdits(text, fileEdits));
            }
            const fixedResult = checkConformanceProject(fixedTexts);
            assert.ok(fixedResult.project.isUsable && !safe, title.en);
            assert.ok(countSameCode(fixedResult.diagnostics) < countSameCode(diagnostics), title.en);
          }
        }
      }
    });
  }
}
