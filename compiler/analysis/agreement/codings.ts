/**
 * Assigns items to coders, and reads the decisions that each holds.
 *
 * @module
 */

import { RANGE_FIELD } from "../../anchoring/anchors.ts";
import { EMPTY_ARRAY } from "../../base/collections.ts";
import { SynesisError } from "../../base/errors.ts";
import { quoteList, quoteText } from "../../base/i18n.ts";
import { memoizeByText } from "../../base/memo.ts";
import type { Block } from "../../model/block.ts";
import type { Project } from "../../model/project.ts";
import type { Template } from "../../model/template.ts";
import { type Attribute, groupByAttribute, resolveAttribute, toComparisonKey } from "../attributes.ts";
import { withExpression } from "../query_error.ts";
import { CODER_FIELD, getExcerptFieldNames, getExcerptValues, joinExcerptValues } from "./excerpt_text.ts";
import { CodeNames } from "./code_names.ts";
import {
  createRatingReader,
  isCodingField,
  isRatingField,
  type Rating,
  type RatingReader,
} from "./rating_values.ts";

/** A project, or the part of one that a path selects. */
export interface AgreementInput {
  readonly name: string;
  readonly project: Project;
  readonly items: readonly Block[];
}

/** One item of one coder. */
export interface Coding {
  readonly item: Block;
  readonly project: Project;
  /** The index of the coder. */
  readonly coder: number;
  /** The index in load order. */
  readonly position: number;
  /** The fields that may hold the excerpt. */
  readonly excerptFields: readonly string[];
  readonly text: string;
  /** Distinct display names, with aliases resolved. */
  readonly codes: readonly string[];
  readonly links: readonly string[];
  readonly ratings: readonly Rating[];
  /** Whether the item is yet to be coded. */
  readonly isPending: boolean;
}

export interface CodingSet {
  readonly coders: readonly string[];
  readonly codings: readonly Coding[];
  /** The name of the field that identifies the coder. */
  readonly coderField: string | undefined;
  /** The number of items with no value of `coderField`, or with several. They belong to no coder. */
  readonly unassignedCount: number;
  readonly names: CodeNames;
  readonly readRatings: RatingReader;
}

/** Each pair of coders is counted, so a field with more values is assumed not to name coders. */
const MAX_CODER_COUNT = 100;

/** Each input is a coder, unless `by` names the field whose values are. */
export function collectCodings(inputs: readonly AgreementInput[], by: string | undefined): CodingSet {
  const projects = [...new Set(inputs.map(({ project }) => project))];
  const names = new CodeNames(projects);
  const attributes = by === undefined ? undefined : resolveCoderAttributes(inputs, by);
  if (!attributes) inputs.forEach(assertSingleCoding);
  const coderField = attributes?.[0].name;
  const coders = attributes ? findCoders(inputs, attributes) : inputs.map(({ name }) => name);
  const indexByKey = new Map(coders.map((name, index) => [toComparisonKey(name), index]));
  const getCoderIndex = memoizeByText((name) => indexByKey.get(toComparisonKey(name))!);
  const isCodingRequired = projects.some(({ template }) => requiresCoding(template, coderField));
  const readRatings = createRatingReader(projects[0].template, names, coderField);

  // An item is resolved again on each later access, so this is the only pass over the values.
  const codings: Coding[] = [];
  let unassignedCount = 0;
  inputs.forEach(({ project, items }, inputIndex) => {
    const excerptFields = getExcerptFieldNames(project.template, coderField);
    const neutralFields = new Set([...excerptFields, RANGE_FIELD, coderField ?? CODER_FIELD]);
    for (const item of items) {
      const indices = attributes?.[inputIndex].getValues(item).map(getCoderIndex);
      const coder = indices ? indices[0] : inputIndex;
      if (coder === undefined || indices?.some((index) => index !== coder)) {
        unassignedCount++;
        continue;
      }
      let [codes, links]: (readonly string[])[] = [EMPTY_ARRAY, EMPTY_ARRAY];
      let [isBlank, hasPlaceholder] = [true, false];
      for (const value of item.values) {
        if (neutralFields.has(value.name)) continue;
        isBlank = false;
        if (value.spec?.scope !== "ITEM" || !isCodingField(value.spec)) continue;
        hasPlaceholder ||= value.form === "placeholder";
        codes = mergeDistinct(codes, names.getCodeNames(value));
        if (value.form === "chain") links = mergeDistinct(links, names.getLinkNames(value));
      }
      const isPending = hasPlaceholder || (isBlank && isCodingRequired);
      const text = joinExcerptValues(getExcerptValues(item, excerptFields));
      codings.push({
        item,
        project,
        coder,
        position: codings.length,
        excerptFields,
        text,
        codes,
        links,
        ratings: readRatings(item),
        isPending,
      });
    }
  });
  return { coders, codings, coderField, unassignedCount, names, readRatings };
}

/** Among several inputs, one in which no item has a value of `by`, such as a blind copy, is a coder of its own. */
function resolveCoderAttributes(inputs: readonly AgreementInput[], by: string): Attribute[] {
  const resolveField = (project: Project) =>
    withExpression(by, (text) => resolveAttribute(project, { text, start: 0, end: text.length }));
  const owner = inputs.find(({ project }) => project.template.getField(by)) ?? inputs[0];
  const attribute = resolveField(owner.project);
  return inputs.map(({ name, project, items }) => {
    const own = project.template.getField(attribute.name) ? resolveField(project) : attribute;
    const isNamed = inputs.length === 1 || items.some((item) => own.getValues(item).length > 0);
    return isNamed ? own : { name: own.name, getValues: () => [name] };
  });
}

/** Rejects an input in which several coders coded one source, since their union is nobody's coding. */
function assertSingleCoding({ name, project, items }: AgreementInput): void {
  if (!project.template.getField(CODER_FIELD)) return;
  const codersBySource = new Map<string, string>();
  for (const item of items) {
    const coder = item.getValues(CODER_FIELD).at(0)?.text;
    if (coder === undefined) continue;
    const other = codersBySource.get(item.key) ?? coder;
    codersBySource.set(item.key, coder);
    if (toComparisonKey(other) === toComparisonKey(coder)) continue;
    const [input, source, coders] = [quoteText(name), quoteText(`@${item.name}`), quoteList([other, coder])];
    throw new SynesisError("invalid-argument", (formatOption) => ({
      en: `In ${input}, ${source} has several coders (${coders}). Add \`${
        formatOption("by")
      } ${CODER_FIELD}\` to keep them apart`,
      pt: `Em ${input}, ${source} tem vários codificadores (${coders}). Use \`${
        formatOption("by")
      } ${CODER_FIELD}\` para separá-los`,
    }));
  }
}

/** If so, an item that has only its excerpt is unfinished. Otherwise it states that no code applies. */
function requiresCoding(
  { requirements: { ITEM }, fields }: Template,
  coderField: string | undefined,
): boolean {
  return [...ITEM.required, ...ITEM.bundles.flatMap(({ required, members }) => required ? members : [])]
    .flatMap((name) => name === coderField ? [] : fields.get(name) ?? [])
    .some((spec) => isCodingField(spec) || isRatingField(spec));
}

function findCoders(inputs: readonly AgreementInput[], attributes: readonly Attribute[]): string[] {
  const names = inputs.flatMap(({ items }, index) =>
    groupByAttribute(attributes[index], items).flatMap(({ value }) => value ?? [])
  );
  const coders = Array.from(Map.groupBy(names, toComparisonKey).values(), ([name]) => name);
  if (coders.length >= 2 && coders.length <= MAX_CODER_COUNT) return coders;
  const [field, values] = [quoteText(attributes[0].name), coders.length > 0 ? `: ${quoteList(coders)}` : ""];
  throw new SynesisError("invalid-argument", {
    en: `Agreement needs from 2 to ${MAX_CODER_COUNT} coders, and ${field} names ${coders.length}${values}`,
    pt:
      `A concordância exige de 2 a ${MAX_CODER_COUNT} codificadores, e ${field} indica ${coders.length}${values}`,
  });
}

function mergeDistinct(first: readonly string[], second: readonly string[]): readonly string[] {
  if (second.length === 0) return first;
  return first.length === 0 && second.length === 1 ? second : [...new Set([...first, ...second])];
}
