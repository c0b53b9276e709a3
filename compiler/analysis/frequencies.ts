/**
 * Item and source counts for each code, pair of codes and link.
 *
 * Counts are distinct: an item that uses a code twice counts once. Rows are sorted by descending frequency.
 *
 * @module
 */

import { compareByCodePoint } from "../base/collections.ts";
import { type OptionFormatter, SynesisError } from "../base/errors.ts";
import type { LocalizedText } from "../base/i18n.ts";
import type { Block } from "../model/block.ts";
import type { Project } from "../model/project.ts";
import { condenseGraph } from "./condensation.ts";
import { getConceptDisplayName, getItemConceptKeys } from "./excerpts.ts";
import { computeWeightedLinks, sortLinksByWeight } from "./relations.ts";
import { countSetsInSubtrees } from "./subtree.ts";

export interface Count {
  readonly items: number;
  readonly sources: number;
}

export interface FrequencyRow extends Count {
  /** The row key: a code, two codes, or a code, a relation and a code. */
  readonly keys: readonly string[];
  readonly names: readonly string[];
  /** The count for a code and its descendants. Undefined if the project has no hierarchy. */
  readonly withDescendants?: Count;
}

/** The pair count is quadratic in the number of codes of an item. */
const MAX_PAIR_COUNT = 2_000_000;

export function countItemsAndSources(items: readonly Block[]): Count {
  return { items: items.length, sources: new Set(items.map(({ key }) => key)).size };
}

/** Returns `count` as a percentage of `total`, rounded to one decimal. Returns 0 if `total` is 0. */
export function computePercentage(count: number, total: number): number {
  return total === 0 ? 0 : Math.round(count * 1000 / total) / 10;
}

/** Returns a row for each code that `items` use and for each of its ancestors. */
export function computeCodeRows(project: Project, items: readonly Block[]): FrequencyRow[] {
  const codings = groupCodingsBySource(project, items);
  const counter = new Counter<string>();
  codings.forEach((sourceCodings, source) => {
    for (const keys of sourceCodings) for (const key of keys) counter.add(key, source);
  });
  const subtreeTotals = project.codebook.graph.edges.length > 0
    ? computeSubtreeTotals(project, codings)
    : undefined;
  return Array.from(
    new Set([...counter.counts.keys(), ...subtreeTotals?.keys() ?? []]),
    (key): FrequencyRow => {
      const { items = 0, sources = 0 } = counter.counts.get(key) ?? {};
      const withDescendants = subtreeTotals && (subtreeTotals.get(key) ?? { items, sources });
      return { keys: [key], names: [getConceptDisplayName(project, key)], items, sources, withDescendants };
    },
  ).sort((a, b) => compareByFrequency(a, b) || compareByCodePoint(a.keys[0], b.keys[0]));
}

/** Returns a row for each sorted pair of codes that co-occur in an item. `includedKeys` restricts the codes. */
export function computePairRows(
  project: Project,
  items: readonly Block[],
  includedKeys?: ReadonlySet<string>,
): FrequencyRow[] {
  const codings = groupCodingsBySource(project, items);
  const keys = [...includedKeys ?? new Set(codings.flat(2))].sort(compareByCodePoint);
  const names = keys.map((key) => getConceptDisplayName(project, key));
  const indexByKey = new Map(keys.map((key, index) => [key, index]));
  const counter = new Counter<number>();
  codings.forEach((sourceCodings, source) => {
    for (const coding of sourceCodings) {
      if (coding.length < 2) continue;
      const codes = (includedKeys ? coding.filter((key) => includedKeys.has(key)) : coding).map((key) =>
        indexByKey.get(key)!
      );
      for (const first of codes) {
        for (const second of codes) if (first < second) counter.add(first * keys.length + second, source);
        if (counter.counts.size > MAX_PAIR_COUNT) {
          throw new SynesisError("limit-exceeded", formatPairLimitMessage);
        }
      }
    }
  });
  return [...counter.counts.values()].sort((a, b) => compareByFrequency(a, b) || a.key - b.key)
    .map(({ key, items, sources }) => {
      const first = Math.floor(key / keys.length);
      const second = key % keys.length;
      return { keys: [keys[first], keys[second]], names: [names[first], names[second]], items, sources };
    });
}

export function computeLinkRows(project: Project, items: readonly Block[]): FrequencyRow[] {
  return sortLinksByWeight(computeWeightedLinks(project, items)).map((
    { from, relation, to, items, sourceCount },
  ) => ({
    keys: [from.key, relation, to.key],
    names: [from.name, relation, to.name],
    items: items.length,
    sources: sourceCount,
  }));
}

/** For each source, the concepts of each of its items. */
type Codings = readonly (readonly (readonly string[])[])[];

function groupCodingsBySource(project: Project, items: readonly Block[]): Codings {
  return Array.from(
    Map.groupBy(items, ({ key }) => key).values(),
    (sourceCodings) => sourceCodings.map((item) => getItemConceptKeys(project, item)),
  );
}

function computeSubtreeTotals({ codebook }: Project, codings: Codings): Map<string, Count> {
  const condensation = condenseGraph(codebook);
  const { nodeByKey } = condensation;
  const getNodes = (keys: readonly string[]) => keys.flatMap((key) => nodeByKey.get(key) ?? []);
  const items = countSetsInSubtrees(condensation, codings.flat().map(getNodes));
  const sources = countSetsInSubtrees(
    condensation,
    codings.map((sourceCodings) => getNodes([...new Set(sourceCodings.flat())])),
  );
  const counts = new Map<string, Count>();
  for (const [key, node] of nodeByKey) {
    if (items[node] > 0) counts.set(key, { items: items[node], sources: sources[node] });
  }
  return counts;
}

/** Items must be added grouped by source, because distinct sources are detected by comparing with `lastSource`. */
class Counter<Key> {
  readonly counts = new Map<Key, { key: Key; items: number; sources: number; lastSource: number }>();

  add(key: Key, source: number): void {
    const count = this.counts.get(key);
    if (!count) return void this.counts.set(key, { key, items: 1, sources: 1, lastSource: source });
    count.items++;
    if (count.lastSource !== source) count.sources++;
    count.lastSource = source;
  }
}

function compareByFrequency(a: Count, b: Count): number {
  return b.items - a.items || b.sources - a.sources;
}

function formatPairLimitMessage(formatOption: OptionFormatter): LocalizedText {
  return {
    en: `There are more than two million pairs of codes. Count fewer excerpts, with \`${
      formatOption("where")
    }\`.`,
    pt: `Há mais de dois milhões de pares de códigos. Conte menos trechos, com \`${formatOption("where")}\`.`,
  };
}
