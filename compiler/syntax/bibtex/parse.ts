/**
 * Parses a BibTeX file into entries and problems. It accepts any input; a malformed entry does not affect
 * others.
 *
 * Checking a project needs the keys and rarely a value, so an entry's values are built lazily.
 *
 * @module
 */

import { findFloorIndex } from "../../base/collections.ts";
import { type Span, type SpannedText, trimSpan } from "../../text/span.ts";
import { skipPattern } from "../primitives.ts";
import { type EntryBlock, type Field, parseBibtexBlocks, type ValuePart } from "./grammar.ts";

export interface BibEntry extends Span {
  /** In lower case. */
  readonly type: string;
  /** The source text of the key, without a leading `@`. */
  readonly key: SpannedText;
  /** Names are in lower case, macros are expanded and repeated fields are joined. */
  readonly fields: ReadonlyMap<string, string>;
  /** The key in the `crossref` field. */
  readonly crossref: SpannedText | undefined;
}

export interface BibProblem extends Span {
  readonly kind:
    | "missing-delimiter"
    | "unclosed-entry"
    | "unexpected"
    | "key-with-at"
    | "missing-comma"
    | "missing-key"
    | "oversized-macro"
    | "undelimited-value"
    | "premature-close"
    | "repeated-field";
  /** The text of the span. A missing comma belongs at `end`. */
  readonly text: string;
  /** The keys of the entries that the problem affects. Absent if it is outside any entry, as in a `@string`. */
  readonly keys?: readonly string[];
}

export interface BibTree {
  /** In file order, repeated keys included. */
  readonly entries: readonly BibEntry[];
  readonly problems: readonly BibProblem[];
  /** The keys of skipped entries, where a key can be inferred. */
  readonly malformedKeys: readonly string[];
}

/** The maximum length that macros may add to a concatenated value. It prevents exponential expansion. */
const MAX_EXPANSION = 65_536;

const FIELD_AFTER_ENTRY = /\s*(?:,\s*)?[A-Za-z][\w-]*[ \t]*=/y;

/** Fields that hold a list, so that joining repeated values loses nothing. */
const LIST_FIELD =
  /keyword|^(?:notes?|annote|annotation|comment|file|groups|isbn|issn|affiliations?|language)$/;

const MONTHS = "January February March April May June July August September October November December".split(
  " ",
);

/** A file's text and its macros, by lower-case name. */
interface Source {
  readonly text: string;
  readonly macros: Map<string, { readonly starts: number[]; readonly values: string[] }>;
}

export function parseBibtex(text: string): BibTree {
  const blocks = parseBibtexBlocks(text);
  const source = {
    text,
    macros: new Map(
      MONTHS.map((month) => [month.slice(0, 3).toLowerCase(), { starts: [-1], values: [month] }]),
    ),
  };
  const entries: BibEntry[] = [];
  const problems: BibProblem[] = [];
  const malformedKeys: string[] = [];

  function reportProblem(
    kind: BibProblem["kind"],
    keys: BibProblem["keys"],
    start: number,
    end = start + 1,
  ): void {
    if (isSurrogatePair(text, start)) end = Math.max(end, start + 2);
    else if (isSurrogatePair(text, start - 1)) start--;
    problems.push({ kind, keys, start, end, text: text.slice(start, end) });
  }

  /** Reports the problems of a field. Returns `false` if its value is unusable. */
  function checkValue({ name, valueParts, lacksComma }: Field, keys?: readonly string[]): boolean {
    const oversizedMacro = findOversizedMacro(valueParts, source);
    if (oversizedMacro) reportProblem("oversized-macro", keys, oversizedMacro.start, oversizedMacro.end);
    else if (valueParts[0].isUndelimitedText) {
      reportProblem("undelimited-value", keys, name.start, Math.max(name.end, valueParts[0].end));
    } else if (lacksComma) reportProblem("missing-comma", keys, valueParts[valueParts.length - 1].end - 1);
    return !oversizedMacro;
  }

  function checkFields(fields: readonly Field[], keys: readonly string[]): boolean {
    if (!fields.every((field) => checkValue(field, keys))) return false;
    for (const [name, sameNameFields] of groupByName(fields)) {
      if (sameNameFields.length === 1 || LIST_FIELD.test(name)) continue;
      const [, conflicting] = findDistinctValues(sameNameFields, source).values();
      if (conflicting) reportProblem("repeated-field", keys, conflicting.name.start, conflicting.name.end);
    }
    return true;
  }

  function addEntry(block: EntryBlock): void {
    const hasAtSign = block.key.text.startsWith("@");
    const key = hasAtSign ? trimSpan(block.key.text.slice(1), block.key.start + 1) : block.key;
    if (!key.text) return reportProblem("missing-key", [], block.start);
    const keys = [key.text];
    if (skipPattern(FIELD_AFTER_ENTRY, text, block.end) > block.end) {
      reportProblem("premature-close", keys, block.end - 1);
    }
    if (hasAtSign) reportProblem("key-with-at", keys, block.key.start);
    if (block.isWellFormed || checkFields(block.parseFields(), keys)) {
      entries.push(new LazyEntry(block, key, source));
    } else malformedKeys.push(key.text);
  }

  // Define macros first, because an entry may reference one before its definition.
  for (const block of blocks) {
    if (block.kind !== "macros") continue;
    for (const field of block.fields) {
      if (checkValue(field)) defineMacro(field, source);
    }
  }
  for (const block of blocks) {
    if (block.kind === "entry") addEntry(block);
    else if ("errorOffset" in block) {
      reportProblem(block.kind, block.skippedKeys?.concat(block.key ?? []), block.errorOffset);
      if (block.key) malformedKeys.push(block.key);
    }
  }
  return { entries, problems: problems.sort((a, b) => a.start - b.start), malformedKeys };
}

class LazyEntry implements BibEntry {
  readonly start: number;
  readonly end: number;
  readonly type: string;
  readonly key: SpannedText;
  readonly #parseFields: () => readonly Field[];
  readonly #source: Source;
  #fields?: ReadonlyMap<string, string>;

  constructor({ start, end, type, parseFields }: EntryBlock, key: SpannedText, source: Source) {
    this.start = start;
    this.end = end;
    this.type = type;
    this.key = key;
    this.#parseFields = parseFields;
    this.#source = source;
  }

  get crossref(): SpannedText | undefined {
    const { text } = this.#source;
    if (!/crossref\s*=/i.test(text.slice(this.start, this.end))) return undefined;
    const part = this.#parseFields().find(({ name }) => name.text.toLowerCase() === "crossref")
      ?.valueParts[0];
    if (!part) return undefined;
    const start = part.isBare ? part.start : part.start + 1;
    const key = trimSpan(text.slice(start, part.isBare ? part.end : part.end - 1), start);
    return key.text ? key : undefined;
  }

  get fields(): ReadonlyMap<string, string> {
    return this.#fields ??= buildFieldValues(this.#parseFields(), this.#source);
  }
}

function buildFieldValues(fields: readonly Field[], source: Source): Map<string, string> {
  const values = new Map<string, string>();
  for (const [name, sameNameFields] of groupByName(fields)) {
    values.set(
      name,
      sameNameFields.length === 1
        ? expandValue(sameNameFields[0].valueParts, source)
        : [...findDistinctValues(sameNameFields, source).keys()].join("; "),
    );
  }
  return values;
}

function groupByName(fields: readonly Field[]): Map<string, Field[]> {
  return Map.groupBy(fields, ({ name }) => name.text.toLowerCase());
}

/** Maps each distinct non-empty value of `sameNameFields` to the first field that has it. */
function findDistinctValues(sameNameFields: readonly Field[], source: Source): Map<string, Field> {
  const fieldsByValue = new Map<string, Field>();
  for (const field of sameNameFields) {
    const value = expandValue(field.valueParts, source).trim();
    if (value && !fieldsByValue.has(value)) fieldsByValue.set(value, field);
  }
  return fieldsByValue;
}

function expandValue(valueParts: readonly ValuePart[], source: Source): string {
  let value = "";
  for (const part of valueParts) {
    value += part.isBare
      ? resolveMacro(part, source) ?? source.text.slice(part.start, part.end)
      : source.text.slice(part.start + 1, part.end - 1).replace(/(?:\r\n?|\n)[ \t]*/g, "\n");
  }
  return value;
}

function defineMacro({ name, valueParts }: Field, source: Source): void {
  const value = expandValue(valueParts, source);
  const definitions = source.macros.get(name.text.toLowerCase()) ?? { starts: [], values: [] };
  definitions.starts.push(valueParts[valueParts.length - 1].end);
  definitions.values.push(value);
  source.macros.set(name.text.toLowerCase(), definitions);
}

/** Returns the last definition before `start` or, if there is none, the first after it. */
function resolveMacro({ start, end }: Span, { text, macros }: Source): string | undefined {
  const definitions = macros.get(text.slice(start, end).toLowerCase());
  return definitions?.values[findFloorIndex(definitions.starts, start)];
}

/** Returns the macro at which the expanded length exceeds `MAX_EXPANSION`. */
function findOversizedMacro(valueParts: readonly ValuePart[], source: Source): ValuePart | undefined {
  if (valueParts.length === 1) return undefined;
  let expandedLength = 0;
  for (let index = 0; index < valueParts.length; index++) {
    if (valueParts[index].isBare) expandedLength += resolveMacro(valueParts[index], source)?.length ?? 0;
    if (expandedLength > MAX_EXPANSION) return valueParts[index];
  }
}

function isSurrogatePair(text: string, offset: number): boolean {
  return (text.codePointAt(offset) ?? 0) > 0xffff;
}
