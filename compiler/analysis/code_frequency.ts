/**
 * Code frequencies, using the counting method of published studies.
 *
 * In each item, a code is counted once per occurrence in CODE fields. If it has none, it is counted once per
 * triple endpoint, so `b` in `a -> b -> c` is counted twice. An alias is counted as its target.
 *
 * @module
 */

import { memoize } from "../base/memo.ts";
import type { Block } from "../model/block.ts";
import { buildTriples } from "../model/chains.ts";
import { getCorpus } from "../model/corpus.ts";
import type { Project } from "../model/project.ts";
import { isConceptUse } from "../model/resolved_block.ts";

export interface Frequency {
  /** Occurrences in CODE fields and chains. */
  codeCount: number;
  /** Like `codeCount`, but the CODE fields of one item contribute at most 1. */
  conceptCount: number;
  /** Occurrences in CODE fields only. */
  codingCount: number;
  readonly sources: Set<Block>;
  /** The sources that use the code in a CODE field. */
  readonly codedSources: Set<Block>;
}

/** By code key, in order of first use, for defined and undefined codes alike. */
export const computeCodeFrequencies = memoize(
  (project: Project): ReadonlyMap<string, Readonly<Frequency>> => {
    const graph = project.template.hasRoles ? project.codebook.graph : undefined;
    const resolveKey = (key: string) => graph ? graph.resolveAlias(key) : key;
    const frequencies = new Map<string, Frequency>();
    const getOrCreateFrequency = (key: string) => {
      let frequency = frequencies.get(key);
      if (!frequency) {
        frequency = {
          codeCount: 0,
          conceptCount: 0,
          codingCount: 0,
          sources: new Set(),
          codedSources: new Set(),
        };
        frequencies.set(key, frequency);
      }
      return frequency;
    };

    for (const { item, source } of getCorpus(project)) {
      const codingCounts = countCodings(item, graph && resolveKey);
      for (const [key, count] of codingCounts) {
        const frequency = getOrCreateFrequency(key);
        frequency.codeCount += count;
        frequency.codingCount += count;
        frequency.conceptCount++;
        frequency.sources.add(source);
        frequency.codedSources.add(source);
      }
      for (const chain of item.chains) {
        for (const { from, to } of buildTriples(chain)) {
          for (const key of [resolveKey(from.key), resolveKey(to.key)]) {
            if (codingCounts.has(key)) continue;
            const frequency = getOrCreateFrequency(key);
            frequency.codeCount++;
            frequency.conceptCount++;
            frequency.sources.add(source);
          }
        }
      }
    }
    return frequencies;
  },
);

/** Counts the codes in the CODE fields of `item`. For a concept and its aliases, takes the maximum, not the sum. */
function countCodings(item: Block, resolveKey: ((key: string) => string) | undefined): Map<string, number> {
  const countsByKey = new Map<string, number>();
  for (const value of item.values) {
    if (value.form !== "codes" || !isConceptUse("ITEM", value)) continue;
    for (const { key } of value.concepts) countsByKey.set(key, (countsByKey.get(key) ?? 0) + 1);
  }
  if (!resolveKey) return countsByKey;
  const resolved = new Map<string, number>();
  for (const [key, count] of countsByKey) {
    resolved.set(resolveKey(key), Math.max(count, resolved.get(resolveKey(key)) ?? 0));
  }
  return resolved;
}
