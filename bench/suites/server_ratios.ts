/**
 * The language server beside that of an earlier commit. The targets are ratios to the first release.
 *
 * @module
 */

import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Bench, Toolchain } from "../bench.ts";
import { type Benchmark, type BenchmarkResult, isFailure, type Sample } from "../measurement.ts";
import { findCodeUsages, findFirstBlock, getDirectorySize, type Project } from "../project.ts";
import { Session } from "../session.ts";
import {
  checkMaxRatio,
  checkMinRatio,
  computeRatio,
  formatRatio,
  formatSize,
  formatTime,
  printRow,
  printTableHeader,
  recordTargetResult,
  TARGET_COLUMNS,
} from "../table.ts";

const HUGE_PROJECT_BYTES = 50e6;
const MIN_SPEED_RATIO = 2;
const MAX_MEMORY_RATIO = 0.5;
const MAX_WAIT_MS = 100;
const REQUEST_INTERVAL_MS = 5;
const VISIBLE_RANGE = { start: { line: 0, character: 0 }, end: { line: 80, character: 0 } };

const REQUEST_PARAMS = {
  "references": { context: { includeDeclaration: true } },
  "rename": { newName: "Renamed" },
  "semanticTokens/full": {},
  "documentSymbol": {},
};
type Method = keyof typeof REQUEST_PARAMS;

export async function runServerRatiosSuite(bench: Bench): Promise<void> {
  if (bench.baseline) await compareServers(bench, bench.baseline, bench.toolchain, bench.copyCorpora());
}

export async function compareServers(
  bench: Bench,
  baseline: Toolchain,
  current: Toolchain,
  projects: readonly Project[],
): Promise<void> {
  const hugeProjects = projects.filter(({ directory }) => getDirectorySize(directory) >= HUGE_PROJECT_BYTES);
  const columns = ["Baseline", ...TARGET_COLUMNS];
  printTableHeader(
    "The server against the baseline commit",
    "Project",
    "Measure",
    "Ours",
    ...columns,
    "Memory",
    ...columns,
  );
  for (const project of projects) {
    const isHuge = hugeProjects.includes(project);
    const compare = async (name: string, benchmarks: Benchmark[]) =>
      printComparison(project, name, await bench.compareBenchmarks(...benchmarks), isHuge);
    if (isHuge) {
      await compare(
        "start to first diagnostics",
        [current, baseline].map((toolchain) => () => measureStart(toolchain, project)),
      );
    }
    await using currentSession = new Session(current, project);
    await using baselineSession = new Session(baseline, project);
    const requestTimers = [
      await createRequestTimer(currentSession),
      await createRequestTimer(baselineSession),
    ];
    const methods: Method[] = isHuge
      ? ["references", "rename"]
      : ["semanticTokens/full", "documentSymbol", "rename"];
    for (const method of methods) {
      await compare(
        method,
        requestTimers.map((timeRequest) => () => timeRequest(method)),
      );
    }
  }
  for (const project of hugeProjects) await reportLoading(bench, current, project);
}

function printComparison(
  project: Project,
  name: string,
  [actual, previous]: BenchmarkResult[],
  hasMemoryTarget: boolean,
): void {
  const memoryRatio = computeRatio(actual, previous, "memory");
  printRow(
    project.name,
    name,
    [actual, previous].map(formatTime),
    checkMinRatio(MIN_SPEED_RATIO, computeRatio(previous, actual), actual),
    [actual, previous].map((result) => formatSize(result, "memory")),
    hasMemoryTarget
      ? checkMaxRatio(MAX_MEMORY_RATIO, memoryRatio, actual)
      : [formatRatio(memoryRatio), "", ""],
  );
}

/** Opens the largest file, with an unknown field in its first item. Only a full check reports that. */
async function openWithTypo(session: Session) {
  const { annotations } = session.project;
  const text = Deno.readTextFileSync(annotations);
  const { field } = findFirstBlock(text, "ITEM");
  await session.initialize();
  const startIndex = session.client.notifications.length;
  const lines = text.split("\n");
  lines[field.line] = lines[field.line].replace(field.text, "typo");
  const file = await session.openFile(annotations, lines.join("\n"));
  return { file, field: { ...field, text: "typo" }, checked: file.waitForMessage("typo", startIndex) };
}

async function measureStart(toolchain: Toolchain, project: Project): Promise<Sample> {
  await using session = new Session(toolchain, project);
  await (await openWithTypo(session)).checked;
  return { ms: session.elapsedMs, memory: session.getPeakMemory() };
}

/** Returns a function that times a request directly after a one-token edit. */
async function createRequestTimer(session: Session): Promise<(method: Method) => Promise<Sample>> {
  const [{ line, character }] = findCodeUsages(session.project);
  const { file, field, checked } = await openWithTypo(session);
  await checked;
  return async (method) => {
    const waitForDiagnostics = await file.insertTypo(field);
    const sample = await file.measureRequest(method, {
      position: { line, character: character + 1 },
      ...REQUEST_PARAMS[method],
    });
    // Otherwise the validation would run during the next sample.
    await waitForDiagnostics();
    return { ...sample, memory: session.getPeakMemory() };
  };
}

/** The time limit is that of a five-file project, plus the time that the open file adds outside any project. */
async function reportLoading(bench: Bench, toolchain: Toolchain, project: Project): Promise<void> {
  const smallProject = bench.getGeneratedProject("five-files");
  const standalonePath = join(Deno.makeTempDirSync({ dir: bench.tempDirectory }), "standalone.syn");
  const standalone = { ...project, directory: dirname(standalonePath), annotations: standalonePath };
  const [actual, small, largeFile, smallFile, longestWait] = await bench.compareBenchmarks(
    () => measureFirstFeedback(toolchain, project, project.annotations),
    () => measureFirstFeedback(toolchain, smallProject, smallProject.annotations),
    () => measureFirstFeedback(toolchain, standalone, project.annotations),
    () => measureFirstFeedback(toolchain, standalone, smallProject.annotations),
    () => measureLongestWait(toolchain, project),
  );
  const getMs = (result: BenchmarkResult) => isFailure(result) ? NaN : result.ms;
  const checkLimit = (result: BenchmarkResult, limitMs: number) => [
    formatTime(result),
    `≤ ${Math.round(limitMs)} ms`,
    recordTargetResult(getMs(result) <= limitMs, result),
  ];
  printTableHeader(`While ${project.name} loads`, "Measure", "Ours", "Target", "Result");
  printRow("five files: syntax diagnostics and visible tokens", formatTime(small), "", "");
  printRow(
    "syntax diagnostics and visible tokens",
    checkLimit(actual, getMs(small) + getMs(largeFile) - getMs(smallFile)),
  );
  printRow("longest wait of a request", checkLimit(longestWait, MAX_WAIT_MS));
}

/** Opens `project.annotations` with the text of the file at `textPath` and a syntax error. */
async function measureFirstFeedback(
  toolchain: Toolchain,
  project: Project,
  textPath: string,
): Promise<Sample> {
  const text = `stray text\n${Deno.readTextFileSync(textPath)}`;
  await using session = new Session(toolchain, project);
  await session.initialize();
  const file = await session.openFile(project.annotations, text);
  await Promise.all([
    file.waitForDiagnostics(({ diagnostics }) => diagnostics.length > 0, 0),
    file.measureRequest("semanticTokens/range", { range: VISIBLE_RANGE }),
  ]);
  return { ms: session.elapsedMs };
}

/** Starts after the first response, which includes the transfer and the parse of the open file. */
async function measureLongestWait(toolchain: Toolchain, project: Project): Promise<Sample> {
  await using session = new Session(toolchain, project);
  const { file, checked } = await openWithTypo(session);
  const requestTokens = () => file.measureRequest("semanticTokens/range", { range: VISIBLE_RANGE });
  let [isChecked, ms] = [false, 0];
  const settled = checked.finally(() => isChecked = true);
  await requestTokens();
  while (!isChecked) {
    ms = Math.max(ms, (await requestTokens()).ms);
    await sleep(REQUEST_INTERVAL_MS);
  }
  await settled;
  return { ms };
}
