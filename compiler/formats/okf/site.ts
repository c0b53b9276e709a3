/**
 * An index of an OKF export: the path of each page, and the items and relations of each concept.
 *
 * @module
 */

import { appendToGroup, compareByCodePoint, EMPTY_ARRAY } from "../../base/collections.ts";
import type { Block } from "../../model/block.ts";
import type { Triple } from "../../model/chains.ts";
import { formatEntryTitle } from "../../model/citation.ts";
import { type CorpusItem, formatItemId, getCorpus, getCorpusChains } from "../../model/corpus.ts";
import type { FieldSpec } from "../../model/field_spec.ts";
import type { Project } from "../../model/project.ts";
import type { Scope } from "../../syntax/keywords.ts";
import { toCaselessKey, toExactKey } from "../../syntax/names.ts";
import type { LinkTarget } from "./page.ts";
import { createSlugGenerator } from "./slugs.ts";

export interface Topic extends LinkTarget {
  /** The concepts, sources or items that have the topic. */
  readonly members: LinkTarget[];
}

interface TopicField {
  readonly field: string;
  readonly directory: string;
  /** By exact key. */
  readonly topics: Map<string, Topic>;
}

interface SourceTarget extends LinkTarget {
  /** False if `title` is the source key, because the bibliography has no title. */
  readonly hasTitle: boolean;
}

/** One triple of an item's chain. */
export interface Relation {
  readonly entry: CorpusItem;
  readonly spec: FieldSpec;
  readonly triple: Triple;
}

export class Site {
  /** The concepts that have a page, which excludes aliases. */
  readonly concepts: readonly Block[];
  /** By code key: the concepts, their aliases, and then the undefined codes that items use. */
  readonly codes = new Map<string, LinkTarget>();
  readonly sources = new Map<Block, SourceTarget>();
  readonly topicFields: readonly TopicField[];
  readonly #items = new Map<string, CorpusItem[]>();
  readonly #relations = new Map<string, Relation[]>();

  constructor(readonly project: Project) {
    const { concepts, graph } = project.codebook;
    this.concepts = [...concepts.values()].filter(({ key }) => graph.resolveAlias(key) === key);
    for (const [{ key }, target] of assignPaths("/concepts", this.concepts, ({ name }) => name)) {
      this.codes.set(key, target);
    }
    for (const alias of graph.aliases.keys()) {
      this.codes.set(alias, this.codes.get(graph.resolveAlias(alias))!);
    }

    for (const [source, { path }] of assignPaths("/sources", project.sources.values(), ({ name }) => name)) {
      const entry = project.bibliography?.getEntry(source.key);
      const title = entry && formatEntryTitle(entry);
      this.sources.set(source, { path, title: title || `@${source.name}`, hasTitle: Boolean(title) });
    }

    const undefinedCodes = new Map<string, string>();
    for (const entry of getCorpus(project)) {
      for (const { key, text } of entry.item.resolved.uses) {
        if (!concepts.has(key) && !undefinedCodes.has(key)) undefinedCodes.set(key, text);
        const concept = graph.resolveAlias(key);
        if (this.getItems(concept).at(-1) !== entry) appendToGroup(this.#items, concept, entry);
      }
    }
    for (const [[key], target] of assignPaths("/codes", undefinedCodes, ([, text]) => text)) {
      this.codes.set(key, target);
    }

    for (const { entry, chain, triples } of getCorpusChains(project)) {
      for (const triple of triples) {
        const { key } = triple.from;
        appendToGroup(this.#relations, graph.resolveAlias(key), { entry, spec: chain.spec!, triple });
      }
    }
    const createFieldSlug = createSlugGenerator();
    this.topicFields = [...project.template.fields.values()].filter(({ type }) => type === "TOPIC")
      .map((spec) => this.#buildTopicField(spec, `/topics/${createFieldSlug(spec.name)}`));
  }

  /** The items that mention a code or an alias of it, in corpus order. */
  getItems(key: string): readonly CorpusItem[] {
    return this.#items.get(key) ?? EMPTY_ARRAY;
  }

  /** The triples that start at a code or an alias of it, in corpus order. */
  getRelations(key: string): readonly Relation[] {
    return this.#relations.get(key) ?? EMPTY_ARRAY;
  }

  getItemTarget(entry: CorpusItem): LinkTarget {
    return {
      path: `${this.sources.get(entry.source)!.path}#${formatItemAnchor(entry)}`,
      title: formatItemId(entry),
    };
  }

  #buildTopicField({ name, scope }: FieldSpec, directory: string): TopicField {
    const members = new Map<string, LinkTarget[]>();
    for (const [block, target] of this.#getBlockTargets(scope)) {
      const values = block.getValues(name).filter(({ form }) => form === "word");
      for (const topic of new Set(values.map(({ text }) => toExactKey(text)))) {
        appendToGroup(members, topic, target);
      }
    }
    const topics = new Map<string, Topic>();
    for (const [topic, target] of assignPaths(directory, members.keys(), (topic) => topic)) {
      topics.set(topic, { ...target, members: members.get(topic)! });
    }
    return { field: name, directory, topics };
  }

  #getBlockTargets(scope: Scope): Iterable<readonly [Block, LinkTarget]> {
    if (scope === "SOURCE") return this.sources;
    if (scope === "ITEM") {
      return getCorpus(this.project).map((entry) => [entry.item, this.getItemTarget(entry)]);
    }
    return this.concepts.map((concept) => [concept, this.codes.get(concept.key)!]);
  }
}

/** Percent-encodes the item ID for use in both a Markdown link and an HTML attribute. */
export function formatItemAnchor(entry: CorpusItem): string {
  return encodeURIComponent(formatItemId(entry)).replaceAll("(", "%28").replaceAll(")", "%29");
}

/** Numbers colliding slugs in the order of the case-folded names, so that a path does not depend on load order. */
function assignPaths<T>(
  directory: string,
  pages: Iterable<T>,
  getName: (page: T) => string,
): Map<T, LinkTarget> {
  const createSlug = createSlugGenerator();
  const sortedPages = [...pages].sort((a, b) =>
    compareByCodePoint(toCaselessKey(getName(a)), toCaselessKey(getName(b))) ||
    compareByCodePoint(getName(a), getName(b))
  );
  return new Map(sortedPages.map((page) => {
    const title = getName(page);
    return [page, { path: `${directory}/${createSlug(title)}.md`, title }];
  }));
}
