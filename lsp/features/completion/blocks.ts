/**
 * Completion at the start of a line in a `.syn` or `.syno` file: a block, a field or an `END`.
 *
 * @module
 */

import * as lsp from "vscode-languageserver";
import { getRequiredFieldNames } from "../../../compiler/codegen/mod.ts";
import {
  type DataFile,
  type FieldSpec,
  isKindInRole,
  type Template,
  type Value,
} from "../../../compiler/model/mod.ts";
import { countBundleMembers } from "../../../compiler/rules/mod.ts";
import { type FieldNameContext, getBlockCursorContext, type Scope } from "../../../compiler/syntax/mod.ts";
import { INDENT } from "../../../compiler/text/mod.ts";
import type { CursorRequestContext } from "../../core/session.ts";
import { completeBlockHeader, findPreviousSourceKey } from "./headers.ts";
import {
  type CompletionCandidate,
  type CompletionResult,
  createCandidate,
  createKeywordCandidate,
  escapeSnippet,
} from "./list.ts";
import { completeFieldValue } from "./values.ts";

export function completeDataFile(
  context: CursorRequestContext,
  data: DataFile,
): CompletionResult | undefined {
  const cursor = getBlockCursorContext(data.tree, context.offset);
  switch (cursor?.kind) {
    case "between-blocks": {
      const scopes = (["ITEM", "SOURCE", "ONTOLOGY"] as const).filter((scope) =>
        isKindInRole(data.role, scope)
      );
      return {
        completionPrefix: cursor.completionPrefix,
        candidates: scopes.map((scope) =>
          createBlockCandidate(context, scope, cursor.completionPrefix.start)
        ),
      };
    }
    case "header":
      return completeBlockHeader(context, cursor);
    case "field-name": {
      const { node } = cursor.block;
      const end = node.closing || cursor.field ? [] : [createKeywordCandidate(`END ${node.kind}`)];
      return {
        completionPrefix: cursor.completionPrefix,
        candidates: [...getFieldCandidates(context, cursor), ...end],
      };
    }
    case "value":
      return completeFieldValue(context, cursor);
    case "end":
      return {
        completionPrefix: cursor.completionPrefix,
        candidates: [createKeywordCandidate(`END ${cursor.block.node.kind}`)],
      };
  }
}

function createBlockCandidate(
  context: CursorRequestContext,
  scope: Scope,
  start: number,
): CompletionCandidate {
  const { project, file, offset } = context;
  const separator = scope === "ONTOLOGY" ? " " : " @";
  const key = scope === "ITEM" ? findPreviousSourceKey(context, start) : undefined;
  const body = getRequiredFieldNames(project.template, scope).map((name, index) => `${name}: $${index + 2}`);
  const isOnHeader = file.text.slice(offset, file.getLineSpanAt(offset).end).includes(" ");
  return createKeywordCandidate(scope, isOnHeader ? "" : separator, [
    scope + separator + (key === undefined ? "$1" : `\${1:${escapeSnippet(key)}}`),
    ...(body.length > 0 ? body : ["$0"]).map((line) => INDENT + line),
    `END ${scope}`,
  ]);
}

/** Ranks missing bundle members first, then missing required fields, then other absent fields. */
function getFieldCandidates(
  { project, file, client }: CursorRequestContext,
  { block, field }: FieldNameContext,
): CompletionCandidate[] {
  const { template } = project;
  const scope = block.node.kind;
  const values = project.findBlockAt(file.path, block.offset)!.values.filter(({ syntax }) =>
    syntax !== field
  );
  const presentFields = new Set(
    block.node.fields.flatMap((other) => other === field ? [] : template.getField(other.name.text) ?? []),
  );
  const missingMembers = findMissingBundleMembers(template, scope, values).filter((name) =>
    values.some((value) => value.name === name) || !presentFields.has(template.getField(name)!)
  );
  const required = getRequiredFieldNames(template, scope).filter((name) =>
    !presentFields.has(template.getField(name)!)
  );
  const missingFields = [...new Set([...missingMembers, ...required])];

  const computeRank = (spec: FieldSpec) =>
    missingFields.includes(spec.name)
      ? missingFields.indexOf(spec.name) - missingFields.length
      : Number(presentFields.has(spec)) + 2 * Number(spec.origin !== "document");
  const { forbidden } = template.requirements[scope];
  return template.getFields(scope).filter(({ name }) => !forbidden.includes(name))
    .sort((a, b) => computeRank(a) - computeRank(b))
    .map((spec) =>
      createFieldCandidate(
        spec,
        field ? "" : ": ",
        missingFields.includes(spec.name) ? client.localize({ en: "missing", pt: "falta" }) : undefined,
      )
    );
}

function findMissingBundleMembers(template: Template, scope: Scope, values: readonly Value[]): string[] {
  return template.requirements[scope].bundles.flatMap(({ members }) => {
    const counts = countBundleMembers(values, members);
    const maxCount = Math.max(...counts);
    return members.filter((_, index) => counts[index] < maxCount);
  });
}

/** `suffix` is inserted after the field name. */
export function createFieldCandidate(
  { name, type, description }: FieldSpec,
  suffix = "",
  status?: string,
): CompletionCandidate {
  return createCandidate(name, {
    kind: lsp.CompletionItemKind.Property,
    text: name + suffix,
    labelDescription: status ? `${type}, ${status}` : type,
    detail: description,
    documentationTarget: { name: { kind: "field", key: name } },
  });
}
