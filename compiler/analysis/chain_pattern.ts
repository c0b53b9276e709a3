/**
 * Chain patterns, which match a run of consecutive links anywhere in one chain.
 *
 * `A -> REL -> B` and `A -> * -> B` have explicit relations, and `A -> B` omits them. Chains of a field without
 * `RELATIONS` contain only concepts, so in such a field `A -> * -> B` also matches `A -> C -> B`.
 *
 * @module
 */

import { quoteList, quoteText } from "../base/i18n.ts";
import { findClosestName, formatOptionalSuggestion } from "../base/suggest.ts";
import type { Block } from "../model/block.ts";
import { buildTriples, getRelationSlots, IMPLICIT, type Triple } from "../model/chains.ts";
import type { Project } from "../model/project.ts";
import { toCaselessKey } from "../syntax/names.ts";
import { CHAIN_WILDCARD } from "../syntax/query.ts";
import type { SpannedText } from "../text/span.ts";
import { QueryError } from "./query_error.ts";
import { isCode, resolveSubtreeKeys } from "./query_names.ts";

/** An undefined element is a wildcard. */
interface PathPattern {
  readonly concepts: readonly (ReadonlySet<string> | undefined)[];
  readonly relations: readonly (string | undefined)[];
}

export function createChainPredicate(
  project: Project,
  elements: readonly SpannedText[],
): (item: Block) => boolean {
  const names = project.template.getFields("ITEM").filter(({ type }) => type === "CHAIN")
    .flatMap(({ relations }) => relations.size > 0 ? [...relations.keys()] : [IMPLICIT]);
  const keys = new Set(names.map(toCaselessKey));
  const isRelation = ({ text }: SpannedText) => keys.has(toCaselessKey(text));
  const isConcept = ({ text }: SpannedText) => text === CHAIN_WILDCARD || isCode(project, text);
  const resolveConcepts = (tokens: readonly SpannedText[]) =>
    tokens.map((token) => token.text === CHAIN_WILDCARD ? undefined : resolveSubtreeKeys(project, token));

  const relationSlots = getRelationSlots(elements);
  const unknownToken = relationSlots.find((token) => !isRelation(token) && !isConcept(token));
  const declaredRelations = names.filter((name) => name !== IMPLICIT);
  if (unknownToken && unknownToken !== elements.at(-1) && declaredRelations.length > 0) {
    throw createUnknownRelationError(project, unknownToken, declaredRelations);
  }

  const last = elements.at(-1)!;
  const endsInRelation = last === relationSlots.at(-1) &&
    (last.text === CHAIN_WILDCARD || (isRelation(last) && !isConcept(last)));
  const hasExplicitRelations = (last !== relationSlots.at(-1) || endsInRelation) &&
    relationSlots.every((token) => token.text === CHAIN_WILDCARD || isRelation(token));
  const conceptPattern: PathPattern | undefined = !hasExplicitRelations || elements.every(isConcept)
    ? { concepts: resolveConcepts(elements), relations: [] }
    : undefined;
  const relationPattern: PathPattern | undefined = hasExplicitRelations
    ? {
      concepts: resolveConcepts(elements.filter((_, index) => index % 2 === 0)),
      relations: relationSlots.map(({ text }) => text === CHAIN_WILDCARD ? undefined : toCaselessKey(text)),
    }
    : undefined;

  return (item) =>
    item.chains.some((chain) => {
      const triples = buildTriples(chain);
      if (relationPattern && containsPath(triples, relationPattern)) return true;
      return conceptPattern !== undefined && (!relationPattern || chain.spec!.relations.size === 0) &&
        containsPath(triples, conceptPattern);
    });
}

function containsPath(triples: readonly Triple[], { concepts, relations }: PathPattern): boolean {
  const length = Math.max(concepts.length - 1, relations.length);
  const matchesLink = ({ from, relation, to }: Triple, linkIndex: number) =>
    (concepts[linkIndex]?.has(from.key) ?? true) && (concepts[linkIndex + 1]?.has(to.key) ?? true) &&
    (relations[linkIndex] === undefined || relations[linkIndex] === toCaselessKey(relation));
  for (let startIndex = 0; startIndex + length <= triples.length; startIndex++) {
    if (triples.slice(startIndex, startIndex + length).every(matchesLink)) return true;
  }
  return false;
}

function createUnknownRelationError(
  { codebook }: Project,
  token: SpannedText,
  relations: readonly string[],
): QueryError {
  const relationList = quoteList(new Set(relations));
  return new QueryError(
    token,
    {
      en: `The project has no relation or code ${quoteText(token.text)}`,
      pt: `O projeto não tem relação nem código ${quoteText(token.text)}`,
    },
    formatOptionalSuggestion(
      findClosestName(token.text, relations) ?? codebook.vocabulary.findClosestConcept(token.text),
    ) ??
      { en: `the relations are ${relationList}`, pt: `as relações são ${relationList}` },
  );
}
