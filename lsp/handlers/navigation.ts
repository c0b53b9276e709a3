/**
 * Handlers for hover, definition, references, highlights, inlay hints and hierarchies.
 *
 * @module
 */

import * as lsp from "vscode-languageserver";
import { memoizeOnce } from "../../compiler/base/mod.ts";
import { registerRefresh } from "../core/refresh.ts";
import type { Router } from "../core/router.ts";
import type { RequestContext } from "../core/session.ts";
import { getIncomingCalls, getOutgoingCalls } from "../features/call_hierarchy.ts";
import { getDefinition } from "../features/definition.ts";
import { type HierarchyItem, prepareHierarchy } from "../features/hierarchy_item.ts";
import { findReferences, getDocumentHighlights } from "../features/references.ts";
import { getSubtypes, getSupertypes } from "../features/type_hierarchy.ts";

// Imported lazily: citations need the LaTeX tables, which would delay the first diagnostics.
const importHover = memoizeOnce(() => import("../features/hover.ts"));
const importInlayHints = memoizeOnce(() => import("../features/inlay_hints.ts"));

export function registerNavigationHandlers(router: Router): lsp.ServerCapabilities {
  const { session } = router;
  const trackInlayHints = registerRefresh(
    router,
    lsp.InlayHintRefreshRequest.type,
    session.client.capabilities.workspace?.inlayHint,
    ({ project }) => [project.template, project.bibliography],
  );
  const createHierarchyHandler =
    <Result>(feature: (requestContext: RequestContext, item: HierarchyItem) => Result) =>
    async ({ item }: { item: HierarchyItem }, signal: AbortSignal) => {
      const requestContext = await session.createRequestContext({ textDocument: item }, signal);
      return requestContext ? feature(requestContext, item) : null;
    };

  router.onCursorRequest(
    lsp.HoverRequest.type,
    async (requestContext) => (await importHover()).getHover(requestContext),
  );
  router.onCursorRequest(lsp.DefinitionRequest.type, getDefinition);
  router.onCursorRequest(
    lsp.ReferencesRequest.type,
    async (requestContext, { context }, signal) =>
      findReferences(
        requestContext,
        context,
        await session.loadProjects(session.findProjectPaths(requestContext.file.path), signal),
      ),
  );
  router.onCursorRequest(lsp.DocumentHighlightRequest.type, getDocumentHighlights);
  router.onDocumentRequest(lsp.InlayHintRequest.type, async (requestContext, { range }) => {
    trackInlayHints(requestContext);
    return (await importInlayHints()).getInlayHints(requestContext, range);
  });
  router.onCursorRequest(lsp.CallHierarchyPrepareRequest.type, prepareHierarchy);
  router.onRequest(lsp.CallHierarchyIncomingCallsRequest.type, createHierarchyHandler(getIncomingCalls));
  router.onRequest(lsp.CallHierarchyOutgoingCallsRequest.type, createHierarchyHandler(getOutgoingCalls));
  router.onCursorRequest(lsp.TypeHierarchyPrepareRequest.type, prepareHierarchy);
  router.onRequest(lsp.TypeHierarchySupertypesRequest.type, createHierarchyHandler(getSupertypes));
  router.onRequest(lsp.TypeHierarchySubtypesRequest.type, createHierarchyHandler(getSubtypes));

  return {
    hoverProvider: true,
    definitionProvider: true,
    referencesProvider: true,
    documentHighlightProvider: true,
    inlayHintProvider: true,
    callHierarchyProvider: true,
    typeHierarchyProvider: true,
  };
}
