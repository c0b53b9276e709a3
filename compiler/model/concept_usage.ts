import { getAliasTargets } from "./concept_graph.ts";
import type { Project } from "./project.ts";

/**
 * Returns the non-alias concepts that no item uses directly or through a descendant, in load order.
 * Reads only the per-file use counts, not the items, so it can run after every edit.
 */
export function findUngroundedConcepts({ codebook: { concepts, graph }, useCounts }: Project): string[] {
  const grounded = new Set<string>();
  for (const key of useCounts.keys()) grounded.add(graph.resolveAlias(key));
  for (const key of grounded) for (const { parent } of graph.getParentEdges(key)) grounded.add(parent);
  return [...concepts.keys()].filter((key) =>
    !grounded.has(key) && getAliasTargets(concepts.get(key)!).length === 0
  );
}
