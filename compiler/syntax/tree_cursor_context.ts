/**
 * The syntactic context of the cursor in an incomplete template or project file.
 *
 * The text before the word at the cursor is parsed separately. Its unclosed blocks are those that enclose the
 * cursor, regardless of errors in the rest of the file.
 *
 * @module
 */

import type { TextFile } from "../text/text_file.ts";
import { type CompletionPrefix, getCompletionPrefix } from "./block_cursor_context.ts";
import { WORD } from "./names.ts";
import {
  collectTokens,
  getChildNodes,
  getHeaderNode,
  isNode,
  type Node,
  type NodeKind,
  type Token,
  type Tree,
} from "./tree.ts";

export interface TreeCursorContext {
  readonly completionPrefix: CompletionPrefix;
  /** The innermost enclosing block, including its lines after the cursor. */
  readonly block: Node | undefined;
  /** The incomplete statement before the cursor, or `undefined` where a new statement can start. */
  readonly statement: Node | undefined;
  /** The tokens of `statement`: keywords in upper case, punctuation verbatim, other tokens as their kind. */
  readonly statementTokens: readonly string[];
  /** Whether `completionPrefix` follows an opening quote, and whether a closing one follows it. */
  readonly quotes: "none" | "open" | "closed";
}

const WORD_PATTERN = new RegExp(WORD, "g");
const FREE_TEXT_KINDS: readonly NodeKind[] = ["GUIDELINES", "DESCRIPTION", "METADATA", "QUESTIONS"];
/** The parts of a `FIELD` after which another property may follow on the same line. */
const INLINE_PROPERTY_KINDS: readonly NodeKind[] = [
  "header",
  "SCOPE",
  "FORMAT",
  "ARITY",
  "IDENTIFIES",
  "REFERS",
];

/** Returns the context at `offset`, or `undefined` in free text or a comment. `tree` is `parse(file.text)`. */
export function getTreeCursorContext(
  file: TextFile,
  tree: Tree,
  parse: (text: string) => Tree,
  offset: number,
): TreeCursorContext | undefined {
  if (isInFreeText(tree.root, offset)) return undefined;
  const line = file.getLineSpanAt(offset);
  const linePrefix = file.text.slice(line.start, offset);
  const isQuoted = linePrefix.split('"').length % 2 === 0;
  const findLastTokenOnLine = (root: Node) => {
    const token = collectTokens(root).findLast(({ text }) => text !== "");
    return token && token.start >= line.start ? token : undefined;
  };

  let prefixEnd = line.start + (isQuoted ? linePrefix.lastIndexOf('"') : findLastWordStart(linePrefix));
  let { root } = parse(file.text.slice(0, prefixEnd));
  let last = findLastTokenOnLine(root);
  // An incomplete keyword phrase, such as `END` or `REFERS`, parses as an error token.
  if (last?.kind === "error" && !isQuoted) {
    ({ root } = parse(file.text.slice(0, prefixEnd = last.start)));
    last = findLastTokenOnLine(root);
  }
  if (last?.kind === "comment" || last?.kind === "text" || last?.kind === "error") return undefined;

  const unclosedBlock = findUnclosedBlock(root);
  if (unclosedBlock && FREE_TEXT_KINDS.includes(unclosedBlock.kind)) return undefined;
  const lastStatement = last && findEnclosingNodes(root, last.start).at(-1);
  const isFinished = unclosedBlock?.kind === "FIELD" && lastStatement &&
    INLINE_PROPERTY_KINDS.includes(lastStatement.kind) &&
    lastStatement.children.at(-1)!.kind !== "error";
  const statement = isFinished ? undefined : lastStatement;
  const closingQuote = file.text.slice(offset, line.end).indexOf('"');
  return {
    completionPrefix: isQuoted
      ? {
        start: prefixEnd + 1,
        end: offset + Math.max(closingQuote, 0),
        prefix: file.text.slice(prefixEnd + 1, offset),
      }
      : getCompletionPrefix(file.text, prefixEnd, offset),
    block: unclosedBlock &&
      (findEnclosingNodes(tree.root, unclosedBlock.start).find(({ kind }) => kind === unclosedBlock.kind) ??
        unclosedBlock),
    statement,
    statementTokens: statement ? collectTokens(statement).flatMap(normalizeToken) : [],
    quotes: !isQuoted ? "none" : closingQuote < 0 ? "open" : "closed",
  };
}

function findLastWordStart(text: string): number {
  return text.matchAll(WORD_PATTERN).find((word) => word.index + word[0].length === text.length)?.index ??
    text.length;
}

/** Returns the descendants of `node` that contain `offset`, outermost first. */
function findEnclosingNodes(node: Node, offset: number): Node[] {
  const child = getChildNodes(node).find(({ start, end }) => start <= offset && offset < end);
  return child ? [child, ...findEnclosingNodes(child, offset)] : [];
}

/** Free text may contain an `END` line, so `root` must be the tree of the whole file. */
function isInFreeText(root: Node, offset: number): boolean {
  return findEnclosingNodes(root, offset).some((node) =>
    FREE_TEXT_KINDS.includes(node.kind) && offset > getHeaderNode(node).end
  );
}

/** Returns the innermost block that has no `END` at the end of the text. */
function findUnclosedBlock(node: Node): Node | undefined {
  const last = node.children.findLast((child) =>
    isNode(child) || (child.text !== "" && child.kind !== "comment")
  );
  const isOpen = last && isNode(last) && getHeaderNode(last) !== last &&
    getChildNodes(last, "end").length === 0;
  return isOpen ? findUnclosedBlock(last) ?? last : undefined;
}

function normalizeToken({ kind, text }: Token): string[] {
  if (kind === "keyword" || kind === "choice" || kind === "type") return text.toUpperCase().split(/\s+/);
  return kind === "error" ? [] : [kind === "punctuation" ? text : kind];
}
