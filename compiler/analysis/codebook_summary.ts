/**
 * Summarizes the structure of a codebook for `--stats`.
 *
 * @module
 */

import type { Language, LocalizedText } from "../base/i18n.ts";
import type { Block } from "../model/block.ts";
import type { Codebook } from "../model/codebook.ts";
import { findUngroundedConcepts } from "../model/concept_usage.ts";
import type { Project } from "../model/project.ts";
import { type HierarchyType, ROLES } from "../model/roles.ts";
import { condenseGraph } from "./condensation.ts";

const STRUCTURE_LABELS = {
  flat: { en: "flat list", pt: "lista simples" },
  KIND: { en: "taxonomy", pt: "taxonomia" },
  PART: { en: "partitive hierarchy", pt: "hierarquia partitiva" },
  INSTANCE: { en: "instantial hierarchy", pt: "hierarquia de instâncias" },
  mixed: { en: "multi-relation taxonomy", pt: "taxonomia multirrelacional" },
  mixedWithoutKind: { en: "partitive and instantial hierarchy", pt: "hierarquia partitiva e de instâncias" },
} satisfies Record<string, LocalizedText>;

/** Returns lines of the form `Label: value`, or none if `project.isUsable` is false. */
export function formatCodebookSummary(project: Project, language: Language): string[] {
  if (!project.isUsable) return [];
  const { codebook, template, useCounts } = project;
  const { graph } = codebook;
  const concepts = [...codebook.concepts.values()].filter(({ key }) => !graph.aliases.has(key));
  const roles = Object.keys(ROLES).filter((role) =>
    role !== "USE" && template.definitions.some((spec) => spec.role === role)
  );
  const formatLine = (en: string, pt: string, value: number | string) => `${{ en, pt }[language]}: ${value}`;
  const countConcepts = (predicate: (concept: Block) => boolean) => concepts.filter(predicate).length;
  return [
    formatLine("Structure", "Estrutura", classifyStructure(codebook)[language]),
    formatLine("Concepts", "Conceitos", concepts.length),
    formatLine("Aliases", "Apelidos", graph.aliases.size),
    formatLine(
      "Active codes",
      "Códigos em uso",
      new Set(useCounts.keys().map((key) => graph.resolveAlias(key))).size,
    ),
    ...roles.map((role) =>
      formatLine(
        `With ${role}`,
        `Com ${role}`,
        countConcepts(({ values }) => values.some(({ spec }) => spec?.role === role)),
      )
    ),
    formatLine(
      "Top concepts",
      "Conceitos de topo",
      countConcepts(({ key }) => graph.getParentEdges(key).length === 0),
    ),
    formatLine("Greatest KIND depth", "Maior profundidade KIND", computeMaxKindDepth(codebook)),
    formatLine("Cycles", "Ciclos", condenseGraph(codebook).members.filter((keys) => keys.length > 1).length),
    formatLine("Ungrounded concepts", "Conceitos sem evidência", findUngroundedConcepts(project).length),
  ];
}

/** A parent chain expresses "is a", so its edges count as KIND. */
function classifyStructure({ graph }: Codebook): LocalizedText {
  const usedTypes = new Set(graph.edges.map(({ hierarchyType }): HierarchyType => hierarchyType ?? "KIND"));
  if (usedTypes.size > 1) {
    return usedTypes.has("KIND") ? STRUCTURE_LABELS.mixed : STRUCTURE_LABELS.mixedWithoutKind;
  }
  return STRUCTURE_LABELS[[...usedTypes][0] ?? "flat"];
}

/** Returns the length of the longest path of KIND edges, excluding edges inside a cycle. */
function computeMaxKindDepth(codebook: Codebook): number {
  const { members, nodeByKey } = condenseGraph(codebook);
  const depths = new Int32Array(members.length);
  members.forEach((keys, node) => {
    for (
      const { parent, hierarchyType = "KIND" } of keys.flatMap((key) => codebook.graph.getParentEdges(key))
    ) {
      const parentNode = nodeByKey.get(parent)!;
      if (hierarchyType === "KIND" && parentNode !== node) {
        depths[parentNode] = Math.max(depths[parentNode], depths[node] + 1);
      }
    }
  });
  return depths.reduce((maxDepth, depth) => Math.max(maxDepth, depth), 0);
}
