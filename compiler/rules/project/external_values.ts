/**
 * Dataset and bibliography values that their field's type rejects.
 *
 * @module
 */

import { type LocalizedText, quoteList, quoteText } from "../../base/i18n.ts";
import type { Block } from "../../model/block.ts";
import { getExternalValues } from "../../model/external_values.ts";
import type { FieldSpec } from "../../model/field_spec.ts";
import type { Project } from "../../model/project.ts";
import type { Location } from "../../text/text_file.ts";
import { getFieldDefinitionNotes } from "../common.ts";
import { defineRule, type DiagnosticSink } from "../diagnostic.ts";

function formatValidValues({ type, scale, values }: FieldSpec): LocalizedText {
  if (type === "CODE") return { en: "a code of the project", pt: "um código do projeto" };
  if (type === "DATE") return { en: "a day that exists", pt: "um dia que exista" };
  if (type === "SCALE") {
    const range = scale ? ` ${scale.text}` : "";
    return scale?.isInteger
      ? { en: `a whole number on the scale${range}`, pt: `um número inteiro da escala${range}` }
      : { en: `a number on the scale${range}`, pt: `um número da escala${range}` };
  }
  const labels = quoteList(values.map(({ name }) => name.text));
  return type === "ORDERED"
    ? { en: `one of ${labels}, or its index`, pt: `um destes, ou seu índice: ${labels}` }
    : { en: `one of ${labels}`, pt: `um destes: ${labels}` };
}

const invalidExternalValue = defineRule<{ source: Block; spec: FieldSpec; rawText: string }>({
  code: "X020",
  severity: "warning",
  en: ({ source, spec, rawText }) => [
    `The ${spec.origin === "dataset" ? "dataset record" : "bibliography entry"} of ${
      quoteText(`@${source.name}`)
    } gives ${quoteText(spec.name)} the invalid value ${quoteText(rawText)}`,
    `Queries and tables treat it as missing. Remove it, or write ${formatValidValues(spec).en}.`,
  ],
  pt: ({ source, spec, rawText }) => [
    `${spec.origin === "dataset" ? "O registro de dados" : "A entrada bibliográfica"} de ${
      quoteText(`@${source.name}`)
    } dá a ${quoteText(spec.name)} o valor inválido ${quoteText(rawText)}`,
    `Consultas e tabelas o tratam como ausente. Remova-o ou escreva ${formatValidValues(spec).pt}.`,
  ],
  getRelated: getFieldDefinitionNotes,
});

const VALIDATED_TYPES = new Set(["ORDERED", "ENUMERATED", "SCALE", "DATE", "CODE"]);

/** A value that the SOURCE block overrides is never used, so it is not validated. */
export function checkExternalValues(project: Project, report: DiagnosticSink<Location>): void {
  for (const spec of project.template.getFields("SOURCE")) {
    if (spec.origin === "document" || !VALIDATED_TYPES.has(spec.type)) continue;
    for (const source of project.sources.values()) {
      for (const { rawText, resolvedText } of getExternalValues(project, source.key, spec)) {
        if (resolvedText !== undefined || source.getValues(spec.name).length > 0) continue;
        report(invalidExternalValue, source.labelLocation, { source, spec, rawText });
      }
    }
  }
}

export const RULES = [invalidExternalValue];
