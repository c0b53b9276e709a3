/**
 * Converts REFI-QDA sources to SOURCE blocks, and their selections to one item for each range and coder.
 *
 * In an archive that Synesis exported, descriptions contain the original fields. The archive may have been recoded
 * in another tool, so the codings determine the codes of an item.
 *
 * @module
 */

import { isWholeQuotation } from "../../anchoring/quotation.ts";
import { collapseWhitespace } from "../../base/strings.ts";
import { MEDIA_FIELDS } from "../../import/default_fields.ts";
import { extractLabelLine } from "../../import/field_lines.ts";
import { NameAllocator, sanitizeCodeName, toSourceKey } from "../../import/names.ts";
import { BlockBuilder, type ImportedSource, splitEntryElements } from "../../import/project_builder.ts";
import type { FieldDefinition, TemplateBuilder } from "../../import/template_builder.ts";
import { getChainConcepts } from "../../model/chains.ts";
import { decodeField } from "../../model/latex.ts";
import { getTranscriptPath } from "../../model/transcripts.ts";
import type { Scope } from "../../syntax/keywords.ts";
import { isSourceKey, toCaselessKey, toCodeKey } from "../../syntax/names.ts";
import type { ImportNames } from "./import_names.ts";
import type { LossReport } from "./loss_report.ts";
import { createRangeEncoder } from "./offsets.ts";
import {
  type Attribute,
  type Code,
  EXCERPTS_ONLY,
  type MediaLocation,
  type Range,
  type Selection,
  type Source,
} from "./refi_project.ts";
import { deriveGuid } from "./write_xml.ts";

interface ConversionContext {
  template: TemplateBuilder;
  concepts: Map<Code, BlockBuilder>;
  names: ImportNames;
  projectName: string;
  lossReport: LossReport;
}

export function convertSources(sources: Source[], context: ConversionContext): ImportedSource[] {
  const { isEmbedded } = context.template;
  defineItemFields(sources, context);
  const keys = new NameAllocator();
  return sources.map((source) => {
    const [name] = context.names.findKeys("source", source);
    const key = keys.allocateName(isEmbedded && isUsableKey(name) ? name : deriveSourceKey(name));
    const toPositions = createRangeEncoder(source.text ?? "", "codepoints");
    const selections = isEmbedded ? source.selections : source.selections.toSorted(compareSelections);
    // Another tool may have copied a selection with its description.
    const labels = new NameAllocator();
    return {
      block: convertSource(source, key, context),
      items: groupIntoItems(selections, isEmbedded).map((group) =>
        convertItem(group, key, labels, toPositions, context)
      )
        .filter(({ entries }) => entries.length > 0),
      transcript: source.description.endsWith(EXCERPTS_ONLY) ? undefined : source.text,
    };
  });
}

/** Runs before any source field is defined, so that the item field gets the unprefixed name in a name collision. */
function defineItemFields(sources: Source[], context: ConversionContext): void {
  const selections = sources.flatMap(({ selections }) => selections);
  for (const purpose of MEDIA_FIELDS) {
    if (selections.some((selection) => selection[purpose] !== undefined)) {
      context.template.ensureDefaultField(purpose);
    }
  }
  const itemCases = new Set(
    selections.flatMap(({ cases, inheritedCases = [] }) => [...cases, ...inheritedCases]),
  );
  for (const { attributes } of itemCases) {
    for (const attribute of attributes) getVariableField(attribute, "ITEM", context);
  }
  for (const { name, guid } of [...itemCases, ...sources.flatMap(({ cases }) => cases)]) {
    context.names.recordEntry({ kind: "case", key: name, name, guid });
  }
}

function getVariableField(
  attribute: Attribute,
  scope: Scope,
  { template, names }: ConversionContext,
): FieldDefinition {
  const { name, guid, type, description, value, set, isFromCase } = attribute;
  const keys = set
    ? names.findKeys("set", set).map((key) => key.split(":")[0])
    : names.findKeys("variable", attribute);
  const embeddedField = keys.map((key) => template.getEmbeddedField(key.replace(/ \(\d+\)$/, "")))
    .find((field) => field?.scope === scope);
  const field = embeddedField ?? template.ensureVariableField(name, description, scope);
  if (set) names.recordEntry({ kind: "set", key: `${field.name}: ${value}`, ...set });
  else if (!embeddedField || keys.includes(field.name)) {
    names.recordEntry({ kind: "variable", key: field.name, name, guid, type, isCaseVariable: isFromCase });
  }
  return field;
}

/** Deduplicates `attributes`: two cases, or a source and its case, may have the same value. */
function addAttributes(block: BlockBuilder, attributes: Attribute[], context: ConversionContext): void {
  for (
    const attribute of new Map(
      attributes.map((attribute) => [`${attribute.name}\n${attribute.value}`, attribute]),
    ).values()
  ) {
    block.addValue(getVariableField(attribute, block.scope, context), attribute.value);
  }
}

function isUsableKey(name: string): boolean {
  return isSourceKey(name) && new TextEncoder().encode(getTranscriptPath(name)).length < 240;
}

function deriveSourceKey(name: string): string {
  return toSourceKey(name.replace(/\.[a-z][a-z\d]{1,3}$/i, ""));
}

function compareSelections(a: Selection, b: Selection): number {
  const compareRanges = (x?: Range, y?: Range) =>
    x && y ? x.start - y.start || x.end - y.end : Number(!x) - Number(!y);
  return compareRanges(a.range ?? a.positions, b.range ?? b.positions) || compareRanges(a.time, b.time) ||
    (a.page ?? 0) - (b.page ?? 0);
}

function convertSource(source: Source, key: string, context: ConversionContext): BlockBuilder {
  const { template, concepts, names, projectName } = context;
  const block = new BlockBuilder("SOURCE", key, template);
  if (source.name !== key) block.addValue("source_name", source.name);
  addAttributes(block, source.attributes, context);
  block.addDistinctValues("source_case", source.cases.map(({ name }) => name));
  block.addDistinctValues("source_set", source.sets.map(({ name }) => name));
  for (const set of source.sets) {
    names.recordEntry({
      kind: "set",
      key: `${template.ensureDefaultField("source_set").name}: ${set.name}`,
      ...set,
    });
  }
  block.addValue(
    "source_code",
    [...new Set(source.codes)].flatMap((code) => concepts.get(code)?.name ?? []).join(", "),
  );
  block.addMemos("source_memo", [source.description.replace(EXCERPTS_ONLY, ""), ...source.memos]);
  const isDerivedGuid = source.guid === deriveGuid("source", projectName, toCaselessKey(key));
  if (!template.isEmbedded || !(isDerivedGuid || block.hasField("source_guid"))) {
    block.addValue("source_guid", source.guid);
  }
  return block;
}

/** NVivo and QualCoder write one selection per coding. Two exported items with the same range are not merged. */
function groupIntoItems(selections: Selection[], isEmbedded: boolean): Selection[][] {
  const groups: Selection[][] = [];
  const itemsByKey = new Map<string, { group: Selection[]; codes: Set<Code> }>();
  for (const selection of selections) {
    const { range = selection.positions, coder, description, codes } = selection;
    const location = range ? [range.start, range.end] : Object.values(formatLocation(selection));
    const key = [...location, range ? "" : selection.text, coder, isEmbedded ? description : ""].join("\n");
    let item = range || location.some(Boolean) ? itemsByKey.get(key) : undefined;
    if (!item || (isEmbedded && (codes.length === 0 || codes.some((code) => item!.codes.has(code))))) {
      item = { group: [], codes: new Set() };
      itemsByKey.set(key, item);
      groups.push(item.group);
    }
    item.group.push(selection);
    for (const code of codes) item.codes.add(code);
  }
  return groups;
}

function convertItem(
  group: Selection[],
  key: string,
  labels: NameAllocator,
  toPositions: (range: Range) => Range,
  context: ConversionContext,
): BlockBuilder {
  const { template, concepts, lossReport } = context;
  const [{ text, range, positions, coder, description: rawDescription }] = group;
  const isExportedItem = template.isEmbedded && rawDescription !== "";
  const { label, text: description } = isExportedItem
    ? extractLabelLine(rawDescription)
    : { text: rawDescription };
  const descriptionBlock = new BlockBuilder("ITEM", key, template);
  for (const text of new Set(group.map(({ description }) => description))) {
    descriptionBlock.addDescription(text === rawDescription ? description : text, "memo");
  }
  const appliedCodes = group.flatMap(({ codes }) => codes).flatMap((code) => concepts.get(code)?.name ?? []);
  const undeclaredCodes = reconcileCodes(descriptionBlock, appliedCodes, lossReport);

  const item = new BlockBuilder("ITEM", key, template);
  item.label = label && labels.allocateName(label);
  if (!template.isEmbedded || !isSelectedTextInDescription(descriptionBlock, description, text, template)) {
    item.addValue("excerpt", text);
  }
  item.addDistinctValues("title", group.map(({ title = "" }) => title));
  item.addValue("code", undeclaredCodes.join(", "));
  item.entries = item.entries.concat(descriptionBlock.entries);
  item.addMemos("memo", group.flatMap(({ memos }) => memos), description);
  const cases = group.flatMap(({ cases, inheritedCases = [] }) =>
    isExportedItem ? cases : [...cases, ...inheritedCases]
  )
    .filter(({ name }) =>
      !descriptionBlock.entries.some(({ field, text }) =>
        field === template.ensureDefaultField("case") && text === name
      )
    );
  item.addDistinctValues("case", cases.map(({ name }) => name));
  addAttributes(item, cases.flatMap(({ attributes }) => attributes), context);
  if (!item.hasField("coder")) item.addValue("coder", coder);
  const declaredRange = range ? toPositions(range) : positions;
  if (declaredRange && !isExportedItem) item.addValue("range", `${declaredRange.start}-${declaredRange.end}`);
  const locations = group.map(formatLocation);
  for (const purpose of MEDIA_FIELDS) {
    item.addDistinctValues(
      purpose,
      locations.flatMap((location) => location[purpose] ?? []),
    );
  }
  return item;
}

function formatLocation({ page, region, time }: MediaLocation): Partial<Record<keyof MediaLocation, string>> {
  return {
    page: page?.toString(),
    region: region && `${region.slice(0, 2)} ${region.slice(2)}`,
    time: time && `${formatTime(time.start)}-${formatTime(time.end)}`,
  };
}

/** Formats as `HH:MM:SS.mmm`. The hours may exceed 23. */
function formatTime(milliseconds: number): string {
  const hours = String(Math.floor(milliseconds / 3_600_000)).padStart(2, "0");
  return hours + new Date(milliseconds % 3_600_000).toISOString().slice(13, 23);
}

/**
 * Whether `selectedText` is `description` or one of its fields. An export selects the text of one field, or else the
 * description, and includes that field in the description unless it is the quotation and equals the selection.
 */
function isSelectedTextInDescription(
  { entries }: BlockBuilder,
  description: string,
  selectedText: string,
  template: TemplateBuilder,
): boolean {
  const isSelected = (text: string) => collapseWhitespace(text) === collapseWhitespace(selectedText);
  const quotationField = template.definitions.find(({ scope, type }) =>
    scope === "ITEM" && type === "QUOTATION"
  );
  return isSelected(description) ||
    [...Map.groupBy(entries, ({ field }) => field)].some(([field, values]) => {
      const text = values.map(({ text }) => text).join("\n");
      return isSelected(text) || isSelected(decodeField("abstract", text)) ||
        (field === (quotationField ?? field) && isWholeQuotation(selectedText, text));
    });
}

/**
 * Removes the codes that are not in `appliedCodes` from the CODE fields of `item`. Returns the applied codes that
 * no field declares.
 */
function reconcileCodes(item: BlockBuilder, appliedCodes: string[], lossReport: LossReport): string[] {
  const undeclaredCodes = new Map(appliedCodes.map((name) => [toCodeKey(name), name]));
  const appliedKeys = new Set(undeclaredCodes.keys());
  for (const entry of item.entries) {
    const { type, scope, spec } = entry.field;
    if (scope !== "ITEM" || (type !== "CODE" && type !== "CHAIN")) continue;
    const names = getChainConcepts(splitEntryElements(entry), spec!).map(({ text }) =>
      sanitizeCodeName(text, "code")
    );
    const retainedCodes = names.filter((name) => appliedKeys.has(toCodeKey(name)));
    for (const name of names) undeclaredCodes.delete(toCodeKey(name));
    if (type === "CODE") entry.text = retainedCodes.join(", ");
    else if (retainedCodes.length < names.length) lossReport.add("staleChain");
  }
  item.entries = item.entries.filter(({ text }) => text !== "");
  return [...undeclaredCodes.values()];
}
