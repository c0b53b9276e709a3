/**
 * The code actions of a transcript: code the selection, or add a code to an item that covers it.
 *
 * @module
 */

import * as lsp from "vscode-languageserver";
import { getAnchors } from "../../compiler/anchoring/mod.ts";
import { type LocalizedText, quoteList, quoteText, truncateText } from "../../compiler/base/mod.ts";
import type { Block } from "../../compiler/model/mod.ts";
import {
  addCode,
  codePassage,
  type CodingChange,
  findCodeField,
  findMissingFields,
} from "../../compiler/refactor/mod.ts";
import { isCodeName } from "../../compiler/syntax/mod.ts";
import { type Span, TextFile } from "../../compiler/text/mod.ts";
import type { Workspace } from "../../compiler/workspace/mod.ts";
import { ContentModifiedError, type RequestContext } from "../core/session.ts";
import { findCoveringAnchors, findTranscriptKey, getTranscriptAnchors } from "./transcript.ts";

const { RefactorExtract, RefactorRewrite } = lsp.CodeActionKind;
const MAX_RECENT_CODE_COUNT = 5;
const MAX_COVERING_ITEM_COUNT = 3;

/** The argument of the command that an action runs. */
export interface CodingRequest {
  readonly textDocument: lsp.TextDocumentIdentifier;
  readonly version: number | undefined;
  readonly range: lsp.Range;
  /** The default is a placeholder. */
  readonly code?: string;
  /** The index, among the items that cover `range`, of the one that gets the code. Without it, an item is added. */
  readonly itemIndex?: number;
}

export interface CodingAction {
  readonly title: string;
  readonly kind: lsp.CodeActionKind;
  readonly request: CodingRequest;
}

/** A selection that was coded in this session. */
export interface CodedSelection extends Span {
  readonly path: string;
}

/** `history` is in the order of coding. */
export function getCodingActions(
  context: RequestContext,
  range: lsp.Range,
  history: readonly CodedSelection[],
): CodingAction[] {
  const { project, file, client } = context;
  if (findTranscriptKey(context) === undefined) return [];
  const selection = client.fromProtoRange(file, range);
  const hasWords = /[\p{L}\p{N}]/u.test(file.slice(selection));
  const anchors = findCoveringAnchors(context, selection).slice(0, MAX_COVERING_ITEM_COUNT);
  if (!hasWords && anchors.length === 0) return [];

  const missingNames = project.isUsable
    ? quoteList(findMissingFields(project.template).map(({ name }) => name))
    : "";
  const suffix = missingNames &&
    client.localize({
      en: ` (adds ${missingNames} to the template)`,
      pt: ` (acrescenta ${missingNames} ao template)`,
    });
  const textDocument = { uri: client.getUri(file.path) };
  const createAction = (title: LocalizedText, code?: string, itemIndex?: number) => ({
    title: client.localize(title) + suffix,
    kind: itemIndex === undefined ? RefactorExtract : RefactorRewrite,
    request: { textDocument, version: client.getDocument(file.path)?.version, range, code, itemIndex },
  });
  const codes = findCodeField(project.template)?.type === "CODE"
    ? findRecentCodes(context, selection, history)
    : [];
  const newItemActions = [
    createAction({ en: "Code this passage", pt: "Codificar este trecho" }),
    ...codes.map(({ text }) =>
      createAction({ en: `Code as ${quoteText(text)}`, pt: `Codificar como ${quoteText(text)}` }, text)
    ),
  ];
  const addCodeActions = anchors.flatMap(({ item, value }, index) => {
    const excerpt = `“${truncateText(value.text.replace(/\s+/g, " "), 30)}”`;
    const unusedCodes = codes.filter(({ key }) =>
      index === 0 && !item.resolved.uses.some((use) => use.key === key)
    );
    return [
      createAction(
        { en: `Add a code to ${excerpt}`, pt: `Acrescentar um código a ${excerpt}` },
        undefined,
        index,
      ),
      ...unusedCodes.map(({ text }) =>
        createAction(
          { en: `Add ${quoteText(text)} to ${excerpt}`, pt: `Acrescentar ${quoteText(text)} a ${excerpt}` },
          text,
          index,
        )
      ),
    ];
  });
  return [...hasWords ? newItemActions : [], ...addCodeActions];
}

function findRecentCodes(
  context: RequestContext,
  selection: Span,
  history: readonly CodedSelection[],
): { key: string; text: string }[] {
  const codes = new Map<string, { key: string; text: string }>();
  for (const { values } of iterateRecentItems(context, selection, history)) {
    for (const code of values.flatMap(({ form, elements }) => form === "codes" ? elements : []).reverse()) {
      if (isCodeName(code.text) && !codes.has(code.key)) codes.set(code.key, code);
      if (codes.size === MAX_RECENT_CODE_COUNT) return [...codes.values()];
    }
  }
  return [...codes.values()];
}

/** Yields the items coded in this session, latest first, then those nearest to `selection`, then the project's last. */
function* iterateRecentItems(
  context: RequestContext,
  selection: Span,
  history: readonly CodedSelection[],
): Generator<Block> {
  const { project } = context;
  for (const { path, start, end } of history.toReversed()) {
    const key = project.transcripts.findSourceKey(path);
    const anchors = key === undefined
      ? []
      : getAnchors(project, key).filter((anchor) => anchor.start <= end && start <= anchor.end);
    const getMismatch = (anchor: Span) => Math.abs(anchor.start - start) + Math.abs(anchor.end - end);
    yield* anchors.reverse().sort((a, b) => getMismatch(a) - getMismatch(b)).slice(0, 1).map(({ item }) =>
      item
    );
  }
  const getDistance = ({ start }: Span) => Math.abs(start - selection.start);
  yield* getTranscriptAnchors(context).toSorted((a, b) => getDistance(a) - getDistance(b)).map(({ item }) =>
    item
  );
  yield* project.items.slice(-1000).reverse();
}

/** Throws a `ContentModifiedError` if the transcript or its items changed since `request` was offered. */
export function computeCodingChange(
  workspace: Workspace,
  context: RequestContext,
  { version, range, code, itemIndex }: CodingRequest,
): CodingChange {
  const { project, file, client } = context;
  const document = client.getDocument(file.path);
  if (document?.version !== version || findTranscriptKey(context) === undefined) {
    throw new ContentModifiedError();
  }
  const selection = client.fromProtoRange(file, range);
  const options = { code, language: client.language };
  if (itemIndex !== undefined) {
    const anchor = findCoveringAnchors(context, selection)[itemIndex];
    if (!anchor) throw new ContentModifiedError();
    return addCode(workspace, project.path, anchor, options);
  }
  if (!document?.hasBom) return codePassage(workspace, project.path, selection, options);
  // A `range` field does not count the space that stands for the byte order mark.
  const [fork, savedFile] = [workspace.fork(), new TextFile(file.path, file.text.slice(1))];
  fork.vfs.setBuffer(savedFile);
  const span = { start: Math.max(0, selection.start - 1), end: selection.end - 1 };
  return codePassage(fork, project.path, savedFile.toLocation(span), options);
}
