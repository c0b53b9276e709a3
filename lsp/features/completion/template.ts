/**
 * Completion in a template.
 *
 * @module
 */

import * as lsp from "vscode-languageserver";
import { buildFieldSnippets } from "../../../compiler/explain/mod.ts";
import { type FieldSpec, getClauseScope, ROLES, type Template } from "../../../compiler/model/mod.ts";
import { REQUIRED_PROPERTIES, RESTRICTED_PROPERTIES } from "../../../compiler/rules/mod.ts";
import {
  ARITY_OPERATORS,
  FIELD_TYPES,
  getTreeCursorContext,
  type Node,
  parseTemplate,
  PROPERTIES,
  type Property,
  SCOPES,
  type TreeCursorContext,
} from "../../../compiler/syntax/mod.ts";
import { touchesOffset } from "../../../compiler/text/mod.ts";
import type { CursorRequestContext } from "../../core/session.ts";
import { createFieldCandidate } from "./blocks.ts";
import { getEntityCandidates } from "./entities.ts";
import {
  completePhrases,
  createOpeningCandidate,
  getClosingCandidates,
  getOtherStatements,
} from "./keywords.ts";
import {
  type CompletionCandidate,
  type CompletionEnvironment,
  type CompletionResult,
  createCandidate,
  createKeywordCandidate,
} from "./list.ts";

const PROPERTY_CANDIDATES: Record<Property, CompletionCandidate> = {
  SCOPE: createKeywordCandidate("SCOPE", " ", [`SCOPE \${1|ITEM,SOURCE,ONTOLOGY|}`]),
  DESCRIPTION: createKeywordCandidate("DESCRIPTION", " "),
  GUIDELINES: createOpeningCandidate("GUIDELINES"),
  CONTEXT: createKeywordCandidate("CONTEXT FROM DATASET", " ", ['CONTEXT FROM DATASET "$1"']),
  FORMAT: createKeywordCandidate("FORMAT", " ", ["FORMAT [${1:1}..${2:5}]"]),
  ARITY: createKeywordCandidate("ARITY", " ", ["ARITY >= ${1:2}"]),
  RELATIONS: createOpeningCandidate("RELATIONS"),
  VALUES: createOpeningCandidate("VALUES"),
  IDENTIFIES: createKeywordCandidate("IDENTIFIES", " "),
  REFERS: createKeywordCandidate("REFERS TO", " "),
  ROLE: createKeywordCandidate("ROLE", " "),
};

export function completeTemplate(
  context: CursorRequestContext,
  environment: CompletionEnvironment,
): CompletionResult | undefined {
  const cursor = getTreeCursorContext(
    context.file,
    context.project.template.tree,
    parseTemplate,
    context.offset,
  );
  return cursor?.quotes === "none"
    ? { completionPrefix: cursor.completionPrefix, candidates: getCandidates(context, cursor, environment) }
    : undefined;
}

function getCandidates(
  context: CursorRequestContext,
  { block, statement, statementTokens }: TreeCursorContext,
  environment: CompletionEnvironment,
): CompletionCandidate[] {
  if (!block) return statement ? [] : completeTopLevel(context);
  if (block.kind === "FIELDS") {
    return statement?.kind === "header" ? [] : completeClauses(context, block, statementTokens);
  }
  if (block.kind !== "FIELD") return statement ? [] : getClosingCandidates(block);

  const { template } = context.project;
  const spec = template.definitions.find(({ node }) => node === block);
  if (!statement) {
    return [...getPropertyCandidates(block, spec, context.offset), ...getClosingCandidates(block)];
  }
  if (statement.kind === "ROLE") return completePhrases(getRankedRoles(spec), statementTokens.slice(1));
  switch (statementTokens.join(" ")) {
    case "FIELD":
      return getUndefinedFieldCandidates(template);
    case "FIELD field":
      return [createKeywordCandidate("TYPE", " ")];
    case "FIELD field TYPE":
      return FIELD_TYPES.map((type) => createKeywordCandidate(type));
    case "SCOPE":
      return SCOPES.map((scope) => createKeywordCandidate(scope));
    case "ARITY":
      return ARITY_OPERATORS.map((text) => createCandidate(text, { kind: lsp.CompletionItemKind.Operator }));
    case "IDENTIFIES":
      return getEntityCandidates(template, spec, "refersTo", environment);
    case "REFERS TO":
      return getEntityCandidates(template, spec, "identifies", environment);
    default:
      return [];
  }
}

function completeTopLevel({ project: { template }, client }: CursorRequestContext): CompletionCandidate[] {
  const supportsSnippets = client.capabilities.textDocument?.completion?.completionItem?.snippetSupport;
  return [
    ...template.header ? [] : [createKeywordCandidate("TEMPLATE", " ")],
    createOpeningCandidate("FIELD", `$1 TYPE \${2|${FIELD_TYPES.join(",")}|}`),
    ...SCOPES.map((scope) => createOpeningCandidate(`${scope} FIELDS`)),
    ...(supportsSnippets ? buildFieldSnippets(client.language) : []).map((
      { type, prefix, body, description },
    ) =>
      createCandidate(prefix, {
        kind: lsp.CompletionItemKind.Snippet,
        text: "FIELD",
        snippet: body,
        detail: description,
        documentationTarget: { keyword: type },
      })
    ),
  ];
}

function completeClauses(
  { project: { template }, offset }: CursorRequestContext,
  block: Node,
  statementTokens: readonly string[],
): CompletionCandidate[] {
  const scope = getClauseScope(block);
  if (statementTokens.length === 0) {
    const requirements = ["REQUIRED", "OPTIONAL", "FORBIDDEN"].map((requirement) =>
      createKeywordCandidate(requirement, " ")
    );
    return [...requirements, ...getClosingCandidates(block, `${scope} FIELDS`)];
  }
  const allowsModifier = statementTokens[0] === "REQUIRED" || statementTokens[0] === "OPTIONAL";
  if (statementTokens.includes("ON") || statementTokens.at(-1) === "field") {
    const hasOrigin = allowsModifier && scope === "SOURCE" && statementTokens[1] === "field";
    return hasOrigin ? completePhrases(["ON BIBLIOGRAPHY", "ON DATASET"], statementTokens.slice(2)) : [];
  }
  const references = template.clauses.flatMap((clause) => clause.scope === scope ? clause.fields : []);
  const listedFields = new Set(
    references.flatMap((reference) => touchesOffset(reference, offset) ? [] : reference.key),
  );
  return [
    ...template.getFields(scope).filter(({ name }) => !listedFields.has(name)).map((spec) =>
      createFieldCandidate(spec)
    ),
    ...allowsModifier && statementTokens.length === 1 ? [createKeywordCandidate("BUNDLE", " ")] : [],
  ];
}

/** Returns the absent properties that are valid for the field's type, the required one first. */
function getPropertyCandidates(
  block: Node,
  spec: FieldSpec | undefined,
  offset: number,
): CompletionCandidate[] {
  const presentProperties = new Set(getOtherStatements(block, offset).map(({ kind }) => kind));
  const isAllowed = (property: Property) =>
    !spec ||
    (property === "ROLE"
      ? Object.values(ROLES).some(({ type }) => type === spec.type)
      : RESTRICTED_PROPERTIES.every((restriction) =>
        restriction.property !== property || restriction.types.includes(spec.type)
      ));
  const requiredProperty = spec && REQUIRED_PROPERTIES[spec.type]?.property;
  return [...new Set([requiredProperty ?? PROPERTIES[0], ...PROPERTIES])]
    .filter((property) => !presentProperties.has(property) && isAllowed(property))
    .map((property) => PROPERTY_CANDIDATES[property]);
}

/** Returns all roles, those valid for the field's type first. */
function getRankedRoles(spec: FieldSpec | undefined): string[] {
  const computeRank = ({ type }: { type: string }) => Number(type !== spec?.type);
  return Object.entries(ROLES).sort(([, a], [, b]) => computeRank(a) - computeRank(b)).map(([role]) => role);
}

function getUndefinedFieldCandidates({ clauses, fields }: Template): CompletionCandidate[] {
  const names = clauses.flatMap((clause) => clause.fields).filter(({ key }) => !fields.has(key));
  return [...new Set(names.map(({ text }) => text))]
    .map((name) => createCandidate(name, { kind: lsp.CompletionItemKind.Property }));
}
