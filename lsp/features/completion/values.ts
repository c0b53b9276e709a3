/**
 * Completion of field values. Free text and dates have no candidates.
 *
 * @module
 */

import * as lsp from "vscode-languageserver";
import { formatCount, normalizeSearchText } from "../../../compiler/base/mod.ts";
import {
  type Block,
  type FieldSpec,
  getBuiltinField,
  getHierarchyType,
  type Scale,
} from "../../../compiler/model/mod.ts";
import {
  ARROW,
  type CompletionPrefix,
  getValueElementContext,
  toCodeKey,
  toExactKey,
  type ValueContext,
} from "../../../compiler/syntax/mod.ts";
import type { CursorRequestContext } from "../../core/session.ts";
import { getConceptCandidates, getUndefinedCodeCandidates } from "./concepts.ts";
import { type CompletionCandidate, type CompletionResult, createCandidate } from "./list.ts";

const { EnumMember, Operator, Value, Module } = lsp.CompletionItemKind;
const MAX_SCALE_STEPS = 20;

/** Returns the element separator of a list-valued field. */
export function getFieldSeparator({ type, scope, name, role }: FieldSpec): string | undefined {
  if (type === "CODE") return ",";
  const isParentField = scope === "ONTOLOGY" && type === "TEXT" && !role &&
    getBuiltinField(name) === "parent";
  return type === "CHAIN" || isParentField ? ARROW : undefined;
}

export function completeFieldValue(
  context: CursorRequestContext,
  cursor: ValueContext,
): CompletionResult | undefined {
  const { project, file, offset } = context;
  const spec = project.template.getField(cursor.field.name.text);
  if (!spec) return undefined;
  const separator = getFieldSeparator(spec);
  const { index = 0, completionPrefix } = getValueElementContext(file, cursor, offset, separator) ?? {};
  if (!completionPrefix) return undefined;

  const candidates = spec.relations.size > 0 && index % 2 === 1
    ? getRelationCandidates(spec)
    : separator
    ? getCodeCandidates(context, spec, project.findBlockAt(file.path, cursor.block.offset)!, completionPrefix)
    : index === 0
    ? getScalarCandidates(context, spec, completionPrefix)
    : [];
  const needsSpace = completionPrefix.start === completionPrefix.end &&
    file.text[completionPrefix.start - 1].trim() !== "";
  return { completionPrefix, candidates, insertPrefix: needsSpace ? " " : "" };
}

export function getRelationCandidates(spec: FieldSpec): CompletionCandidate[] {
  return Array.from(spec.relations.values(), ({ name, key, description }) =>
    createCandidate(name.text, {
      kind: Operator,
      detail: description,
      documentationTarget: { name: { kind: "relation", key, field: spec.name } },
    }));
}

/** Excludes codes that would create a duplicate, a hierarchy cycle or an alias of an alias. */
function getCodeCandidates(
  context: CursorRequestContext,
  spec: FieldSpec,
  block: Block,
  completionPrefix: CompletionPrefix,
): CompletionCandidate[] {
  const { codebook, useCounts } = context.project;
  const siblingKeys = block.getValues(spec.name).flatMap((value) =>
    value.form === "codes" ? value.elements : []
  )
    .filter((code) => block.offset + code.start !== completionPrefix.start).map(({ key }) => key);
  if (block.kind === "ONTOLOGY") {
    const invalidKeys = spec.role === "USE"
      ? [block.key, ...codebook.graph.aliases.keys()]
      : getHierarchyType(spec.role)
      ? codebook.graph.expandAliases(codebook.graph.collectSubtree(block.key))
      : [];
    return getConceptCandidates(context, new Set([...siblingKeys, ...invalidKeys]));
  }
  // The text at the cursor itself counts as an undefined code with one use.
  const currentKey = toCodeKey(context.file.slice(completionPrefix));
  const incompleteKeys = useCounts.get(currentKey) === 1 ? [currentKey] : [];
  return getConceptCandidates(context, new Set(siblingKeys)).concat(
    getUndefinedCodeCandidates(context, new Set([...siblingKeys, ...incompleteKeys])),
  );
}

function getScalarCandidates(
  context: CursorRequestContext,
  spec: FieldSpec,
  completionPrefix: CompletionPrefix,
): CompletionCandidate[] {
  if (spec.type === "TOPIC") return getTopicCandidates(context, spec, completionPrefix);
  if (spec.scale) return getScaleCandidates(spec.scale);
  return spec.values.flatMap(({ name, key, index, description }) => {
    const details = {
      kind: EnumMember,
      detail: description,
      documentationTarget: { name: { kind: "label", key, field: spec.name } },
    } as const;
    if (spec.type === "ENUMERATED") return createCandidate(name.text, details);
    return index === undefined
      ? []
      : createCandidate(String(index), { ...details, labelDescription: name.text }, name.text);
  });
}

function getScaleCandidates({ min, max, isInteger }: Scale): CompletionCandidate[] {
  const length = isInteger && max - min <= MAX_SCALE_STEPS ? max - min + 1 : 0;
  return Array.from({ length }, (_, step) => createCandidate(String(min + step), { kind: Value }));
}

/** Topics have no declaration, so the candidates are the other values of this field. */
function getTopicCandidates(
  { project, file, client }: CursorRequestContext,
  spec: FieldSpec,
  completionPrefix: CompletionPrefix,
): CompletionCandidate[] {
  const blocks = spec.scope === "ONTOLOGY"
    ? project.codebook.blocks
    : spec.scope === "ITEM"
    ? project.items
    : project.sourceBlocks;
  const counts = new Map<string, number>();
  for (const block of blocks) {
    for (const { name, form, content } of block.values) {
      const isAtCursor = block.file === file && block.offset + content.start === completionPrefix.start;
      if (name !== spec.name || form !== "word" || isAtCursor) continue;
      const topic = toExactKey(content.text);
      counts.set(topic, (counts.get(topic) ?? 0) + 1);
    }
  }
  return Array.from(counts, ([topic, count]): CompletionCandidate => ({
    label: topic,
    key: normalizeSearchText(topic),
    weight: count,
    getDetails: () => ({
      kind: Module,
      labelDescription: client.localize(formatCount(count, "use")),
      documentationTarget: { name: { kind: "topic", key: topic } },
    }),
  }));
}
