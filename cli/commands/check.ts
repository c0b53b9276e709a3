import { type Language, type LocalizedText, SynesisError } from "../../compiler/base/mod.ts";
import { splitFieldNames } from "../../compiler/model/mod.ts";
import { isExternalFormat, isProjectFile } from "../../compiler/syntax/mod.ts";
import { DISK } from "../../compiler/vfs/mod.ts";
import {
  type CheckResult,
  createCheckResult,
  isSuccessful,
  resolveTargets,
  Workspace,
} from "../../compiler/workspace/mod.ts";
import { UsageError } from "../args/arguments.ts";
import { defineCommand, EXIT_STATUS, type Invocation, type Options } from "../args/command.ts";
import { STATS_OPTION, UNTIL_PHASE_OPTION } from "../args/options.ts";
import { toSanitizedPath } from "../render/paths.ts";
import { formatCheckReport, formatCheckSummary } from "../render/report.ts";
import { createColorizer, printChunks, printErrorLine, printLine } from "../terminal/terminal.ts";
import { createTransactionOptions } from "../terminal/transaction_options.ts";
import { formatPhaseNote, validatePhaseTargets } from "./until_phase.ts";

const OPTIONS = {
  format: {
    choices: ["text", "concise", "json", "github"],
    description: {
      en: "text (the default) shows each line and folds repeats; the others list everything",
      pt: "text (o padrão) mostra cada linha e agrupa as repetições; os outros listam tudo",
    },
  },
  strict: { description: { en: "Fail on warnings too", pt: "Falha também com avisos" } },
  ...STATS_OPTION,
  ...UNTIL_PHASE_OPTION,
  "source-text": {
    value: "NAME,...",
    description: {
      en: "Verify quotations against these fields, such as abstract, where a source has no transcript",
      pt: "Confere as citações nestes campos, como abstract, quando a fonte não tem transcrição",
    },
  },
  link: {
    description: {
      en: "Check the links between the projects too",
      pt: "Verifica também as ligações entre os projetos",
    },
  },
  watch: {
    description: {
      en: "Check again whenever a file changes",
      pt: "Verifica de novo sempre que um arquivo muda",
    },
  },
  fix: {
    description: {
      en: "First correct the mistakes that have only one possible meaning",
      pt: "Antes, corrige os erros que só têm um sentido possível",
    },
  },
  "define-missing": {
    description: {
      en: "First add a concept to the ontology for every undefined code",
      pt: "Antes, cria na ontologia um conceito para cada código não definido",
    },
  },
  "dry-run": {
    description: {
      en: "Show what --fix or --define-missing would change, and change nothing",
      pt: "Mostra o que --fix ou --define-missing mudaria, sem mudar nada",
    },
  },
} as const satisfies Options;

type CheckInvocation = Invocation<typeof OPTIONS>;

export default defineCommand({
  operands: "[PATH...]",
  arity: [0, Infinity],
  description: {
    en:
      "Finds the mistakes in whole projects. A PATH is a folder (by default the working folder), a .synp file, " +
      "or any file of a project. Exits with 0 if there are no errors, 1 if there are, and 2 if it could not run.",
    pt:
      "Encontra os erros de projetos inteiros. PATH é uma pasta (por padrão, a atual), um arquivo .synp ou " +
      "qualquer arquivo de um projeto. Termina com 0 se não há erros, 1 se há, e 2 se não pôde ser executado.",
  },
  options: OPTIONS,
  examples: [
    "synesis check",
    "synesis check interviews/ana.syn --watch",
    "synesis check --fix --dry-run",
    "synesis check --strict --format github",
    "synesis check --link people.synp papers.synp",
  ],
  async run(invocation) {
    const { operands, options, language } = invocation;
    const { fix, "define-missing": defineMissing, "dry-run": dryRun } = options;
    validateOptions(options);
    const workspace = new Workspace({
      untilPhase: options["until-phase"],
      sourceTextFields: options["source-text"] === undefined
        ? undefined
        : splitFieldNames(options["source-text"]),
    });
    const targets = await resolveTargets(workspace, operands, createTransactionOptions(language));
    validatePhaseTargets(options["until-phase"], targets);
    for (const path of operands) {
      if (!DISK.getInfo(path)) printErrorLine(formatMissingPathNote(toSanitizedPath(path))[language]);
    }

    if (fix || defineMissing) {
      const { runAutofix } = await import("./check_fix.ts");
      const usesStderr = (options.format ?? "text") !== "text";
      await runAutofix(workspace, targets, { fix, defineMissing, dryRun, language, usesStderr });
      workspace.vfs.refresh();
    }
    if (!options.watch) return await runCheck(workspace, targets, invocation);
    const { watchTargets } = await import("./check_watch.ts");
    return await watchTargets(
      workspace,
      operands,
      language,
      (targets) => runCheck(workspace, targets, invocation),
    );
  },
});

function validateOptions(options: CheckInvocation["options"]): void {
  const hasAutofix = options.fix || options["define-missing"];
  if (options["dry-run"] && !hasAutofix) {
    throw new UsageError({
      en: "`--dry-run` goes with `--fix` or `--define-missing`",
      pt: "`--dry-run` acompanha `--fix` ou `--define-missing`",
    });
  }
  if (options.watch && hasAutofix) {
    throw new UsageError({
      en: "`--watch` changes no files while you edit them; run `--fix` or `--define-missing` by itself",
      pt: "`--watch` não altera arquivos enquanto você os edita; use `--fix` ou `--define-missing` à parte",
    });
  }
}

async function runCheck(
  workspace: Workspace,
  targets: string[],
  { options, language }: CheckInvocation,
): Promise<number> {
  const { format = "text", link: linked, strict, stats } = options;
  // A BibTeX or TOML file that no project includes is not checked.
  const checkedPaths = targets.filter((path) => !isExternalFormat(path));
  if (linked) assertProjectFiles(checkedPaths);
  const checkResult = createCheckResult(checkedPaths.map((path) => workspace.getSnapshot(path)), { linked });

  // With a machine-readable format, the summary goes to stderr.
  const [printText, colorize] = format === "text"
    ? [printLine, createColorizer(Deno.stdout)]
    : [printErrorLine, createColorizer(Deno.stderr)];
  if (format !== "text") printChunks(await formatDiagnosticList(format, checkResult, language));
  for (const path of targets.filter(isExternalFormat)) {
    printText(formatUncheckedFileNote(toSanitizedPath(path))[language]);
  }
  if (checkedPaths.length === 0) return EXIT_STATUS.success;
  if (format !== "json") {
    printText((format === "text" ? formatCheckReport : formatCheckSummary)(checkResult, language, colorize));
  }
  const phaseNote = formatPhaseNote(checkResult, language);
  if (phaseNote) printText(phaseNote);
  if (linked && !checkResult.linkage) printText(UNLINKED_NOTE[language]);
  if (stats && format !== "json") {
    const { formatProjectStatistics } = await import("../render/statistics.ts");
    printLine(`\n${formatProjectStatistics(checkResult, language)}`);
  }
  return isSuccessful(checkResult, { strict }) ? EXIT_STATUS.success : EXIT_STATUS.failure;
}

async function formatDiagnosticList(
  format: "concise" | "json" | "github",
  checkResult: CheckResult,
  language: Language,
) {
  const appendNewlines = (lines: Generator<string>) => lines.map((line) => `${line}\n`);
  switch (format) {
    case "concise":
      return appendNewlines(
        (await import("../render/concise.ts")).renderConciseDiagnostics(
          checkResult,
          language,
          createColorizer(Deno.stdout),
        ),
      );
    case "json":
      return (await import("../render/json.ts")).renderJsonDiagnostics(checkResult, language);
    case "github":
      return appendNewlines(
        (await import("../render/github.ts")).renderGithubAnnotations(checkResult, language),
      );
  }
}

function assertProjectFiles(targets: readonly string[]): void {
  const path = targets.find((target) => !isProjectFile(target));
  if (path === undefined) return;
  throw new SynesisError("invalid-argument", {
    en: `\`--link\` joins projects, and no project includes ${toSanitizedPath(path)}`,
    pt: `\`--link\` liga projetos, e nenhum projeto inclui ${toSanitizedPath(path)}`,
  });
}

const UNLINKED_NOTE: LocalizedText = {
  en: "The links will be checked once no project has errors of its own.",
  pt: "As ligações serão verificadas quando nenhum projeto tiver erros próprios.",
};

function formatMissingPathNote(name: string): LocalizedText {
  return {
    en: `${name} does not exist, so the projects above it are checked.`,
    pt: `${name} não existe, então são verificados os projetos acima dele.`,
  };
}

function formatUncheckedFileNote(name: string): LocalizedText {
  return {
    en: `${name} was not checked: no project includes it.`,
    pt: `${name} não foi verificado: nenhum projeto o inclui.`,
  };
}
