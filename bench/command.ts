/**
 * Times processes from spawn to exit, and verifies their output.
 *
 * @module
 */

import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Bench, Toolchain } from "./bench.ts";
import { assertCondition, type Benchmark, measureTime, type Sample } from "./measurement.ts";
import { getDirectorySize, type Project } from "./project.ts";

const DEFAULT_TIMEOUT_SECONDS = 120;

export interface RunOptions {
  command: string[];
  directory: string;
  expectedExitCodes: number[];
  /** Throws if the output is incorrect. May return the output's byte count, if it is not that of `stdout`. */
  verify?: (stdout: string) => number | void;
  timeoutSeconds?: number;
}

export async function runCommand(
  {
    command: [program, ...args],
    directory,
    expectedExitCodes,
    verify,
    timeoutSeconds = DEFAULT_TIMEOUT_SECONDS,
  }: RunOptions,
) {
  const signal = AbortSignal.timeout(timeoutSeconds * 1000);
  const { ms, result } = await measureTime(() =>
    new Deno.Command(program, { args, cwd: directory, stdin: "null", signal }).output()
  );
  const [stdout, stderr] = [result.stdout, result.stderr].map((bytes) => new TextDecoder().decode(bytes));
  assertCondition(!signal.aborted, `timed out after ${timeoutSeconds} s`);
  // Both runtimes exit with 1 on a crash, which is also the exit code of a check that reports errors.
  assertCondition(
    !/^Traceback \(most|^\S*error\S*: (Uncaught|Module not found)/m.test(stderr),
    `${program} crashed`,
  );
  assertCondition(
    expectedExitCodes.includes(result.code),
    `exit status ${result.code}: ${stderr.trim().split("\n").at(-1)}`,
  );
  return { ms, status: result.code, bytes: verify?.(stdout) ?? result.stdout.length };
}

/** Measures peak memory with GNU time, if it is installed. The overhead is 1 to 2 ms. */
export async function runWithPeakMemory(bench: Bench, options: RunOptions): Promise<Sample> {
  if (Deno.build.os !== "linux" || !existsSync("/usr/bin/time")) return await runCommand(options);
  const reportPath = join(bench.tempDirectory, "peak");
  // Killing `time` would orphan the command, so `timeout` wraps the command.
  const timeoutCommand = ["timeout", "--foreground", `${options.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS}`];
  const command = [
    "/usr/bin/time",
    "--quiet",
    "--format=%M",
    `--output=${reportPath}`,
    ...timeoutCommand,
    ...options.command,
  ];
  const sample = await runCommand({ ...options, command });
  return { ...sample, memory: Number(Deno.readTextFileSync(reportPath)) * 1024 };
}

/** Returns the options that run `check`, or `compile` if `toolchain` is the reference. */
export function getCheckOptions(bench: Bench, toolchain: Toolchain, project: Project): RunOptions {
  const command = [
    join(toolchain, "synesis"),
    toolchain === bench.reference ? "compile" : "check",
    project.file,
  ];
  return { command, directory: project.directory, expectedExitCodes: project.expectedExitCodes };
}

/** Times `check`. Two preflight runs verify the item count and measure peak memory. */
export function createCheckBenchmark(bench: Bench, project: Project): Benchmark {
  const options = getCheckOptions(bench, bench.toolchain, project);
  const runPreflight = async () => {
    const { status } = await runCommand({
      ...options,
      command: [...options.command, "--format", "json"],
      verify(stdout) {
        const { items } = JSON.parse(stdout).stats;
        assertCondition(items === project.itemCount, `expected ${project.itemCount} items, got ${items}`);
      },
    });
    return { status, memory: (await runWithPeakMemory(bench, options)).memory };
  };
  let preflight: ReturnType<typeof runPreflight> | undefined;
  return async () => {
    const { status, memory } = await (preflight ??= runPreflight());
    return { ...await runCommand({ ...options, expectedExitCodes: [status] }), memory };
  };
}

/** The output path of each format. */
export const EXPORT_PATHS = {
  json: "study.json",
  csv: "tables",
  xls: "study.xlsx",
  alpaca: "study.jsonl",
  okf: "okf",
  html: "report.html",
  graph: "graph.graphml",
  svg: "graph.svg",
  qdpx: "study.qdpx",
  qdc: "codebook.qdc",
};

export type Format = keyof typeof EXPORT_PATHS;

export function getExportOptions(
  bench: Bench,
  toolchain: Toolchain,
  project: Project,
  format: Format,
): RunOptions {
  const directory = join(bench.tempDirectory, "exported");
  const subcommand = toolchain === bench.reference ? "compile" : "export";
  rmSync(directory, { recursive: true, force: true });
  Deno.mkdirSync(directory);
  return {
    command: [
      join(toolchain, "synesis"),
      subcommand,
      project.file,
      "--force",
      format === "svg" ? "--graph" : `--${format}`,
      EXPORT_PATHS[format],
    ],
    directory,
    expectedExitCodes: project.expectedExitCodes,
    verify() {
      const bytes = getDirectorySize(directory);
      assertCondition(bytes > 0, `--${format} wrote 0 bytes`);
      return bytes;
    },
  };
}
