/**
 * Runs the CLI from source in a subprocess.
 *
 * @module
 */

import { join } from "../../compiler/base/paths.ts";

const REPOSITORY = join(import.meta.dirname!, "..", "..");

/** Selects English and disables color, regardless of the host environment. */
const DEFAULT_ENV = { LC_ALL: "", LC_MESSAGES: "", LANGUAGE: "", LANG: "C.UTF-8", NO_COLOR: "1" };

interface SpawnOptions {
  cwd?: string;
  env?: Record<string, string>;
}

/** Returns the argument vector, for tests that spawn the process themselves. */
export function buildSynesisArgv(args: readonly string[], denoFlags: readonly string[] = []): string[] {
  const deno = ["run", "-q", "-A", "--no-lock", "--config", join(REPOSITORY, "deno.json"), ...denoFlags];
  return [Deno.execPath(), ...deno, join(REPOSITORY, "main.ts"), ...args];
}

/** Creates the command, for tests that interact with the running process. */
export function createSynesisCommand(args: readonly string[], { cwd, env }: SpawnOptions = {}): Deno.Command {
  const [deno, ...denoArgs] = buildSynesisArgv(args);
  return new Deno.Command(deno, {
    args: denoArgs,
    cwd,
    env: { ...DEFAULT_ENV, ...env },
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
  });
}

/** Runs the CLI to completion, and returns its exit code and output. */
export function runSynesisSync(args: readonly string[], options: SpawnOptions = {}) {
  const { code, stdout, stderr } = createSynesisCommand(args, options).outputSync();
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}
