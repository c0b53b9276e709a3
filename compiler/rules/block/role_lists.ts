/**
 * Rules for the CODE fields of concepts. They are errors in `HIERARCHY` and `USE` fields, and warnings in a field
 * without a role, which may contain arbitrary text in an older project.
 *
 * @module
 */

import type { Codebook } from "../../model/codebook.ts";
import type { Code, Value } from "../../model/resolved_block.ts";
import { isCodeName } from "../../syntax/names.ts";
import { findSeparators } from "../../syntax/values.ts";
import type { Span } from "../../text/span.ts";
import { createReplacement } from "../../text/text_edit.ts";
import type { Location } from "../../text/text_file.ts";
import { toCompatibilityWarning } from "../common.ts";
import { createFix, defineRule, type DiagnosticSink } from "../diagnostic.ts";
import { checkDuplicateCodes, undefinedCode } from "./codes.ts";

const undefinedConcept = defineRule<Code>({ ...undefinedCode, code: "E101", severity: "error" });

const extraComma = defineRule({
  code: "E102",
  severity: "error",
  en: () => ["A concept is missing beside this comma", "Add the concept, or remove the comma."],
  pt: () => ["Falta um conceito ao lado desta vírgula", "Acrescente o conceito ou remova a vírgula."],
  getFixes: (
    _,
    location,
  ) => [createFix("Remove the comma", "Remover a vírgula", createReplacement(location, ""))],
});

const ROLE_RULES = { undefinedConcept, extraComma };
const ROLELESS_RULES = {
  undefinedConcept: toCompatibilityWarning(undefinedConcept),
  extraComma: toCompatibilityWarning(extraComma),
};

export function checkConceptLists({ blocks, vocabulary }: Codebook, report: DiagnosticSink<Location>): void {
  for (const block of blocks) {
    const reportInBlock: DiagnosticSink = (rule, span, args) => report(rule, block.toLocation(span), args);
    for (const value of block.values) {
      if (value.form !== "codes" || value.spec!.scope !== "ONTOLOGY") continue;
      const rules = value.spec!.role ? ROLE_RULES : ROLELESS_RULES;
      for (const code of value.elements) {
        if (vocabulary.isUndefinedCode(code.key) && isCodeName(code.text)) {
          reportInBlock(rules.undefinedConcept, code, code);
        }
      }
      const comma = findExtraComma(value);
      if (comma) reportInBlock(rules.extraComma, comma, undefined);
      if (value.elements.length > 1) checkDuplicateCodes([value], reportInBlock);
    }
  }
}

/** Returns the first leading, trailing or doubled comma. */
function findExtraComma({ lines, elements }: Value): Span | undefined {
  let elementIndex = 0;
  return findSeparators(lines, ",").find((comma) => {
    const previousIndex = elementIndex;
    while (elementIndex < elements.length && elements[elementIndex].start < comma.start) elementIndex++;
    return elementIndex === previousIndex || elementIndex === elements.length;
  });
}

export const RULES = [...Object.values(ROLE_RULES), ...Object.values(ROLELESS_RULES)];
