/**
 * Rules for duplicate concept names and descriptions, and for a missing `ONTOLOGY FIELDS` block.
 *
 * @module
 */

import { forEachDuplicate } from "../../base/collections.ts";
import { quoteText } from "../../base/i18n.ts";
import { addOptionalClause, defineField } from "../../codegen/scaffold.ts";
import type { Block } from "../../model/block.ts";
import type { Codebook } from "../../model/codebook.ts";
import type { Project } from "../../model/project.ts";
import { getBuiltinField } from "../../model/roles.ts";
import type { BlockNode } from "../../syntax/block.ts";
import type { FieldNode } from "../../syntax/field.ts";
import { PLACEHOLDER } from "../../syntax/keywords.ts";
import { toCaselessKey } from "../../syntax/names.ts";
import type { Location } from "../../text/text_file.ts";
import { createFix, defineRule, type DiagnosticSink, getFirstOccurrenceNotes } from "../diagnostic.ts";

const missingOntologyFields = defineRule({
  code: "E005",
  severity: "error",
  en: () => [
    "The project has concepts, but the template lists no field for them",
    "Add an `ONTOLOGY FIELDS` block to the template.",
  ],
  pt: () => [
    "O projeto tem conceitos, mas o template não lista campos para eles",
    "Acrescente um bloco `ONTOLOGY FIELDS` ao template.",
  ],
  getFixes(_, __, { template, codebook }) {
    const undefinedNames = new Set(
      codebook.blocks.flatMap(({ values }) => values.flatMap(({ spec, name }) => spec ? [] : name)),
    );
    const definedNames = template.getFields("ONTOLOGY").map(({ name }) => name);
    if (undefinedNames.size + definedNames.length === 0) {
      undefinedNames.add(template.getField("description") ? "definition" : "description");
    }
    const edits = [
      addOptionalClause(template, "ONTOLOGY", [...definedNames, ...undefinedNames]),
      ...[...undefinedNames].map((name) => defineField(template, "ONTOLOGY", name)),
    ];
    return [
      createFix("Add `ONTOLOGY FIELDS` to the template", "Acrescentar `ONTOLOGY FIELDS` ao template", edits),
    ];
  },
});

const duplicateConcept = defineRule<{ name: string; first: Location }>({
  code: "E068",
  severity: "error",
  en: ({ name }) => [
    `The concept ${quoteText(name)} is already defined`,
    "Names must differ in more than case. Merge the two blocks, or rename one.",
  ],
  pt: ({ name }) => [
    `O conceito ${quoteText(name)} já está definido`,
    "Os nomes devem diferir em mais do que maiúsculas. Junte os blocos ou renomeie um.",
  ],
  getRelated: getFirstOccurrenceNotes,
});

const duplicateDescription = defineRule<Block>({
  code: "W071",
  severity: "warning",
  en: (first) => [
    `This description is the same as that of ${quoteText(first.name)}`,
    "Say what sets the two concepts apart, or merge them.",
  ],
  pt: (first) => [
    `Esta descrição é igual à de ${quoteText(first.name)}`,
    "Diga o que distingue os dois conceitos ou junte-os.",
  ],
  getRelated: (first) => getFirstOccurrenceNotes({ first: locateDescription(first) }),
});

export function checkOntologyFieldsListed(
  { manifest, template, codebook }: Project,
  report: DiagnosticSink,
): void {
  if (codebook.blocks.length > 0 && template.requirements.ONTOLOGY.listed.size === 0) {
    report(missingOntologyFields, manifest!.getIncludes("ONTOLOGY")[0].path, undefined);
  }
}

function isDescription(field: FieldNode): boolean {
  return getBuiltinField(field.nameText) === "description" && !field.isEmpty && !field.hasValue(PLACEHOLDER);
}

function locateDescription(block: Block): Location {
  return block.toLocation(block.syntax.fields.find(isDescription)!.value);
}

/** Cached per block, so that an edit case-folds only the changed description. */
const descriptionKeys = new WeakMap<BlockNode, string>();

function getDescriptionKey({ syntax }: Block): string | undefined {
  let key = descriptionKeys.get(syntax);
  if (key === undefined) {
    key = toCaselessKey(syntax.fields.filter(isDescription).map(({ text }) => text).join("\n"));
    descriptionKeys.set(syntax, key);
  }
  return key || undefined;
}

export function checkConcepts({ blocks, concepts }: Codebook, report: DiagnosticSink<Location>): void {
  forEachDuplicate(concepts.size < blocks.length ? blocks : [], ({ key }) => key, (duplicate, first) => {
    report(duplicateConcept, duplicate.labelLocation, { name: duplicate.name, first: first.labelLocation });
  });
  forEachDuplicate(
    blocks,
    getDescriptionKey,
    (duplicate, first) => report(duplicateDescription, locateDescription(duplicate), first),
  );
}

export const RULES = [missingOntologyFields, duplicateConcept, duplicateDescription];
