/**
 * Merge edits within one block: replaces the merged codes with the target and removes duplicates.
 *
 * A duplicate in a bundle is kept, since removing it would misalign the bundle's other fields. A chain in an
 * item keeps all its edges, even one that becomes a self-loop.
 *
 * @module
 */

import { SynesisError } from "../base/errors.ts";
import { quoteText } from "../base/i18n.ts";
import { removeElements } from "../codegen/removal.ts";
import type { Block } from "../model/block.ts";
import type { Project } from "../model/project.ts";
import type { Code, Value } from "../model/resolved_block.ts";
import { getBuiltinField, getHierarchyType } from "../model/roles.ts";
import { toCodeKey } from "../syntax/names.ts";
import { createReplacement, type TextEdit } from "../text/text_edit.ts";
import { findRedundantEdges, splitParentChain } from "./merge_parents.ts";
import { isBundleMember, mapsToTarget, type MergePlan } from "./merge_plan.ts";
import { getFreeTextParents } from "./rename_locations.ts";
import { formatFileLine } from "./rename_preconditions.ts";

export function rewriteMergedReferences(project: Project, block: Block, plan: MergePlan): TextEdit[] {
  const { mergedKeys, name } = plan;
  const isConcept = block.kind === "ONTOLOGY";
  const isMerged = ({ key }: Code) => mergedKeys.has(key);
  if (!isConcept && !block.values.some(({ concepts }) => concepts.some(isMerged))) return [];
  const removedCodes = new Set([
    ...findDuplicates(project, block, plan),
    ...block.values.flatMap((value) => findRedundantEdges(project, block, value, plan)),
  ]);
  const edits = block.values.flatMap((value) => {
    const renamed = [
      ...value.concepts.filter((code) => isMerged(code) && !removedCodes.has(code)),
      ...isConcept ? getFreeTextParents(value).filter(({ text }) => mergedKeys.has(toCodeKey(text))) : [],
    ];
    return renamed.map((span) => createReplacement(block.toLocation(span), name))
      .concat(removeElements(block, value, removedCodes), splitParentChain(project, block, value, plan));
  });
  return isConcept && mergedKeys.has(block.key)
    ? [createReplacement(block.nameLocation, name), ...edits]
    : edits;
}

/** Finds the duplicates of the target within one field, or across all hierarchy fields. */
function findDuplicates(project: Project, block: Block, plan: MergePlan): Code[] {
  const isHierarchyField = ({ spec }: Value) =>
    block.kind === "ONTOLOGY" && getHierarchyType(spec!.role) !== undefined;
  const groups = Map.groupBy(
    block.values.filter(({ form }) => form === "codes"),
    (value) => isBundleMember(project, block, value) ? value : isHierarchyField(value) ? "" : value.name,
  );
  return [...groups.values()].flatMap((values) => {
    const [first] = values;
    const isInBundle = isBundleMember(project, block, first);
    if (isInBundle && getBuiltinField(first.name) === "code") return [];
    const codes = values.flatMap(({ elements }) => elements).filter(({ key }) =>
      mapsToTarget(plan, key) ||
      (isHierarchyField(first) && mapsToTarget(plan, project.codebook.graph.resolveAlias(key)))
    );
    const isSelfParent = isHierarchyField(first) && mapsToTarget(plan, block.key);
    if (!isSelfParent) return codes.every(({ key }) => key === plan.key) ? [] : codes.slice(1);
    if (isInBundle && codes.length === first.elements.length) {
      throw createEmptyBundleError(project, block, first);
    }
    return codes;
  });
}

function createEmptyBundleError(project: Project, block: Block, value: Value): SynesisError {
  const location = formatFileLine(project, block.toLocation(value.content));
  return new SynesisError("refactoring-rejected", {
    en: `The merge would empty ${
      quoteText(value.name)
    } at ${location}, which is part of a bundle. Change it first.`,
    pt: `A fusão esvaziaria ${
      quoteText(value.name)
    } em ${location}, que faz parte de um BUNDLE. Altere-o antes.`,
  });
}
