import type * as lsp from "vscode-languageserver";
import { compareByCodePoint } from "../../compiler/base/mod.ts";
import type { Edge } from "../../compiler/model/mod.ts";
import type { RequestContext } from "../core/session.ts";
import { createHierarchyItem, getHierarchyConceptKey } from "./hierarchy_item.ts";

export function getSupertypes(
  context: RequestContext,
  requestedItem: lsp.TypeHierarchyItem,
): lsp.TypeHierarchyItem[] {
  return toHierarchyItems(
    context,
    context.project.codebook.graph.getParentEdges(getHierarchyConceptKey(requestedItem)),
    "parent",
  );
}

export function getSubtypes(
  context: RequestContext,
  requestedItem: lsp.TypeHierarchyItem,
): lsp.TypeHierarchyItem[] {
  return toHierarchyItems(
    context,
    context.project.codebook.graph.getChildEdges(getHierarchyConceptKey(requestedItem)),
    "child",
  );
}

/** A concept without a block is located at its occurrence in the parent chain. */
function toHierarchyItems(
  context: RequestContext,
  edges: readonly Edge[],
  endpoint: "parent" | "child",
): lsp.TypeHierarchyItem[] {
  const { concepts, graph } = context.project.codebook;
  return edges.toSorted((a, b) => compareByCodePoint(a[endpoint], b[endpoint])).map(
    ({ [endpoint]: key, hierarchyType, block, parentCode }) => {
      const concept = concepts.get(key);
      const item = createHierarchyItem(
        context,
        key,
        concept ?? block,
        concept?.nameLocation ?? block.toLocation(parentCode),
        hierarchyType,
      );
      return { ...item, name: graph.getDisplayName(key) };
    },
  );
}
