/**
 * Rules for codes that are undefined, duplicated or contain invalid characters.
 *
 * @module
 */

import { forEachDuplicate } from "../../base/collections.ts";
import { quoteText } from "../../base/i18n.ts";
import { removeElements } from "../../codegen/removal.ts";
import { addConcepts } from "../../codegen/scaffold.ts";
import type { Vocabulary } from "../../model/codebook.ts";
import { type Code, isConceptUse, type Value } from "../../model/resolved_block.ts";
import { isCodeName } from "../../syntax/names.ts";
import { createFix, defineRule, type DiagnosticSink } from "../diagnostic.ts";
import { invalidCharacterInList } from "./name_characters.ts";

export const undefinedCode = defineRule<Code>({
  code: "E004",
  severity: "warning",
  en: (
    { text },
  ) => [
    `The ontology has no concept ${quoteText(text)}`,
    "Correct the code, or define it in an ONTOLOGY block.",
  ],
  pt: ({ text }) => [
    `A ontologia não tem o conceito ${quoteText(text)}`,
    "Corrija o código ou defina-o em um bloco ONTOLOGY.",
  ],
  getSuggestion: ({ text }, { codebook }) => codebook.vocabulary.findClosestConcept(text),
  getFixes({ text, key }, _, project) {
    const edit = isDefinableConceptName({ text, key }) && addConcepts(project, [text]);
    return edit
      ? [
        createFix(
          `Define ${quoteText(text)} in the ontology`,
          `Definir ${quoteText(text)} na ontologia`,
          edit,
        ),
      ]
      : [];
  },
});

/**
 * Whether `text` is a valid concept name. `fields` is not, because `ONTOLOGY FIELDS` does not parse as a
 * concept header.
 */
export function isDefinableConceptName({ text, key }: Pick<Code, "text" | "key">): boolean {
  return isCodeName(text) && key !== "fields";
}

const duplicateCode = defineRule<{ code: Code; value: Value }>({
  code: "W031",
  severity: "warning",
  en: ({ code, value }) => [
    `${quoteText(code.text)} is already in ${quoteText(value.name)}`,
    "Remove the repeat, or it is counted twice.",
  ],
  pt: ({ code, value }) => [
    `${quoteText(code.text)} já está em ${quoteText(value.name)}`,
    "Remova a repetição, ou ela será contada duas vezes.",
  ],
  getFixes: ({ code, value }, location, project) => [
    createFix(
      "Remove the repeat",
      "Remover a repetição",
      removeElements(project.findBlockAt(location.file.path, location.start)!, value, new Set([code])),
    ),
  ],
});

export function checkCodeDefined(code: Code, vocabulary: Vocabulary, report: DiagnosticSink): void {
  if (vocabulary.isUndefinedCode(code.key)) report(undefinedCode, code, code);
}

/**
 * `vocabulary` is defined only for item-scoped fields of an item, because other codes do not reference
 * concepts.
 */
export function checkCodes(
  { elements }: Value,
  vocabulary: Vocabulary | undefined,
  report: DiagnosticSink,
): void {
  for (let index = 0; index < elements.length; index++) {
    const code = elements[index];
    if (!isCodeName(code.text)) report(invalidCharacterInList, code, code);
    if (vocabulary) checkCodeDefined(code, vocabulary, report);
  }
}

/** Reports duplicate codes across all the occurrences of each field in an item's `values`. */
export function checkItemDuplicates(values: readonly Value[], report: DiagnosticSink): void {
  if (mayContainDuplicates(values)) {
    checkDuplicateCodes(
      values.filter((value) => value.form === "codes" && isConceptUse("ITEM", value)),
      report,
    );
  }
}

export function checkDuplicateCodes(lists: readonly Value[], report: DiagnosticSink): void {
  const codes = lists.flatMap((value) => value.elements.map((code) => ({ code, value })));
  forEachDuplicate(
    codes,
    ({ code, value }) => `${value.name} ${code.key}`,
    (duplicate) => report(duplicateCode, duplicate.code, duplicate),
  );
}

const MAX_PAIRWISE_CODE_COUNT = 32;

/**
 * A fast pre-check without false negatives. For up to `MAX_PAIRWISE_CODE_COUNT` codes, pairwise comparison is
 * faster than a hash set.
 */
function mayContainDuplicates(values: readonly Value[]): boolean {
  const keys: string[] = [];
  for (let valueIndex = 0; valueIndex < values.length; valueIndex++) {
    const { form, elements } = values[valueIndex];
    for (let index = 0; form === "codes" && index < elements.length; index++) {
      if (keys.length > MAX_PAIRWISE_CODE_COUNT || keys.includes(elements[index].key)) return true;
      keys.push(elements[index].key);
    }
  }
  return false;
}

export const RULES = [undefinedCode, duplicateCode];
