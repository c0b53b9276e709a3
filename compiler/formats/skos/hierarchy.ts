import { appendToGroup, EMPTY_ARRAY } from "../../base/collections.ts";
import type { HierarchyType } from "../../model/roles.ts";

export interface HierarchyEdge {
  readonly child: string;
  readonly parent: string;
  readonly hierarchyType: HierarchyType | undefined;
}

/** Every postorder index in [`subtreeStart`, `index`) is a descendant's, and none is below `minDescendantIndex`. */
interface PostorderRange {
  readonly index: number;
  readonly subtreeStart: number;
  readonly minDescendantIndex: number;
}

/** An append-only directed acyclic graph. Of two edges between the same pair, the first is retained. */
export class Hierarchy {
  readonly edges = new Map<string, HierarchyEdge>();
  readonly #parents = new Map<string, string[]>();
  readonly #children = new Map<string, string[]>();

  add(edge: HierarchyEdge): void {
    const pair = `${edge.child}\n${edge.parent}`;
    if (this.edges.has(pair)) return;
    this.edges.set(pair, edge);
    appendToGroup(this.#parents, edge.child, edge.parent);
    appendToGroup(this.#children, edge.parent, edge.child);
  }

  /** Bidirectional search, so the cost is bounded by the smaller of the ancestor and descendant sets. */
  isDescendant(descendant: string, ancestor: string): boolean {
    const [ancestors, descendants] = [
      traverseBreadthFirst(descendant, this.#parents),
      traverseBreadthFirst(ancestor, this.#children),
    ];
    for (;;) {
      const [nextAncestor, nextDescendant] = [ancestors.next().value, descendants.next().value];
      if (nextAncestor === ancestor || nextDescendant === descendant) return true;
      if (nextAncestor === undefined || nextDescendant === undefined) return false;
    }
  }

  /** Returns an indexed `isDescendant`, valid until the next `add`. It searches only if a node has several parents. */
  buildDescendantIndex(): (descendant: string, ancestor: string) => boolean {
    const ranges = this.#computePostorderRanges();
    return (descendant, ancestor) => {
      const [index, range] = [ranges.get(descendant)?.index, ranges.get(ancestor)];
      if (index === undefined || !range || index >= range.index || index < range.minDescendantIndex) {
        return false;
      }
      return index >= range.subtreeStart || this.isDescendant(descendant, ancestor);
    };
  }

  #computePostorderRanges(): Map<string, PostorderRange> {
    const ranges = new Map<string, PostorderRange>();
    for (const root of this.#children.keys().filter((key) => !this.#parents.has(key))) {
      const stack = [{ key: root, childIndex: 0, subtreeStart: ranges.size }];
      while (stack.length > 0) {
        const frame = stack.at(-1)!;
        const children: readonly string[] = this.#children.get(frame.key) ?? EMPTY_ARRAY;
        const child = children[frame.childIndex++];
        if (child === undefined) {
          const minDescendantIndex = children.reduce(
            (minDescendantIndex, key) => Math.min(minDescendantIndex, ranges.get(key)!.minDescendantIndex),
            frame.subtreeStart,
          );
          ranges.set(stack.pop()!.key, {
            index: ranges.size,
            subtreeStart: frame.subtreeStart,
            minDescendantIndex,
          });
        } else if (!ranges.has(child)) stack.push({ key: child, childIndex: 0, subtreeStart: ranges.size });
      }
    }
    return ranges;
  }
}

function* traverseBreadthFirst(
  start: string,
  adjacency: ReadonlyMap<string, readonly string[]>,
): Generator<string, undefined> {
  const visited = new Set([start]);
  for (const key of visited) {
    for (const next of adjacency.get(key) ?? EMPTY_ARRAY) {
      if (visited.has(next)) continue;
      visited.add(next);
      yield next;
    }
  }
}
