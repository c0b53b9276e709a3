import { setTimeout as sleep } from "node:timers/promises";
import type { Bench, Toolchain } from "../bench.ts";
import { assertCondition, type BenchmarkResult, measureTime, toFailure } from "../measurement.ts";
import { findFirstBlock, type Project } from "../project.ts";
import { createLoadBenchmark, DEBOUNCE_MS, Session } from "../session.ts";
import {
  checkMinRatio,
  computeRatio,
  formatSize,
  formatTime,
  printRow,
  printTableHeader,
  TARGET_COLUMNS,
} from "../table.ts";

const BENCHMARKS = [
  ["start to project loaded", 10, measureLoad],
  ["save to fresh project, codes and relations", 50, measureSave],
] as const;

export async function runExplorerSuite(bench: Bench): Promise<void> {
  printTableHeader(
    "Synesis Explorer commands",
    "Project",
    "Measure",
    "Ours",
    "Size",
    "Reference",
    "Size",
    ...TARGET_COLUMNS,
  );
  for (const project of bench.copyCorpora()) {
    for (const [name, target, benchmark] of BENCHMARKS) {
      const [actual, reference] = await bench.measureToolchains((toolchain) =>
        benchmark(bench, toolchain, project).catch(toFailure)
      );
      const targetCells = checkMinRatio(target, computeRatio(reference, actual), actual);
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
  }
}

function measureLoad(bench: Bench, toolchain: Toolchain, project: Project): Promise<BenchmarkResult> {
  return bench.sampleBenchmark(createLoadBenchmark(toolchain, project));
}

/** Each save adds an item, which the next load must count. */
async function measureSave(bench: Bench, toolchain: Toolchain, original: Project): Promise<BenchmarkResult> {
  const project = bench.copyProject(original);
  const text = Deno.readTextFileSync(project.annotations);
  const addition = `\n\n${findFirstBlock(text, "ITEM").text}\n`;
  const lines = text.split("\n");
  const end = { text: "", line: lines.length - 1, character: lines.at(-1)!.length };
  let addedCount = 0;

  await using session = new Session(toolchain, project);
  await session.initialize();
  const file = await session.openFile(project.annotations);
  await session.loadProject();

  return await bench.sampleBenchmark(async () => {
    await file.replaceToken({ ...end }, addition);
    // As in interactive use, validation of the edit completes before the save.
    await sleep(DEBOUNCE_MS + 100);
    await session.ping();
    Deno.writeTextFileSync(project.annotations, text + addition.repeat(++addedCount));

    const { ms, result } = await measureTime(async () => {
      await session.client.notify("textDocument/didSave", { textDocument: { uri: file.uri } });
      await session.client.notify("workspace/didChangeWatchedFiles", {
        changes: [{ uri: file.uri, type: 2 }],
      });
      await session.loadProject(project.itemCount + addedCount);
      return Promise.all([
        session.executeCommand<{ codes: unknown[] }>("getCodes"),
        session.executeCommand("getRelations"),
      ]);
    });
    assertCondition(result[0].codes.length > 0, "getCodes returned no codes");
    return { ms, bytes: JSON.stringify(result).length };
  });
}
