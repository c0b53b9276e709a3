/**
 * Markdown tables, printed a row at a time so that a long run shows its progress.
 *
 * @module
 */

import { type BenchmarkResult, isFailure } from "./measurement.ts";

/** Undefined if no reference toolchain was found. */
type OptionalResult = BenchmarkResult | undefined;

export const targetCounts = { met: 0, missed: 0, failed: 0 };

export function printTableHeader(title: string, ...columns: string[]): void {
  console.log(`\n### ${title}\n`);
  printRow(columns);
  printRow(columns.map(() => "---"));
}

export function printRow(...cells: (string | string[])[]): void {
  console.log(`| ${cells.flat().join(" | ")} |`);
}

/** Formats the median time, followed by the run count in parentheses. */
export function formatTime(result: OptionalResult): string {
  if (!result) return "–";
  if (isFailure(result)) {
    return `**${result.errorMessage.split("\n")[0].replaceAll("|", "\\|").slice(0, 120)}**`;
  }
  return `${
    result.ms < 1000 ? `${roundSignificant(result.ms)} ms` : `${roundSignificant(result.ms / 1000)} s`
  } (${result.runCount})`;
}

export function formatSize(result: OptionalResult, quantity: "bytes" | "memory" = "bytes"): string {
  const bytes = getQuantity(result, quantity);
  if (bytes === undefined) return "–";
  return bytes < 1e3
    ? `${bytes} B`
    : bytes < 1e6
    ? `${roundSignificant(bytes / 1e3)} kB`
    : `${roundSignificant(bytes / 1e6)} MB`;
}

export function computeRatio(
  numerator: OptionalResult,
  denominator: OptionalResult,
  quantity: Quantity = "ms",
): number | undefined {
  const [a, b] = [getQuantity(numerator, quantity), getQuantity(denominator, quantity)];
  return a === undefined || b === undefined ? undefined : a / b;
}

export function formatRatio(ratio: number | undefined): string {
  return ratio === undefined ? "–" : `${roundSignificant(ratio)}×`;
}

/** The headers of the cells that `checkMinRatio` and `checkMaxRatio` return. */
export const TARGET_COLUMNS = ["Ratio", "Target", "Result"];

export function checkMinRatio(
  target: number,
  ratio: number | undefined,
  ...results: OptionalResult[]
): string[] {
  return [
    formatRatio(ratio),
    `≥ ${target}×`,
    recordTargetResult(ratio === undefined ? undefined : ratio >= target, ...results),
  ];
}

export function checkMaxRatio(
  target: number,
  ratio: number | undefined,
  ...results: OptionalResult[]
): string[] {
  return [
    formatRatio(ratio),
    `≤ ${target}×`,
    recordTargetResult(ratio === undefined ? undefined : ratio <= target, ...results),
  ];
}

/** Updates `targetCounts` and returns the status cell. The target fails if any of `results` is a failure. */
export function recordTargetResult(isMet: boolean | undefined, ...results: OptionalResult[]): string {
  const hasFailure = results.some((result) => result && isFailure(result));
  if (!hasFailure && isMet === undefined) return "–";
  const status = hasFailure ? "failed" : isMet ? "met" : "missed";
  targetCounts[status]++;
  return status === "met" ? status : `**${status}**`;
}

type Quantity = "ms" | "bytes" | "memory";

function getQuantity(result: OptionalResult, quantity: Quantity): number | undefined {
  return result && !isFailure(result) ? result[quantity] : undefined;
}

function roundSignificant(value: number): number {
  return Number(value.toPrecision(3));
}
