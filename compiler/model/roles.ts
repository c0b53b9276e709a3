/**
 * Field semantics, from a `ROLE` property or from a built-in field name.
 *
 * @module
 */

import type { FieldType, Scope } from "../syntax/keywords.ts";
import { internName } from "../syntax/names.ts";
import { getChildNodes, getChildTokens, getUpperCaseText, type Node } from "../syntax/tree.ts";

export const ROLES = {
  "LABEL PREFERRED": { type: "TEXT", isUnique: true },
  "LABEL ALTERNATIVE": { type: "TEXT", isUnique: false },
  "LABEL HIDDEN": { type: "TEXT", isUnique: false },
  "NOTE DEFINITION": { type: "TEXT", isUnique: true },
  "NOTE USAGE": { type: "TEXT", isUnique: false },
  "NOTE EXAMPLE": { type: "TEXT", isUnique: false },
  "NOTE COUNTEREXAMPLE": { type: "TEXT", isUnique: false },
  "HIERARCHY KIND": { type: "CODE", isUnique: false },
  "HIERARCHY PART": { type: "CODE", isUnique: false },
  "HIERARCHY INSTANCE": { type: "CODE", isUnique: false },
  "USE": { type: "CODE", isUnique: true },
} as const satisfies Record<string, { type: FieldType; isUnique: boolean }>;

export type Role = keyof typeof ROLES;

export const HIERARCHY_TYPES = ["KIND", "PART", "INSTANCE"] as const;
export type HierarchyType = typeof HIERARCHY_TYPES[number];

export function isRole(text: string): text is Role {
  return Object.hasOwn(ROLES, text);
}

/** Returns the arguments of a `ROLE` property, in upper case. */
export function getRoleText(property: Node): string {
  return getChildTokens(property, "choice").map(getUpperCaseText).join(" ");
}

/** Returns the first `ROLE` of `field` if it is valid for `type` and `scope`. */
export function parseFieldRole(field: Node, type: FieldType, scope: Scope): Role | undefined {
  const [property] = getChildNodes(field, "ROLE");
  const role = property ? getRoleText(property) : "";
  return isRole(role) && ROLES[role].type === type && scope === "ONTOLOGY" ? role : undefined;
}

export function getHierarchyType(role: Role | undefined): HierarchyType | undefined {
  return HIERARCHY_TYPES.find((type) => role === `HIERARCHY ${type}`);
}

export function isLabelRole(role: Role | undefined): boolean {
  return role?.startsWith("LABEL") ?? false;
}

export type BuiltinField = "description" | "parent" | "code" | "note";

const BUILTIN_FIELDS = new Map<string, BuiltinField>([
  ["description", "description"],
  ...["parent", "parents", "is_a", "isa"].map((name) => [name, "parent"] as const),
  ...["code", "codes"].map((name) => [name, "code"] as const),
  ...["note", "notes", "memo", "memos"].map((name) => [name, "note"] as const),
]);

/** Returns the built-in semantics of the field `name`. The type alone determines those of any other field. */
export function getBuiltinField(name: string): BuiltinField | undefined {
  return BUILTIN_FIELDS.get(internName(name).caselessKey);
}
