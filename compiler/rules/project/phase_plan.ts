/**
 * Rules across phases: which phase produces each field, and in which order.
 *
 * @module
 */

import { quoteList, quoteText } from "../../base/i18n.ts";
import { getRequiredFieldNames } from "../../codegen/scaffold.ts";
import type { FieldSpec } from "../../model/field_spec.ts";
import { getSettingFields, type Phase } from "../../model/phases.ts";
import type { Project } from "../../model/project.ts";
import { findSetting } from "../../model/settings.ts";
import type { Template } from "../../model/template.ts";
import { type Scope, SCOPES } from "../../syntax/keywords.ts";
import { createInsertion } from "../../text/text_edit.ts";
import type { Location } from "../../text/text_file.ts";
import { createListEntryRemovalFixes, type NameListEntry } from "../block/name_lists.ts";
import { createFix, defineRule, type DiagnosticSink, getFirstOccurrenceNotes } from "../diagnostic.ts";

interface PhaseField extends NameListEntry {
  readonly phase: Phase;
  readonly spec: FieldSpec;
}

const getPhaseKind = (scope: Scope): Phase["kind"] => scope === "ONTOLOGY" ? scope : "ANNOTATIONS";

const duplicateProducer = defineRule<NameListEntry & { producer: string; first: Location }>({
  code: "E137",
  severity: "error",
  en: ({ name, producer }) => [
    `The phase ${quoteText(producer)} already produces ${quoteText(name.text)}`,
    "Remove it here. To read the field, list it under INPUT.",
  ],
  pt: ({ name, producer }) => [
    `A fase ${quoteText(producer)} já produz ${quoteText(name.text)}`,
    "Remova-o daqui. Para ler o campo, liste-o em INPUT.",
  ],
  getFixes: createListEntryRemovalFixes,
  getRelated: getFirstOccurrenceNotes,
});

const phaseKindMismatch = defineRule<PhaseField>({
  code: "E138",
  severity: "error",
  en: ({ spec, phase }) => [
    `An ${phase.kind} phase cannot produce the ${spec.scope} field ${quoteText(spec.name)}`,
    `Move it to an ${getPhaseKind(spec.scope)} phase.`,
  ],
  pt: ({ spec, phase }) => [
    `Uma fase ${phase.kind} não pode produzir o campo ${quoteText(spec.name)}, de escopo ${spec.scope}`,
    `Passe-o para uma fase ${getPhaseKind(spec.scope)}.`,
  ],
  getFixes: createListEntryRemovalFixes,
});

const readBeforeProduced = defineRule<{ field: string; producer: string }>({
  code: "E139",
  severity: "warning",
  en: ({ field, producer }) => [
    `${quoteText(field)} is read before the phase ${quoteText(producer)} has produced it`,
    "Phases run from top to bottom. Produce the field in an earlier one.",
  ],
  pt: ({ field, producer }) => [
    `${quoteText(field)} é lido antes de a fase ${quoteText(producer)} produzi-lo`,
    "As fases correm de cima para baixo. Produza o campo em uma fase anterior.",
  ],
});

const splitBundle = defineRule<{ members: readonly string[] }>({
  code: "E140",
  severity: "error",
  en: ({ members }) => [
    `The bundle of ${quoteList(members)} is split between phases`,
    "Its fields are written together, so produce them in one phase.",
  ],
  pt: ({ members }) => [
    `O pacote de ${quoteList(members)} está dividido entre fases`,
    "Seus campos são escritos juntos; produza-os em uma só fase.",
  ],
});

const missingProducer = defineRule<{ field: string; candidates: readonly Phase[] }>({
  code: "E141",
  severity: "warning",
  en: (
    { field },
  ) => [`No phase produces the required field ${quoteText(field)}`, "Add it to the FIELDS of a phase."],
  pt: ({ field }) => [
    `Nenhuma fase produz o campo obrigatório ${quoteText(field)}`,
    "Acrescente-o ao FIELDS de uma fase.",
  ],
  getFixes: ({ field, candidates }, { file }) =>
    candidates.flatMap((phase) => {
      const list = findSetting(phase, "FIELDS");
      const lastField = list && getSettingFields(list).at(-1);
      const name = quoteText(phase.name.text);
      return lastField
        ? createFix(
          `Produce it in ${name}`,
          `Produzi-lo em ${name}`,
          createInsertion(file, lastField.end, `, ${field}`),
        )
        : [];
    }),
});

export function checkPhasePlan(
  phases: readonly Phase[],
  { template, manifest }: Project,
  report: DiagnosticSink,
): void {
  const producedFields = new Map<string, PhaseField>();
  for (const field of getPhaseFields("FIELDS", phases, template)) {
    const { spec, phase, name } = field;
    const firstProducer = producedFields.get(spec.name);
    if (getPhaseKind(spec.scope) !== phase.kind) report(phaseKindMismatch, name, field);
    else if (!firstProducer) producedFields.set(spec.name, field);
    else {
      const first = manifest!.file.toLocation(firstProducer.name);
      report(duplicateProducer, name, { ...field, producer: firstProducer.phase.name.text, first });
    }
  }

  for (const { spec, phase, name } of getPhaseFields("INPUT", phases, template)) {
    const producer = producedFields.get(spec.name)?.phase;
    if (producer && producer.header.start >= phase.header.start) {
      report(readBeforeProduced, name, { field: name.text, producer: producer.name.text });
    }
  }

  for (const scope of SCOPES) {
    for (const { members } of template.requirements[scope].bundles) {
      const [first, ...others] = members.flatMap((member) => producedFields.get(member) ?? [])
        .sort((a, b) => a.name.start - b.name.start);
      if (others.some(({ phase }) => phase !== first.phase)) report(splitBundle, first.name, { members });
    }
    const candidates = phases.filter(({ kind }) => kind === getPhaseKind(scope));
    for (const field of candidates.length > 0 ? getRequiredFieldNames(template, scope) : []) {
      if (!producedFields.has(field)) report(missingProducer, manifest!.header, { field, candidates });
    }
  }
}

function getPhaseFields(property: string, phases: readonly Phase[], template: Template): PhaseField[] {
  return phases.flatMap((phase) => {
    const setting = findSetting(phase, property);
    if (!setting) return [];
    const names = getSettingFields(setting);
    return names.flatMap((name) => {
      const spec = template.getField(name.text);
      return spec ? { phase, spec, name, names, line: setting.node } : [];
    });
  });
}

export const RULES = [duplicateProducer, phaseKindMismatch, readBeforeProduced, splitBundle, missingProducer];
