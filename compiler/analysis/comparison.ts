/**
 * Comparison terms such as `field = value`. An item matches if any of its values matches.
 *
 * @module
 */

import { quoteList, quoteText } from "../base/i18n.ts";
import { memoizeByText } from "../base/memo.ts";
import { findClosestName, formatOptionalSuggestion } from "../base/suggest.ts";
import type { Block } from "../model/block.ts";
import type { Project } from "../model/project.ts";
import { isNumber, toCodeKey } from "../syntax/names.ts";
import type { Comparator } from "../syntax/query.ts";
import type { SpannedText } from "../text/span.ts";
import { type Attribute, toComparisonKey } from "./attributes.ts";
import { QueryError } from "./query_error.ts";
import { createPhrasePredicate, resolveConceptKey } from "./query_names.ts";

type TextPredicate = (text: string) => boolean;

export function createComparisonPredicate(
  project: Project,
  attribute: Attribute,
  comparator: Comparator,
  value: SpannedText,
): (item: Block) => boolean {
  const matchesText = memoizeByText(
    comparator === "~"
      ? createPhrasePredicate(value)
      : comparator === "="
      ? createEqualityPredicate(project, attribute, value)
      : createOrderPredicate(project, attribute, comparator, value),
  );
  return (item) => attribute.getValues(item).some(matchesText);
}

function createEqualityPredicate(project: Project, attribute: Attribute, value: SpannedText): TextPredicate {
  if (attribute.spec?.type === "CODE") {
    const concept = resolveConceptKey(project, value);
    return (text) => project.codebook.graph.resolveAlias(toCodeKey(text)) === concept;
  }
  const key = toComparisonKey(resolveValue(project, attribute, value));
  return (text) => toComparisonKey(text) === key;
}

const ORDER_PREDICATES = {
  "<": (order: number) => order < 0,
  "<=": (order: number) => order <= 0,
  ">": (order: number) => order > 0,
  ">=": (order: number) => order >= 0,
};

const DATE_PREFIX = /^\d{4}(-\d\d){0,2}$/;

export function createOrderPredicate(
  project: Project,
  attribute: Attribute,
  operator: keyof typeof ORDER_PREDICATES,
  value: SpannedText,
): TextPredicate {
  const { name, spec } = attribute;
  const matchesOrder = ORDER_PREDICATES[operator];
  if (spec?.type === "DATE" && DATE_PREFIX.test(value.text)) {
    return (text) => {
      const prefix = text.slice(0, value.text.length);
      return DATE_PREFIX.test(text.slice(0, 4)) &&
        matchesOrder(Number(prefix > value.text) - Number(prefix < value.text));
    };
  }
  const getRank = (text: string) =>
    spec?.values.find(({ key }) => toComparisonKey(key) === toComparisonKey(text))?.index ??
      (isNumber(text) ? Number(text) : NaN);
  const isLabel = spec?.type === "ORDERED" && !isNumber(value.text);
  const limit = getRank(isLabel ? resolveValue(project, attribute, value) : value.text);
  const hasOrder = spec?.type === "ORDERED" || spec?.type === "SCALE" ||
    project.items.some((item) => attribute.getValues(item).some(isNumber));
  if (hasOrder && !Number.isNaN(limit)) return (text) => matchesOrder(getRank(text) - limit);
  throw new QueryError(value, {
    en: `${quoteText(name)} cannot be put in order against ${quoteText(value.text)}`,
    pt: `Não há ordem entre ${quoteText(name)} e ${quoteText(value.text)}`,
  }, {
    en: `\`${operator}\` takes a number, an ORDERED label or a date such as 2024-06-30`,
    pt: `\`${operator}\` aceita um número, um rótulo ORDERED ou uma data como 2024-06-30`,
  });
}

/** Returns the text of `value`, or the label for an ORDERED index. Throws a `QueryError` if the value is unknown. */
function resolveValue(project: Project, { name, spec, getValues }: Attribute, value: SpannedText): string {
  const key = toComparisonKey(value.text);
  const choices = spec?.values ?? [];
  const choice = choices.find(({ index }) => spec?.type === "ORDERED" && String(index) === key) ??
    choices.find((choice) => toComparisonKey(choice.key) === key);
  if (choice) return choice.name.text;
  if (spec?.type === "SCALE" && isNumber(key)) return key;

  const knownValues = new Set(choices.map((choice) => choice.key));
  for (const item of project.items) for (const text of getValues(item)) knownValues.add(text);
  for (const concept of spec?.scope === "ONTOLOGY" ? project.codebook.blocks : []) {
    for (const { content } of concept.getValues(name)) knownValues.add(content.text);
  }
  if (knownValues.values().some((text) => toComparisonKey(text) === key)) return value.text;

  const labels = quoteList(choices.map((choice) => choice.key));
  const substringQuery = quoteText(`${name} ~ "${value.text}"`);
  throw new QueryError(
    value,
    {
      en: `The field ${quoteText(name)} has no value ${quoteText(value.text)}`,
      pt: `O campo ${quoteText(name)} não tem o valor ${quoteText(value.text)}`,
    },
    formatOptionalSuggestion(findClosestName(value.text, knownValues)) ??
      (labels
        ? { en: `its values are ${labels}`, pt: `seus valores são ${labels}` }
        : { en: `${substringQuery} looks for a part of it`, pt: `${substringQuery} procura uma parte dele` }),
  );
}
