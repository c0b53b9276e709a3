/**
 * Rules for TOPIC, SCALE, ENUMERATED, ORDERED and DATE values.
 *
 * @module
 */

import { quoteList, quoteText } from "../../base/i18n.ts";
import { foldCaseAndAccents } from "../../base/strings.ts";
import { findClosestName } from "../../base/suggest.ts";
import { type FieldSpec, findChoiceByText, type Scale } from "../../model/field_spec.ts";
import { hasWhitespace, isNumber, toCaselessKey } from "../../syntax/names.ts";
import { isImpossibleDate } from "../../syntax/values.ts";
import type { SpannedText } from "../../text/span.ts";
import { createReplacement } from "../../text/text_edit.ts";
import { createUnderscoreFixes, getFieldDefinitionNotes } from "../common.ts";
import { createFix, createReplacementFix, defineRule, type DiagnosticSink } from "../diagnostic.ts";
import { checkNameCharacters } from "./name_characters.ts";

type ValueArguments = { text: string; spec: FieldSpec };

const getLabels = (spec: FieldSpec) => spec.values.map(({ name }) => name.text);
const formatLevels = (spec: FieldSpec) =>
  spec.values.map(({ index, name }) => `${index} (${name.text})`).join(", ");
const findMatchingLabels = ({ text, spec }: ValueArguments) =>
  spec.values.filter(({ key }) => foldCaseAndAccents(key) === foldCaseAndAccents(text));

const topicWithSpace = defineRule<{ text: string }>({
  code: "E032",
  severity: "error",
  en: (
    { text },
  ) => [`The topic ${quoteText(text)} holds a space`, "A topic is one word. Join its parts with `_`."],
  pt: (
    { text },
  ) => [`O tópico ${quoteText(text)} contém espaço`, "Um tópico é uma só palavra. Una as partes com `_`."],
  getFixes: createUnderscoreFixes,
});

const unknownLabel = defineRule<ValueArguments>({
  code: "E027",
  severity: "error",
  en: (
    { text, spec },
  ) => [
    `${quoteText(text)} is not a value of ${quoteText(spec.name)}`,
    `Write one of ${quoteList(getLabels(spec))}.`,
  ],
  pt: ({ text, spec }) => [
    `${quoteText(text)} não é um valor de ${quoteText(spec.name)}`,
    `Escreva um destes: ${quoteList(getLabels(spec))}.`,
  ],
  getSuggestion: ({ text, spec }) =>
    getLabels(spec).find((label) => toCaselessKey(label) === toCaselessKey(text)) ??
      findClosestName(text, getLabels(spec)),
  isSuggestionSafe: ({ text, spec }) =>
    spec.values.filter(({ key }) => toCaselessKey(key) === toCaselessKey(text)).length === 1,
  getRelated: getFieldDefinitionNotes,
});

const labelInsteadOfIndex = defineRule<ValueArguments>({
  code: "E088",
  severity: "error",
  en: (
    { text, spec },
  ) => [
    `${quoteText(spec.name)} takes an index, but ${quoteText(text)} is a label`,
    "Write the label's number.",
  ],
  pt: (
    { text, spec },
  ) => [
    `${quoteText(spec.name)} pede um índice, mas ${quoteText(text)} é um rótulo`,
    "Escreva o número do rótulo.",
  ],
  getSuggestion: (args) => findMatchingLabels(args)[0].index?.toString(),
  isSuggestionSafe: (args) => findMatchingLabels(args).length === 1,
  getRelated: getFieldDefinitionNotes,
});

const unknownIndex = defineRule<ValueArguments>({
  code: "E029",
  severity: "error",
  en: ({ text, spec }) => [
    `${quoteText(text)} is not a level of ${quoteText(spec.name)}`,
    `Write one of these numbers: ${formatLevels(spec)}.`,
  ],
  pt: ({ text, spec }) => [
    `${quoteText(text)} não é um nível de ${quoteText(spec.name)}`,
    `Escreva um destes números: ${formatLevels(spec)}.`,
  ],
  getFixes: ({ spec }, location) =>
    spec.values.flatMap(({ index, name }) =>
      index === undefined ? [] : createFix(
        `Change to ${index} (${name.text})`,
        `Mudar para ${index} (${name.text})`,
        createReplacement(location, `${index}`),
      )
    ),
  getRelated: getFieldDefinitionNotes,
});

const notANumber = defineRule<ValueArguments>({
  code: "E028",
  severity: "error",
  en: (
    { text },
  ) => [`${quoteText(text)} is not a number`, "Write digits only, with a point before any decimals."],
  pt: (
    { text },
  ) => [`${quoteText(text)} não é um número`, "Escreva só algarismos, com ponto antes das casas decimais."],
  getSuggestion: ({ text }) => isNumber(text.replace(",", ".")) ? text.replace(",", ".") : undefined,
  getRelated: getFieldDefinitionNotes,
});

const fractionOnIntegerScale = defineRule<ValueArguments & { scale: Scale }>({
  code: "E026",
  severity: "error",
  en: ({ scale }) => [
    `The scale ${scale.text} takes whole numbers only`,
    "Round the value, or write the FORMAT's bounds with a point.",
  ],
  pt: ({ scale }) => [
    `A escala ${scale.text} só aceita números inteiros`,
    "Arredonde o valor ou escreva os limites do FORMAT com ponto.",
  ],
  getFixes: ({ text }, location) => [createReplacementFix(location, `${Math.round(Number(text))}`)],
  getRelated: getFieldDefinitionNotes,
});

const outOfRange = defineRule<ValueArguments & { scale: Scale }>({
  code: "E030",
  severity: "error",
  en: (
    { text, scale },
  ) => [`${quoteText(text)} is outside the scale`, `Write a number from ${scale.min} to ${scale.max}.`],
  pt: (
    { text, scale },
  ) => [`${quoteText(text)} está fora da escala`, `Escreva um número de ${scale.min} a ${scale.max}.`],
  getRelated: getFieldDefinitionNotes,
});

const invalidDate = defineRule<{ text: string }>({
  code: "X009",
  severity: "warning",
  en: ({ text }) => [`There is no such day as ${text}`, "The order is year, month, day."],
  pt: ({ text }) => [`O dia ${text} não existe`, "A ordem é ano, mês, dia."],
});

export function checkScalarValue(value: SpannedText, spec: FieldSpec, report: DiagnosticSink): void {
  const { text } = value;
  if (spec.type === "TOPIC") {
    if (hasWhitespace(text)) report(topicWithSpace, value, value);
    else checkNameCharacters(value, report);
  } else if (spec.type === "SCALE") {
    checkNumber(value, spec, report);
  } else if (spec.values.length > 0 && !findChoiceByText(spec, text)) {
    const args = { text, spec };
    report(
      spec.type === "ENUMERATED"
        ? unknownLabel
        : findMatchingLabels(args).length > 0
        ? labelInsteadOfIndex
        : unknownIndex,
      value,
      args,
    );
  }
}

function checkNumber(value: SpannedText, spec: FieldSpec, report: DiagnosticSink): void {
  const { text } = value;
  const { scale } = spec;
  if (!isNumber(text)) return report(notANumber, value, { text, spec });
  if (!scale) return;
  const number = Number(text);
  if (scale.isInteger && !Number.isInteger(number)) {
    report(fractionOnIntegerScale, value, { text, spec, scale });
  } else if (number < scale.min || number > scale.max) report(outOfRange, value, { text, spec, scale });
}

export function checkDate(value: SpannedText, report: DiagnosticSink): void {
  if (isImpossibleDate(value.text)) report(invalidDate, value, value);
}

export const RULES = [
  topicWithSpace,
  unknownLabel,
  labelInsteadOfIndex,
  unknownIndex,
  notANumber,
  fractionOnIntegerScale,
  outOfRange,
  invalidDate,
];
