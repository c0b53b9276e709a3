/**
 * Rules for the field mappings of an ALPACA export.
 *
 * @module
 */

import { forEachDuplicate } from "../../base/collections.ts";
import { quoteList, quoteText } from "../../base/i18n.ts";
import { type ExportBlock, getExportProperty, MAP_TARGETS } from "../../model/export_blocks.ts";
import {
  findCommonBundle,
  getMappedNames,
  isBundled,
  isMappedAlpaca,
  type MappedName,
} from "../../model/export_maps.ts";
import type { FieldSpec } from "../../model/field_spec.ts";
import type { Project } from "../../model/project.ts";
import type { Bundle } from "../../model/requirements.ts";
import { findSetting } from "../../model/settings.ts";
import type { Template } from "../../model/template.ts";
import { isOneOf } from "../../syntax/keywords.ts";
import { createInsertion, createReplacement } from "../../text/text_edit.ts";
import { createListEntryRemovalFixes, type NameListEntry } from "../block/name_lists.ts";
import { createRemovalFix } from "../common.ts";
import { createFix, defineRule, type DiagnosticSink } from "../diagnostic.ts";
import { createDuplicateMappingRule, createInvalidTargetRule, toNameListEntry } from "./relation_maps.ts";
import { createUnknownFieldRule } from "./settings.ts";

const unknownField = createUnknownFieldRule("E160", "warning");
const duplicateMapping = createDuplicateMappingRule("E161");
const invalidTarget = createInvalidTargetRule("E165", MAP_TARGETS.fields);

const missingOutput = defineRule({
  code: "E158",
  severity: "warning",
  en: () => ["No field is mapped to OUTPUT", "Say what the model should answer, as in `MAP code TO OUTPUT`."],
  pt: () => [
    "Nenhum campo é mapeado para OUTPUT",
    "Diga o que o modelo deve responder, como em `MAP codigo TO OUTPUT`.",
  ],
});

const missingOrConflictingInstruction = defineRule<{ hasBoth: boolean }>({
  code: "E159",
  severity: "warning",
  en: ({ hasBoth }) => [
    hasBoth ? "This export has two kinds of instruction" : "This export has no instruction",
    "Either write an INSTRUCTION line, or map fields `TO INSTRUCTION`.",
  ],
  pt: ({ hasBoth }) => [
    hasBoth ? "Esta exportação tem dois tipos de instrução" : "Esta exportação não tem instrução",
    "Escreva uma linha INSTRUCTION ou então mapeie campos com `TO INSTRUCTION`.",
  ],
  getFixes: ({ hasBoth }, location) => hasBoth ? [createRemovalFix(location)] : [],
});

const outputFieldInPrompt = defineRule<NameListEntry>({
  code: "E162",
  severity: "warning",
  en: ({ name }) => [
    `${quoteText(name.text)} is also mapped to OUTPUT`,
    "Remove it here, or the model learns only to copy it.",
  ],
  pt: ({ name }) => [
    `${quoteText(name.text)} também é mapeado para OUTPUT`,
    "Remova-o daqui, ou o modelo só aprenderá a copiá-lo.",
  ],
  getFixes: createListEntryRemovalFixes,
});

const multipleBundles = defineRule<NameListEntry & { otherField: string }>({
  code: "E163",
  severity: "warning",
  en: ({ name, otherField }) => [
    `${quoteText(name.text)} and ${quoteText(otherField)} belong to different bundles`,
    "Rows follow one bundle. Use a second EXPORT block for the other.",
  ],
  pt: ({ name, otherField }) => [
    `${quoteText(name.text)} e ${quoteText(otherField)} pertencem a pacotes diferentes`,
    "As linhas seguem um só pacote. Use um segundo bloco EXPORT para o outro.",
  ],
  getFixes: createListEntryRemovalFixes,
});

const unmappableField = defineRule<NameListEntry>({
  code: "E164",
  severity: "warning",
  en: ({ name }) => [
    `${quoteText(name.text)} is not written in items or sources`,
    "Fields of concepts, of the bibliography and of datasets cannot be mapped.",
  ],
  pt: ({ name }) => [
    `${quoteText(name.text)} não é escrito em itens nem em fontes`,
    "Campos de conceitos, da bibliografia e de conjuntos de dados não podem ser mapeados.",
  ],
  getFixes: createListEntryRemovalFixes,
});

const unexpectedFrom = defineRule<{ namesEnd: number }>({
  code: "E165",
  severity: "warning",
  en: () => ["A map of fields takes no FROM", "Remove it. FROM belongs to `MAP RELATIONS`."],
  pt: () => ["Um mapeamento de campos não aceita FROM", "Remova-o. FROM é próprio de `MAP RELATIONS`."],
  getFixes: (
    { namesEnd },
    location,
  ) => [createFix("Remove FROM", "Remover FROM", createReplacement({ ...location, start: namesEnd }, ""))],
});

const unmappedQualifier = defineRule<{ qualifier: string }>({
  code: "I166",
  severity: "info",
  en: ({ qualifier }) => [
    `The rows leave out ${quoteText(qualifier)}, which qualifies this field`,
    "Map it too, or a row may claim more than you did.",
  ],
  pt: ({ qualifier }) => [
    `As linhas omitem ${quoteText(qualifier)}, que qualifica este campo`,
    "Mapeie-o também, ou uma linha poderá afirmar mais do que você afirmou.",
  ],
  getFixes: ({ qualifier }, { file, end }) => [
    createFix(
      `Map ${quoteText(qualifier)} too`,
      `Mapear também ${quoteText(qualifier)}`,
      createInsertion(file, end, `, ${qualifier}`),
    ),
  ],
});

const omittedChainQualifiers = defineRule<{ qualifiers: readonly string[] }>({
  code: "I167",
  severity: "info",
  en: ({ qualifiers }) => [
    `Chains are exported without ${quoteList(qualifiers)}`,
    "To keep what qualifies them, choose the fields with MAP lines.",
  ],
  pt: ({ qualifiers }) => [
    `As cadeias são exportadas sem ${quoteList(qualifiers)}`,
    "Para manter o que as qualifica, escolha os campos com linhas MAP.",
  ],
});

interface MappedField extends MappedName {
  readonly spec: FieldSpec;
}

const isMappedToOutput = ({ map }: MappedName) => map.target.text === "OUTPUT";

export function checkAlpacaBlock(
  block: ExportBlock,
  { template, manifest }: Project,
  report: DiagnosticSink,
): void {
  if (!isMappedAlpaca(block)) return reportOmittedQualifiers(block, template, report);
  checkTargets(block, report);
  const fields = getMappedNames(block, "fields").flatMap((mapped) => {
    const spec = template.getField(mapped.name.text);
    if (spec && spec.scope !== "ONTOLOGY" && spec.origin === "document") return { ...mapped, spec };
    if (spec) report(unmappableField, mapped.name, toNameListEntry(mapped));
    else report(unknownField, mapped.name, mapped.name);
    return [];
  });
  forEachDuplicate(fields, ({ map, spec }) => `${map.target.text} ${spec.name}`, (duplicate, first) => {
    report(duplicateMapping, duplicate.name, {
      ...toNameListEntry(duplicate),
      first: manifest!.file.toLocation(first.name),
    });
  });
  const outputFields = new Set(fields.filter(isMappedToOutput).map(({ spec }) => spec));
  for (const field of fields) {
    if (outputFields.has(field.spec) && !isMappedToOutput(field)) {
      report(outputFieldInPrompt, field.name, toNameListEntry(field));
    }
  }
  checkBundle(fields.filter(({ spec }) => isBundled(spec.name, template)), template, report);
}

function checkTargets(block: ExportBlock, report: DiagnosticSink): void {
  const maps = block.maps.filter(({ kind }) => kind === "fields");
  for (const { from, names } of maps) {
    if (from) report(unexpectedFrom, from.clause, { namesEnd: names.at(-1)!.end });
  }
  const targets = maps.map(({ target }) => target);
  const invalidTargets = targets.filter(({ text }) => !isOneOf(MAP_TARGETS.fields, text));
  for (const target of invalidTargets) report(invalidTarget, target, target);
  // An invalid target may be a typo for the missing one.
  if (invalidTargets.length > 0) return;

  const isMapped = (target: string) => targets.some(({ text }) => text === target);
  if (!isMapped("OUTPUT")) report(missingOutput, block.header, undefined);
  const hasText = getExportProperty(block, "INSTRUCTION") !== undefined;
  if (hasText === isMapped("INSTRUCTION")) {
    report(
      missingOrConflictingInstruction,
      hasText ? findSetting(block, "INSTRUCTION")!.node : block.header,
      {
        hasBoth: hasText,
      },
    );
  }
}

function checkBundle(
  bundledFields: readonly MappedField[],
  template: Template,
  report: DiagnosticSink,
): void {
  if (bundledFields.length === 0) return;
  const names = [...new Set(bundledFields.map(({ spec }) => spec.name))];
  const bundle = findCommonBundle(names, template);
  if (!bundle) {
    const conflictingName = names.find((_, index) => !findCommonBundle(names.slice(0, index + 1), template));
    const field = bundledFields.find(({ spec }) => spec.name === conflictingName)!;
    return report(multipleBundles, field.name, { ...toNameListEntry(field), otherField: names[0] });
  }
  const qualifiedField = bundledFields.find(isMappedToOutput) ?? bundledFields[0];
  for (const qualifier of getQualifiers(bundle, template)) {
    if (!names.includes(qualifier)) report(unmappedQualifier, qualifiedField.name, { qualifier });
  }
}

function reportOmittedQualifiers(block: ExportBlock, template: Template, report: DiagnosticSink): void {
  const qualifiers = template.requirements.ITEM.bundles
    .filter(({ members }) => members.some((name) => template.getField(name)?.type === "CHAIN"))
    .flatMap((bundle) => getQualifiers(bundle, template));
  if (qualifiers.length > 0) report(omittedChainQualifiers, block.header, { qualifiers });
}

/** Returns the names of the ENUMERATED, ORDERED and SCALE `members`, which qualify the bundle's other fields. */
function getQualifiers({ members }: Bundle, template: Template): string[] {
  return members.filter((name) => isOneOf(["ENUMERATED", "ORDERED", "SCALE"], template.getField(name)?.type));
}

export const RULES = [
  unknownField,
  duplicateMapping,
  invalidTarget,
  missingOutput,
  missingOrConflictingInstruction,
  outputFieldInPrompt,
  multipleBundles,
  unmappableField,
  unexpectedFrom,
  unmappedQualifier,
  omittedChainQualifiers,
];
