import type { BlockNode } from "../syntax/block.ts";
import type { Scope } from "../syntax/keywords.ts";
import { type Span, touchesOffset } from "../text/span.ts";
import type { Location, TextFile } from "../text/text_file.ts";
import type { DataFile } from "./data_file.ts";
import { getBlockKey, isConceptUse, ResolvedBlock, type Value } from "./resolved_block.ts";

/** A source, item or concept at its offset in one version of a file. `toLocation` converts its relative spans. */
export class Block {
  readonly syntax: BlockNode;
  readonly #dataFile: DataFile;
  readonly #index: number;

  /** `index` must refer to a block node of `dataFile`. */
  constructor(dataFile: DataFile, index: number) {
    this.syntax = dataFile.tree.nodes[index] as BlockNode;
    this.#dataFile = dataFile;
    this.#index = index;
  }

  get file(): TextFile {
    return this.#dataFile.file;
  }

  get offset(): number {
    return this.#dataFile.tree.starts[this.#index];
  }

  get resolved(): ResolvedBlock {
    return this.#dataFile.getResolvedBlock(this.#index);
  }

  /** Like `resolved`, but caches nothing. Use it for one pass over many blocks. */
  readResolved(): ResolvedBlock {
    return this.#dataFile.resolveUncached(this.#index);
  }

  get kind(): Scope {
    return this.syntax.kind;
  }

  /** The source key in lower case, or the concept's code key. */
  get key(): string {
    return getBlockKey(this.syntax);
  }

  /** The source text of the source key, without its `@`, or of the concept name. */
  get name(): string {
    return this.syntax.nameText;
  }

  /** The source text of the label in `ITEM @key AS label`. */
  get label(): string | undefined {
    return this.syntax.label?.text;
  }

  get values(): readonly Value[] {
    return this.resolved.values;
  }

  getValues(field: string): Value[] {
    return this.values.filter((value) => value.name === field);
  }

  /** Returns a view of this block that has only `values`. */
  withValues(values: readonly Value[]): Block {
    return new PartialBlock(
      this.#dataFile,
      this.#index,
      new ResolvedBlock(this.syntax, this.kind, this.key, values, this.resolved.fields),
    );
  }

  /** The chain values that produce triples, in source order. */
  get chains(): Value[] {
    return this.values.filter((value) => value.form === "chain" && isConceptUse(this.kind, value));
  }

  /** Returns the value whose span touches `offset`, which is relative to the start of the file. */
  findValueAt(offset: number): Value | undefined {
    return this.values.find(({ content }) => touchesOffset(content, offset - this.offset));
  }

  toLocation({ start, end }: Span): Location {
    return { file: this.file, start: this.offset + start, end: this.offset + end };
  }

  get nameLocation(): Location {
    return this.toLocation(this.syntax.name);
  }

  /** The location of the name, including the `@` of a source key. */
  get labelLocation(): Location {
    const { start, end } = this.syntax.name;
    return this.toLocation({ start: this.kind === "ONTOLOGY" ? start : start - 1, end });
  }

  get headerLocation(): Location {
    return this.toLocation(this.syntax.header);
  }

  /** From the keyword to the end of the `END` phrase. */
  get location(): Location {
    const { header, end } = this.syntax;
    return this.toLocation({ start: header.start, end });
  }
}

class PartialBlock extends Block {
  constructor(dataFile: DataFile, index: number, private readonly partialResolved: ResolvedBlock) {
    super(dataFile, index);
  }

  override get resolved(): ResolvedBlock {
    return this.partialResolved;
  }

  override readResolved(): ResolvedBlock {
    return this.partialResolved;
  }
}
