/**
 * Completion in a project file.
 *
 * @module
 */

import * as lsp from "vscode-languageserver";
import {
  compareByCodePoint,
  getExtension,
  isInsideDirectory,
  resolveDeclaredPath,
  toForwardSlashes,
} from "../../../compiler/base/mod.ts";
import {
  ALIAS_LABELS,
  EXPORT_FORMATS,
  FIELD_LISTS,
  type FieldSpec,
  FORMAT_PROPERTIES,
  getExportBlocks,
  type Manifest,
  MAP_TARGETS,
  PHASE_PROPERTIES,
  type Project,
  type Template,
} from "../../../compiler/model/mod.ts";
import {
  FILE_KINDS,
  getChildToken,
  getChildTokens,
  getHeaderNode,
  getTreeCursorContext,
  getUpperCaseText,
  INCLUDE_KINDS,
  isOneOf,
  type Node,
  parseProject,
  type TreeCursorContext,
} from "../../../compiler/syntax/mod.ts";
import type { Vfs } from "../../../compiler/vfs/mod.ts";
import type { CursorRequestContext } from "../../core/session.ts";
import { isOnDisk } from "../../protocol/uris.ts";
import { createFieldCandidate } from "./blocks.ts";
import {
  completePhrases,
  createOpeningCandidate,
  getClosingCandidates,
  getOtherStatements,
} from "./keywords.ts";
import {
  type CompletionCandidate,
  type CompletionResult,
  createCandidate,
  createKeywordCandidate,
} from "./list.ts";
import { getRelationCandidates } from "./values.ts";

const PHASE_SCOPES = Object.keys(PHASE_PROPERTIES);

export function completeProjectFile(
  context: CursorRequestContext,
  manifest: Manifest,
  vfs: Vfs,
): CompletionResult | undefined {
  const cursor = getTreeCursorContext(context.file, manifest.tree, parseProject, context.offset);
  if (!cursor) return undefined;
  const { completionPrefix, statementTokens, block, quotes } = cursor;
  const kind = statementTokens.at(-1);
  const candidates = block?.kind === "PROJECT" && isOneOf([...INCLUDE_KINDS, "TEMPLATE"], kind)
    ? completePath(context.project, vfs, cursor, FILE_KINDS[kind].extension)
    : block?.kind === "PHASE" && statementTokens.join(" ") === "OUTPUT"
    ? completePath(context.project, vfs, cursor, FILE_KINDS.ONTOLOGY.extension)
    : quotes === "none"
    ? completeKeywords(context, manifest, cursor)
    : [];
  return { completionPrefix, candidates };
}

function completeKeywords(
  context: CursorRequestContext,
  manifest: Manifest,
  cursor: TreeCursorContext,
): CompletionCandidate[] {
  const { block, statement, statementTokens } = cursor;
  if (!block) {
    return statement || manifest.block
      ? []
      : [createOpeningCandidate("PROJECT", "$1", ['TEMPLATE "$2"', "$0"])];
  }
  if (statement?.kind === "header") {
    return completePhrases([
      ...EXPORT_FORMATS.map((name) => `EXPORT ${name}`),
      ...PHASE_SCOPES.map((name) => `PHASE ${name}`),
    ], statementTokens);
  }
  if (block.kind === "EXPORT") return completeExport(context, manifest, block, cursor);
  if (block.kind === "PHASE") return completePhase(context, block, cursor);
  if (statement) {
    return completePhrases(
      [...INCLUDE_KINDS, "SHARED ONTOLOGY"].map((name) => `INCLUDE ${name}`),
      statementTokens,
    );
  }
  return [
    ...getOtherStatements(block, context.offset, "TEMPLATE").length > 0
      ? []
      : [createKeywordCandidate("TEMPLATE", " ", ['TEMPLATE "$1"'])],
    createKeywordCandidate("INCLUDE", " ", [
      `INCLUDE \${1|${INCLUDE_KINDS.join(",")},SHARED ONTOLOGY|} "$2"`,
    ]),
    createOpeningCandidate("METADATA"),
    createOpeningCandidate("DESCRIPTION"),
    createOpeningCandidate("QUESTIONS"),
    createOpeningCandidate("EXPORT", `\${1|${EXPORT_FORMATS.join(",")}|}`, ['OUTPUT "$2"']),
    createOpeningCandidate("PHASE", `\${1|${PHASE_SCOPES.join(",")}|} $2`, ["FIELDS $3"]),
    ...getClosingCandidates(block),
  ];
}

function completeExport(
  { project, offset }: CursorRequestContext,
  manifest: Manifest,
  block: Node,
  cursor: TreeCursorContext,
): CompletionCandidate[] {
  const format = getExportBlocks(manifest).find(({ node }) => node === block)?.format;
  const { required, optional, maps } = FORMAT_PROPERTIES[format ?? "CSV"];
  const { statementTokens } = cursor;
  if (statementTokens.length === 0) {
    const map = maps ? [createKeywordCandidate(maps === "fields" ? "MAP" : "MAP RELATIONS", " ")] : [];
    return [
      ...getMissingProperties(block, offset, [...required, ...optional]),
      ...map,
      ...getClosingCandidates(block),
    ];
  }
  if (statementTokens.join(" ") === "ALIAS_LABEL") {
    return ALIAS_LABELS.map((label) => createKeywordCandidate(label));
  }
  return statementTokens[0] === "MAP" && maps ? completeMap(project.template, maps, statementTokens) : [];
}

function completeMap(
  template: Template,
  maps: "fields" | "relations",
  statementTokens: readonly string[],
): CompletionCandidate[] {
  if (statementTokens.includes("TO")) {
    return completePhrases(MAP_TARGETS[maps], statementTokens.slice(statementTokens.indexOf("TO") + 1));
  }
  const chains = template.getFields("ITEM").filter((spec) => spec.relations.size > 0);
  // Until a relation follows it, the grammar parses `RELATIONS` as a field name.
  const lastToken = maps === "relations" && statementTokens.join(" ") === "MAP field"
    ? "RELATIONS"
    : statementTokens.at(-1);
  if (lastToken === "field") return [createKeywordCandidate("TO", " ")];
  if (lastToken === "relation") {
    return [createKeywordCandidate("TO", " "), createKeywordCandidate("FROM", " ")];
  }
  if (lastToken === "FROM") return chains.map((spec) => createFieldCandidate(spec));
  if (maps === "relations") {
    return lastToken === "MAP"
      ? [createKeywordCandidate("RELATIONS", " ")]
      : chains.flatMap(getRelationCandidates);
  }
  return getMatchingFields(template, ({ scope, origin }) => scope !== "ONTOLOGY" && origin === "document");
}

function completePhase(
  { project, offset }: CursorRequestContext,
  block: Node,
  { statementTokens, statement }: TreeCursorContext,
): CompletionCandidate[] {
  const isOntologyPhase = getUpperCaseText(getChildToken(getHeaderNode(block), "choice")) === "ONTOLOGY";
  if (!statement) {
    return [
      ...getMissingProperties(block, offset, PHASE_PROPERTIES[isOntologyPhase ? "ONTOLOGY" : "ANNOTATIONS"]),
      ...getClosingCandidates(block),
    ];
  }
  if (!isOneOf(FIELD_LISTS, statementTokens[0]) || statementTokens.at(-1) === "field") return [];
  const listedFields = new Set(
    getChildTokens(statement, "field").map(({ text }) => project.template.getField(text)),
  );
  return getMatchingFields(
    project.template,
    (spec) =>
      !listedFields.has(spec) &&
      (statementTokens[0] !== "FIELDS" || (spec.scope === "ONTOLOGY") === isOntologyPhase),
  );
}

function getMatchingFields(
  { fields }: Template,
  predicate: (spec: FieldSpec) => boolean,
): CompletionCandidate[] {
  return [...fields.values()].filter(predicate).map((spec) => createFieldCandidate(spec));
}

function getMissingProperties(
  block: Node,
  offset: number,
  properties: readonly string[],
): CompletionCandidate[] {
  const presentProperties = getOtherStatements(block, offset, "setting").map((line) =>
    getUpperCaseText(getChildToken(line, "keyword"))
  );
  return properties.filter((name) => !presentProperties.includes(name)).map((name) =>
    createKeywordCandidate(name, " ")
  );
}

/**
 * Completes the entries of the directory in the prefix. Only a shared ontology may be outside the project.
 */
function completePath(
  { root }: Project,
  vfs: Vfs,
  { completionPrefix, statementTokens, quotes }: TreeCursorContext,
  extension: string,
): CompletionCandidate[] {
  if (!isOnDisk(root)) return [];
  const directoryPrefix = completionPrefix.prefix.slice(
    0,
    toForwardSlashes(completionPrefix.prefix).lastIndexOf("/") + 1,
  );
  const directory = resolveDeclaredPath(root, directoryPrefix);
  if (!statementTokens.includes("SHARED") && !isInsideDirectory(root, directory)) return [];
  const entries = [...vfs.list(directory)?.values() ?? []]
    .filter(({ name, isDirectory }) =>
      !name.startsWith(".") && (isDirectory || getExtension(name) === extension)
    )
    .sort((a, b) => Number(a.isDirectory) - Number(b.isDirectory) || compareByCodePoint(a.name, b.name));
  return entries.map(({ name, isDirectory }) => {
    const path = directoryPrefix + name + (isDirectory ? "/" : "");
    return createCandidate(path, {
      kind: isDirectory ? lsp.CompletionItemKind.Folder : lsp.CompletionItemKind.File,
      text: quotes === "none" ? `"${path}"` : quotes === "open" && !isDirectory ? `${path}"` : path,
    });
  });
}
