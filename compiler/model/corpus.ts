/**
 * The exported items, their order and their ids.
 *
 * @module
 */

import { concatMap } from "../base/collections.ts";
import type { LocalizedText } from "../base/i18n.ts";
import { memoize } from "../base/memo.ts";
import type { Block } from "./block.ts";
import { buildTriples, hasChainFields, type Triple } from "./chains.ts";
import type { Project } from "./project.ts";
import type { Value } from "./resolved_block.ts";

export interface CorpusItem {
  readonly item: Block;
  readonly source: Block;
  /** The 1-based position among the items of `source`. */
  readonly position: number;
}

/** Returns the items of all files, grouped by source, with sources in load order. */
export const getCorpus = memoize((project: Project): readonly CorpusItem[] =>
  concatMap(
    [...project.sources.values()],
    (source) =>
      project.getSourceItems(source.key).map((item, index) => ({ item, source, position: index + 1 })),
  )
);

/** Returns `key.label` for a labelled item, which does not depend on its position, or else `key_item0001`. */
export function formatItemId({ item: { key, label }, position }: Omit<CorpusItem, "source">): string {
  return label === undefined
    ? `${key}_item${String(position).padStart(4, "0")}`
    : formatLabelledId(key, label);
}

/** Maps each file and block offset to the item's position in its source. */
const getItemPositions = memoize((project: Project) => {
  const itemCounts = new Map<string, number>();
  return new Map(project.annotationFiles.map(({ file, items }) => [
    file,
    new Map(items.map(({ key, offset }) => {
      const position = (itemCounts.get(key) ?? 0) + 1;
      itemCounts.set(key, position);
      return [offset, position];
    })),
  ]));
});

/** Returns the id of `item`, which must be one of the items of `project`. It needs no `SOURCE` block. */
export function getItemId(project: Project, item: Block): string {
  return formatItemId({ item, position: getItemPositions(project).get(item.file)!.get(item.offset)! });
}

export function formatLabelledId(sourceKey: string, label: string): string {
  return `${sourceKey}.${label.toLowerCase()}`;
}

export interface CorpusChain {
  readonly entry: CorpusItem;
  readonly chain: Value;
  readonly triples: readonly Triple[];
}

/** Returns the chains sorted by corpus order, then by template field order, then by source order. */
export const getCorpusChains = memoize((project: Project): readonly CorpusChain[] =>
  concatMap(
    hasChainFields(project.template) ? getCorpus(project) : [],
    (entry) =>
      entry.item.chains.sort((a, b) => a.spec!.node.start - b.spec!.node.start)
        .map((chain) => ({ entry, chain, triples: buildTriples(chain) })),
  )
);

export function countCorpusTriples(project: Project): number {
  return getCorpusChains(project).reduce((count, { triples }) => count + triples.length, 0);
}

/** Shared by all formats, so that a multi-format export can deduplicate its warnings. */
export const OMISSION_MESSAGES = {
  orphanItem: {
    en: "Items left out because they have no SOURCE",
    pt: "Itens deixados de fora por não terem SOURCE",
  },
  duplicateBlock: {
    en: "Sources and concepts left out because a later block has the same name",
    pt: "Fontes e conceitos deixados de fora porque um bloco posterior tem o mesmo nome",
  },
};

/** Returns warnings that count the blocks that an export with `--force` omits. */
export function getOmissionWarnings(project: Project): LocalizedText[] {
  const orphanCount = project.items.length - getCorpus(project).length;
  const { sourceBlocks, sources, codebook } = project;
  const duplicateCount = sourceBlocks.length - sources.size + codebook.blocks.length - codebook.concepts.size;
  const formatWarning = ({ en, pt }: LocalizedText, count: number) =>
    count > 0 ? { en: `${en}: ${count}`, pt: `${pt}: ${count}` } : [];
  return [
    formatWarning(OMISSION_MESSAGES.orphanItem, orphanCount),
    formatWarning(OMISSION_MESSAGES.duplicateBlock, duplicateCount),
  ].flat();
}
