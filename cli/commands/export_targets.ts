/**
 * The part of `export` and `compile` that checks the projects and writes the formats that the options name.
 *
 * @module
 */

import { type Language, resolve } from "../../compiler/base/mod.ts";
import {
  buildExport,
  type ExportJob,
  type FormatName,
  FORMATS,
  getWrittenPaths,
  type PendingExport,
  validateExportable,
} from "../../compiler/formats/mod.ts";
import {
  type CheckResult,
  createCheckResult,
  isSuccessful,
  type Workspace,
} from "../../compiler/workspace/mod.ts";
import { UsageError } from "../args/arguments.ts";
import { EXIT_STATUS, type Options } from "../args/command.ts";
import { BOM_OPTION } from "../args/options.ts";
import { renderConciseDiagnostics } from "../render/concise.ts";
import { formatError, formatFlag } from "../render/errors.ts";
import { formatWrittenPaths, writeWithProgress } from "../render/exports.ts";
import { formatCheckReport } from "../render/report.ts";
import { showProgress } from "../terminal/progress.ts";
import {
  createColorizer,
  printErrorLine,
  printLine,
  replaceControlCharacters,
} from "../terminal/terminal.ts";

export const DATA_OPTIONS = {
  json: { value: "FILE", description: { en: "Everything, as JSON", pt: "Tudo, em JSON" } },
  csv: { value: "DIR", description: { en: "A folder of CSV tables", pt: "Uma pasta de tabelas CSV" } },
  ...BOM_OPTION,
  xls: {
    value: "FILE",
    description: { en: "An Excel workbook (.xlsx)", pt: "Uma pasta de trabalho do Excel (.xlsx)" },
  },
  alpaca: {
    value: "FILE",
    description: { en: "Training records, as Alpaca JSONL", pt: "Registros de treino, em Alpaca JSONL" },
  },
  okf: {
    value: "DIR",
    description: {
      en: "Markdown pages in the Open Knowledge Format",
      pt: "Páginas Markdown em Open Knowledge Format",
    },
  },
} as const satisfies Options;

export const CHECK_OPTIONS = {
  force: {
    description: {
      en: "Export in spite of errors; the exit status is still 1",
      pt: "Exporta apesar dos erros; o status de saída continua 1",
    },
  },
  strict: { description: { en: "Treat warnings as errors", pt: "Trata avisos como erros" } },
  "check-codes": {
    description: {
      en: "List every diagnostic, such as each use of an undefined code, without folding repeats",
      pt: "Lista cada diagnóstico, como cada uso de um código não definido, sem agrupar as repetições",
    },
  },
} as const satisfies Options;

export type CheckOptions = { readonly [Name in keyof typeof CHECK_OPTIONS]: boolean };

interface TargetSettings extends
  Pick<
    ExportJob,
    "language" | "withTranscripts" | "includeFields" | "bom" | "offsets" | "where" | "minSources"
  > {
  readonly okfGeneratedAt?: string;
}

/** The absolute output path of each requested format. */
export type ExportTargets = ReadonlyMap<FormatName, string>;

export function getExportTargets(
  options: { readonly [Name in FormatName]?: string },
): Map<FormatName, string> {
  const targets = new Map<FormatName, string>();
  for (const name of Object.keys(FORMATS) as FormatName[]) {
    const path = options[name];
    if (path !== undefined) targets.set(name, resolve(path));
  }
  return targets;
}

/** The options that configure only some formats. */
const FORMATS_BY_OPTION: Record<string, readonly FormatName[]> = {
  "with-transcripts": ["html", "qdpx"],
  offsets: ["qdpx"],
  "include-field": ["html"],
  bom: ["csv"],
  where: ["graph"],
  "min-sources": ["graph"],
};

/** Throws a `UsageError` if one of `options` configures a format that is not among `targets`. */
export function validateFormatOptions(
  options: Readonly<Record<string, unknown>>,
  targets: ExportTargets,
): void {
  for (const [name, formats] of Object.entries(FORMATS_BY_OPTION)) {
    if (!options[name] || formats.some((format) => targets.has(format))) continue;
    const flags = formats.map((format) => `\`--${format}\``);
    throw new UsageError({
      en: `\`--${name}\` applies only to ${flags.join(" and ")}`,
      pt: `\`--${name}\` só se aplica a ${flags.join(" e ")}`,
    });
  }
}

/** Returns the requested formats that do not support linked projects. */
export function findUnlinkableFormats(targets: ExportTargets): FormatName[] {
  return [...targets.keys()].filter((name) => !FORMATS[name].supportsLinking);
}

/** Links the projects if there are several, and prints the diagnostics to stderr. */
export function checkProjects(
  workspace: Workspace,
  paths: string[],
  checkOptions: CheckOptions,
  language: Language,
): CheckResult {
  showProgress({ en: "Checking", pt: "Verificando" }[language]);
  const checkResult = createCheckResult(paths.map((path) => workspace.getSnapshot(path)), {
    linked: paths.length > 1,
  });
  showProgress("");
  if (checkResult.diagnostics.length > 0) {
    const colorize = createColorizer(Deno.stderr);
    printErrorLine(
      checkOptions["check-codes"]
        ? [...renderConciseDiagnostics(checkResult, language, colorize)].join("\n")
        : formatCheckReport(checkResult, language, colorize),
    );
  }
  return checkResult;
}

/** Writes `targets` if the diagnostics allow it. Returns the exit status. */
export async function exportToTargets(
  checkResult: CheckResult,
  targets: ExportTargets,
  { force, strict }: CheckOptions,
  { okfGeneratedAt, ...job }: TargetSettings,
): Promise<number> {
  const { language } = job;
  const status = isSuccessful(checkResult, { strict }) ? EXIT_STATUS.success : EXIT_STATUS.failure;
  if (targets.size === 0) return status;
  const error = validateExportable(checkResult, { force, strict });
  if (error) {
    printErrorLine(formatError(error, language));
    return EXIT_STATUS.failure;
  }

  const exports: PendingExport[] = [];
  try {
    for (const [format, target] of targets) {
      showProgress(`${{ en: "Preparing", pt: "Preparando" }[language]} --${format}`);
      const generatedAt = format === "okf" ? okfGeneratedAt : undefined;
      exports.push(
        await buildExport(checkResult, format, target, { ...job, generatedAt, formatOption: formatFlag }),
      );
    }
  } finally {
    showProgress("");
  }
  await writeWithProgress(exports, checkResult.projects, language);
  for (const pendingExport of exports) {
    printLine(replaceControlCharacters(formatWrittenPaths(getWrittenPaths(pendingExport), language)));
  }
  return status;
}
