/**
 * Converts field values to scalars and to cell text.
 *
 * @module
 */

import { isNumber, toCaselessKey, toExactKey } from "../syntax/names.ts";
import { ARROW } from "../syntax/values.ts";
import type { Block } from "./block.ts";
import { getLabelTerms } from "./codebook.ts";
import { formatDataValues } from "./dataset.ts";
import { type Choice, findChoiceByText } from "./field_spec.ts";
import type { Project } from "./project.ts";
import type { Value } from "./resolved_block.ts";
import { getBuiltinField, isLabelRole } from "./roles.ts";

/** Returns the value's `VALUES` entry. Also accepts an ORDERED label, which is invalid but unambiguous. */
export function resolveChoice({ spec, form, content }: Value): Choice | undefined {
  if (form !== "word") return undefined;
  const choice = findChoiceByText(spec!, content.text);
  if (choice || spec!.type !== "ORDERED") return choice;
  return spec!.values.find(({ key }) => toCaselessKey(key) === toCaselessKey(content.text));
}

/** Returns a number for a numeric ORDERED or SCALE value, and the text of any other value. */
export function toScalarValue(value: Value): string | number {
  const { text } = value;
  const type = value.spec?.type;
  const index = type === "ORDERED" ? resolveChoice(value)?.index : undefined;
  if (index !== undefined) return index;
  const isNumeric = (type === "SCALE" || type === "ORDERED") && isNumber(text);
  return isNumeric && Number.isFinite(Number(text)) ? Number(text) : text;
}

/** Returns one string per code of a list, and a single string otherwise. Chain elements are joined by arrows. */
export function getValueTexts(value: Value): string[] {
  const { form, elements } = value;
  if (form === "text") return [value.text];
  const elementTexts = elements.map(({ text }) => text);
  if (form === "codes") return elementTexts;
  if (form === "chain" || form === "parents") return [elementTexts.join(` ${ARROW} `)];
  return [value.spec?.type === "ORDERED" ? String(toScalarValue(value)) : value.text];
}

/** Like `getValueTexts`, but returns one string per term of a `LABEL` field. */
export function getValueTerms(value: Value): string[] {
  const terms = getLabelTerms(value);
  return terms.length > 0 ? terms.map(({ text }) => toExactKey(text)) : getValueTexts(value);
}

export function getFieldCellText(block: Block, field: string): string {
  let cell = "";
  for (const value of block.values) if (value.name === field) cell = appendCellText(cell, block, value);
  return cell;
}

/** `cell` is the text of the preceding values of the same field in `block`. */
export function appendCellText(cell: string, block: Block, value: Value): string {
  const text = isVerbatimInCell(block, value) ? value.text : getValueTerms(value).join(";");
  return cell === "" ? text : cell + (value.spec?.role === "NOTE DEFINITION" ? "\n\n" : ";") + text;
}

/** Labels are split into terms, and a source's code list is split only if its field is `code` or `codes`. */
function isVerbatimInCell({ kind }: Block, { form, spec }: Value): boolean {
  if (form === "text") return !isLabelRole(spec?.role);
  if (form === "parents") return spec!.type !== "CHAIN";
  return form === "codes" && kind === "SOURCE" && getBuiltinField(spec!.name) !== "code";
}

/** Returns the inline value of `field` in `source`, or else its bibliography or dataset value. */
export function getSourceCellText(project: Project, source: Block, field: string): string {
  const spec = project.template.fields.get(field);
  const externalValue = spec && project.getExternalValue(source.key, spec);
  return getFieldCellText(source, field) ||
    (externalValue === undefined ? "" : formatDataValues(externalValue).join(";"));
}

/** Returns the first `count` code points of `text`, so that no surrogate pair is split. */
export function takeCodePoints(text: string, count: number): string {
  return text[Symbol.iterator]().take(count).toArray().join("");
}
