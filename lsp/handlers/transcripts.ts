/**
 * Handlers for requests in a transcript, and the commands that code a passage and show its item.
 *
 * @module
 */

import * as lsp from "vscode-languageserver";
import { SynesisError } from "../../compiler/base/mod.ts";
import { TRANSCRIPT_DIRECTORY } from "../../compiler/model/mod.ts";
import { type Location, type TextEdit, TextFile } from "../../compiler/text/mod.ts";
import { registerRefresh } from "../core/refresh.ts";
import type { Router } from "../core/router.ts";
import { ContentModifiedError, type CursorRequestContext, type Session } from "../core/session.ts";
import {
  findPassageReferences,
  getLensDependencies,
  getPassageHighlights,
  getPassageHover,
  getPassageItems,
  getPassageLenses,
  getTranscriptAnchors,
  SHOW_ITEM_COMMAND,
} from "../features/transcript.ts";
import {
  type CodedSelection,
  type CodingRequest,
  computeCodingChange,
  getCodingActions,
} from "../features/transcript_actions.ts";
import { isKindRequested } from "../features/code_actions.ts";
import { logError } from "../protocol/transport.ts";

export const TRANSCRIPT_GLOB = `**/${TRANSCRIPT_DIRECTORY}/*.txt`;

const CODE_PASSAGE_COMMAND = "synesis/codePassage";
const MAX_HISTORY_LENGTH = 20;

/** Asks a client that selects documents by language, as the VS Code extension does, to send transcripts too. */
export function registerTranscriptSelector(
  connection: lsp.Connection,
  capabilities: lsp.ClientCapabilities,
): void {
  const { textDocument } = capabilities;
  if (!textDocument?.synchronization?.dynamicRegistration) return;
  const features = [
    "hover",
    "definition",
    "references",
    "documentHighlight",
    "codeLens",
    "codeAction",
  ] as const;
  const optionsByMethod = {
    didChange: { syncKind: lsp.TextDocumentSyncKind.Incremental },
    didOpen: {},
    didSave: {},
    didClose: {},
    ...Object.fromEntries(
      features.filter((name) => textDocument[name]?.dynamicRegistration).map((name) => [name, {}]),
    ),
  };
  const documentSelector = [{ scheme: "file", pattern: TRANSCRIPT_GLOB }];
  connection.sendRequest(lsp.RegistrationRequest.type, {
    registrations: Object.entries(optionsByMethod).map(([name, options]) => (
      {
        id: `transcripts/${name}`,
        method: `textDocument/${name}`,
        registerOptions: { documentSelector, ...options },
      }
    )),
  }).catch(logError);
}

export function registerTranscriptHandlers(router: Router): lsp.ServerCapabilities {
  const { session } = router;
  const { client } = session;
  const onCursorRequest = <Params extends lsp.TextDocumentPositionParams, Result>(
    method: lsp.RequestType<Params, Result | null, unknown>,
    feature: (context: CursorRequestContext) => NoInfer<Result> | null,
  ) =>
    router.onPlainTextRequest(
      method,
      (context, { position }) => feature({ ...context, offset: client.toOffset(context.file, position) }),
    );
  onCursorRequest(lsp.HoverRequest.type, getPassageHover);
  onCursorRequest(lsp.DefinitionRequest.type, getPassageItems);
  onCursorRequest(lsp.ReferencesRequest.type, findPassageReferences);
  onCursorRequest(lsp.DocumentHighlightRequest.type, getPassageHighlights);

  const trackLenses = registerRefresh(
    router,
    lsp.CodeLensRefreshRequest.type,
    client.capabilities.workspace?.codeLens,
    getLensDependencies,
  );
  router.onPlainTextRequest(lsp.CodeLensRequest.type, (context) => getPassageLenses(trackLenses(context)));
  router.onCommand(SHOW_ITEM_COMMAND, async ([uri, index], signal) => {
    const context = await session.createRequestContext({ textDocument: { uri: String(uri) } }, signal);
    const header = context && getTranscriptAnchors(context)[Number(index)]?.item.headerLocation;
    if (header) await showLocation(router, { ...header, end: header.start });
    return null;
  });
  registerCodingHandlers(router);
  return {};
}

function registerCodingHandlers(router: Router): void {
  const { connection, session } = router;
  const { client, workspace } = session;
  const history: CodedSelection[] = [];

  router.onPlainTextRequest(
    lsp.CodeActionRequest.type,
    (context, { range, context: { only } }) =>
      getCodingActions(context, range, history).filter(({ kind }) => isKindRequested(only, kind)).flatMap(
        ({ title, kind, request }): (lsp.CodeAction | lsp.Command)[] => {
          if (client.capabilities.workspace?.applyEdit) {
            const command = { title, command: CODE_PASSAGE_COMMAND, arguments: [request] };
            return [
              client.capabilities.textDocument?.codeAction?.codeActionLiteralSupport
                ? { title, kind, command }
                : command,
            ];
          }
          try {
            return [{
              title,
              kind,
              edit: toCreatingEdit(session, computeCodingChange(workspace, context, request).edits),
            }];
          } catch (error) {
            if (!(error instanceof SynesisError)) throw error;
            return [{ title, kind, disabled: { reason: client.localize(error.localizedMessage) } }];
          }
        },
      ),
  );

  router.onCommand(CODE_PASSAGE_COMMAND, async ([argument], signal) => {
    const request = argument as CodingRequest | undefined;
    if (!lsp.TextDocumentIdentifier.is(request?.textDocument) || !lsp.Range.is(request?.range)) {
      throw new lsp.ResponseError(
        lsp.ErrorCodes.InvalidParams,
        `${CODE_PASSAGE_COMMAND} needs a textDocument and a range.`,
      );
    }
    // An edit of a closed file has no version, so it must be computed from the current text on disk.
    session.rescan();
    const context = await session.createRequestContext(request, signal);
    if (!context) throw new ContentModifiedError();
    const { edits, cursor } = computeCodingChange(workspace, context, request);
    if (edits.length > 0) {
      const { applied, failureReason } = await connection.workspace.applyEdit({
        label: client.localize({ en: "Code a passage", pt: "Codificar um trecho" }),
        edit: toCreatingEdit(session, edits),
      });
      if (!applied) {
        throw new SynesisError("write-rejected", {
          en: `The editor did not apply the edit. ${failureReason ?? ""}`.trim(),
          pt: `O editor não aplicou a edição. ${failureReason ?? ""}`.trim(),
        });
      }
    }
    const { start, end } = client.fromProtoRange(context.file, request.range);
    if (history.push({ path: context.file.path, start, end }) > MAX_HISTORY_LENGTH) history.shift();
    if (cursor) await showLocation(router, cursor);
    return null;
  });
}

/** Also creates the missing files, if the client has that operation. Other clients open an empty buffer for them. */
function toCreatingEdit({ client, workspace }: Session, edits: readonly TextEdit[]): lsp.WorkspaceEdit {
  const edit = client.toWorkspaceEdit(edits);
  if (!client.capabilities.workspace?.workspaceEdit?.resourceOperations?.includes("create")) return edit;
  const newPaths = new Set(
    edits.map(({ file }) => file.path).filter((path) => !(workspace.vfs.read(path) instanceof TextFile)),
  );
  edit.documentChanges?.unshift(
    ...[...newPaths].map((path) => lsp.CreateFile.create(client.getUri(path), { ignoreIfExists: true })),
  );
  return edit;
}

async function showLocation({ connection, session: { client } }: Router, location: Location): Promise<void> {
  if (!client.capabilities.window?.showDocument?.support) return;
  const { uri, range } = client.toLocation(location);
  await connection.window.showDocument({ uri, selection: range, takeFocus: true });
}
