import assert from "node:assert/strict";
import { ROOT } from "../../testdata/support/fixture.ts";
import { join } from "../base/paths.ts";
import { ALL_RULES } from "../rules/registry.ts";
import { FIELD_TYPES } from "../syntax/keywords.ts";
import { createCheckResult } from "../workspace/check_result.ts";
import { Workspace } from "../workspace/workspace.ts";
import { CHAPTERS, ENTRIES } from "./chapters.ts";
import { BASE, buildExampleFiles, COMMAND_LISTING, type Example, type Listing } from "./example.ts";
import { TYPE_ENTRIES } from "./field_types.ts";
import { renderDiagnosticsPage } from "./markdown.ts";
import { type ExampleVersion, formatClauses, joinExampleLines } from "./notation.ts";
import { buildFieldSnippets } from "./snippets.ts";

/** Checks the projects in `files`, linked if there are several, and returns the distinct diagnostic codes. */
function collectDiagnosticCodes(files: Listing[]) {
  const command = files.find(({ file }) => file === COMMAND_LISTING)?.text ?? "";
  const workspace = new Workspace({
    untilPhase: /--until-phase (\S+)/.exec(command)?.[1],
    completeExportFlags: command.match(/--csv/g) ?? [],
  });
  for (const { file, text } of files) workspace.vfs.open(join(ROOT, file), `${text}\n`);
  const snapshots = files.filter(({ file }) => file.endsWith(".synp"))
    .map(({ file }) => workspace.getSnapshot(join(ROOT, file)));
  assert(snapshots.length > 0);
  const { diagnostics } = createCheckResult(snapshots, { linked: snapshots.length > 1 });
  return [...new Set(diagnostics.map(({ diagnostic }) => diagnostic.rule.code))].sort();
}

const getExampleCodes = (example: Example, version: ExampleVersion) =>
  collectDiagnosticCodes(buildExampleFiles(example, version));

const readDoc = (name: string) => Deno.readTextFileSync(new URL(`../../docs/${name}`, import.meta.url));

/** By code, the additional diagnostics that its invalid example causes. */
const ADDITIONAL_CODES: Record<string, string[]> = {
  E014: ["E004"],
  E015: ["E004", "E033"],
  E033: ["E004"],
  E073: ["E061"],
  E074: ["E062"],
  E111: ["E020"],
};

Deno.test("the manual has exactly one entry for each registered diagnostic code", () => {
  const documentedCodes = CHAPTERS.flatMap(({ entries }) => Object.keys(entries));
  assert.deepEqual(documentedCodes.sort(), [...new Set(ALL_RULES.map(({ code }) => code))].sort());
});

for (const [code, { example }] of ENTRIES) {
  Deno.test(`${code}: the invalid example yields this code, and the valid one yields no diagnostics`, () => {
    assert.deepEqual(
      { invalid: getExampleCodes(example, "invalid"), valid: getExampleCodes(example, "valid") },
      { invalid: [code, ...ADDITIONAL_CODES[code] ?? []].sort(), valid: [] },
    );
  });
}

for (const type of FIELD_TYPES) {
  Deno.test(`${type}: the invalid example yields diagnostics, and the valid one yields none`, () => {
    assert.notDeepEqual(getExampleCodes(TYPE_ENTRIES[type].example, "invalid"), []);
    assert.deepEqual(getExampleCodes(TYPE_ENTRIES[type].example, "valid"), []);
  });
}

Deno.test("a snippet with its default placeholder values is a valid field", () => {
  for (const { type, body } of [...buildFieldSnippets("en"), ...buildFieldSnippets("pt")]) {
    const text = joinExampleLines(...body).replace(/\$\{\d+:(.*?)\}|\$\{\d+\|(\w+).*?\}|\$0/g, "$1$2");
    const [, name, scope] = /^FIELD (\w+).*\n +SCOPE (\w+)/.exec(text)!;
    const files = [
      { file: "study.synp", text: joinExampleLines(BASE.projectHeader, BASE.template, BASE.projectEnd) },
      { file: "study.synt", text: joinExampleLines(formatClauses(scope, `OPTIONAL ${name}`), text) },
    ];
    assert(text.includes(`TYPE ${type}\n`));
    assert.deepEqual(collectDiagnosticCodes(files), [], text);
  }
});

Deno.test("docs/diagnostics.md is up to date", () => {
  assert(
    readDoc("diagnostics.md") === `${renderDiagnosticsPage()}\n`,
    "Run: deno run --allow-read compiler/explain/markdown.ts > docs/diagnostics.md",
  );
});

Deno.test("the examples of docs/language.md that name a file form a project without diagnostics", () => {
  const examples = readDoc("language.md").matchAll(/^```\w+\n[#%] (\S+)\n(.*?)^```/gms);
  const files = [...examples].map(([, file, text]) => ({ file, text }));
  assert.equal(files.length, 5);
  assert.deepEqual(collectDiagnosticCodes(files), []);
});
