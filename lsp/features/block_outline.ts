/**
 * The outline of a `.syn` or `.syno` file as JSON text. Clients request it after every edit, so what does not depend
 * on a block's position is cached.
 *
 * @module
 */

import * as lsp from "vscode-languageserver";
import { memoize, truncateText } from "../../compiler/base/mod.ts";
import { type Block, type DataFile, getConceptDefinition, getExcerptText } from "../../compiler/model/mod.ts";
import type { Client } from "../protocol/client.ts";
import { SerializedJson } from "../protocol/serialized_json.ts";
import { NodeCache } from "./node_cache.ts";

const { SymbolKind } = lsp;
export const BLOCK_KINDS = { SOURCE: SymbolKind.Class, ITEM: SymbolKind.Method, ONTOLOGY: SymbolKind.Struct };

/** Lines are relative to the start of the block's node. */
interface BlockSymbol {
  readonly kind: Block["kind"];
  readonly key: string;
  readonly name: string;
  readonly detail: string | undefined;
  readonly header: lsp.Range;
  readonly end: lsp.Position;
  /** The JSON of the last outline, and the values that it depends on. */
  serialized?: {
    readonly line: number;
    readonly itemNumber: number;
    readonly isNested: boolean;
    readonly json: string;
  };
}

interface OutlineNode {
  readonly lineCount: number;
  readonly symbol: BlockSymbol | undefined;
}

const getOutlineCache = memoize((client: Client) => new NodeCache<OutlineNode>(client));

export function formatSymbolDetail(text: string | undefined): string | undefined {
  return text ? truncateText(text, 60).replaceAll("\n", " ") : undefined;
}

/** Nests only the items that consecutively follow their source, so that ranges never overlap. */
export function serializeBlockOutline(data: DataFile, client: Client): SerializedJson<lsp.DocumentSymbol[]> {
  const roots: string[] = [];
  const itemCounts = new Map<string, number>();
  let source: { symbol: BlockSymbol; line: number; end: lsp.Position; children: string[] } | undefined;
  const closeSource = () => {
    if (!source) return;
    const { symbol, line, end, children } = source;
    const json = JSON.stringify(toDocumentSymbol(symbol, `SOURCE @${symbol.name}`, line, end));
    roots.push(children.length > 0 ? `${json.slice(0, -1)},"children":[${children.join()}]}` : json);
    source = undefined;
  };
  let nextLine = 0;
  for (
    const { symbol, lineCount } of getOutlineCache(client).mapNodes(
      data,
      (index) => createOutlineNode(data, index, client),
    )
  ) {
    const line = nextLine;
    nextLine += lineCount;
    if (!symbol) continue;
    const { kind, key } = symbol;
    if (kind !== "ITEM" || key !== source?.symbol.key) closeSource();
    if (kind === "SOURCE") source = { symbol, line, end: shiftPosition(symbol.end, line), children: [] };
    else if (kind === "ONTOLOGY") roots.push(serializeLeaf(symbol, line, 0, false));
    else {
      const itemNumber = (itemCounts.get(key) ?? 0) + 1;
      itemCounts.set(key, itemNumber);
      (source?.children ?? roots).push(serializeLeaf(symbol, line, itemNumber, source !== undefined));
      if (source) source.end = shiftPosition(symbol.end, line);
    }
  }
  closeSource();
  return new SerializedJson(`[${roots.join()}]`);
}

function createOutlineNode(data: DataFile, index: number, client: Client): OutlineNode {
  const { file, starts, nodes } = data.tree;
  const { line } = file.getPosition(starts[index]);
  const lineCount = file.getPosition(starts[index] + nodes[index].length).line - line;
  const block = data.findBlockAt(starts[index]);
  if (!block) return { lineCount, symbol: undefined };
  const { kind, key, name } = block;
  const detail = kind === "ITEM"
    ? getExcerptText(block.readResolved())
    : kind === "ONTOLOGY"
    ? getConceptDefinition(block)
    : undefined;
  const toPosition = (offset: number) => shiftPosition(client.toPosition(file, offset), -line);
  const { start, end } = block.headerLocation;
  const header = { start: toPosition(start), end: toPosition(end) };
  return {
    lineCount,
    symbol: {
      kind,
      key,
      name,
      detail: formatSymbolDetail(detail),
      header,
      end: toPosition(block.location.end),
      serialized: undefined,
    },
  };
}

function serializeLeaf(symbol: BlockSymbol, line: number, itemNumber: number, isNested: boolean): string {
  const { kind, name, end, serialized } = symbol;
  if (serialized?.line === line && serialized.itemNumber === itemNumber && serialized.isNested === isNested) {
    return serialized.json;
  }
  const title = kind === "ONTOLOGY"
    ? `ONTOLOGY ${name}`
    : isNested
    ? `ITEM #${itemNumber}`
    : `ITEM @${name} #${itemNumber}`;
  const json = JSON.stringify(toDocumentSymbol(symbol, title, line, shiftPosition(end, line)));
  symbol.serialized = { line, itemNumber, isNested, json };
  return json;
}

/** `line` is the first line of the block's node, and `end` an absolute position. */
function toDocumentSymbol(
  { kind, detail, header }: BlockSymbol,
  name: string,
  line: number,
  end: lsp.Position,
): lsp.DocumentSymbol {
  const start = shiftPosition(header.start, line);
  const selectionRange = { start, end: shiftPosition(header.end, line) };
  return { name, detail, kind: BLOCK_KINDS[kind], range: { start, end }, selectionRange };
}

function shiftPosition({ line, character }: lsp.Position, lineCount: number): lsp.Position {
  return { line: line + lineCount, character };
}
