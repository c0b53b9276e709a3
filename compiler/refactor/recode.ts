/**
 * Adds codes, removes codes and sets fields in the items that match a query.
 *
 * @module
 */

import {
  findPairedBundles,
  getBundles,
  getItemFieldNames,
  getMemberUsage,
  splitItem,
} from "../analysis/pairing.ts";
import { compileFilter, type Filter } from "../analysis/query.ts";
import { withExpression } from "../analysis/query_error.ts";
import { isCode } from "../analysis/query_names.ts";
import { type LocalizedText, quoteText } from "../base/i18n.ts";
import { memoizeByText } from "../base/memo.ts";
import { appendHint, formatOptionalSuggestion } from "../base/suggest.ts";
import { formatCount } from "../base/terms.ts";
import type { Block } from "../model/block.ts";
import type { Project } from "../model/project.ts";
import type { TextEdit } from "../text/text_edit.ts";
import { ItemRecoder, type OccurrencePredicate } from "./recode_item.ts";
import { createRecodePlan, type RecodePlan, type Recoding } from "./recode_plan.ts";
import { throwIfError, validateBlockSyntax } from "./rename_preconditions.ts";

export interface RecodeChange {
  readonly edits: readonly TextEdit[];
  /** The number of items that match, and of those that change. */
  readonly counts: { readonly matched: number; readonly changed: number };
  readonly warnings: readonly LocalizedText[];
}

export function recodeItems(project: Project, where: string, recoding: Recoding): RecodeChange {
  const filter = withExpression(where, (text) => compileFilter(project, text));
  const plan = createRecodePlan(project, recoding);
  const items = project.items.filter(filter.createPredicate([]));
  throwIfError(validateBlockSyntax(project, items));

  const createPredicate = createOccurrenceSelector(project, filter, plan);
  let removedPartnerCount = 0;
  const itemEdits = items.map((item) => {
    const recoder = new ItemRecoder(project, item, plan, createPredicate(item));
    const edits = recoder.computeEdits();
    removedPartnerCount += recoder.removedPartnerCount;
    return edits;
  }).filter((edits) => edits.length > 0);

  const warnings = itemEdits.length === 0
    ? []
    : plan.additions.flatMap(({ name }) => getNewCodeWarning(project, name) ?? []);
  if (removedPartnerCount > 0) {
    const { en, pt } = formatCount(removedPartnerCount, "field");
    warnings.push({
      en: `The removed codes take their bundle partners with them: ${en}.`,
      pt: `Os códigos removidos levam consigo seus pares de BUNDLE: ${pt}.`,
    });
  }
  return { edits: itemEdits.flat(), counts: { matched: items.length, changed: itemEdits.length }, warnings };
}

/**
 * A code is removed from the occurrences that match if `filter` reads another member of its bundle, as a table counts
 * them. A field is set in the occurrences that match if `filter` reads any member, so that `sign = Positive` selects
 * no other `sign`.
 */
function createOccurrenceSelector(
  project: Project,
  filter: Filter,
  { assignments }: RecodePlan,
): (item: Block) => OccurrencePredicate {
  const { template } = project;
  const codingFieldNames = getItemFieldNames(template, "CODE", "CHAIN");
  const pairedBundles = findPairedBundles(template, getMemberUsage(template, codingFieldNames), filter.usage);
  const getSelector = memoizeByText((field) => {
    const bundle = getBundles(template).find((bundle, index) =>
      bundle.scope === "ITEM" && bundle.members.includes(field) &&
      (assignments.has(field) ? filter.usage[index].size > 0 : pairedBundles.includes(bundle))
    );
    return bundle && { bundle, matchesSlice: filter.createPredicate([bundle]) };
  });
  return (item) => {
    const getMatches = memoizeByText((field) => {
      const selector = getSelector(field);
      return selector && splitItem(project, item, [selector.bundle]).map(selector.matchesSlice);
    });
    return (field, index) => getMatches(field)?.[index] ?? true;
  };
}

function getNewCodeWarning(project: Project, name: string): LocalizedText | undefined {
  if (isCode(project, name)) return undefined;
  return appendHint({
    en: `${quoteText(name)} is a new code, which \`synesis check --define-missing\` defines`,
    pt: `${quoteText(name)} é um código novo, que \`synesis check --define-missing\` define`,
  }, formatOptionalSuggestion(project.codebook.vocabulary.findClosestConcept(name)));
}
