/**
 * The links between the concepts of a SKOS file: those of the ontology, and those that `MAP RELATIONS` takes from
 * the chains of items.
 *
 * @module
 */

import { condenseGraph } from "../../analysis/condensation.ts";
import { compareByCodePoint, EMPTY_ARRAY } from "../../base/collections.ts";
import { SynesisError } from "../../base/errors.ts";
import { type LocalizedText, quoteList } from "../../base/i18n.ts";
import { buildTriples } from "../../model/chains.ts";
import { getCorpus } from "../../model/corpus.ts";
import { type ExportBlock, getExportProperty } from "../../model/export_blocks.ts";
import { findDeclaringFields, getMappedNames } from "../../model/export_maps.ts";
import type { Project } from "../../model/project.ts";
import { HIERARCHY_TYPES } from "../../model/roles.ts";
import { toExactKey } from "../../syntax/names.ts";
import { Hierarchy, type HierarchyEdge } from "./hierarchy.ts";

export interface Links {
  readonly hierarchy: readonly HierarchyEdge[];
  readonly related: readonly (readonly [string, string])[];
  readonly notes: readonly LocalizedText[];
}

/** A pair of concepts that items connect with a relation listed in `MAP RELATIONS`. */
interface MappedRelation {
  readonly from: string;
  readonly to: string;
  readonly target: string;
  readonly sources: Set<string>;
}

const SKIP_REASONS = {
  undefined: { en: "a concept is not defined", pt: "um conceito não está definido" },
  tooFewSources: {
    en: "fewer than MIN_SOURCES sources state them",
    pt: "menos de MIN_SOURCES fontes as afirmam",
  },
  self: { en: "they link a concept to itself", pt: "ligam um conceito a ele mesmo" },
  cycle: { en: "they would close a circle", pt: "fechariam um ciclo" },
  ancestor: { en: "one concept is already above the other", pt: "um conceito já está acima do outro" },
} satisfies Record<string, LocalizedText>;

export function buildSkosLinks(project: Project, block: ExportBlock): Links {
  assertAcyclic(project);
  const { concepts, graph } = project.codebook;
  const hierarchy = new Hierarchy();
  const skipCounts = new Map<LocalizedText, number>();
  const recordSkip = (reason: LocalizedText) => skipCounts.set(reason, (skipCounts.get(reason) ?? 0) + 1);
  for (const edge of graph.edges) {
    if (concepts.has(edge.child) && concepts.has(edge.parent)) hierarchy.add(edge);
    else recordSkip(SKIP_REASONS.undefined);
  }

  const minSourceCount = Number(getExportProperty(block, "MIN_SOURCES") ?? 1);
  const candidates: [string, string][] = [];
  for (const { from, to, target, sources } of collectMappedRelations(project, block)) {
    const hierarchyType = HIERARCHY_TYPES.find((hierarchyType) => target === `HIERARCHY ${hierarchyType}`);
    if (!concepts.has(from) || !concepts.has(to)) recordSkip(SKIP_REASONS.undefined);
    else if (sources.size < minSourceCount) recordSkip(SKIP_REASONS.tooFewSources);
    else if (from === to) recordSkip(SKIP_REASONS.self);
    else if (!hierarchyType) candidates.push([from, to]);
    else if (hierarchy.isDescendant(to, from)) recordSkip(SKIP_REASONS.cycle);
    else hierarchy.add({ child: from, parent: to, hierarchyType });
  }

  // SKOS S27 forbids relating a concept to its ancestor, which can be checked only once the hierarchy is complete.
  const isDescendant = hierarchy.buildDescendantIndex();
  const related: [string, string][] = [];
  for (const [first, second] of candidates) {
    if (isDescendant(first, second) || isDescendant(second, first)) recordSkip(SKIP_REASONS.ancestor);
    else related.push([first, second]);
  }
  const notes = Array.from(skipCounts, ([{ en, pt }, count]) => ({
    en: `Links left out because ${en}: ${count}`,
    pt: `Ligações deixadas de fora porque ${pt}: ${count}`,
  }));
  return { hierarchy: [...hierarchy.edges.values()], related, notes };
}

function assertAcyclic({ codebook }: Project): void {
  const { graph } = codebook;
  const cycle = condenseGraph(codebook).members.find((keys) => keys.length > 1) ??
    [...graph.aliases.keys()].filter((alias) => graph.aliases.has(graph.resolveAlias(alias)));
  if (cycle.length === 0) return;
  const names = quoteList(cycle.map((key) => graph.getDisplayName(key)));
  throw new SynesisError("export-rejected", {
    en: `These concepts run in a circle: ${names}. Remove the link that points the wrong way.`,
    pt: `Estes conceitos formam um ciclo: ${names}. Remova a ligação que está invertida.`,
  });
}

/** Sorted by descending source count. `RELATED` is symmetric, so both directions count as one relation. */
function collectMappedRelations(project: Project, block: ExportBlock): MappedRelation[] {
  const { template, codebook: { graph } } = project;
  const targets = new Map(
    getMappedNames(block, "relations").map((mapped) => [
      `${findDeclaringFields(mapped, template)[0].name} ${toExactKey(mapped.name.text)}`,
      mapped.map.target.text,
    ]),
  );
  const relations = new Map<string, MappedRelation>();
  for (const { item, source } of targets.size > 0 ? getCorpus(project) : EMPTY_ARRAY) {
    for (const chain of item.chains) {
      for (const triple of buildTriples(chain)) {
        const target = targets.get(`${chain.name} ${toExactKey(triple.relation)}`);
        if (!target) continue;
        const endpoints = [graph.resolveAlias(triple.from.key), graph.resolveAlias(triple.to.key)];
        const [from, to] = target === "RELATED" ? endpoints.sort(compareByCodePoint) : endpoints;
        const key = `${from}\n${to}\n${target}`;
        if (!relations.has(key)) relations.set(key, { from, to, target, sources: new Set() });
        relations.get(key)!.sources.add(source.key);
      }
    }
  }
  return [...relations].sort(([keyA, a], [keyB, b]) =>
    b.sources.size - a.sources.size || compareByCodePoint(keyA, keyB)
  )
    .map(([, relation]) => relation);
}
