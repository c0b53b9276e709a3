/**
 * The Topics tree and its evidence. Concepts are grouped by parent if there is a hierarchy, and otherwise by
 * topic.
 *
 * @module
 */

import { computeSubtreeCounts, findCodeDisplayName } from "../../compiler/analysis/mod.ts";
import { compareByCodePoint, memoize } from "../../compiler/base/mod.ts";
import {
  type Block,
  type Codebook,
  type Edge,
  getBuiltinField,
  getExcerptText,
  getHierarchyType,
  getTopicValues,
  groupConceptsByTopic,
  type Project,
  takeCodePoints,
} from "../../compiler/model/mod.ts";
import { splitValueLines, toCaselessKey, toCodeKey } from "../../compiler/syntax/mod.ts";
import type { Location } from "../../compiler/text/mod.ts";
import type { Client } from "../protocol/client.ts";
import { buildForest, type ForestNode } from "./forest.ts";
import { type ProjectView, toExplorerLine } from "./view.ts";

interface TopicNode {
  readonly name: string;
  readonly level: number;
  readonly file: string;
  readonly line: number;
  readonly children: readonly TopicNode[];
}

export const buildTopicTree = memoize((view: ProjectView): { mode?: "hierarchy"; topics: TopicNode[] } => {
  const { template, codebook } = view.project;
  if (template.definitions.some(({ role }) => getHierarchyType(role))) {
    const counts = computeSubtreeCounts(view.project);
    const topics = buildParentTree(view, codebook.graph.edges, ({ key, incoming }) => {
      const { items, itemsSubtree, grounded } = counts.get(key)!;
      return { species: incoming?.edge.hierarchyType ?? "", items, itemsSubtree, ungrounded: !grounded };
    });
    return { mode: "hierarchy", topics };
  }
  const edges = collectParentEdges(codebook);
  return { topics: edges.length > 0 ? buildParentTree(view, edges) : groupByTopic(view) };
});

function buildParentTree(
  { project: { codebook }, root }: ProjectView,
  edges: readonly Edge[],
  getDetails?: (node: ForestNode<Edge>) => object,
): TopicNode[] {
  // A parent chain may name concepts that have no block.
  const locationsByKey = new Map<string, Location>();
  for (const { parent, child, block, parentCode } of edges) {
    for (const key of [parent, child]) {
      if (!locationsByKey.has(key)) locationsByKey.set(key, block.toLocation(parentCode));
    }
  }
  for (const { key, headerLocation } of getNonAliasConcepts(codebook)) {
    locationsByKey.set(key, headerLocation);
  }

  const toTopic = (node: ForestNode<Edge>): TopicNode => ({
    name: codebook.graph.getDisplayName(node.key) + (node.isTruncated ? " …" : ""),
    level: node.level,
    ...toExplorerLine(locationsByKey.get(node.key)!, root),
    children: node.children.map(toTopic),
    ...getDetails?.(node),
  });
  const keys = [...locationsByKey.keys()].sort(compareByCodePoint);
  return buildForest(keys, edges.toSorted((a, b) => compareByCodePoint(a.child, b.child))).map(toTopic);
}

/**
 * Returns the graph's edges plus one for each `parent: Trust` value without an arrow. Such values are not in
 * the concept graph, but the extension's users expect them in this tree.
 */
function collectParentEdges({ blocks, concepts, graph }: Codebook): Edge[] {
  const edges = new Map(graph.edges.map((edge) => [`${edge.child}\n${edge.parent}`, edge]));
  for (const block of blocks) {
    if (concepts.get(block.key) !== block || graph.aliases.has(block.key)) continue;
    for (const { name, form, lines } of block.values) {
      if (form === "parents" || getBuiltinField(name) !== "parent") continue;
      for (const parentName of splitValueLines(lines, ",")) {
        const parentCode = { ...parentName, key: toCodeKey(parentName.text) };
        const [child, parent] = [block.key, graph.resolveAlias(parentCode.key)];
        if (parent === child || !concepts.has(parent)) continue;
        edges.set(`${child}\n${parent}`, {
          child,
          parent,
          hierarchyType: undefined,
          block,
          parentCode,
        });
      }
    }
  }
  return [...edges.values()];
}

/** Concepts without a topic follow the topics. */
function groupByTopic({ project, root }: ProjectView): TopicNode[] {
  const createLeaves = (concepts: readonly Block[], level: number) =>
    sortByName(
      concepts.map(({ name, headerLocation }) => ({
        name,
        level,
        ...toExplorerLine(headerLocation, root),
        children: [],
      })),
    );
  const topics = Array.from(groupConceptsByTopic(project), ([name, concepts]) => {
    const { content } = getTopicValues(concepts[0]).find(({ content }) => content.text === name)!;
    return {
      name,
      level: 0,
      ...toExplorerLine(concepts[0].toLocation(content), root),
      children: createLeaves(concepts, 1),
    };
  });
  const ungroupedConcepts = getNonAliasConcepts(project.codebook).filter((concept) =>
    getTopicValues(concept).length === 0
  );
  return sortByName(topics).concat(createLeaves(ungroupedConcepts, 0));
}

function getNonAliasConcepts({ concepts, graph }: Codebook): Block[] {
  return [...concepts.values()].filter(({ key }) => !graph.aliases.has(key));
}

function sortByName(topics: TopicNode[]): TopicNode[] {
  const entries = topics.map((topic) => ({ topic, key: toCaselessKey(topic.name) }));
  return entries.sort((a, b) => compareByCodePoint(a.key, b.key)).map(({ topic }) => topic);
}

const MAX_QUOTE_LENGTH = 160;

/** Returns each item that uses `concept` or a descendant, once, with its first matching concept. */
export function collectSubtreeEvidence(project: Project, concept: string, client: Client) {
  const { graph } = project.codebook;
  const keys = graph.expandAliases(graph.collectSubtree(toCodeKey(concept)));
  const items = project.findItemsUsing(keys).map((item) => {
    const code = item.resolved.uses.find(({ key }) => keys.has(key))!;
    return {
      concept: findCodeDisplayName(project, graph.resolveAlias(code.key)),
      bibref: `@${item.name}`,
      uri: client.getUri(item.file.path),
      line: item.file.getPosition(item.headerLocation.start).line,
      quote: takeCodePoints(getExcerptText(item), MAX_QUOTE_LENGTH),
    };
  });
  return { concept, items };
}
