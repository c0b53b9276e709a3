import type { Bench } from "../bench.ts";
import { getExportOptions, runCommand } from "../command.ts";
import {
  checkMinRatio,
  computeRatio,
  formatSize,
  formatTime,
  printRow,
  printTableHeader,
  TARGET_COLUMNS,
} from "../table.ts";

const TARGETS = [["json", 10], ["csv", 10], ["xls", 5]] as const;

export async function runExportsSuite(bench: Bench): Promise<void> {
  printTableHeader("Exports", "Project", "Format", "Ours", "Size", "Reference", "Size", ...TARGET_COLUMNS);
  for (const project of bench.getCorpusSizedProjects()) {
    for (const [format, target] of TARGETS) {
      const [actual, reference] = await bench.compareBenchmarks(
        ...bench.toolchains.map((toolchain) => () =>
          runCommand(getExportOptions(bench, toolchain, project, format))
        ),
      );
      const targetCells = checkMinRatio(target, computeRatio(reference, actual), actual);
      printRow(
        project.name,
        format,
        formatTime(actual),
        formatSize(actual),
        formatTime(reference),
        formatSize(reference),
        targetCells,
      );
    }
  }
}
