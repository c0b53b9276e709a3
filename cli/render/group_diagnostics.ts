/**
 * Groups the diagnostics of a frequent rule: the first is rendered in full, and the rest as summary rows.
 *
 * @module
 */

import type { ProjectDiagnostic } from "../../compiler/workspace/mod.ts";

/** A rule with at most this many diagnostics is not grouped. */
const MAX_UNGROUPED_COUNT = 4;
const MAX_ROW_COUNT = 8;
/** Rows with identical messages show only their locations, so fewer are listed. */
const MAX_IDENTICAL_ROW_COUNT = 3;

export interface SummaryRow {
  readonly first: ProjectDiagnostic;
  /** The number of diagnostics with this message that the row represents. */
  readonly count: number;
}

export interface DiagnosticGroup {
  readonly primary: ProjectDiagnostic;
  /** The number of other diagnostics of the rule, including those that `rows` omits. */
  readonly otherCount: number;
  readonly rows: readonly SummaryRow[];
}

/** Returns the groups in the order of `diagnostics`. */
export function groupDiagnosticsByRule(diagnostics: readonly ProjectDiagnostic[]): DiagnosticGroup[] {
  const byRule = Map.groupBy(diagnostics, ({ diagnostic }) => diagnostic.rule);
  return diagnostics.flatMap((primary): DiagnosticGroup | [] => {
    const ruleDiagnostics = byRule.get(primary.diagnostic.rule)!;
    if (ruleDiagnostics.length <= MAX_UNGROUPED_COUNT) return { primary, otherCount: 0, rows: [] };
    return primary === ruleDiagnostics[0]
      ? { primary, otherCount: ruleDiagnostics.length - 1, rows: buildRows(ruleDiagnostics.slice(1)) }
      : [];
  });
}

/**
 * Returns a row per diagnostic up to `MAX_ROW_COUNT`, and otherwise a row for each of the most frequent
 * messages.
 */
function buildRows(others: readonly ProjectDiagnostic[]): SummaryRow[] {
  const toSingleRows = (subset: readonly ProjectDiagnostic[]) => subset.map((first) => ({ first, count: 1 }));
  if (others.length <= MAX_ROW_COUNT || others[0].diagnostic.rule.hasDistinctMessages) {
    return toSingleRows(others.slice(0, MAX_ROW_COUNT));
  }
  const byMessage = Map.groupBy(others, ({ diagnostic: { rule, args } }) => rule.en(args)[0]);
  if (byMessage.size === 1) return toSingleRows(others.slice(0, MAX_IDENTICAL_ROW_COUNT));
  return [...byMessage.values()].sort((a, b) => b.length - a.length).slice(0, MAX_ROW_COUNT)
    .map((group) => ({ first: group[0], count: group.length }));
}
