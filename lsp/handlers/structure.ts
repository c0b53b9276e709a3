/**
 * Handlers for semantic tokens, symbols, folding and selection ranges, document links and code lenses.
 *
 * @module
 */

import * as lsp from "vscode-languageserver";
import { registerRefresh } from "../core/refresh.ts";
import type { Router } from "../core/router.ts";
import type { RequestContext } from "../core/session.ts";
import { computeLensCounts, getCodeLenses } from "../features/code_lenses.ts";
import { getDocumentLinks } from "../features/document_links.ts";
import { getFoldingRanges } from "../features/folding.ts";
import { getSelectionRanges } from "../features/selection.ts";
import { getSemanticTokens, getTokenSegments, LEGEND } from "../features/semantic_tokens.ts";
import { getDocumentSymbolResponse } from "../features/symbols.ts";
import { TokenHistory } from "../features/token_delta.ts";
import { findWorkspaceSymbols } from "../features/workspace_symbols.ts";

export function registerStructureHandlers(router: Router): lsp.ServerCapabilities {
  const { session } = router;
  const tokenHistory = new TokenHistory({ has: (path) => session.client.getDocument(path) !== undefined });
  const workspaceCapabilities = session.client.capabilities.workspace;
  const trackSemanticTokens = registerRefresh(
    router,
    lsp.SemanticTokensRefreshRequest.type,
    workspaceCapabilities?.semanticTokens,
    ({ project }) => [project.template],
  );
  const trackCodeLenses = registerRefresh(
    router,
    lsp.CodeLensRefreshRequest.type,
    workspaceCapabilities?.codeLens,
    computeLensCounts,
  );
  const computeTokens = (requestContext: RequestContext) =>
    getTokenSegments(trackSemanticTokens(requestContext));

  router.onFileRequest(
    lsp.SemanticTokensRequest.type,
    (requestContext) => tokenHistory.recordFull(requestContext.file.path, computeTokens(requestContext)),
  );
  router.onFileRequest(
    lsp.SemanticTokensDeltaRequest.type,
    (requestContext, { previousResultId }) =>
      tokenHistory.computeDelta(requestContext.file.path, previousResultId, computeTokens(requestContext)),
  );
  router.onFileRequest(
    lsp.SemanticTokensRangeRequest.type,
    (requestContext, { range }) => getSemanticTokens(trackSemanticTokens(requestContext), range),
  );
  router.onFileRequest(lsp.DocumentSymbolRequest.type, getDocumentSymbolResponse);
  router.onFileRequest(lsp.FoldingRangeRequest.type, getFoldingRanges);
  router.onFileRequest(
    lsp.SelectionRangeRequest.type,
    (requestContext, { positions }) => getSelectionRanges(requestContext, positions),
  );
  router.onDocumentRequest(lsp.DocumentLinkRequest.type, getDocumentLinks);
  router.onDocumentRequest(
    lsp.CodeLensRequest.type,
    (requestContext) => getCodeLenses(trackCodeLenses(requestContext)),
  );
  router.onRequest(
    lsp.WorkspaceSymbolRequest.type,
    async (params, signal) =>
      findWorkspaceSymbols(
        await session.loadProjects(session.getDistinctProjects(), signal),
        params.query,
        session.client,
      ),
  );

  return {
    semanticTokensProvider: { legend: LEGEND, full: { delta: true }, range: true },
    documentSymbolProvider: true,
    workspaceSymbolProvider: true,
    foldingRangeProvider: true,
    selectionRangeProvider: true,
    documentLinkProvider: {},
    codeLensProvider: {},
  };
}
