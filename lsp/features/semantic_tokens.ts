/**
 * Semantic tokens, based on each field's declared type. The legend matches the official extension's themes.
 *
 * @module
 */

import type * as lsp from "vscode-languageserver";
import { EMPTY_ARRAY, findFloorIndex, memoize } from "../../compiler/base/mod.ts";
import type { DataFile, ResolvedBlock, Value } from "../../compiler/model/mod.ts";
import {
  ARROW,
  type Element,
  findSeparators,
  isNode,
  type Node,
  type Token,
  type TokenKind,
} from "../../compiler/syntax/mod.ts";
import type { Span } from "../../compiler/text/mod.ts";
import type { RequestContext } from "../core/session.ts";
import type { Client } from "../protocol/client.ts";
import { getEncodedLength } from "../protocol/encoding.ts";
import { NodeCache } from "./node_cache.ts";

const LEGEND_TYPES = [
  "keyword",
  "variable",
  "property",
  "string",
  "enumMember",
  "namespace",
  "comment",
  "operator",
  "type",
] as const;
type TokenType = typeof LEGEND_TYPES[number];
const TYPE_IDS = Object.fromEntries(LEGEND_TYPES.map((type, id) => [type, id])) as Record<TokenType, number>;

export const LEGEND: lsp.SemanticTokensLegend = {
  tokenTypes: [...LEGEND_TYPES],
  tokenModifiers: ["declaration", "modification"],
};

/** Receives single-line tokens in source order. */
type EmitToken = (span: Span, type: TokenType, isDeclaration?: boolean) => void;

/** Like `EmitToken`, with file offsets. */
type AddToken = (start: number, end: number, type: TokenType, isDeclaration?: boolean) => void;

/** Consecutive encoded tokens. */
export interface TokenSegment {
  /** The integers, separated by commas. */
  readonly json: string;
  readonly integerCount: number;
}

/** The tokens of one node, encoded as if the previous token were on the line above the node. */
interface NodeTokens extends TokenSegment {
  /** The number of the node's lines below its last token. */
  readonly trailingLineCount: number;
}

const getTokenCache = memoize((client: Client) => new NodeCache<NodeTokens>(client));

export function getSemanticTokens(context: RequestContext, range?: lsp.Range): lsp.SemanticTokens {
  const { project, file, client } = context;
  const visibleSpan = range ? client.fromProtoRange(file, range) : { start: 0, end: file.text.length };
  const dataFile = project.dataFiles.get(file.path);
  const tree = project.getTree(file.path);
  const { data } = encodeTokens(context, visibleSpan, 0, (addToken) => {
    if (dataFile) {
      const { starts } = dataFile.tree;
      for (let index = findFloorIndex(starts, visibleSpan.start); starts[index] <= visibleSpan.end; index++) {
        emitNode(dataFile, index, addToken);
      }
    } else if (tree) {
      emitTree(
        tree.root,
        [],
        file === project.manifest?.file,
        (span, ...rest) => addToken(span.start, span.end, ...rest),
      );
    }
  });
  return { data };
}

/** Returns the tokens of the whole file in non-empty segments. Those of unchanged nodes keep their identity. */
export function getTokenSegments(context: RequestContext): TokenSegment[] {
  const { project, file, client } = context;
  const dataFile = project.dataFiles.get(file.path);
  if (!dataFile) {
    const { data } = getSemanticTokens(context);
    return data.length > 0 ? [{ json: data.join(), integerCount: data.length }] : [];
  }
  const segments: TokenSegment[] = [];
  // The number of lines between the previous token and the node. The first token is relative to line 0.
  let gap = -1;
  for (
    const tokens of getTokenCache(client).mapNodes(dataFile, (index) => encodeNode(context, dataFile, index))
  ) {
    const { json, integerCount } = tokens;
    if (integerCount > 0) {
      segments.push(
        gap === 0 ? tokens : { json: json.replace(/\d+/, (lines) => `${Number(lines) + gap}`), integerCount },
      );
      gap = 0;
    }
    gap += tokens.trailingLineCount;
  }
  return segments;
}

function encodeNode(context: RequestContext, dataFile: DataFile, index: number): NodeTokens {
  const { file, starts, nodes } = dataFile.tree;
  const span = { start: starts[index], end: starts[index] + nodes[index].length };
  const { data, lastLine } = encodeTokens(
    context,
    span,
    file.getPosition(span.start).line - 1,
    (addToken) => emitNode(dataFile, index, addToken),
  );
  return {
    json: JSON.stringify(data).slice(1, -1),
    integerCount: data.length,
    trailingLineCount: file.getPosition(span.end).line - 1 - lastLine,
  };
}

/** Encodes the tokens of `emitTokens` that touch `visibleSpan`. The first is relative to the start of `line`. */
function encodeTokens(
  { file, client }: RequestContext,
  visibleSpan: Span,
  line: number,
  emitTokens: (addToken: AddToken) => void,
): { data: number[]; lastLine: number } {
  const { lineStarts, text } = file;
  const { encoding } = client;
  const data: number[] = [];
  let previousStart = 0;
  emitTokens((start, end, type, isDeclaration) => {
    if (start === end || end < visibleSpan.start || start > visibleSpan.end) return;
    const previousLine = line;
    while (line + 1 < lineStarts.length && lineStarts[line + 1] <= start) line++;
    const baseOffset = line === previousLine ? previousStart : lineStarts[line];
    const deltaStart = encoding === "utf-16"
      ? start - baseOffset
      : getEncodedLength(encoding, text.slice(baseOffset, start));
    const length = encoding === "utf-16" ? end - start : getEncodedLength(encoding, text.slice(start, end));
    data.push(line - previousLine, deltaStart, length, TYPE_IDS[type], isDeclaration ? 1 : 0);
    previousStart = start;
  });
  return { data, lastLine: line };
}

function emitNode(data: DataFile, index: number, addToken: AddToken): void {
  const [node, offset] = [data.tree.nodes[index], data.tree.starts[index]];
  const resolvedBlock = node.kind === "filler" ? undefined : data.resolveUncached(index);
  const comments = resolvedBlock ? collectComments(resolvedBlock) : node.comments;
  let nextIndex = 0;
  const emitCommentsBefore = (limit: number) => {
    for (; nextIndex < comments.length && comments[nextIndex].start < limit; nextIndex++) {
      addToken(offset + comments[nextIndex].start, offset + comments[nextIndex].end, "comment");
    }
  };
  const emitToken: EmitToken = ({ start, end }, type, isDeclaration) => {
    emitCommentsBefore(start);
    addToken(offset + start, offset + end, type, isDeclaration);
  };
  if (resolvedBlock) emitBlock(resolvedBlock, emitToken);
  emitCommentsBefore(Infinity);
}

function collectComments({ syntax, values }: ResolvedBlock): readonly Span[] {
  if (values.every(({ comments }) => comments.length === 0)) return syntax.comments;
  return syntax.comments.concat(values.flatMap(({ comments }) => comments)).sort((a, b) => a.start - b.start);
}

function emitBlock(
  { kind, syntax: { header, name, label, closing, labelKeyword }, values, fields }: ResolvedBlock,
  emitToken: EmitToken,
): void {
  emitToken({ start: header.start, end: header.start + kind.length }, "keyword", true);
  if (kind === "ONTOLOGY") emitToken(name, "enumMember", true);
  else emitToken({ start: name.start - 1, end: name.end }, "variable", kind === "SOURCE");
  if (label) {
    emitToken(labelKeyword!, "keyword");
    emitToken(label, "variable");
  }
  let nextIndex = 0;
  for (const field of fields) {
    emitToken(field.name, "property");
    if (values[nextIndex]?.syntax === field) emitValue(values[nextIndex++], emitToken);
  }
  if (closing) emitToken(closing, "keyword");
}

function emitValue({ form, lines, elements, concepts }: Value, emitToken: EmitToken): void {
  if (form === "text" || form === "word" || form === "placeholder") {
    for (const line of lines) {
      emitToken(line, form === "text" ? "string" : form === "word" ? "enumMember" : "comment");
    }
    return;
  }
  const arrows = form === "codes" ? EMPTY_ARRAY : findSeparators(lines, ARROW);
  let [arrowIndex, conceptIndex] = [0, 0];
  for (const element of elements) {
    while (arrows[arrowIndex]?.start < element.start) emitToken(arrows[arrowIndex++], "operator");
    const isConcept = concepts[conceptIndex] === element;
    if (isConcept) conceptIndex++;
    emitToken(element, isConcept ? "enumMember" : "type");
  }
  while (arrowIndex < arrows.length) emitToken(arrows[arrowIndex++], "operator");
}

const TOKEN_TYPES: Record<TokenKind, TokenType | undefined> = {
  keyword: "keyword",
  choice: "keyword",
  type: "type",
  name: "variable",
  field: "property",
  relation: "type",
  label: "enumMember",
  path: "string",
  text: "string",
  number: "enumMember",
  operator: "operator",
  comment: "comment",
  punctuation: undefined,
  error: undefined,
};

function emitTree(
  element: Element,
  ancestors: readonly Node[],
  isProject: boolean,
  emitToken: EmitToken,
): void {
  if (isNode(element)) {
    for (const child of element.children) emitTree(child, [element, ...ancestors], isProject, emitToken);
    return;
  }
  const type = TOKEN_TYPES[element.kind];
  if (type) {
    emitToken(
      element,
      isProject && type === "keyword" ? "namespace" : type,
      isDeclarationToken(element, ancestors),
    );
  }
}

function isDeclarationToken({ kind }: Token, [parent, grandparent]: readonly Node[]): boolean {
  if (parent.kind === "entry") return kind === "relation" || kind === "label";
  return parent.kind === "header" && grandparent.kind !== "GUIDELINES" && kind !== "comment" &&
    kind !== "type";
}
