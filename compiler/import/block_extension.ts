/** The values that are added to a new or an existing block. */

import { collapseWhitespace } from "../base/strings.ts";
import { printField } from "../codegen/printer.ts";
import { getFieldIndentation } from "../codegen/scaffold.ts";
import type { Block } from "../model/block.ts";
import { type FieldSpec, findChoiceByText } from "../model/field_spec.ts";
import { isCodeName, isNumber } from "../syntax/names.ts";
import { ARROW } from "../syntax/values.ts";
import { createReplacement, insertLinesBelow, type TextEdit } from "../text/text_edit.ts";
import { toHeaderKey } from "./input_table.ts";
import { BlockBuilder } from "./project_builder.ts";
import type { FieldDefinition } from "./template_builder.ts";

export class BlockExtension extends BlockBuilder {
  /** The block in the project. Without it, this block is new. */
  existing?: Block;

  /** Returns the existing and the added values of `field`. A placeholder is not a value. */
  getTexts(field: FieldDefinition): string[] {
    const texts: string[] = [];
    for (const value of this.existing?.getValues(field.name) ?? []) {
      if (value.form !== "placeholder") texts.push(value.text);
    }
    for (const entry of this.entries) if (entry.field === field) texts.push(entry.text);
    return texts;
  }

  /** Returns the edits of an existing block. A value replaces the placeholder of its field, or follows the last field. */
  toEdits(): TextEdit[] {
    const block = this.existing!;
    const lastField = block.syntax.fields.at(-1);
    const indentation = getFieldIndentation(block, lastField);
    const endOffset = lastField ? block.offset + lastField.value.end : block.headerLocation.end;
    return this.entries.map(({ field: { name }, text }) => {
      const lines = printField({ name, text }).map((line) => line && indentation + line);
      const placeholder = block.getValues(name).find(({ form }) => form === "placeholder")?.syntax;
      if (!placeholder) return insertLinesBelow(block.file, endOffset, lines);
      const location = block.toLocation({ start: placeholder.name.start, end: placeholder.value.end });
      return createReplacement(location, lines.join(block.file.eol).trimStart());
    });
  }
}

/** Ignores whitespace, so that a value that was wrapped again is unchanged. */
export function isSameText(a: string, b: string): boolean {
  return a === b || collapseWhitespace(a).normalize() === collapseWhitespace(b).normalize();
}

/** Returns `text` as a valid value of `spec`, or `undefined` if it denotes none. */
export function toFieldValue(spec: FieldSpec | undefined, text: string): string | undefined {
  if (!spec || spec.form === "text") return text;
  if (spec.type === "SCALE") {
    const numberText = text.replace(/,(?=\d{1,2}$)/, ".");
    const { min = -Infinity, max = Infinity, isInteger = false } = spec.scale ?? {};
    const number = isNumber(numberText) ? Number(numberText) : NaN;
    if (number < min || number > max || Number.isNaN(number)) return undefined;
    return !isInteger ? numberText : Number.isInteger(number) ? String(number) : undefined;
  }
  if (spec.type === "ENUMERATED" || spec.type === "ORDERED") {
    const choice = findChoiceByText(spec, text) ??
      spec.values.find(({ key }) => toHeaderKey(key) === toHeaderKey(text));
    return choice && (spec.type === "ORDERED" ? String(choice.index) : choice.name.text);
  }
  const names = spec.type === "TOPIC" ? [text] : text.split(spec.type === "CODE" ? "," : ARROW);
  return names.every((name) => isCodeName(name.trim())) ? text : undefined;
}
