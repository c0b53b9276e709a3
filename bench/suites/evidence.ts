import type { Bench } from "../bench.ts";
import { getCheckOptions, runCommand } from "../command.ts";
import type { GeneratedProjectName } from "../generate/mod.ts";
import { assertCondition, type Benchmark } from "../measurement.ts";
import {
  checkMaxRatio,
  computeRatio,
  formatTime,
  printRow,
  printTableHeader,
  TARGET_COLUMNS,
} from "../table.ts";

export async function runEvidenceSuite(bench: Bench): Promise<void> {
  printTableHeader(
    "`check` with source texts",
    "Project",
    "Time",
    "Compared with",
    "Time",
    ...TARGET_COLUMNS,
  );
  const comparisons: [GeneratedProjectName, GeneratedProjectName, number][] = [
    ["transcripts", "interviews", 2],
    ["wrong-quotations", "interviews", 3],
    ["transcripts-x10", "transcripts", 12],
  ];
  for (const [name, baselineName, target] of comparisons) {
    const [actual, baseline] = await bench.compareBenchmarks(
      createBenchmark(bench, name),
      createBenchmark(bench, baselineName),
    );
    printRow(
      name,
      formatTime(actual),
      baselineName,
      formatTime(baseline),
      checkMaxRatio(target, computeRatio(actual, baseline), actual, baseline),
    );
  }
}

function createBenchmark(bench: Bench, name: GeneratedProjectName): Benchmark {
  const project = bench.getGeneratedProject(name);
  const expected = name === "wrong-quotations"
    ? `Found ${project.itemCount.toLocaleString("en")} warnings`
    : "No problems";
  const verify = (stdout: string) =>
    assertCondition(stdout.includes(expected), `expected "${expected}" in the output`);
  return () => runCommand({ ...getCheckOptions(bench, bench.toolchain, project), verify });
}
