/**
 * A `.syn` or `.syno` file as a list of nodes, reparsed only where it changed.
 *
 * @module
 */

import { findFloorIndex, spliceArray } from "../base/collections.ts";
import { spliceTracked } from "../base/memo.ts";
import { detachString } from "../text/span.ts";
import type { TextFile } from "../text/text_file.ts";
import type { FileNode } from "./block.ts";
import { parseNode, parseNodes } from "./block_grammar.ts";
import { findNextLine, replaceBareCarriageReturns } from "./lines.ts";

export interface BlockTree {
  readonly file: TextFile;
  readonly nodes: readonly FileNode[];
  /** The file offset of each node. */
  readonly starts: readonly number[];
}

/**
 * Parses `file`, reusing each node of `previous` whose text is unchanged. Parsing may stop once the tree has
 * more than `maxNodeCount` nodes.
 */
export function parseBlocks(file: TextFile, previous?: BlockTree, maxNodeCount = Infinity): BlockTree {
  if (previous?.nodes.length) return reparse(file, previous);
  const nodes = parseNodes(replaceBareCarriageReturns(file.text), maxNodeCount + 1);
  const starts: number[] = [];
  for (let index = 0, offset = 0; index < nodes.length; offset += nodes[index++].length) starts.push(offset);
  return { file, nodes, starts };
}

function reparse(file: TextFile, previous: BlockTree): BlockTree {
  const { text } = file;
  const previousText = previous.file.text;
  const shift = text.length - previousText.length;
  const { prefix, suffix } = file.getCommonAffixes(previous.file);

  // An unclosed block or a filler node ends at the next header, so it depends on the following node.
  let firstIndex = findFloorIndex(previous.starts, Math.max(prefix - 1, 0));
  if (firstIndex > 0 && !isClosed(previous.nodes[firstIndex - 1])) firstIndex--;
  const lastIndex = findFloorIndex(previous.starts, previousText.length - suffix);
  const invalidatedNodes = new Map(
    previous.nodes.slice(firstIndex, lastIndex + 1).map((node) => [node.text, node]),
  );

  const nodes: FileNode[] = [];
  const starts: number[] = [];
  let reuseIndex = previous.nodes.length;
  for (let offset = previous.starts[firstIndex]; offset < text.length;) {
    const index = offset >= text.length - suffix ? findFloorIndex(previous.starts, offset - shift) : -1;
    if (index >= firstIndex && previous.starts[index] === offset - shift) {
      reuseIndex = index;
      break;
    }
    const nodeText = scanNodeText(file, offset);
    nodes.push(invalidatedNodes.get(nodeText) ?? parseDetached(nodeText));
    starts.push(offset);
    offset += nodeText.length;
  }

  const allStarts = spliceArray(previous.starts, firstIndex, reuseIndex, starts);
  for (let index = firstIndex + starts.length; index < allStarts.length; index++) allStarts[index] += shift;
  return { file, nodes: spliceTracked(previous.nodes, firstIndex, reuseIndex, nodes), starts: allStarts };
}

function isClosed(node: FileNode): boolean {
  return node.kind !== "filler" && node.closing !== undefined;
}

function parseDetached(text: string): FileNode {
  return parseNode(detachString(text));
}

/**
 * Returns the text of the node at `start`. The parsed window grows until a non-blank line follows the node.
 */
function scanNodeText(file: TextFile, start: number): string {
  for (let windowSize = 2048;; windowSize *= 8) {
    const { end } = file.getLineSpanAt(start + windowSize);
    const lines = replaceBareCarriageReturns(file.slice({ start, end }));
    const { text } = parseNode(lines);
    if (end === file.text.length || findNextLine(lines, text.length)) return text;
  }
}
