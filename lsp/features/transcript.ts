/**
 * Shows the coded passages of a transcript: lenses, hover, highlights, definition and references.
 *
 * @module
 */

import type * as lsp from "vscode-languageserver";
import { type Anchor, getAnchors, getSourceTexts } from "../../compiler/anchoring/mod.ts";
import { getRelativePath, type LocalizedText } from "../../compiler/base/mod.ts";
import type { Block } from "../../compiler/model/mod.ts";
import type { Span } from "../../compiler/text/mod.ts";
import type { CursorRequestContext, RequestContext } from "../core/session.ts";
import { MarkupBuilder } from "./markup_builder.ts";
import { findCodedPassages, locatePassages } from "./passages.ts";

/** Its arguments are the transcript's URI and the index of a lens. */
export const SHOW_ITEM_COMMAND = "synesis/showItem";

const CODER_FIELD = "coder";
const NO_CODE: LocalizedText = { en: "no code yet", pt: "ainda sem código" };

/** Returns undefined unless `file` is a readable transcript of `project`. */
export function findTranscriptKey({ project, file }: RequestContext): string | undefined {
  const key = project.transcripts.findSourceKey(file.path);
  return key !== undefined && getSourceTexts(project, key).length > 0 ? key : undefined;
}

export function getTranscriptAnchors(context: RequestContext): readonly Anchor[] {
  const key = findTranscriptKey(context);
  return key === undefined ? [] : getAnchors(context.project, key);
}

/** Returns one anchor for each item whose passage contains `span`, the shortest first. */
export function findCoveringAnchors(context: RequestContext, span: Span): Anchor[] {
  return getTranscriptAnchors(context).filter(({ start, end }) => start <= span.start && span.end <= end)
    .sort((a, b) => (a.end - a.start) - (b.end - b.start))
    .filter(({ item }, index, anchors) => anchors.findIndex((other) => other.item === item) === index);
}

const findAnchorsAtCursor = (context: CursorRequestContext) =>
  findCoveringAnchors(context, { start: context.offset, end: context.offset });

function formatCodes({ client }: RequestContext, item: Block): string {
  const names = new Map(item.resolved.uses.map(({ key, text }) => [key, text]));
  return [...names.values()].join(", ") || client.localize(NO_CODE);
}

export function getPassageLenses(context: RequestContext): lsp.CodeLens[] {
  const { client, file } = context;
  const command = client.capabilities.window?.showDocument?.support ? SHOW_ITEM_COMMAND : "";
  return getTranscriptAnchors(context).map((anchor, index) => ({
    range: client.toRange(file.toLocation(anchor)),
    command: {
      title: formatCodes(context, anchor.item),
      command,
      arguments: [client.getUri(file.path), index],
    },
  }));
}

/** The values that the lenses show. They change with an edit of another file. */
export function getLensDependencies(context: RequestContext): unknown[] {
  return getTranscriptAnchors(context).flatMap(({ start, item }) => [start, formatCodes(context, item)]);
}

export function getPassageHover(context: CursorRequestContext): lsp.Hover | null {
  const { project, file, client } = context;
  const anchors = findAnchorsAtCursor(context);
  if (anchors.length === 0) return null;
  const builder = new MarkupBuilder(client);
  for (const { item } of anchors) {
    const line = item.file.getPosition(item.headerLocation.start).line + 1;
    builder.addTitle(formatCodes(context, item), `${getRelativePath(project.root, item.file.path)}:${line}`);
    for (const { name, spec, form, text } of item.values) {
      const isShown = spec?.type === "MEMO" || spec?.builtin === "note" || form === "chain" ||
        name === CODER_FIELD;
      if (isShown && form !== "placeholder") builder.addLabeledList(name, [text.replaceAll("\n", " ")]);
    }
  }
  return { contents: builder.render(), range: client.toRange(file.toLocation(anchors[0])) };
}

export function getPassageHighlights(context: CursorRequestContext): lsp.DocumentHighlight[] {
  return locatePassages(findAnchorsAtCursor(context)).map((passage) => ({
    range: context.client.toRange(passage),
  }));
}

export function getPassageItems(context: CursorRequestContext): lsp.Location[] {
  return findAnchorsAtCursor(context).map(({ item }) => context.client.toLocation(item.headerLocation));
}

/** Returns the passages, in all transcripts, that share a code with the one at the cursor. */
export function findPassageReferences(context: CursorRequestContext): lsp.Location[] {
  const keys = findAnchorsAtCursor(context).flatMap(({ item }) => item.resolved.uses.map(({ key }) => key));
  return findCodedPassages([context.project], new Set(keys)).map((passage) =>
    context.client.toLocation(passage)
  );
}
