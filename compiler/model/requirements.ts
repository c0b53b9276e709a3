/**
 * The requirements that a template's `FIELDS` blocks declare for each block kind.
 *
 * @module
 */

import type { Scope } from "../syntax/keywords.ts";
import { toFieldKey } from "../syntax/names.ts";
import {
  getChildToken,
  getChildTokens,
  getHeaderNode,
  getUpperCaseText,
  type Node,
  unquoteToken,
} from "../syntax/tree.ts";
import type { SpannedText } from "../text/span.ts";

export type Origin = "document" | "bibliography" | "dataset";

export interface FieldMention extends SpannedText {
  readonly key: string;
}

export interface Clause {
  readonly node: Node;
  readonly scope: Scope;
  readonly presence: "required" | "optional" | "forbidden";
  readonly isBundle: boolean;
  readonly fields: readonly FieldMention[];
  readonly origin: Origin;
  readonly datasetPath: string | undefined;
}

export interface Bundle {
  readonly required: boolean;
  readonly members: readonly string[];
}

/** The requirements of one scope. `required`, `optional` and `forbidden` exclude bundle clauses. */
export interface Requirements {
  readonly required: readonly string[];
  readonly optional: readonly string[];
  readonly forbidden: readonly string[];
  readonly bundles: readonly Bundle[];
  readonly listed: ReadonlySet<string>;
  /** The required fields that have no external origin and must therefore appear in the block. */
  readonly requiredInline: readonly string[];
}

export function getClauseScope(block: Node): Scope {
  return getUpperCaseText(getChildToken(getHeaderNode(block), "choice")) as Scope;
}

export function parseClause(node: Node, scope: Scope): Clause {
  const keywords = getChildTokens(node, "keyword").map(getUpperCaseText);
  const origin = getUpperCaseText(getChildToken(node, "choice"));
  const path = getChildToken(node, "path");
  return {
    node,
    scope,
    presence: keywords[0] === "REQUIRED"
      ? "required"
      : keywords[0] === "FORBIDDEN"
      ? "forbidden"
      : "optional",
    isBundle: keywords.includes("BUNDLE"),
    fields: getChildTokens(node, "field").map(({ text, start, end }) => ({
      text,
      start,
      end,
      key: toFieldKey(text),
    })),
    origin: origin === "BIBLIOGRAPHY" ? "bibliography" : origin === "DATASET" ? "dataset" : "document",
    datasetPath: path && unquoteToken(path).text,
  };
}

export function buildRequirements(clauses: readonly Clause[]): Requirements {
  const getFieldKeys = (
    selectedClauses: readonly Clause[],
  ) => [...new Set(selectedClauses.flatMap(({ fields }) => fields.map(({ key }) => key)))];
  const getUnbundledKeys = (presence: Clause["presence"]) =>
    getFieldKeys(clauses.filter((clause) => !clause.isBundle && clause.presence === presence));
  const externalKeys = new Set(getFieldKeys(clauses.filter((clause) => clause.origin !== "document")));
  const required = getUnbundledKeys("required");
  return {
    required,
    optional: getUnbundledKeys("optional"),
    forbidden: getUnbundledKeys("forbidden"),
    bundles: clauses.filter((clause) => clause.isBundle)
      .map((clause) => ({ required: clause.presence === "required", members: getFieldKeys([clause]) })),
    listed: new Set(getFieldKeys(clauses)),
    requiredInline: required.filter((name) => !externalKeys.has(name)),
  };
}
