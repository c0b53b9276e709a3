/**
 * The entries of `VALUES` and `RELATIONS` blocks.
 *
 * @module
 */

import { forEachDuplicate } from "../../base/collections.ts";
import { quoteText } from "../../base/i18n.ts";
import { type Choice, type FieldSpec, parseChoices } from "../../model/field_spec.ts";
import type { Template } from "../../model/template.ts";
import { PLACEHOLDER } from "../../syntax/keywords.ts";
import { toCaselessKey } from "../../syntax/names.ts";
import { getChildToken } from "../../syntax/tree.ts";
import { createInsertion, createReplacement } from "../../text/text_edit.ts";
import type { Location, TextFile } from "../../text/text_file.ts";
import { unfilledPlaceholder } from "../block/fields.ts";
import { createRemovalFix, duplicateDeclaration } from "../common.ts";
import { createFix, defineRule, type DiagnosticSink, getFirstOccurrenceNotes } from "../diagnostic.ts";

const duplicateLabel = defineRule<{ choice: Choice; first: Location }>({
  code: "E059",
  severity: "error",
  en: ({ choice }) => [
    `The label ${quoteText(choice.name.text)} is already in this list`,
    "Labels must differ in more than case.",
  ],
  pt: ({ choice }) => [
    `O rótulo ${quoteText(choice.name.text)} já está nesta lista`,
    "Os rótulos devem diferir em mais do que maiúsculas.",
  ],
  getRelated: getFirstOccurrenceNotes,
  getFixes: ({ choice }, { file }) => [createRemovalFix(file.toLocation(choice.node), choice.name.text)],
});

const indexOnEnumerated = defineRule<{ spec: FieldSpec }>({
  code: "E087",
  severity: "error",
  en: () => [
    "The values of an ENUMERATED field have no order, and so no indexes",
    "Remove them, or make the field ORDERED.",
  ],
  pt: () => [
    "Os valores de um campo ENUMERATED não têm ordem, nem índices",
    "Remova-os ou torne o campo ORDERED.",
  ],
  getFixes: ({ spec }, { file }) => [
    createFix(
      "Remove the indexes",
      "Remover os índices",
      spec.values.map(({ node, name }) =>
        createReplacement({ file, start: node.start, end: name.start }, "")
      ),
    ),
    createFix(
      "Make the field ORDERED",
      "Tornar o campo ORDERED",
      createReplacement(file.toLocation(spec.typeToken), "ORDERED"),
    ),
  ],
});

const missingIndex = defineRule<{ spec: FieldSpec }>({
  code: "X005",
  severity: "error",
  en: () => [
    "This value of an ORDERED field has no index",
    "Put its number before the label, as in `[1] Low: …`.",
  ],
  pt: () => [
    "Este valor de um campo ORDERED não tem índice",
    "Ponha o número antes do rótulo, como em `[1] Baixo: …`.",
  ],
  getFixes({ spec }, { file }) {
    const maxIndex = spec.values.reduce((maximum, { index }) => Math.max(maximum, index ?? 0), 0);
    const unindexedValues = spec.values.filter(({ index }) => index === undefined);
    const edits = unindexedValues.map(({ name }, offset) =>
      createInsertion(file, name.start, `[${maxIndex + offset + 1}] `)
    );
    return [createFix("Number the values", "Numerar os valores", edits)];
  },
});

export function checkChoices({ fields, file }: Template, report: DiagnosticSink): void {
  for (const spec of fields.values()) {
    checkValues(spec, file, report);
    forEachDuplicate(
      spec.type === "CHAIN" ? parseChoices(spec.node, "RELATIONS") : [],
      ({ key }) => key,
      (duplicate, first) => {
        report(duplicateDeclaration, duplicate.name, {
          name: duplicate.name.text,
          first: file.toLocation(first.name),
          precedence: "last",
        });
      },
    );
  }
}

function checkValues(spec: FieldSpec, file: TextFile, report: DiagnosticSink): void {
  const getIndexToken = (choice: Choice) => getChildToken(choice.node, "number")!;
  forEachDuplicate(spec.values, ({ key }) => toCaselessKey(key), (choice, first) => {
    report(duplicateLabel, choice.name, { choice, first: file.toLocation(first.name) });
  });
  for (const { node, name, description } of spec.values) {
    if (description === PLACEHOLDER) {
      report(unfilledPlaceholder, getChildToken(node, "text")!, { names: [name.text] });
    }
  }
  if (spec.type === "ENUMERATED") {
    const indexedValue = spec.values.find(({ index }) => index !== undefined);
    if (indexedValue) report(indexOnEnumerated, getIndexToken(indexedValue), { spec });
    return;
  }
  for (const { name, index } of spec.values) if (index === undefined) report(missingIndex, name, { spec });
  forEachDuplicate(spec.values, ({ index }) => index, (duplicate, first) => {
    report(duplicateDeclaration, getIndexToken(duplicate), {
      name: `[${duplicate.index}]`,
      first: file.toLocation(getIndexToken(first)),
      precedence: "first",
    });
  });
}

export const RULES = [duplicateLabel, indexOnEnumerated, missingIndex];
