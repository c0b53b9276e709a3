/**
 * The grammar of `.syn` and `.syno` files. It accepts any input: error recovery skips to the next line of
 * equal indentation inside a block, and to the next header outside one.
 *
 * @module
 */

import {
  type BlockBody,
  type BodyPart,
  buildBlock,
  buildFiller,
  type FileNode,
  mergeBodyParts,
} from "./block.ts";
import {
  type BlockHeader,
  blockHeader,
  buildErrorLine,
  closing,
  comment,
  diagnoseLineOutsideBlock,
  matchLine,
  trailingBlankLines,
} from "./block_lines.ts";
import { fieldRun } from "./field.ts";
import { getVisualIndent, type Line } from "./lines.ts";
import { chainMap, mapWithInput, P, parseAt, repeatUntil, withRelativeOffsets } from "./primitives.ts";
import { uniformItem } from "./uniform_item.ts";

const anyLine = matchLine(() => true);

const matchDeeperLines = (line: Line) => matchLine((depth) => depth > getVisualIndent(line)).many();

/** Recovery inside a block: skips one line, with the deeper lines below it. */
const errorLine = chainMap(anyLine, matchDeeperLines, buildErrorLine);

/** Fields and then an `END` line. Most bodies have this form, which needs no list of parts. */
const fieldsOnlyBody = chainMap(
  fieldRun,
  () => closing,
  (content, closing): BlockBody => ({ content, closing, lastErrorLine: undefined }),
);

/** A body extends to its `END` line. Without one, it stops before a header that is no deeper than its own. */
function buildBodyParser(headerDepth: number): P.Parser<BlockBody> {
  const nextHeader = P.lookahead(matchLine((depth) => depth <= headerDepth)).then(blockHeader);
  const part = P.alt<BodyPart>(closing, fieldRun, comment, P.notFollowedBy(nextHeader).then(errorLine));
  return P.alt(fieldsOnlyBody, repeatUntil(part, ({ kind }) => kind === "closing").map(mergeBodyParts));
}

const bodyParsersByDepth: P.Parser<BlockBody>[] = [];
const getBodyParser = ({ depth }: BlockHeader) => bodyParsersByDepth[depth] ??= buildBodyParser(depth);

const commentedHeader = P.seqMap(
  comment.atLeast(1),
  blockHeader,
  (leadingComments, header): BlockHeader => ({
    ...header,
    comments: [...leadingComments, ...header.comments],
  }),
);

const block = chainMap(P.alt(blockHeader, commentedHeader), getBodyParser, buildBlock);

/** Recovery between blocks: skips every line up to the next header, and reports the first. */
const textOutsideBlock = mapWithInput(
  anyLine.skip(P.notFollowedBy(blockHeader).then(anyLine).many()),
  ({ start }, input) => diagnoseLineOutsideBlock(input, start),
);

const filler = mapWithInput(
  P.notFollowedBy(P.eof).then(P.seq(comment.many(), P.alt(textOutsideBlock, trailingBlankLines))),
  buildFiller,
);

const node = P.alt<FileNode>(uniformItem, withRelativeOffsets(P.alt<FileNode>(block, filler)));

/** Parses the node that `input`, which is not empty, starts with. */
export function parseNode(input: string): FileNode {
  return parseAt(node, input).value;
}

/** Parses a whole file, or its first `maxNodeCount` nodes. */
export function parseNodes(input: string, maxNodeCount: number): FileNode[] {
  return parseAt(node.atMost(maxNodeCount), input).value;
}
