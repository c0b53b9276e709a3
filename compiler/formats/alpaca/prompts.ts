import type { Block } from "../../model/block.ts";
import type { FieldSpec } from "../../model/field_spec.ts";
import { getValueTerms } from "../../model/field_values.ts";

/** Appends the field's description, or else its name, to `request`. */
export function formatInstruction({ description, name }: FieldSpec, request: string): string {
  return `${request} (${description ?? name})`;
}

/** Excludes `<TODO>` placeholders from the training data. */
export function getAnswerTexts(block: Block, { name }: FieldSpec): string[] {
  return block.getValues(name).filter(({ form }) => form !== "placeholder").flatMap(getValueTerms);
}
