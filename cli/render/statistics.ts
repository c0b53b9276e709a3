import { computeStatistics, formatCodebookSummary } from "../../compiler/analysis/mod.ts";
import { countQuotations } from "../../compiler/anchoring/mod.ts";
import type { Language, LocalizedText } from "../../compiler/base/mod.ts";
import type { Project } from "../../compiler/model/mod.ts";
import type { CheckResult } from "../../compiler/workspace/mod.ts";
import { replaceControlCharacters } from "../terminal/terminal.ts";
import { formatInteger } from "./number_format.ts";
import { toSanitizedPath } from "./paths.ts";

/** Formats the output of `--stats`: the totals of all projects, then the codebook summary of each. */
export function formatProjectStatistics(checkResult: CheckResult, language: Language): string {
  const { linkage } = checkResult;
  const projects = checkResult.projects.filter(({ reviewFile }) => !reviewFile);
  const { sources, items, ontologies, codes, chains } = computeStatistics(projects);
  const rows: [LocalizedText, number][] = [
    [{ en: "Sources", pt: "Fontes" }, sources],
    [{ en: "Items", pt: "Itens" }, items],
    [{ en: "Ontology blocks", pt: "Blocos de ontologia" }, ontologies],
    [{ en: "Codes", pt: "Códigos" }, codes],
    [{ en: "Chains", pt: "Cadeias" }, chains],
  ];
  const { found, notFound, withoutText } = countQuotations(projects);
  if (found + notFound + withoutText > 0) {
    rows.push(
      [{ en: "Quotations found", pt: "Citações encontradas" }, found],
      [{ en: "Quotations not found", pt: "Citações não encontradas" }, notFound],
      [{ en: "Quotations without a text", pt: "Citações sem texto" }, withoutText],
    );
  }
  if (linkage) rows.push([{ en: "Links", pt: "Ligações" }, linkage.links.filter(({ to }) => to).length]);
  const cells = rows.map(([label, count]) => [label[language], formatInteger(count, language)]);
  const width = Math.max(...cells.map(([label, count]) => label.length + count.length)) + 2;
  const table = cells.map(([label, count]) => label + count.padStart(width - label.length)).join("\n");
  return [table, formatCodebookSummaries(projects, language)].filter(Boolean).join("\n\n");
}

/** Formats the codebook summary of each project. Returns an empty string if none has an ontology. */
export function formatCodebookSummaries(projects: readonly Project[], language: Language): string {
  return projects.filter(({ isUsable, codebook }) => isUsable && codebook.blocks.length > 0).map(
    (project) => {
      const heading = projects.length > 1 ? [`${toSanitizedPath(project.path)}:`] : [];
      return replaceControlCharacters([...heading, ...formatCodebookSummary(project, language)].join("\n"));
    },
  ).join("\n\n");
}
