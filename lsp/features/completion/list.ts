/**
 * Converts candidates to a protocol completion list.
 *
 * A short list is sent in full for the client to filter. For a long list, details are computed only for the
 * best `MAX_COMPLETIONS` matches, so the cost barely depends on the codebook size.
 *
 * @module
 */

import * as lsp from "vscode-languageserver";
import { normalizeSearchText, truncateText } from "../../../compiler/base/mod.ts";
import type { NameId } from "../../../compiler/model/mod.ts";
import { type CompletionPrefix, isCodeName } from "../../../compiler/syntax/mod.ts";
import type { TextEdit } from "../../../compiler/text/mod.ts";
import type { Vfs } from "../../../compiler/vfs/mod.ts";
import type { CursorRequestContext } from "../../core/session.ts";
import { hasSubsequence } from "../matching.ts";

export const MAX_COMPLETIONS = 100;

/** Access to files and projects outside the document's project. */
export interface CompletionEnvironment {
  readonly vfs: Vfs;
  /** Returns the paths of all known project files. */
  getProjectPaths(): readonly string[];
}

/** The symbol or keyword that `completionItem/resolve` documents. */
export type DocumentationTarget = { readonly name: NameId } | { readonly keyword: string };

export interface CandidateDetails {
  readonly kind: lsp.CompletionItemKind;
  /** The text to insert, if it is not the label. */
  readonly text?: string;
  /** Lines to insert instead, if the client supports snippets and only whitespace follows on the line. */
  readonly snippet?: readonly string[];
  /** A short description shown next to the label. */
  readonly labelDescription?: string;
  readonly detail?: string;
  readonly documentationTarget?: DocumentationTarget;
  readonly edits?: readonly TextEdit[];
}

export interface CompletionCandidate {
  readonly label: string;
  /** The label, after `normalizeSearchText`. */
  readonly key: string;
  /** Additional normalized search terms. */
  readonly terms?: string;
  /** Equal matches are sorted by descending weight, then by input order. */
  readonly weight?: number;
  getDetails(): CandidateDetails;
}

export interface CompletionResult {
  readonly completionPrefix: CompletionPrefix;
  readonly candidates: readonly CompletionCandidate[];
  /** Text inserted before the candidate, such as a missing `@`. */
  readonly insertPrefix?: string;
}

export function createCandidate(
  label: string,
  details: CandidateDetails,
  terms?: string,
): CompletionCandidate {
  return {
    label,
    key: normalizeSearchText(label),
    terms: terms && normalizeSearchText(terms),
    getDetails: () => details,
  };
}

/** `suffix` is inserted after the keyword. */
export function createKeywordCandidate(
  label: string,
  suffix = "",
  snippet?: readonly string[],
): CompletionCandidate {
  const kind = lsp.CompletionItemKind.Keyword;
  return createCandidate(label, {
    kind,
    text: label + suffix,
    snippet,
    documentationTarget: { keyword: label },
  });
}

export function escapeSnippet(text: string): string {
  return text.replace(/[$}\\]/g, "\\$&");
}

/** Match ranks, best first. */
const [PREFIX, SUBSTRING, SUBSEQUENCE, NO_MATCH] = [0, 1, 2, 3];

export function toCompletionList(
  context: CursorRequestContext,
  result: CompletionResult,
): lsp.CompletionList {
  const { completionPrefix, candidates } = result;
  const exceedsLimit = candidates.length > MAX_COMPLETIONS;
  const includesAllCandidates = !exceedsLimit &&
    (completionPrefix.prefix === "" || isCodeName(completionPrefix.prefix));
  const computeRank = createMatcher(completionPrefix.prefix);
  const ranks: CompletionCandidate[][] = [[], [], [], []];
  for (const candidate of candidates) ranks[computeRank(candidate)].push(candidate);

  const items: lsp.CompletionItem[] = [];
  const rawPrefix = context.file.text.slice(completionPrefix.start, context.offset);
  const toItem = createItemFactory(context, result);
  for (const [rank, ranked] of ranks.slice(0, includesAllCandidates ? undefined : NO_MATCH).entries()) {
    for (const candidate of selectByWeight(ranked, MAX_COMPLETIONS - items.length)) {
      // Without `filterText`, the client would drop a match by author or without accents.
      const needsFilterText = rank <= SUBSTRING &&
        !candidate.label.toLowerCase().startsWith(rawPrefix.toLowerCase());
      items.push(toItem(candidate, items.length, needsFilterText ? rawPrefix : undefined));
    }
  }
  const hasExtraSearchTerms = ({ label, key, terms }: CompletionCandidate) =>
    Boolean(terms) || key !== label.toLowerCase();
  return {
    isIncomplete: exceedsLimit || items.some(({ filterText }) => filterText) ||
      candidates.some(hasExtraSearchTerms),
    items,
  };
}

function selectByWeight(candidates: CompletionCandidate[], count: number): CompletionCandidate[] {
  return count > 0 ? candidates.sort((a, b) => (b.weight ?? 0) - (a.weight ?? 0)).slice(0, count) : [];
}

function createMatcher(prefix: string): (candidate: CompletionCandidate) => number {
  const pattern = normalizeSearchText(prefix);
  const patternParts = pattern.split(/[\s_]+/);
  return (candidate) => {
    if (candidate.key.startsWith(pattern)) return PREFIX;
    const { key, terms } = candidate;
    if (patternParts.every((part) => key.includes(part) || terms?.includes(part))) return SUBSTRING;
    return hasSubsequence(key, pattern) ? SUBSEQUENCE : NO_MATCH;
  };
}

function createItemFactory(
  { client, file, offset }: CursorRequestContext,
  { completionPrefix, insertPrefix = "" }: CompletionResult,
) {
  const capabilities = client.capabilities.textDocument?.completion?.completionItem;
  const canUseSnippets = capabilities?.snippetSupport &&
    file.text.slice(completionPrefix.end, file.getLineSpanAt(offset).end).trim() === "";
  const range = client.toRange(file.toLocation(completionPrefix));
  const ranges =
    capabilities?.insertReplaceSupport && completionPrefix.prefix !== "" && completionPrefix.end > offset
      ? { insert: { start: range.start, end: client.toPosition(file, offset) }, replace: range }
      : { range };
  const uri = client.getUri(file.path);

  return (
    candidate: CompletionCandidate,
    index: number,
    filterText: string | undefined,
  ): lsp.CompletionItem => {
    const { kind, text = candidate.label, snippet, labelDescription, detail, documentationTarget, edits } =
      candidate
        .getDetails();
    const lines = canUseSnippets ? snippet : undefined;
    const showsLabelDetails = labelDescription && capabilities?.labelDetailsSupport;
    return {
      label: candidate.label,
      kind,
      labelDetails: showsLabelDetails ? { description: labelDescription } : undefined,
      detail:
        truncateText([labelDescription, detail].filter(Boolean).join(" · "), 120).replace(/\s+/g, " ") ||
        undefined,
      sortText: String(index).padStart(3, "0"),
      filterText,
      insertTextFormat: lines && lsp.InsertTextFormat.Snippet,
      textEdit: { ...ranges, newText: insertPrefix + (lines?.join(file.eol) ?? text) },
      additionalTextEdits: edits?.map((edit) => client.toTextEdit(edit)),
      data: documentationTarget && { uri, ...documentationTarget },
    };
  };
}
