/**
 * The JSON data that the page script uses to filter and render excerpts. All other content is pre-rendered.
 *
 * @module
 */

import { getItemConceptKeys, getValueLabels, reflowText } from "../../analysis/excerpts.ts";
import { getBundles, splitItem } from "../../analysis/pairing.ts";
import { computeWeightedLinks } from "../../analysis/relations.ts";
import { getAnchors } from "../../anchoring/anchors.ts";
import type { Block } from "../../model/block.ts";
import { IMPLICIT } from "../../model/chains.ts";
import { getPreferredLabel } from "../../model/codebook.ts";
import { getExcerptText } from "../../model/project.ts";
import { type Code, isConceptUse, type Value } from "../../model/resolved_block.ts";
import { isLocalPath } from "./local_paths.ts";
import type { ReportMessages } from "./messages.ts";
import { isolateDirection } from "./page/dom.ts";
import type { NamedFilter } from "./page/url_hash.ts";
import type { ReportModel } from "./view_model.ts";

/** An item field other than the excerpt. `occurrence` indexes the excerpt's occurrences, if the bundle repeats. */
export type Note = readonly [field: number, text: string, occurrence?: number];

/** The codes and links of one occurrence of a repeated bundle, and its text if the excerpt field is a member. */
export type Occurrence = readonly [codes: readonly number[], links: readonly number[], text?: string];

export type Excerpt = readonly [
  source: number,
  text: string,
  codes: readonly number[],
  notes: readonly Note[],
  occurrences?: readonly Occurrence[],
];

export interface PageData {
  readonly messages: ReportMessages["page"];
  readonly codes: readonly {
    readonly name: string;
    readonly identifier: string;
    readonly children: readonly number[];
  }[];
  readonly sources: readonly { readonly name: string; readonly citation: string }[];
  /**
   * For each facet and each of its values, the sources that have it. A source with a repeated bundle has one number
   * for each slice: its id plus a multiple of the source count.
   */
  readonly facets: readonly (readonly (readonly number[])[])[];
  readonly links: readonly { readonly label: string; readonly excerpts: readonly number[] }[];
  readonly fields: readonly { readonly name: string; readonly displayStyle: "text" | "coding" | "tag" }[];
  readonly excerpts: readonly Excerpt[];
  /** The excerpts that are marked in a text. Absent if the report holds no text. */
  readonly anchoredExcerpts?: readonly number[];
  readonly namedFilters: readonly NamedFilter[];
}

export function formatLinkLabel({ from, relation, to }: ReportModel["links"][number]): string {
  return (relation === IMPLICIT ? [from.name, to.name] : [from.name, relation, to.name]).map(isolateDirection)
    .join(" → ");
}

export function buildPageData(
  { project, messages, codes, sources, facets, links, namedFilters, hasTexts }: ReportModel,
): PageData {
  const { concepts, graph } = project.codebook;
  const getCodeId = (key: string) => codes.get(key)!.id;
  const sourceIds = new Map(sources.map(({ key }, id) => [key, id]));
  const itemIds = new Map(project.items.map((item, id) => [item, id]));
  const bundledFields = new Set(project.template.requirements.ITEM.bundles.flatMap(({ members }) => members));
  const fields = new Map<string, { id: number } & PageData["fields"][number]>();

  const itemBundles = getBundles(project.template).filter(({ scope }) => scope === "ITEM");
  const getLinkKey = ({ from, relation, to }: ReportModel["links"][number]) =>
    `${from.key}\n${relation}\n${to.key}`;
  const linkIds = new Map(links.map((link, id) => [getLinkKey(link), id]));
  const sliceIds = new Map<Block, number>();
  const sliceCounts = sources.map(() => 0);
  const getSliceId = (slice: Block) => {
    const sourceId = sourceIds.get(slice.key)!;
    if (!sliceIds.has(slice)) sliceIds.set(slice, sourceId + sources.length * sliceCounts[sourceId]++);
    return sliceIds.get(slice)!;
  };

  const buildNote = (value: Value): [field: number, text: string] => {
    const { name, form } = value;
    if (!fields.has(name)) fields.set(name, { id: fields.size, name, displayStyle: getDisplayStyle(value) });
    const formatElement = (element: Code) => {
      const concept = value.concepts.includes(element)
        ? concepts.get(graph.resolveAlias(element.key))
        : undefined;
      return getPreferredLabel(concept) ?? element.text;
    };
    const text = form === "chain" || form === "codes"
      ? value.elements.map(formatElement).map(isolateDirection).join(form === "chain" ? " → " : ", ")
      : getValueLabels(value).join(", ");
    return [fields.get(name)!.id, reflowText(text)];
  };

  const excerpts = project.items.map((item): Excerpt => {
    const text = getExcerptText(item);
    const excerptField = findExcerptField(item, text);
    // Codes are listed separately, but a bundled code is also a note, since it identifies the next note's subject.
    const isNote = (value: Value) =>
      value.name !== excerptField && value.spec?.scope !== "SOURCE" && !isLocalPath(value.content.text) &&
      (value.form !== "codes" || bundledFields.has(value.name) || !isConceptUse("ITEM", value));
    const repeatedSlices = itemBundles.flatMap((bundle) => {
      const slices = splitItem(project, item, [bundle]);
      return slices.length > 1 ? slices.map((slice) => ({ slice, members: bundle.members })) : [];
    });
    const isRepeated = ({ name }: Value) => repeatedSlices.some(({ members }) => members.includes(name));
    const notes: Note[] = item.values.filter((value) => isNote(value) && !isRepeated(value)).map(buildNote);
    const occurrences = repeatedSlices.map(({ slice, members }, index): Occurrence => {
      for (const value of slice.values) {
        if (isNote(value) && members.includes(value.name)) notes.push([...buildNote(value), index]);
      }
      const codesAndLinks = [
        getItemConceptKeys(project, slice).map(getCodeId),
        computeWeightedLinks(project, [slice]).map((link) => linkIds.get(getLinkKey(link))!),
      ] as const;
      return members.includes(excerptField!)
        ? [...codesAndLinks, reflowText(getExcerptText(slice))]
        : codesAndLinks;
    });
    const excerpt = [
      sourceIds.get(item.key)!,
      reflowText(text),
      getItemConceptKeys(project, item).map(getCodeId),
      notes,
    ] as const;
    return occurrences.length > 0 ? [...excerpt, occurrences] : excerpt;
  });

  return {
    messages: messages.page,
    codes: Array.from(codes, ([key, { name, identifier }]) => (
      { name, identifier, children: graph.getChildEdges(key).map(({ child }) => getCodeId(child)) }
    )),
    sources: sources.map(({ name, citation }) => ({ name, citation })),
    facets: facets.map(({ groups }) => groups.map(({ items }) => items.map(getSliceId))),
    links: links.map((link) => ({
      label: formatLinkLabel(link),
      excerpts: link.items.map((item) => itemIds.get(item)!),
    })),
    fields: Array.from(fields.values(), ({ name, displayStyle }) => ({ name, displayStyle })),
    excerpts,
    ...hasTexts &&
      {
        anchoredExcerpts: sources.flatMap(({ key }) =>
          getAnchors(project, key).map(({ item }) => itemIds.get(item)!)
        ),
      },
    namedFilters,
  };
}

function getDisplayStyle({ form, spec }: Value): PageData["fields"][number]["displayStyle"] {
  if (form === "word" || spec?.type === "DATE") return "tag";
  return form === "chain" || form === "codes" ? "coding" : "text";
}

function findExcerptField(item: Block, excerpt: string): string | undefined {
  const joinFieldText = (field: string) =>
    item.getValues(field).map(({ content }) => content.text).join("\n");
  return item.values.find(({ name, content }) =>
    excerpt.startsWith(content.text) && joinFieldText(name) === excerpt
  )
    ?.name;
}
