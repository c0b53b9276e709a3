/**
 * The three-way merge of one `SOURCE`, `ITEM` or `ONTOLOGY` block.
 *
 * @module
 */

import { countBundleOccurrences, getBundleMembers } from "../model/bundles.ts";
import type { Code, Value } from "../model/resolved_block.ts";
import { findLineEnd, skipLineEnding } from "../syntax/lines.ts";
import { toFieldKey } from "../syntax/names.ts";
import { type BlockUnit, getValueKey, splitBlockFile } from "./block_units.ts";
import {
  type FieldGroup,
  type FieldPart,
  mergeFieldGroups,
  mergeSeparator,
  type Occurrence,
  selectCommented,
} from "./merge_fields.ts";
import { findLineStart, isDivergent, mapVersions, selectChanged, splitLines, type Versions } from "./unit.ts";

interface BlockField extends FieldPart {
  /** Undefined for an empty field. */
  readonly value: Value | undefined;
  /** The node offset of `text`. */
  readonly start: number;
}

interface BlockParts {
  readonly commentsAbove: string;
  readonly header: string;
  readonly fields: readonly BlockField[];
  readonly commentsBelow: string;
  readonly closing: string;
}

const EMPTY_PARTS: BlockParts = { commentsAbove: "", header: "", fields: [], commentsBelow: "", closing: "" };

/** Returns undefined for a conflict. */
export function mergeBlock(
  base: BlockUnit | undefined,
  ours: BlockUnit,
  theirs: BlockUnit,
): string | undefined {
  const units = { base, ours, theirs };
  const versions = mapVersions(units, (unit) => unit ? splitBlock(unit) : EMPTY_PARTS);
  const getTexts = (member: Exclude<keyof BlockParts, "fields">) =>
    mapVersions(versions, (parts) => parts[member]);
  const fieldLists = mapVersions(versions, ({ fields }) => fields);
  const groups = buildFieldGroups(fieldLists, ours);
  const fields = groups && mergeFieldGroups(groups);
  const [above, below] = [getTexts("commentsAbove"), getTexts("commentsBelow")].map(mergeSeparator);
  const labels = mapVersions(units, (unit) => unit?.node.label?.text);
  if (!fields || above === undefined || below === undefined || isDivergent(labels)) return undefined;

  const headers = getTexts("header");
  const header = labels.ours === labels.theirs
    ? selectCommented(headers)
    : headers[labels.ours === labels.base ? "theirs" : "ours"];
  // A field that is deeper than its predecessor would continue that value.
  const indentations = mapVersions(fieldLists, ([first]) => first && getIndentation(first.text));
  const indentation = selectChanged(indentations) ?? indentations.ours ?? indentations.theirs ?? "";
  const indentComments = (comments: string) => comments.replace(/^[ \t]+(?=#)/gm, indentation);
  const body = fields.map(({ prefix, text }) => indentComments(prefix) + setIndentation(text, indentation));
  const text = above + header + body.join("") + indentComments(below) + selectCommented(getTexts("closing"));

  const merged = splitBlockFile(text, ours.template)?.units as BlockUnit[] | undefined;
  const actualKeys = merged?.length === 1 ? splitBlock(merged[0]).fields.map(({ key }) => key) : undefined;
  return actualKeys?.join("\n") === fields.map(({ key }) => key).join("\n") ? text : undefined;
}

function splitBlock({ node, text, textStart, values }: BlockUnit): BlockParts {
  const nodeText = node.text;
  let offset = textStart;
  const takeText = (end: number) => text.slice(offset - textStart, (offset = end) - textStart);
  const takeLinesBefore = (start: number) => takeText(findLineStart(nodeText, start));
  const takeLinesThrough = (end: number) => takeText(skipLineEnding(nodeText, findLineEnd(nodeText, end)));
  const valuesByStart = new Map(values.map((value) => [value.syntax.start, value]));
  return {
    commentsAbove: takeLinesBefore(node.header.start),
    header: takeLinesThrough(node.header.end),
    fields: node.fields.map((field, index) => {
      const [name, value] = [toFieldKey(field.nameText), valuesByStart.get(field.start)];
      const prefix = takeLinesBefore(field.start);
      const key = value ? getValueKey(value) : `${name}: `;
      return { name, key, prefix, index, value, start: offset, text: takeLinesThrough(field.end) };
    }),
    commentsBelow: takeLinesBefore(node.closing!.start),
    closing: takeText(node.length),
  };
}

/** Returns undefined if a list of codes conflicts. */
function buildFieldGroups(
  fields: Versions<readonly BlockField[]>,
  { template, kind }: BlockUnit,
): FieldGroup[] | undefined {
  const bundles = getBundleMembers(template, kind);
  // Undeclared fields may form a bundle or hold codes, so they change as a whole.
  const getGroupId = ({ name }: BlockField) =>
    bundles.find((members) => members.includes(name)) ?? template.getField(name);
  const fieldsByGroup = mapVersions(fields, (list) => Map.groupBy(list, getGroupId));
  const groups: FieldGroup[] = [];
  for (const id of new Set(Object.values(fieldsByGroup).flatMap((version) => [...version.keys()]))) {
    const lists: Versions<BlockField[]> = mapVersions(fieldsByGroup, (version) => version.get(id) ?? []);
    const atomicGroup = {
      occurrences: mapVersions(lists, (list) => list.length ? [list] : []),
      isRepeatable: false,
    };
    if (Array.isArray(id)) {
      const { base, ours, theirs } = mapVersions(lists, (list) => splitBundle(list, id));
      groups.push(
        base && ours && theirs ? { occurrences: { base, ours, theirs }, isRepeatable: true } : atomicGroup,
      );
    } else if (id?.type === "CODE") {
      const mergedLists = mergeCodeLists(lists);
      if (!mergedLists) return undefined;
      groups.push({
        occurrences: mapVersions(mergedLists, (list) => list.length ? [list] : []),
        isRepeatable: false,
      });
    } else if (id) {
      const occurrences = mapVersions(lists, (list) => list.map((field) => [field]));
      groups.push({ occurrences, isRepeatable: id.type === "CHAIN" || id.type === "MEMO" });
    } else groups.push(atomicGroup);
  }
  return groups;
}

/** Returns undefined unless each tuple has one field of each member. */
function splitBundle(fields: readonly BlockField[], members: readonly string[]): Occurrence[] | undefined {
  const columns = members.map((member) => fields.filter(({ name }) => name === member));
  const isRegular = columns.every(({ length }) => length === columns[0].length) &&
    fields.every(({ value }) => value && countBundleOccurrences(value) === 1);
  return isRegular ? columns[0].map((_, index) => columns.map((column) => column[index])) : undefined;
}

/**
 * If both sides changed the fields, applies the additions and removals of one side to the other, and returns that as
 * the version of both. Returns undefined for a conflict.
 */
function mergeCodeLists(lists: Versions<BlockField[]>): Versions<BlockField[]> | undefined {
  if (!isDivergent(mapVersions(lists, (list) => list.map(({ key }) => key).join("\n")))) return lists;
  const getCodes = (list: BlockField[]) => list.flatMap(({ value }) => value?.elements ?? []);
  const keys = mapVersions(lists, (list) => new Set(getCodes(list).map(({ key }) => key)));
  const [target, other] = keys.ours.size > 0 ? ["ours", "theirs"] as const : ["theirs", "ours"] as const;
  const removedKeys = keys.base.difference(keys[other]);
  const addedCodes = getCodes(lists[other]).filter(({ key }) =>
    !keys.base.has(key) && !keys[target].has(key)
  );
  const lastList = lists[target].findLast(({ value }) => value?.elements.length);
  const fields = lists[target].flatMap((field) =>
    editCodeList(field, removedKeys, field === lastList ? addedCodes : [])
  );
  // Each side kept a code that the other removed, or a comment would be lost.
  if (fields.includes(undefined) || (fields.length === 0 && keys[other].size > 0)) return undefined;
  return { base: lists.base, ours: fields as BlockField[], theirs: fields as BlockField[] };
}

/** Returns no field if no code remains, and `[undefined]` if a comment would be removed. */
function editCodeList(
  field: BlockField,
  removedKeys: ReadonlySet<string>,
  addedCodes: readonly Code[],
): (BlockField | undefined)[] {
  const { value } = field;
  if (!value?.elements.length) return [field];
  const slice = (start: number, end: number) => field.text.slice(start - field.start, end - field.start);
  const { elements } = value;
  const keptCodes = elements.filter(({ key }) => !removedKeys.has(key));
  const codes = [...keptCodes, ...addedCodes];
  const list = codes.map((code, index) => {
    const previous = elements[elements.indexOf(code) - 1];
    return (index === 0 ? "" : previous ? slice(previous.end, code.start) : ", ") + code.text;
  });
  const text = codes.length === 0
    ? ""
    : slice(field.start, elements[0].start) + list.join("") + slice(elements.at(-1)!.end, Infinity);
  if (value.comments.some(({ start, end }) => !text.includes(slice(start, end)))) return [undefined];
  return text === "" ? [] : [{ ...field, text, key: getValueKey(value.withElements(codes)) }];
}

function getIndentation(text: string): string {
  return /^[ \t]*/.exec(text)![0];
}

/** Shifts the lines of a field so that its name has `indentation`. */
function setIndentation(text: string, indentation: string): string {
  const current = getIndentation(text);
  return splitLines(text).map((line) =>
    line.trim() !== "" && line.startsWith(current) ? indentation + line.slice(current.length) : line
  ).join("");
}
