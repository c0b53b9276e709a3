/**
 * Reads the values of ENUMERATED, ORDERED and SCALE fields as numbers.
 *
 * @module
 */

import { EMPTY_ARRAY } from "../../base/collections.ts";
import type { Block } from "../../model/block.ts";
import { getBundleMembers, getBundleOccurrences } from "../../model/bundles.ts";
import { type FieldSpec, findChoiceByText } from "../../model/field_spec.ts";
import { resolveChoice } from "../../model/field_values.ts";
import type { Value } from "../../model/resolved_block.ts";
import type { Template } from "../../model/template.ts";
import { isNumber } from "../../syntax/names.ts";
import type { CodeNames } from "./code_names.ts";

export interface Rating {
  readonly spec: FieldSpec;
  /** The code or chain that it is bundled with, or "". */
  readonly bundle: string;
  /** Undefined if the field does not allow the value. */
  readonly value: number | undefined;
  /** For such a value, the offset of the field in its block. */
  readonly offset?: number;
}

export type RatingReader = (block: Block) => readonly Rating[];

export function isCodingField({ type }: FieldSpec): boolean {
  return type === "CODE" || type === "CHAIN";
}

export function isRatingField({ type }: FieldSpec): boolean {
  return type === "ENUMERATED" || type === "ORDERED" || type === "SCALE";
}

/** Reads the blocks of every project by one `template`, so that a label has the same number in all. */
export function createRatingReader(
  template: Template,
  names: CodeNames,
  coderField: string | undefined,
): RatingReader {
  const fields = template.definitions.filter((spec) => isRatingField(spec) && spec.name !== coderField)
    .map((spec) => ({
      spec,
      partner: findCodingPartner(spec, template),
      ratingsByText: new Map<string, readonly [Rating]>(),
    }));
  return ({ kind, values }) => {
    let ratings: readonly Rating[] = EMPTY_ARRAY;
    for (const { spec, partner, ratingsByText } of fields) {
      if (spec.scope !== kind) continue;
      if (partner) {
        for (const [value, coding] of getBundleOccurrences(values, [spec.name, partner])) {
          if (!value || !coding || value.form === "placeholder") continue;
          const parts = coding.form === "chain"
            ? names.getLinkNames(coding)
            : names.getCodeNames(coding).toSorted();
          ratings = ratings.concat(createRating(spec, value, parts.join(", ")));
        }
        continue;
      }
      for (const value of values) {
        if (value.name !== spec.name || value.form === "placeholder") continue;
        const { text } = value;
        let list = ratingsByText.get(text);
        if (!list) {
          list = [createRating(spec, value, "")];
          if (list[0].value !== undefined) ratingsByText.set(text, list);
        }
        ratings = ratings.length === 0 ? list : ratings.concat(list);
      }
    }
    return ratings;
  };
}

function createRating(spec: FieldSpec, value: Value, bundle: string): Rating {
  const number = toNumber(spec, value);
  return { spec, bundle, value: number, offset: number === undefined ? value.syntax.start : undefined };
}

/** Returns the CODE or CHAIN field that is bundled with the item field `spec`, whose values then describe its values. */
export function findCodingPartner({ name, scope }: FieldSpec, template: Template): string | undefined {
  return getBundleMembers(template, "ITEM").find((members) => scope === "ITEM" && members.includes(name))
    ?.find((member) => template.fields.has(member) && isCodingField(template.fields.get(member)!));
}

/** Returns a score, an ORDERED index or the position of a label. Undefined if `spec` does not allow `value`. */
function toNumber(spec: FieldSpec, value: Value): number | undefined {
  const { text } = value;
  if (spec.type === "SCALE") {
    const { min = -Infinity, max = Infinity } = spec.scale ?? {};
    return isNumber(text) && Number(text) >= min && Number(text) <= max ? Number(text) : undefined;
  }
  const choice = findChoiceByText(spec, text);
  if (spec.type === "ENUMERATED") return choice && spec.values.indexOf(choice);
  const label = choice ? undefined : resolveChoice(value)?.key;
  return (choice ?? spec.values.find(({ key }) => key === label))?.index;
}
