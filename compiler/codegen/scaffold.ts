/**
 * Text edits that add fields and blocks, with a placeholder for each value that the user must supply.
 *
 * @module
 */

import type { Block } from "../model/block.ts";
import { findDefinitionField } from "../model/codebook.ts";
import type { Manifest } from "../model/manifest.ts";
import type { Project } from "../model/project.ts";
import { getClauseScope } from "../model/requirements.ts";
import type { Template } from "../model/template.ts";
import type { FieldNode } from "../syntax/field.ts";
import { type FieldType, PLACEHOLDER, type Scope } from "../syntax/keywords.ts";
import { getChildNodes, type Node } from "../syntax/tree.ts";
import {
  appendLines,
  createInsertion,
  INDENT,
  insertLinesAbove,
  insertLinesBelow,
  type TextEdit,
} from "../text/text_edit.ts";
import type { TextFile } from "../text/text_file.ts";
import {
  type PrintableField,
  printBlock,
  printField,
  printFieldDefinition,
  printFieldsBlock,
  printOptionalClause,
} from "./printer.ts";

/** Returns the names of the fields that a block of `kind` requires, in clause order. */
export function getRequiredFieldNames(template: Template, kind: Scope): string[] {
  const { requiredInline, bundles } = template.requirements[kind];
  return [
    ...new Set([...requiredInline, ...bundles.flatMap(({ required, members }) => required ? members : [])]),
  ];
}

/** A new concept always gets a placeholder: its definition field, if the template requires no field. */
function getScaffoldFieldNames(template: Template, kind: Scope): string[] {
  const required = getRequiredFieldNames(template, kind);
  if (required.length > 0 || kind !== "ONTOLOGY") return required;
  const { forbidden } = template.requirements.ONTOLOGY;
  const spec = findDefinitionField(template.getFields(kind).filter(({ name }) => !forbidden.includes(name)));
  return spec ? [spec.name] : [];
}

/** `name` is a concept's name, or a source key without its `@`. */
export function printScaffoldBlock(template: Template, kind: Scope, name: string): string[] {
  return printBlock(
    kind,
    name,
    getScaffoldFieldNames(template, kind).map((name) => ({ name, text: PLACEHOLDER })),
  );
}

/**
 * Returns the file for new concepts: the first non-shared ontology file, or else the first shared one. Returns
 * undefined if that file has parse errors.
 */
export function findOntologyToExtend({ codebook, resolvedIncludes }: Project): TextFile | undefined {
  const sharedPaths = new Set(
    resolvedIncludes.includes.flatMap(({ include, paths }) => include.shared ? paths : []),
  );
  const dataFile = codebook.files.find(({ file }) => !sharedPaths.has(file.path)) ?? codebook.files[0];
  return dataFile?.tree.nodes.every(({ errors }) => errors.length === 0) ? dataFile.file : undefined;
}

export function addConcepts(project: Project, names: readonly string[]): TextEdit | undefined {
  const file = findOntologyToExtend(project);
  const blocks = names.flatMap((name) => ["", ...printScaffoldBlock(project.template, "ONTOLOGY", name)]);
  return file && appendLines(file, blocks.slice(1));
}

/** Inserts a SOURCE block for `item` above the item and its leading comments. */
export function addSourceAbove(item: Block, template: Template): TextEdit {
  return addBlockAbove(item, printScaffoldBlock(template, "SOURCE", item.name));
}

/** Inserts `lines` and a blank line above `block` and its leading comments. */
export function addBlockAbove({ file, offset, syntax }: Block, lines: readonly string[]): TextEdit {
  const { header, comments } = syntax;
  return insertLinesAbove(file, offset + Math.min(header.start, comments[0]?.start ?? header.start), [
    ...lines,
    "",
  ]);
}

/** Inserts fields below `previousField`, by default the last of `block`. A bare name gets a placeholder. */
export function addFields(
  block: Block,
  fields: readonly (string | PrintableField)[],
  previousField = block.syntax.fields.at(-1),
): TextEdit {
  const { file, offset } = block;
  const indentation = getFieldIndentation(block, previousField);
  const lines = fields.flatMap((field) =>
    printField(typeof field === "string" ? { name: field, text: PLACEHOLDER } : field)
  )
    .map((line) => line && indentation + line);
  return insertLinesBelow(
    file,
    previousField ? offset + previousField.value.end : block.headerLocation.end,
    lines,
  );
}

/** Like `addFields`, but inserts at the start of the next line, so that it can be combined with a removal of `previousField`. */
export function addFieldLines(
  block: Block,
  fields: readonly PrintableField[],
  previousField?: FieldNode,
): TextEdit {
  const { file, start, text } = addFields(block, fields, previousField);
  const nextLineStart = file.lineStarts[file.getPosition(start).line + 1];
  return createInsertion(file, nextLineStart, text.slice(file.eol.length) + file.eol);
}

/** Returns the indentation of `referenceField`, or without one, that of the block header plus one level. */
export function getFieldIndentation(
  { file, offset, headerLocation }: Block,
  referenceField: FieldNode | undefined,
): string {
  return referenceField
    ? file.getIndentationAt(offset + referenceField.name.start)
    : file.getIndentationAt(headerLocation.start) + INDENT;
}

/** Adds lines at the end of a block of a template or project file. */
export function addToBlock(file: TextFile, block: Node, lines: readonly string[]): TextEdit {
  const end = getChildNodes(block, "end")[0]?.start ?? block.end;
  const [, firstBodyNode] = getChildNodes(block);
  const isLineStart = (offset: number) =>
    file.text.slice(file.getLineSpanAt(offset).start, offset).trim() === "";
  const indentation = firstBodyNode && firstBodyNode.kind !== "end" && isLineStart(firstBodyNode.start)
    ? file.getIndentationAt(firstBodyNode.start)
    : file.getIndentationAt(block.start) + INDENT;
  const indentedLines = lines.map((line) => indentation + line);
  return isLineStart(end)
    ? insertLinesAbove(file, end, indentedLines)
    : createInsertion(file, end, ["", ...indentedLines, ""].join(file.eol));
}

/** Adds `lines` to a project file, below its last `INCLUDE` line. */
export function addIncludeLines({ file, block, includes }: Manifest, lines: readonly string[]): TextEdit {
  const lastInclude = includes.at(-1)?.node;
  return lastInclude && file.getLineSpanAt(lastInclude.end).end < block!.end
    ? insertLinesBelow(
      file,
      lastInclude.end,
      lines.map((line) => file.getIndentationAt(lastInclude.start) + line),
    )
    : addToBlock(file, block!, lines);
}

/** Adds an `OPTIONAL` clause for `names`, in a new `FIELDS` block if `scope` has none. */
export function addOptionalClause(
  { file, tree }: Template,
  scope: Scope,
  names: readonly string[],
): TextEdit {
  const clause = printOptionalClause(names);
  const block = getChildNodes(tree.root, "FIELDS").find((block) => getClauseScope(block) === scope);
  if (block) return addToBlock(file, block, [clause]);
  return appendLines(file, printFieldsBlock(scope, [clause]));
}

export function defineField(
  { file }: Template,
  scope: Scope,
  name: string,
  type: FieldType = "TEXT",
  properties: readonly string[] = [],
): TextEdit {
  return appendLines(file, printFieldDefinition({ name, scope, type }, properties));
}

/** The description by which a REFI-QDA export recognizes the `range` field. */
export const RANGE_DESCRIPTION = {
  en: "Where the excerpt starts and ends in its transcript, in characters from 0",
  pt: "Onde o trecho começa e termina na transcrição, em caracteres a partir de 0",
};
