/**
 * Rules for the consistency of sources with their items, the bibliography and the dataset.
 *
 * @module
 */

import { forEachDuplicate } from "../../base/collections.ts";
import { type LocalizedText, quoteText } from "../../base/i18n.ts";
import { memoize } from "../../base/memo.ts";
import { Suggester } from "../../base/suggest.ts";
import { addSourceAbove } from "../../codegen/scaffold.ts";
import type { BibReference } from "../../model/bibliography.ts";
import type { Block } from "../../model/block.ts";
import type { FieldSpec } from "../../model/field_spec.ts";
import type { Project } from "../../model/project.ts";
import { isSourceKey, toExactKey } from "../../syntax/names.ts";
import type { Location } from "../../text/text_file.ts";
import { getFieldDefinitionNotes } from "../common.ts";
import {
  createFix,
  defineRule,
  type DiagnosticSink,
  getFirstOccurrenceNotes,
  type Rule,
} from "../diagnostic.ts";
import { createKeyRenameFix, findUncitableEntry, locateKey } from "./bibliography_keys.ts";

const formatSourceKey = ({ name }: Block) => quoteText(`@${name}`);
const toCitation = (key: string | undefined) => key !== undefined && isSourceKey(key) ? `@${key}` : undefined;
const getSourceKeySuggester = memoize(({ sources }: Project) =>
  new Suggester([...sources.values()].map(({ name }) => name))
);

const notInBibliography = defineRule<Block>({
  code: "E001",
  severity: "error",
  en: ({ name }) => [
    `The bibliography has no entry ${quoteText(name)}`,
    "Correct the key, or add the entry to your .bib file.",
  ],
  pt: ({ name }) => [
    `A bibliografia não tem a entrada ${quoteText(name)}`,
    "Corrija a chave ou acrescente a entrada ao arquivo .bib.",
  ],
  getSuggestion: ({ name }, { bibliography }) => toCitation(bibliography!.findClosestKey(name)),
});

const uncitableKey = defineRule<{ name: string; reference: BibReference }>({
  code: "E001",
  severity: "error",
  en: ({ name, reference }) => [
    `The bibliography has no entry ${quoteText(name)}, but it has ${quoteText(reference.entry.key.text)}`,
    "A key with a space, comma, brace or `#` cannot be cited. Rename it in the .bib file.",
  ],
  pt: ({ name, reference }) => [
    `A bibliografia não tem a entrada ${quoteText(name)}, mas tem ${quoteText(reference.entry.key.text)}`,
    "Uma chave com espaço, vírgula, chaves ou `#` não pode ser citada. Renomeie-a no arquivo .bib.",
  ],
  getFixes: ({ name, reference }, _, project) => [createKeyRenameFix(reference, name, project)],
  getRelated: ({ reference }) => [
    { location: locateKey(reference), note: { en: "the entry is here", pt: "a entrada está aqui" } },
  ],
});

const itemWithoutSource = defineRule<Block>({
  code: "E002",
  severity: "error",
  en: (item) => [
    `There is no SOURCE ${formatSourceKey(item)}`,
    "Correct the key, or add that block. Until then its items are not exported.",
  ],
  pt: (item) => [
    `Não existe SOURCE ${formatSourceKey(item)}`,
    "Corrija a chave ou acrescente esse bloco. Até lá, seus itens não são exportados.",
  ],
  getSuggestion: ({ name }, project) => toCitation(getSourceKeySuggester(project).findClosest(name)),
  getFixes: (item, _, { template }) => [
    createFix(
      `Add SOURCE ${formatSourceKey(item)}`,
      `Acrescentar SOURCE ${formatSourceKey(item)}`,
      addSourceAbove(item, template),
    ),
  ],
});

const sourceWithoutItems = defineRule<Block>({
  code: "E003",
  severity: "warning",
  en: (
    source,
  ) => [
    `The source ${formatSourceKey(source)} has no items`,
    "Code an excerpt from it, or remove the block.",
  ],
  pt: (
    source,
  ) => [`A fonte ${formatSourceKey(source)} não tem itens`, "Codifique um trecho dela ou remova o bloco."],
});

const duplicateSource = defineRule<{ source: Block; first: Location }>({
  code: "E070",
  severity: "error",
  invalidatesCounts: true,
  en: (
    { source },
  ) => [
    `There is already a SOURCE ${formatSourceKey(source)}`,
    "Merge the two blocks, or give one another key.",
  ],
  pt: (
    { source },
  ) => [`Já existe SOURCE ${formatSourceKey(source)}`, "Junte os dois blocos ou dê outra chave a um deles."],
  getRelated: getFirstOccurrenceNotes,
});

const duplicateIdentity = defineRule<{ text: string; first: Location }>({
  code: "E077",
  severity: "error",
  en: (
    { text },
  ) => [`${quoteText(text)} already identifies another source`, "Give each source a value of its own."],
  pt: ({ text }) => [`${quoteText(text)} já identifica outra fonte`, "Dê a cada fonte um valor próprio."],
  getRelated: getFirstOccurrenceNotes,
});

function createMissingExternalValueRule(code: string, origin: LocalizedText): Rule<{ spec: FieldSpec }> {
  return defineRule<{ spec: FieldSpec }>({
    code,
    severity: "error",
    en: ({ spec }) => [
      `This source's ${origin.en} lacks the required ${quoteText(spec.name)}`,
      "Add it there.",
    ],
    pt: ({ spec }) => [
      `Falta o campo obrigatório ${quoteText(spec.name)} ${origin.pt} desta fonte`,
      "Acrescente-o lá.",
    ],
    getRelated: getFieldDefinitionNotes,
  });
}

const MISSING_EXTERNAL_VALUE_RULES = {
  bibliography: createMissingExternalValueRule("E079", {
    en: "bibliography entry",
    pt: "na entrada bibliográfica",
  }),
  dataset: createMissingExternalValueRule("E085", { en: "dataset record", pt: "no registro de dados" }),
};

export function checkSources(project: Project, report: DiagnosticSink<Location>): void {
  const { sources, sourceBlocks, bibliography, template } = project;
  // A malformed header is already a parse error, so E002 and E003 are suppressed for its key.
  const itemKeys = new Set(project.annotationFiles.flatMap((file) => file.malformedHeaderKeys));
  for (const file of project.annotationFiles) {
    for (const [key, item] of file.firstItems) {
      if (!sources.has(key) && !itemKeys.has(key)) report(itemWithoutSource, item.labelLocation, item);
      itemKeys.add(key);
    }
  }
  for (const source of sources.values()) {
    if (!itemKeys.has(source.key)) report(sourceWithoutItems, source.labelLocation, source);
  }
  forEachDuplicate(sourceBlocks, ({ key }) => key, (source, first) => {
    report(duplicateSource, source.labelLocation, { source, first: first.labelLocation });
  });
  for (const source of sourceBlocks) {
    if (bibliography?.isKeyLookupReliable(source.key) && !bibliography.getEntry(source.key)) {
      const reference = findUncitableEntry(source.name, bibliography);
      if (reference) report(uncitableKey, source.labelLocation, { name: source.name, reference });
      else report(notInBibliography, source.labelLocation, source);
    }
  }
  for (const spec of template.getFields("SOURCE")) {
    if (spec.identifies) checkIdentities(sourceBlocks, spec, report);
    if (template.requirements.SOURCE.required.includes(spec.name)) {
      checkRequiredExternalValues(project, spec, report);
    }
  }
}

function checkIdentities(sources: readonly Block[], spec: FieldSpec, report: DiagnosticSink<Location>): void {
  const identityValues = sources.flatMap((source) =>
    source.getValues(spec.name).filter(({ form }) => form !== "placeholder").map(({ content }) => ({
      source,
      content,
    }))
  );
  forEachDuplicate(
    identityValues,
    ({ content }) => toExactKey(content.text),
    ({ source, content }, first) => {
      if (source.key === first.source.key) return;
      report(duplicateIdentity, source.toLocation(content), {
        text: content.text,
        first: first.source.toLocation(first.content),
      });
    },
  );
}

function checkRequiredExternalValues(
  project: Project,
  spec: FieldSpec,
  report: DiagnosticSink<Location>,
): void {
  if (spec.origin === "document") return;
  const origin = spec.origin === "dataset" ? project.records : project.bibliography;
  for (const source of project.sourceBlocks) {
    if (origin?.isKeyLookupReliable(source.key) === false) continue;
    if (source.getValues(spec.name).length > 0 || project.getExternalValue(source.key, spec) !== undefined) {
      continue;
    }
    report(MISSING_EXTERNAL_VALUE_RULES[spec.origin], source.labelLocation, { spec });
  }
}

export const RULES = [
  notInBibliography,
  uncitableKey,
  itemWithoutSource,
  sourceWithoutItems,
  duplicateSource,
  duplicateIdentity,
  ...Object.values(MISSING_EXTERNAL_VALUE_RULES),
];
