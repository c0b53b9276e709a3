/** The three kinds of block, which are also the scopes of fields. */
export const SCOPES = ["SOURCE", "ITEM", "ONTOLOGY"] as const;
export type Scope = typeof SCOPES[number];

export const FIELD_TYPES = [
  "QUOTATION",
  "MEMO",
  "CODE",
  "CHAIN",
  "TEXT",
  "DATE",
  "SCALE",
  "ENUMERATED",
  "ORDERED",
  "TOPIC",
] as const;
export type FieldType = typeof FIELD_TYPES[number];

export const INCLUDE_KINDS = ["BIBLIOGRAPHY", "ANNOTATIONS", "ONTOLOGY", "DATASET"] as const;
export type IncludeKind = typeof INCLUDE_KINDS[number];

/** The first word of each property of a `FIELD`. */
export const PROPERTIES = [
  "SCOPE",
  "DESCRIPTION",
  "GUIDELINES",
  "CONTEXT",
  "FORMAT",
  "ARITY",
  "RELATIONS",
  "VALUES",
  "IDENTIFIES",
  "REFERS",
  "ROLE",
] as const;
export type Property = typeof PROPERTIES[number];

export const ARITY_OPERATORS = ["=", ">=", "<=", ">", "<"] as const;
export type ArityOperator = typeof ARITY_OPERATORS[number];

/** The text that a quick fix inserts for a value that the user must supply. */
export const PLACEHOLDER = "<TODO>";

export function isOneOf<T extends string>(choices: readonly T[], text: string | undefined): text is T {
  return choices.includes(text as T);
}
