import assert from "node:assert/strict";
import { createSynesisCommand } from "../../testdata/support/cli.ts";
import { createDiskFixture, DEFAULT_TEMPLATE } from "../../testdata/support/fixture.ts";

const PROJECT = `PROJECT study
    TEMPLATE "study.synt"
    INCLUDE ANNOTATIONS "notes/**/*.syn"
    INCLUDE SHARED ONTOLOGY "../shared/codes.syno"
END PROJECT
`;

const buildConcept = (name) => `ONTOLOGY ${name}\n    description: Something.\nEND ONTOLOGY\n`;
const buildAnnotations = (key, field) => `SOURCE @${key}\nEND SOURCE\nITEM @${key}\n    ${field}\nEND ITEM\n`;

async function* readDiagnosticCodes(stream) {
  let partialLine = "";
  for await (const text of stream.pipeThrough(new TextDecoderStream())) {
    const lines = (partialLine + text).split("\n");
    partialLine = lines.pop();
    for (const line of lines) yield JSON.parse(line).diagnostics.map(({ code }) => code.slice(8)).join();
  }
}

Deno.test("--watch detects atomic writes, new directories, shared ontology edits and a recreated project file", async () => {
  using disk = createDiskFixture(Object.entries({
    ".git/HEAD": "",
    "study/study.synp": PROJECT,
    "study/study.synt": DEFAULT_TEMPLATE,
    "study/notes/ana.syn": buildAnnotations("ana", "code: Trust"),
    "shared/codes.syno": buildConcept("Trust"),
  }));
  const child = createSynesisCommand(["check", "--watch", "--format", "json"], { cwd: disk.path("study") })
    .spawn();
  const stderrReader = child.stderr.pipeThrough(new TextDecoderStream()).getReader();
  const reports = readDiagnosticCodes(child.stdout);
  // Kills the child process on timeout, which ends a pending read.
  const timeoutId = setTimeout(() => child.kill(), 60_000);
  const waitForCodes = async (expectedCodes) => {
    for (let report; (report = await reports.next()).value !== expectedCodes;) {
      assert.ok(!report.done, `stdout closed before a report with the codes "${expectedCodes}"`);
    }
  };
  const writeAtomically = (name, text) => {
    disk.write(`${name}.tmp`, text);
    Deno.renameSync(disk.path(`${name}.tmp`), disk.path(name));
  };

  try {
    await waitForCodes("");
    writeAtomically("shared/codes.syno", buildConcept("Care"));
    await waitForCodes("E004");
    writeAtomically("shared/codes.syno", buildConcept("Trust"));
    await waitForCodes("");
    disk.write("study/notes/2025/rui.syn", buildAnnotations("rui", "colour: red"));
    await waitForCodes("E022");
    disk.write("study/notes/2025/rui.syn", buildAnnotations("rui", "code: Hope"));
    await waitForCodes("E004");

    Deno.removeSync(disk.path("study/study.synp"));
    for (let stderr = ""; !stderr.includes("There is no project");) {
      const { value, done } = await stderrReader.read();
      assert.ok(!done, stderr);
      stderr += value;
    }
    Deno.removeSync(disk.path("study/notes/2025"), { recursive: true });
    disk.write("study/study.synp", PROJECT);
    await waitForCodes("");
  } finally {
    clearTimeout(timeoutId);
    await child[Symbol.asyncDispose]();
    await Promise.all([reports.return(), stderrReader.cancel()]);
  }
});
