/**
 * Counts the items that two annotation files have in common. Items are equal if they have the same source and
 * the same fields in the same order, ignoring whitespace.
 *
 * @module
 */

import { mapIncremental, type Mapping } from "../base/memo.ts";
import type { BlockNode, FileNode } from "../syntax/block.ts";
import { toFieldKey } from "../syntax/names.ts";
import { getBlockKey } from "./resolved_block.ts";

/**
 * A sample contains the first and last `EDGE_NODE_COUNT` nodes of a file, and every `SAMPLE_STRIDE`th in between.
 * An edge is longer than the stride, so it intersects the sample of any file that contains it at any index.
 */
const EDGE_NODE_COUNT = 64;
const SAMPLE_STRIDE = 61;
const FNV_PRIME = 0x01000193;

/** The items of one version of a file. */
export class ItemIndex {
  readonly #hashes = new Set<number>();
  #keys?: Mapping<FileNode, string>;
  #keySet?: Set<string>;

  /** Hashes a sample of `nodes` if `isSampled`, or else all. `previous` supplies the keys of unchanged items. */
  constructor(readonly nodes: readonly FileNode[], readonly isSampled: boolean, previous?: ItemIndex) {
    this.#keys = previous && previous.#keys;
    const lastEdgeStart = nodes.length - EDGE_NODE_COUNT;
    for (let index = 0; index < nodes.length;) {
      const node = nodes[index];
      if (isItem(node)) this.#hashes.add(hashItem(node));
      const isBetweenEdges = index >= EDGE_NODE_COUNT && index < lastEdgeStart;
      index = isSampled && isBetweenEdges ? Math.min(index + SAMPLE_STRIDE, lastEdgeStart) : index + 1;
    }
  }

  /** One key for each distinct item. Reads every item, so call `mayOverlap` first. */
  get itemKeys(): ReadonlySet<string> {
    if (this.#keySet) return this.#keySet;
    this.#keys = { inputs: this.nodes, outputs: mapIncremental(this.nodes, this.#keys, buildItemKey) };
    this.#keySet = new Set(this.#keys.outputs);
    this.#keySet.delete("");
    return this.#keySet;
  }

  /** A pre-filter: returns whether the hashed items of both files have a hash in common. */
  mayOverlap(other: ItemIndex): boolean {
    return !this.#hashes.isDisjointFrom(other.#hashes);
  }
}

function isItem(node: FileNode): node is BlockNode {
  return node.kind === "ITEM";
}

/** Hashes the values without their whitespace to 30 bits, which V8 stores without allocating. */
function hashItem(node: BlockNode): number {
  let hash = 0;
  for (const { text } of node.readFields()) {
    for (let offset = 0; offset < text.length; offset++) {
      const code = text.charCodeAt(offset);
      if (code > 0x20) hash = Math.imul(hash ^ code, FNV_PRIME);
    }
  }
  return hash >>> 2;
}

function buildItemKey(node: FileNode): string {
  if (!isItem(node)) return "";
  const fields = node.readFields().map(({ nameText, text }) =>
    `${toFieldKey(nameText)}:${text.replace(/\s+/g, "")}`
  );
  return [getBlockKey(node), ...fields].join("\n");
}
