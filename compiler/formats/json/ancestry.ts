/**
 * Ancestor lists, which the JSON format repeats for every concept that an item uses.
 *
 * @module
 */

import { SynesisError } from "../../base/errors.ts";
import type { Project } from "../../model/project.ts";

/** Child code key to parent code key. */
export type Hierarchy = ReadonlyMap<string, string>;

/** Slightly below the maximum length of a JavaScript string. */
const MAX_MEGABYTES = 500;
const OVERHEAD_BYTES_PER_NAME = 16;

/** A linked list of a concept and its ancestors, up to the first repeat. Only `toJSON()` materializes the names. */
export class Ancestry {
  /** Forms a circular list if the hierarchy has a cycle. */
  parent?: Ancestry;
  length = 1;
  /** Approximate serialized size in bytes. */
  size: number;

  constructor(private readonly name: string) {
    this.size = name.length + OVERHEAD_BYTES_PER_NAME;
  }

  toJSON(): string[] {
    const names = [this.name];
    for (let node = this.parent!; names.length < this.length; node = node.parent!) names.push(node.name);
    return names;
  }
}

/** Uses only parent chains. If a child has several parents, the last in load order is used. */
export function buildParentHierarchy({ codebook, template }: Project): Hierarchy {
  const hierarchy = new Map<string, string>();
  if (!template.fields.values().some(({ builtin }) => builtin === "parent")) return hierarchy;
  for (const concept of codebook.concepts.values()) {
    for (const { form, concepts } of concept.values) {
      if (form !== "parents") continue;
      for (let index = 1; index < concepts.length; index++) {
        hierarchy.set(concepts[index - 1].key, concepts[index].key);
      }
    }
  }
  return hierarchy;
}

/** Ancestries share their tails, so resolving all of them is linear in the concept count. */
export function createAncestryResolver(
  { codebook }: Project,
  hierarchy: Hierarchy,
): (key: string) => Ancestry {
  const cache = new Map<string, Ancestry>();
  return (start) => {
    const path: Ancestry[] = [];
    let key: string | undefined = start;
    for (; key !== undefined && !cache.has(key); key = hierarchy.get(key)) {
      path.push(new Ancestry(codebook.graph.getDisplayName(key)));
      cache.set(key, path.at(-1)!);
    }
    const end = key === undefined ? undefined : cache.get(key);
    path.forEach((node, index) => node.parent = path[index + 1] ?? end);

    const cycle = end && path.includes(end) ? path.splice(path.indexOf(end)) : [];
    const size = cycle.reduce((sum, node) => sum + node.size, 0);
    for (const node of cycle) Object.assign(node, { length: cycle.length, size });
    for (const node of path.reverse()) {
      node.length += node.parent?.length ?? 0;
      node.size += node.parent?.size ?? 0;
    }
    return cache.get(start)!;
  };
}

export function assertAncestrySizeLimit(size: number): void {
  const megabytes = Math.ceil(size / 1e6);
  if (megabytes <= MAX_MEGABYTES) return;
  throw new SynesisError("limit-exceeded", {
    en: `JSON repeats all the ancestors of a concept in each item that uses it, which here would take ` +
      `${megabytes} MB; the limit is ${MAX_MEGABYTES}. Export CSV, or declare the parents with \`ROLE HIERARCHY\`.`,
    pt: `O JSON repete todos os ancestrais de um conceito em cada item que o usa, o que aqui ocuparia ` +
      `${megabytes} MB; o limite é ${MAX_MEGABYTES}. Exporte em CSV ou declare os pais com \`ROLE HIERARCHY\`.`,
  });
}
