/**
 * The view model of the report's sections. Codes, sources and links have numeric IDs, and element IDs contain only
 * those. A URL hash contains names; see `page/url_hash.ts`.
 *
 * @module
 */

import { type Attribute, type AttributeGroup, groupByAttribute } from "../../analysis/attributes.ts";
import { getConceptDisplayName, getSourceDisplayName } from "../../analysis/excerpts.ts";
import { computeCodeRows, type FrequencyRow } from "../../analysis/frequencies.ts";
import { getBundles, splitItem } from "../../analysis/pairing.ts";
import {
  computeWeightedLinks,
  labelLinks,
  sortLinksByWeight,
  type WeightedLink,
} from "../../analysis/relations.ts";
import { getSourceTexts, type SourceText } from "../../anchoring/source_text.ts";
import type { Language } from "../../base/i18n.ts";
import type { Block } from "../../model/block.ts";
import { getPreferredLabel } from "../../model/codebook.ts";
import { getItemId } from "../../model/corpus.ts";
import type { Project } from "../../model/project.ts";
import { REPORT_MESSAGES, type ReportMessages } from "./messages.ts";
import { formatUrlHash, type NamedFilter } from "./page/url_hash.ts";
import { selectSourceFields, type SourceFields } from "./source_fields.ts";

export interface ReportModel {
  readonly project: Project;
  readonly messages: ReportMessages;
  formatNumber(count: number): string;
  /** By key: the non-alias concepts in definition order, then the codes that have no ONTOLOGY block. */
  readonly codes: ReadonlyMap<string, ReportCode>;
  readonly frequencies: readonly FrequencyRow[];
  readonly sources: readonly Source[];
  readonly hasTexts: boolean;
  readonly sourceFields: SourceFields;
  readonly facets: readonly Facet[];
  /** Strongest first. Their concepts are named as in `codes`. */
  readonly links: readonly WeightedLink[];
  readonly namedFilters: readonly NamedFilter[];
}

export interface ReportCode {
  readonly id: number;
  /** Its preferred label, or else `identifier`. */
  readonly name: string;
  /** The code name as it appears in the project's files. */
  readonly identifier: string;
}

export interface Source {
  readonly key: string;
  readonly name: string;
  readonly citation: string;
  /** Its SOURCE block, or else its first item. */
  readonly block: Block;
  readonly items: readonly Block[];
  /** Empty unless the report is to hold the source texts. */
  readonly texts: readonly SourceText[];
}

/** A field of the sources that excerpts can be filtered by. */
export interface Facet extends Attribute {
  readonly groups: readonly AttributeGroup[];
}

export function buildReportModel(
  project: Project,
  language: Language,
  includeFields: readonly string[] = [],
  includesTexts = false,
): ReportModel {
  const { concepts, graph } = project.codebook;
  const messages = REPORT_MESSAGES[language];
  const frequencies = computeCodeRows(project, project.items);
  const keys = new Set([
    ...concepts.keys().map((key) => graph.resolveAlias(key)),
    ...graph.edges.flatMap(({ parent, child }) => [parent, child]),
    ...frequencies.map(({ keys }) => keys[0]),
  ]);
  const codes = new Map(Array.from(keys, (key, id): [string, ReportCode] => {
    const identifier = getConceptDisplayName(project, key);
    return [key, { id, identifier, name: getPreferredLabel(concepts.get(key)) ?? identifier }];
  }));
  const sourceFields = selectSourceFields(project, includeFields);
  const lists = {
    codes,
    sources: buildSources(project, sourceFields, includesTexts),
    facets: buildFacets(project, sourceFields),
    links: labelLinks(project, sortLinksByWeight(computeWeightedLinks(project))),
  };
  const hasTexts = lists.sources.some(({ texts }) => texts.length > 0);
  const itemIds = hasTexts ? project.items.map((item) => getItemId(project, item)) : [];
  return {
    project,
    hasTexts,
    messages,
    formatNumber: new Intl.NumberFormat(messages.locale).format,
    frequencies,
    sourceFields,
    ...lists,
    namedFilters: [...listNamedFilters(lists), { control: "item", parameter: "item", names: itemIds }],
  };
}

/** Returns the URL hash that displays the excerpts matching `filters`. */
export function formatExcerptsHref({ namedFilters }: ReportModel, filters: Record<string, number>): string {
  return formatUrlHash(namedFilters, Object.entries(filters));
}

function buildSources(project: Project, { formatCitation }: SourceFields, includesTexts: boolean): Source[] {
  const keys = new Set([...project.sources.keys(), ...project.items.map(({ key }) => key)]);
  return Array.from(keys, (key) => {
    const items = project.getSourceItems(key);
    const block = project.sources.get(key) ?? items[0];
    const texts = includesTexts ? getSourceTexts(project, key) : [];
    return {
      key,
      name: getSourceDisplayName(project, block),
      citation: formatCitation(key),
      block,
      items,
      texts,
    };
  });
}

const MAX_FACET_VALUE_COUNT = 60;
const MAX_FACET_VALUE_LENGTH = 80;

/** Returns the included fields whose values differ between sources and are suitable for a drop-down list. */
function buildFacets(project: Project, { columns }: SourceFields): Facet[] {
  const isLabel = (value: string) => value.length <= MAX_FACET_VALUE_LENGTH && !value.includes("\n");
  const firstItems = [...project.sources.keys()].flatMap((key) => project.getSourceItems(key)[0] ?? []);
  const sourceBundles = getBundles(project.template).filter(({ scope }) => scope === "SOURCE");
  const slices = firstItems.flatMap((item) => splitItem(project, item, sourceBundles));
  return columns.flatMap((attribute) => {
    if (!firstItems.every((item) => attribute.getValues(item).every(isLabel))) return [];
    const allGroups = groupByAttribute(attribute, slices);
    const groups = allGroups.filter(({ value }) => value !== undefined);
    return allGroups.length > 1 && groups.length <= MAX_FACET_VALUE_COUNT ? { ...attribute, groups } : [];
  });
}

/** Returns the excerpt filters that select from a list, with the names that represent their options in a URL hash. */
function listNamedFilters(
  { codes, sources, links, facets }: Pick<ReportModel, "codes" | "sources" | "links" | "facets">,
): NamedFilter[] {
  const getIdentifier = (key: string) => codes.get(key)!.identifier;
  const codeNames = Array.from(codes.values(), ({ identifier }) => quoteNumericName(identifier));
  const namesByControl = {
    code: codeNames,
    with: codeNames,
    source: sources.map(({ name }) => quoteNumericName(name)),
    link: links.map(({ from, relation, to }) =>
      `${getIdentifier(from.key)} ${relation} ${getIdentifier(to.key)}`
    ),
  };
  return [
    ...Object.entries(namesByControl).map(([control, names]) => ({ control, parameter: control, names })),
    ...facets.map(({ name, groups }, index) => (
      { control: `facet${index}`, parameter: `field.${name}`, names: groups.map(({ value }) => value!) }
    )),
  ];
}

/** Bookmarks from earlier versions contain list indexes, so a numeric name is quoted to distinguish it. */
function quoteNumericName(name: string): string {
  return /^"*\d+"*$/.test(name) ? `"${name}"` : name;
}
