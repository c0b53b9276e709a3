import { type Language, resolve } from "../../../compiler/base/mod.ts";
import { isTimestamp } from "../../../compiler/syntax/mod.ts";
import { DISK, resolveDestination } from "../../../compiler/vfs/mod.ts";
import { type CheckResult, resolveProjects, Workspace } from "../../../compiler/workspace/mod.ts";
import { UsageError } from "../../args/arguments.ts";
import { defineCommand, EXIT_STATUS, type Invocation, type Options } from "../../args/command.ts";
import { STATS_OPTION, UNTIL_PHASE_OPTION } from "../../args/options.ts";
import { formatError } from "../../render/errors.ts";
import { writeWithProgress } from "../../render/exports.ts";
import { formatCheckSummary } from "../../render/report.ts";
import { logMessage } from "../../terminal/log.ts";
import { createColorizer, printLine } from "../../terminal/terminal.ts";
import { createTransactionOptions, InterruptedError } from "../../terminal/transaction_options.ts";
import {
  CHECK_OPTIONS,
  checkProjects,
  DATA_OPTIONS,
  type ExportTargets,
  exportToTargets,
  findUnlinkableFormats,
  getExportTargets,
  validateFormatOptions,
} from "../export_targets.ts";
import { formatPhaseNote, validatePhaseTargets } from "../until_phase.ts";

const OPTIONS = {
  ...DATA_OPTIONS,
  "okf-generated-at": {
    value: "DATE",
    description: {
      en: "The date for the --okf pages, such as 2026-03-01T09:00:00Z",
      pt: "A data das páginas de --okf, como 2026-03-01T09:00:00Z",
    },
  },
  "diagnostics-json": {
    value: "FILE",
    description: {
      en: "The diagnostics and the exit status as JSON, however the run ends",
      pt: "Os diagnósticos e o status de saída em JSON, seja qual for o resultado",
    },
  },
  ...STATS_OPTION,
  ...UNTIL_PHASE_OPTION,
  ...CHECK_OPTIONS,
} as const satisfies Options;

type CompileInvocation = Invocation<typeof OPTIONS>;

export default defineCommand({
  operands: "PROJECT...",
  arity: [1, Infinity],
  description: {
    en: "Checks a project and writes the formats that you name, with the options and exit statuses of the " +
      "Python toolchain: 1 after an error or a failed write. Several projects are linked.",
    pt:
      "Verifica um projeto e grava os formatos indicados, com as opções e os status de saída da versão em " +
      "Python: 1 após um erro ou uma falha de gravação. Vários projetos são ligados.",
  },
  options: OPTIONS,
  examples: [
    "synesis compile study.synp --stats",
    "synesis compile study.synp --json study.json --csv tables",
    "synesis compile people.synp papers.synp --xls linked.xlsx",
  ],

  async run(invocation) {
    const { operands, options, language } = invocation;
    const targets = getExportTargets(options);
    validateFormatOptions(options, targets);
    validateOptions(invocation, targets);

    const untilPhase = options["until-phase"];
    const completeExportFlags = [...targets.keys()].filter((name) => name !== "json").map((name) =>
      `--${name}`
    );
    const workspace = new Workspace({ untilPhase, completeExportFlags });
    let checkResult: CheckResult | undefined;
    let status: number = EXIT_STATUS.fatal;
    try {
      const paths = await resolveProjects(workspace, operands, createTransactionOptions(language));
      validatePhaseTargets(untilPhase, paths);
      for (const name of paths.length > 1 ? findUnlinkableFormats(targets) : []) {
        targets.delete(name);
        logMessage("warning", formatSkippedFormatWarning(name)[language], language);
      }
      checkResult = checkProjects(workspace, paths, options, language);
      await printSummary(checkResult, invocation);
      // E170 prevents every export, even with `--force`.
      if (untilPhase !== undefined && completeExportFlags.length > 0) return status = EXIT_STATUS.failure;
      const job = { language, bom: options.bom, okfGeneratedAt: options["okf-generated-at"] };
      status = await exportToTargets(checkResult, targets, options, job).catch((error) => {
        if (error instanceof InterruptedError) throw error;
        logMessage("error", formatError(error, language), language);
        return EXIT_STATUS.failure;
      });
      return status;
    } finally {
      const path = options["diagnostics-json"];
      if (path !== undefined) {
        await writeDiagnostics(resolve(path), operands[0], checkResult, status, language);
      }
    }
  },
});

function validateOptions({ operands, options }: CompileInvocation, targets: ExportTargets): void {
  const { "okf-generated-at": date, "diagnostics-json": diagnosticsOption } = options;
  if (date !== undefined && !(targets.has("okf") && isTimestamp(date))) {
    throw new UsageError({
      en: "`--okf-generated-at` goes with `--okf`, and takes a date such as 2026-03-01T09:00:00Z",
      pt: "`--okf-generated-at` acompanha `--okf`, e aceita uma data como 2026-03-01T09:00:00Z",
    });
  }
  if (diagnosticsOption === undefined) return;
  if (operands.length > 1) {
    throw new UsageError({
      en: "`--diagnostics-json` takes one project at a time",
      pt: "`--diagnostics-json` aceita um projeto por vez",
    });
  }
  const diagnosticsPath = resolveDestination(DISK, resolve(diagnosticsOption));
  if (targets.values().some((path) => resolveDestination(DISK, path) === diagnosticsPath)) {
    throw new UsageError({
      en: "`--diagnostics-json` needs a file of its own",
      pt: "`--diagnostics-json` precisa de um arquivo só seu",
    });
  }
}

function formatSkippedFormatWarning(format: string) {
  return {
    en: `\`--${format}\` was skipped, since it takes one project at a time`,
    pt: `\`--${format}\` foi ignorado, pois aceita um projeto por vez`,
  };
}

async function printSummary(
  checkResult: CheckResult,
  { options, language }: CompileInvocation,
): Promise<void> {
  if (checkResult.diagnostics.length === 0) {
    printLine(formatCheckSummary(checkResult, language, createColorizer(Deno.stdout)));
  }
  const phaseNote = formatPhaseNote(checkResult, language);
  if (phaseNote) printLine(phaseNote);
  if (!options.stats && !checkResult.projects.some(({ template }) => template.hasRoles)) return;
  const { formatCodebookSummaries, formatProjectStatistics } = await import(
    "../../render/statistics.ts"
  );
  const text = options.stats
    ? formatProjectStatistics(checkResult, language)
    : formatCodebookSummaries(checkResult.projects, language);
  if (text) printLine(text);
}

/** Logs a failure, and does not change the exit status. */
async function writeDiagnostics(
  path: string,
  projectPath: string,
  checkResult: CheckResult | undefined,
  status: number,
  language: Language,
): Promise<void> {
  const { renderDiagnosticsFile } = await import("../../render/diagnostics_file.ts");
  try {
    const files = new Map([[path, renderDiagnosticsFile(projectPath, checkResult, status, language)]]);
    await writeWithProgress([{ files, explicitPath: path }], checkResult?.projects ?? [], language);
  } catch (error) {
    logMessage("error", formatError(error, language), language);
  }
}
