/**
 * Completion in a block header: a source key or an undefined code.
 *
 * @module
 */

import * as lsp from "vscode-languageserver";
import { memoize, normalizeSearchText } from "../../../compiler/base/mod.ts";
import { printScaffoldBlock } from "../../../compiler/codegen/mod.ts";
import {
  type DecodedEntry,
  formatEntryTitle,
  formatShortCitation,
  getSurnames,
  type Project,
} from "../../../compiler/model/mod.ts";
import { type HeaderContext, isSourceKey, toCaselessKey } from "../../../compiler/syntax/mod.ts";
import { insertLinesAbove } from "../../../compiler/text/mod.ts";
import type { CursorRequestContext, RequestContext } from "../../core/session.ts";
import { getUndefinedCodeCandidates } from "./concepts.ts";
import type { CandidateDetails, CompletionCandidate, CompletionResult } from "./list.ts";

export function completeBlockHeader(context: CursorRequestContext, cursor: HeaderContext): CompletionResult {
  const candidates = cursor.scope === "ONTOLOGY"
    ? getUndefinedCodeCandidates(context, new Set())
    : getSourceKeyCandidates(context, cursor);
  return {
    completionPrefix: cursor.completionPrefix,
    candidates,
    insertPrefix: cursor.lacksAtSign ? "@" : "",
  };
}

/** Returns the key of the last source or item before `offset`, the most likely key of the next item. */
export function findPreviousSourceKey({ project, file }: RequestContext, offset: number): string | undefined {
  const { blocks } = project.dataFiles.get(file.path)!;
  return blocks.findLast((block) => block.kind !== "ONTOLOGY" && block.headerLocation.end < offset)?.name;
}

const getCachedCitation = memoize(formatShortCitation);
const getCachedTitle = memoize(formatEntryTitle);
const getSearchTerms = memoize((entry: DecodedEntry) =>
  normalizeSearchText(`${getSurnames(entry).join(" ")} ${getCachedTitle(entry)}`)
);

function getSourceKeyCandidates(
  context: CursorRequestContext,
  { scope, completionPrefix, leadingCommentStart }: HeaderContext,
): CompletionCandidate[] {
  const { project, file, client } = context;
  const previousKey = toCaselessKey(findPreviousSourceKey(context, leadingCommentStart) ?? "");
  const candidates: CompletionCandidate[] = [];
  for (const [key, label] of collectSourceKeys(project)) {
    const source = project.sources.get(key);
    const isAtCursor = source?.file === file && source.nameLocation.start === completionPrefix.start;
    const entry = project.bibliography?.getEntry(key);
    if (scope === "SOURCE" && source && !(isAtCursor && entry)) continue;

    const addsSource = scope === "ITEM" && !source;
    const getDetails = (): CandidateDetails => ({
      kind: lsp.CompletionItemKind.Reference,
      labelDescription: [
        entry && getCachedCitation(entry),
        addsSource && client.localize({ en: "adds its SOURCE", pt: "cria o SOURCE" }),
      ]
        .filter(Boolean).join(", "),
      detail: entry && getCachedTitle(entry),
      documentationTarget: { name: { kind: "source", key } },
      edits: addsSource
        ? [
          insertLinesAbove(file, leadingCommentStart, [
            ...printScaffoldBlock(project.template, "SOURCE", label),
            "",
          ]),
        ]
        : undefined,
    });
    candidates.push({
      label,
      key: normalizeSearchText(label),
      // Decoding LaTeX is slow, and unnecessary while the prefix is empty.
      get terms() {
        return entry && getSearchTerms(entry);
      },
      weight: key === previousKey ? 2 : source ? 1 : 0,
      getDetails,
    });
  }
  return candidates;
}

/**
 * Maps each valid source key to its display name: from its SOURCE, else its BibTeX entry, else its record.
 */
function collectSourceKeys({ sources, bibliography, records }: Project): Map<string, string> {
  const keys = new Map<string, string>();
  const addKey = (key: string, text: string) => keys.has(key) || (isSourceKey(text) && keys.set(key, text));
  for (const [key, source] of sources) addKey(key, source.name);
  for (const [key, { entry }] of bibliography?.references ?? []) addKey(key, entry.key.text);
  for (const key of records?.byKey.keys() ?? []) addKey(key, key);
  return keys;
}
