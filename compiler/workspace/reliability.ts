/**
 * Decides whether the errors of a project would make a count wrong.
 *
 * @module
 */

import { SynesisError } from "../base/errors.ts";
import type { Language } from "../base/i18n.ts";
import { toDisplayPath } from "../base/paths.ts";
import { getDiagnosticCode } from "../rules/diagnostic.ts";
import { isSyntaxError } from "../rules/syntax.ts";
import type { CheckResult } from "./check_result.ts";

const MAX_LISTED_ERROR_COUNT = 5;

/** A parse error in the project file or the template counts too, because the data is then not resolved. */
export function assertCountsReliable({ diagnostics }: CheckResult): void {
  const errors = diagnostics.filter(({ diagnostic, project }) =>
    diagnostic.rule.invalidatesCounts ||
    (isSyntaxError(diagnostic) && project.getTree(diagnostic.file.path) !== undefined)
  );
  if (errors.length === 0) return;
  const formatErrors = (language: Language) =>
    errors.slice(0, MAX_LISTED_ERROR_COUNT).map(({ diagnostic }) => {
      const { file, start, rule, args } = diagnostic;
      const location = `${toDisplayPath(file.path)}:${file.getPosition(start).line + 1}`;
      return `\n  ${
        `${location}: ${getDiagnosticCode(diagnostic)} ${rule[language](args)[0]}`.replaceAll("\n", "\ufffd")
      }`;
    }).join("") + (errors.length > MAX_LISTED_ERROR_COUNT ? "\n  …" : "");
  throw new SynesisError("unreliable-data", (formatOption) => ({
    en: "Some data is unread, duplicated or ambiguous, so the result would be wrong. " +
      `See \`synesis check\`, or add \`${formatOption("force")}\`.${formatErrors("en")}`,
    pt: "Há dados não lidos, duplicados ou ambíguos, e o resultado sairia errado. " +
      `Veja \`synesis check\` ou use \`${formatOption("force")}\`.${formatErrors("pt")}`,
  }));
}
