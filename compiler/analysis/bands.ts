/**
 * Groupings such as `age:40,60`, which divide the values of an ordered field into bands.
 *
 * @module
 */

import { quoteText } from "../base/i18n.ts";
import { memoizeByText } from "../base/memo.ts";
import type { Project } from "../model/project.ts";
import { parseGrouping } from "../syntax/query.ts";
import { type Attribute, resolveAttribute } from "./attributes.ts";
import { createOrderPredicate } from "./comparison.ts";
import { QueryError } from "./query_error.ts";

/**
 * Resolves `FIELD` or `FIELD:LIMIT,...`. A limit belongs to the band above it. A value that cannot be compared with
 * the limits, such as `unknown`, remains a group of its own.
 */
export function resolveGrouping(project: Project, text: string): Attribute {
  const { field, limits } = parseGrouping(text);
  const attribute = resolveAttribute(project, field);
  if (limits.length === 0) return attribute;

  const isBelow = limits.map((limit) => createOrderPredicate(project, attribute, "<", limit));
  const isInLastBand = createOrderPredicate(project, attribute, ">=", limits.at(-1)!);
  limits.slice(1).forEach((limit, index) => {
    if (isBelow[index + 1](limits[index].text)) return;
    const [current, previous] = [quoteText(limit.text), quoteText(limits[index].text)];
    throw new QueryError(limit, {
      en: `The band limit ${current} is not above ${previous}`,
      pt: `O limite de faixa ${current} não é maior que ${previous}`,
    }, { en: "list the limits in ascending order", pt: "liste os limites em ordem crescente" });
  });
  const labels = limits.map(({ text }, index) => `${index > 0 ? `${limits[index - 1].text}–` : ""}<${text}`)
    .concat(`≥${limits.at(-1)!.text}`);
  const getBandLabel = memoizeByText((value) =>
    isInLastBand(value) ? labels.at(-1)! : labels[isBelow.findIndex((test) => test(value))] ?? value
  );
  return {
    ...attribute,
    valueOrder: labels,
    getValues: (item) => attribute.getValues(item).map(getBandLabel),
  };
}
