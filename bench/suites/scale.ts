import type { Bench } from "../bench.ts";
import {
  createCheckBenchmark,
  EXPORT_PATHS,
  type Format,
  getExportOptions,
  runWithPeakMemory,
} from "../command.ts";
import type { Benchmark } from "../measurement.ts";
import type { Project } from "../project.ts";
import { createLoadBenchmark } from "../session.ts";
import {
  checkMaxRatio,
  computeRatio,
  formatSize,
  formatTime,
  printRow,
  printTableHeader,
  TARGET_COLUMNS,
} from "../table.ts";

export async function runScaleSuite(bench: Bench): Promise<void> {
  const compareSizes = async (name: string, createBenchmark: (project: Project) => Benchmark) => {
    const [baseline, large] = await bench.compareBenchmarks(
      createBenchmark(bench.getGeneratedProject("interviews")),
      createBenchmark(bench.getGeneratedProject("interviews-x10")),
    );
    printRow(
      name,
      [
        formatTime(baseline),
        formatTime(large),
        ...checkMaxRatio(12, computeRatio(large, baseline), baseline, large),
      ],
      [
        formatSize(baseline, "memory"),
        formatSize(large, "memory"),
        ...checkMaxRatio(10, computeRatio(large, baseline, "memory"), baseline, large),
      ],
    );
  };

  printTableHeader(
    "Ten times the interview study",
    "Measure",
    "Time",
    "×10",
    ...TARGET_COLUMNS,
    "Memory",
    "×10",
    ...TARGET_COLUMNS,
  );
  await compareSizes("`check`", (project) => createCheckBenchmark(bench, project));
  await compareSizes("server load", (project) => createLoadBenchmark(bench.toolchain, project));
  for (const format of Object.keys(EXPORT_PATHS) as Format[]) {
    await compareSizes(
      `\`export --${format}\``,
      (project) => () => runWithPeakMemory(bench, getExportOptions(bench, bench.toolchain, project, format)),
    );
  }
}
