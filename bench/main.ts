import { existsSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Bench } from "./bench.ts";
import { type GeneratedProjectName, generateProject, GENERATORS } from "./generate/mod.ts";
import { assertCondition, toFailure } from "./measurement.ts";
import { runAddSuite } from "./suites/add.ts";
import { runBaselineSuite } from "./suites/baseline.ts";
import { runAgreementSuite } from "./suites/agreement.ts";
import { runCheckSuite } from "./suites/check.ts";
import { runCodebookSuite } from "./suites/codebook.ts";
import { runEditorSuite } from "./suites/editor.ts";
import { runEvidenceSuite } from "./suites/evidence.ts";
import { runExplorerSuite } from "./suites/explorer.ts";
import { runExportsSuite } from "./suites/exports.ts";
import { runMergingSuite } from "./suites/merging.ts";
import { runReportSuite } from "./suites/report.ts";
import { runScaleSuite } from "./suites/scale.ts";
import { runServerRatiosSuite } from "./suites/server_ratios.ts";
import { runShapesSuite } from "./suites/shapes.ts";
import { runSharingSuite } from "./suites/sharing.ts";
import { runTranscriptsSuite } from "./suites/transcripts.ts";
import { runTypingSuite } from "./suites/typing.ts";
import { targetCounts } from "./table.ts";

const REPOSITORY = join(import.meta.dirname!, "..");

const SUITES = new Map(
  Object.entries({
    baseline: runBaselineSuite,
    server: runServerRatiosSuite,
    check: runCheckSuite,
    exports: runExportsSuite,
    editor: runEditorSuite,
    explorer: runExplorerSuite,
    codebook: runCodebookSuite,
    evidence: runEvidenceSuite,
    sharing: runSharingSuite,
    report: runReportSuite,
    shapes: runShapesSuite,
    scale: runScaleSuite,
    typing: runTypingSuite,
    add: runAddSuite,
    merging: runMergingSuite,
    agreement: runAgreementSuite,
    transcripts: runTranscriptsSuite,
  }),
);

const HELP = `Times a fresh install of synesis beside the Python reference, and prints Markdown.

  deno task bench [SUITE...] [--reference DIR] [--baseline COMMIT] [--corpora DIR] [--quick]
  deno task bench generate DIR

  SUITE              ${[...SUITES.keys()].join(", ")}; the default is all
  --reference DIR    the directory with the reference's synesis and synesis-lsp; default: search the PATH
  --baseline COMMIT  an earlier commit of this repository to compare with
  --corpora DIR      real projects, one in each subdirectory; they are copied, never changed.
                     Each must include all of its .syn files
  --quick            fewer repeats
  generate DIR       writes the generated projects into DIR

Exits with 1 if one of our runs failed or had incorrect output. A missed target is only reported.`;

async function main(): Promise<number> {
  const { values, positionals } = parseArgs({
    args: Deno.args,
    allowPositionals: true,
    options: {
      reference: { type: "string" },
      baseline: { type: "string" },
      corpora: { type: "string" },
      quick: { type: "boolean", default: false },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) {
    console.log(HELP);
    return 0;
  }
  if (positionals[0] === "generate") {
    assertCondition(positionals.length === 2, "generate takes one directory.");
    for (const name of Object.keys(GENERATORS)) {
      console.log(generateProject(name as GeneratedProjectName, positionals[1]));
    }
    return 0;
  }

  const suites = (positionals.length > 0 ? positionals : [...SUITES.keys()]).map((name) => {
    assertCondition(
      SUITES.has(name),
      `There is no suite "${name}". There are: ${[...SUITES.keys()].join(", ")}.`,
    );
    return SUITES.get(name)!;
  });
  const reference = findReference(values.reference);
  const corpora = values.corpora === undefined ? [] : listSubdirectories(resolve(values.corpora));
  const tempDirectory = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "synesis-bench-" }));
  addEventListener("unload", () => Deno.removeSync(tempDirectory, { recursive: true }));
  Deno.addSignalListener("SIGINT", () => Deno.exit(130));
  installToolchain(REPOSITORY, tempDirectory);
  const baseline = values.baseline === undefined ? undefined : installCommit(values.baseline, tempDirectory);

  console.log(
    `${cpus().length} × ${cpus()[0].model}, ${
      Math.round(totalmem() / 2 ** 30)
    } GiB, Deno ${Deno.version.deno}. ` +
      `Reference: ${reference ? getVersion(reference) : "none found"}.\n` +
      "Times are medians, with the number of runs in brackets.",
  );
  const bench = new Bench(tempDirectory, reference, baseline, corpora, values.quick);
  for (const suite of suites) await suite(bench);
  console.log(
    `\nTargets: ${targetCounts.met} met, ${targetCounts.missed} missed, ${targetCounts.failed} failed.`,
  );
  return targetCounts.failed > 0 ? 1 : 0;
}

/** Both toolchains are named `synesis`, so the reference is identified by its Python launcher. */
function findReference(referenceDirectory: string | undefined): string | undefined {
  const containsReference = (directory: string) =>
    ["synesis", "synesis-lsp"].map((name) => join(directory, name))
      .every((path) => existsSync(path) && Deno.readTextFileSync(path).includes("import sys"));
  if (referenceDirectory === undefined) {
    return Deno.env.get("PATH")?.split(delimiter).map((entry) => resolve(entry)).find(containsReference);
  }
  assertCondition(
    containsReference(referenceDirectory),
    `${referenceDirectory} does not contain the Python synesis and synesis-lsp.`,
  );
  return resolve(referenceDirectory);
}

function getVersion(toolchain: string): string {
  return runProgram(join(toolchain, "synesis"), ["--version"], toolchain).trim().split("\n")[0];
}

function listSubdirectories(directory: string): string[] {
  const names = [...Deno.readDirSync(directory)].map(({ name }) => name).filter((name) =>
    !name.startsWith(".")
  );
  return names.sort().map((name) => join(directory, name)).filter((path) => Deno.statSync(path).isDirectory);
}

function installToolchain(checkout: string, root: string): void {
  runProgram(Deno.execPath(), ["task", "--quiet", "install"], checkout, { DENO_INSTALL_ROOT: root });
}

/** Returns the directory of the installed commands. */
function installCommit(commit: string, tempDirectory: string): string {
  const [checkout, root] = ["baseline-source", "baseline"].map((name) => join(tempDirectory, name));
  runProgram("git", ["clone", "--quiet", "--no-checkout", REPOSITORY, checkout], REPOSITORY);
  const hash = runProgram("git", ["rev-parse", "--verify", `${commit}^{commit}`], REPOSITORY).trim();
  runProgram("git", ["checkout", "--quiet", hash], checkout);
  installToolchain(checkout, root);
  return join(root, "bin");
}

/** Returns the standard output. */
function runProgram(program: string, args: string[], cwd: string, env?: Record<string, string>): string {
  const { success, stdout, stderr } = new Deno.Command(program, { args, cwd, env }).outputSync();
  assertCondition(success, new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout);
}

try {
  Deno.exit(await main());
} catch (error) {
  console.error(toFailure(error).errorMessage);
  Deno.exit(2);
}
