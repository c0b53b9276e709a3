import { join } from "node:path";
import type { Bench } from "../bench.ts";
import { createCheckBenchmark, runCommand } from "../command.ts";
import { assertCondition, type Benchmark } from "../measurement.ts";
import { findCodeUsages, listFiles, type Project } from "../project.ts";
import {
  checkMaxRatio,
  computeRatio,
  formatTime,
  printRow,
  printTableHeader,
  TARGET_COLUMNS,
} from "../table.ts";

/** The second coder changes the first code of one item in this many. */
const RECODED_ITEM_STRIDE = 10;

export async function runAgreementSuite(bench: Bench): Promise<void> {
  printTableHeader(
    "`agreement` with a recoded copy",
    "Project",
    "Unit",
    "Time",
    "Compared with",
    "Time",
    ...TARGET_COLUMNS,
  );
  const compare = async (
    project: Project,
    unit: string,
    baselineName: string,
    baseline: Benchmark,
    target: number,
  ) => {
    const [actual, expected] = await bench.compareBenchmarks(createBenchmark(bench, project, unit), baseline);
    const targetCells = checkMaxRatio(target, computeRatio(actual, expected), actual, expected);
    printRow(project.name, unit, formatTime(actual), baselineName, formatTime(expected), targetCells);
  };
  for (const project of bench.getCorpusSizedProjects()) {
    await compare(project, "excerpt", "`check`", createCheckBenchmark(bench, project), 3);
  }
  for (
    const [name, unit] of [["interviews", "excerpt"], ["interviews", "source"], [
      "transcripts",
      "character",
    ]] as const
  ) {
    const baseline = createBenchmark(bench, bench.getGeneratedProject(name), unit);
    await compare(bench.getGeneratedProject(`${name}-x10`), unit, name, baseline, 12);
  }
}

function createBenchmark(bench: Bench, project: Project, unit: string): Benchmark {
  const { directory } = createRecodedCopy(bench, project);
  return () =>
    runCommand({
      command: [join(bench.toolchain, "synesis"), "agreement", ".", directory, "--unit", unit, "--force"],
      directory: project.directory,
      expectedExitCodes: [0],
      verify: (stdout) =>
        assertCondition(/^Disagreements: [1-9]/.test(stdout), "expected disagreements in the output"),
    });
}

function createRecodedCopy(bench: Bench, project: Project): Project {
  const copy = bench.copyProject(project);
  const [{ text: code, line, character }] = findCodeUsages(project);
  const fieldPrefix = Deno.readTextFileSync(project.annotations).split("\n")[line].slice(0, character);
  const firstCodes = new RegExp(`(?<=^${RegExp.escape(fieldPrefix)})[^\\s,]+`, "gm");
  let index = 0;
  for (const { path } of listFiles(copy.directory).filter(({ path }) => path.endsWith(".syn"))) {
    const text = Deno.readTextFileSync(path);
    Deno.writeTextFileSync(
      path,
      text.replace(firstCodes, (original) => index++ % RECODED_ITEM_STRIDE ? original : code),
    );
  }
  return copy;
}
