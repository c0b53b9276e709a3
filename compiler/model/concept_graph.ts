/**
 * The graph of parents, children and aliases, built from `HIERARCHY` roles and parent chains.
 *
 * Nodes are code keys. The graph may contain cycles and, from parent chains, concepts without a block.
 *
 * @module
 */

import { appendToGroup, EMPTY_ARRAY } from "../base/collections.ts";
import type { Block } from "./block.ts";
import type { Code, Value } from "./resolved_block.ts";
import { getHierarchyType, type HierarchyType } from "./roles.ts";

export interface Edge {
  readonly child: string;
  readonly parent: string;
  /** Absent for an edge from a parent chain. */
  readonly hierarchyType: HierarchyType | undefined;
  /** The block that declares the edge, and the reference to the parent in that block. */
  readonly block: Block;
  readonly parentCode: Code;
}

export class ConceptGraph {
  /** Maps an alias key to the key in its `USE` field. */
  readonly aliases = new Map<string, string>();
  /** Deduplicated, with aliases resolved and without self-loops. */
  readonly edges: Edge[] = [];
  readonly #parents = new Map<string, Edge[]>();
  readonly #children = new Map<string, Edge[]>();
  readonly #aliasesByTarget = new Map<string, string[]>();
  readonly #targets = new Map<string, string>();
  readonly #pairs = new Set<string>();
  readonly #displayNames = new Map<string, string>();

  constructor(private readonly concepts: ReadonlyMap<string, Block>) {
    for (const [key, block] of concepts) {
      const [target, ...otherTargets] = getAliasTargets(block);
      const hasSingleTarget = target && otherTargets.every((other) => other.key === target.key);
      if (hasSingleTarget && target.key !== key && concepts.has(target.key)) {
        this.aliases.set(key, target.key);
      }
    }
    for (const alias of this.aliases.keys()) this.#resolveAliasChain(alias);
    for (const block of concepts.values()) if (!this.aliases.has(block.key)) this.#addBlockEdges(block);
  }

  /** Returns the final target of the alias `key`, or `key` itself if it is not an alias. */
  resolveAlias(key: string): string {
    return this.#targets.get(key) ?? key;
  }

  /** Returns the declared name of `key`, or else its first occurrence in a parent chain. */
  getDisplayName(key: string): string {
    return this.concepts.get(key)?.name ?? this.#displayNames.get(key) ?? key;
  }

  getAliases(key: string): readonly string[] {
    return this.#aliasesByTarget.get(key) ?? EMPTY_ARRAY;
  }

  getParentEdges(key: string): readonly Edge[] {
    return this.#parents.get(key) ?? EMPTY_ARRAY;
  }

  getChildEdges(key: string): readonly Edge[] {
    return this.#children.get(key) ?? EMPTY_ARRAY;
  }

  /** Returns the concept `key` and its descendants, in breadth-first order. */
  collectSubtree(key: string): Set<string> {
    const subtree = new Set([this.resolveAlias(key)]);
    for (const concept of subtree) for (const { child } of this.getChildEdges(concept)) subtree.add(child);
    return subtree;
  }

  /** Returns `keys` and all of their aliases. */
  expandAliases(keys: Iterable<string>): Set<string> {
    return new Set([...keys].flatMap((key) => [key, ...this.getAliases(key)]));
  }

  #resolveAliasChain(alias: string): void {
    const visited = new Set<string>();
    let key = alias;
    for (
      ;
      this.aliases.has(key) && !this.#targets.has(key) && !visited.has(key);
      key = this.aliases.get(key)!
    ) {
      visited.add(key);
    }
    const target = this.resolveAlias(key);
    for (const visitedKey of visited) {
      this.#targets.set(visitedKey, target);
      if (visitedKey !== target) appendToGroup(this.#aliasesByTarget, target, visitedKey);
    }
  }

  #addBlockEdges(block: Block): void {
    for (const { spec, concepts } of getHierarchyValues(block)) {
      for (const parent of concepts) {
        if (this.concepts.has(parent.key)) {
          this.#addEdge(block.key, parent, getHierarchyType(spec!.role), block);
        }
      }
    }
    for (const { form, concepts } of block.values) {
      if (form !== "parents") continue;
      concepts.forEach((concept, index) => {
        if (!this.#displayNames.has(concept.key)) this.#displayNames.set(concept.key, concept.text);
        if (index > 0) this.#addEdge(this.resolveAlias(concepts[index - 1].key), concept, undefined, block);
      });
    }
  }

  #addEdge(child: string, parentCode: Code, hierarchyType: HierarchyType | undefined, block: Block): void {
    const parent = this.resolveAlias(parentCode.key);
    const pair = `${child}\n${parent}`;
    if (parent === child || this.#pairs.has(pair)) return;
    const edge: Edge = { child, parent, hierarchyType, block, parentCode };
    this.#pairs.add(pair);
    this.edges.push(edge);
    appendToGroup(this.#parents, child, edge);
    appendToGroup(this.#children, parent, edge);
  }
}

/** Returns the codes in the `USE` fields of `concept`. A block with at least one is an alias. */
export function getAliasTargets(concept: { readonly values: readonly Value[] }): Code[] {
  return concept.values.flatMap((value) => value.spec?.role === "USE" ? value.concepts : []);
}

/** Sorted in template order, so that the first declared field determines the hierarchy type of a duplicate edge. */
export function getHierarchyValues(concept: Block): Value[] {
  return concept.values.filter((value) => value.form === "codes" && getHierarchyType(value.spec!.role))
    .sort((a, b) => a.spec!.node.start - b.spec!.node.start);
}
