/**
 * Rule factories that `EXPORT` and `PHASE` blocks share, for `PROPERTY value` lines and field names.
 *
 * @module
 */

import { forEachDuplicate } from "../../base/collections.ts";
import { quoteList, quoteText } from "../../base/i18n.ts";
import { findClosestName } from "../../base/suggest.ts";
import type { Setting } from "../../model/settings.ts";
import type { SpannedText } from "../../text/span.ts";
import type { Location, TextFile } from "../../text/text_file.ts";
import { createRemovalFix } from "../common.ts";
import {
  defineRule,
  type DiagnosticSink,
  getFirstOccurrenceNotes,
  type Rule,
  type Severity,
} from "../diagnostic.ts";

type UnknownSettingArguments = { setting: Setting; owner: string; allowed: readonly string[] };
type DuplicateSettingArguments = { setting: Setting; first: Location };

interface SettingRules {
  readonly unknown: Rule<UnknownSettingArguments>;
  readonly duplicate: Rule<DuplicateSettingArguments>;
}

const createSettingRemovalFixes = (
  { setting }: { setting: Setting },
  { file }: Location,
) => [createRemovalFix(file.toLocation(setting.node))];

export function createSettingRules(
  codes: Record<keyof SettingRules, string>,
  severity: Severity,
): SettingRules {
  return {
    unknown: defineRule<UnknownSettingArguments>({
      code: codes.unknown,
      severity,
      en: ({ setting, owner, allowed }) => [
        `${quoteText(owner)} has no property ${quoteText(setting.nameToken.text)}`,
        `It takes ${quoteList(allowed)}.`,
      ],
      pt: ({ setting, owner, allowed }) => [
        `${quoteText(owner)} não tem a propriedade ${quoteText(setting.nameToken.text)}`,
        `As propriedades aceitas são ${quoteList(allowed)}.`,
      ],
      getSuggestion: ({ setting, allowed }) =>
        setting.name === "OUTPUT" ? undefined : findClosestName(setting.name, allowed),
      getFixes: createSettingRemovalFixes,
    }),
    duplicate: defineRule<DuplicateSettingArguments>({
      code: codes.duplicate,
      severity,
      en: (
        { setting },
      ) => [`This block already has ${quoteText(setting.name)}`, "Keep one of the two lines."],
      pt: (
        { setting },
      ) => [`Este bloco já tem ${quoteText(setting.name)}`, "Mantenha só uma das duas linhas."],
      getFixes: createSettingRemovalFixes,
      getRelated: getFirstOccurrenceNotes,
    }),
  };
}

export function createUnknownFieldRule(code: string, severity: Severity): Rule<SpannedText> {
  return defineRule<SpannedText>({
    code,
    severity,
    en: (
      { text },
    ) => [`The template has no field ${quoteText(text)}`, "Correct the name, or define the field."],
    pt: ({ text }) => [`O template não tem o campo ${quoteText(text)}`, "Corrija o nome ou defina o campo."],
    getSuggestion: ({ text }, { template }) => findClosestName(text, template.fields.keys()),
  });
}

/** Reports unknown and duplicate `settings`, and returns the valid ones. */
export function checkSettings(
  settings: readonly Setting[],
  { rules, owner, allowed, file }: {
    rules: SettingRules;
    owner: string;
    allowed: readonly string[];
    file: TextFile;
  },
  report: DiagnosticSink,
): Setting[] {
  const validSettings = new Set<Setting>();
  for (const setting of settings) {
    if (allowed.includes(setting.name)) validSettings.add(setting);
    else report(rules.unknown, setting.nameToken, { setting, owner, allowed });
  }
  forEachDuplicate([...validSettings], ({ name }) => name, (setting, first) => {
    validSettings.delete(setting);
    report(rules.duplicate, setting.nameToken, { setting, first: file.toLocation(first.nameToken) });
  });
  return [...validSettings];
}
