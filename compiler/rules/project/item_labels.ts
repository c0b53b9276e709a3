/**
 * Rules that keep item ids unique. A file without labels is skipped, and a source's labels are compared again only
 * if a file that contains one of them has changed.
 *
 * @module
 */

import { appendToGroup, forEachDuplicate } from "../../base/collections.ts";
import { quoteText } from "../../base/i18n.ts";
import { memoize } from "../../base/memo.ts";
import { dirname, getRelativePath } from "../../base/paths.ts";
import { Block } from "../../model/block.ts";
import { formatItemId, formatLabelledId } from "../../model/corpus.ts";
import type { DataFile } from "../../model/data_file.ts";
import type { Project } from "../../model/project.ts";
import { getBlockKey } from "../../model/resolved_block.ts";
import {
  createReplacementFix,
  defineRule,
  type Diagnostic,
  type DiagnosticSink,
  type Fix,
  getFirstOccurrenceNotes,
  runChecks,
} from "../diagnostic.ts";
import type { Location } from "../../text/text_file.ts";

interface ItemPair {
  readonly item: Block;
  readonly other: Block;
}

/** Formats the header position of `other` as `file:line`, relative to the directory of the file of `item`. */
function formatOtherPosition({ item, other: { file, headerLocation } }: ItemPair): string {
  const line = file.getPosition(headerLocation.start).line + 1;
  return `${getRelativePath(dirname(item.file.path), file.path)}:${line}`;
}

/** Returns a fix that appends the lowest number that makes the label of `item` unique in its source. */
function createRelabelFixes({ item }: ItemPair, _: Location, project: Project): Fix[] {
  const usedLabels = getUsedLabels(project);
  let suffix = 2;
  while (usedLabels.has(formatLabelledId(item.key, `${item.label}-${suffix}`))) suffix++;
  return [createReplacementFix(item.toLocation(item.syntax.label!), `${item.label}-${suffix}`)];
}

const getUsedLabels = memoize(({ dataFiles }: Project) =>
  new Set(
    dataFiles.values().flatMap((file) => getLabelledItems(file).values()).flatMap((items) =>
      items.map(toLabelledId)
    ),
  )
);

const duplicateLabel = defineRule<ItemPair>({
  code: "E180",
  severity: "error",
  en: (pair) => [
    `The item at ${formatOtherPosition(pair)} already has the label ${quoteText(pair.other.label!)}`,
    "Labels of one source must differ in more than case. Give this item another.",
  ],
  pt: (pair) => [
    `O item em ${formatOtherPosition(pair)} já tem o rótulo ${quoteText(pair.other.label!)}`,
    "Os rótulos de uma fonte devem diferir em mais do que maiúsculas. Dê outro a este item.",
  ],
  getFixes: createRelabelFixes,
  getRelated: ({ other }) => getFirstOccurrenceNotes({ first: other.headerLocation }),
});

const collidingId = defineRule<ItemPair>({
  code: "X050",
  severity: "error",
  en: (pair) => [
    `The id ${quoteText(toLabelledId(pair.item))} is also that of the item at ${formatOtherPosition(pair)}`,
    "Give this item another label, or give that one a label.",
  ],
  pt: (pair) => [
    `O id ${quoteText(toLabelledId(pair.item))} também é o do item em ${formatOtherPosition(pair)}`,
    "Dê outro rótulo a este item, ou dê um rótulo àquele.",
  ],
  getFixes: createRelabelFixes,
  getRelated: ({ other }) => [
    { location: other.headerLocation, note: { en: "the other item is here", pt: "o outro item está aqui" } },
  ],
});

function toLabelledId({ key, label }: Block): string {
  return formatLabelledId(key, label!);
}

/** The labelled items of `file` by source key, in text order. */
const getLabelledItems = memoize((file: DataFile) => {
  const itemsBySource = new Map<string, Block[]>();
  if (!file.hasLabelledItems) return itemsBySource;
  file.tree.nodes.forEach((node, index) => {
    if (node.kind === "ITEM" && node.label) {
      appendToGroup(itemsBySource, getBlockKey(node), new Block(file, index));
    }
  });
  return itemsBySource;
});

/** Each list contains the labelled items of one source in one file. */
const getDuplicateDiagnostics = memoize((firstList: Block[], ...otherLists: Block[][]) =>
  runChecks((report) =>
    forEachDuplicate(
      firstList.concat(...otherLists),
      ({ label }) => label!.toLowerCase(),
      (item, other) => report(duplicateLabel, item.headerLocation, { item, other }),
    )
  )
);

/** Returns the diagnostics for the labels in `files`, which are in load order. */
export function getItemLabelDiagnostics(files: readonly DataFile[], project: Project): Diagnostic[] {
  const listsBySource = new Map<string, Block[][]>();
  for (const file of files) {
    if (!file.hasLabelledItems) continue;
    for (const [key, items] of getLabelledItems(file)) appendToGroup(listsBySource, key, items);
  }
  if (listsBySource.size === 0) return [];
  return [...listsBySource.values()].flatMap(([first, ...others]) =>
    getDuplicateDiagnostics(first, ...others)
  )
    .concat(runChecks((report) => checkIdCollisions(listsBySource, project, report)));
}

/** A label contains no dot, so `@a AS b_item0001` can collide only with an unlabelled item of `@a.b`. */
function checkIdCollisions(
  listsBySource: ReadonlyMap<string, Block[][]>,
  project: Project,
  report: DiagnosticSink<Location>,
): void {
  for (const key of project.sources.keys()) {
    const lists = key.includes(".") && listsBySource.get(key.slice(0, key.lastIndexOf(".")));
    if (!lists) continue;
    const itemsById = new Map(lists.flat().map((item) => [toLabelledId(item), item]));
    project.getSourceItems(key).forEach((other, index) => {
      const item = itemsById.get(formatItemId({ item: other, position: index + 1 }));
      if (item) report(collidingId, item.headerLocation, { item, other });
    });
  }
}

export const RULES = [duplicateLabel, collidingId];
