/**
 * Helpers for the tests of installed commands.
 *
 * @module
 */

import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";

export const REPOSITORY = join(import.meta.dirname!, "..", "..");

/** Runs `argv`, asserts its exit code, and returns its stdout and stderr. */
export function runCommand(
  [program, ...args]: string[],
  options: Deno.CommandOptions,
  expectedCode = 0,
): string {
  const { code, stdout, stderr } = new Deno.Command(program, { args, ...options }).outputSync();
  const output = new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr);
  assert.equal(code, expectedCode, `${[program, ...args].join(" ")} exited with ${code}:\n${output}`);
  return output;
}

/** Copies the working tree into `directory`, without `.git` and `dist`. */
export function copyRepository(directory: string): void {
  cpSync(REPOSITORY, directory, {
    recursive: true,
    filter: (path) => ![".git", "dist"].some((name) => path === join(REPOSITORY, name)),
  });
}

/** Runs the main job in the empty `directory`. `runSynesis` runs the installed command with that working directory. */
export function assertMainJob(directory: string, runSynesis: (...args: string[]) => string): void {
  runSynesis("init", "meu estudo");
  assert.match(runSynesis("check", "meu estudo"), /^No problems found in meu estudo\/project\.synp/);
  runSynesis("rename", "Fear", "Apreensão", "--project", "meu estudo");
  assert.match(
    Deno.readTextFileSync(join(directory, "meu estudo/annotations.syn")),
    /code: Cycle_Lane, Apreensão/,
  );
  runSynesis(
    "export",
    "meu estudo",
    "--csv",
    "saída",
    "--xls",
    "a.xlsx",
    "--html",
    "a.html",
    "--qdpx",
    "a.qdpx",
  );
  assert.match(Deno.readTextFileSync(join(directory, "saída/items.csv")), /Apreensão/i);
  assert.ok(existsSync(join(directory, "a.xlsx")) && existsSync(join(directory, "a.html")));
  runSynesis("import", "a.qdpx", "cópia");
  assert.match(runSynesis("query", "Apreensão", "--project", "cópia"), /\b2 (excerpts|items)/);
}
