/**
 * Splits a `.syn` or `.syno` file into units, and defines the meaning of a block.
 *
 * @module
 */

import { getBundleMembers, getBundleOccurrences } from "../model/bundles.ts";
import { getValueTerms } from "../model/field_values.ts";
import { getBlockKey, resolveBlock, type Value } from "../model/resolved_block.ts";
import type { Template } from "../model/template.ts";
import type { BlockNode, FileNode } from "../syntax/block.ts";
import { parseBlocks } from "../syntax/block_tree.ts";
import { toCaselessKey } from "../syntax/names.ts";
import { ARROW } from "../syntax/values.ts";
import { TextFile } from "../text/text_file.ts";
import {
  type ExcerptIdentity,
  findLineStart,
  normalizeWhitespace,
  splitLines,
  type Unit,
  type UnitFile,
  UnitFileBuilder,
} from "./unit.ts";

const CODER_FIELDS = new Set(["coder", "codificador"]);

const isCoder = ({ name }: Value) => CODER_FIELDS.has(toCaselessKey(name));
const joinValues = (values: readonly Value[]) =>
  normalizeWhitespace(values.map(({ text }) => text).join(" "));

/** Everything but `text` is computed on demand, since most blocks are equal in all versions. */
export class BlockUnit implements Unit {
  #values?: readonly Value[];
  #fieldText?: string;
  #signature?: string;
  #excerpt?: ExcerptIdentity;

  constructor(
    readonly node: BlockNode,
    readonly template: Template,
    /** The end of the node's text, in which bare carriage returns are intact. */
    readonly text: string,
    readonly index: number,
    readonly gap: string | undefined,
  ) {}

  get kind(): BlockNode["kind"] {
    return this.node.kind;
  }

  /** The offset of `text` in the node. */
  get textStart(): number {
    return this.node.length - this.text.length;
  }

  get values(): readonly Value[] {
    return this.#values ??= resolveBlock(this.node, this.template, this.node.readFields()).values;
  }

  get key(): string | undefined {
    const { kind, label } = this.node;
    if (kind === "ITEM" && !label) return undefined;
    return `${kind} ${getBlockKey(this.node)} ${label?.text.toLowerCase() ?? ""}`;
  }

  get excerpt(): ExcerptIdentity | undefined {
    if (this.kind !== "ITEM") return undefined;
    if (this.#excerpt) return this.#excerpt;
    const texts = this.values.filter((value) =>
      value.form === "text" && value.spec?.type !== "DATE" && !isCoder(value)
    );
    const quoted = texts.find(({ spec }) => spec?.type === "QUOTATION");
    // Template order, so that the order of the fields in the block has no effect.
    const first = quoted ??
      texts.sort((a, b) => (a.spec?.node.start ?? 1e9) - (b.spec?.node.start ?? 1e9))[0];
    return this.#excerpt = {
      source: getBlockKey(this.node),
      quotation: joinValues(texts.filter(({ name }) => name === first.name)),
      isQuoted: quoted !== undefined,
      coder: toCaselessKey(this.coder),
    };
  }

  get coder(): string {
    return joinValues(this.values.filter(isCoder));
  }

  get fieldText(): string {
    const { node } = this;
    return this.#fieldText ??= [
      node.kind,
      node.nameText,
      node.label?.text,
      ...node.readFields().map(({ nameText, text }) => `${nameText}:${text}`),
    ].join("\r");
  }

  get signature(): string {
    return this.#signature ??= `${this.key ?? getBlockKey(this.node)}\n${this.bodySignature}`;
  }

  /** The part of `signature` that does not depend on the header. */
  get bodySignature(): string {
    const terms = this.values.flatMap((value) => getTermKeys(value).map((key) => `${value.name}: ${key}`));
    const tuples = this.bundleOccurrences.map((values) => values.map(getValueKey).join("\t"));
    // The template may lack a bundle, so the order of undeclared fields is significant.
    const undeclaredKeys = this.values.filter(({ spec }) => !spec).map(getValueKey);
    return [...[...new Set(terms)].sort(), ...tuples.sort(), ...undeclaredKeys].join("\n");
  }

  get bundleOccurrences(): Value[][] {
    return getBundleMembers(this.template, this.kind).flatMap((members) =>
      getBundleOccurrences(this.values, members).map((values) => values.flatMap((value) => value ?? []))
    );
  }

  get content(): string {
    return this.excerpt?.quotation || this.values.map(({ text }) => text).join(" ");
  }

  get comments(): string[] {
    const { node, textStart } = this;
    return [...node.comments, ...this.values.flatMap(({ comments }) => comments)]
      .filter(({ start }) => start >= textStart)
      .map(({ start, end }) => normalizeWhitespace(node.text.slice(start, end)));
  }
}

/** Returns the comparison key of each code or label of `value`, or else of the whole value. */
export function getTermKeys(value: Value, mapCodeKey = (key: string) => key): string[] {
  if (value.form === "codes") return value.elements.map(({ key }) => mapCodeKey(key));
  if (value.elements.length === 0) return getValueTerms(value).map(normalizeWhitespace);
  const keys = value.elements.map((code) => value.concepts.includes(code) ? mapCodeKey(code.key) : code.text);
  return [keys.join(` ${ARROW} `)];
}

export function getValueKey(value: Value): string {
  return `${value.name}: ${getTermKeys(value).sort().join(", ")}`;
}

/** Returns whether a parse error makes the extent or the fields of `node` uncertain. */
export function hasStructuralError({ errors }: FileNode): boolean {
  return errors.some(({ kind }) => kind !== "empty-value");
}

/** Returns undefined if `text` does not parse. A comment that a blank line follows is a unit of its own. */
export function splitBlockFile(text: string, template: Template): UnitFile | undefined {
  const { nodes, starts } = parseBlocks(new TextFile("", text));
  if (nodes.some(hasStructuralError)) return undefined;
  const builder = new UnitFileBuilder();
  nodes.forEach((node, nodeIndex) => {
    const start = starts[nodeIndex];
    const headerStart = node.kind === "filler" ? node.length : findLineStart(node.text, node.header.start);
    let commentLines = "";
    for (const line of splitLines(text.slice(start, start + headerStart))) {
      commentLines += line;
      if (line.trim() !== "") continue;
      builder.addText(commentLines);
      commentLines = "";
    }
    if (node.kind === "filler") return builder.addText(commentLines);
    const unitText = text.slice(start + headerStart - commentLines.length, start + node.length);
    builder.addUnit((index, gap) => new BlockUnit(node, template, unitText, index, gap));
  });
  return builder.build();
}
