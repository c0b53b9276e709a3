/**
 * A precondition of rename and merge. Datasets and bibliography values are never edited, so a name that one of
 * them refers to cannot change.
 *
 * @module
 */

import { type LocalizedText, quoteText } from "../base/i18n.ts";
import { getExternalValues } from "../model/external_values.ts";
import type { FieldSpec } from "../model/field_spec.ts";
import type { Project } from "../model/project.ts";
import type { NameId } from "../model/symbol_index.ts";
import { isNumber, toCodeKey, toExactKey } from "../syntax/names.ts";
import { ARROW, splitLine } from "../syntax/values.ts";

/** Returns the error if an external value refers to `id`. Records and entries without a SOURCE block count too. */
export function validateNoExternalReference(project: Project, id: NameId): LocalizedText | undefined {
  const { records, bibliography, template } = project;
  for (const spec of template.getFields("SOURCE")) {
    if (spec.origin === "document" || !canReference(spec, id)) continue;
    const isDataset = spec.origin === "dataset";
    const field = quoteText(spec.name);
    const origin = isDataset
      ? { en: "the dataset", pt: "no conjunto de dados" }
      : { en: "the bibliography", pt: "na bibliografia" };
    for (const sourceKey of (isDataset ? records?.byKey : bibliography?.references)?.keys() ?? []) {
      for (const { rawText, resolvedText } of getExternalValues(project, sourceKey, spec)) {
        if (!isReference(spec, rawText, resolvedText, id)) continue;
        const [value, source] = [quoteText(rawText), quoteText(`@${sourceKey}`)];
        return {
          en: `In ${origin.en}, ${field} of ${source} is ${value}, which would lose its meaning. ` +
            "Change the value there first.",
          pt: `O campo ${field} de ${source} vale ${value} ${origin.pt}, e perderia o sentido. ` +
            "Mude antes o valor lá.",
        };
      }
    }
    if ((isDataset ? records : bibliography)?.isComplete === false) {
      return {
        en: `Part of ${origin.en} is unread, and ${field} may use this name there. See \`synesis check\`.`,
        pt: `Há dados não lidos ${origin.pt}, onde ${field} pode usar este nome. Veja \`synesis check\`.`,
      };
    }
  }
}

function canReference({ type, name }: FieldSpec, { kind, field }: NameId): boolean {
  if (kind === "code") return type === "CODE" || type === "CHAIN";
  return kind === "topic" ? type === "TOPIC" : field === name;
}

function isReference(
  spec: FieldSpec,
  rawText: string,
  resolvedText: string | undefined,
  id: NameId,
): boolean {
  if (id.kind === "topic") return toExactKey(rawText) === id.key;
  if (id.kind !== "label") return splitLine(rawText, 0, ARROW).some(({ key }) => key === toCodeKey(id.key));
  const isIndex = isNumber(rawText) && spec.values.some(({ index }) => index === Number(rawText));
  return !isIndex && resolvedText !== undefined && toExactKey(resolvedText) === id.key;
}
