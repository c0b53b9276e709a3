/**
 * Rules for a single `PHASE` block: its name, its properties and its output file.
 *
 * @module
 */

import { forEachDuplicate } from "../../base/collections.ts";
import { quoteList, quoteText } from "../../base/i18n.ts";
import { resolveDeclaredPath } from "../../base/paths.ts";
import { addToBlock } from "../../codegen/scaffold.ts";
import {
  FIELD_LISTS,
  getSettingFields,
  parsePhases,
  type Phase,
  PHASE_PROPERTIES,
} from "../../model/phases.ts";
import type { Project } from "../../model/project.ts";
import type { Setting } from "../../model/settings.ts";
import { getFileKind } from "../../syntax/file_kinds.ts";
import { isOneOf } from "../../syntax/keywords.ts";
import { toCaselessKey } from "../../syntax/names.ts";
import type { Location } from "../../text/text_file.ts";
import {
  createFix,
  createReplacementFix,
  defineRule,
  type DiagnosticSink,
  getFirstOccurrenceNotes,
} from "../diagnostic.ts";
import { checkPhasePlan } from "./phase_plan.ts";
import { checkSettings, createSettingRules, createUnknownFieldRule } from "./settings.ts";

const settingRuleSet = createSettingRules({ unknown: "E133", duplicate: "E134" }, "error");
const unknownField = createUnknownFieldRule("E136", "error");

const emptyFieldList = defineRule<{ property: string }>({
  code: "E135",
  severity: "error",
  en: ({ property }) => [
    `This phase lists nothing under ${quoteText(property)}`,
    `Name fields of the template, as in \`${property} quote, code\`.`,
  ],
  pt: ({ property }) => [
    `Esta fase não lista nada em ${quoteText(property)}`,
    `Indique campos do template, como em \`${property} citacao, codigo\`.`,
  ],
});

function formatOutputHelp(writablePaths: readonly string[]) {
  return writablePaths.length > 0
    ? {
      en: `Name one of ${quoteList(writablePaths)} with OUTPUT.`,
      pt: `Indique com OUTPUT um destes: ${quoteList(writablePaths)}.`,
    }
    : {
      en: "Include a `.syno` file by its name, without SHARED or wildcards.",
      pt: "Inclua um arquivo `.syno` pelo nome, sem SHARED nem curingas.",
    };
}

const missingOutput = defineRule<{ phase: Phase; writablePaths: readonly string[] }>({
  code: "E142",
  severity: "error",
  en: (
    { writablePaths },
  ) => ["It is not clear which ontology file this phase writes to", formatOutputHelp(writablePaths).en],
  pt: (
    { writablePaths },
  ) => ["Não está claro em qual arquivo de ontologia esta fase grava", formatOutputHelp(writablePaths).pt],
  getFixes: ({ phase, writablePaths }, { file }) =>
    writablePaths.map((path) => `OUTPUT "${path}"`)
      .map((line) =>
        createFix(
          `Add ${quoteText(line)}`,
          `Acrescentar ${quoteText(line)}`,
          addToBlock(file, phase.node, [line]),
        )
      ),
});

const unwritableOutput = defineRule<{ output: Setting; writablePaths: readonly string[] }>({
  code: "E143",
  severity: "error",
  en: (
    { writablePaths },
  ) => ["This is not an ontology file that a phase may write to", formatOutputHelp(writablePaths).en],
  pt: (
    { writablePaths },
  ) => [
    "Este não é um arquivo de ontologia em que uma fase possa gravar",
    formatOutputHelp(writablePaths).pt,
  ],
  getFixes: ({ output, writablePaths }, location) =>
    output.value ? writablePaths.map((path) => createReplacementFix(location, path)) : [],
});

const duplicateName = defineRule<{ name: string; first: Location }>({
  code: "E144",
  severity: "error",
  en: ({ name }) => [
    `There is already a phase ${quoteText(name)}`,
    "Rename one. Case makes no difference, nor does `-` for `_`.",
  ],
  pt: ({ name }) => [
    `Já existe uma fase ${quoteText(name)}`,
    "Renomeie uma. Maiúsculas não fazem diferença, nem `-` no lugar de `_`.",
  ],
  getRelated: getFirstOccurrenceNotes,
});

export function checkPhases(project: Project, report: DiagnosticSink): void {
  const manifest = project.manifest!;
  const phases = parsePhases(manifest);
  if (phases.length === 0) return;
  for (const phase of phases) checkPhase(phase, project, report);
  forEachDuplicate(
    phases,
    ({ name }) => toCaselessKey(name.text).replaceAll("-", "_"),
    (duplicate, { name }) => {
      report(duplicateName, duplicate.name, { name: name.text, first: manifest.file.toLocation(name) });
    },
  );
  if (project.isUsable) checkPhasePlan(phases, project, report);
}

function checkPhase(phase: Phase, project: Project, report: DiagnosticSink): void {
  const { kind, header } = phase;
  const context = {
    rules: settingRuleSet,
    owner: `PHASE ${kind}`,
    allowed: PHASE_PROPERTIES[kind],
    file: project.manifest!.file,
  };
  const settings = checkSettings(phase.settings, context, report);
  if (!settings.some(({ name }) => name === "FIELDS")) report(emptyFieldList, header, { property: "FIELDS" });
  for (const setting of settings.filter(({ name }) => isOneOf(FIELD_LISTS, name))) {
    const fields = getSettingFields(setting);
    if (fields.length === 0) report(emptyFieldList, setting.nameToken, { property: setting.name });
    for (const field of project.isUsable ? fields : []) {
      if (!project.template.getField(field.text)) report(unknownField, field, field);
    }
  }
  if (kind === "ONTOLOGY") {
    checkOutput(
      phase,
      settings.find(({ name }) => name === "OUTPUT"),
      project,
      report,
    );
  }
}

function checkOutput(
  phase: Phase,
  output: Setting | undefined,
  { resolvedIncludes, root }: Project,
  report: DiagnosticSink,
): void {
  const getPathKey = (path: string) => toCaselessKey(resolveDeclaredPath(root, path));
  const paths = resolvedIncludes.includes
    .filter(({ include: { kind, shared }, target }) =>
      kind === "ONTOLOGY" && !shared && (target === "file" || target === "missing")
    )
    .map(({ include }) => include.path.text.trim()).filter((path) => getFileKind(path) === "ONTOLOGY");
  const pathsByKey = new Map(paths.map((path) => [getPathKey(path), path]));
  const writablePaths = [...pathsByKey.values()];
  if (!output) {
    if (writablePaths.length !== 1) report(missingOutput, phase.header, { phase, writablePaths });
  } else if (!pathsByKey.has(getPathKey(output.value?.text ?? ""))) {
    report(unwritableOutput, output.value ?? output.nameToken, { output, writablePaths });
  }
}

export const RULES = [
  unknownField,
  emptyFieldList,
  missingOutput,
  unwritableOutput,
  duplicateName,
  settingRuleSet.unknown,
  settingRuleSet.duplicate,
];
