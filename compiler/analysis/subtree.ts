/**
 * Counts the items and concepts in the subtree of each concept.
 *
 * Summing would double-count with multiple parents or multiple codes per item, so only entries with a single path
 * to the root are summed. The others are propagated to their ancestors as bitsets, in batches of `BATCH_SIZE`.
 *
 * @module
 */

import { memoize } from "../base/memo.ts";
import type { Codebook } from "../model/codebook.ts";
import type { Project } from "../model/project.ts";
import { type Condensation, condenseGraph } from "./condensation.ts";

export interface SubtreeCounts {
  readonly children: number;
  /** Excludes the concept itself, even in a cycle. */
  readonly descendants: number;
  /** Distinct items that mention the concept or an alias of it. */
  readonly items: number;
  /** Distinct items that mention the concept or a descendant. */
  readonly itemsSubtree: number;
  readonly grounded: boolean;
}

/** By code key. An alias has no entry: look up `graph.resolveAlias(key)`. */
export const computeSubtreeCounts = memoize((project: Project): ReadonlyMap<string, SubtreeCounts> => {
  const { graph } = project.codebook;
  const condensation = condenseGraph(project.codebook);
  const { nodeByKey } = condensation;
  const directCounts = new Map<string, number>();
  const itemNodeSets = project.items.map(({ resolved }) => {
    const nodes: number[] = [];
    for (const key of new Set(resolved.uses.map((code) => graph.resolveAlias(code.key)))) {
      const node = nodeByKey.get(key);
      if (node === undefined) continue;
      directCounts.set(key, (directCounts.get(key) ?? 0) + 1);
      nodes.push(node);
    }
    return nodes;
  });

  const items = countSetsInSubtrees(condensation, itemNodeSets);
  const concepts = countSubtreeConcepts(project.codebook);
  return new Map(Array.from(nodeByKey, ([key, node]) => [key, {
    children: graph.getChildEdges(key).length,
    descendants: concepts[node] - 1,
    items: directCounts.get(key) ?? 0,
    itemsSubtree: items[node],
    grounded: items[node] > 0,
  }]));
});

const countSubtreeConcepts = memoize((codebook: Codebook) => {
  const condensation = condenseGraph(codebook);
  return countSetsInSubtrees(condensation, Array.from(condensation.nodeByKey.values(), (node) => [node]));
});

/** For each node of the condensation, counts the entries of `nodeSets` that contain the node or a descendant. */
export function countSetsInSubtrees(
  { parents }: Condensation,
  nodeSets: readonly (readonly number[])[],
): Int32Array {
  const hasMultiplePaths = new Uint8Array(parents.length);
  for (let node = parents.length - 1; node >= 0; node--) {
    hasMultiplePaths[node] = parents[node].length > 1
      ? 1
      : parents[node].length === 1
      ? hasMultiplePaths[parents[node][0]]
      : 0;
  }

  const counts = new Int32Array(parents.length);
  const multiPathSets: (readonly number[])[] = [];
  for (const nodes of nodeSets) {
    if (nodes.length === 1 && !hasMultiplePaths[nodes[0]]) counts[nodes[0]]++;
    else if (nodes.length > 0) multiPathSets.push(nodes);
  }
  parents.forEach((parentNodes, node) => {
    if (parentNodes.length === 1) counts[parentNodes[0]] += counts[node];
  });
  if (multiPathSets.length > 0) addBitsetCounts(counts, parents, multiPathSets);
  return counts;
}

const WORDS_PER_NODE = 32;
const BATCH_SIZE = WORDS_PER_NODE * 32;

function addBitsetCounts(
  counts: Int32Array,
  parents: Condensation["parents"],
  nodeSets: readonly (readonly number[])[],
): void {
  const bits = new Int32Array(parents.length * WORDS_PER_NODE);
  const isDirty = new Uint8Array(parents.length);
  for (let batchStart = 0; batchStart < nodeSets.length; batchStart += BATCH_SIZE) {
    nodeSets.slice(batchStart, batchStart + BATCH_SIZE).forEach((nodes, bit) => {
      for (const node of nodes) {
        bits[node * WORDS_PER_NODE + (bit >>> 5)] |= 1 << (bit & 31);
        isDirty[node] = 1;
      }
    });
    for (let node = isDirty.indexOf(1); node >= 0; node = isDirty.indexOf(1, node)) {
      const row = node * WORDS_PER_NODE;
      for (const parent of parents[node]) {
        for (let word = 0; word < WORDS_PER_NODE; word++) {
          bits[parent * WORDS_PER_NODE + word] |= bits[row + word];
        }
        isDirty[parent] = 1;
      }
      for (let word = 0; word < WORDS_PER_NODE; word++) {
        counts[node] += countSetBits(bits[row + word]);
        bits[row + word] = 0;
      }
      isDirty[node] = 0;
    }
  }
}

function countSetBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
