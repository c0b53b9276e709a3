/**
 * A block resolved against a template. The result depends only on the block's text and the template, and its
 * spans are relative to the block's node, so it remains valid after edits to other blocks.
 *
 * @module
 */

import { concatMap, EMPTY_ARRAY } from "../base/collections.ts";
import type { BlockNode } from "../syntax/block.ts";
import { type FieldNode, joinLines } from "../syntax/field.ts";
import { PLACEHOLDER, type Scope } from "../syntax/keywords.ts";
import { internName, toFieldKey } from "../syntax/names.ts";
import { ARROW, type Code, separateComments, splitLine, splitValueLines } from "../syntax/values.ts";
import type { Span, SpannedText } from "../text/span.ts";
import { getChainConcepts, getParentChainConcepts } from "./chains.ts";
import type { FieldSpec } from "./field_spec.ts";
import type { Template } from "./template.ts";

export type { Code };

export type ValueForm =
  /** Free text, a date, or the value of a field that the template does not define. */
  | "text"
  /** One topic, label or number. */
  | "word"
  | "codes"
  | "chain"
  /** A chain in a concept's `parent` field, child first. */
  | "parents"
  | "placeholder";

/** One occurrence of a field. */
export class Value {
  constructor(
    readonly syntax: FieldNode,
    readonly spec: FieldSpec | undefined,
    readonly form: ValueForm,
    /** The codes of a list, or every element of a chain. */
    readonly elements: readonly Code[],
    /** The elements that are not relations. */
    readonly concepts: readonly Code[],
    private readonly separated: SeparatedComments | undefined,
  ) {}

  /** The case-folded field name. */
  get name(): string {
    return this.spec ? this.spec.name : toFieldKey(this.syntax.nameText);
  }

  /** The text and its span, excluding comments. A value of form `text` has no comments. */
  get content(): SpannedText {
    return this.separated ? joinLines(this.separated.lines)! : this.syntax.value;
  }

  /** Equal to `content.text`. */
  get text(): string {
    return this.separated ? this.content.text : this.syntax.text;
  }

  get lines(): readonly SpannedText[] {
    return (this.separated ?? this.syntax).lines;
  }

  get comments(): readonly Span[] {
    return this.separated?.comments ?? EMPTY_ARRAY;
  }

  /** Returns a copy of this value with the given `elements` and no concepts. */
  withElements(elements: readonly Code[]): Value {
    return new Value(this.syntax, this.spec, this.form, elements, EMPTY_ARRAY, this.separated);
  }
}

type SeparatedComments = ReturnType<typeof separateComments>;

export class ResolvedBlock {
  #uses?: readonly Code[];

  constructor(
    readonly syntax: BlockNode,
    readonly kind: Scope,
    /** The source key in lower case, or the concept's code key. */
    readonly key: string,
    /** In source order. Empty fields are omitted. */
    readonly values: readonly Value[],
    /** The nodes that `values` were resolved from, and those without a value. */
    readonly fields: readonly FieldNode[],
  ) {}

  /** The fields whose value consists only of a comment. */
  get commentOnlyFields(): readonly FieldNode[] {
    const { fields } = this;
    if (fields.length === this.values.length) return EMPTY_ARRAY;
    const withValue = new Set(this.values.map(({ syntax }) => syntax));
    return fields.filter((field) => !field.isEmpty && !withValue.has(field));
  }

  /** The concepts that an item uses, in source order, including duplicates. */
  get uses(): readonly Code[] {
    if (this.#uses) return this.#uses;
    const codingValues = this.values.filter((value) =>
      value.concepts.length > 0 && isConceptUse(this.kind, value)
    );
    return this.#uses = codingValues.length === 1
      ? codingValues[0].concepts
      : concatMap(codingValues, ({ concepts }) => concepts);
  }
}

export function resolveBlock(syntax: BlockNode, template: Template, fields = syntax.fields): ResolvedBlock {
  const { kind } = syntax;
  const values = new Array<Value>(fields.length);
  let valueCount = 0;
  for (let index = 0; index < fields.length; index++) {
    const value = resolveValue(fields[index], template.getField(fields[index].nameText), kind);
    if (value) values[valueCount++] = value;
  }
  return new ResolvedBlock(
    syntax,
    kind,
    getBlockKey(syntax),
    valueCount < values.length ? values.slice(0, valueCount) : values,
    fields,
  );
}

export function getBlockKey({ kind, nameText }: BlockNode): string {
  const { codeKey, caselessKey } = internName(nameText);
  return kind === "ONTOLOGY" ? codeKey : caselessKey;
}

/** Returns whether `value` counts toward concept uses and triples: it must be an ITEM-scoped field in an item. */
export function isConceptUse(kind: Scope, value: Value): boolean {
  return kind === "ITEM" && value.spec?.scope === "ITEM";
}

function resolveValue(syntax: FieldNode, spec: FieldSpec | undefined, kind: Scope): Value | undefined {
  if (syntax.isEmpty) return undefined;
  const form = getValueForm(syntax, spec, kind);
  if (form === "text") return new Value(syntax, spec, form, EMPTY_ARRAY, EMPTY_ARRAY, undefined);

  const { text } = syntax;
  const separated = text.includes("#") ? separateComments(syntax) : undefined;
  if (separated?.lines.length === 0) return undefined;
  if (form === "word" || form === "placeholder") {
    return new Value(syntax, spec, form, EMPTY_ARRAY, EMPTY_ARRAY, separated);
  }

  const separator = form === "codes" ? "," : ARROW;
  const elements = separated || syntax.isMultiline
    ? splitValueLines((separated ?? syntax).lines, separator)
    : splitLine(text, syntax.valueStart, separator);
  const concepts = form === "codes"
    ? elements
    : (form === "chain" ? getChainConcepts : getParentChainConcepts)(elements, spec!);
  return new Value(syntax, spec, form, elements, concepts, separated);
}

function getValueForm(syntax: FieldNode, spec: FieldSpec | undefined, kind: Scope): ValueForm {
  if (!spec) return "text";
  if (syntax.hasValue(PLACEHOLDER)) return "placeholder";
  if (kind === "ONTOLOGY" && spec.builtin === "parent" && syntax.text.includes(ARROW)) return "parents";
  return spec.form;
}
