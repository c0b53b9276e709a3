import { join } from "node:path";
import type { Bench } from "../bench.ts";
import { createCheckBenchmark, runCommand } from "../command.ts";
import { assertCondition, type Benchmark } from "../measurement.ts";
import { listFiles, type Project } from "../project.ts";
import {
  checkMaxRatio,
  computeRatio,
  formatTime,
  printRow,
  printTableHeader,
  TARGET_COLUMNS,
} from "../table.ts";

/** Each side changes one item in this many. */
const EDIT_INTERVAL = 100;

const splitAtItems = (text: string) => text.split(/^(?=ITEM @)/m);
const countItems = (text: string) => splitAtItems(text).filter((chunk) => chunk.startsWith("ITEM @")).length;

/** Removes the items at `offset` in each interval, and comments on those at `offset + 1` and at a shared index. */
function editItems(text: string, offset: number): string {
  return splitAtItems(text).map((chunk, index) => {
    const remainder = index % EDIT_INTERVAL;
    if (remainder === offset) return chunk.replace(/^ITEM @[^]*?^END ITEM.*\r?\n/m, "");
    return remainder === offset + 1 || remainder === 50
      ? chunk.replace(/^END ITEM/m, `# Side ${offset}\n$&`)
      : chunk;
  }).join("");
}

function createMergeBenchmark(bench: Bench, project: Project, base: string): Benchmark {
  const texts = [base, editItems(base, 10), editItems(base, 20)];
  const directory = Deno.makeTempDirSync({ dir: bench.tempDirectory });
  const paths = ["base", "ours", "theirs"].map((name) => join(directory, name));
  const expectedCount = countItems(texts[1]) + countItems(texts[2]) - countItems(base);
  return () => {
    paths.forEach((path, index) => Deno.writeTextFileSync(path, texts[index]));
    return runCommand({
      command: [join(bench.toolchain, "synesis"), "merge-driver", ...paths, project.annotations],
      directory: project.directory,
      expectedExitCodes: [0],
      verify() {
        const count = countItems(Deno.readTextFileSync(paths[1]));
        assertCondition(
          count === expectedCount,
          `expected ${expectedCount} items after the merge, got ${count}`,
        );
      },
    });
  };
}

/** Compares the first `fraction` of each annotation file with an edited copy. */
function createDiffBenchmark(bench: Bench, project: Project, fraction: number): Benchmark {
  const [oldProject, newProject] = [bench.copyProject(project), bench.copyProject(project)];
  let expectedCount = 0;
  for (const path of listAnnotationPaths(oldProject)) {
    const oldText = takeItems(Deno.readTextFileSync(path), fraction);
    const newText = editItems(oldText, 10);
    Deno.writeTextFileSync(path, oldText);
    Deno.writeTextFileSync(path.replace(oldProject.directory, () => newProject.directory), newText);
    expectedCount += countItems(oldText) - countItems(newText);
  }
  return () =>
    runCommand({
      command: [
        join(bench.toolchain, "synesis"),
        "diff",
        oldProject.file,
        newProject.file,
        "--format",
        "json",
      ],
      directory: project.directory,
      expectedExitCodes: [0],
      verify(stdout) {
        const count = JSON.parse(stdout).excerpts.removed.length;
        assertCondition(count === expectedCount, `expected ${expectedCount} removed excerpts, got ${count}`);
      },
    });
}

function listAnnotationPaths({ directory }: Project): string[] {
  return listFiles(directory).map(({ path }) => path).filter((path) => path.endsWith(".syn"));
}

function takeItems(text: string, fraction: number): string {
  const chunks = splitAtItems(text);
  return chunks.slice(0, Math.ceil(chunks.length * fraction)).join("");
}

export async function runMergingSuite(bench: Bench): Promise<void> {
  printTableHeader(
    "Merging and comparing",
    "Project",
    "Command",
    "Time",
    "Against",
    "Its time",
    ...TARGET_COLUMNS,
  );
  for (const project of bench.getCorpusSizedProjects()) {
    const largestText = Deno.readTextFileSync(project.annotations);
    const joinedText = listAnnotationPaths(project).map((path) => Deno.readTextFileSync(path)).join("\n");
    const cases: Record<string, (fraction: number) => Benchmark> = {
      "`merge-driver`, the largest file": (fraction) =>
        createMergeBenchmark(bench, project, takeItems(largestText, fraction)),
      "`merge-driver`, all items in one file": (fraction) =>
        createMergeBenchmark(bench, project, takeItems(joinedText, fraction)),
      "`diff`": (fraction) => createDiffBenchmark(bench, project, fraction),
    };
    const checkBenchmark = createCheckBenchmark(bench, project);
    for (const [name, createBenchmark] of Object.entries(cases)) {
      const [actual, check, half] = await bench.compareBenchmarks(
        createBenchmark(1),
        checkBenchmark,
        createBenchmark(0.5),
      );
      for (
        const [label, baseline, maxRatio] of [["`check`", check, 3], ["half the items", half, 2.3]] as const
      ) {
        const targetCells = checkMaxRatio(maxRatio, computeRatio(actual, baseline), actual, baseline);
        printRow(project.name, name, formatTime(actual), label, formatTime(baseline), targetCells);
      }
    }
  }
}
