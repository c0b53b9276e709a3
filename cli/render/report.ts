/**
 * Formats a `CheckResult` as diagnostics followed by a summary.
 *
 * @module
 */

import { countQuotations, hasSourceTexts } from "../../compiler/anchoring/mod.ts";
import type { Language, LocalizedText, Term } from "../../compiler/base/mod.ts";
import type { Project } from "../../compiler/model/mod.ts";
import type { Severity } from "../../compiler/rules/mod.ts";
import type { CheckResult } from "../../compiler/workspace/mod.ts";
import { type Colorize, getOutputWidth } from "../terminal/terminal.ts";
import { getCheckScope, SEVERITY_COLORS } from "./diagnostic_format.ts";
import { formatConjunction, formatQuantity } from "./number_format.ts";
import { toSanitizedPath } from "./paths.ts";
import { renderTextDiagnostics } from "./text.ts";

const SEVERITIES: readonly (readonly [Severity, Term])[] = [
  ["error", "error"],
  ["warning", "warning"],
  ["info", "info"],
];

/** Returns the `text` format, without a trailing newline. */
export function formatCheckReport(checkResult: CheckResult, language: Language, colorize: Colorize): string {
  const maxSeverity = checkResult.counts.error > 0 ? "error" : "warning";
  const code = checkResult.diagnostics.find(({ diagnostic }) => diagnostic.rule.severity === maxSeverity)
    ?.diagnostic.rule
    .code;
  const explainHint = {
    en: `For a longer explanation with examples: \`synesis explain ${code}\``,
    pt: `Para uma explicação mais longa, com exemplos: \`synesis explain ${code}\``,
  };
  return [
    ...renderTextDiagnostics(checkResult, language, colorize, getOutputWidth()),
    ...code ? [colorize("dim", explainHint[language])] : [],
    formatCheckSummary(checkResult, language, colorize),
  ].join("\n");
}

/** Returns a note for each partially checked project, followed by the diagnostic counts. */
export function formatCheckSummary(
  { projects, counts }: CheckResult,
  language: Language,
  colorize: Colorize,
): string {
  const severityCounts = SEVERITIES.filter(([severity]) => counts[severity] > 0)
    .map(([severity, term]) =>
      colorize(SEVERITY_COLORS[severity], formatQuantity(counts[severity], term, language))
    );
  const targets = formatCheckedTargets(projects, language);
  const list = formatConjunction(severityCounts, language);
  const summary = severityCounts.length === 0
    ? colorize(
      "green",
      { en: `No problems found in ${targets}.`, pt: `Nenhum problema em ${targets}.` }[language],
    )
    : { en: `Found ${list} in ${targets}.`, pt: `Há ${list} em ${targets}.` }[language];
  const notes = [...projects.map(getPartialCheckNote), getVerificationNote(projects)];
  return [...notes.flatMap((note) => note?.[language] ?? []), summary].join(
    "\n",
  );
}

/** In a project with source texts, a clean result must not suggest that the other quotations are verified too. */
function getVerificationNote(projects: readonly Project[]): LocalizedText | undefined {
  if (!projects.some(hasSourceTexts)) return undefined;
  const { withoutText } = countQuotations(projects.filter(hasSourceTexts));
  return withoutText === 0 ? undefined : {
    en: `Not verified, for lack of a source text: ${formatQuantity(withoutText, "quotation", "en")}.`,
    pt: `Sem verificação, por falta do texto da fonte: ${formatQuantity(withoutText, "quotation", "pt")}.`,
  };
}

function getPartialCheckNote(project: Project): LocalizedText | undefined {
  const name = toSanitizedPath(project.path);
  switch (getCheckScope(project)) {
    case "syntax":
      return {
        en: `${name} was checked for syntax only: no project includes it.`,
        pt: `${name} teve apenas a sintaxe verificada: nenhum projeto o inclui.`,
      };
    case "template":
      return {
        en: `${name} was checked as a template only, without any project's data.`,
        pt: `${name} foi verificado apenas como template, sem os dados de um projeto.`,
      };
    case "review": {
      const projectName = toSanitizedPath(project.manifest?.file.path ?? project.root);
      return project.template.isUsable
        ? {
          en: `${name} was checked against the template and ontology of ${projectName}.`,
          pt: `${name} foi verificado com o template e a ontologia de ${projectName}.`,
        }
        : {
          en: `${name} was checked for syntax only: the template of ${projectName} cannot be read.`,
          pt: `${name} teve apenas a sintaxe verificada: não é possível ler o template de ${projectName}.`,
        };
    }
    case "project":
      return project.isUsable ? undefined : {
        en: `${name} is only partly checked until its project file and template can be read.`,
        pt: `${name} só será verificado por inteiro quando o projeto e o template puderem ser lidos.`,
      };
  }
}

function formatCheckedTargets(projects: readonly Project[], language: Language): string {
  if (projects.length === 1) return toSanitizedPath(projects[0].path);
  const projectCount = projects.filter((project) => getCheckScope(project) === "project").length;
  const counts = [[projectCount, "project"], [projects.length - projectCount, "file"]] as const;
  return formatConjunction(
    counts.flatMap(([count, term]) => count > 0 ? formatQuantity(count, term, language) : []),
    language,
  );
}
