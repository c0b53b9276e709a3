/**
 * Builds the bundle into the directory of `deno install -g`, and has `deno install -g` write both commands.
 *
 * @module
 */

import { isSupportedVersion } from "../cli/deno_version.ts";
import { homedir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";
import config from "../deno.json" with { type: "json" };

// Dynamic, so that an unsupported Deno exits before it evaluates esbuild.
const { buildBundle, removeRecursively, runDeno } = await import("./bundle.ts");

const IS_WINDOWS = Deno.build.os === "windows";
const DENO_NAME = IS_WINDOWS ? "deno.exe" : "deno";
const PATH_DIRECTORIES = Deno.env.get("PATH")?.split(delimiter).filter(Boolean) ?? [];
const COMMANDS = { "synesis": [], "synesis-lsp": ["lsp"] };

/** A command cannot reference a permission set, so the one in deno.json is expanded to flags. */
const SANDBOX_FLAGS = Object.entries(config.permissions.synesis).flatMap(([name, grant]) =>
  // With `--ignore-env`, reading any other variable returns undefined instead of throwing.
  typeof grant === "object" ? [`--allow-${name}=${grant.allow}`, `--ignore-${name}`] : [`--allow-${name}`]
);

/** An unknown V8 flag is fatal, so only long-established ones are used. */
const V8_FLAGS = [
  // Deno caches only the bytecode that exists before a module runs.
  "--no-lazy",
  // Short-lived objects then reuse the same pages, which saves time and up to a third of the memory.
  "--min-semi-space-size=4",
  "--max-semi-space-size=4",
];

const DENO_FLAGS = [
  // Deno requires all permissions for a UNC path.
  ...IS_WINDOWS ? ["--allow-all"] : SANDBOX_FLAGS,
  "--no-prompt",
  // Suppresses Deno's upgrade notice.
  "--quiet",
  // Ignore configuration in the working directory, and disable downloads.
  "--no-config",
  "--no-lock",
  "--no-npm",
  "--no-remote",
  `--v8-flags=${V8_FLAGS}`,
];

/** Returns the path of the installed `main.js`. */
async function installCommands(binDirectory: string): Promise<string> {
  // `deno install` owns `.synesis` and `.synesis-lsp`.
  const bundleDirectory = join(binDirectory, ".synesis-bundle");
  const stagingDirectory = `${bundleDirectory}.new`;
  Deno.mkdirSync(binDirectory, { recursive: true });
  await buildBundle(stagingDirectory);
  removeRecursively(bundleDirectory);
  Deno.renameSync(stagingDirectory, bundleDirectory);
  // Version 1.0.0 kept its bundle here.
  removeRecursively(join(binDirectory, ".synesis"));

  const mainPath = join(bundleDirectory, "main.js");
  for (const [name, subcommand] of Object.entries(COMMANDS)) {
    const installFlags = ["--global", "--force", "--root", binDirectory, "--name", name];
    runDeno(["install", ...installFlags, ...DENO_FLAGS, mainPath, "--", ...subcommand], binDirectory);
    if (IS_WINDOWS) makeBatchFileRelative(binDirectory, name);
    console.log(`Installed ${join(binDirectory, name)}`);
  }
  return mainPath;
}

/** Deno writes `binDirectory` in UTF-8, but `cmd` reads the OEM code page. `%~dp0` is the batch file's directory. */
function makeBatchFileRelative(binDirectory: string, name: string): void {
  const path = join(binDirectory, `${name}.cmd`);
  Deno.writeTextFileSync(path, Deno.readTextFileSync(path).replaceAll(`"${binDirectory}\\`, '"%~dp0'));
}

/** Returns the first Deno on the PATH, if it is supported. Skips the directories that `npx` adds temporarily. */
function findDenoOnPath(): string | undefined {
  for (const directory of PATH_DIRECTORIES.filter((directory) => !/node_modules[\\/]\.bin/.test(directory))) {
    const path = join(directory, DENO_NAME);
    try {
      const { stdout } = new Deno.Command(path, { args: ["--version"] }).outputSync();
      return isSupportedVersion(new TextDecoder().decode(stdout).replace("deno ", "")) ? path : undefined;
    } catch {
      // This directory has no executable Deno.
    }
  }
}

/** The commands run the `deno` on the PATH, where `npx deno` leaves none. Returns the path of the copy. */
function copyDeno(binDirectory: string): string {
  const path = join(binDirectory, DENO_NAME);
  if (path === Deno.execPath()) return path;
  Deno.copyFileSync(Deno.execPath(), `${path}.new`);
  Deno.renameSync(`${path}.new`, path);
  console.log(`Installed ${path}, which must come before any older Deno on your PATH.`);
  return path;
}

/** The extension starts the server without a shell, so it cannot run a batch file. These settings need no PATH. */
function printEditorSettings(denoPath: string, mainPath: string): void {
  console.log(`To start the server in VS Code, add these to your user settings:
  "synesisExplorer.lsp.pythonPath": ${JSON.stringify(denoPath)},
  "synesisExplorer.lsp.args": ${JSON.stringify(["run", ...DENO_FLAGS, mainPath, "lsp"])}`);
}

const root = resolve(Deno.env.get("DENO_INSTALL_ROOT") || join(homedir(), ".deno"));
const binDirectory = basename(root) === "bin" ? root : join(root, "bin");
try {
  const mainPath = await installCommands(binDirectory);
  printEditorSettings(findDenoOnPath() ?? copyDeno(binDirectory), mainPath);
} catch (error) {
  console.error(`Could not install into ${binDirectory}. ${(error as Error).message}`);
  Deno.exit(1);
}
if (!PATH_DIRECTORIES.includes(binDirectory)) console.log(`Add ${binDirectory} to your PATH.`);
