/**
 * The `PHASE` blocks of a project file. They configure an external coding tool, and are validated but never run.
 *
 * @module
 */

import { toExactKey, toFieldKey } from "../syntax/names.ts";
import { getChildToken, getChildTokens, getHeaderNode, getUpperCaseText, type Node } from "../syntax/tree.ts";
import type { Span, SpannedText } from "../text/span.ts";
import type { Manifest } from "./manifest.ts";
import type { Project } from "./project.ts";
import { findSetting, parseSettings, type Setting } from "./settings.ts";

export const FIELD_LISTS = ["FIELDS", "INPUT", "RULES"] as const;

export const PHASE_PROPERTIES = {
  ANNOTATIONS: FIELD_LISTS,
  ONTOLOGY: [...FIELD_LISTS, "OUTPUT"],
} as const;

export interface Phase {
  readonly node: Node;
  readonly header: Span;
  readonly kind: keyof typeof PHASE_PROPERTIES;
  readonly name: SpannedText;
  readonly settings: readonly Setting[];
}

/** Returns the phases in file order, omitting those with an incomplete header. */
export function parsePhases(manifest: Manifest): Phase[] {
  return manifest.getNodes("PHASE").flatMap((node): Phase | [] => {
    const header = getHeaderNode(node);
    const name = getChildToken(header, "name");
    const kind = getUpperCaseText(getChildToken(header, "choice")) as Phase["kind"];
    return name ? { node, header, kind, name, settings: parseSettings(node) } : [];
  });
}

export function getSettingFields(setting: Setting): SpannedText[] {
  return getChildTokens(setting.node, "field");
}

export interface PartialCheck {
  /** The name of the last completed phase. */
  readonly phaseName: string;
  /** Maps each field that only later phases produce to the name of the first of them. */
  readonly pendingFields: ReadonlyMap<string, string>;
}

/** Returns undefined unless `options.untilPhase` is the name of a phase. The match is case-sensitive. */
export function getPartialCheck({ manifest, options: { untilPhase } }: Project): PartialCheck | undefined {
  if (untilPhase === undefined || !manifest) return undefined;
  const phases = parsePhases(manifest);
  const lastIndex = phases.findIndex(({ name }) => toExactKey(name.text) === toExactKey(untilPhase));
  if (lastIndex < 0) return undefined;
  const pendingFields = new Map<string, string>();
  for (const [index, phase] of [...phases.entries()].reverse()) {
    const setting = findSetting(phase, "FIELDS");
    for (const { text } of setting ? getSettingFields(setting) : []) {
      if (index > lastIndex) pendingFields.set(toFieldKey(text), phase.name.text);
      else pendingFields.delete(toFieldKey(text));
    }
  }
  return { phaseName: phases[lastIndex].name.text, pendingFields };
}
