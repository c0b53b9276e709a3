/** Converts a project to a `StreamedProject`: each source has a text, and each of its items is a range of that text. */

import { getDeclaredRange } from "../../anchoring/anchors.ts";
import { getRelativePath } from "../../base/paths.ts";
import { collapseWhitespace, normalizeLineEndings } from "../../base/strings.ts";
import { formatFieldLines, prependLabelLine, toFieldLine } from "../../import/field_lines.ts";
import type { Block } from "../../model/block.ts";
import { buildTriples, hasChainFields } from "../../model/chains.ts";
import { formatFullCitation } from "../../model/citation.ts";
import type { FieldSpec } from "../../model/field_spec.ts";
import { getExcerptText, type Project } from "../../model/project.ts";
import type { Value } from "../../model/resolved_block.ts";
import { findComments, stripComments } from "../../syntax/strip_comments.ts";
import { readProjectFile } from "../project_file.ts";
import { anchorExcerpts, type Excerpt } from "./anchor_excerpts.ts";
import { AttributeExporter } from "./export_attributes.ts";
import { exportCodes } from "./export_codes.ts";
import { ExportNames } from "./export_names.ts";
import type { LossReport } from "./loss_report.ts";
import { NAMES_NOTE } from "./name_registry.ts";
import {
  type Case,
  type Code,
  EXCERPTS_ONLY,
  type Link,
  type Selection,
  type StreamedProject,
  type StreamedSource,
  TEMPLATE_NOTE,
} from "./refi_project.ts";
import { deriveGuid } from "./write_xml.ts";

type CodesByKey = ReadonlyMap<string, Code>;

interface ExportContext {
  project: Project;
  codes: CodesByKey;
  names: ExportNames;
  attributes: AttributeExporter;
  /** Collects the coders of the exported items. */
  coders: Set<string>;
  lossReport: LossReport;
}

export function buildRefiProject(
  project: Project,
  withTranscripts: boolean,
  lossReport: LossReport,
): StreamedProject {
  const names = new ExportNames(project);
  const { codes, groups, codesByKey } = exportCodes(project, names, lossReport);
  const context = {
    project,
    codes: codesByKey,
    names,
    attributes: new AttributeExporter(project, names),
    coders: new Set<string>(),
    lossReport,
  };
  const sources = [...project.sources.values()].map((source) => {
    const path = project.transcripts.paths.get(source.key);
    if (path && !withTranscripts) lossReport.add("omittedTranscript");
    if (!path && withTranscripts) lossReport.add("missingTranscript");
    const transcript = path && withTranscripts
      ? readProjectFile(project, getRelativePath(project.root, path))
      : undefined;
    return exportSource(source, transcript, context);
  });
  countOmissions(project, lossReport);
  const users = [...context.coders].map((name) => ({ ...names.resolveIdentity("user", name), name }));
  const links = buildLinks(project, codesByKey, names);
  const { file, tree } = project.template;
  const comments = findComments(tree);
  lossReport.add("comment", comments.length);
  const notes = [{ name: TEMPLATE_NOTE, text: normalizeLineEndings(stripComments(file.text, comments)) }];
  if (names.renamedEntities.size > 0) {
    notes.push({ name: NAMES_NOTE, text: names.renamedEntities.serialize() });
  }
  return {
    name: project.manifest!.name,
    description: project.manifest!.description ?? "",
    codes,
    groups,
    links,
    users,
    sources,
    notes,
  };
}

function countOmissions(
  { items, sources, sourceBlocks, dataFiles, manifest }: Project,
  lossReport: LossReport,
): void {
  lossReport.add("orphanItem", items.filter(({ key }) => !sources.has(key)).length);
  lossReport.add("duplicateBlock", sourceBlocks.length - sources.size);
  for (const { tree } of dataFiles.values()) {
    for (const { comments } of tree.nodes) lossReport.add("comment", comments.length);
  }
  for (const kind of ["METADATA", "QUESTIONS", "PHASE", "EXPORT"] as const) {
    lossReport.add("projectBlock", manifest!.getNodes(kind).length);
  }
}

function exportSource(
  source: Block,
  transcript: string | undefined,
  { project, codes, names, attributes, coders, lossReport }: ExportContext,
): StreamedSource {
  const entry = project.bibliography?.getEntry(source.key);
  const sourceText = transcript ??
    (normalizeLineEndings(entry?.getField("abstract") ?? "").trim() || undefined);
  const quotation = project.template.getFields("ITEM").find(({ type }) => type === "QUOTATION");
  const items: Block[] = [];
  const itemCases = new Map<Block, Case[]>();
  // One pass collects all that precedes the selections in the archive.
  function* generateExcerpts(): Generator<Excerpt> {
    for (const item of project.getSourceItems(source.key)) {
      if (item.values.length === 0) continue;
      items.push(item);
      const [coder, cases] = [getCoder(item), attributes.exportItemCases(item)];
      if (coder !== undefined) coders.add(coder);
      if (cases.length > 0) itemCases.set(item, cases);
      yield { text: getExcerptText(item) || formatValues(item.values), positions: getDeclaredRange(item) };
    }
  }
  const { text, ranges } = anchorExcerpts(sourceText, generateExcerpts(), lossReport);
  const exportItem = (item: Block, index: number): Selection => {
    const range = ranges[index];
    const selectedText = text.slice(range.start, range.end);
    return {
      range,
      text: selectedText,
      description: prependLabelLine(
        formatValues(getDescribedValues(item, quotation, selectedText)),
        item.label,
      ),
      coder: getCoder(item),
      codes: [...new Set(item.resolved.uses.map(({ key }) => codes.get(key)!))],
      cases: itemCases.get(item) ?? [],
      memos: [],
    };
  };
  if (entry) lossReport.add("bibliography");
  if (sourceText === undefined) lossReport.add("excerptsOnly");
  const original = {
    name: names.getTexts(source, "source_name")[0],
    guid: names.getTexts(source, "source_guid")[0],
  };
  const memos = names.getTexts(source, "source_memo").join("\n\n");
  const codeField = names.getField("source_code");
  return {
    ...names.registerIdentity(
      "source",
      source.name,
      original,
      deriveGuid("source", project.manifest!.name, source.key),
    ),
    description: [entry && formatFullCitation(entry), memos, sourceText === undefined && EXCERPTS_ONLY]
      .filter(
        Boolean,
      )
      .join("\n"),
    text,
    ...attributes.exportSourceFields(source),
    hasSelectionCases: itemCases.size > 0,
    generateSelections: () => items.values().map(exportItem),
    memos: [],
    codes: (codeField ? source.getValues(codeField.name) : []).flatMap(({ concepts }) => concepts).flatMap((
      { key },
    ) => codes.get(key) ?? []),
  };
}

function getCoder(item: Block): string | undefined {
  const coder = item.values.find(({ name }) => name === "coder");
  return coder && collapseWhitespace(coder.text);
}

function formatValues(values: readonly Value[]): string {
  return formatFieldLines(values.map(toFieldLine));
}

/** Returns the values of `item` without that of `quotation`, if `selectedText` implies it. */
function getDescribedValues(
  item: Block,
  quotation: FieldSpec | undefined,
  selectedText: string,
): readonly Value[] {
  const { values } = item;
  const quotationValues = quotation ? values.filter(({ spec }) => spec === quotation) : [];
  if (quotationValues.length !== 1) return values;
  const excerpt = getExcerptText(item);
  const otherValues = values.filter(({ spec }) => spec !== quotation);
  const isImplied = quotationValues[0].text === excerpt &&
    // A quotation with omissions or other punctuation stays in the description, so that its wording is restored.
    (selectedText === excerpt || collapseWhitespace(selectedText) === collapseWhitespace(excerpt)) &&
    // An import restores the selected text as the quotation, unless a field in the description has the same text.
    !otherValues.some(({ text }) => equalsIgnoringWhitespace(text, excerpt));
  return isImplied ? otherValues : values;
}

function equalsIgnoringWhitespace(a: string, b: string): boolean {
  const getPrefix = (text: string) => text.split(/\s+/, 3).join(" ");
  return a[0] === b[0] && getPrefix(a) === getPrefix(b) && collapseWhitespace(a) === collapseWhitespace(b);
}

/** Returns one link for each distinct triple. The chains themselves are exported in the selection descriptions. */
function buildLinks(
  { items, sources, codebook, template }: Project,
  codes: CodesByKey,
  names: ExportNames,
): Link[] {
  const chainItems = hasChainFields(template) ? items.filter(({ key }) => sources.has(key)) : [];
  const links = new Map<string, Link>();
  for (const block of [...chainItems, ...codebook.concepts.values()]) {
    for (const { from, relation, to } of block.values.flatMap(buildTriples)) {
      const [origin, target] = [codes.get(from.key), codes.get(to.key)];
      const key = `${from.key}\n${relation}\n${to.key}`;
      if (origin && target && !links.has(key)) {
        links.set(key, { from: origin, name: names.resolveIdentity("relation", relation).name, to: target });
      }
    }
  }
  return [...links.values()];
}
