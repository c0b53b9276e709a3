import assert from "node:assert/strict";
import { toDisplayPath } from "../../compiler/base/paths.ts";
import { createCheckResult } from "../../compiler/workspace/check_result.ts";
import { createMemoryFixture, ROOT } from "../../testdata/support/fixture.ts";
import { renderConciseDiagnostics } from "./concise.ts";
import { renderGithubAnnotations } from "./github.ts";
import { renderJsonDiagnostics } from "./json.ts";

const checkResult = createCheckResult([
  createMemoryFixture(`
-- 50%, a:b.syn --
SOURCE @ana
END SOURCE
SOURCE @ana
END SOURCE
ITEM @ana
    path: 🌱% -> b
    effort: Light
END ITEM
`).snapshot,
]);

const joinOutput = (chunks, separator) =>
  [...chunks].join(separator).replaceAll(`${toDisplayPath(ROOT)}/`, "");

Deno.test("renderConciseDiagnostics() yields one line per diagnostic", async (t) => {
  await t.assertSnapshot(joinOutput(renderConciseDiagnostics(checkResult, "en", (_, plain) => plain), "\n"));
});

Deno.test("renderGithubAnnotations() escapes property and command delimiters", async (t) => {
  const output = joinOutput(renderGithubAnnotations(checkResult, "en"), "\n");
  assert.match(output, /,file=50%25%2C a%3Ab\.syn,line=6,.*::`🌱%25`/);
  await t.assertSnapshot(output);
});

Deno.test("renderJsonDiagnostics() includes UTF-16 columns, related locations and fixes", async (t) => {
  const report = JSON.parse(joinOutput(renderJsonDiagnostics(checkResult, "pt"), ""));
  const { line, column, endLine, endColumn } = report.diagnostics.find(({ code }) => code === "SYNESIS_E033");
  assert.deepEqual([line, column, endLine, endColumn], [6, 11, 6, 14]);
  await t.assertSnapshot(JSON.stringify(report, null, 2));
});
