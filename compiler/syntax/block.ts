/**
 * The nodes of `.syn` and `.syno` files, and their construction from the lines that `block_grammar.ts`
 * matches.
 *
 * Nodes partition a file; each includes the blank lines and comments above it. Spans are relative to the
 * start of their node, so a node stays valid when an edit moves it.
 *
 * @module
 */

import { EMPTY_ARRAY, pushAll } from "../base/collections.ts";
import type { Span, SpannedText } from "../text/span.ts";
import type { BlockClosing, BlockHeader, Comment, ErrorLine } from "./block_lines.ts";
import { createFieldRun, type FieldNode, type FieldRun } from "./field.ts";
import type { Scope } from "./keywords.ts";
import { findLineEnd } from "./lines.ts";
import type { ParseError } from "./parse_error.ts";
import { parseUniformFields } from "./uniform_fields.ts";

export type FileNode = BlockNode | FillerNode;

/** Text outside any block: unrecognized lines, or the trailing blank lines and comments of a file. */
export interface FillerNode {
  readonly kind: "filler";
  readonly text: string;
  readonly length: number;
  readonly comments: readonly Span[];
  readonly errors: readonly ParseError[];
}

/** What few blocks have. */
interface BlockExtras {
  readonly label: SpannedText | undefined;
  readonly comments: readonly Span[];
  readonly errors: readonly ParseError[];
}

export const NO_EXTRAS: BlockExtras = { label: undefined, comments: EMPTY_ARRAY, errors: EMPTY_ARRAY };

export class BlockNode {
  /** The node's text starts at `#inputOffset` of it. */
  readonly #input: string;
  readonly #inputOffset: number;
  /** Absent in a `uniformItem` until they are needed. */
  #fields: readonly FieldNode[] | undefined;

  constructor(
    input: string,
    inputOffset: number,
    readonly length: number,
    readonly kind: Scope,
    private readonly headerStart: number,
    private readonly nameStart: number,
    /** The source key, without its `@`, or the concept's name. */
    readonly nameText: string,
    fields: readonly FieldNode[] | undefined,
    private readonly closingStart: number | undefined,
    /** The end offset of the `END` phrase or, if that is missing, of the last line. */
    readonly end: number,
    private readonly extras: BlockExtras,
  ) {
    this.#input = input;
    this.#inputOffset = inputOffset;
    this.#fields = fields;
  }

  /** Includes fields with an empty value. */
  get fields(): readonly FieldNode[] {
    return this.#fields ??= this.readFields();
  }

  /** Like `fields`, but does not retain deferred fields. Use it for one pass over many blocks. */
  readFields(): readonly FieldNode[] {
    return this.#fields ??
      parseUniformFields(this.#input, this.#inputOffset, this.nameStart, this.closingStart!);
  }

  /** The label of `ITEM @key AS label`. Absent if it is malformed. */
  get label(): SpannedText | undefined {
    return this.extras.label;
  }

  get comments(): readonly Span[] {
    return this.extras.comments;
  }

  get errors(): readonly ParseError[] {
    return this.extras.errors;
  }

  get text(): string {
    return this.#input.slice(this.#inputOffset, this.#inputOffset + this.length);
  }

  get name(): SpannedText {
    return { text: this.nameText, start: this.nameStart, end: this.nameStart + this.nameText.length };
  }

  /** The `AS` before the label, if there is a label. */
  get labelKeyword(): Span | undefined {
    if (!this.label) return undefined;
    const nameEnd = this.name.end;
    const start = nameEnd + this.text.slice(nameEnd, this.label.start).search(/AS/i);
    return { start, end: start + "AS".length };
  }

  /** From the keyword to the end of the name, or of the label if there is one. */
  get header(): Span {
    return { start: this.headerStart, end: this.label?.end ?? this.nameStart + this.nameText.length };
  }

  /** The `END` phrase, unless it is missing. */
  get closing(): Span | undefined {
    return this.closingStart === undefined ? undefined : { start: this.closingStart, end: this.end };
  }
}

/** An element of a block's body. A `BlockClosing` is always the last. */
export type BodyPart = FieldRun | Comment | ErrorLine | BlockClosing;

export interface BlockBody {
  /** The fields, comments and parse errors between the header and the `END` line. */
  readonly content: FieldRun;
  readonly closing: BlockClosing | undefined;
  readonly lastErrorLine: ErrorLine | undefined;
}

const MISSPELLED_END = /^END(?:\s*\S*$|\s+(?:SOURCE|ITEM|ONTOLOGY)\s)/i;

export function buildFiller(
  [comments, error]: [Comment[], ParseError | undefined],
  input: string,
  length: number,
): FillerNode {
  return {
    kind: "filler",
    text: input.slice(0, length),
    length,
    comments,
    errors: error ? [error] : EMPTY_ARRAY,
  };
}

/** Merges the `parts` of a body that comments or error lines interrupt, or that has no `END` line. */
export function mergeBodyParts(parts: readonly BodyPart[]): BlockBody {
  const content = createFieldRun();
  let closing: BlockClosing | undefined;
  let lastErrorLine: ErrorLine | undefined;
  for (const part of parts) {
    if (part.kind === "fields") {
      pushAll(content.fields, part.fields);
      pushAll(content.comments, part.comments);
      pushAll(content.errors, part.errors);
    } else if (part.kind === "comment") content.comments.push(part);
    else if (part.kind === "closing") closing = part;
    else {
      lastErrorLine = part;
      content.errors.push(part.error);
    }
  }
  return { content, closing, lastErrorLine };
}

export function buildBlock(header: BlockHeader, body: BlockBody, input: string, length: number): BlockNode {
  const { content, closing, lastErrorLine } = body;
  const end = closing?.end ??
    Math.max(header.end, content.fields.at(-1)?.end ?? 0, lastErrorLine?.recoveryEnd ?? 0);
  return new BlockNode(
    input,
    0,
    length,
    header.kind,
    header.start,
    header.nameStart,
    header.name,
    content.fields.slice(), // Drops the array's spare capacity.
    closing?.start,
    end,
    buildExtras(header, body, input, end),
  );
}

function buildExtras(header: BlockHeader, body: BlockBody, input: string, end: number): BlockExtras {
  const { content: { comments, errors }, closing, lastErrorLine } = body;
  if (header.error) errors.unshift(header.error);
  if (!closing) addMissingEndError(errors, header, lastErrorLine, input, end);
  else if (closing.closedScope !== header.kind) errors.push(createMismatchedEndError(header, closing));
  const closingComments = closing?.comments ?? EMPTY_ARRAY;
  const hasComments = header.comments.length + comments.length + closingComments.length > 0;
  if (!header.label && !hasComments && errors.length === 0) return NO_EXTRAS;
  return {
    label: header.label,
    comments: hasComments ? header.comments.concat(comments, closingComments) : EMPTY_ARRAY,
    errors: errors.length > 0 ? errors : EMPTY_ARRAY,
  };
}

/** Adds the parse error of a block that stops at `end` without its `END` line. */
function addMissingEndError(
  errors: ParseError[],
  header: BlockHeader,
  lastErrorLine: ErrorLine | undefined,
  input: string,
  end: number,
): void {
  // A last line such as `END ITME` is one error, not an error line and a missing `END`.
  if (
    lastErrorLine?.recoveryEnd === end &&
    MISSPELLED_END.test(input.slice(lastErrorLine.start, lastErrorLine.end))
  ) {
    if (lastErrorLine.error.kind === "invalid-line") {
      errors[errors.length - 1] = createMismatchedEndError(header, lastErrorLine);
    }
  } else {
    const [phrase, bodyEnd] = [`END ${header.kind}`, findLineEnd(input, end)];
    errors.push({ kind: "missing-end", phrase, bodyEnd, start: header.start, end: header.end });
  }
}

function createMismatchedEndError(header: BlockHeader, { start, end }: Span): ParseError {
  return { kind: "mismatched-end", phrase: `END ${header.kind}`, start, end };
}
