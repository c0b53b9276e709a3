/**
 * Editor latency with source texts: keystrokes and requests in the largest interview of the generated study.
 *
 * @module
 */

import type { Bench } from "../bench.ts";
import { type Benchmark, isFailure } from "../measurement.ts";
import { findFirstBlock, type Project } from "../project.ts";
import { measureAfterDebounce, type OpenFile, Session } from "../session.ts";
import { formatTime, printRow, printTableHeader, recordTargetResult } from "../table.ts";

/** One frame at 60 Hz. */
const MAX_LATENCY_MS = 16;

const getTranscriptPath = ({ annotations }: Project) =>
  annotations.replace(/entrevistas(.+)\.syn$/, "transcripts$1.txt");

export async function runTranscriptsSuite(bench: Bench): Promise<void> {
  printTableHeader(
    "In the editor, with a transcript of 200 KB and 320 items",
    "Measure",
    "Time",
    "Target",
    "Result",
  );
  const project = bench.getGeneratedProject("transcripts");
  await using session = new Session(bench.toolchain, project);
  await session.initialize();
  await session.loadProject();
  const annotations = await session.openFile(project.annotations);
  const transcript = await session.openFile(getTranscriptPath(project));

  const { field, text } = findFirstBlock(Deno.readTextFileSync(project.annotations), "ITEM");
  const [, prefix, firstWord] = /^(\tcitação: )(\S+ )/m.exec(text)!;
  const quotationStart = { line: field.line, character: prefix.length + firstWord.length };
  const passageStart = { line: 1, character: "Participante: ".length + firstWord.length };
  const range = { start: passageStart, end: { ...passageStart, character: passageStart.character + 20 } };

  /** Types a letter into the first quotation or its passage, and deletes it. Only the first keystroke is timed. */
  const createKeystroke = (file: OpenFile, position: typeof passageStart): Benchmark => async () => {
    const token = { ...position, text: "" };
    const typeText = async (text: string, warningCount: number) => {
      const startIndex = session.client.notifications.length;
      await file.replaceToken(token, text);
      return await annotations.waitForDiagnostics(
        ({ diagnostics }) => diagnostics.length === warningCount,
        startIndex,
      );
    };
    const sample = await measureAfterDebounce(() => typeText("x", 1));
    await typeText("", 0);
    return sample;
  };
  const measureLensesAfterEdit: Benchmark = async () => {
    const token = { line: 0, character: 0, text: "" };
    await annotations.replaceToken(token, " ");
    const sample = await transcript.measureRequest("codeLens", {});
    await annotations.replaceToken(token, "");
    return sample;
  };
  const benchmarks: [string, Benchmark][] = [
    ["keystroke in a quotation, less the debounce", createKeystroke(annotations, quotationStart)],
    ["keystroke in a transcript, less the debounce", createKeystroke(transcript, passageStart)],
    ["lenses, after an edit of the items", measureLensesAfterEdit],
    ["hover on a passage", () => transcript.measureRequest("hover", { position: passageStart })],
    [
      "code actions on a selection",
      () => transcript.measureRequest("codeAction", { range, context: { diagnostics: [] } }),
    ],
  ];
  for (const [name, benchmark] of benchmarks) {
    const [actual] = await bench.compareBenchmarks(benchmark);
    printRow(
      name,
      formatTime(actual),
      `≤ ${MAX_LATENCY_MS} ms`,
      recordTargetResult(!isFailure(actual) && actual.ms <= MAX_LATENCY_MS, actual),
    );
  }
}
