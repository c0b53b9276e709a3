/**
 * Commands beside the same commands of an earlier commit. The targets are ratios to the first release.
 *
 * @module
 */

import { join } from "node:path";
import type { Bench, Toolchain } from "../bench.ts";
import { type Format, getExportOptions, type RunOptions, runWithPeakMemory } from "../command.ts";
import { findCodeUsages, listFiles, type Project } from "../project.ts";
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

const LARGE_PROJECT_BYTES = 10e6;
const HUGE_PROJECT_BYTES = 50e6;
const MANY_FILES_COUNT = 400;
/** "No slower" allows for the variation between runs. */
const SAME_SPEED_RATIO = 0.97;
const EXPORT_MEMORY_TARGETS: [Format, number][] = [
  ["json", 0.5],
  ["csv", 0.5],
  ["html", 0.5],
  ["xls", 0.25],
  ["qdpx", 0.25],
];

interface Comparison {
  name: string;
  getOptions(toolchain: Toolchain): RunOptions;
  minSpeedRatio: number;
  maxMemoryRatio?: number;
}

export async function runBaselineSuite(bench: Bench): Promise<void> {
  const { baseline } = bench;
  if (!baseline) return;
  printTableHeader(
    "Against the baseline commit",
    "Project",
    "Command",
    "Ours",
    "Baseline",
    ...TARGET_COLUMNS,
    "Memory",
    "Baseline",
    ...TARGET_COLUMNS,
  );
  const generatedProjects = (["five-files", "500-records"] as const).map((name) =>
    bench.getGeneratedProject(name)
  );
  for (const project of [...generatedProjects, ...bench.copyCorpora()]) {
    for (const { name, getOptions, minSpeedRatio, maxMemoryRatio } of listComparisons(bench, project)) {
      const [actual, previous] = await bench.compareBenchmarks(
        ...[bench.toolchain, baseline].map((toolchain) => () =>
          runWithPeakMemory(bench, getOptions(toolchain))
        ),
      );
      const memoryRatio = computeRatio(actual, previous, "memory");
      printRow(
        project.name,
        name,
        formatTime(actual),
        formatTime(previous),
        checkMinRatio(minSpeedRatio, computeRatio(previous, actual), actual),
        formatSize(actual, "memory"),
        formatSize(previous, "memory"),
        maxMemoryRatio
          ? checkMaxRatio(maxMemoryRatio, memoryRatio, actual)
          : [formatRatio(memoryRatio), "", ""],
      );
    }
  }
}

function listComparisons(bench: Bench, project: Project): Comparison[] {
  const inputs = listFiles(project.directory).filter(({ path }) => /\.(syno?|bib|toml)$/.test(path));
  const byteCount = inputs.reduce((sum, { size }) => sum + size, 0);
  const compareCommand = (name: string, ...args: string[]): Comparison => ({
    name,
    getOptions: (toolchain) => ({
      command: [join(toolchain, "synesis"), ...name.split(" "), ...args],
      directory: project.directory,
      expectedExitCodes: name === "check" ? project.expectedExitCodes : [0],
    }),
    minSpeedRatio: 2,
    maxMemoryRatio: 0.5,
  });
  if (byteCount < HUGE_PROJECT_BYTES) {
    const smallRatio = inputs.length >= MANY_FILES_COUNT ? 1.25 : SAME_SPEED_RATIO;
    const minSpeedRatio = byteCount >= LARGE_PROJECT_BYTES ? 2 : smallRatio;
    return [{ ...compareCommand("check"), minSpeedRatio, maxMemoryRatio: undefined }];
  }

  const [{ text: code }] = findCodeUsages(project);
  return [
    compareCommand("check"),
    compareCommand("query", code),
    compareCommand("table codes"),
    compareCommand("rename --dry-run", code, "Renamed"),
    ...EXPORT_MEMORY_TARGETS.map(([format, maxMemoryRatio]) => ({
      name: `export --${format}`,
      getOptions: (toolchain: Toolchain) => getExportOptions(bench, toolchain, project, format),
      minSpeedRatio: 2,
      maxMemoryRatio,
    })),
  ];
}
