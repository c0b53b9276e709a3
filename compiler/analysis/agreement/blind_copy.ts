/**
 * Builds a project for a second coder. It is printed from a list of what may be disclosed, and never copied and
 * then filtered, so comments, item labels, file names and the order of blocks cannot carry a judgement.
 *
 * @module
 */

import { formatDeclaredRange, getDeclaredRange, type Passage, RANGE_FIELD } from "../../anchoring/anchors.ts";
import { getSourceTexts } from "../../anchoring/source_text.ts";
import { compareByCodePoint } from "../../base/collections.ts";
import { SynesisError } from "../../base/errors.ts";
import { normalizeLineEndings } from "../../base/strings.ts";
import { type PrintableField, printBlock, printProjectLine, printSection } from "../../codegen/printer.ts";
import type { Block } from "../../model/block.ts";
import { findDefinitionField } from "../../model/codebook.ts";
import type { FieldSpec } from "../../model/field_spec.ts";
import type { Project } from "../../model/project.ts";
import type { Value } from "../../model/resolved_block.ts";
import type { Template } from "../../model/template.ts";
import { getTranscriptPath } from "../../model/transcripts.ts";
import { findComments, stripComments } from "../../syntax/strip_comments.ts";
import { applyEdits, createReplacement } from "../../text/text_edit.ts";
import { parseTemplate } from "../../syntax/template.ts";
import { getSourceDisplayName } from "../excerpts.ts";
import { getItemFieldNames } from "../pairing.ts";
import { queryItems } from "../query.ts";
import { withExpression } from "../query_error.ts";
import { isBlindSample } from "./alignment.ts";
import type { AgreementInput } from "./codings.ts";
import {
  createPassageLocator,
  getExcerptFieldNames,
  getExcerptValues,
  joinExcerptValues,
  SAMPLE_METADATA_KEY,
  toExcerptKey,
} from "./excerpt_text.ts";

export interface BlindCopySelection {
  /** The number of excerpts to draw. The default is all. */
  readonly sample?: number;
  /** The same seed draws the same excerpts. The default is 1. */
  readonly seed?: number;
  /** A query that the excerpts must match. */
  readonly where?: string;
  /** Includes the whole text of each source. */
  readonly withTranscripts?: boolean;
}

export interface BlindCopySummary {
  readonly counts: {
    readonly excerpts: number;
    /** The number of distinct excerpts that they were drawn from. */
    readonly candidates: number;
    readonly sources: number;
    readonly concepts: number;
    readonly transcripts: number;
    /** They are left out. */
    readonly itemsWithoutText: number;
  };
  /** The fields whose values were copied. */
  readonly itemFields: readonly string[];
  readonly conceptFields: readonly string[];
  /** The other fields that have a value in the project. */
  readonly omittedFields: readonly string[];
}

export const DEFAULT_SEED = 1;
export const PROJECT_FILE_NAME = "project.synp";

interface Excerpt {
  /** The source key and the excerpt key. */
  readonly key: string;
  readonly item: Block;
  readonly quotations: readonly Value[];
}

/** `files` are by path relative to the new project's directory. */
export function buildBlindCopy(
  { project, items }: AgreementInput,
  { sample, seed = DEFAULT_SEED, where, withTranscripts }: BlindCopySelection,
): BlindCopySummary & { files: Map<string, string> } {
  const { template } = project;
  const matches = where === undefined
    ? undefined
    : new Set(withExpression(where, (text) => queryItems(project, text)));
  const selectedItems = matches ? items.filter((item) => matches.has(item)) : items;
  const { excerpts: candidates, itemsWithoutText } = collectExcerpts(project, selectedItems);
  if (candidates.length === 0) {
    throw new SynesisError("invalid-argument", {
      en: "There is no excerpt to copy: no selected item has a quotation",
      pt: "Não há trecho a copiar: nenhum item selecionado tem citação",
    });
  }
  const excerpts = sample === undefined ? candidates : drawSample(candidates, sample, seed);
  const isSample = excerpts.length < candidates.length || selectedItems.length < project.items.length ||
    isBlindSample(project);

  const files = new Map<string, string>();
  const itemFields = new Set<string>();
  const excerptsBySource = [...Map.groupBy(excerpts, ({ item }) => item.key)]
    .sort(([a], [b]) => compareByCodePoint(a, b));
  const annotations = excerptsBySource.flatMap(([key, sourceExcerpts]) => {
    const name = getSourceDisplayName(project, sourceExcerpts[0].item);
    const texts = withTranscripts ? getSourceTexts(project, key) : [];
    if (texts.length > 0) files.set(getTranscriptPath(name), texts.map(({ text }) => text).join("\n\n"));
    const itemBlocks = arrangeExcerpts(project, key, sourceExcerpts).map((fields) => {
      for (const field of fields) itemFields.add(field.name);
      return printBlock("ITEM", name, fields);
    });
    return [printBlock("SOURCE", name, []), ...itemBlocks];
  });
  const transcriptCount = files.size;

  const conceptFields = getCodebookFieldNames(template);
  const concepts = [...project.codebook.concepts.values()].sort((a, b) => compareByCodePoint(a.key, b.key));
  files.set(PROJECT_FILE_NAME, joinBlocks([printProjectFile(project, concepts.length > 0, isSample)]));
  files.set("template.synt", printOptionalTemplate(template, new Set([...itemFields, ...conceptFields])));
  files.set("annotations.syn", joinBlocks(annotations));
  if (concepts.length > 0) {
    const printConcept = ({ name, values }: Block) =>
      printBlock(
        "ONTOLOGY",
        name,
        values.filter((value) => conceptFields.includes(value.name)).map(toPrintable),
      );
    files.set("ontology.syno", joinBlocks(concepts.map(printConcept)));
  }

  const usedFields = new Set<string>();
  for (const blocks of [project.sourceBlocks, items, concepts]) {
    for (const { values } of blocks) for (const { name } of values) usedFields.add(name);
  }
  return {
    files,
    counts: {
      excerpts: excerpts.length,
      candidates: candidates.length,
      sources: excerptsBySource.length,
      concepts: concepts.length,
      transcripts: transcriptCount,
      itemsWithoutText,
    },
    itemFields: [...itemFields],
    conceptFields: conceptFields.filter((name) => usedFields.has(name)),
    omittedFields: [...usedFields].filter((name) => !itemFields.has(name) && !conceptFields.includes(name)),
  };
}

/** Items with the same text are one excerpt, since their number would reveal how often it was coded. */
function collectExcerpts({ template, items: allItems }: Project, items: readonly Block[]) {
  // A TEXT field may hold the coder's own words, so one is copied only from a project without quotations.
  const quotationFields = getItemFieldNames(template, "QUOTATION");
  const fieldNames = allItems.some((item) => getExcerptValues(item, quotationFields).length > 0)
    ? quotationFields
    : getExcerptFieldNames(template).slice(quotationFields.length, quotationFields.length + 1);
  const excerpts = new Map<string, Excerpt>();
  let itemsWithoutText = 0;
  for (const item of items) {
    const quotations = getExcerptValues(item, fieldNames);
    const key = `${item.key}\n${toExcerptKey(joinExcerptValues(quotations))}`;
    if (quotations.length === 0) itemsWithoutText++;
    else if (!excerpts.has(key)) excerpts.set(key, { key, item, quotations });
  }
  return { excerpts: [...excerpts.values()], itemsWithoutText };
}

/** Takes the excerpts with the lowest hashes, so the draw depends on neither their order nor their coding. */
function drawSample(excerpts: readonly Excerpt[], size: number, seed: number): Excerpt[] {
  const drawn = new Set(
    excerpts.map(({ key }) => ({ key, hash: hashText(`${seed}\n${key}`) }))
      .sort((a, b) => a.hash - b.hash || compareByCodePoint(a.key, b.key)).slice(0, size).map(({ key }) =>
        key
      ),
  );
  return excerpts.filter(({ key }) => drawn.has(key));
}

/** A multiply-xorshift hash. It must not change, or a published seed would draw another sample. */
function hashText(text: string): number {
  let hash = 0;
  for (const character of `${text}\n\n`) {
    hash = Math.imul(hash ^ character.codePointAt(0)!, 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash >>> 0;
}

/** Returns the fields of each item, in the order of the source's text, and alphabetically for those not found in it. */
function arrangeExcerpts(
  project: Project,
  sourceKey: string,
  excerpts: readonly Excerpt[],
): PrintableField[][] {
  const texts = getSourceTexts(project, sourceKey);
  const locatePassage = createPassageLocator(texts);
  const getTextIndex = (passage?: Passage) => passage ? texts.indexOf(passage.source) : texts.length;
  return excerpts.map((excerpt) => ({
    ...excerpt,
    passage: locatePassage(excerpt.item, excerpt.quotations[0].text),
  }))
    .sort((a, b) =>
      getTextIndex(a.passage) - getTextIndex(b.passage) ||
      (a.passage?.start ?? 0) - (b.passage?.start ?? 0) ||
      compareByCodePoint(a.key, b.key)
    )
    .map(({ item, quotations, passage }) => [
      ...quotations.map(toPrintable),
      ...passage && getDeclaredRange(item)
        ? [{ name: RANGE_FIELD, text: formatDeclaredRange(passage.source, passage) }]
        : [],
    ]);
}

function toPrintable({ name, spec, text }: Value): PrintableField {
  return { name: spec?.nameToken.text ?? name, text };
}

/** The fields that define a concept. Its examples, memos and ratings may cite or summarize the coding. */
function getCodebookFieldNames(template: Template): string[] {
  const fields = template.getFields("ONTOLOGY");
  const definition = findDefinitionField(
    fields.filter(({ type, role, builtin }) =>
      role || builtin === "description" || (type === "TEXT" && !builtin)
    ),
  );
  const isDefining = ({ role, builtin, type }: FieldSpec) =>
    role ? !role.endsWith("EXAMPLE") : builtin === "parent" || type === "TOPIC";
  return fields.filter((spec) => spec === definition || isDefining(spec)).map(({ name }) => name);
}

/**
 * Removes the comments, and rewrites the clauses so that blocks with only `copiedFields` are valid. `<TODO>` values
 * would keep the clauses intact, but the Python toolchain rejects them.
 */
function printOptionalTemplate({ file, clauses }: Template, copiedFields: ReadonlySet<string>): string {
  const edits = clauses.filter(({ presence }) => presence !== "forbidden").map(
    ({ node, fields, isBundle }) => {
      const keywords = isBundle && !fields.some(({ key }) => copiedFields.has(key))
        ? "OPTIONAL BUNDLE"
        : "OPTIONAL";
      const { start, end } = node;
      return createReplacement(
        { file, start, end },
        `${keywords} ${fields.map(({ text }) => text).join(", ")}`,
      );
    },
  );
  const text = applyEdits(file.text, edits);
  return normalizeLineEndings(stripComments(text, findComments(parseTemplate(text)))).trimStart();
}

function printProjectFile({ manifest }: Project, hasConcepts: boolean, isSample: boolean): string[] {
  return printSection("PROJECT", [
    printProjectLine("TEMPLATE", "template.synt"),
    printProjectLine("INCLUDE ANNOTATIONS", "annotations.syn"),
    ...hasConcepts ? [printProjectLine("INCLUDE ONTOLOGY", "ontology.syno")] : [],
    ...isSample ? printSection("METADATA", [`${SAMPLE_METADATA_KEY}: yes`]) : [],
  ], `${manifest!.name}_blind`);
}

function joinBlocks(blocks: readonly (readonly string[])[]): string {
  return blocks.map((lines) => `${lines.join("\n")}\n`).join("\n");
}
