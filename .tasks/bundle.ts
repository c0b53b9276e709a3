/**
 * Bundles the program and the library with esbuild.
 *
 * @module
 */

import { join, relative } from "node:path";
import { build, type BuildOptions, type Metafile, stop } from "npm:esbuild@0.28.2";
import {
  createBuiltinsPlugin,
  createEntriesPlugin,
  createPrecomputePlugin,
  PURE_BARRELS_PLUGIN,
} from "./bundle_plugins.ts";
import * as latexTables from "../compiler/model/latex_tables.ts";

export const REPOSITORY = join(import.meta.dirname!, "..");
const STARTUP_PATH = join(import.meta.dirname!, "startup.ts");

/** The Windows commands run with all permissions, so the build removes these from the libraries. */
const REMOVED_GLOBALS = ["fetch", "XMLHttpRequest", "WebSocket", "WebTransport", "EventSource", "Worker"];
const REMOVED_BUILTINS = /^(child_process|cluster|dgram|dns|http2?|https|net|tls|worker_threads)\b/;

/** Replaces `outputDirectory` with the program, whose entry point is `main.js`, and the library, `mod.js`. */
export async function buildBundle(outputDirectory: string): Promise<void> {
  const packageDirectory = Deno.makeTempDirSync({ prefix: "synesis-build-" });
  try {
    const options = createBuildOptions(installPackages(packageDirectory), outputDirectory);
    const program = { ...options, splitting: true, entryPoints: { main: join(REPOSITORY, "main.ts") } };
    const { metafile } = await build({ ...program, write: false, metafile: true });
    const entryPoints = { ...program.entryPoints, ...listLazyEntries(metafile) };
    removeRecursively(outputDirectory);
    await Promise.all([
      build({
        ...program,
        entryPoints,
        plugins: [...options.plugins!, createEntriesPlugin(entryPoints, STARTUP_PATH)],
      }),
      build({ ...options, entryPoints: { mod: "./compiler/mod.ts" } }),
    ]);
  } finally {
    await stop();
    removeRecursively(packageDirectory);
  }
}

/** Installs the locked packages into `directory`, for esbuild to resolve. Returns its `node_modules`. */
function installPackages(directory: string): string {
  for (const name of ["deno.json", "deno.lock"]) {
    Deno.copyFileSync(join(REPOSITORY, name), join(directory, name));
  }
  // The hoisted layout needs no symbolic links.
  runDeno(["install", "--frozen", "--node-modules-dir=manual", "--node-modules-linker=hoisted"], directory);
  return join(directory, "node_modules");
}

function createBuildOptions(nodeModules: string, outputDirectory: string): BuildOptions {
  return {
    absWorkingDir: REPOSITORY,
    outdir: outputDirectory,
    nodePaths: [nodeModules],
    bundle: true,
    format: "esm",
    platform: "node",
    mainFields: ["module", "main"],
    // An old Deno must parse the bundle in order to report its version.
    supported: { using: false },
    // Identifiers are kept: the report's script consists of the source text of functions from several chunks.
    minifyWhitespace: true,
    lineLimit: 500,
    define: Object.fromEntries([
      ["import.meta.main", "false"],
      ...REMOVED_GLOBALS.flatMap((name) => [[name, "undefined"], [`globalThis.${name}`, "undefined"]]),
    ]),
    logLevel: "error",
    plugins: [
      PURE_BARRELS_PLUGIN,
      createBuiltinsPlugin(REMOVED_BUILTINS),
      createPrecomputePlugin(/latex_tables\.ts$/, latexTables),
    ],
  };
}

/** Returns the path of each dynamically imported source file, by output name. */
function listLazyEntries({ inputs }: Metafile): Record<string, string> {
  const paths = Object.values(inputs).flatMap(({ imports }) => imports)
    .filter(({ kind, path }) => kind === "dynamic-import" && path.endsWith(".ts"))
    .map(({ path }) => join(REPOSITORY, path));
  return Object.fromEntries(
    paths.map((path) => [relative(REPOSITORY, path).replace(/\.ts$/, "").replace(/[\\/]/g, "-"), path]),
  );
}

/** Runs the current Deno with `args` in `cwd`. Throws with its stderr if it fails. */
export function runDeno(args: string[], cwd: string): void {
  const { success, stderr } = new Deno.Command(Deno.execPath(), { args, cwd }).outputSync();
  if (!success) throw new Error(`\`deno ${args[0]}\` failed.\n${new TextDecoder().decode(stderr)}`);
}

export function removeRecursively(path: string): void {
  try {
    Deno.removeSync(path, { recursive: true });
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
}
