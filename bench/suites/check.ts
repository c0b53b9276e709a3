import { join } from "node:path";
import type { Bench } from "../bench.ts";
import { createCheckBenchmark, getCheckOptions, runCommand, runWithPeakMemory } from "../command.ts";
import { isFailure } from "../measurement.ts";
import { listFiles, type Project } from "../project.ts";
import {
  checkMaxRatio,
  checkMinRatio,
  computeRatio,
  formatRatio,
  formatSize,
  formatTime,
  printRow,
  printTableHeader,
  TARGET_COLUMNS,
} from "../table.ts";

export async function runCheckSuite(bench: Bench): Promise<void> {
  printTableHeader(
    "`check` and the reference's `compile`",
    "Project",
    "Ours",
    "Reference",
    ...TARGET_COLUMNS,
    "Lower bound (file reads)",
    "Ratio to lower bound",
  );
  await compareWithReference(bench, bench.getGeneratedProject("five-files"), 8);
  const results = [];
  for (const project of bench.getCorpusSizedProjects()) {
    results.push(await compareWithReference(bench, project, 20));
  }

  const ratios = results.flatMap(({ actual, reference }) => computeRatio(reference, actual) ?? []);
  const mean = ratios.length === results.length
    ? ratios.reduce((a, b) => a * b) ** (1 / ratios.length)
    : undefined;
  printRow(
    "geometric mean, without five-files",
    "",
    "",
    checkMinRatio(30, mean, ...results.map(({ actual }) => actual)),
    "",
    "",
  );

  printTableHeader("Peak memory of `check`", "Project", "Ours", "Reference", ...TARGET_COLUMNS);
  for (const { project, actual, reference } of results) {
    const targetCells = checkMaxRatio(1.5, computeRatio(actual, reference, "memory"), actual);
    printRow(project.name, formatSize(actual, "memory"), formatSize(reference, "memory"), targetCells);
  }
}

async function compareWithReference(bench: Bench, project: Project, target: number) {
  const files = listFiles(project.directory).map(({ path }) => path);
  const command = [
    Deno.execPath(),
    "run",
    "-R",
    "--no-config",
    join(import.meta.dirname!, "../lower_bound.js"),
    ...files,
  ];
  const { reference: python } = bench;
  const [actual, lowerBound, referenceResult] = await bench.compareBenchmarks(
    createCheckBenchmark(bench, project),
    () => runCommand({ command, directory: project.directory, expectedExitCodes: [0] }),
    ...python ? [() => runWithPeakMemory(bench, getCheckOptions(bench, python, project))] : [],
  );
  const exitCodesDiffer = referenceResult && !isFailure(referenceResult) && !isFailure(actual) &&
    actual.status !== referenceResult.status;
  const reference = exitCodesDiffer
    ? { errorMessage: "disagrees on whether the project has errors" }
    : referenceResult;

  const targetCells = checkMinRatio(target, computeRatio(reference, actual), actual);
  printRow(
    project.name,
    formatTime(actual),
    formatTime(reference),
    targetCells,
    formatTime(lowerBound),
    formatRatio(computeRatio(actual, lowerBound)),
  );
  return { project, actual, reference };
}
