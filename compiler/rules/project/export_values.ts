/**
 * Rules for the value formats of `EXPORT` properties.
 *
 * @module
 */

import { type LocalizedText, quoteText } from "../../base/i18n.ts";
import { ALIAS_LABELS } from "../../model/export_blocks.ts";
import type { Setting } from "../../model/settings.ts";
import { isOneOf } from "../../syntax/keywords.ts";
import { isDigits } from "../../syntax/names.ts";
import { isLanguageTag, isNamespace, isTimestamp } from "../../syntax/value_formats.ts";
import { createReplacementFix, defineRule, type DiagnosticSink, type Rule } from "../diagnostic.ts";

interface ValueFormat {
  readonly code: string;
  readonly isValid: (text: string) => boolean;
  readonly expected: LocalizedText;
  readonly example: string;
  /** Returns candidate corrections of `text`. Those that pass `isValid` become fixes. */
  readonly getCandidates: (text: string) => readonly string[];
}

const VALUE_FORMATS: Record<string, ValueFormat> = {
  GENERATED_AT: {
    code: "E100",
    isValid: isTimestamp,
    expected: { en: "a date with a time and a time zone", pt: "uma data com hora e fuso horário" },
    example: "2026-03-01T09:00:00Z",
    getCandidates: (text) => [`${text}Z`, `${text}T00:00:00Z`],
  },
  MIN_SOURCES: {
    code: "E126",
    isValid: (text) => isDigits(text) && Number(text) >= 1,
    expected: { en: "a whole number of at least 1", pt: "um número inteiro a partir de 1" },
    example: "2",
    getCandidates: () => ["1"],
  },
  NAMESPACE: {
    code: "E127",
    isValid: isNamespace,
    expected: {
      en: "a web address without spaces that ends in `/` or `#`",
      pt: "um endereço da web sem espaços, terminado em `/` ou `#`",
    },
    example: '"https://example.org/study/"',
    getCandidates: (text) =>
      text.includes("://") ? [`${text}/`] : [`https://${text}${text.endsWith("/") ? "" : "/"}`],
  },
  LANGUAGE: {
    code: "E128",
    isValid: isLanguageTag,
    expected: { en: "a language tag", pt: "uma sigla de idioma" },
    example: "pt-BR",
    getCandidates: (text) => [text.replaceAll("_", "-")],
  },
  ALIAS_LABEL: {
    code: "E150",
    isValid: (text) => isOneOf(ALIAS_LABELS, text.toUpperCase()),
    expected: { en: "HIDDEN or ALTERNATIVE", pt: "HIDDEN ou ALTERNATIVE" },
    example: "ALTERNATIVE",
    getCandidates: () => ALIAS_LABELS,
  },
};

function createValueFormatRule(
  property: string,
  { code, isValid, expected, example, getCandidates }: ValueFormat,
): Rule<Setting> {
  const line = quoteText(`${property} ${example}`);
  return defineRule<Setting>({
    code,
    severity: "warning",
    en: () => [`${quoteText(property)} must be ${expected.en}`, `Write it like ${line}.`],
    pt: () => [`${quoteText(property)} deve ser ${expected.pt}`, `Escreva como em ${line}.`],
    getFixes: ({ value }, location) =>
      value
        ? getCandidates(value.text).filter(isValid).map((candidate) =>
          createReplacementFix(location, candidate)
        )
        : [],
  });
}

const VALUE_FORMAT_RULES = new Map(
  Object.entries(VALUE_FORMATS).map((
    [property, format],
  ) => [property, createValueFormatRule(property, format)]),
);

export function hasValueFormat(property: string): boolean {
  return VALUE_FORMAT_RULES.has(property);
}

export function checkPropertyValue(setting: Setting, report: DiagnosticSink): void {
  const { name, value, nameToken } = setting;
  if (!VALUE_FORMATS[name].isValid(value?.text ?? "")) {
    report(VALUE_FORMAT_RULES.get(name)!, value ?? nameToken, setting);
  }
}

export const RULES = [...VALUE_FORMAT_RULES.values()];
