import { cpSync } from "node:fs";
import { join } from "node:path";
import type { Bench } from "../bench.ts";
import { createCheckBenchmark, runCommand } from "../command.ts";
import { assertCondition } from "../measurement.ts";
import { findCodeUsages, listFiles, type Project } from "../project.ts";
import {
  checkMaxRatio,
  computeRatio,
  formatSize,
  formatTime,
  printRow,
  printTableHeader,
  TARGET_COLUMNS,
} from "../table.ts";

interface CommandCase {
  name: string;
  args: string[];
  /** Defaults to `[0]`. */
  expectedExitCodes?: number[];
  /** Edits the fresh copy of the project before each run. */
  prepare?: () => void;
  /** Verifies the command's effect or output. */
  isSuccessful?: (stdout: string) => boolean;
}

function declareParentField({ directory }: Project): void {
  for (const { path } of listFiles(directory).filter(({ path }) => path.endsWith(".synt"))) {
    const text = Deno.readTextFileSync(path);
    if (/^FIELD parent /m.test(text)) continue;
    const definition = "FIELD parent TYPE CHAIN SCOPE ONTOLOGY ARITY >= 2 END FIELD";
    Deno.writeTextFileSync(
      path,
      `${text.replace("END ONTOLOGY FIELDS", "    OPTIONAL parent\n$&")}\n${definition}\n`,
    );
  }
}

function createCommandCases(project: Project): CommandCase[] {
  const [first, second] = findCodeUsages(project).map(({ text }) => text);
  const isDefined = (code: string) =>
    Deno.readTextFileSync(project.ontology).split(/\r?\n/).includes(`ONTOLOGY ${code}`);
  const containsFirstCode = (stdout: string) => stdout.includes(first);
  const containsRows = (stdout: string) => stdout.trim().split("\n").length > 2;
  return [
    { name: "check --fix", args: [], expectedExitCodes: project.expectedExitCodes },
    { name: "check --define-missing", args: [], expectedExitCodes: project.expectedExitCodes },
    { name: "fmt", args: [] },
    {
      name: "rename",
      args: [first, "Renamed"],
      isSuccessful: () => isDefined("Renamed") && !isDefined(first),
    },
    {
      name: "merge",
      args: [first, "--into", second],
      isSuccessful: () => isDefined(second) && !isDefined(first),
    },
    { name: "query", args: [`${first} or ${second}`, "--force"], isSuccessful: containsFirstCode },
    { name: "table codes", args: ["--force"], isSuccessful: containsRows },
    {
      name: "query --show",
      args: ["source", `${first} and has(source)`, "--force"],
      isSuccessful: containsFirstCode,
    },
    { name: "table sources", args: ["--force"], isSuccessful: containsRows },
    { name: "table saturation", args: ["--force"], isSuccessful: containsRows },
    { name: "table matrix", args: ["--force"], isSuccessful: containsRows },
    {
      name: "table codes --xls",
      args: ["codes.xlsx", "--force"],
      isSuccessful: (stdout) => stdout.includes("codes.xlsx"),
    },
    {
      name: "recode",
      args: ["--where", first, "--remove", first, "--add", second, "--force"],
      isSuccessful: (stdout) => stdout.includes("changed "),
    },
    {
      name: "move",
      args: [first, "--under", second],
      prepare: () => declareParentField(project),
      isSuccessful: () => Deno.readTextFileSync(project.ontology).includes(`parent: ${first} -> ${second}`),
    },
    // A project may have no item with two codes, and no chains, so the output is not verified.
    { name: "table cooccurrence", args: ["--force"] },
    { name: "table relations", args: ["--force"] },
  ];
}

export async function runCodebookSuite(bench: Bench): Promise<void> {
  printTableHeader(
    "Codebook work and retrieval, against `check`",
    "Project",
    "Command",
    "Time",
    "Output",
    "`check`",
    ...TARGET_COLUMNS,
  );
  for (const original of bench.getCorpusSizedProjects()) {
    const checkBenchmark = createCheckBenchmark(bench, original);
    const project = bench.copyProject(original);
    for (
      const { name, args, expectedExitCodes = [0], prepare, isSuccessful } of createCommandCases(project)
    ) {
      const [check, actual] = await bench.compareBenchmarks(checkBenchmark, () => {
        cpSync(original.directory, project.directory, { recursive: true });
        prepare?.();
        return runCommand({
          command: [join(bench.toolchain, "synesis"), ...name.split(" "), ...args],
          directory: project.directory,
          expectedExitCodes,
          verify: (stdout) =>
            assertCondition(isSuccessful?.(stdout) ?? true, `${name} had no effect or incorrect output`),
        });
      });
      const targetCells = checkMaxRatio(2, computeRatio(actual, check), actual, check);
      printRow(
        project.name,
        `\`${name}\``,
        formatTime(actual),
        formatSize(actual),
        formatTime(check),
        targetCells,
      );
    }
  }
}
