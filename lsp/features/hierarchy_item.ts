/**
 * Converts a concept to a call hierarchy or type hierarchy item; the two have the same structure.
 *
 * @module
 */

import * as lsp from "vscode-languageserver";
import { type Block, findNameAt } from "../../compiler/model/mod.ts";
import type { Location } from "../../compiler/text/mod.ts";
import type { CursorRequestContext, RequestContext } from "../core/session.ts";

export type HierarchyItem = lsp.CallHierarchyItem & lsp.TypeHierarchyItem;

/** Creates the item for concept `key`, located at the occurrence `name` in `block`. */
export function createHierarchyItem(
  { project, client }: RequestContext,
  key: string,
  block: Block,
  name: Location,
  detail?: string,
): HierarchyItem {
  return {
    name: project.codebook.concepts.get(key)?.name ?? name.file.slice(name),
    kind: lsp.SymbolKind.Class,
    detail,
    uri: client.getUri(block.file.path),
    range: client.toRange(block.location),
    selectionRange: client.toRange(name),
    data: { concept: key },
  };
}

/**
 * Returns the concept at the cursor, located at its definition if it has one. An alias resolves to its
 * target.
 */
export function prepareHierarchy(context: CursorRequestContext): HierarchyItem[] | null {
  const { project, file, offset } = context;
  const name = findNameAt(project, file.path, offset);
  if (name?.kind !== "code") return null;
  const key = project.codebook.graph.resolveAlias(name.key);
  const concept = project.codebook.concepts.get(key);
  return [
    concept
      ? createHierarchyItem(context, key, concept, concept.nameLocation)
      : createHierarchyItem(context, key, name.block!, name),
  ];
}

export function getHierarchyConceptKey({ data }: { data?: { concept?: unknown } }): string {
  return String(data?.concept);
}
