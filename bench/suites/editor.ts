/**
 * Benchmarks standard LSP requests, each directly after a one-token edit near the start of the largest file.
 *
 * @module
 */

import type { Bench, Toolchain } from "../bench.ts";
import { type BenchmarkResult, isFailure, toFailure } from "../measurement.ts";
import { findCodeUsages, findFirstBlock, type Project } from "../project.ts";
import { DEBOUNCE_MS, measureAfterDebounce, Session } from "../session.ts";
import {
  checkMaxRatio,
  checkMinRatio,
  computeRatio,
  formatSize,
  formatTime,
  printRow,
  printTableHeader,
  recordTargetResult,
  TARGET_COLUMNS,
} from "../table.ts";

const FRAME_MS = 16;

const REQUESTS = [
  { method: "completion", target: 3, whileTyping: true },
  { method: "hover", target: 3, whileTyping: true },
  { method: "definition", target: 3 },
  { method: "rename", target: 3, params: { newName: "Renamed" } },
  { method: "semanticTokens/full", target: 15 },
  { method: "documentSymbol", target: 30 },
  { method: "references", params: { context: { includeDeclaration: true } } },
];

const STARTUP_BENCHMARK = "start to first diagnostics";
const EDIT_BENCHMARK = "edit to fresh diagnostics, less the debounce";

export async function runEditorSuite(bench: Bench): Promise<void> {
  const typingResults: [string, string, BenchmarkResult][] = [];
  printTableHeader(
    "In an editor",
    "Project",
    "Measure",
    "Ours",
    "Size",
    "Reference",
    "Size",
    ...TARGET_COLUMNS,
  );
  for (const project of bench.copyCorpora()) {
    const [getActual, getReference] = await bench.measureToolchains((toolchain) =>
      measureRequests(bench, toolchain, project)
    );
    for (
      const { method, target } of [{ method: STARTUP_BENCHMARK, target: 10 }, {
        method: EDIT_BENCHMARK,
        target: 100,
      }, ...REQUESTS]
    ) {
      const [actual, reference] = [getActual(method), getReference?.(method)];
      // The reference does not support `references`, so the target is the time of our `rename`.
      const [name, targetCells] = target
        ? [method, checkMinRatio(target, computeRatio(reference, actual), actual)]
        : [
          `${method}, against our rename`,
          checkMaxRatio(1, computeRatio(actual, getActual("rename")), actual),
        ];
      printRow(
        project.name,
        name,
        formatTime(actual),
        formatSize(actual),
        formatTime(reference),
        formatSize(reference),
        targetCells,
      );
    }
    for (const { method, whileTyping } of REQUESTS) {
      if (whileTyping) typingResults.push([project.name, method, getActual(method)]);
    }
  }

  printTableHeader("Requests while typing", "Project", "Request", "Ours", "Target", "Result");
  for (const [name, method, actual] of typingResults) {
    printRow(
      name,
      method,
      formatTime(actual),
      `≤ ${FRAME_MS} ms`,
      recordTargetResult(!isFailure(actual) && actual.ms <= FRAME_MS, actual),
    );
  }
}

async function measureRequests(
  bench: Bench,
  toolchain: Toolchain,
  project: Project,
): Promise<(name: string) => BenchmarkResult> {
  const results = new Map([[STARTUP_BENCHMARK, await measureStartup(bench, toolchain, project)]]);
  const { field } = findFirstBlock(Deno.readTextFileSync(project.annotations), "ITEM");
  const [{ line, character }] = findCodeUsages(project);
  const position = { line, character: character + 1 };

  let failure: BenchmarkResult;
  try {
    await using session = new Session(toolchain, project);
    await session.initialize();
    // The reference returns empty responses before `loadProject`.
    await session.loadProject();
    const file = await session.openFile(project.annotations);
    let waitForDiagnostics = await file.insertTypo(field);
    await waitForDiagnostics();
    results.set(
      EDIT_BENCHMARK,
      await bench.sampleBenchmark(() => measureAfterDebounce(async () => (await file.insertTypo(field))())),
    );

    for (const { method, params } of REQUESTS) {
      const result = await bench.sampleBenchmark(async () => {
        waitForDiagnostics = await file.insertTypo(field);
        const response = await file.measureRequest(method, { position, ...params });
        // After a slow response the debounce expires, and the next request's time would include the validation.
        if (response.ms > DEBOUNCE_MS / 2) await waitForDiagnostics();
        return response;
      });
      results.set(method, result);
    }
  } catch (error) {
    failure = toFailure(error);
  }
  return (name) => results.get(name) ?? failure;
}

/** Inserts an error first, because a server need not publish diagnostics for a valid file. */
function measureStartup(bench: Bench, toolchain: Toolchain, original: Project): Promise<BenchmarkResult> {
  const project = bench.copyProject(original);
  const text = Deno.readTextFileSync(project.annotations);
  const block = findFirstBlock(text, "ITEM");
  const invalidBlock = block.text.replace(`${block.field.text}:`, "typo:");
  Deno.writeTextFileSync(project.annotations, text.replace(block.text, () => invalidBlock));

  return bench.sampleBenchmark(async () => {
    await using session = new Session(toolchain, project);
    await session.initialize();
    const file = await session.openFile(project.annotations);
    const bytes = await file.waitForMessage("typo", 0);
    return { ms: session.elapsedMs, bytes };
  });
}
