/**
 * Selects the source metadata that a report includes. Everything except the source key passes through this module:
 * SOURCE fields, datasets and the bibliography. The selection depends on declared types, never on values.
 *
 * @module
 */

import {
  type Attribute,
  createBibliographyAttribute,
  createFieldAttribute,
  toComparisonKey,
} from "../../analysis/attributes.ts";
import { type OptionFormatter, SynesisError } from "../../base/errors.ts";
import { type LocalizedText, quoteList, quoteText } from "../../base/i18n.ts";
import { appendHint, findClosestName, formatOptionalSuggestion } from "../../base/suggest.ts";
import type { DecodedEntry } from "../../model/bibliography.ts";
import { formatEntryTitle, formatShortCitation, getSurnames } from "../../model/citation.ts";
import type { FieldSpec } from "../../model/field_spec.ts";
import type { Project } from "../../model/project.ts";
import { isNumber, toCaselessKey } from "../../syntax/names.ts";
import { isLocalPath } from "./local_paths.ts";

export interface SourceFields {
  /** The names of all included fields. */
  readonly names: readonly string[];
  /** The included fields that are not part of the citation. */
  readonly columns: readonly Attribute[];
  /** Empty unless `author` or `title` is included. */
  formatCitation(sourceKey: string): string;
}

const CATEGORICAL_TYPES = ["ENUMERATED", "ORDERED", "SCALE"];

const CITATION_FORMATTERS = new Map<string, (entry: DecodedEntry) => string>([
  ["author", (entry) => getSurnames(entry).length > 0 ? formatShortCitation(entry) : ""],
  ["title", formatEntryTitle],
]);

/** Throws a `SynesisError` if one of `requestedNames` is neither a SOURCE field nor a bibliography field. */
export function selectSourceFields(project: Project, requestedNames: readonly string[]): SourceFields {
  const specs = project.template.getFields("SOURCE");
  const declaredNames = specs.map(({ name }) => name);
  const entryNames = [...project.sources.keys()]
    .flatMap((key) => [...project.bibliography?.getEntry(key)?.fields.keys() ?? []]);
  const knownNames = [...new Set([...declaredNames, ...entryNames])];
  const includedNames = new Set(requestedNames.map((name) => resolveFieldName(project, name, knownNames)));

  const declaredColumns = specs.flatMap((spec) => {
    const attribute = createFieldAttribute(project, spec);
    if (includedNames.has(spec.name)) return attribute;
    if (CATEGORICAL_TYPES.includes(spec.type)) {
      return mapValues(attribute, (values) => values.filter((value) => isDeclaredValue(spec, value)));
    }
    return toCaselessKey(spec.name) === "year" ? mapValues(attribute, extractYear) : [];
  });
  const undeclaredNames = [...includedNames].filter((name) => !declaredNames.includes(name));
  const hasYear = [...declaredNames, ...includedNames].some((name) => toCaselessKey(name) === "year");
  const columns = [
    ...declaredColumns,
    ...hasYear ? [] : [createYearAttribute(project)],
    ...undeclaredNames.filter((name) => !CITATION_FORMATTERS.has(name))
      .map((name) => createBibliographyAttribute(project, name)),
  ].map((attribute) => mapValues(attribute, (values) => values.filter((value) => !isLocalPath(value))))
    .filter(({ name, getValues }) =>
      includedNames.has(name) || project.sources.values().some((source) => getValues(source).length > 0)
    );

  const citationParts = [...CITATION_FORMATTERS].filter(([name]) => undeclaredNames.includes(name));
  return {
    names: [...columns.map(({ name }) => name), ...citationParts.map(([name]) => name)],
    columns,
    formatCitation(sourceKey) {
      const entry = project.bibliography?.getEntry(sourceKey);
      return entry ? citationParts.map(([, format]) => format(entry)).filter(Boolean).join(", ") : "";
    },
  };
}

/** Returns the note that the command prints. The list of `names` is never truncated. */
export function describeSourceFields(
  { names }: SourceFields,
  formatOption: OptionFormatter = String,
): LocalizedText {
  const option = formatOption("includeFields");
  const list = names.map(quoteText).join(", ");
  return {
    en: `Source fields in the report: ${list || "none"}. \`${option} NAME\` adds one.`,
    pt: `Campos das fontes no relatório: ${list || "nenhum"}. \`${option} NAME\` acrescenta um.`,
  };
}

function resolveFieldName({ template }: Project, name: string, knownNames: readonly string[]): string {
  const match = knownNames.includes(name)
    ? name
    : knownNames.find((knownName) => toCaselessKey(knownName) === toCaselessKey(name));
  if (match !== undefined) return match;
  const scope = template.getField(name)?.scope;
  const list = quoteList(knownNames);
  const hint = scope
    ? { en: `a report holds every ${scope} field`, pt: `o relatório traz todos os campos de ${scope}` }
    : formatOptionalSuggestion(findClosestName(name, knownNames)) ??
      (list ? { en: `choose among ${list}`, pt: `escolha entre ${list}` } : undefined);
  throw new SynesisError("invalid-argument", (formatOption) => (appendHint({
    en: `\`${formatOption("includeFields")}\` takes a SOURCE field or a bibliography field, and ${
      quoteText(name)
    } is neither`,
    pt: `\`${formatOption("includeFields")}\` aceita um campo de SOURCE ou da bibliografia, e ${
      quoteText(name)
    } não é nenhum deles`,
  }, hint)));
}

/** A dataset, a bibliography or a forced export can put any text into a categorical field. */
function isDeclaredValue({ type, values, scale }: FieldSpec, text: string): boolean {
  if (type === "SCALE") {
    return scale !== undefined && isNumber(text) && scale.min <= Number(text) && Number(text) <= scale.max;
  }
  const key = toComparisonKey(text);
  return values.some((choice) => toComparisonKey(choice.key) === key || String(choice.index) === key);
}

/** BibLaTeX entries have a `date` instead of a `year`. */
function createYearAttribute(project: Project): Attribute {
  const attributes = ["year", "date"].map((name) => createBibliographyAttribute(project, name));
  return {
    name: "year",
    getValues: (block) => extractYear(attributes.flatMap(({ getValues }) => getValues(block))),
  };
}

function extractYear(values: readonly string[]): string[] {
  return values.flatMap((value) => /(?<!\d)\d{4}(?!\d)/.exec(value)?.[0] ?? []).slice(0, 1);
}

function mapValues(attribute: Attribute, transform: (values: readonly string[]) => string[]): Attribute {
  return { ...attribute, getValues: (block) => transform(attribute.getValues(block)) };
}
