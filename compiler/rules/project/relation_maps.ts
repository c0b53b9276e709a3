/**
 * The `MAP RELATIONS` lines of a SKOS export.
 *
 * @module
 */

import { forEachDuplicate } from "../../base/collections.ts";
import { quoteList, quoteText } from "../../base/i18n.ts";
import { findClosestName } from "../../base/suggest.ts";
import { type ExportBlock, MAP_TARGETS } from "../../model/export_blocks.ts";
import {
  findDeclaringFields,
  getCandidateChainFields,
  getMappedNames,
  type MappedName,
} from "../../model/export_maps.ts";
import type { Project } from "../../model/project.ts";
import { isOneOf } from "../../syntax/keywords.ts";
import { toExactKey } from "../../syntax/names.ts";
import type { SpannedText } from "../../text/span.ts";
import { createInsertion } from "../../text/text_edit.ts";
import type { Location } from "../../text/text_file.ts";
import { createListEntryRemovalFixes, type NameListEntry } from "../block/name_lists.ts";
import {
  createFix,
  createReplacementFix,
  defineRule,
  type DiagnosticSink,
  getFirstOccurrenceNotes,
  type Rule,
} from "../diagnostic.ts";

const unknownRelation = defineRule<MappedName>({
  code: "E122",
  severity: "warning",
  en: ({ map: { from }, name }) => [
    `No CHAIN field of items${from ? ` named ${quoteText(from.field.text)}` : ""} has the relation ${
      quoteText(name.text)
    }`,
    "Write the relation as the field's RELATIONS do, in the same case.",
  ],
  pt: ({ map: { from }, name }) => [
    `Nenhum campo CHAIN de itens${from ? ` chamado ${quoteText(from.field.text)}` : ""} tem a relação ${
      quoteText(name.text)
    }`,
    "Escreva a relação como está em RELATIONS, com as mesmas maiúsculas.",
  ],
  getSuggestion: ({ map, name }, { template }) =>
    findClosestName(
      name.text,
      getCandidateChainFields(map, template).flatMap(({ relations }) => [...relations.keys()]),
    ),
});

const ambiguousRelation = defineRule<MappedName & { fields: readonly string[] }>({
  code: "E123",
  severity: "warning",
  en: ({ name, fields }) => [
    `The relation ${quoteText(name.text)} belongs to several fields: ${quoteList(fields)}`,
    "Choose one with FROM.",
  ],
  pt: ({ name, fields }) => [
    `A relação ${quoteText(name.text)} pertence a vários campos: ${quoteList(fields)}`,
    "Escolha um com FROM.",
  ],
  getFixes: ({ map, fields }, { file }) =>
    fields.map((field) => `FROM ${field}`).map((clause) =>
      createFix(
        `Add ${quoteText(clause)}`,
        `Acrescentar ${quoteText(clause)}`,
        createInsertion(file, map.names.at(-1)!.end, ` ${clause}`),
      )
    ),
});

export function createInvalidTargetRule(code: string, targets: readonly string[]): Rule<SpannedText> {
  return defineRule<SpannedText>({
    code,
    severity: "warning",
    en: ({ text }) => [`This line cannot map to ${quoteText(text)}`, `Use one of ${quoteList(targets)}.`],
    pt: (
      { text },
    ) => [`Esta linha não pode mapear para ${quoteText(text)}`, `Use um destes: ${quoteList(targets)}.`],
    getFixes({ text }, location) {
      const closest = findClosestName(text, targets);
      return targets.toSorted((a, b) => Number(b === closest) - Number(a === closest))
        .map((target) => createReplacementFix(location, target));
    },
  });
}

export function createDuplicateMappingRule(code: string): Rule<NameListEntry & { first: Location }> {
  return defineRule<NameListEntry & { first: Location }>({
    code,
    severity: "warning",
    en: ({ name }) => [`${quoteText(name.text)} is already mapped`, "Keep one of the two."],
    pt: ({ name }) => [`${quoteText(name.text)} já está mapeado`, "Mantenha só uma das duas ocorrências."],
    getFixes: createListEntryRemovalFixes,
    getRelated: getFirstOccurrenceNotes,
  });
}

export function toNameListEntry({ map, name }: MappedName): NameListEntry {
  return { name, names: map.names, line: map.node };
}

const invalidTarget = createInvalidTargetRule("E124", MAP_TARGETS.relations);
const duplicateMapping = createDuplicateMappingRule("E125");

export function checkRelationMaps(
  block: ExportBlock,
  { template, manifest }: Project,
  report: DiagnosticSink,
): void {
  for (const { kind, target } of block.maps) {
    if (kind === "relations" && !isOneOf(MAP_TARGETS.relations, target.text)) {
      report(invalidTarget, target, target);
    }
  }
  const resolvedMappings = getMappedNames(block, "relations").flatMap((mappedName) => {
    const fields = findDeclaringFields(mappedName, template).map(({ name }) => name);
    if (fields.length === 1) {
      return { ...mappedName, key: `${fields[0]} ${toExactKey(mappedName.name.text)}` };
    }
    if (fields.length === 0) report(unknownRelation, mappedName.name, mappedName);
    else report(ambiguousRelation, mappedName.name, { ...mappedName, fields });
    return [];
  });
  forEachDuplicate(resolvedMappings, ({ key }) => key, (duplicate, first) => {
    report(duplicateMapping, duplicate.name, {
      ...toNameListEntry(duplicate),
      first: manifest!.file.toLocation(first.name),
    });
  });
}

export const RULES = [unknownRelation, ambiguousRelation, invalidTarget, duplicateMapping];
