/**
 * The part of `--until-phase` that `check` and `compile` share.
 *
 * @module
 */

import type { Language } from "../../compiler/base/mod.ts";
import { getPartialCheck } from "../../compiler/model/mod.ts";
import { pendingField } from "../../compiler/rules/mod.ts";
import { isProjectFile } from "../../compiler/syntax/mod.ts";
import type { CheckResult } from "../../compiler/workspace/mod.ts";
import { UsageError } from "../args/arguments.ts";
import { formatQuantity } from "../render/number_format.ts";

/** Throws a `UsageError` if `untilPhase` is given and `targets` is not exactly one project. */
export function validatePhaseTargets(untilPhase: string | undefined, targets: readonly string[]): void {
  if (untilPhase === undefined || (targets.length === 1 && isProjectFile(targets[0]))) return;
  throw new UsageError({
    en: "`--until-phase` takes exactly one project",
    pt: "`--until-phase` aceita exatamente um projeto",
  });
}

/** Returns the line that says that the check was partial, or undefined if it was not. */
export function formatPhaseNote(
  { projects, diagnostics }: CheckResult,
  language: Language,
): string | undefined {
  const phaseName = getPartialCheck(projects[0])?.phaseName;
  if (phaseName === undefined) return undefined;
  const pendingCount = diagnostics.filter(({ diagnostic }) => diagnostic.rule === pendingField).length;
  const quantity = formatQuantity(pendingCount, "pendingField", language);
  return {
    en: `Partial check, up to the phase ${phaseName}: ${quantity}.`,
    pt: `Verificação parcial, até a fase ${phaseName}: ${quantity}.`,
  }[language];
}
