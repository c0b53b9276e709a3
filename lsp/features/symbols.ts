/**
 * The outline of a document.
 *
 * The official extension reads it to find the block at the cursor: it needs the names `SOURCE @key` and `ITEM …`,
 * and a source whose range covers the items nested in it.
 *
 * @module
 */

import * as lsp from "vscode-languageserver";
import {
  getClauseScope,
  getExportBlocks,
  getExportProperty,
  getValidQuestions,
  type Manifest,
  type Template,
} from "../../compiler/model/mod.ts";
import { getChildNodes, getHeaderNode } from "../../compiler/syntax/mod.ts";
import type { Span } from "../../compiler/text/mod.ts";
import type { RequestContext } from "../core/session.ts";
import type { Client } from "../protocol/client.ts";
import type { SerializedJson } from "../protocol/serialized_json.ts";
import { formatSymbolDetail, serializeBlockOutline } from "./block_outline.ts";

const { SymbolKind } = lsp;

type SymbolFactory = (
  name: string,
  kind: lsp.SymbolKind,
  span: Span,
  selectionSpan: Span,
  detail?: string,
) => lsp.DocumentSymbol;

const supportsNesting = ({ capabilities }: Client) =>
  capabilities.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport;

/** Like `getDocumentSymbols`, but does not parse an outline that can be sent unchanged. */
export function getDocumentSymbolResponse(
  context: RequestContext,
): ReturnType<typeof getDocumentSymbols> | SerializedJson<lsp.DocumentSymbol[]> {
  const { project, file, client } = context;
  const data = project.dataFiles.get(file.path);
  return data && supportsNesting(client) ? serializeBlockOutline(data, client) : getDocumentSymbols(context);
}

export function getDocumentSymbols(
  { project, file, client }: RequestContext,
): lsp.DocumentSymbol[] | lsp.SymbolInformation[] {
  const createSymbol: SymbolFactory = (name, kind, span, selectionSpan, detail) => ({
    name,
    detail: formatSymbolDetail(detail),
    kind,
    range: client.toRange(file.toLocation(span)),
    selectionRange: client.toRange(file.toLocation(selectionSpan)),
  });
  const data = project.dataFiles.get(file.path);
  const symbols = data
    ? serializeBlockOutline(data, client).toJSON()
    : file === project.manifest?.file
    ? getProjectSymbols(project.manifest, createSymbol)
    : file === project.template.file
    ? getTemplateSymbols(project.template, createSymbol)
    : [];
  return supportsNesting(client) ? symbols : flattenSymbols(symbols, client.getUri(file.path));
}

function flattenSymbols(
  symbols: lsp.DocumentSymbol[],
  uri: string,
  containerName?: string,
): lsp.SymbolInformation[] {
  return symbols.flatMap(({ name, kind, range, children = [] }) =>
    [{ name, kind, location: { uri, range }, containerName } as lsp.SymbolInformation].concat(
      flattenSymbols(children, uri, name),
    )
  );
}

function sortByLine(symbols: lsp.DocumentSymbol[]): lsp.DocumentSymbol[] {
  return symbols.sort((a, b) => a.range.start.line - b.range.start.line);
}

function getTemplateSymbols(
  { header, name, tree, definitions }: Template,
  createSymbol: SymbolFactory,
): lsp.DocumentSymbol[] {
  return sortByLine([
    ...header ? [createSymbol(`TEMPLATE ${name}`.trim(), SymbolKind.Namespace, header, header)] : [],
    ...getChildNodes(tree.root, "FIELDS").map((block) =>
      createSymbol(`${getClauseScope(block)} FIELDS`, SymbolKind.Interface, block, getHeaderNode(block))
    ),
    ...definitions.map((spec) => ({
      ...createSymbol(
        `FIELD ${spec.nameToken.text}`,
        SymbolKind.Field,
        spec.node,
        spec.nameToken,
        `${spec.type}, ${spec.scope}`,
      ),
      children: [...spec.relations.values(), ...spec.values]
        .map(({ name, node, description }) =>
          createSymbol(name.text, SymbolKind.EnumMember, node, name, description)
        ),
    })),
  ]);
}

function getProjectSymbols(manifest: Manifest, createSymbol: SymbolFactory): lsp.DocumentSymbol[] {
  if (!manifest.block) return [];
  const children = sortByLine([
    ...getValidQuestions(manifest).map(({ id, text, node }) =>
      createSymbol(id, SymbolKind.String, node, node, text)
    ),
    ...getExportBlocks(manifest).map((exportBlock) =>
      createSymbol(
        exportBlock.title,
        SymbolKind.File,
        exportBlock.node,
        exportBlock.header,
        getExportProperty(exportBlock, "OUTPUT"),
      )
    ),
    ...manifest.getNodes("PHASE").map((node) =>
      createSymbol(manifest.file.slice(getHeaderNode(node)), SymbolKind.Event, node, getHeaderNode(node))
    ),
  ]);
  return [{
    ...createSymbol(`PROJECT ${manifest.name}`.trim(), SymbolKind.Namespace, manifest.block, manifest.header),
    children,
  }];
}
