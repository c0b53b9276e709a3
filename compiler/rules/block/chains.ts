/**
 * Rules for chains. The concepts of a chain are checked only if its structure is valid.
 *
 * @module
 */

import { type LocalizedText, quoteList, quoteText } from "../../base/i18n.ts";
import { findClosestName } from "../../base/suggest.ts";
import {
  findRelationIgnoringCase,
  getRelationSlots,
  isDeclaredRelation,
  lacksRelations,
} from "../../model/chains.ts";
import type { Vocabulary } from "../../model/codebook.ts";
import type { Arity, FieldSpec } from "../../model/field_spec.ts";
import type { Value } from "../../model/resolved_block.ts";
import type { ArityOperator } from "../../syntax/keywords.ts";
import { hasWhitespace, isCodeName, isUpperCase, toCaselessKey } from "../../syntax/names.ts";
import { ARROW, findInvalidArrows, hasInvalidArrow } from "../../syntax/values.ts";
import { createInsertion, createReplacement } from "../../text/text_edit.ts";
import { createUnderscoreFixes, getFieldDefinitionNotes } from "../common.ts";
import { createFix, defineRule, type DiagnosticSink } from "../diagnostic.ts";
import { checkCodeDefined } from "./codes.ts";
import { checkNameCharacters } from "./name_characters.ts";

type ChainElementArguments = { text: string; spec: FieldSpec };

const formatRelations = (spec: FieldSpec) => quoteList(spec.relations.keys());
const formatInvalidArrow = ({ content }: Value) => quoteText(findInvalidArrows(content)[0].text);

const chainTooShort = defineRule({
  code: "E013",
  severity: "error",
  en: () => ["A chain needs at least two concepts", "Join them with `->`, as in `Trust -> Support`."],
  pt: () => [
    "Uma cadeia precisa de pelo menos dois conceitos",
    "Una-os com `->`, como em `Confiança -> Apoio`.",
  ],
});

const invalidArrow = defineRule<Value>({
  code: "E013",
  severity: "error",
  en: (
    value,
  ) => [
    `${formatInvalidArrow(value)} is not the arrow of a chain`,
    "Type `->`, a hyphen and a greater-than sign.",
  ],
  pt: (
    value,
  ) => [
    `${formatInvalidArrow(value)} não é a seta de uma cadeia`,
    "Digite `->`, um hífen e um sinal de maior.",
  ],
  getFixes({ lines }, location, project) {
    const block = project.findBlockAt(location.file.path, location.start)!;
    const edits = lines.flatMap(findInvalidArrows).map((arrow) =>
      createReplacement(block.toLocation(arrow), ARROW)
    );
    return [createFix("Write the arrows as `->`", "Escrever as setas como `->`", edits, true)];
  },
});

const elementWithSpace = defineRule<{ text: string }>({
  code: "E015",
  severity: "error",
  en: (
    { text },
  ) => [`${quoteText(text)} holds a space`, "Join the words with `_`, or put `->` between them."],
  pt: ({ text }) => [`${quoteText(text)} contém espaço`, "Una as palavras com `_` ou ponha `->` entre elas."],
  getFixes: createUnderscoreFixes,
});

const missingRelations = defineRule<{ value: Value; spec: FieldSpec }>({
  code: "E009",
  severity: "error",
  en: ({ spec }) => [
    "This chain does not say how its concepts are related",
    `Put one of ${formatRelations(spec)} between each two.`,
  ],
  pt: ({ spec }) => [
    "Esta cadeia não diz como seus conceitos se relacionam",
    `Ponha entre cada dois uma destas: ${formatRelations(spec)}.`,
  ],
  getFixes({ value, spec }, location, project) {
    const { file, offset } = project.findBlockAt(location.file.path, location.start)!;
    return [...spec.relations.keys()].map((relation) => {
      const edits = value.elements.slice(1).map(({ start }) =>
        createInsertion(file, offset + start, `${relation} ${ARROW} `)
      );
      return createFix(`Insert ${quoteText(relation)}`, `Inserir ${quoteText(relation)}`, edits);
    });
  },
  getRelated: getFieldDefinitionNotes,
});

const incompleteChain = defineRule({
  code: "E011",
  severity: "error",
  en: () => [
    "This chain lacks a concept or a relation",
    "They alternate, and a concept comes last: `A -> RELATION -> B`.",
  ],
  pt: () => [
    "Falta um conceito ou uma relação nesta cadeia",
    "Eles se alternam, e o último é um conceito: `A -> RELAÇÃO -> B`.",
  ],
});

const unknownRelation = defineRule<ChainElementArguments>({
  code: "E010",
  severity: "error",
  en: (
    { text, spec },
  ) => [
    `${quoteText(text)} is not a relation of ${quoteText(spec.name)}`,
    `Write one of ${formatRelations(spec)}.`,
  ],
  pt: ({ text, spec }) => [
    `${quoteText(text)} não é uma relação de ${quoteText(spec.name)}`,
    `Escreva uma destas: ${formatRelations(spec)}.`,
  ],
  getSuggestion: ({ text, spec }) =>
    findRelationIgnoringCase(spec, text) ?? findClosestName(text, spec.relations.keys()),
  isSuggestionSafe: ({ text, spec }) =>
    [...spec.relations.keys()].filter((key) => toCaselessKey(key) === toCaselessKey(text)).length === 1,
  getRelated: getFieldDefinitionNotes,
});

const relationInPlainChain = defineRule<ChainElementArguments>({
  code: "E008",
  severity: "error",
  en: ({ text, spec }) => [
    `${quoteText(text)} looks like a relation, but ${quoteText(spec.name)} declares none`,
    "Remove it, declare RELATIONS for the field, or define it as a concept.",
  ],
  pt: ({ text, spec }) => [
    `${quoteText(text)} parece uma relação, mas ${quoteText(spec.name)} não declara nenhuma`,
    "Remova-a, declare RELATIONS no campo ou defina-a como conceito.",
  ],
  getRelated: getFieldDefinitionNotes,
});

const relationAsConcept = defineRule<ChainElementArguments>({
  code: "E014",
  severity: "error",
  en: ({ text }) => [
    `${quoteText(text)} is a relation, but it stands where a concept belongs`,
    "Write `Concept -> RELATION -> Concept`.",
  ],
  pt: ({ text }) => [
    `${quoteText(text)} é uma relação, mas está no lugar de um conceito`,
    "Escreva `Conceito -> RELAÇÃO -> Conceito`.",
  ],
});

const ARITY_COMPARISONS: Record<
  ArityOperator,
  LocalizedText & { isSatisfied(count: number, bound: number): boolean }
> = {
  "=": { en: "exactly", pt: "exatamente", isSatisfied: (count, bound) => count === bound },
  ">=": { en: "at least", pt: "pelo menos", isSatisfied: (count, bound) => count >= bound },
  "<=": { en: "at most", pt: "no máximo", isSatisfied: (count, bound) => count <= bound },
  ">": { en: "more than", pt: "mais de", isSatisfied: (count, bound) => count > bound },
  "<": { en: "fewer than", pt: "menos de", isSatisfied: (count, bound) => count < bound },
};

const arityMismatch = defineRule<{ count: number; arity: Arity; spec: FieldSpec }>({
  code: "E007",
  severity: "error",
  en: ({ count, arity }) => [
    `This chain has ${count} concepts`,
    `The template asks for ${ARITY_COMPARISONS[arity.operator].en} ${arity.count}.`,
  ],
  pt: (
    { count, arity },
  ) => [
    `Esta cadeia tem ${count} conceitos`,
    `O template pede ${ARITY_COMPARISONS[arity.operator].pt} ${arity.count}.`,
  ],
  getRelated: getFieldDefinitionNotes,
});

/** Checks only the arrow syntax of `value`, for a chain that is not in an item-scoped field of an item. */
export function checkHasArrow(value: Value, report: DiagnosticSink): void {
  if (value.lines.length > 1 || value.content.text.includes(ARROW)) return;
  if (hasInvalidArrow(value.content.text)) report(invalidArrow, value.content, value);
  else report(chainTooShort, value.content, undefined);
}

export function checkChain(
  value: Value,
  spec: FieldSpec,
  vocabulary: Vocabulary,
  report: DiagnosticSink,
): void {
  const { elements, concepts } = value;
  if (elements.length < 2 || !elements.every(({ text }) => isCodeName(text))) {
    if (hasInvalidArrow(value.content.text)) return report(invalidArrow, value.content, value);
    if (elements.length < 2) return report(chainTooShort, value.content, undefined);
    for (const element of elements) {
      if (hasWhitespace(element.text)) report(elementWithSpace, element, element);
    }
  }
  if (
    !(spec.relations.size > 0
      ? validateQualifiedChain(value, spec, report)
      : validatePlainChain(value, spec, vocabulary, report))
  ) return;

  const { arity } = spec;
  if (arity && !ARITY_COMPARISONS[arity.operator].isSatisfied(concepts.length, arity.count)) {
    report(arityMismatch, value.content, { count: concepts.length, arity, spec });
  }
  for (const concept of concepts) {
    checkNameCharacters(concept, report);
    if (isDeclaredRelation(spec, concept.text)) {
      report(relationAsConcept, concept, { text: concept.text, spec });
    }
    checkCodeDefined(concept, vocabulary, report);
  }
}

function validateQualifiedChain(value: Value, spec: FieldSpec, report: DiagnosticSink): boolean {
  const { elements } = value;
  if (lacksRelations(elements, spec)) report(missingRelations, value.content, { value, spec });
  else if (elements.length % 2 === 0) report(incompleteChain, elements.at(-1)!, undefined);
  else {
    for (let index = 1; index < elements.length; index += 2) {
      const relation = elements[index];
      if (!isDeclaredRelation(spec, relation.text)) {
        report(unknownRelation, relation, { text: relation.text, spec });
      }
    }
    return true;
  }
  return false;
}

function validatePlainChain(
  { elements }: Value,
  spec: FieldSpec,
  vocabulary: Vocabulary,
  report: DiagnosticSink,
): boolean {
  if (elements.length % 2 === 0) return true;
  const likelyRelation = getRelationSlots(elements).find(({ text, key }) =>
    isUpperCase(text) && vocabulary.isUndefinedCode(key)
  );
  if (likelyRelation) report(relationInPlainChain, likelyRelation, { text: likelyRelation.text, spec });
  return !likelyRelation;
}

export const RULES = [
  chainTooShort,
  invalidArrow,
  elementWithSpace,
  missingRelations,
  incompleteChain,
  unknownRelation,
  relationInPlainChain,
  relationAsConcept,
  arityMismatch,
];
