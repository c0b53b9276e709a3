/**
 * `--until-phase`: replaces the errors for absent fields of later phases with one note for each field.
 *
 * @module
 */

import { EMPTY_ARRAY } from "../../base/collections.ts";
import { quoteList, quoteText } from "../../base/i18n.ts";
import { getPartialCheck, parsePhases } from "../../model/phases.ts";
import type { Project } from "../../model/project.ts";
import type { Scope } from "../../syntax/keywords.ts";
import { incompleteBundle } from "../block/bundles.ts";
import { missingField } from "../block/fields.ts";
import { defineRule, type Diagnostic, type Rule, runFileChecks } from "../diagnostic.ts";

interface PendingField {
  readonly name: string;
  readonly phase: string;
  readonly kind: Scope;
  blockCount: number;
}

export const pendingField = defineRule<PendingField>({
  code: "I168",
  severity: "info",
  en: ({ name, phase, kind, blockCount }) => [
    `${quoteText(name)} is pending in ${blockCount} ${kind} ${blockCount === 1 ? "block" : "blocks"}`,
    `The later phase ${quoteText(phase)} produces it.`,
  ],
  pt: ({ name, phase, kind, blockCount }) => [
    `${quoteText(name)} está pendente em ${blockCount} ${blockCount === 1 ? "bloco" : "blocos"} ${kind}`,
    `A fase posterior ${quoteText(phase)} o produz.`,
  ],
});

const unknownPhase = defineRule<{ name: string; phaseNames: readonly string[] }>({
  code: "E169",
  severity: "error",
  en: ({ name, phaseNames }) => [
    `The project has no phase ${quoteText(name)}`,
    phaseNames.length > 0
      ? `Give \`--until-phase\` one of ${quoteList(phaseNames)}, in the same case.`
      : "Declare a PHASE block, or leave out `--until-phase`.",
  ],
  pt: ({ name, phaseNames }) => [
    `O projeto não tem a fase ${quoteText(name)}`,
    phaseNames.length > 0
      ? `Passe a \`--until-phase\` uma destas, com as mesmas maiúsculas: ${quoteList(phaseNames)}.`
      : "Declare um bloco PHASE ou omita `--until-phase`.",
  ],
});

const partialExport = defineRule<{ flags: readonly string[] }>({
  code: "E170",
  severity: "error",
  en: ({ flags }) => [
    `${quoteList(flags)} cannot be used with \`--until-phase\``,
    "Only `--json` records that a project is partly annotated. Nothing is written.",
  ],
  pt: ({ flags }) => [
    `Não é possível usar ${quoteList(flags)} com \`--until-phase\``,
    "Só `--json` registra que um projeto está anotado em parte. Nada é gravado.",
  ],
});

type DiagnosticList = readonly Diagnostic[];

/** Returns `lists`, which are in load order, adjusted for `project.options.untilPhase`. */
export function applyPartialCheck(
  project: Project,
  lists: readonly DiagnosticList[],
): readonly DiagnosticList[] {
  const { manifest, options: { untilPhase: name, completeExportFlags: flags = [] } } = project;
  if (name === undefined || !manifest) return lists;
  const pendingFields = getPartialCheck(project)?.pendingFields;
  const optionErrors = runFileChecks(manifest.file, (report) => {
    const firstLine = manifest.file.getLineSpan(0);
    const phaseNames = parsePhases(manifest).map(({ name }) => name.text);
    if (!pendingFields) report(unknownPhase, firstLine, { name, phaseNames });
    if (flags.length > 0) report(partialExport, firstLine, { flags });
  });
  if (!pendingFields) return [...lists, optionErrors];

  const notes = new Map<string, Diagnostic & { args: PendingField }>();
  const lastCounted = new Map<string, Diagnostic>();
  const remainingLists = lists.map((list) =>
    list.filter((diagnostic) => {
      const names = getAbsentFields(diagnostic);
      if (names.length === 0 || !names.every((name) => pendingFields.has(name))) return true;
      const { kind } = project.findBlockAt(diagnostic.file.path, diagnostic.start)!;
      for (const name of names) {
        // A block may lack a field that is required both alone and in a bundle.
        const previous = lastCounted.get(name);
        if (previous?.file === diagnostic.file && previous.start === diagnostic.start) continue;
        lastCounted.set(name, diagnostic);
        const args = notes.get(name)?.args ?? { name, phase: pendingFields.get(name)!, kind, blockCount: 0 };
        if (args.blockCount++ === 0) notes.set(name, { ...diagnostic, rule: pendingField, args });
      }
      return false;
    })
  );
  return [...remainingLists, optionErrors, [...notes.values()]];
}

/** Returns the required field, or the members of the wholly absent bundle, that `diagnostic` reports. */
function getAbsentFields(diagnostic: Diagnostic): readonly string[] {
  if (hasRule(diagnostic, missingField)) return [diagnostic.args.name];
  if (!hasRule(diagnostic, incompleteBundle)) return EMPTY_ARRAY;
  const { bundle, missing } = diagnostic.args;
  return missing.length === bundle.members.length ? missing : EMPTY_ARRAY;
}

function hasRule<Args>(diagnostic: Diagnostic, rule: Rule<Args>): diagnostic is Diagnostic & { args: Args } {
  return diagnostic.rule === rule;
}

export const RULES = [pendingField, unknownPhase, partialExport];
