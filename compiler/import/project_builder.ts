/** The intermediate representation of an imported project, which `printProject()` converts to text. */

import { collapseWhitespace } from "../base/strings.ts";
import type { Code } from "../model/resolved_block.ts";
import type { Scope } from "../syntax/keywords.ts";
import { toCodeKey } from "../syntax/names.ts";
import { ARROW, splitValueLines } from "../syntax/values.ts";
import { trimSpan } from "../text/span.ts";
import type { FieldPurpose } from "./default_fields.ts";
import { parseFieldLines } from "./field_lines.ts";
import type { FieldDefinition, TemplateBuilder } from "./template_builder.ts";

export interface ProjectBuilder {
  name: string;
  description: string;
  template: TemplateBuilder;
  concepts: BlockBuilder[];
  sources: ImportedSource[];
  notes: Note[];
  /** Additional files of the project, by relative path. */
  extraFiles: Map<string, string>;
}

export interface Note {
  name: string;
  text: string;
}

export interface ImportedSource {
  block: BlockBuilder;
  items: BlockBuilder[];
  transcript?: string;
}

export interface FieldEntry {
  field: FieldDefinition;
  text: string;
}

export class BlockBuilder {
  entries: FieldEntry[] = [];
  /** The label of an item, which must be valid and unique in its source. */
  label?: string;

  constructor(readonly scope: Scope, readonly name: string, private readonly template: TemplateBuilder) {}

  /** The language has no empty value, so an empty or whitespace-only `text` is ignored. */
  addValue(field: FieldPurpose | FieldDefinition, text: string | undefined): void {
    if (!text?.trim()) return;
    this.entries.push({
      field: typeof field === "string" ? this.template.ensureDefaultField(field) : field,
      text: text.trim(),
    });
  }

  addDistinctValues(field: FieldPurpose, texts: Iterable<string>): void {
    for (const text of new Set(texts)) this.addValue(field, text);
  }

  /**
   * Adds each of `memos` once. Some tools write one memo both as the `description` of its subject and as a note,
   * which may have a title on its first line.
   */
  addMemos(purpose: FieldPurpose, memos: string[], description = ""): void {
    const getBody = (memo: string) => collapseWhitespace(memo.slice(memo.indexOf("\n") + 1));
    const distinctMemos = [...new Map(memos.map((memo) => [collapseWhitespace(memo), memo]))].filter((
      [text],
    ) => text);
    if (distinctMemos.length === 0) return;
    const getMemoField = () => this.template.ensureDefaultField(purpose);
    const bodies = new Set(
      distinctMemos.flatMap(([text, memo]) => getBody(memo) === text ? [] : getBody(memo)),
    );
    const descriptionText = collapseWhitespace(description);
    for (const [text, memo] of distinctMemos) {
      if (text === descriptionText || bodies.has(text)) continue;
      const existingEntry = this.entries.find((entry) =>
        entry.field === getMemoField() && [text, getBody(memo)].includes(collapseWhitespace(entry.text))
      );
      if (existingEntry) existingEntry.text = memo.trim();
      else this.addValue(purpose, getBody(memo) === descriptionText ? memo.split("\n")[0] : memo);
    }
  }

  /** Replaces the values of the default field for `purpose`. */
  setValue(purpose: FieldPurpose, text: string): void {
    const field = this.template.ensureDefaultField(purpose);
    this.entries = this.entries.filter((entry) => entry.field !== field);
    this.addValue(field, text);
  }

  hasField(purpose: FieldPurpose): boolean {
    return this.entries.some(({ field }) => field.name === purpose);
  }

  /**
   * Restores the fields that an export encoded in `description`. Other text goes to the field for
   * `freeTextPurpose`.
   */
  addDescription(description: string, freeTextPurpose: FieldPurpose): void {
    if (!this.template.isEmbedded) return this.addValue(freeTextPurpose, description);
    for (
      const { name, text } of parseFieldLines(description, (name) => !!this.template.getEmbeddedField(name))
    ) {
      this.addValue(name === undefined ? freeTextPurpose : this.template.getEmbeddedField(name)!, text);
    }
  }
}

/** Splits a CODE value at commas, and any other value at arrows. */
export function splitEntryElements({ field, text }: FieldEntry): Code[] {
  const lines = text.split("\n").map((line) => trimSpan(line, 0));
  return splitValueLines(lines, field.type === "CODE" ? "," : ARROW).map((element) => ({
    ...element,
    key: toCodeKey(element.text),
  }));
}
