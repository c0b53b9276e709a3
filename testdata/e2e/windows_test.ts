/**
 * Tests the installed commands with Deno and Node for Windows, under Wine, as a user whose name has an accent.
 *
 * @module
 */

import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { removeRecursively } from "../../.tasks/bundle.ts";
import { assertMainJob, copyRepository, REPOSITORY, runCommand } from "../support/install.ts";

const WINE = runCommand([join(REPOSITORY, ".ci/setup_wine")], {}).split("\n")[0];
const PREFIX = join(dirname(WINE), "prefix");
const HOME = join(PREFIX, "drive_c/users/José");
const HELPERS = `Z:${import.meta.dirname}/windows`;

/** Wine maps `dosdevices/unc/SERVER/SHARE` to a UNC path. */
const LOCATIONS = [
  { hostPath: join(HOME, "análise 1"), windowsPath: "C:\\users\\José\\análise 1" },
  {
    hostPath: join(PREFIX, "dosdevices/unc/server/share/análise 2"),
    windowsPath: "\\\\server\\share\\análise 2",
  },
];

function runWine(cwd, args, expectedCode = 0) {
  return runCommand([WINE, ...args], { cwd }, expectedCode);
}

function readFiles(directory) {
  const files = [...Deno.readDirSync(directory)].filter(({ isFile }) => isFile);
  return new Map(files.map(({ name }) => [name, Deno.readTextFileSync(join(directory, name))]));
}

Deno.test("the installer writes both commands, and prints the settings for VS Code", () => {
  const clone = join(HOME, "clone");
  for (const path of [clone, join(HOME, ".deno"), ...LOCATIONS.map(({ hostPath }) => hostPath)]) {
    removeRecursively(path);
  }
  copyRepository(clone);
  const output = runWine(clone, ["deno", "task", "install"]);
  removeRecursively(clone);
  assert.match(output, /Installed C:\\users\\José\\\.deno\\bin\\synesis-lsp/);
  const settings = output.match(/"synesisExplorer\..*/g);
  assert.equal(settings.length, 2);
  Deno.writeTextFileSync(join(HOME, "settings.json"), `{${settings.join("")}}`);
  assert.match(runWine(HOME, ["cmd", "/c", "synesis-lsp", "--help"]), /Runs the language server/);
});

for (const { hostPath, windowsPath } of LOCATIONS) {
  Deno.test(`init, check, rename, export and import work in ${windowsPath}`, () => {
    Deno.mkdirSync(hostPath, { recursive: true });
    // Neither `cmd` nor Wine starts a process in a UNC directory, so that case changes directory after start-up.
    const settings = JSON.parse(Deno.readTextFileSync(join(HOME, "settings.json")));
    Deno.writeTextFileSync(join(HOME, "chdir.js"), `Deno.chdir(${JSON.stringify(windowsPath)});`);
    const [cwd, ...command] = windowsPath.startsWith("C:")
      ? [hostPath, "cmd", "/c", "synesis"]
      : [HOME, "deno", "run", "--preload=./chdir.js", ...settings["synesisExplorer.lsp.args"].slice(1, -1)];
    assertMainJob(hostPath, (...args) => runWine(cwd, [...command, ...args]));
  });

  Deno.test(`a command accepts the absolute path ${windowsPath}`, () => {
    const project = `${windowsPath}\\meu estudo`;
    runWine(HOME, ["cmd", "/c", "synesis", "rename", "Traffic", "Cars", "--project", project]);
    assert.match(Deno.readTextFileSync(join(hostPath, "meu estudo/ontology.syno")), /ONTOLOGY Cars/);
  });

  Deno.test(`Node starts the server without a shell, and gets diagnostics in ${windowsPath}`, () => {
    const documentPath = `${windowsPath}\\meu estudo\\annotations.syn`;
    const output = runWine(HOME, ["node", `${HELPERS}/start_server.cjs`, "settings.json", documentPath]);
    assert.deepEqual(JSON.parse(output), { isSameUri: true, codes: ["SYNESIS_E004"] });
  });
}

const STUDY = join(LOCATIONS[0].hostPath, "meu estudo");

function renameWithHeldFile(durationMs, expectedCode) {
  const holder = [
    "deno",
    "run",
    "-A",
    "--no-config",
    `${HELPERS}/hold_file.ts`,
    "ontology.syno",
    `${durationMs}`,
  ];
  return runWine(STUDY, [...holder, "synesis", "rename", "Cycling", "Riding"], expectedCode);
}

Deno.test("rename changes nothing, and names the file, while another program holds it", () => {
  const originalFiles = readFiles(STUDY);
  assert.match(renameWithHeldFile(200_000, 2), /ontology\.syno.*another program/is);
  assert.deepEqual(readFiles(STUDY), originalFiles);
});

Deno.test("rename succeeds if another program holds a file briefly", () => {
  renameWithHeldFile(300, 0);
  const files = readFiles(STUDY);
  assert.match(files.get("ontology.syno"), /ONTOLOGY Riding/);
  assert.match(files.get("annotations.syn"), /code: Riding/);
});
