/**
 * Display names, labels and text of items.
 *
 * @module
 */

import type { Block } from "../model/block.ts";
import { getValueTexts, resolveChoice } from "../model/field_values.ts";
import type { Project } from "../model/project.ts";
import type { Value } from "../model/resolved_block.ts";
import { findCodeDisplayName } from "./relations.ts";

/** Returns the distinct concept keys that `item` uses, with aliases resolved. */
export function getItemConceptKeys({ codebook: { graph } }: Project, item: Block): string[] {
  const keys = item.resolved.uses.map(({ key }) => graph.resolveAlias(key));
  return keys.length > 1 ? [...new Set(keys)] : keys;
}

/** Returns the concept keys that any of `items` uses, in order of first use. */
export function collectConceptKeys(project: Project, items: readonly Block[]): Set<string> {
  const keys = new Set<string>();
  for (const item of items) for (const key of getItemConceptKeys(project, item)) keys.add(key);
  return keys;
}

export function getConceptDisplayName(project: Project, key: string): string {
  return findCodeDisplayName(project, key) ?? project.codebook.graph.getDisplayName(key);
}

/** Returns the source name of `item` as declared in its `SOURCE` block, if there is one. */
export function getSourceDisplayName({ sources }: Project, item: Block): string {
  return (sources.get(item.key) ?? item).name;
}

/** Like `getValueTexts`, but returns the label of an ORDERED value. */
export function getValueLabels(value: Value): string[] {
  const choice = resolveChoice(value);
  return choice ? [choice.name.text] : getValueTexts(value);
}

/** Removes line breaks inside sentences. Preserves those of paragraphs, lists and speaker turns. */
export function reflowText(text: string): string {
  return text.includes("\n") ? text.replace(/(?<![.!?:…"”\n])\n(?![\n\s*•—–-]|\S{1,20}:\s)/g, " ") : text;
}
