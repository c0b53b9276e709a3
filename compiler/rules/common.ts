/**
 * Rules, messages and fixes that several rule modules share.
 *
 * @module
 */

import { type LocalizedText, quoteText } from "../base/i18n.ts";
import type { FieldSpec } from "../model/field_spec.ts";
import type { Project } from "../model/project.ts";
import type { Scope } from "../syntax/keywords.ts";
import { toCodeName } from "../syntax/names.ts";
import { createDeletion } from "../text/text_edit.ts";
import type { Location } from "../text/text_file.ts";
import {
  createFix,
  createReplacementFix,
  defineRule,
  type DiagnosticMessage,
  type Fix,
  getFirstOccurrenceNotes,
  type RelatedInformation,
  type Rule,
} from "./diagnostic.ts";

export const BLOCK_SUBJECTS: Record<Scope, LocalizedText> = {
  SOURCE: { en: "This source", pt: "Esta fonte" },
  ITEM: { en: "This item", pt: "Este item" },
  ONTOLOGY: { en: "This concept", pt: "Este conceito" },
};

export const duplicateDeclaration = defineRule<
  { name: string; first: Location; precedence: "first" | "last" }
>({
  code: "X012",
  severity: "warning",
  en: (
    { name, precedence },
  ) => [
    `${quoteText(name)} is given twice`,
    `Only the ${precedence} one counts. Remove or change the other.`,
  ],
  pt: ({ name, precedence }) => [
    `${quoteText(name)} aparece duas vezes`,
    `Só vale a ${precedence === "first" ? "primeira" : "última"} ocorrência. Remova ou altere a outra.`,
  ],
  getRelated: getFirstOccurrenceNotes,
});

/** Returns `rule` as a warning, for input that compiles here but is an error in Python 0.19. */
export function toCompatibilityWarning<Args>(rule: Rule<Args>): Rule<Args> {
  const appendNote = ([message, help]: DiagnosticMessage, note: string) =>
    [message, `${help} ${note}`] as const;
  return {
    ...rule,
    severity: "warning",
    en: (args) => appendNote(rule.en(args), "Python Synesis 0.19 rejects this."),
    pt: (args) => appendNote(rule.pt(args), "O Synesis 0.19 em Python rejeita isto."),
  };
}

/** Returns the location of the `FIELD` definition of `spec`, as related information. */
export function getFieldDefinitionNotes(
  { spec }: { spec: FieldSpec },
  { template }: Project,
): RelatedInformation[] {
  const note = { en: "the field is defined here", pt: "o campo é definido aqui" };
  return [{ location: template.file.toLocation(spec.nameToken), note }];
}

export function createRemovalFix(location: Location, label = location.file.slice(location)): Fix {
  return createFix(`Remove ${quoteText(label)}`, `Remover ${quoteText(label)}`, createDeletion(location));
}

/** Returns a fix that replaces the invalid characters of the name at `location` with `_`. */
export function createUnderscoreFixes(_: unknown, location: Location): Fix[] {
  const name = toCodeName(location.file.slice(location));
  return name === "" ? [] : [createReplacementFix(location, name)];
}

export const RULES = [duplicateDeclaration];
