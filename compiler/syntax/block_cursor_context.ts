/**
 * The syntactic context of the cursor in an incomplete `.syn` or `.syno` file.
 *
 * The tree determines the block and field of a line. The line's text before the cursor determines the rest,
 * since the grammar does not recognize incomplete input such as `ITEM @` or `co`.
 *
 * @module
 */

import { findFloorIndex } from "../base/collections.ts";
import { type Span, touchesOffset } from "../text/span.ts";
import type { TextFile } from "../text/text_file.ts";
import type { BlockNode } from "./block.ts";
import type { BlockTree } from "./block_tree.ts";
import type { FieldNode } from "./field.ts";
import { PLACEHOLDER, type Scope } from "./keywords.ts";
import { findNextLine, getVisualIndent } from "./lines.ts";
import { SOURCE_KEY, WORD } from "./names.ts";
import { skipPattern } from "./primitives.ts";
import { findSeparators, separateComments, splitValueLines } from "./values.ts";

/** The word at the cursor, which a completion replaces. It may be empty. */
export interface CompletionPrefix extends Span {
  /** The text by which completions are filtered. */
  readonly prefix: string;
}

/** A block and the file offset to which its spans are relative. */
export interface PositionedBlock {
  readonly node: BlockNode;
  readonly offset: number;
}

export interface HeaderContext {
  readonly kind: "header";
  readonly scope: Scope;
  /** Without the `@`. */
  readonly completionPrefix: CompletionPrefix;
  readonly lacksAtSign: boolean;
  /** The offset of the comment lines directly above the header, or else of the header's line. */
  readonly leadingCommentStart: number;
}

export interface ValueContext {
  readonly kind: "value";
  readonly block: PositionedBlock;
  readonly field: FieldNode;
}

export interface FieldNameContext {
  readonly kind: "field-name";
  readonly block: PositionedBlock;
  readonly completionPrefix: CompletionPrefix;
  /** The field on this line, if the line already has a colon. */
  readonly field: FieldNode | undefined;
}

export type BlockCursorContext =
  | HeaderContext
  | ValueContext
  | FieldNameContext
  | { readonly kind: "between-blocks"; readonly completionPrefix: CompletionPrefix }
  | { readonly kind: "end"; readonly block: PositionedBlock; readonly completionPrefix: CompletionPrefix };

const REST_OF_WORD = new RegExp(WORD, "y");
const REST_OF_KEY = new RegExp(SOURCE_KEY, "y");
const SINGLE_WORD = new RegExp(`^(?:${WORD})?$`);
const END_PHRASE = /^END(?:[ \t]+[a-z]*)?$/i;
const KEYED_HEADER = new RegExp(`^(SOURCE|ITEM)(?:[ \\t]*(@)|[ \\t]+)(${SOURCE_KEY})?$`, "i");
const CONCEPT_HEADER = /^ONTOLOGY[ \t]+(?![ \t])([^#:]*)$/i;

/** Returns the word from `start` through `offset`. Excludes a word that begins at `offset`. */
export function getCompletionPrefix(
  text: string,
  start: number,
  offset: number,
  suffixPattern = REST_OF_WORD,
): CompletionPrefix {
  return {
    start,
    end: start < offset ? skipPattern(suffixPattern, text, offset) : offset,
    prefix: text.slice(start, offset),
  };
}

/** Returns the context at `offset`, or `undefined` in a comment or where no token is expected. */
export function getBlockCursorContext(tree: BlockTree, offset: number): BlockCursorContext | undefined {
  const { file } = tree;
  const line = file.getLineSpanAt(offset);
  const linePrefix = file.text.slice(line.start, offset).trimStart();
  if (linePrefix.startsWith("#")) return undefined;

  const completionPrefix = getCompletionPrefix(file.text, offset - linePrefix.length, offset);
  const block = findEnclosingBlock(tree, line);
  if (!block) {
    const canStartBlock = SINGLE_WORD.test(linePrefix) && !continuesSkippedText(tree, line);
    return getHeaderContext(file, linePrefix, offset) ??
      (canStartBlock ? { kind: "between-blocks", completionPrefix } : undefined);
  }

  const field = block.node.fields.findLast(({ name }) => block.offset + name.start <= line.end);
  if (field && block.offset + field.name.start >= line.start) {
    if (offset > file.text.indexOf(":", block.offset + field.name.end)) {
      return { kind: "value", block, field };
    }
    return touchesOffset(field.name, offset - block.offset)
      ? { kind: "field-name", block, completionPrefix, field }
      : undefined;
  }
  if (field && continuesValue(file, block, field, offset)) return { kind: "value", block, field };

  if (END_PHRASE.test(linePrefix) && (linePrefix.length > 3 || isClosingLine(block, line))) {
    return { kind: "end", block, completionPrefix };
  }
  if (isClosingLine(block, line)) return undefined;
  if (SINGLE_WORD.test(linePrefix)) return { kind: "field-name", block, completionPrefix, field: undefined };
  return getHeaderContext(file, linePrefix, offset);
}

function getHeaderContext(file: TextFile, linePrefix: string, offset: number): HeaderContext | undefined {
  const [, keyword, atSign, key = ""] = KEYED_HEADER.exec(linePrefix) ?? [];
  const name = keyword ? key : CONCEPT_HEADER.exec(linePrefix)?.[1];
  if (name === undefined) return undefined;

  let firstCommentLine = file.getPosition(offset).line;
  while (
    firstCommentLine > 0 && file.slice(file.getLineSpan(firstCommentLine - 1)).trimStart().startsWith("#")
  ) firstCommentLine--;
  return {
    kind: "header",
    scope: keyword ? keyword.toUpperCase() as Scope : "ONTOLOGY",
    completionPrefix: getCompletionPrefix(
      file.text,
      offset - name.length,
      offset,
      keyword ? REST_OF_KEY : REST_OF_WORD,
    ),
    lacksAtSign: keyword !== undefined && !atSign,
    leadingCommentStart: file.lineStarts[firstCommentLine],
  };
}

/** Returns the block whose body contains `line`. A block without `END` extends to the next header. */
function findEnclosingBlock({ nodes, starts }: BlockTree, line: Span): PositionedBlock | undefined {
  let index = findFloorIndex(starts, line.start);
  const nodeAtLine = nodes[index];
  if (!nodeAtLine || nodeAtLine.kind === "filler" || line.end < starts[index] + nodeAtLine.header.start) {
    index--;
  }
  const [node, offset] = [nodes[index], starts[index]];
  if (!node || node.kind === "filler" || line.start <= offset + node.header.start) return undefined;
  return node.closing && line.start > offset + node.closing.start ? undefined : { node, offset };
}

function isClosingLine({ node, offset }: PositionedBlock, line: Span): boolean {
  return node.closing !== undefined && touchesOffset(line, offset + node.closing.start);
}

/** Whether `line` is indented below a malformed header, where no new block can start. */
function continuesSkippedText({ file, nodes, starts }: BlockTree, line: Span): boolean {
  const index = findFloorIndex(starts, line.start);
  const skippedTextError = nodes[index]?.kind === "filler" ? nodes[index].errors[0] : undefined;
  if (!skippedTextError || starts[index] + skippedTextError.start >= line.start) return false;
  return file.getIndentationAt(line.start).length >
    file.getIndentationAt(starts[index] + skippedTextError.start).length;
}

/** Whether `offset` continues the value of `field`. On a blank line, it must be indented more than `field`. */
function continuesValue(file: TextFile, block: PositionedBlock, field: FieldNode, offset: number): boolean {
  const line = file.getLineSpanAt(offset);
  if (line.start <= block.offset + field.value.end) return true;
  if (file.slice(line).trim() !== "") return false;
  const getIndentAt = (end: number) =>
    getVisualIndent(findNextLine(`${file.text.slice(file.getLineSpanAt(end).start, end)}.`, 0)!);
  return getIndentAt(offset) > getIndentAt(block.offset + field.name.start);
}

/** One code of a list, one element of a chain, or a value of one word. */
export interface ValueElementContext {
  /** The zero-based index of the element in the value. */
  readonly index: number;
  /** `undefined` if the cursor is past the element and no separator precedes it. */
  readonly completionPrefix: CompletionPrefix | undefined;
}

/** Returns the element at `offset` in a value of names or numbers, or `undefined` in a comment. */
export function getValueElementContext(
  file: TextFile,
  { block, field }: ValueContext,
  offset: number,
  separator = "\n",
): ValueElementContext | undefined {
  const relativeOffset = offset - block.offset;
  const { lines, comments } = separateComments(field);
  const line = file.getLineSpanAt(offset);
  const lineStart = line.start - block.offset;
  if (comments.some(({ start }) => lineStart <= start && start < relativeOffset)) return undefined;

  const precedingElements = splitValueLines(lines, separator).filter(({ start }) => start <= relativeOffset);
  const last = precedingElements.at(-1);
  if (last && relativeOffset <= last.end) {
    const [start, end] = [block.offset + last.start, block.offset + last.end];
    const wordPrefix = getCompletionPrefix(file.text, start, offset);
    const completionPrefix = last.text === PLACEHOLDER
      ? { start, end, prefix: "" }
      : { ...wordPrefix, end: Math.min(wordPrefix.end, end) };
    return { index: precedingElements.length - 1, completionPrefix };
  }
  const startsNewElement = !last || last.end < lineStart ||
    findSeparators(lines, separator).some(({ start, end }) => last.end <= start && end <= relativeOffset);
  return startsNewElement
    ? { index: precedingElements.length, completionPrefix: getCompletionPrefix(file.text, offset, offset) }
    : { index: precedingElements.length - 1, completionPrefix: undefined };
}
