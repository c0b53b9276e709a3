import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Bench } from "../bench.ts";
import { runCommand } from "../command.ts";
import { createArray, Random } from "../generate/random.ts";
import { assertCondition, type Benchmark } from "../measurement.ts";
import {
  checkMaxRatio,
  computeRatio,
  formatTime,
  printRow,
  printTableHeader,
  TARGET_COLUMNS,
} from "../table.ts";

interface Workload {
  name: string;
  count: number;
  /** The term that follows `count` in the summary. */
  term: string;
  options?: string[];
  /** Returns the input files, each as its name and its text. */
  generateFiles(random: Random, count: number): [string, string][];
}

const formatCueTime = (seconds: number) => new Date(seconds * 1000).toISOString().slice(11, 23);

const WORKLOADS: Workload[] = [{
  name: "survey rows",
  count: 50_000,
  term: "sources",
  options: ["--as", "responses", "--text", "Why?,What else?"],
  generateFiles: (random, count) => [[
    "survey.csv",
    "id,Age,Town,Email,Why?,What else?\n" +
    createArray(
      count,
      (index) =>
        `r${index},${random.nextInteger(18, 90)},T${index % 40},r${index}@example.org,` +
        `"${random.generateText(2)}","${random.generateText(1)}"\n`,
    ).join(""),
  ]],
}, {
  name: "RIS records",
  count: 10_000,
  term: "references",
  generateFiles: (random, count) => [[
    "search.ris",
    createArray(
      count,
      (index) =>
        `TY  - JOUR\nAU  - Author${index % 900}, A.\nTI  - ${random.generateText(1)} ${index}\n` +
        `PY  - ${random.nextInteger(1990, 2026)}\nDO  - 10.1000/${index}\nAB  - ${
          random.generateText(12)
        }\nER  - \n\n`,
    ).join(""),
  ]],
}, {
  name: "transcripts",
  count: 200,
  term: "transcripts",
  generateFiles: (random, count) =>
    createArray(count, (index) => [
      `p${index}.vtt`,
      "WEBVTT\n\n" + createArray(600, (cue) =>
        `${formatCueTime(cue * 6)} --> ${formatCueTime(cue * 6 + 5)}\n` +
        `<v Speaker ${(cue >> 2) % 2}>${random.generateText(1)}\n\n`).join(""),
    ]),
}];

/** Returns the benchmarks of `add` into a new project, and of `check` on its result. */
function createBenchmarks(
  bench: Bench,
  { term, options = [], generateFiles }: Workload,
  count: number,
): Benchmark[] {
  const directory = Deno.makeTempDirSync({ dir: bench.tempDirectory });
  const files = generateFiles(new Random(count), count);
  for (const [name, text] of files) Deno.writeTextFileSync(join(directory, name), text);
  const program = join(bench.toolchain, "synesis");
  const runAdd = () => {
    rmSync(join(directory, "study"), { recursive: true, force: true });
    return runCommand({
      command: [
        program,
        "add",
        ...files.map(([name]) => name),
        ...options,
        "--project",
        "study",
        "--lang",
        "en",
      ],
      directory,
      expectedExitCodes: [0],
      verify: (stdout) => assertCondition(stdout.includes(` ${count} ${term}`), `expected ${count} ${term}`),
    });
  };
  return [
    runAdd,
    () => runCommand({ command: [program, "check", "study"], directory, expectedExitCodes: [0] }),
  ];
}

export async function runAddSuite(bench: Bench): Promise<void> {
  printTableHeader("`add`", "Input", "`add`", "`check`", ...TARGET_COLUMNS, "A tenth", ...TARGET_COLUMNS);
  for (const workload of WORKLOADS) {
    const { name, count } = workload;
    const [add, check, smallAdd] = await bench.compareBenchmarks(
      ...createBenchmarks(bench, workload, count),
      createBenchmarks(bench, workload, count / 10)[0],
    );
    printRow(
      `${count.toLocaleString("en")} ${name}`,
      [formatTime(add), formatTime(check), ...checkMaxRatio(5, computeRatio(add, check), add, check)],
      [formatTime(smallAdd), ...checkMaxRatio(12, computeRatio(add, smallAdd), add, smallAdd)],
    );
  }
}
