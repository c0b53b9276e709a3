import assert from "node:assert/strict";
import { createMemoryFixture, DEFAULT_TEMPLATE } from "../../testdata/support/fixture.ts";
import { formatFile } from "../formatter/format.ts";
import { computeSafeFixes } from "../refactor/autofix.ts";
import { renameSymbol } from "../refactor/rename.ts";
import { findConflicts } from "../syntax/conflicts.ts";
import { applyEdits } from "../text/text_edit.ts";
import { getDiagnosticFixes } from "./diagnostic.ts";

const FILES = {
  "study.synp": `PROJECT study
    TEMPLATE "study.synt"
    INCLUDE ANNOTATIONS "a.syn"
    INCLUDE ONTOLOGY "c.syno"
    INCLUDE BIBLIOGRAPHY "refs.bib"
    INCLUDE DATASET "ana.toml"
    DESCRIPTION
      A study.
    END DESCRIPTION
END PROJECT
`,
  "study.synt": DEFAULT_TEMPLATE.replace("OPTIONAL place", 'REQUIRED place ON DATASET "id"')
    .replace("DESCRIPTION The words as spoken", "GUIDELINES\n      Quote it all.\n    END GUIDELINES"),
  "a.syn": "SOURCE @ana\nEND SOURCE\n\nITEM @ana\n  quote: One\n    and two.\n  code: Trust\nEND ITEM\n",
  "c.syno": "ONTOLOGY Trust\n  description: Reliance.\nEND ONTOLOGY\n",
  "refs.bib": "@misc{ana,\n  title = {First}\n}\n",
  "ana.toml": 'id = "ana"\nage = 30\n',
};

const CONFLICT_STYLES = {
  merge: (side) => `<<<<<<< HEAD\n${side}=======\n${side}>>>>>>> main\n`,
  diff3: (side) => `<<<<<<< HEAD\n${side}||||||| base\n${side}=======\n${side}>>>>>>> main\n`,
  long: (side) => `<<<<<<<<<< HEAD\n${side}==========\n${side}>>>>>>>>>> main\n`,
  "no start marker": (side) => `${side}=======\n${side}>>>>>>> main\n`,
  "no end marker": (side) => `<<<<<<< HEAD\n${side}=======\n${side}`,
  "no separator": (side) => `<<<<<<< HEAD\n${side}>>>>>>> main\n`,
  "start marker only": (side) => `<<<<<<< HEAD\n${side}`,
  "end marker only": (side) => `${side}>>>>>>> main\n`,
};

function createProjectFixture(overrides = {}, eol = "\n") {
  const files = Object.entries({ ...FILES, ...overrides });
  return createMemoryFixture(files.map(([name, text]) => `-- ${name} --\n${text}`).join(""), { eol });
}

const listCodes = (fixture) => fixture.summary.map((line) => line.replace(/:\d+ (\w+).*/s, " $1"));

for (const [name, text] of Object.entries(FILES)) {
  Deno.test(`a conflict of any style around any lines of ${name} is one error, whose fix restores the file`, () => {
    assert.deepEqual(createProjectFixture().summary, []);
    const lines = text.split(/(?<=\n)/);
    for (const [style, wrapInMarkers] of Object.entries(CONFLICT_STYLES)) {
      for (let start = 0; start < lines.length; start++) {
        for (const end of [start + 1, start + 3]) {
          const conflictedContent = lines.toSpliced(
            start,
            end - start,
            wrapInMarkers(lines.slice(start, end).join("")),
          ).join(
            "",
          );
          const fixture = createProjectFixture({ [name]: conflictedContent }, start % 2 ? "\r\n" : "\n");
          assert.deepEqual(listCodes(fixture), [`${name} X040`], `${style}:\n${conflictedContent}`);
          const { file } = fixture.diagnostics[0];
          const hasFix = /\.(?:syno?|bib)$/.test(name) && ["merge", "diff3", "long"].includes(style);
          assert.deepEqual(
            getDiagnosticFixes(fixture.diagnostics[0], fixture.project).map(({ edits }) =>
              applyEdits(file.text, edits)
            ),
            hasFix ? [text.replaceAll("\n", file.eol)] : [],
          );
          assert.deepEqual(formatFile(fixture.project, fixture.path(name)), []);
        }
      }
    }
  });
}

Deno.test("every conflict is reported, even while the project file has one", () => {
  const conflictedContent = Object.entries(FILES).map((
    [name, text],
  ) => [name, text + CONFLICT_STYLES.merge("").repeat(2)]);
  assert.deepEqual(
    listCodes(createProjectFixture(Object.fromEntries(conflictedContent))).sort(),
    Object.keys(FILES).flatMap((name) => [`${name} X040`, `${name} X040`]).sort(),
  );
});

Deno.test("blocks outside a conflict are checked, but safe fixes and renameSymbol() do not edit the file", () => {
  const fixture = createProjectFixture({
    "a.syn": CONFLICT_STYLES.merge(FILES["a.syn"]) + "ITEM @ana\n  code: Trust\u200f\nEND ITEM\n",
  });
  assert.deepEqual(listCodes(fixture), ["a.syn X040", "a.syn E033", "a.syn E004"]);
  assert.deepEqual(computeSafeFixes(fixture.snapshot), []);
  assert.throws(() => renameSymbol([fixture.project], { kind: "code", key: "trust" }, "Faith"), /a\.syn:1\b/);
});

Deno.test("a separator that remains between two versions is a conflict", () => {
  for (const line of ["  code: Trust\n", "END ITEM\n"]) {
    const fixture = createProjectFixture({
      "a.syn": FILES["a.syn"].replace(line, `${line}=======\n${line}`),
    });
    assert.deepEqual(listCodes(fixture), ["a.syn X040"]);
  }
});

Deno.test("findConflicts() ignores heading underlines, decoration and indented markers", () => {
  for (
    const text of [
      "Methods\n=======\nText\n\nResults\r\n=======\r\n",
      "    Methods\n    =======\n",
      "  Text\n====================\n>>>>>>>>>>>>\n",
      "  <<<<<<< HEAD\n  a\n  =======\n  b\n  >>>>>>> main\n",
    ]
  ) assert.deepEqual(findConflicts(text), [], text);
});

Deno.test("findConflicts() returns the span of each side", () => {
  const getSides = (text) =>
    findConflicts(text).map(({ ours, base, theirs }) =>
      [ours, base, theirs].map((side) => side && text.slice(side.start, side.end))
    );
  assert.deepEqual(getSides("x\r\n<<<<<<< a\r\n1\r\n||||||| b\r\n2\r\n=======\r\n>>>>>>> c"), [
    ["1\r\n", "2\r\n", ""],
  ]);
  assert.deepEqual(getSides("<<<<<<< a\nTitle\n=======\n  1\n=======\n2\n>>>>>>> c\n"), [
    ["Title\n=======\n  1\n", undefined, "2\n"],
  ]);
  const nested = CONFLICT_STYLES.long("0\n");
  assert.deepEqual(getSides(`<<<<<<< a\n1\n||||||| b\n${nested}=======\n2\n>>>>>>> c\n>>>>>>> d\n`), [
    ["1\n", nested, "2\n"],
    [undefined, undefined, undefined],
  ]);
});
