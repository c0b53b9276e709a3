/**
 * A temporary Git repository in which `synesis` runs from source.
 *
 * @module
 */

import assert from "node:assert/strict";
import { buildSynesisArgv, runSynesisSync } from "./cli.ts";
import { createDiskFixture } from "./fixture.ts";

/** `files` are committed on the branch `main`. */
export function createRepository(files: Record<string, string | Uint8Array>) {
  const disk = createDiskFixture(Object.entries(files).map(([name, content]) => [`repo/${name}`, content]));
  disk.write("bin/synesis", `#!/bin/sh\nexec '${buildSynesisArgv([]).join("' '")}' "$@"\n`);
  Deno.chmodSync(disk.path("bin/synesis"), 0o755);
  disk.write(
    "gitconfig",
    "[user]\nname = Tester\nemail = tester@example.org\n[init]\ndefaultBranch = main\n",
  );
  const env = {
    PATH: `${disk.path("bin")}:${Deno.env.get("PATH")}`,
    GIT_CONFIG_GLOBAL: disk.path("gitconfig"),
    GIT_CONFIG_NOSYSTEM: "1",
    LC_ALL: "C",
    NO_COLOR: "1",
  };
  const tryGit = (args: string[], extraEnv = {}) => {
    const options = { args, cwd: disk.path("repo"), env: { ...env, ...extraEnv } };
    const { code, stdout, stderr } = new Deno.Command("git", options).outputSync();
    return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
  };
  const runGit = (...args: string[]) => {
    const { code, stdout, stderr } = tryGit(args);
    assert.equal(code, 0, stdout + stderr);
    return stdout;
  };
  const commitFiles = (changedFiles: typeof files) => {
    for (const [name, content] of Object.entries(changedFiles)) disk.write(`repo/${name}`, content);
    runGit("add", ".");
    runGit("commit", "--allow-empty", "-m", "Edit");
  };
  runGit("init");
  commitFiles({});
  return {
    ...disk,
    path: (name: string) => disk.path(`repo/${name}`),
    read: (name: string) => disk.read(`repo/${name}`),
    runSynesis: (...args: string[]) => runSynesisSync(args, { cwd: disk.path("repo") }),
    tryGit,
    runGit,
    commitFiles,
    /** Commits `theirFiles` on the new branch `second`, and `ourFiles` on `main`. */
    commitBranches(ourFiles: typeof files, theirFiles: typeof files) {
      commitFiles({});
      runGit("checkout", "-b", "second");
      commitFiles(theirFiles);
      runGit("checkout", "main");
      commitFiles(ourFiles);
    },
  };
}
