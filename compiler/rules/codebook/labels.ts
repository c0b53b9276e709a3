/**
 * Rules for the terms of `LABEL` fields: each term must belong to one concept and have one role.
 *
 * @module
 */

import { quoteText } from "../../base/i18n.ts";
import type { Block } from "../../model/block.ts";
import { type Codebook, getLabelTerms } from "../../model/codebook.ts";
import type { Location } from "../../text/text_file.ts";
import {
  type ConceptReference,
  createReferenceRemovalFixes,
  getConceptReferences,
  locateConceptReference,
} from "../block/name_lists.ts";
import { defineRule, type DiagnosticSink, getFirstOccurrenceNotes } from "../diagnostic.ts";

type TermConflict = ConceptReference & { first: Location };

const multiplePreferredTerms = defineRule<TermConflict>({
  code: "E113",
  severity: "error",
  en: ({ block }) => [
    `${quoteText(block.name)} has more than one preferred term`,
    "Keep one and make the others alternative terms. A comma starts a new term.",
  ],
  pt: ({ block }) => [
    `${quoteText(block.name)} tem mais de um termo preferido`,
    "Mantenha um e torne os outros alternativos. Uma vírgula inicia um novo termo.",
  ],
  getFixes: createReferenceRemovalFixes,
  getRelated: getFirstOccurrenceNotes,
});

const termInTwoRoles = defineRule<TermConflict & { role: string }>({
  code: "E114",
  severity: "error",
  en: ({ code, role }) => [
    `${quoteText(code.text)} is already a ${quoteText(role)} of this concept`,
    "Keep the term in one of the two fields.",
  ],
  pt: ({ code, role }) => [
    `${quoteText(code.text)} já é ${quoteText(role)} deste conceito`,
    "Mantenha o termo em só um dos dois campos.",
  ],
  getFixes: createReferenceRemovalFixes,
  getRelated: getFirstOccurrenceNotes,
});

const termInTwoConcepts = defineRule<TermConflict & { otherConcept: string }>({
  code: "E115",
  severity: "error",
  en: ({ code, otherConcept }) => [
    `${quoteText(code.text)} is already a term for ${quoteText(otherConcept)}`,
    "Keep the term for one concept, or make it more specific.",
  ],
  pt: ({ code, otherConcept }) => [
    `${quoteText(code.text)} já é um termo de ${quoteText(otherConcept)}`,
    "Mantenha o termo em um só conceito ou torne-o mais específico.",
  ],
  getFixes: createReferenceRemovalFixes,
  getRelated: getFirstOccurrenceNotes,
});

const termIsConceptName = defineRule<TermConflict>({
  code: "E116",
  severity: "error",
  en: ({ code }) => [
    `The term ${quoteText(code.text)} is the name of another ONTOLOGY block`,
    "Remove the term. If the two mean the same, a `USE` field in that block says so.",
  ],
  pt: ({ code }) => [
    `O termo ${quoteText(code.text)} é o nome de outro bloco ONTOLOGY`,
    "Remova o termo. Se os dois têm o mesmo sentido, um campo `USE` naquele bloco diz isso.",
  ],
  getFixes: createReferenceRemovalFixes,
  getRelated: getFirstOccurrenceNotes,
});

const getTermRole = ({ value }: ConceptReference) => value.spec!.role!;

export function checkLabels({ concepts }: Codebook, report: DiagnosticSink<Location>): void {
  const codebookTerms = new Map<string, ConceptReference>();
  for (const block of concepts.values()) {
    const terms = getLabelReferences(block);
    if (terms.length === 0) continue;
    checkPreferredTerms(terms, report);
    const blockTerms = new Map<string, ConceptReference>();
    for (const term of terms) {
      const { key } = term.code;
      const location = locateConceptReference(term);
      const [blockDuplicate, codebookDuplicate, sameNameConcept] = [
        blockTerms.get(key),
        codebookTerms.get(key),
        concepts.get(key),
      ];
      if (blockDuplicate) {
        const role = getTermRole(blockDuplicate);
        if (role !== getTermRole(term)) {
          report(termInTwoRoles, location, { ...term, role, first: locateConceptReference(blockDuplicate) });
        }
        continue;
      }
      blockTerms.set(key, term);
      if (sameNameConcept && sameNameConcept !== block && getTermRole(term) !== "LABEL PREFERRED") {
        report(termIsConceptName, location, { ...term, first: sameNameConcept.labelLocation });
      } else if (codebookDuplicate) {
        report(termInTwoConcepts, location, {
          ...term,
          otherConcept: codebookDuplicate.block.name,
          first: locateConceptReference(codebookDuplicate),
        });
      } else codebookTerms.set(key, term);
    }
  }
}

function checkPreferredTerms(terms: readonly ConceptReference[], report: DiagnosticSink<Location>): void {
  const preferred = terms.filter((term) => getTermRole(term) === "LABEL PREFERRED");
  const second = preferred.find(({ code }) => code.key !== preferred[0].code.key);
  if (second) {
    report(multiplePreferredTerms, locateConceptReference(second), {
      ...second,
      first: locateConceptReference(preferred[0]),
    });
  }
}

/** Converts each label value of `block` to a code list, so that terms are compared and removed like codes. */
function getLabelReferences(block: Block): ConceptReference[] {
  const lists = block.values.flatMap((value) => {
    const terms = getLabelTerms(value);
    return terms.length > 0 ? value.withElements(terms) : [];
  });
  return getConceptReferences(block, lists);
}

export const RULES = [multiplePreferredTerms, termInTwoRoles, termInTwoConcepts, termIsConceptName];
