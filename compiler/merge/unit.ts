/**
 * The units that a merge or a diff compares: blocks, bibliography entries, and the text between them.
 *
 * @module
 */

/** Identifies an item that has no label. */
export interface ExcerptIdentity {
  readonly source: string;
  /** With normalized whitespace. Without a QUOTATION field, it is the first free-text value. */
  readonly quotation: string;
  /** Whether `quotation` is the value of a QUOTATION field. */
  readonly isQuoted: boolean;
  readonly coder: string;
}

export interface Unit {
  readonly kind: "SOURCE" | "ITEM" | "ONTOLOGY" | "entry" | "text";
  /** The index among the units of its version. */
  readonly index: number;
  /** The blank lines above it. Undefined for the first unit, since those belong to the file. */
  readonly gap: string | undefined;
  /** Whole lines, including the comment lines directly above a block. */
  readonly text: string;
  /** The kind with the source key, concept name or item label. Undefined for an unlabelled item or a comment. */
  readonly key: string | undefined;
  readonly excerpt?: ExcerptIdentity;
  /** Equal for blocks that differ only in indentation, line endings and comments. It is cheaper than `signature`. */
  readonly fieldText?: string;
  /** Equal for units that differ only in layout, order and comments. */
  readonly signature: string;
  /** The text by which a unit is recognized after its identity has changed. */
  readonly content: string;
  readonly comments: readonly string[];
}

/** The concatenation of `head`, the gap and text of each unit, and `tail` is the file's text. */
export interface UnitFile {
  readonly head: string;
  readonly units: readonly Unit[];
  readonly tail: string;
}

export interface Versions<T> {
  readonly base: T;
  readonly ours: T;
  readonly theirs: T;
}

export function mapVersions<T, U>({ base, ours, theirs }: Versions<T>, map: (value: T) => U): Versions<U> {
  return { base: map(base), ours: map(ours), theirs: map(theirs) };
}

/** Returns the value of the side that changed it, and ours if both did. */
export function selectChanged<T>({ base, ours, theirs }: Versions<T>): T {
  return ours === base ? theirs : ours;
}

export function isDivergent<T>({ base, ours, theirs }: Versions<T>): boolean {
  return ours !== base && theirs !== base && ours !== theirs;
}

export function normalizeWhitespace(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ").trim().normalize("NFC");
}

/** Keeps the line endings. */
export function splitLines(text: string): string[] {
  return text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
}

/** Returns the start of the line that contains `offset`. */
export function findLineStart(text: string, offset: number): number {
  while (offset > 0 && text[offset - 1] !== "\n" && text[offset - 1] !== "\r") offset--;
  return offset;
}

/** Collects the units of a file in text order. */
export class UnitFileBuilder {
  readonly #units: Unit[] = [];
  #head = "";
  #gap = "";

  addUnit(createUnit: (index: number, gap: string | undefined) => Unit): void {
    const index = this.#units.length;
    if (index === 0) this.#head = this.#gap;
    this.#units.push(createUnit(index, index === 0 ? undefined : this.#gap));
    this.#gap = "";
  }

  /** Adds `text`, which is outside any block, as one unit between blank lines. */
  addText(text: string, key?: string): void {
    const start = findLineStart(text, text.length - text.trimStart().length);
    if (text.trim() === "") return void (this.#gap += text);
    const contentEnd = text.trimEnd().length;
    const end = contentEnd + (splitLines(text.slice(contentEnd))[0]?.length ?? 0);
    const signature = normalizeWhitespace(text);
    this.#gap += text.slice(0, start);
    this.addUnit((index, gap) => (
      {
        kind: "text",
        index,
        gap,
        text: text.slice(start, end),
        key,
        signature,
        content: signature,
        comments: [],
      }
    ));
    this.#gap = text.slice(end);
  }

  build(): UnitFile {
    return { head: this.#head, units: this.#units, tail: this.#gap };
  }
}
