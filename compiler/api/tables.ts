/**
 * Validates the options of a table, and computes it.
 *
 * @module
 */

import { resolveAttribute } from "../analysis/attributes.ts";
import { resolveGrouping } from "../analysis/bands.ts";
import type { ComputedTable } from "../analysis/computed_table.ts";
import { computeMatrix } from "../analysis/matrix.ts";
import { compileFilter } from "../analysis/query.ts";
import { withExpression } from "../analysis/query_error.ts";
import { computeSaturation } from "../analysis/saturation.ts";
import { computeSourceTable } from "../analysis/source_table.ts";
import { buildFrequencyTable } from "../analysis/table.ts";
import { type AnyTableKind, TABLE_OPTION_NAMES } from "../analysis/table_kinds.ts";
import { SynesisError } from "../base/errors.ts";
import { quoteText } from "../base/i18n.ts";
import type { Project } from "../model/project.ts";
import type { AnyTableOptions } from "./table_options.ts";

export async function computeTable(
  project: Project,
  kind: AnyTableKind,
  options: AnyTableOptions,
): Promise<ComputedTable> {
  assertOptionsApply(kind, options);
  const compile = <Result>(text: string | undefined, resolve: (project: Project, text: string) => Result) =>
    text === undefined ? undefined : withExpression(text, () => resolve(project, text));
  const resolveField = (project: Project, text: string) =>
    resolveAttribute(project, { text, start: 0, end: text.length });
  const settings = {
    where: compile(options.where, compileFilter),
    by: compile(options.by, resolveGrouping),
    order: compile(options.order, resolveField),
    cell: compile(options.cell, resolveField),
    percent: options.percent,
    wide: options.wide,
  };
  switch (kind) {
    case "saturation":
      return { kind, data: computeSaturation(project, settings) };
    case "sources":
      return { kind, data: computeSourceTable(project, settings) };
    case "matrix":
      return { kind, data: computeMatrix(project, settings) };
    case "coverage": {
      const { computeCoverage, findUncodedPassages, loadSourceTexts } = await import(
        "../analysis/evidence.ts"
      );
      const sources = loadSourceTexts(project, options.force);
      const isCounted = settings.where?.createPredicate([]) ?? (() => true);
      return options.uncoded
        ? { kind: "uncoded", data: findUncodedPassages(project, sources, isCounted) }
        : { kind, data: computeCoverage(project, sources, isCounted) };
    }
    default:
      return { kind: "frequencies", data: buildFrequencyTable(project, kind, settings) };
  }
}

function assertOptionsApply(kind: AnyTableKind, options: AnyTableOptions): void {
  const accepted: readonly string[] = TABLE_OPTION_NAMES[kind];
  const rejected = Object.values(TABLE_OPTION_NAMES).flat().find((name) =>
    options[name] && !accepted.includes(name)
  );
  if (rejected) {
    throw new SynesisError("invalid-argument", (formatOption) => ({
      en: `\`${formatOption(rejected)}\` does not apply to the table ${quoteText(kind)}`,
      pt: `\`${formatOption(rejected)}\` não se aplica à tabela ${quoteText(kind)}`,
    }));
  }
  if (options.percent && options.cell !== undefined) {
    throw new SynesisError("invalid-argument", (formatOption) => ({
      en: `\`${formatOption("percent")}\` applies to counts, which \`${formatOption("cell")}\` replaces`,
      pt: `\`${formatOption("percent")}\` se aplica a contagens, que \`${formatOption("cell")}\` substitui`,
    }));
  }
}
