import type { Bench } from "../bench.ts";
import { createCheckBenchmark, getExportOptions, runCommand } from "../command.ts";
import {
  checkMaxRatio,
  computeRatio,
  formatSize,
  formatTime,
  printRow,
  printTableHeader,
  TARGET_COLUMNS,
} from "../table.ts";

export async function runSharingSuite(bench: Bench): Promise<void> {
  printTableHeader(
    "Reports and exchange formats, against `check`",
    "Project",
    "Format",
    "Time",
    "Size",
    "`check`",
    ...TARGET_COLUMNS,
  );
  for (const project of bench.getCorpusSizedProjects()) {
    const checkBenchmark = createCheckBenchmark(bench, project);
    for (const format of ["html", "graph", "svg", "qdpx", "qdc"] as const) {
      const [check, actual] = await bench.compareBenchmarks(
        checkBenchmark,
        () => runCommand(getExportOptions(bench, bench.toolchain, project, format)),
      );
      printRow(
        project.name,
        format,
        formatTime(actual),
        formatSize(actual),
        formatTime(check),
        checkMaxRatio(format === "svg" ? 2 : 5, computeRatio(actual, check), actual, check),
      );
    }
  }
}
