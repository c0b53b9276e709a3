/**
 * The syntax tree of templates and project files.
 *
 * These files are small and have many keywords, so they use an untyped tree that keeps every token, including
 * comments. Semantic tokens, folding and formatting traverse it directly; the model interprets it. Spans are
 * file offsets.
 *
 * @module
 */

import { type Span, type SpannedText, touchesOffset } from "../text/span.ts";
import type { Property } from "./keywords.ts";
import type { ParseError } from "./parse_error.ts";

export type TokenKind =
  | "keyword"
  /** The word after `TYPE`. */
  | "type"
  /** A keyword that selects an alternative: a scope, an origin, a kind of include, a role, a format. */
  | "choice"
  /** The name of a project, template, entity, export block or phase, or a metadata key or question id. */
  | "name"
  | "field"
  | "relation"
  | "label"
  /** Includes the quotes. */
  | "path"
  | "number"
  | "operator"
  | "punctuation"
  | "text"
  | "comment"
  /** Text that was skipped by error recovery. It may be empty. */
  | "error";

export interface Token extends SpannedText {
  readonly kind: TokenKind;
  readonly error?: ParseError;
}

/** A block starts with a `header` and, if it is closed, finishes with an `end`. */
export type NodeKind =
  | "file"
  | "header"
  | "end"
  /** A line of `VALUES`, `RELATIONS`, `METADATA` or `QUESTIONS`. */
  | "entry"
  | "clause"
  /** A `PROPERTY value` line of `EXPORT` or `PHASE`. */
  | "setting"
  | "TEMPLATE"
  | "FIELDS"
  | "FIELD"
  | Property
  | "PROJECT"
  | "INCLUDE"
  | "METADATA"
  | "QUESTIONS"
  | "EXPORT"
  | "MAP"
  | "PHASE";

export interface Node extends Span {
  readonly kind: NodeKind;
  readonly children: readonly Element[];
}

export type Element = Node | Token;

export interface Tree {
  readonly root: Node;
  readonly errors: readonly ParseError[];
}

export function isNode(element: Element): element is Node {
  return "children" in element;
}

export function getChildNodes(node: Node | undefined, kind?: NodeKind): Node[] {
  return (node?.children ?? []).filter((child): child is Node =>
    isNode(child) && (!kind || child.kind === kind)
  );
}

export function getChildTokens(node: Node | undefined, kind: TokenKind): Token[] {
  return (node?.children ?? []).filter((child): child is Token => child.kind === kind);
}

export function getChildToken(node: Node | undefined, kind: TokenKind): Token | undefined {
  return getChildTokens(node, kind)[0];
}

/** Returns the header of a block, or `node` itself if it is a single-line statement. */
export function getHeaderNode(node: Node): Node {
  return getChildNodes(node, "header")[0] ?? node;
}

/** Returns all tokens of `element` in text order. */
export function collectTokens(element: Element): Token[] {
  return isNode(element) ? element.children.flatMap(collectTokens) : [element];
}

/** Returns the elements that contain `offset`, outermost first. At a boundary, selects the later one. */
export function findElementPath(root: Node, offset: number): Element[] {
  const child = root.children.findLast((element) =>
    touchesOffset(element, offset) && element.start < element.end
  );
  return !child ? [] : isNode(child) ? [child, ...findElementPath(child, offset)] : [child];
}

export function getUpperCaseText(token: Token | undefined): string | undefined {
  return token?.text.toUpperCase();
}

/** The text between a path's quotes. */
export function unquoteToken({ text, start, end }: Token): SpannedText {
  return { text: text.slice(1, -1), start: start + 1, end: end - 1 };
}

/** Returns the lines of a free-text block, joined by LF. */
export function getFreeText(node: Node | undefined): string | undefined {
  return getChildTokens(node, "text").map((line) => line.text).join("\n") || undefined;
}
