/**
 * Splits a BibTeX file into units.
 *
 * @module
 */

import { type EntryBlock, type Field, parseBibtexBlocks } from "../syntax/bibtex/grammar.ts";
import { findLineEnd, replaceBareCarriageReturns, skipLineEnding } from "../syntax/lines.ts";
import { toCaselessKey } from "../syntax/names.ts";
import { findLineStart, normalizeWhitespace, type Unit, type UnitFile, UnitFileBuilder } from "./unit.ts";

/** The name of a macro or of a reference manager's setting. */
const DEFINITION_NAME = /^\s*@(?:string\s*[{(]\s*[^\s=]+|comment\s*\{jabref-meta: *[^\s:]+)/i;

export interface EntryField {
  readonly name: string;
  /** The name and the value, without its delimiters and with normalized whitespace. */
  readonly key: string;
  /** The text since the previous value: the comma, whitespace and comments. */
  readonly prefix: string;
  readonly text: string;
}

export class EntryUnit implements Unit {
  readonly kind = "entry";

  constructor(
    private readonly entry: EntryBlock,
    /** The file offset of `text`. */
    private readonly start: number,
    readonly text: string,
    readonly index: number,
    readonly gap: string | undefined,
  ) {}

  get key(): string {
    return `entry ${toCaselessKey(this.entry.key.text)}`;
  }

  get headerKey(): string {
    return `${this.entry.type} ${this.entry.key.text}`;
  }

  /** `header` ends with the entry's key, and `footer` starts after the last value. */
  split(): { header: string; fields: EntryField[]; footer: string } {
    const { entry } = this;
    let end = entry.key.end;
    const fields = entry.parseFields().map((field): EntryField => {
      const prefix = this.#slice(end, field.name.start);
      end = field.valueParts.at(-1)!.end;
      const name = field.name.text.toLowerCase();
      return {
        name,
        key: `${name}=${this.#getValue(field)}`,
        prefix,
        text: this.#slice(field.name.start, end),
      };
    });
    return { header: this.#slice(this.start, entry.key.end), fields, footer: this.#slice(end, Infinity) };
  }

  get signature(): string {
    return [this.headerKey, ...this.split().fields.map(({ key }) => key).sort()].join("\n");
  }

  get content(): string {
    return this.entry.parseFields().map((field) => this.#getValue(field)).join(" ");
  }

  get comments(): string[] {
    const { fields, footer } = this.split();
    return [...fields.map(({ prefix }) => prefix), footer].flatMap((text) => text.match(/%.*/g) ?? [])
      .map(normalizeWhitespace);
  }

  #getValue({ valueParts }: Field): string {
    const texts = valueParts.map(({ start, end, isBare }) =>
      isBare ? this.#slice(start, end).replace(/^(?!\d+$)/, "#") : this.#slice(start + 1, end - 1)
    );
    return normalizeWhitespace(texts.join(""));
  }

  #slice(start: number, end: number): string {
    return this.text.slice(start - this.start, end - this.start);
  }
}

/** Returns undefined if `text` does not parse, or if an entry shares a line with another block. */
export function splitBibtexFile(text: string): UnitFile | undefined {
  const lines = replaceBareCarriageReturns(text);
  const builder = new UnitFileBuilder();
  const addFreeText = (freeText: string) => {
    for (const chunk of freeText.split(/^(?=@)/m)) {
      builder.addText(chunk, DEFINITION_NAME.exec(chunk)?.[0].replace(/[\s{(]/g, "").toLowerCase());
    }
  };
  let offset = 0;
  for (const block of parseBibtexBlocks(text)) {
    if ("errorOffset" in block) return undefined;
    if (block.kind !== "entry") continue;
    const start = findLineStart(text, block.start);
    const end = skipLineEnding(lines, findLineEnd(lines, block.end));
    if (start < offset || text.slice(start, block.start).trim() !== "") return undefined;
    const freeText = text.slice(offset, start);
    // Fields after a premature closing brace, or a block that starts on the last line of the entry.
    if (/^[\s,]*[\w-]+[ \t]*=/.test(freeText) || /^[^%]*[@=]/.test(text.slice(block.end, end))) {
      return undefined;
    }
    addFreeText(freeText);
    builder.addUnit((index, gap) => new EntryUnit(block, start, text.slice(start, end), index, gap));
    offset = end;
  }
  addFreeText(text.slice(offset));
  return builder.build();
}
