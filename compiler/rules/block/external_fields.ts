/**
 * `ON BIBLIOGRAPHY` and `ON DATASET` fields that a SOURCE block writes. The written value takes precedence.
 *
 * @module
 */

import { quoteText } from "../../base/i18n.ts";
import { removeField } from "../../codegen/removal.ts";
import { formatDataValues } from "../../model/dataset.ts";
import type { Project } from "../../model/project.ts";
import type { ResolvedBlock, Value } from "../../model/resolved_block.ts";
import { createInsertion, INDENT } from "../../text/text_edit.ts";
import type { Location } from "../../text/text_file.ts";
import { getFieldDefinitionNotes, toCompatibilityWarning } from "../common.ts";
import { createFix, defineRule, type DiagnosticSink, type Fix } from "../diagnostic.ts";
import type { FieldSpec } from "../../model/field_spec.ts";

interface WrittenField {
  readonly spec: FieldSpec;
  readonly value: Value;
}

/** Text that BibTeX reads unchanged between braces. */
const PLAIN_BIBTEX_TEXT = /^[^{}\\%$&#_^~@\n]+$/;

const writtenExternalField = toCompatibilityWarning(defineRule<WrittenField>({
  code: "E300",
  severity: "error",
  en: ({ spec }) => [
    `The template takes ${quoteText(spec.name)} from the ${spec.origin}, but this block writes it`,
    `The written value is used. Keep the value only in the ${spec.origin}.`,
  ],
  pt: ({ spec }) => [
    `O template busca ${quoteText(spec.name)} ${
      spec.origin === "dataset" ? "no conjunto de dados" : "na bibliografia"
    }, mas este bloco o escreve`,
    "Vale o valor escrito. Mantenha o valor apenas onde o template o busca.",
  ],
  getFixes: createWrittenFieldFixes,
  getRelated: getFieldDefinitionNotes,
}));

/** Removes the field if an external value exists, or else moves its value to the BibTeX entry. */
function createWrittenFieldFixes(
  { spec, value }: WrittenField,
  { file, start }: Location,
  project: Project,
): Fix[] {
  const source = project.findBlockAt(file.path, start)!;
  const removal = removeField(source, value.syntax);
  const isOnlyValue = source.getValues(spec.name).length === 1 && value.comments.length === 0;
  const externalValue = project.getExternalValue(source.key, spec);
  if (externalValue !== undefined) {
    const texts = formatDataValues(externalValue);
    const isEqual = isOnlyValue && texts.length === 1 && texts[0] === value.text;
    const name = quoteText(spec.name);
    // E077 compares only the identities that blocks write.
    const isSafe = isEqual && !spec.identifies;
    return [createFix(`Remove ${name}`, `Remover ${name}`, removal, isSafe)];
  }
  const reference = spec.origin === "bibliography" && project.bibliography?.references.get(source.key);
  const fieldName = spec.name.toLowerCase();
  if (!reference || !isOnlyValue || !PLAIN_BIBTEX_TEXT.test(value.text)) return [];
  if (reference.entry.getField(fieldName) !== undefined) return [];
  const text = `,${reference.file.eol}${INDENT}${fieldName} = {${value.text}}`;
  return [
    createFix("Move the value to the bibliography", "Mover o valor para a bibliografia", [
      removal,
      createInsertion(reference.file, reference.entry.key.end, text),
    ]),
  ];
}

export function checkExternalFields({ values }: ResolvedBlock, report: DiagnosticSink): void {
  for (const value of values) {
    const { spec, syntax } = value;
    if (spec && spec.origin !== "document") report(writtenExternalField, syntax.name, { spec, value });
  }
}

export const RULES = [writtenExternalField];
