import type { Bench } from "../bench.ts";
import { createCheckBenchmark, getCheckOptions, runCommand } from "../command.ts";
import { isFailure } from "../measurement.ts";
import { getDirectorySize } from "../project.ts";
import {
  computeRatio,
  formatRatio,
  formatSize,
  formatTime,
  printRow,
  printTableHeader,
  recordTargetResult,
} from "../table.ts";

const SHAPES = [
  "5000-files",
  "14-mb-file",
  "20000-concepts",
  "10-mb-bib",
  "undefined-codes",
  "error-on-every-line",
  "5-mb-line",
] as const;

/** These projects have an absolute time target instead of a ratio. */
const TARGET_SECONDS = 2;

export async function runShapesSuite(bench: Bench): Promise<void> {
  printTableHeader(
    "Worst-case project shapes",
    "Project",
    "Size",
    "`check`",
    "Memory",
    "Reference",
    "Ratio",
    "Target",
    "Result",
  );
  for (const name of SHAPES) {
    const project = bench.getGeneratedProject(name);
    const actual = await bench.sampleBenchmark(createCheckBenchmark(bench, project));
    const options = bench.reference &&
      { ...getCheckOptions(bench, bench.reference, project), timeoutSeconds: bench.quick ? 3 : 8 };
    const reference = options ? await bench.sampleBenchmark(() => runCommand(options)) : undefined;
    printRow(
      name,
      `${(getDirectorySize(project.directory) / 1e6).toFixed(1)} MB`,
      formatTime(actual),
      formatSize(actual, "memory"),
      formatTime(reference),
      formatRatio(computeRatio(reference, actual)),
      `≤ ${TARGET_SECONDS} s`,
      recordTargetResult(!isFailure(actual) && actual.ms <= TARGET_SECONDS * 1000, actual),
    );
  }
  console.log(
    "\nThe reference stops parsing a file at its first syntax error, so it reads little of error-on-every-line.",
  );
}
