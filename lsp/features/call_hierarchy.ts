/**
 * Chains as a call hierarchy: incoming calls are edges into a concept, outgoing calls are edges out of it.
 *
 * Each entry is one edge in one file, located at its first occurrence.
 *
 * @module
 */

import type * as lsp from "vscode-languageserver";
import { appendToGroup, formatCount, truncateText } from "../../compiler/base/mod.ts";
import { type Block, buildTriples, type Code, getExcerptText, IMPLICIT } from "../../compiler/model/mod.ts";
import type { RequestContext } from "../core/session.ts";
import { createHierarchyItem, getHierarchyConceptKey, type HierarchyItem } from "./hierarchy_item.ts";

interface EdgeOccurrence {
  readonly item: Block;
  readonly relation: string;
  /** The endpoint opposite the requested concept. */
  readonly oppositeCode: Code;
}

export function getIncomingCalls(
  context: RequestContext,
  requestedItem: lsp.CallHierarchyItem,
): lsp.CallHierarchyIncomingCall[] {
  return findEdges(context, requestedItem, "to").map((occurrences) => ({
    from: createCallItem(context, occurrences),
    fromRanges: getOccurrenceRanges(context, occurrences),
  }));
}

export function getOutgoingCalls(
  context: RequestContext,
  requestedItem: lsp.CallHierarchyItem,
): lsp.CallHierarchyOutgoingCall[] {
  // LSP interprets `fromRanges` relative to the file of the requested concept.
  const isInRequestedFile = ({ item }: EdgeOccurrence) => item.file === context.file;
  return findEdges(context, requestedItem, "from").map((occurrences) => (
    {
      to: createCallItem(context, occurrences),
      fromRanges: getOccurrenceRanges(context, occurrences.filter(isInRequestedFile)),
    }
  ));
}

/** Groups the edges whose `endpoint` is `requestedItem`, sorted by descending occurrence count. */
function findEdges(
  { project }: RequestContext,
  requestedItem: lsp.CallHierarchyItem,
  endpoint: "from" | "to",
): EdgeOccurrence[][] {
  const { graph } = project.codebook;
  const keys = graph.expandAliases([getHierarchyConceptKey(requestedItem)]);
  const edges = new Map<string, EdgeOccurrence[]>();
  for (const item of project.findItemsUsing(keys)) {
    for (const triple of item.chains.flatMap(buildTriples)) {
      if (!keys.has(triple[endpoint].key)) continue;
      const { relation, [endpoint === "to" ? "from" : "to"]: oppositeCode } = triple;
      appendToGroup(edges, `${item.file.path}\n${relation}\n${graph.resolveAlias(oppositeCode.key)}`, {
        item,
        relation,
        oppositeCode,
      });
    }
  }
  return [...edges.values()].sort((a, b) => b.length - a.length);
}

function createCallItem(context: RequestContext, occurrences: EdgeOccurrence[]): HierarchyItem {
  const [{ item, relation, oppositeCode }] = occurrences;
  const countLabel = context.client.localize(
    formatCount(new Set(occurrences.map(({ item }) => item)).size, "excerpt"),
  );
  const sample = truncateText(getExcerptText(item), 80).replaceAll("\n", " ");
  const detail = [relation === IMPLICIT ? "" : relation, countLabel, sample].filter(Boolean).join(" · ");
  return createHierarchyItem(
    context,
    context.project.codebook.graph.resolveAlias(oppositeCode.key),
    item,
    item.toLocation(oppositeCode),
    detail,
  );
}

function getOccurrenceRanges({ client }: RequestContext, occurrences: EdgeOccurrence[]): lsp.Range[] {
  return occurrences.map(({ item, oppositeCode }) => client.toRange(item.toLocation(oppositeCode)));
}
