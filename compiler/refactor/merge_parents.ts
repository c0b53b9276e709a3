/**
 * Merge edits to parent chains. The target gains the children of the merged concepts and keeps its parents.
 *
 * @module
 */

import { appendToGroup } from "../base/collections.ts";
import { type LocalizedText, quoteText } from "../base/i18n.ts";
import { getFieldIndentation } from "../codegen/scaffold.ts";
import type { Block } from "../model/block.ts";
import { getHierarchyValues } from "../model/concept_graph.ts";
import type { Project } from "../model/project.ts";
import type { Code, Value } from "../model/resolved_block.ts";
import { createReplacement, type TextEdit } from "../text/text_edit.ts";
import { isBundleMember, mapsToTarget, type MergePlan } from "./merge_plan.ts";

type ChainEdge = readonly [child: Code, parent: Code];

function getChainEdges({ form, concepts }: Value): ChainEdge[] {
  return form === "parents" ? concepts.slice(1).map((parent, index) => [concepts[index], parent]) : [];
}

/**
 * Returns the elements to remove: self-loops on the target, and a final edge that would give it a new parent.
 */
export function findRedundantEdges(
  project: Project,
  block: Block,
  value: Value,
  plan: MergePlan,
): readonly Code[] {
  const { elements, concepts, name } = value;
  const isTarget = ({ key }: Code) => mapsToTarget(plan, key);
  const selfLoops = getChainEdges(value).filter((edge) =>
    edge.every(isTarget) && edge[0].key !== edge[1].key
  );
  if (selfLoops.length > 0 && concepts.every(isTarget)) {
    const isRequired = project.template.requirements.ONTOLOGY.required.includes(name);
    return isRequired || isBundleMember(project, block, value) ? [] : elements;
  }
  const finalEdges = findNewParentEdges(project, block, value, plan).filter(([, parent]) =>
    parent === concepts.at(-1)
  );
  return [...selfLoops, ...finalEdges].flatMap(([child, parent]) =>
    elements.slice(elements.indexOf(child) + 1, elements.indexOf(parent) + 1)
  );
}

/**
 * Splits `value` at each non-final edge that would give the target a new parent. The remainder becomes a new
 * field.
 */
export function splitParentChain(project: Project, block: Block, value: Value, plan: MergePlan): TextEdit[] {
  const { syntax } = value;
  return findNewParentEdges(project, block, value, plan).filter(([, parent]) =>
    parent !== value.concepts.at(-1)
  )
    .map(([child, parent]) =>
      createReplacement(
        block.toLocation({ start: child.end, end: parent.start }),
        `${block.file.eol}${getFieldIndentation(block, syntax)}${syntax.name.text}: `,
      )
    );
}

/**
 * Finds edges that would give the target a new parent, such as the second in `Child -> Merged ->
 * Grandparent`.
 */
function findNewParentEdges(project: Project, block: Block, value: Value, plan: MergePlan): ChainEdge[] {
  const { form, concepts, comments, syntax } = value;
  if (form !== "parents" || comments.length + syntax.comments.length > 0) return [];
  const targetIndex = concepts.findIndex(({ key }) => key === plan.key || key === plan.destinationKey);
  const parents = project.codebook.graph.getParentEdges(plan.destinationKey);
  const newEdges = getChainEdges(value).slice(0, targetIndex < 0 ? undefined : targetIndex).filter((
    [child, parent],
  ) =>
    plan.mergedKeys.has(child.key) && !mapsToTarget(plan, parent.key) &&
    !parents.some((edge) => edge.parent === parent.key)
  );
  return newEdges.length === 0 || mapsToTarget(plan, concepts[0].key) || isBundleMember(project, block, value)
    ? []
    : newEdges;
}

/**
 * Returns an error if a concept between the target and a merged one would become both ancestor and
 * descendant.
 */
export function validateMergeAcyclic(
  project: Project,
  retainedBlocks: readonly Block[],
  plan: MergePlan,
): LocalizedText | undefined {
  const { graph } = project.codebook;
  const resolveMergedKey = (key: string) =>
    mapsToTarget(plan, key) || mapsToTarget(plan, graph.resolveAlias(key))
      ? plan.key
      : graph.resolveAlias(key);
  const parents = new Map<string, string[]>();
  for (const block of retainedBlocks.filter(({ kind }) => kind === "ONTOLOGY")) {
    for (const { concepts } of getHierarchyValues(block)) {
      for (const parent of concepts) {
        appendToGroup(parents, resolveMergedKey(block.key), resolveMergedKey(parent.key));
      }
    }
    for (const value of block.values) {
      const detachedChildren = new Set(
        findNewParentEdges(project, block, value, plan).map(([child]) => child),
      );
      for (const [child, parent] of getChainEdges(value)) {
        if (!detachedChildren.has(child)) {
          appendToGroup(parents, resolveMergedKey(child.key), resolveMergedKey(parent.key));
        }
      }
    }
  }
  const ancestors = new Set(parents.get(plan.key));
  ancestors.delete(plan.key);
  for (const key of ancestors) {
    if (parents.get(key)?.includes(plan.key)) {
      const [intermediate, target] = [quoteText(graph.getDisplayName(key)), quoteText(plan.name)];
      return {
        en:
          `${intermediate} would be both above and below ${target}. Merge it too, or change its parent first.`,
        pt: `${intermediate} ficaria acima e abaixo de ${target}. Funda-o também, ou mude antes o seu pai.`,
      };
    }
    for (const parent of parents.get(key) ?? []) ancestors.add(parent);
  }
}
