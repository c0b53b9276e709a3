/**
 * Encodes Synesis fields in a REFI-QDA `Description`, the only free-text element of a code or a selection.
 *
 * Each field is a line `name: value`, in source order, with continuation lines indented. Users edit descriptions
 * in other tools, so any other line is preserved as free text.
 *
 * @module
 */

import { normalizeLineEndings } from "../base/strings.ts";
import type { Value } from "../model/resolved_block.ts";
import { isItemLabel } from "../syntax/names.ts";
import { INDENT } from "../text/text_edit.ts";

export interface FieldLine {
  /** Absent for free text. */
  name?: string;
  text: string;
}

export function toFieldLine({ name, text }: Value): FieldLine {
  return { name, text };
}

export function formatFieldLines(fields: FieldLine[]): string {
  return fields
    .map(({ name, text }) => name === undefined ? text : `${name}: ${text.replaceAll("\n", `\n${INDENT}`)}`)
    .join("\n");
}

export function parseFieldLines(description: string, isField: (name: string) => boolean): FieldLine[] {
  const fields: FieldLine[] = [];
  for (const line of normalizeLineEndings(description).split("\n")) {
    const [, name, text] = /^([^\s:]+): (.*)$/s.exec(line) ?? [];
    const previousField = fields.at(-1);
    if (name && isField(name)) fields.push({ name, text });
    else if (previousField && (previousField.name === undefined || !/^\S/.test(line))) {
      previousField.text += `\n${line.trim()}`;
    } else fields.push({ text: line });
  }
  return fields.map((field) => ({ ...field, text: field.text.trim() })).filter(({ text }) => text !== "");
}

/** No field name starts with `@`, and continuation lines are indented, so a field cannot match. */
const LABEL_LINE = /(?:^|\r?\n)@label: (\S+)[ \t]*(?=[\r\n]|$)/;

/** Prepends the line that encodes an item's `label`, if it has one. */
export function prependLabelLine(description: string, label: string | undefined): string {
  return label === undefined ? description : `@label: ${label}\n${description}`.trimEnd();
}

/** Returns the item label in `description`, and the remaining text. An invalid label stays in the text. */
export function extractLabelLine(description: string): { label?: string; text: string } {
  const label = LABEL_LINE.exec(description)?.[1];
  return label && isItemLabel(label)
    ? { label, text: description.replace(LABEL_LINE, "").trim() }
    : { text: description };
}
