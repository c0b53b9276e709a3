/**
 * Resolves the names in a query. An unknown name throws a `QueryError` instead of producing an empty result.
 *
 * @module
 */

import { quoteText } from "../base/i18n.ts";
import { normalizeSearchText } from "../base/search_normalization.ts";
import { findClosestName, formatOptionalSuggestion } from "../base/suggest.ts";
import type { Project } from "../model/project.ts";
import { toCaselessKey, toCodeKey } from "../syntax/names.ts";
import type { SpannedText } from "../text/span.ts";
import { getConceptDisplayName } from "./excerpts.ts";
import { normalizePhrase } from "./phrase.ts";
import { QueryError } from "./query_error.ts";

const MAX_PHRASE_LENGTH = 500;

/** Returns whether `text` is a code that is defined, used by an item or referenced in a parent chain. */
export function isCode(project: Project, text: string): boolean {
  const { concepts, graph } = project.codebook;
  const key = toCodeKey(text);
  return concepts.has(key) || project.useCounts.has(key) ||
    graph.getChildEdges(key).length + graph.getParentEdges(key).length > 0;
}

/** Returns the concept key for `token`, with aliases resolved. */
export function resolveConceptKey(project: Project, token: SpannedText): string {
  const { graph, vocabulary } = project.codebook;
  if (isCode(project, token.text)) return graph.resolveAlias(toCodeKey(token.text));
  const undefinedNames = [...project.useCounts.keys(), ...graph.edges.map(({ parent }) => parent)]
    .filter((key) => !vocabulary.has(key)).map((key) => getConceptDisplayName(project, key));
  const source = project.sources.get(toCaselessKey(token.text));
  const suggestion = source
    ? `@${source.name}`
    : vocabulary.findClosestConcept(token.text) ?? findClosestName(token.text, undefinedNames);
  const phrase = quoteText(`"${token.text}"`);
  throw new QueryError(
    token,
    {
      en: `The project has no code ${quoteText(token.text)}`,
      pt: `O projeto não tem o código ${quoteText(token.text)}`,
    },
    formatOptionalSuggestion(suggestion) ??
      { en: `to search the text, write ${phrase}`, pt: `para buscar no texto, escreva ${phrase}` },
  );
}

/** Returns the keys of the concept that `token` names, of its descendants and of their aliases. */
export function resolveSubtreeKeys(project: Project, token: SpannedText): Set<string> {
  const { graph } = project.codebook;
  return graph.expandAliases(graph.collectSubtree(resolveConceptKey(project, token)));
}

export function resolveSourceKey(project: Project, token: SpannedText): string {
  const key = toCaselessKey(token.text);
  if (
    project.sources.has(key) || project.getSourceItems(key).length > 0 || project.bibliography?.getEntry(key)
  ) {
    return key;
  }
  const suggestion = findClosestName(token.text, project.sourceBlocks.map(({ name }) => name));
  throw new QueryError(token, {
    en: `The project has no source ${quoteText(`@${token.text}`)}`,
    pt: `O projeto não tem a fonte ${quoteText(`@${token.text}`)}`,
  }, formatOptionalSuggestion(suggestion && `@${suggestion}`));
}

export function createPhrasePredicate(phrase: SpannedText): (text: string) => boolean {
  const normalizedPhrase = parsePhrase(phrase);
  return (text) => normalizeSearchText(text).includes(normalizedPhrase);
}

/** Returns the normalized phrase. Throws a `QueryError` if it is empty or too long. */
export function parsePhrase(phrase: SpannedText): string {
  const normalizedPhrase = normalizePhrase(phrase.text);
  if (normalizedPhrase === "" || phrase.text.length > MAX_PHRASE_LENGTH) {
    throw new QueryError(phrase, {
      en: `A phrase to look for has from 1 to ${MAX_PHRASE_LENGTH} characters`,
      pt: `Uma frase a procurar tem de 1 a ${MAX_PHRASE_LENGTH} caracteres`,
    });
  }
  return normalizedPhrase;
}
