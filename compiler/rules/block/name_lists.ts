/**
 * Fixes that remove one name from a list.
 *
 * @module
 */

import { quoteText } from "../../base/i18n.ts";
import { removeElements } from "../../codegen/removal.ts";
import type { Block } from "../../model/block.ts";
import type { Code, Value } from "../../model/resolved_block.ts";
import type { Span, SpannedText } from "../../text/span.ts";
import { createDeletion, createReplacement, type TextEdit } from "../../text/text_edit.ts";
import type { Location, TextFile } from "../../text/text_file.ts";
import { createFix, type Fix } from "../diagnostic.ts";

/** A name in a line of a template or project file. */
export interface NameListEntry {
  readonly name: SpannedText;
  readonly names: readonly SpannedText[];
  readonly line: Span;
}

/** A name or term in a field of a concept. */
export interface ConceptReference {
  readonly block: Block;
  readonly value: Value;
  readonly code: Code;
}

/** Returns an edit that deletes `name` and its adjacent comma. `names` must have at least two elements. */
export function createNameDeletion(
  file: TextFile,
  names: readonly SpannedText[],
  name: SpannedText,
): TextEdit {
  const index = names.indexOf(name);
  const span = index > 0
    ? { start: names[index - 1].end, end: name.end }
    : { start: name.start, end: names[1].start };
  return createReplacement(file.toLocation(span), "");
}

export function createListEntryRemovalFixes({ name, names, line }: NameListEntry, { file }: Location): Fix[] {
  return createNameRemovalFixes(
    name,
    names.length > 1 ? createNameDeletion(file, names, name) : createDeletion(file.toLocation(line)),
  );
}

export function createReferenceRemovalFixes({ block, value, code }: ConceptReference): Fix[] {
  return createNameRemovalFixes(code, removeElements(block, value, new Set([code])));
}

export function locateConceptReference({ block, code }: ConceptReference): Location {
  return block.toLocation(code);
}

export function getConceptReferences(block: Block, values: readonly Value[]): ConceptReference[] {
  return values.flatMap((value) => value.elements.map((code) => ({ block, value, code })));
}

function createNameRemovalFixes({ text }: SpannedText, edits: TextEdit | TextEdit[]): Fix[] {
  return [createFix(`Remove ${quoteText(text)}`, `Remover ${quoteText(text)}`, edits)];
}
