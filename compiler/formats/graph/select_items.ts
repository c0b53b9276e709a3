import { getItemFieldNames, mergeSlices } from "../../analysis/pairing.ts";
import { compileFilter } from "../../analysis/query.ts";
import { withExpression } from "../../analysis/query_error.ts";
import { selectSlices } from "../../analysis/selection.ts";
import type { Block } from "../../model/block.ts";
import type { Project } from "../../model/project.ts";

/** Returns the items, or their bundle occurrences, that `table relations` counts for the expression `where`. */
export function selectItems(project: Project, where: string): readonly Block[] {
  const filter = withExpression(where, (text) => compileFilter(project, text));
  return mergeSlices(selectSlices(project, filter, [getItemFieldNames(project.template, "CHAIN")]));
}
