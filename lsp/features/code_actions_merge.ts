/**
 * Suggests merge targets, since LSP has no request that prompts for a name.
 *
 * @module
 */

import { distance } from "fastest-levenshtein";
import { findClosestName, foldCaseAndAccents, type LocalizedText } from "../../compiler/base/mod.ts";
import { type Codebook, getConceptDefinition, type Name, type Project } from "../../compiler/model/mod.ts";
import { toCodeKey } from "../../compiler/syntax/mod.ts";
import { getConceptSearchEntries } from "./completion/concepts.ts";

const MAX_TARGETS_PER_REASON = 2;
const MAX_EDIT_DISTANCE = 2;

export interface MergeTarget {
  readonly name: string;
  readonly reason: LocalizedText;
}

export function findMergeTargets({ codebook }: Project, code: Name): MergeTarget[] {
  const { graph, concepts } = codebook;
  const targets = new Map<string, MergeTarget>();
  const addTargets = (keys: readonly string[], en: string, pt: string) => {
    const newKeys = keys.map((key) => graph.resolveAlias(key)).filter((key) =>
      key !== code.key && concepts.has(key) && !targets.has(key)
    );
    for (const key of newKeys.slice(0, MAX_TARGETS_PER_REASON)) {
      targets.set(key, { name: graph.getDisplayName(key), reason: { en, pt } });
    }
  };
  addTargets([code.key], "the concept it stands for", "o conceito que representa");
  addTargets(findSameDefinitions(codebook, code.key), "same definition", "mesma definição");
  addTargets(findSimilarNames(codebook, code), "similar name", "nome parecido");
  addTargets(graph.getParentEdges(code.key).map(({ parent }) => parent), "its parent", "seu pai");
  return [...targets.values()];
}

/** A definition that many concepts share, such as "N/A", is a placeholder and is ignored. */
function findSameDefinitions({ concepts, blocks }: Codebook, key: string): string[] {
  const concept = concepts.get(key);
  const definition = concept && getConceptDefinition(concept);
  if (!definition) return [];
  const matches = blocks.filter(({ values }) => values.some(({ content }) => content.text === definition));
  return matches.length > MAX_TARGETS_PER_REASON + 1 ? [] : matches.map((block) => block.key);
}

/** The closest name to a defined concept is itself, so in that case the other concepts are searched here. */
function findSimilarNames({ vocabulary }: Codebook, code: Name): string[] {
  if (!vocabulary.has(code.key)) {
    return [vocabulary.findClosestConcept(code.text) ?? []].flat().map(toCodeKey);
  }
  const foldedName = foldCaseAndAccents(code.text);
  const mayBeSimilar = (key: string) =>
    Math.abs(key.length - foldedName.length) <= MAX_EDIT_DISTANCE
      ? distance(key, foldedName) <= MAX_EDIT_DISTANCE
      : key.includes(foldedName) || foldedName.includes(key);
  return getConceptSearchEntries(vocabulary).filter((other) =>
    other.code !== code.key && mayBeSimilar(other.key)
  )
    .map((other) => ({ ...other, editDistance: distance(other.key, foldedName) })).sort((a, b) =>
      a.editDistance - b.editDistance
    )
    .values().filter(({ label }) => findClosestName(code.text, [label])).take(MAX_TARGETS_PER_REASON)
    .map((other) => other.code).toArray();
}
