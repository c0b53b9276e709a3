import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { loadConformanceCases } from "../../testdata/support/cases.ts";
import { runSynesisSync } from "../../testdata/support/cli.ts";
import { createDiskFixture } from "../../testdata/support/fixture.ts";

const { files } = loadConformanceCases().find(({ name }) => name === "phase-pending");

function createProject() {
  const disk = createDiskFixture(files);
  return { ...disk, runCommand: (command) => runSynesisSync(command.split(" "), { cwd: disk.root }) };
}

Deno.test("check --until-phase counts the blocks that lack each pending field, and passes --strict", () => {
  using disk = createProject();
  const { code, stdout } = disk.runCommand("check --strict --until-phase collect");
  assert.equal(code, 0);
  assert.match(stdout, /`mood` is pending in 2 ITEM blocks/);
  assert.match(stdout, /\nPartial check, up to the phase collect: 3 pending fields.\n$/);
});

Deno.test("check --until-phase requires the fields of the named phase, and the rest of half a bundle", () => {
  using disk = createProject();
  disk.write("log.syn", disk.read("log.syn").replace("mood: calm", "claim: Fog is rare."));
  const { stdout } = disk.runCommand("check --format concise --until-phase judge");
  assert.deepEqual(stdout.match(/[EI]\d{3}/g).sort(), ["E016", "E020", "E020", "E020", "I168", "I168"]);
});

Deno.test("compile --until-phase records the phase in JSON only if it exists", () => {
  using disk = createProject();
  for (const [phase, status, expected] of [["collect", 0, "collect"], ["Collect", 1, undefined]]) {
    const { code, stdout } = disk.runCommand(
      `compile harbour.synp --force --json o.json --until-phase ${phase}`,
    );
    assert.deepEqual([code, stdout.includes("Partial check")], [status, status === 0]);
    assert.equal(JSON.parse(disk.read("o.json")).export_metadata.until_phase, expected);
  }
});

Deno.test("compile --until-phase with --csv reports E170 and writes no export, even with --force", () => {
  using disk = createProject();
  const { code } = disk.runCommand(
    "compile harbour.synp --until-phase collect --force --json o.json --csv tables --diagnostics-json d.json",
  );
  assert.deepEqual([code, existsSync(disk.path("o.json")), existsSync(disk.path("tables"))], [
    1,
    false,
    false,
  ]);
  const { exit_code, diagnostics: [first] } = JSON.parse(disk.read("d.json"));
  assert.deepEqual([exit_code, first.code, first.line], [1, "SYNESIS_E170", 1]);
});

Deno.test("--until-phase with several projects exits with 2", () => {
  using disk = createProject();
  disk.write("other.synp", disk.read("harbour.synp"));
  for (const command of ["check", "compile"]) {
    assert.equal(disk.runCommand(`${command} harbour.synp other.synp --until-phase collect`).code, 2);
  }
});
