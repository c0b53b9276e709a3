/**
 * The condensation of the concept graph: each strongly connected component becomes one node. Nodes are in
 * topological order, with children before their parents.
 *
 * @module
 */

import { memoize } from "../base/memo.ts";
import type { Codebook } from "../model/codebook.ts";

export interface Condensation {
  /** Maps the key of each non-alias concept, including those only in parent chains, to its node index. */
  readonly nodeByKey: ReadonlyMap<string, number>;
  /** The concept keys of each node. A node with several keys is a cycle. */
  readonly members: readonly (readonly string[])[];
  /** The distinct parents of each node. A parent has a higher index than its children. */
  readonly parents: readonly (readonly number[])[];
}

/** Gabow's path-based algorithm, with an explicit stack instead of recursion. */
export const condenseGraph = memoize(({ concepts, graph }: Codebook): Condensation => {
  const nodeByKey = new Map<string, number>();
  const members: string[][] = [];
  const stackIndices = new Map<string, number>();
  const stack: string[] = [];
  const boundaries: number[] = [];
  const path: { key: string; childIndex: number }[] = [];
  const visitNode = (key: string) => {
    stackIndices.set(key, stack.length);
    boundaries.push(stack.length);
    stack.push(key);
    path.push({ key, childIndex: 0 });
  };

  const defined = [...concepts.keys()].filter((key) => !graph.aliases.has(key));
  for (const start of defined.concat(graph.edges.map(({ parent }) => parent))) {
    if (!stackIndices.has(start)) visitNode(start);
    while (path.length > 0) {
      const frame = path.at(-1)!;
      const child = graph.getChildEdges(frame.key)[frame.childIndex++]?.child;
      if (child === undefined) {
        path.pop();
        if (boundaries.at(-1) !== stackIndices.get(frame.key)) continue;
        const node = members.push(stack.splice(boundaries.pop()!)) - 1;
        for (const key of members[node]) nodeByKey.set(key, node);
      } else if (!stackIndices.has(child)) visitNode(child);
      else if (!nodeByKey.has(child)) {
        while (boundaries.at(-1)! > stackIndices.get(child)!) boundaries.pop();
      }
    }
  }

  const parents = members.map((keys, node) => {
    const parentNodes = new Set(
      keys.flatMap((key) => graph.getParentEdges(key).map(({ parent }) => nodeByKey.get(parent)!)),
    );
    parentNodes.delete(node);
    return [...parentNodes];
  });
  return { nodeByKey, members, parents };
});
