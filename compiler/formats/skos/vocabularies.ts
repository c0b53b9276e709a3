/**
 * Exports topics as SKOS collections, and the values of ENUMERATED and ORDERED fields as separate concept schemes.
 *
 * @module
 */

import { type LocalizedText, quoteList } from "../../base/i18n.ts";
import { getTopicValues } from "../../model/codebook.ts";
import type { Choice, FieldSpec } from "../../model/field_spec.ts";
import { resolveChoice } from "../../model/field_values.ts";
import type { Project } from "../../model/project.ts";
import { toCodeKey, toExactKey } from "../../syntax/names.ts";
import { toDisplayLabel } from "./concepts.ts";
import type { Scheme } from "./scheme.ts";

/** Topics that differ only in case share a collection. Returns a warning for each such collection. */
export function describeCollections(scheme: Scheme): LocalizedText[] {
  const spellings = new Map<string, Set<string>>();
  for (const concept of scheme.concepts) {
    for (const { name, content } of getTopicValues(concept)) {
      const collection = scheme.buildIri("collection", name, toCodeKey(content.text));
      if (!spellings.has(collection)) {
        spellings.set(collection, new Set());
        scheme.declare(collection, "skos:Collection");
        scheme.addText(collection, "skos:prefLabel", toDisplayLabel(content.text));
      }
      spellings.get(collection)!.add(toExactKey(content.text));
      scheme.addLink(collection, "skos:member", scheme.getConceptIri(concept.key));
    }
  }
  return [...spellings.values()].filter(({ size }) => size > 1).map((topics) => ({
    en: `The topics ${quoteList(topics)} became one collection, labelled after the first. Use one spelling.`,
    pt: `Os tópicos ${
      quoteList(topics)
    } viraram uma só coleção, com o rótulo do primeiro. Use uma só grafia.`,
  }));
}

export function describeValueSchemes(scheme: Scheme, { template }: Project): void {
  for (const spec of template.getFields("ONTOLOGY")) {
    if (spec.type === "ENUMERATED" || spec.type === "ORDERED") describeField(scheme, spec);
  }
}

function describeField(scheme: Scheme, spec: FieldSpec): void {
  const vocabulary = scheme.buildIri("vocab", spec.name);
  scheme.declare(vocabulary, "skos:ConceptScheme");
  scheme.addText(vocabulary, "skos:prefLabel", toDisplayLabel(spec.name));
  if (spec.description) scheme.addText(vocabulary, "dcterms:description", spec.description);

  const getNotation = ({ index }: Choice) => spec.type === "ORDERED" ? index?.toString() : undefined;
  const buildChoiceIri = (choice: Choice) =>
    scheme.buildIri("vocab", spec.name, getNotation(choice) ?? choice.key);
  for (const choice of spec.values) {
    const iri = buildChoiceIri(choice);
    const notation = getNotation(choice);
    scheme.declare(iri, "skos:Concept");
    scheme.addLink(iri, "skos:inScheme", vocabulary);
    scheme.addLink(iri, "skos:topConceptOf", vocabulary);
    scheme.addLink(vocabulary, "skos:hasTopConcept", iri);
    scheme.addText(iri, "skos:prefLabel", choice.key);
    if (choice.description) scheme.addText(iri, "skos:definition", choice.description);
    if (notation) scheme.addPlainLiteral(iri, "skos:notation", notation);
  }

  const property = scheme.buildIri("property", spec.name);
  scheme.declare(property, "owl:ObjectProperty");
  scheme.addLink(property, "rdfs:subPropertyOf", "syn:classifiedBy");
  scheme.addPlainLiteral(property, "rdfs:label", toDisplayLabel(spec.name));
  for (const concept of scheme.concepts) {
    for (const choice of concept.getValues(spec.name).map(resolveChoice)) {
      if (choice) scheme.addLink(scheme.getConceptIri(concept.key), property, buildChoiceIri(choice));
    }
  }
}
