/**
 * The contents of a project as plain data, which survives `JSON.stringify` and `structuredClone`.
 *
 * @module
 */

import {
  getConceptDisplayName,
  getItemConceptKeys,
  getSourceDisplayName,
  getValueLabels,
} from "../analysis/excerpts.ts";
import type { ShownValues } from "../analysis/shown_fields.ts";
import type { ContextData } from "../analysis/source_texts.ts";
import type { Language } from "../base/i18n.ts";
import { memoize } from "../base/memo.ts";
import { getRelativePath } from "../base/paths.ts";
import type { Block } from "../model/block.ts";
import { getPreferredLabel } from "../model/codebook.ts";
import { getItemId } from "../model/corpus.ts";
import { getExternalValues } from "../model/external_values.ts";
import type { FieldSpec } from "../model/field_spec.ts";
import { getValueTexts } from "../model/field_values.ts";
import { getExcerptText, type Project } from "../model/project.ts";
import { getDiagnosticCode, renderDiagnostic, type Severity } from "../rules/diagnostic.ts";
import { isNumber } from "../syntax/names.ts";
import type { Location, TextFile } from "../text/text_file.ts";
import type { ProjectDiagnostic } from "../workspace/check_result.ts";

/** Where a block or a diagnostic starts. */
export interface FilePosition {
  /** Relative to the directory of the project file, with `/`. */
  readonly file: string;
  /** Starts at 1. */
  readonly line: number;
  /** Starts at 1, and counts UTF-16 units. */
  readonly column: number;
}

/**
 * The values of a block by field name, in source order. A code list yields one value for each code, an ORDERED value
 * is its label, and a SCALE value is a number. A field without a value is absent.
 */
export type FieldValues = Readonly<Record<string, readonly (string | number)[]>>;

/** An error, warning or note of `synesis check`. */
export interface DiagnosticData extends FilePosition {
  readonly severity: Severity;
  /** Such as `SYNESIS_E004`. */
  readonly code: string;
  readonly message: string;
  readonly help: string;
  /** The text that was most likely meant. */
  readonly suggestion?: string;
}

/** A `SOURCE` block. Its fields include those from the bibliography and the dataset. */
export interface SourceData extends FilePosition {
  /** Without the `@`. */
  readonly key: string;
  readonly fields: FieldValues;
}

/** An `ITEM` block. */
export interface ItemData extends FilePosition {
  /** As in the exports: `key.label` in lower case or, without a label, a position such as `key_item0001`. */
  readonly id: string;
  /** The label of `ITEM @key AS label`, as written. */
  readonly label?: string;
  /** The `key` of its source. */
  readonly source: string;
  /** The quotation. */
  readonly text: string;
  /** The `name` of each concept that its codes and chains use, with aliases resolved. */
  readonly codes: readonly string[];
  /** Each as `A -> RELATION -> B`. */
  readonly chains: readonly string[];
  /** With the `context` option of `query`: one for each of its quotations that a source text holds. */
  readonly context?: readonly ContextData[];
  /** With the `show` option of `query`: one record for each value, or for each occurrence of a bundle. */
  readonly shown?: readonly ShownValues[];
  readonly fields: FieldValues;
}

/** An `ONTOLOGY` block. */
export interface ConceptData extends FilePosition {
  readonly name: string;
  /** The value of its `LABEL PREFERRED` field. */
  readonly label?: string;
  /** The names of its broader concepts. */
  readonly parents: readonly string[];
  readonly fields: FieldValues;
}

export function toDiagnosticData(
  { diagnostic, project }: ProjectDiagnostic,
  language: Language,
): DiagnosticData {
  const { message, help, suggestion } = renderDiagnostic(diagnostic, project, language);
  const { severity } = diagnostic.rule;
  return {
    ...toFilePosition(project, diagnostic),
    severity,
    code: getDiagnosticCode(diagnostic),
    message,
    help,
    suggestion,
  };
}

export function toSourceData(project: Project, source: Block): SourceData {
  const externalFields = project.template.getFields("SOURCE").flatMap((spec) => {
    const texts = getExternalValues(project, source.key, spec).flatMap(({ resolvedText }) =>
      resolvedText ?? []
    );
    return texts.length > 0 ? [[spec.name, toTypedValues(spec, texts)]] : [];
  });
  const fields = { ...Object.fromEntries(externalFields), ...toFieldValues(source) };
  return { key: source.name, ...toFilePosition(project, source.headerLocation), fields };
}

export function toItemData(project: Project, item: Block): ItemData {
  return {
    id: getItemId(project, item),
    ...item.label !== undefined && { label: item.label },
    source: getSourceDisplayName(project, item),
    ...toFilePosition(project, item.headerLocation),
    text: getExcerptText(item),
    codes: getItemConceptKeys(project, item).map((key) => getConceptDisplayName(project, key)),
    chains: item.chains.flatMap(getValueTexts),
    fields: toFieldValues(item),
  };
}

export function toConceptData(project: Project, concept: Block): ConceptData {
  return {
    name: concept.name,
    label: getPreferredLabel(concept),
    ...toFilePosition(project, concept.headerLocation),
    parents: project.codebook.graph.getParentEdges(concept.key).map(({ parent }) =>
      getConceptDisplayName(project, parent)
    ),
    fields: toFieldValues(concept),
  };
}

function toFieldValues({ values }: Block): FieldValues {
  const groups = Map.groupBy(values, ({ name }) => name);
  return Object.fromEntries(
    Array.from(
      groups,
      ([name, group]) => [name, toTypedValues(group[0].spec, group.flatMap(getValueLabels))],
    ),
  );
}

function toTypedValues(spec: FieldSpec | undefined, texts: string[]): (string | number)[] {
  return spec?.type === "SCALE" ? texts.map((text) => isNumber(text) ? Number(text) : text) : texts;
}

const getFilePath = memoize((file: TextFile, root: string) => getRelativePath(root, file.path));

function toFilePosition({ root }: Project, { file, start }: Location): FilePosition {
  const { line, character } = file.getPosition(start);
  return { file: getFilePath(file, root), line: line + 1, column: character + 1 };
}
