/**
 * `check --fix` and `check --define-missing`: the edits that precede the check.
 *
 * @module
 */

import type { Language } from "../../compiler/base/mod.ts";
import { applyAllSafeFixes, defineAllConcepts, EditTransaction } from "../../compiler/refactor/mod.ts";
import { applyChange, type Workspace } from "../../compiler/workspace/mod.ts";
import { type ChangeOutputOptions, printChange } from "../render/change.ts";
import { formatQuantity } from "../render/number_format.ts";
import { printErrorLine } from "../terminal/terminal.ts";
import { createTransactionOptions } from "../terminal/transaction_options.ts";

interface AutofixOptions extends ChangeOutputOptions {
  readonly fix: boolean;
  readonly defineMissing: boolean;
}

export async function runAutofix(
  workspace: Workspace,
  targets: readonly string[],
  { fix, defineMissing, ...options }: AutofixOptions,
): Promise<void> {
  const plan = await applyChange(workspace, () => {
    const projects = targets.map((target) => workspace.getProject(target));
    const transaction = new EditTransaction(workspace);
    let [fixCount, conceptCount] = [0, 0];
    for (const target of targets) {
      if (fix) fixCount += applyAllSafeFixes(transaction, target);
      if (defineMissing) conceptCount += defineAllConcepts(transaction, target);
    }
    const summary = formatSummary(fixCount, conceptCount, options.language);
    return { edits: transaction.edits, projects, summary };
  }, { ...createTransactionOptions(options.language), dryRun: options.dryRun });
  if (plan.edits.length > 0) await printChange(plan, plan.summary, options);
  else printErrorLine(NO_CHANGE_NOTE[options.language]);
}

function formatSummary(fixCount: number, conceptCount: number, language: Language): string {
  const termCounts = [[fixCount, "correction"], [conceptCount, "newConcept"]] as const;
  return termCounts.flatMap(([count, term]) => count > 0 ? formatQuantity(count, term, language) : []).join(
    ", ",
  ) ||
    { en: "Included the ontology", pt: "Ontologia incluída" }[language];
}

const NO_CHANGE_NOTE = {
  en: "There was nothing to change automatically.",
  pt: "Não havia nada a alterar automaticamente.",
};
