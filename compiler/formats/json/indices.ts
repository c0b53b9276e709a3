import { computeCodeFrequencies } from "../../analysis/code_frequency.ts";
import { computeSubtreeCounts } from "../../analysis/subtree.ts";
import { compareByCodePoint } from "../../base/collections.ts";
import { formatItemId, getCorpusChains } from "../../model/corpus.ts";
import type { Project } from "../../model/project.ts";
import { getHierarchyType, HIERARCHY_TYPES } from "../../model/roles.ts";
import { groupConceptsByTopic } from "../../model/topics.ts";
import type { PositionResolver } from "../source_position.ts";
import type { Hierarchy } from "./ancestry.ts";
import { createJsonObject, type Document, type Json } from "./serialize.ts";

export function buildIndicesMember(
  project: Project,
  hierarchy: Hierarchy,
  resolvePosition: PositionResolver,
): Document {
  const topics = Array.from(
    groupConceptsByTopic(project),
    ([topic, concepts]) => [topic, concepts.map(({ name }) => name)] as const,
  );
  const frequencies = Array.from(
    computeCodeFrequencies(project),
    ([key, { codeCount }]) => [key, codeCount] as const,
  );
  const hasHierarchyRoles = project.template.getFields("ONTOLOGY").some(({ role }) => getHierarchyType(role));
  return new Map<string, Document>([
    ["hierarchy", hierarchy],
    ["triples", buildTriplesIndex(project, resolvePosition)],
    ["topics", new Map(topics)],
    ["code_frequency", new Map(frequencies)],
    ["relations", hasHierarchyRoles ? buildRelationsIndex(project) : undefined],
    ["subtree", hasHierarchyRoles ? buildSubtreeIndex(project) : undefined],
    ["aliases", project.template.hasRoles ? buildAliasesIndex(project) : undefined],
  ]);
}

function buildTriplesIndex(project: Project, resolvePosition: PositionResolver): IteratorObject<Json> {
  return getCorpusChains(project).values().flatMap(({ entry, chain, triples }) => {
    const location = resolvePosition(entry.item.toLocation(chain.syntax.name));
    return triples.map(({ from, relation, to }) => (
      { from: from.text, relation, to: to.text, source_item: formatItemId(entry), location }
    ));
  });
}

function buildRelationsIndex({ codebook: { graph } }: Project): Json {
  const edges = graph.edges.toSorted((a, b) =>
    compareByCodePoint(a.child, b.child) || compareByCodePoint(a.parent, b.parent)
  );
  return createJsonObject(HIERARCHY_TYPES.map((hierarchyType) => [
    hierarchyType,
    edges.filter((edge) => edge.hierarchyType === hierarchyType)
      .map(({ child, parent }) => [graph.getDisplayName(child), graph.getDisplayName(parent)]),
  ]));
}

function buildSubtreeIndex(project: Project): Document {
  const { graph } = project.codebook;
  return new Map(
    sortEntriesByKey(computeSubtreeCounts(project)).map((
      [key, { children, descendants, items, itemsSubtree, grounded }],
    ) => [
      graph.getDisplayName(key),
      { children, descendants, items, items_subtree: itemsSubtree, grounded },
    ]),
  );
}

function buildAliasesIndex({ codebook: { graph } }: Project): Document {
  if (graph.aliases.size === 0) return undefined;
  return new Map(
    sortEntriesByKey(graph.aliases).map((
      [alias, target],
    ) => [graph.getDisplayName(alias), graph.getDisplayName(target)]),
  );
}

function sortEntriesByKey<T>(map: ReadonlyMap<string, T>): [string, T][] {
  return [...map].sort(([a], [b]) => compareByCodePoint(a, b));
}
