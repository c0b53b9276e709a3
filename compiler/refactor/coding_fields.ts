/**
 * The template fields that coding a passage writes, and the edits that declare those that are missing.
 *
 * @module
 */

import { RANGE_FIELD } from "../anchoring/anchors.ts";
import { SynesisError } from "../base/errors.ts";
import type { Language } from "../base/i18n.ts";
import {
  addOptionalClause,
  defineField,
  getRequiredFieldNames,
  RANGE_DESCRIPTION,
} from "../codegen/scaffold.ts";
import { getBundleMembers } from "../model/bundles.ts";
import type { FieldSpec } from "../model/field_spec.ts";
import type { Template } from "../model/template.ts";
import type { FieldType } from "../syntax/keywords.ts";
import type { TextEdit } from "../text/text_edit.ts";

export interface FieldDeclaration {
  readonly name: string;
  readonly type: FieldType;
  readonly properties?: readonly string[];
}

/** Prefers a required field, and then one with a built-in name. */
export function findItemField(template: Template, type: FieldType): FieldSpec | undefined {
  const { forbidden } = template.requirements.ITEM;
  const required = getRequiredFieldNames(template, "ITEM");
  const specs = template.getFields("ITEM").filter((spec) =>
    spec.type === type && !forbidden.includes(spec.name)
  );
  return specs.find(({ name }) => required.includes(name)) ?? specs.find(({ builtin }) => builtin) ??
    specs[0];
}

/** Returns the CODE field of items or, in a template that codes only with chains, the CHAIN field. */
export function findCodeField(template: Template): FieldSpec | undefined {
  return findItemField(template, "CODE") ?? findItemField(template, "CHAIN");
}

/** Returns the fields that `template` needs before a passage can be coded, each with an unused name. */
export function findMissingFields(template: Template): FieldDeclaration[] {
  const createDeclaration = (baseName: string, type: FieldType) => {
    let name = baseName;
    for (let suffix = 2; template.getField(name); suffix++) name = `${baseName}_${suffix}`;
    return { name, type };
  };
  return [
    ...findItemField(template, "QUOTATION") ? [] : [createDeclaration("quote", "QUOTATION")],
    ...findCodeField(template) ? [] : [createDeclaration("code", "CODE")],
  ];
}

/** Returns `names` and the other members of their bundles, in template order. */
export function expandBundles(template: Template, names: readonly string[]): string[] {
  const bundles = getBundleMembers(template, "ITEM").filter((members) =>
    members.some((name) => names.includes(name))
  );
  const expanded = new Set([...names, ...bundles.flat()]);
  return [...template.fields.keys()].filter((name) => expanded.has(name));
}

export function declareFields(template: Template, fields: readonly FieldDeclaration[]): TextEdit[] {
  return fields.length === 0 ? [] : [
    addOptionalClause(template, "ITEM", fields.map(({ name }) => name)),
    ...fields.map(({ name, type, properties }) => defineField(template, "ITEM", name, type, properties)),
  ];
}

/** Returns no edits if `template` has the `range` field. Throws if that name has another use. */
export function declareRangeField(template: Template, language: Language): TextEdit[] {
  const spec = template.getField(RANGE_FIELD);
  if (!spec) {
    return declareFields(template, [{
      name: RANGE_FIELD,
      type: "TEXT",
      properties: [`DESCRIPTION ${RANGE_DESCRIPTION[language]}`],
    }]);
  }
  if (
    spec.scope === "ITEM" && spec.type === "TEXT" && !template.requirements.ITEM.forbidden.includes(spec.name)
  ) return [];
  throw new SynesisError("refactoring-rejected", {
    en:
      `This passage occurs more than once, and the template's \`${RANGE_FIELD}\` is no TEXT field of items that could say which is meant. Select a longer passage.`,
    pt:
      `Este trecho ocorre mais de uma vez, e o \`${RANGE_FIELD}\` do template não é um campo TEXT de itens que possa indicar qual deles. Selecione um trecho mais longo.`,
  });
}
