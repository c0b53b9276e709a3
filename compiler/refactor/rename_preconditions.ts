/**
 * Rename preconditions. An error can hide a reference, which the rename would leave dangling, so the rename
 * fails until it is fixed. An error in text that does not contain the name is ignored.
 *
 * @module
 */

import { SynesisError } from "../base/errors.ts";
import { type LocalizedText, quoteText } from "../base/i18n.ts";
import { memoize } from "../base/memo.ts";
import { getRelativePath } from "../base/paths.ts";
import type { Block } from "../model/block.ts";
import { getChainRelations, isDeclaredRelation } from "../model/chains.ts";
import type { Project } from "../model/project.ts";
import type { Value } from "../model/resolved_block.ts";
import { getBuiltinField } from "../model/roles.ts";
import { findNameOccurrences, type NameId } from "../model/symbol_index.ts";
import type { FileNode } from "../syntax/block.ts";
import type { BlockTree } from "../syntax/block_tree.ts";
import { getConflicts, hasConflicts } from "../syntax/conflicts.ts";
import { isExternalFormat } from "../syntax/file_kinds.ts";
import { isCodeName, toCaselessKey, toCodeKey } from "../syntax/names.ts";
import { ARROW, splitValueLines } from "../syntax/values.ts";
import { getCoveringSpan, type Span } from "../text/span.ts";
import type { Location, TextFile } from "../text/text_file.ts";
import { validateNoExternalReference } from "./external_references.ts";

/** Formats a location as `file:line`, relative to the project directory. */
export function formatFileLine({ root }: Project, { file, start }: Pick<Location, "file" | "start">): string {
  return `${getRelativePath(root, file.path)}:${file.getPosition(start).line + 1}`;
}

export function throwIfError(error: LocalizedText | undefined): void {
  if (error) throw new SynesisError("refactoring-rejected", error);
}

export function validateBlockSyntax(project: Project, blocks: readonly Block[]): LocalizedText | undefined {
  const invalidBlock = blocks.find(({ syntax }) => syntax.errors.length > 0);
  if (!invalidBlock) return undefined;
  const location = formatFileLine(project, invalidBlock.toLocation(invalidBlock.syntax.errors[0]));
  return {
    en: `The block of ${quoteText(invalidBlock.name)} has a mistake, at ${location}. Correct it first.`,
    pt: `O bloco de ${quoteText(invalidBlock.name)} tem um erro, em ${location}. Corrija-o antes.`,
  };
}

/** Returns an error if a reference to `id` may be missed. Paths in it are relative to `projects[0]`. */
export function validateReferencesComplete(
  projects: readonly Project[],
  id: NameId,
): LocalizedText | undefined {
  for (const project of projects) {
    const errorLocation = findFileLevelError(project, id) ?? findHiddenReference(project, id);
    if (errorLocation) {
      const location = formatFileLine(projects[0], errorLocation);
      const name = quoteText(findNameOccurrences(projects[0], id)[0]?.text ?? id.key);
      return {
        en:
          `A mistake at ${location} may hide a use of ${name}. Correct it first; \`synesis check\` explains it.`,
        pt:
          `Um erro em ${location} pode esconder um uso de ${name}. Corrija-o antes; \`synesis check\` o explica.`,
      };
    }
    const externalError = validateNoExternalReference(project, id);
    if (externalError) return externalError;
    if (!project.template.isUsable && (project.manifest || id.kind !== "source")) {
      const file = quoteText(getRelativePath(projects[0].root, project.path));
      return {
        en: `${file} has no template, so names cannot be told from prose. Work from a project that has one.`,
        pt:
          `${file} não tem template, então não há como distinguir nomes de texto. Use um projeto que tenha um.`,
      };
    }
  }
}

/** Finds an error that prevents a whole file from being read or parsed. */
function findFileLevelError(project: Project, id: NameId): Location | undefined {
  for (const parsedFile of [project.manifest, project.template]) {
    const parseError = parsedFile?.file.path ? parsedFile.tree.errors[0] : undefined;
    if (parseError) return parsedFile!.file.toLocation(parseError);
  }
  // A conflict marker is a parse error, so a data file without one needs no scan.
  const conflictedFile = project.files.values().find((file) => {
    const tree = project.dataFiles.get(file.path)?.tree;
    return (!tree || findMalformedNodeIndexes(tree).length > 0) && hasConflicts(file);
  });
  if (conflictedFile) return conflictedFile.toLocation(getConflicts(conflictedFile)[0]);
  const readError = project.readErrors.find(({ cause, file }) =>
    cause !== "missing" && (id.kind === "source" || !isExternalFormat(file.path))
  );
  return readError?.file.toLocation({ start: readError.offset, end: readError.offset });
}

function findHiddenReference(project: Project, id: NameId): Location | undefined {
  const name = toCaselessKey(id.key);
  for (const { file, tree } of id.kind === "source" ? project.bibliography?.files ?? [] : []) {
    if (!tree.malformedKeys.some((key) => toCaselessKey(key) === name)) continue;
    return findLineContaining(name, file, { start: 0, end: file.text.length }) ??
      file.toLocation(tree.problems[0]);
  }
  // Accepts every element for which `mayHideReference` can be true.
  const isCandidateElement = (key: string, isRelation: boolean) =>
    key === name ? isRelation : key.includes(name) && !project.codebook.vocabulary.has(key);
  for (const dataFile of project.dataFiles.values()) {
    const { file, tree } = dataFile;
    for (const index of findMalformedNodeIndexes(tree)) {
      const offset = tree.starts[index];
      for (const { start, end } of findSkippedSpans(tree.nodes[index])) {
        const line = findLineContaining(name, file, { start: offset + start, end: offset + end });
        if (line) return line;
      }
    }
    if (id.kind === "source" || id.kind === "field" || !project.template.isUsable) continue;
    const hidesReference = (value: Value) => mayHideReference(value, id, name, project);
    const block = dataFile.searchCodeIndex((codeIndex) => codeIndex.findMatches(isCandidateElement))
      .find((block) => block.readResolved().values.some(hidesReference));
    if (block) return block.toLocation(block.values.find(hidesReference)!.content);
  }
}

const findMalformedNodeIndexes = memoize(({ nodes }: BlockTree) => {
  const indexes: number[] = [];
  nodes.forEach(({ errors }, index) => errors.length > 0 && indexes.push(index));
  return indexes;
});

/** Returns the spans of `node` outside its header, fields, comments and `END`. */
function findSkippedSpans(node: FileNode): Span[] {
  const parsedSpans: Span[] = node.kind === "filler" ? [] : [
    node.header,
    ...node.fields.map(({ name, value }) => getCoveringSpan(name, value)),
    ...node.closing ? [node.closing] : [],
  ];
  const skipped: Span[] = [];
  let parsedEnd = 0;
  for (const { start, end } of parsedSpans.concat(node.comments).sort((a, b) => a.start - b.start)) {
    if (start > parsedEnd) skipped.push({ start: parsedEnd, end: start });
    parsedEnd = Math.max(parsedEnd, end);
  }
  return [...skipped, { start: parsedEnd, end: node.length }];
}

/** Detects `name` in a misspelled field, a list with the wrong separator, or a misaligned chain. */
function mayHideReference(value: Value, id: NameId, name: string, { codebook }: Project): boolean {
  const { spec, elements } = value;
  if (!spec) {
    if (getBuiltinField(value.name) === "description") return false;
    const parts = splitValueLines(splitValueLines(value.lines, ","), ARROW);
    return parts.some(({ text }) => toCodeKey(text) === name) && parts.every(({ text }) => isCodeName(text));
  }
  if (id.kind !== "code" && (id.kind !== "relation" || id.field !== value.name)) return false;
  return elements.some((element) => {
    if (!element.key.includes(name)) return false;
    if (element.key === name) {
      return id.kind === "code" && !isDeclaredRelation(spec, element.text) &&
        getChainRelations(value).includes(element);
    }
    return !isCodeName(element.text) && !codebook.vocabulary.has(element.key) &&
      containsName(element.key, name);
  });
}

function findLineContaining(name: string, file: TextFile, { start, end }: Span): Location | undefined {
  for (let line = file.getPosition(start).line; file.lineStarts[line] < end; line++) {
    const lineSpan = file.getLineSpan(line);
    const intersection = { start: Math.max(lineSpan.start, start), end: Math.min(lineSpan.end, end) };
    if (containsName(toCaselessKey(file.slice(intersection)), name)) return file.toLocation(intersection);
  }
}

/** Returns whether `text` contains `name` other than as part of a longer name. */
function containsName(text: string, name: string): boolean {
  const paddedText = ` ${text.replaceAll(ARROW, " ")} `;
  for (let index = paddedText.indexOf(name, 1); index > 0; index = paddedText.indexOf(name, index + 1)) {
    if (!isCodeName(paddedText[index - 1]) && !isCodeName(paddedText.charAt(index + name.length))) {
      return true;
    }
  }
  return false;
}
