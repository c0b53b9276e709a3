/**
 * The pages of concepts, undefined codes and topics.
 *
 * @module
 */

import { computeCodeFrequencies } from "../../analysis/code_frequency.ts";
import { compareByCodePoint } from "../../base/collections.ts";
import type { Block } from "../../model/block.ts";
import type { Triple } from "../../model/chains.ts";
import { getConceptDefinition, getTopicValues } from "../../model/codebook.ts";
import { formatItemId } from "../../model/corpus.ts";
import type { FieldSpec } from "../../model/field_spec.ts";
import { toExactKey } from "../../syntax/names.ts";
import { buildFieldData, buildFieldTriples, formatFieldEntries } from "./fields.ts";
import {
  escapeInline,
  formatLink,
  formatLinkList,
  formatList,
  formatSection,
  omitIfEmpty,
  type Page,
} from "./page.ts";
import type { Site, Topic } from "./site.ts";

const MAX_ITEM_LINK_COUNT = 50;

const sentenceSegmenter = new Intl.Segmenter("en", { granularity: "sentence" });

export function buildConceptPages(site: Site): Page[] {
  return site.concepts.map((concept) => buildConceptPage(concept, site));
}

function buildConceptPage(concept: Block, site: Site): Page {
  const { key } = concept;
  const { graph } = site.project.codebook;
  const definition = getConceptDefinition(concept);
  const aliases = graph.getAliases(key).map((alias) => graph.getDisplayName(alias));
  const formatCodeLinks = (keys: readonly string[]) =>
    formatLinkList(keys.flatMap((other) => site.codes.get(other) ?? []));
  return {
    ...site.codes.get(key)!,
    type: "Concept",
    frontMatter: {
      description: definition && getFirstSentence(definition),
      tags: omitIfEmpty([
        ...new Set(
          getTopicValues(concept).sort((a, b) => a.spec!.node.start - b.spec!.node.start).map(({ content }) =>
            content.text
          ),
        ),
      ]),
      status: graph.aliases.has(key) ? "deprecated" : "stable",
      sources: buildSourceReferences(key, site),
      synesis: {
        fields: Object.fromEntries(buildFieldData(concept)),
        frequency: computeCodeFrequencies(site.project).get(key)?.conceptCount ?? 0,
        aliases: omitIfEmpty(aliases),
        relations: omitIfEmpty([...buildItemRelations(key, site), ...buildOwnRelations(concept)]),
      },
    },
    body: [
      formatList(formatFieldEntries(concept, site)),
      formatSection("Narrower concepts", formatCodeLinks(graph.getChildEdges(key).map(({ child }) => child))),
      formatSection("Aliases", formatList(aliases.map(escapeInline))),
      formatSection("Relations", formatRelationList(key, site)),
      formatSection("Items", formatItemList(key, site)),
    ],
  };
}

export function buildCodePages(site: Site): Page[] {
  const { project } = site;
  return [...site.codes].filter(([key]) => !project.codebook.concepts.has(key)).map(([key, target]) => ({
    ...target,
    type: "Code",
    frontMatter: {
      description: "A code that items use and that the ontology does not define.",
      status: "draft",
      sources: buildSourceReferences(key, site),
      synesis: { frequency: computeCodeFrequencies(project).get(key)?.conceptCount ?? 0 },
    },
    body: [formatSection("Items", formatItemList(key, site))],
  }));
}

export function buildTopicPage(field: string, { path, title, members }: Topic): Page {
  return { path, title, type: field, frontMatter: {}, body: [formatLinkList(members)] };
}

function getFirstSentence(text: string): string {
  const [paragraph] = text.split("\n\n", 1);
  return sentenceSegmenter.segment(paragraph.replaceAll("\n", " ")).containing(0)!.segment.trim();
}

function buildSourceReferences(key: string, site: Site) {
  const sources = [...new Set(site.getItems(key).map(({ source }) => source))];
  return omitIfEmpty(
    sources.sort((a, b) => compareByCodePoint(a.key, b.key)).map((source) => {
      const { path, title, hasTitle } = site.sources.get(source)!;
      return { id: source.key, resource: path, title: hasTitle ? title : undefined };
    }),
  );
}

function buildItemRelations(key: string, site: Site) {
  const relations = site.getRelations(key).toSorted((a, b) =>
    compareByCodePoint(a.entry.source.key, b.entry.source.key)
  );
  return relations.map(({ entry, spec, triple }) => ({
    ...describeTriple(spec, triple),
    item: formatItemId(entry),
  }));
}

/** Returns the triples of the chains in the fields of `concept`. */
function buildOwnRelations(concept: Block) {
  return concept.values.flatMap((value) =>
    buildFieldTriples(value).map((triple) => ({
      ...describeTriple(value.spec!, triple),
      from: triple.from.text,
    }))
  );
}

function describeTriple({ name, relations }: FieldSpec, { relation, to }: Triple) {
  return { field: name, relation: relations.size > 0 ? relation : "", target: to.text };
}

/** Lists the distinct triples that start at `key`, the most frequent first. */
function formatRelationList(key: string, site: Site): string {
  const groups = Map.groupBy(
    site.getRelations(key),
    ({ triple: { relation, to } }) =>
      `${escapeInline(toExactKey(relation))} → ${formatLink(site.codes.get(to.key)!)}`,
  );
  return formatList(
    [...groups].sort(([, a], [, b]) => b.length - a.length).map(([text, { length }]) =>
      `${text} (${length})`
    ),
  );
}

function formatItemList(key: string, site: Site): string {
  const items = site.getItems(key);
  const links = formatLinkList(items.slice(0, MAX_ITEM_LINK_COUNT).map((entry) => site.getItemTarget(entry)));
  return items.length > MAX_ITEM_LINK_COUNT
    ? `${links}\n\nThese are the first ${MAX_ITEM_LINK_COUNT} of ${items.length}.`
    : links;
}
