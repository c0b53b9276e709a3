/**
 * Server stress tests: keystrokes at ten times the project size, a long edit sequence, and requests during a
 * load.
 *
 * @module
 */

import { setTimeout as sleep } from "node:timers/promises";
import type { Bench } from "../bench.ts";
import type { GeneratedProjectName } from "../generate/mod.ts";
import {
  assertCondition,
  type Benchmark,
  type BenchmarkResult,
  isFailure,
  measureTime,
  toFailure,
} from "../measurement.ts";
import { findCodeUsages, findFirstBlock } from "../project.ts";
import { measureAfterDebounce, Session } from "../session.ts";
import {
  checkMaxRatio,
  computeRatio,
  formatSize,
  formatTime,
  printRow,
  printTableHeader,
  recordTargetResult,
  TARGET_COLUMNS,
} from "../table.ts";

/** Opens a file, and returns a benchmark that performs one keystroke in it. */
type Keystroke = (session: Session) => Promise<Benchmark>;

const KEYSTROKES = [
  ["in an item", "interviews", "interviews-x10", createTypoKeystroke("annotations", "ITEM")],
  ["in the ontology", "interviews", "interviews-x10", createTypoKeystroke("ontology", "ONTOLOGY")],
  ["in an item", "1.4-mb-file", "14-mb-file", createTypoKeystroke("annotations", "ITEM")],
  ["deleting the first `END ITEM`", "1.4-mb-file", "14-mb-file", createDeleteEndKeystroke],
] as const;

/** The approximate threshold at which a user perceives latency. */
const PERCEPTIBLE_LATENCY_MS = 100;

export async function runTypingSuite(bench: Bench): Promise<void> {
  printTableHeader(
    "Keystroke to diagnostics, less the debounce",
    "Keystroke",
    "Project",
    "Time",
    "×10",
    ...TARGET_COLUMNS,
  );
  for (const [name, project, largeProject, keystroke] of KEYSTROKES) {
    const [baseline, large] = await measureKeystroke(bench, [project, largeProject], keystroke)
      .catch((error) => [toFailure(error), undefined]);
    printRow(
      name,
      project,
      formatTime(baseline),
      formatTime(large),
      checkMaxRatio(2, computeRatio(large, baseline), baseline, large),
    );
  }

  const editCount = bench.quick ? 2000 : 10_000;
  printTableHeader(
    `Memory over ${editCount} edits, each with a hover`,
    "Time for each",
    "First half",
    "Second half",
    ...TARGET_COLUMNS,
  );
  const [firstHalf, secondHalf] = await measureEditSequence(bench, editCount).catch((
    error,
  ) => [toFailure(error), undefined]);
  const targetCells = checkMaxRatio(1.2, computeRatio(secondHalf, firstHalf, "memory"), firstHalf);
  printRow(
    formatTime(secondHalf ?? firstHalf),
    formatSize(firstHalf, "memory"),
    formatSize(secondHalf, "memory"),
    targetCells,
  );

  printTableHeader("While ten times the interview study loads", "Measure", "Time", "Target", "Result");
  for (
    const [name, benchmark] of [["slowest response", measureMaxLatency], [
      "cancelling a hover",
      measureHoverCancellation,
    ]] as const
  ) {
    const actual = await bench.sampleBenchmark(async () => {
      await using session = new Session(bench.toolchain, bench.getGeneratedProject("interviews-x10"));
      await session.initialize();
      return { ms: await benchmark(session) };
    });
    printRow(
      name,
      formatTime(actual),
      `≤ ${PERCEPTIBLE_LATENCY_MS} ms`,
      recordTargetResult(!isFailure(actual) && actual.ms <= PERCEPTIBLE_LATENCY_MS, actual),
    );
  }
}

async function measureKeystroke(
  bench: Bench,
  projects: GeneratedProjectName[],
  keystroke: Keystroke,
): Promise<BenchmarkResult[]> {
  await using sessions = new AsyncDisposableStack();
  const benchmarks: Benchmark[] = [];
  for (const name of projects) {
    const session = sessions.use(new Session(bench.toolchain, bench.getGeneratedProject(name)));
    await session.initialize();
    await session.loadProject();
    const benchmark = await keystroke(session);
    await benchmark();
    benchmarks.push(benchmark);
  }
  return await bench.compareBenchmarks(...benchmarks);
}

function createTypoKeystroke(role: "annotations" | "ontology", keyword: "ITEM" | "ONTOLOGY"): Keystroke {
  return async (session) => {
    const file = await session.openFile(session.project[role]);
    const { field } = findFirstBlock(Deno.readTextFileSync(session.project[role]), keyword);
    return () => measureAfterDebounce(async () => (await file.insertTypo(field))());
  };
}

async function createDeleteEndKeystroke(session: Session): ReturnType<Keystroke> {
  const file = await session.openFile(session.project.annotations);
  const { end } = findFirstBlock(Deno.readTextFileSync(session.project.annotations), "ITEM");
  const replaceTerminator = async (text: string, errorCount: number) => {
    const startIndex = session.client.notifications.length;
    await file.replaceToken(end, text);
    return await file.waitForDiagnostics(({ diagnostics }) => diagnostics.length === errorCount, startIndex);
  };
  return async () => {
    const sample = await measureAfterDebounce(() => replaceTerminator("", 1));
    await replaceTerminator("END ITEM", 0);
    return sample;
  };
}

/** Returns the mean time per edit and the peak memory, for each half of `editCount` edits. */
async function measureEditSequence(bench: Bench, editCount: number): Promise<BenchmarkResult[]> {
  const project = bench.getGeneratedProject("interviews");
  const { field } = findFirstBlock(Deno.readTextFileSync(project.annotations), "ITEM");
  const [{ line, character }] = findCodeUsages(project);
  await using session = new Session(bench.toolchain, project);
  await session.initialize();
  const file = await session.openFile(project.annotations);

  const measureHalf = async () => {
    const runCount = editCount / 2;
    const { ms } = await measureTime(async () => {
      for (let edit = 0; edit < runCount; edit++) {
        await file.insertTypo(field);
        await file.measureRequest("hover", { position: { line, character } });
      }
    });
    return { ms: ms / runCount, runCount, memory: session.getPeakMemory() };
  };
  return [await measureHalf(), await measureHalf()];
}

async function measureMaxLatency(session: Session): Promise<number> {
  let isLoading = true;
  let maxLatency = 0;
  const pollServer = async () => {
    while (isLoading) {
      maxLatency = Math.max(maxLatency, (await measureTime(() => session.ping())).ms);
      await sleep(10);
    }
  };
  await Promise.all([session.loadProject().finally(() => isLoading = false), pollServer()]);
  return maxLatency;
}

async function measureHoverCancellation(session: Session): Promise<number> {
  const { uri } = await session.openFile(session.project.annotations);
  const cancellation = new AbortController();
  const params = { textDocument: { uri }, position: { line: 0, character: 10 } };
  const reply = session.client.request("textDocument/hover", params, cancellation.signal)
    .then(() => undefined, (error) => error.code);
  await sleep(PERCEPTIBLE_LATENCY_MS);
  cancellation.abort();
  const { ms, result } = await measureTime(() => reply);
  assertCondition(result === -32800, `expected error -32800 (RequestCancelled), got ${result}`);
  return ms;
}
