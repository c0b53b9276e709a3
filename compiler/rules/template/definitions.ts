/**
 * Rules for the `FIELD` blocks of a template: the required and allowed properties of each type, and their
 * syntax.
 *
 * @module
 */

import { forEachDuplicate } from "../../base/collections.ts";
import { quoteText } from "../../base/i18n.ts";
import { addToBlock } from "../../codegen/scaffold.ts";
import { type FieldSpec, findFieldProperty, parseChoices } from "../../model/field_spec.ts";
import type { Template } from "../../model/template.ts";
import {
  ARITY_OPERATORS,
  type FieldType,
  isOneOf,
  PLACEHOLDER,
  PROPERTIES,
  type Property,
} from "../../syntax/keywords.ts";
import { isDigits, isNumber } from "../../syntax/names.ts";
import { collectTokens, getChildNodes, getChildToken, getChildTokens, type Node } from "../../syntax/tree.ts";
import { extractNumbers } from "../../syntax/values.ts";
import { getCoveringSpan, type Span } from "../../text/span.ts";
import { INDENT } from "../../text/text_edit.ts";
import type { Location, TextFile } from "../../text/text_file.ts";
import { createRemovalFix, duplicateDeclaration } from "../common.ts";
import {
  createFix,
  createReplacementFix,
  defineRule,
  type DiagnosticSink,
  getFirstOccurrenceNotes,
  type Rule,
} from "../diagnostic.ts";

type FieldArguments = { spec: FieldSpec };

const duplicateField = defineRule<{ name: string; first: Location }>({
  code: "E069",
  severity: "error",
  en: ({ name }) => [
    `The field ${quoteText(name)} is already defined`,
    "Names are unique across all scopes. Rename or remove this one.",
  ],
  pt: ({ name }) => [
    `O campo ${quoteText(name)} já está definido`,
    "Os nomes são únicos em todos os escopos. Renomeie ou remova este.",
  ],
  getRelated: getFirstOccurrenceNotes,
});

function createRequiredPropertyRule(
  code: string,
  property: Property,
  lines: string[],
): { property: Property; rule: Rule<FieldArguments> } {
  const example = lines.map((line) => line.trim()).join("` / `").replace(PLACEHOLDER, "…");
  return {
    property,
    rule: defineRule<FieldArguments>({
      code,
      severity: "error",
      en: (
        { spec },
      ) => [`A field of type ${spec.type} needs ${property}`, `Add, for example, \`${example}\`.`],
      pt: ({ spec }) => [
        `Um campo do tipo ${spec.type} precisa de ${property}`,
        `Acrescente, por exemplo, \`${example}\`.`,
      ],
      getFixes: (
        { spec },
        { file },
      ) => [
        createFix(`Add \`${lines[0]}\``, `Acrescentar \`${lines[0]}\``, addToBlock(file, spec.node, lines)),
      ],
    }),
  };
}

export const REQUIRED_PROPERTIES: Partial<Record<FieldType, ReturnType<typeof createRequiredPropertyRule>>> =
  {
    CHAIN: createRequiredPropertyRule("E047", "ARITY", ["ARITY >= 2"]),
    ORDERED: createRequiredPropertyRule("E049", "VALUES", [
      "VALUES",
      `${INDENT}[1] Label: ${PLACEHOLDER}`,
      "END VALUES",
    ]),
    ENUMERATED: createRequiredPropertyRule("E050", "VALUES", [
      "VALUES",
      `${INDENT}Label: ${PLACEHOLDER}`,
      "END VALUES",
    ]),
    SCALE: createRequiredPropertyRule("E051", "FORMAT", ["FORMAT [1..5]"]),
  };

function createRestrictedPropertyRule(code: string, property: Property, types: FieldType[]) {
  return {
    property,
    types,
    rule: defineRule<FieldArguments>({
      code,
      severity: "error",
      en: ({ spec }) => [
        `A field of type ${spec.type} has no use for ${property}`,
        `Remove it, or change the type to ${types.join(" or ")}.`,
      ],
      pt: ({ spec }) => [
        `Um campo do tipo ${spec.type} não usa ${property}`,
        `Remova, ou mude o tipo para ${types.join(" ou ")}.`,
      ],
      getFixes: ({ spec }, { file }) =>
        getChildNodes(spec.node, property).slice(-1).map((node) =>
          createRemovalFix(file.toLocation(node), property)
        ),
    }),
  };
}

export const RESTRICTED_PROPERTIES = [
  createRestrictedPropertyRule("E054", "FORMAT", ["SCALE"]),
  createRestrictedPropertyRule("E055", "ARITY", ["CHAIN"]),
  createRestrictedPropertyRule("E056", "RELATIONS", ["CHAIN"]),
  createRestrictedPropertyRule("E086", "VALUES", ["ORDERED", "ENUMERATED"]),
];

const invalidRange = defineRule<{ text: string }>({
  code: "E052",
  severity: "error",
  en: (
    { text },
  ) => [`${quoteText(text)} is not a range`, "Write the lowest and the highest value, as in `[1..5]`."],
  pt: (
    { text },
  ) => [`${quoteText(text)} não é um intervalo`, "Escreva o menor e o maior valor, como em `[1..5]`."],
  getFixes({ text }, location) {
    const numbers = extractNumbers(text);
    return [createReplacementFix(location, numbers.length === 2 ? `[${numbers.join("..")}]` : "[1..5]")];
  },
});

const invalidOperator = defineRule<{ operator: string; count: string }>({
  code: "E053",
  severity: "error",
  en: ({ operator }) => [
    operator ? `${quoteText(operator)} is not an operator of ARITY` : "ARITY lacks its operator",
    "Use `=`, `>=`, `<=`, `>` or `<`.",
  ],
  pt: ({ operator }) => [
    operator ? `${quoteText(operator)} não é um operador de ARITY` : "Falta o operador de ARITY",
    "Use `=`, `>=`, `<=`, `>` ou `<`.",
  ],
  getSuggestion({ operator, count }) {
    const containsAny = (characters: string) =>
      [...characters].some((character) => operator.includes(character));
    if (operator === "") return `>= ${count}`;
    return containsAny("!") ? undefined : containsAny(">≥") ? ">=" : containsAny("<≤") ? "<=" : "=";
  },
});

const nonIntegerArity = defineRule<{ count: string }>({
  code: "E060",
  severity: "error",
  en: (
    { count },
  ) => [
    `${quoteText(count)} is not a whole number`,
    "ARITY counts the concepts of a chain, as in `ARITY >= 2`.",
  ],
  pt: ({ count }) => [
    `${quoteText(count)} não é um número inteiro`,
    "ARITY conta os conceitos de uma cadeia, como em `ARITY >= 2`.",
  ],
  getSuggestion: ({ count }) => isNumber(count) && !count.startsWith("-") ? count.split(".")[0] : undefined,
});

const tooFewRelations = defineRule<{ conceptCount: number; relationCount: number }>({
  code: "E048",
  severity: "error",
  en: ({ conceptCount, relationCount }) => [
    `Chains of ${conceptCount} concepts need ${
      conceptCount - 1
    } relations, but the field declares ${relationCount}`,
    "Declare more relations, or lower the ARITY.",
  ],
  pt: ({ conceptCount, relationCount }) => [
    `Cadeias de ${conceptCount} conceitos pedem ${
      conceptCount - 1
    } relações, mas o campo declara ${relationCount}`,
    "Declare mais relações ou reduza o ARITY.",
  ],
});

const linkOutsideSource = defineRule({
  code: "E078",
  severity: "error",
  en: () => [
    "Only a field of a source can identify or refer to something",
    "Give the field `SCOPE SOURCE`, or remove this line.",
  ],
  pt: () => [
    "Só um campo de fonte pode identificar ou referir-se a algo",
    "Dê ao campo `SCOPE SOURCE` ou remova esta linha.",
  ],
  getFixes: (_, location) => [createRemovalFix(location)],
});

export function checkDefinitions({ definitions, fields, file }: Template, report: DiagnosticSink): void {
  forEachDuplicate(definitions, (spec) => spec.name, (duplicate, first) => {
    report(duplicateField, duplicate.nameToken, {
      name: duplicate.name,
      first: file.toLocation(first.nameToken),
    });
  });
  for (const spec of fields.values()) {
    checkProperties(spec, file, report);
    if (spec.type === "CHAIN") checkArity(spec, report);
    const malformedRange = spec.type === "SCALE" &&
      getChildToken(findFieldProperty(spec.node, "FORMAT"), "text");
    if (malformedRange) report(invalidRange, malformedRange, malformedRange);
  }
}

function getKeywordSpan(property: Node): Span {
  return collectTokens(property)[0];
}

/** An empty `VALUES` or `RELATIONS` block counts as absent. */
function hasProperty({ node }: FieldSpec, property: Property): boolean {
  return property === "VALUES" || property === "RELATIONS"
    ? parseChoices(node, property).length > 0
    : !!findFieldProperty(node, property);
}

function checkProperties(spec: FieldSpec, file: TextFile, report: DiagnosticSink): void {
  const requirement = REQUIRED_PROPERTIES[spec.type];
  if (requirement && !hasProperty(spec, requirement.property)) {
    report(requirement.rule, spec.typeToken, { spec });
  }
  for (const { property, types, rule } of RESTRICTED_PROPERTIES) {
    if (!types.includes(spec.type) && hasProperty(spec, property)) {
      report(rule, getKeywordSpan(findFieldProperty(spec.node, property)!), { spec });
    }
  }
  for (const property of ["IDENTIFIES", "REFERS"] as const) {
    const link = findFieldProperty(spec.node, property);
    if (link && spec.scope !== "SOURCE") report(linkOutsideSource, link, undefined);
  }
  // A duplicate ROLE is reported separately, as E109.
  const uniqueProperties = getChildNodes(spec.node).filter(({ kind }) =>
    isOneOf(PROPERTIES, kind) && kind !== "ROLE"
  );
  forEachDuplicate(uniqueProperties, ({ kind }) => kind, (duplicate, first) => {
    const keyword = getKeywordSpan(duplicate);
    report(duplicateDeclaration, keyword, {
      name: file.slice(keyword),
      first: file.toLocation(getKeywordSpan(first)),
      precedence: "last",
    });
  });
}

function checkArity({ node, arity, relations }: FieldSpec, report: DiagnosticSink): void {
  const property = findFieldProperty(node, "ARITY");
  if (!property) return;
  const [operator, [count]] = [getChildToken(property, "operator"), getChildTokens(property, "number")];
  if (!isOneOf(ARITY_OPERATORS, operator?.text)) {
    report(invalidOperator, operator ?? count, { operator: operator?.text ?? "", count: count.text });
  } else if (!isDigits(count.text)) {
    report(nonIntegerArity, count, { count: count.text });
  }
  const conceptCount = arity?.operator === ">=" ? arity.count : arity?.operator === ">" ? arity.count + 1 : 0;
  if (relations.size > 0 && relations.size < conceptCount - 1) {
    report(tooFewRelations, getCoveringSpan(operator!, count), {
      conceptCount,
      relationCount: relations.size,
    });
  }
}

export const RULES = [
  duplicateField,
  invalidRange,
  invalidOperator,
  nonIntegerArity,
  tooFewRelations,
  linkOutsideSource,
  ...[...Object.values(REQUIRED_PROPERTIES), ...RESTRICTED_PROPERTIES].map(({ rule }) => rule),
];
