/**
 * The weighted graph of the items' chains, with the items that contain each link.
 *
 * @module
 */

import { memoize, memoizeByText } from "../base/memo.ts";
import type { Block } from "../model/block.ts";
import { buildTriples } from "../model/chains.ts";
import { getPreferredLabel } from "../model/codebook.ts";
import type { DataFile } from "../model/data_file.ts";
import type { Project } from "../model/project.ts";
import type { Code } from "../model/resolved_block.ts";
import { toExactKey } from "../syntax/names.ts";

export interface LinkedConcept {
  /** The code key, with aliases resolved. */
  readonly key: string;
  readonly name: string;
}

export interface WeightedLink {
  readonly from: LinkedConcept;
  /** `IMPLICIT` in a field without `RELATIONS`. */
  readonly relation: string;
  readonly to: LinkedConcept;
  /** The distinct items that contain the link. Their count is its weight. */
  readonly items: readonly Block[];
  /** The number of distinct sources of `items`. */
  readonly sourceCount: number;
}

/** Each distinct link, in order of first use. Links that share a concept share its object. */
export function computeWeightedLinks(
  project: Project,
  items: readonly Block[] = project.items,
): WeightedLink[] {
  const concepts = new Map<string, LinkedConcept>();
  const internConcept = (code: Code) => {
    const key = project.codebook.graph.resolveAlias(code.key);
    if (!concepts.has(key)) concepts.set(key, { key, name: findCodeDisplayName(project, key) ?? code.text });
    return concepts.get(key)!;
  };

  const links = new Map<string, Omit<WeightedLink, "sourceCount"> & { items: Block[] }>();
  for (const item of items) {
    for (const triple of item.chains.flatMap(buildTriples)) {
      const [from, relation, to] = [
        internConcept(triple.from),
        toExactKey(triple.relation),
        internConcept(triple.to),
      ];
      const identity = `${from.key}\n${relation}\n${to.key}`;
      const link = links.get(identity);
      if (!link) links.set(identity, { from, relation, to, items: [item] });
      else if (link.items.at(-1) !== item) link.items.push(item);
    }
  }
  return Array.from(links.values(), (link) => (
    { ...link, sourceCount: new Set(link.items.map(({ key }) => key)).size }
  ));
}

/** Sorts `links` stably by descending item count, then by descending source count. */
export function sortLinksByWeight(links: readonly WeightedLink[]): WeightedLink[] {
  return links.toSorted((a, b) => b.items.length - a.items.length || b.sourceCount - a.sourceCount);
}

/** Returns `links` with each concept named by its preferred label, if it has one. */
export function labelLinks(project: Project, links: readonly WeightedLink[]): WeightedLink[] {
  const getConcept = memoizeByText((key): LinkedConcept => (
    {
      key,
      name: getPreferredLabel(project.codebook.concepts.get(key)) ?? findCodeDisplayName(project, key) ??
        project.codebook.graph.getDisplayName(key),
    }
  ));
  return links.map((link) => ({ ...link, from: getConcept(link.from.key), to: getConcept(link.to.key) }));
}

/** Returns the distinct endpoints of `links`, in order of first use. */
export function getLinkedConcepts(links: readonly WeightedLink[]): LinkedConcept[] {
  return [...new Set(links.flatMap(({ from, to }) => [from, to]))];
}

/** Returns the declared name of the code `key`, or else the source text of its first use. */
export function findCodeDisplayName(project: Project, key: string): string | undefined {
  return project.codebook.concepts.get(key)?.name ?? getFirstUses(project).get(key)?.text;
}

const getFirstUses = memoize(({ annotationFiles }: Project) =>
  indexFirstByKey(annotationFiles.flatMap(getFirstUsesInFile))
);

const getFirstUsesInFile = memoize(({ items }: DataFile) => [
  ...indexFirstByKey(items.flatMap(({ resolved }) => resolved.uses)).values(),
]);

function indexFirstByKey(codes: readonly Code[]): Map<string, Code> {
  const firstByKey = new Map<string, Code>();
  for (const code of codes) if (!firstByKey.has(code.key)) firstByKey.set(code.key, code);
  return firstByKey;
}
