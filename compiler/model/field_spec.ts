/**
 * The model of a `FIELD` block. The rules report errors from the syntax tree. A property that is invalid or does
 * not apply to the field type is undefined here, so that the checks that depend on it are skipped.
 *
 * @module
 */

import {
  ARITY_OPERATORS,
  type ArityOperator,
  FIELD_TYPES,
  type FieldType,
  isOneOf,
  type Property,
  type Scope,
  SCOPES,
} from "../syntax/keywords.ts";
import { isDigits, toExactKey, toFieldKey } from "../syntax/names.ts";
import {
  getChildNodes,
  getChildToken,
  getChildTokens,
  getFreeText,
  getHeaderNode,
  getUpperCaseText,
  type Node,
  unquoteToken,
} from "../syntax/tree.ts";
import type { SpannedText } from "../text/span.ts";
import type { Clause, Origin } from "./requirements.ts";
import type { ValueForm } from "./resolved_block.ts";
import { type BuiltinField, getBuiltinField, parseFieldRole, type Role } from "./roles.ts";

/** A line of `VALUES` or `RELATIONS`. */
export interface Choice {
  readonly node: Node;
  readonly name: SpannedText;
  readonly key: string;
  readonly index: number | undefined;
  readonly description: string;
}

export interface Scale {
  /** The range in template notation, such as `[1..5]`. */
  readonly text: string;
  readonly min: number;
  readonly max: number;
  readonly isInteger: boolean;
}

export interface Arity {
  readonly operator: ArityOperator;
  readonly count: number;
}

export interface FieldSpec {
  readonly node: Node;
  /** The case-folded name, by which the field is compared and exported. */
  readonly name: string;
  readonly nameToken: SpannedText;
  readonly type: FieldType;
  readonly typeToken: SpannedText;
  /** Determines how values of this type are parsed. */
  readonly form: ValueForm;
  readonly builtin: BuiltinField | undefined;
  readonly scope: Scope;
  readonly description: string | undefined;
  readonly guidelines: string | undefined;
  readonly context: readonly string[] | undefined;
  readonly scale: Scale | undefined;
  readonly arity: Arity | undefined;
  /** By relation key. The last duplicate wins. */
  readonly relations: ReadonlyMap<string, Choice>;
  readonly values: readonly Choice[];
  readonly identifies: string | undefined;
  readonly refersTo: string | undefined;
  readonly role: Role | undefined;
  readonly origin: Origin;
  readonly datasetPath: string | undefined;
}

/** Returns the last occurrence of `property` in `field`. */
export function findFieldProperty(field: Node, property: Property): Node | undefined {
  return getChildNodes(field, property).at(-1);
}

/** Parses the entries of `property`, even if the field type does not support it. */
export function parseChoices(field: Node, property: "VALUES" | "RELATIONS"): Choice[] {
  return getChildNodes(findFieldProperty(field, property), "entry").map((node) => {
    const name = getChildToken(node, property === "VALUES" ? "label" : "relation")!;
    const index = getChildToken(node, "number");
    const description = getChildToken(node, "text")?.text ?? "";
    return { node, name, key: toExactKey(name.text), index: index && Number(index.text), description };
  });
}

const VALUE_FORMS: Record<FieldType, ValueForm> = {
  QUOTATION: "text",
  MEMO: "text",
  TEXT: "text",
  DATE: "text",
  CODE: "codes",
  CHAIN: "chain",
  TOPIC: "word",
  ENUMERATED: "word",
  ORDERED: "word",
  SCALE: "word",
};

export function parseFieldSpec(node: Node, origins: ReadonlyMap<string, Clause>): FieldSpec | undefined {
  const nameToken = getChildToken(getHeaderNode(node), "field");
  if (!nameToken) return undefined;
  const typeToken = getChildToken(getHeaderNode(node), "type");
  const declaredType = getUpperCaseText(typeToken);
  const type = isOneOf(FIELD_TYPES, declaredType) ? declaredType : "TEXT";
  const declaredScope = getUpperCaseText(getChildToken(findFieldProperty(node, "SCOPE"), "choice"));
  const scope = isOneOf(SCOPES, declaredScope) ? declaredScope : "ITEM";
  const name = toFieldKey(nameToken.text);
  const context = findFieldProperty(node, "CONTEXT");
  const getEntityName = (property: Property) =>
    getChildToken(findFieldProperty(node, property), "name")?.text.normalize("NFC");
  return {
    node,
    name,
    nameToken,
    type,
    typeToken: typeToken ?? nameToken,
    form: VALUE_FORMS[type],
    builtin: getBuiltinField(name),
    scope,
    description: getChildToken(findFieldProperty(node, "DESCRIPTION"), "text")?.text,
    guidelines: getFreeText(findFieldProperty(node, "GUIDELINES")),
    context: context && getChildTokens(context, "path").map((path) => unquoteToken(path).text),
    scale: type === "SCALE" ? parseScale(findFieldProperty(node, "FORMAT")) : undefined,
    arity: type === "CHAIN" ? parseArity(findFieldProperty(node, "ARITY")) : undefined,
    relations: new Map(
      type === "CHAIN" ? parseChoices(node, "RELATIONS").map((choice) => [choice.key, choice]) : [],
    ),
    values: type === "ORDERED" || type === "ENUMERATED" ? parseChoices(node, "VALUES") : [],
    identifies: getEntityName("IDENTIFIES"),
    refersTo: getEntityName("REFERS"),
    role: parseFieldRole(node, type, scope),
    origin: origins.get(name)?.origin ?? "document",
    datasetPath: origins.get(name)?.datasetPath,
  };
}

function parseScale(format: Node | undefined): Scale | undefined {
  const [min, max] = getChildTokens(format, "number").map((number) => number.text);
  if (max === undefined) return undefined;
  return {
    text: `[${min}..${max}]`,
    min: Number(min),
    max: Number(max),
    isInteger: !(min + max).includes("."),
  };
}

function parseArity(arity: Node | undefined): Arity | undefined {
  const operator = getChildToken(arity, "operator")?.text;
  const count = getChildToken(arity, "number")?.text ?? "";
  return isOneOf(ARITY_OPERATORS, operator) && isDigits(count)
    ? { operator, count: Number(count) }
    : undefined;
}

/** Returns the `VALUES` entry for `text`, matching by index if `spec` is ORDERED and by label otherwise. */
export function findChoiceByText(spec: FieldSpec, text: string): Choice | undefined {
  if (spec.type === "ORDERED") {
    const index = isDigits(text) ? Number(text) : NaN;
    return spec.values.find((choice) => choice.index === index);
  }
  const key = toExactKey(text);
  return spec.values.find((choice) => choice.key === key);
}
