/**
 * Expands a directed graph into a forest whose size is linear in the size of the graph.
 *
 * A key with several parents appears under each, with its subtree, until the duplicate limit is reached. A
 * node is also truncated if it closes a cycle or is at `MAX_TREE_DEPTH`, which keeps the JSON serializable
 * and readable; in the latter case it becomes the root of another tree. The children of every key are
 * therefore listed at least once.
 *
 * @module
 */

import { appendToGroup, EMPTY_ARRAY } from "../../compiler/base/mod.ts";

export interface ForestEdge {
  readonly parent: string;
  readonly child: string;
}

export interface ForestNode<E extends ForestEdge> {
  readonly key: string;
  readonly level: number;
  /** The parent node and the edge from it. Undefined for a root. */
  readonly incoming?: { readonly parentNode: ForestNode<E>; readonly edge: E };
  readonly children: ForestNode<E>[];
  /** Whether the node's children are omitted here and listed under another node with the same key. */
  isTruncated: boolean;
}

export const MAX_TREE_DEPTH = 50;
const BASE_DUPLICATE_LIMIT = 2000;

/** Roots are in the order of `keys`, and children in the order of `edges`. */
export function buildForest<E extends ForestEdge>(
  keys: readonly string[],
  edges: readonly E[],
): ForestNode<E>[] {
  const edgesByParent = new Map<string, E[]>();
  for (const edge of edges) appendToGroup(edgesByParent, edge.parent, edge);
  const parentByChild = new Map(edges.map(({ child, parent }) => [child, parent]));

  const roots: ForestNode<E>[] = [];
  const expandedKeys = new Set<string>();
  let remainingDuplicates = BASE_DUPLICATE_LIMIT + edges.length;

  /** Adds the tree rooted at `key` to `roots`, and returns the keys truncated at `MAX_TREE_DEPTH`. */
  const buildTree = (key: string): string[] => {
    const queue: ForestNode<E>[] = [{ key, level: 0, children: [], isTruncated: false }];
    const truncatedKeys: string[] = [];
    roots.push(queue[0]);
    for (const node of queue) {
      const { key, level } = node;
      const childEdges = edgesByParent.get(key) ?? EMPTY_ARRAY;
      const isDuplicate = expandedKeys.has(key);
      node.isTruncated = childEdges.length > 0 &&
        (level === MAX_TREE_DEPTH ||
          isDuplicate && (childEdges.length > remainingDuplicates || closesCycle(node)));
      if (node.isTruncated) {
        if (!isDuplicate) truncatedKeys.push(key);
        continue;
      }
      expandedKeys.add(key);
      if (isDuplicate) remainingDuplicates -= childEdges.length;
      for (const edge of childEdges) {
        const child: ForestNode<E> = {
          key: edge.child,
          level: level + 1,
          incoming: { parentNode: node, edge },
          children: [],
          isTruncated: false,
        };
        node.children.push(child);
        queue.push(child);
      }
    }
    return truncatedKeys;
  };
  const buildTrees = (rootKeys: string[]) => {
    for (const rootKey of rootKeys) {
      if (expandedKeys.has(rootKey)) continue;
      for (const key of buildTree(rootKey)) rootKeys.push(key);
    }
  };

  buildTrees(keys.filter((key) => !parentByChild.has(key)));
  for (const key of keys) if (!expandedKeys.has(key)) buildTrees([findAncestorInCycle(key, parentByChild)]);
  return roots;
}

function closesCycle<E extends ForestEdge>({ key, incoming }: ForestNode<E>): boolean {
  while (incoming && incoming.parentNode.key !== key) incoming = incoming.parentNode.incoming;
  return incoming !== undefined;
}

/**
 * Returns a key on the cycle that `key` belongs to or descends from. `key` must be unreachable from every
 * root.
 */
function findAncestorInCycle(key: string, parentByChild: ReadonlyMap<string, string>): string {
  for (const visited = new Set<string>(); !visited.has(key); key = parentByChild.get(key)!) visited.add(key);
  return key;
}
