import { findFloorIndex } from "../base/collections.ts";
import { findChangedRange, mapIncremental } from "../base/memo.ts";
import type { Task } from "../base/task.ts";
import type { BlockNode, FileNode } from "../syntax/block.ts";
import type { BlockTree } from "../syntax/block_tree.ts";
import type { Scope } from "../syntax/keywords.ts";
import { toCaselessKey } from "../syntax/names.ts";
import type { Span } from "../text/span.ts";
import type { TextFile } from "../text/text_file.ts";
import { Block } from "./block.ts";
import { CodeIndex } from "./code_index.ts";
import { getBlockKey, resolveBlock, type ResolvedBlock } from "./resolved_block.ts";
import { findRunStarts, updateRunStarts } from "./run_starts.ts";
import type { Template } from "./template.ts";

/** The number of nodes that are resolved in a few milliseconds. */
const BATCH_NODE_COUNT = 500;

/** The kind of `INCLUDE` line that selects a file. */
export type FileRole = "annotations" | "ontology" | "both";

export function isKindInRole(role: FileRole, kind: Scope): boolean {
  return role === "both" || (role === "ontology") === (kind === "ONTOLOGY");
}

/**
 * One version of a `.syn` or `.syno` file, resolved against one template. Every edit creates a new instance, so
 * blocks are created and resolved on demand.
 *
 * A resolved item takes ten times the memory of its text. Unless `retainsItems` is set, only the last one is cached, so
 * the identity of an item's values holds only until another item of the file is resolved.
 */
export class DataFile {
  readonly sources: Block[] = [];
  readonly concepts: Block[] = [];
  /** The first item for each source key. */
  readonly firstItems = new Map<string, Block>();
  /** The source keys of malformed block headers. */
  readonly malformedHeaderKeys: string[] = [];
  readonly hasLabelledItems: boolean;
  /** Indexed like `tree.nodes`. */
  readonly #resolvedBlocks: (ResolvedBlock | undefined)[];
  readonly #runStarts: readonly number[];
  #lastItem?: ResolvedBlock;
  /** The code index and its nodes, which may be those of an earlier version. */
  #indexed?: { readonly nodes: readonly FileNode[]; readonly codeIndex: CodeIndex };
  #blocks?: Block[];
  #items?: Block[];
  #useCounts?: Map<string, number>;

  constructor(
    readonly tree: BlockTree,
    readonly role: FileRole,
    readonly template: Template,
    private readonly retainsItems: boolean,
    previous?: DataFile,
  ) {
    const isSameTemplate = previous?.template === template;
    this.#resolvedBlocks = mapIncremental(
      tree.nodes,
      isSameTemplate ? { inputs: previous.tree.nodes, outputs: previous.#resolvedBlocks } : undefined,
      () => undefined,
    );
    this.#runStarts = previous
      ? updateRunStarts(previous.tree.nodes, previous.#runStarts, tree.nodes)
      : findRunStarts(tree.nodes, 0, tree.nodes.length);
    if (isSameTemplate) this.#indexed = previous.#indexed;
    this.#indexHeaders();
    this.hasLabelledItems = isKindInRole(role, "ITEM") && this.#runStarts.some((index) => {
      const node = tree.nodes[index];
      return node.kind === "ITEM" && node.label !== undefined;
    });
    if (isSameTemplate && previous.role === role && previous.#useCounts) {
      this.#useCounts = this.#updateUseCounts(previous, previous.#useCounts);
    }
  }

  #indexHeaders(): void {
    const { tree: { nodes }, role } = this;
    for (const index of this.#runStarts) {
      const node = nodes[index];
      if (node.kind === "filler") {
        const [parseError] = node.errors;
        if (parseError && "key" in parseError) this.malformedHeaderKeys.push(toCaselessKey(parseError.key));
      } else if (!isKindInRole(role, node.kind)) continue;
      else if (node.kind === "SOURCE") this.sources.push(new Block(this, index));
      else if (node.kind === "ONTOLOGY") this.concepts.push(new Block(this, index));
      else if (!this.firstItems.has(getBlockKey(node))) {
        this.firstItems.set(getBlockKey(node), new Block(this, index));
      }
    }
  }

  /** Resolves and caches the node at `index`, which must be a block. */
  getResolvedBlock(index: number): ResolvedBlock {
    const node = this.tree.nodes[index] as BlockNode;
    if (this.retainsItems || node.kind !== "ITEM") {
      return this.#resolvedBlocks[index] ??= resolveBlock(node, this.template);
    }
    return this.#lastItem?.syntax === node ? this.#lastItem : this.#lastItem = this.resolveUncached(index);
  }

  /** Like `getResolvedBlock`, but does not cache the result, which is faster for a single access. */
  resolveUncached(index: number): ResolvedBlock {
    const node = this.tree.nodes[index] as BlockNode;
    return this.#resolvedBlocks[index] ?? resolveBlock(node, this.template, node.readFields());
  }

  /** Maps every node, with its resolved block unless it is a filler. The same pass builds the code index. */
  *mapNodes<T>(compute: (node: FileNode, resolved: ResolvedBlock | undefined) => T): Task<T[]> {
    const { nodes } = this.tree;
    const codeIndex = new CodeIndex();
    const results = new Array<T>(nodes.length);
    for (let start = 0; start < nodes.length; start += BATCH_NODE_COUNT) {
      if (start > 0) yield;
      this.#indexNodes(
        codeIndex,
        start,
        Math.min(start + BATCH_NODE_COUNT, nodes.length),
        (index, resolved) => {
          results[index] = compute(nodes[index], resolved);
        },
      );
    }
    this.#indexed = { nodes, codeIndex };
    return results;
  }

  #indexNodes(
    codeIndex: CodeIndex,
    start: number,
    end: number,
    visit?: (index: number, resolved: ResolvedBlock | undefined) => void,
  ): CodeIndex {
    for (let index = start; index < end; index++) {
      const resolved = this.tree.nodes[index].kind === "filler" ? undefined : this.resolveUncached(index);
      if (resolved) codeIndex.add(index, resolved);
      visit?.(index, resolved);
    }
    return codeIndex;
  }

  #getCodeIndex(): CodeIndex {
    const { nodes } = this.tree;
    if (this.#indexed?.nodes !== nodes) {
      this.#indexed = { nodes, codeIndex: this.#indexNodes(new CodeIndex(), 0, nodes.length) };
    }
    return this.#indexed.codeIndex;
  }

  /** Returns the blocks at the node indexes that `search` finds. After a small edit, only its nodes are indexed. */
  searchCodeIndex(search: (codeIndex: CodeIndex) => readonly number[]): Block[] {
    const toBlock = (index: number) => new Block(this, index);
    const range = this.#indexed && findChangedRange(this.#indexed.nodes, this.tree.nodes);
    if (!range || range.end - range.start > BATCH_NODE_COUNT) {
      return search(this.#getCodeIndex()).map(toBlock);
    }
    const { start, end, shift } = range;
    const indexes = search(this.#indexed!.codeIndex);
    return indexes.filter((index) => index < start).concat(
      search(this.#indexNodes(new CodeIndex(), start, end)),
      indexes.filter((index) => index >= end + shift).map((index) => index - shift),
    ).map(toBlock);
  }

  get file(): TextFile {
    return this.tree.file;
  }

  /** Every block in file order, including those that `role` excludes. */
  get blocks(): readonly Block[] {
    return this.#blocks ??= this.filterNodes(() => true);
  }

  get items(): readonly Block[] {
    return this.#items ??= isKindInRole(this.role, "ITEM")
      ? this.filterNodes(({ kind }) => kind === "ITEM")
      : [];
  }

  filterNodes(predicate: (node: BlockNode, index: number) => boolean): Block[] {
    const blocks: Block[] = [];
    const { nodes } = this.tree;
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index];
      if (node.kind !== "filler" && predicate(node, index)) blocks.push(new Block(this, index));
    }
    return blocks;
  }

  filterBlocks(predicate: (resolved: ResolvedBlock) => boolean): Block[] {
    return this.filterNodes((_, index) => predicate(this.resolveUncached(index)));
  }

  findItemsUsing(keys: ReadonlySet<string>): Block[] {
    if (keys.isDisjointFrom(this.useCounts)) return [];
    return this.searchCodeIndex((codeIndex) => codeIndex.findUses(keys));
  }

  /** Returns the blocks that define, use or mention the code `key`. */
  findBlocksNaming(key: string): Block[] {
    return this.searchCodeIndex((codeIndex) => codeIndex.findOccurrences(key));
  }

  /** The number of occurrences of each code key in the items. */
  get useCounts(): ReadonlyMap<string, number> {
    return this.#useCounts ??= isKindInRole(this.role, "ITEM") ? this.#getCodeIndex().countUses() : new Map();
  }

  #updateUseCounts(previous: DataFile, counts: ReadonlyMap<string, number>): Map<string, number> {
    const { start, end, shift } = findChangedRange(previous.tree.nodes, this.tree.nodes);
    return previous.#addUseCounts(
      this.#addUseCounts(new Map(counts), start, end, +1),
      start,
      end + shift,
      -1,
    );
  }

  #addUseCounts(counts: Map<string, number>, start: number, end: number, delta: number): Map<string, number> {
    for (let index = start; index < end && isKindInRole(this.role, "ITEM"); index++) {
      if (this.tree.nodes[index].kind !== "ITEM") continue;
      for (const { key } of this.resolveUncached(index).uses) {
        const count = (counts.get(key) ?? 0) + delta;
        if (count > 0) counts.set(key, count);
        else counts.delete(key);
      }
    }
    return counts;
  }

  /** Returns the blocks whose nodes overlap the span. */
  findBlocksInSpan({ start, end }: Span): Block[] {
    const { starts } = this.tree;
    return starts.slice(findFloorIndex(starts, start), findFloorIndex(starts, end) + 1).flatMap((offset) =>
      this.findBlockAt(offset) ?? []
    );
  }

  /** Returns the block whose node contains `offset`. A node includes the preceding blank lines and comments. */
  findBlockAt(offset: number): Block | undefined {
    const index = findFloorIndex(this.tree.starts, offset);
    return (this.tree.nodes[index]?.kind ?? "filler") === "filler" ? undefined : new Block(this, index);
  }
}
