import { compareByCodePoint } from "../../base/collections.ts";
import { SynesisError } from "../../base/errors.ts";
import { quoteText } from "../../base/i18n.ts";
import type { Block } from "../../model/block.ts";
import { getLabelTerms } from "../../model/codebook.ts";
import type { ALIAS_LABELS } from "../../model/export_blocks.ts";
import type { Project } from "../../model/project.ts";
import type { HierarchyType, Role } from "../../model/roles.ts";
import type { Template } from "../../model/template.ts";
import { toCodeKey, toExactKey } from "../../syntax/names.ts";
import type { Links } from "./links.ts";
import type { Scheme } from "./scheme.ts";

const LABEL_PREDICATES = { ALTERNATIVE: "skos:altLabel", HIDDEN: "skos:hiddenLabel" };

const NOTE_PREDICATES = new Map<Role | undefined, string>([
  ["NOTE USAGE", "skos:scopeNote"],
  ["NOTE EXAMPLE", "skos:example"],
  ["NOTE COUNTEREXAMPLE", "syn:counterExample"],
]);

const ISO_NAMES: Record<HierarchyType, string> = {
  KIND: "Generic",
  PART: "Partitive",
  INSTANCE: "Instantial",
};

export function toDisplayLabel(name: string): string {
  return toExactKey(name.replaceAll("_", " ").trim() || name);
}

export function describeConcepts(
  scheme: Scheme,
  { codebook: { graph }, template }: Project,
  { hierarchy, related }: Links,
  aliasLabel: typeof ALIAS_LABELS[number],
): void {
  const childKeys = new Set(hierarchy.map(({ child }) => child));
  const definitionField = findDefinitionField(template);
  const conceptsByLabel = new Map<string, Block>();
  for (const concept of scheme.concepts) {
    const iri = scheme.getConceptIri(concept.key);
    scheme.declare(iri, "skos:Concept");
    scheme.addLink(iri, "skos:inScheme", scheme.namespace);
    if (!childKeys.has(concept.key)) {
      scheme.addLink(iri, "skos:topConceptOf", scheme.namespace);
      scheme.addLink(scheme.namespace, "skos:hasTopConcept", iri);
    }

    const preferredLabel = registerPreferredLabel(concept, conceptsByLabel);
    scheme.addText(iri, "skos:prefLabel", preferredLabel);
    // SKOS S13: a concept's label properties are disjoint, so a duplicate is emitted only as the more visible kind.
    const usedLabels = new Set([preferredLabel]);
    const aliases = graph.getAliases(concept.key).map((alias) => toDisplayLabel(graph.getDisplayName(alias)));
    for (const kind of ["ALTERNATIVE", "HIDDEN"] as const) {
      for (const term of getTerms(concept, `LABEL ${kind}`).concat(kind === aliasLabel ? aliases : [])) {
        if (!usedLabels.has(term)) scheme.addText(iri, LABEL_PREDICATES[kind], term);
        usedLabels.add(term);
      }
    }
    describeNotes(scheme, concept, definitionField);
  }
  assertDistinctLabels(scheme.concepts, conceptsByLabel);

  for (const { child, parent, hierarchyType } of hierarchy) {
    const [childIri, parentIri] = [scheme.getConceptIri(child), scheme.getConceptIri(parent)];
    scheme.addLink(childIri, "skos:broader", parentIri);
    scheme.addLink(parentIri, "skos:narrower", childIri);
    if (!hierarchyType) continue;
    scheme.addLink(childIri, `iso-thes:broader${ISO_NAMES[hierarchyType]}`, parentIri);
    scheme.addLink(parentIri, `iso-thes:narrower${ISO_NAMES[hierarchyType]}`, childIri);
  }
  for (const [first, second] of related) {
    scheme.addLink(scheme.getConceptIri(first), "skos:related", scheme.getConceptIri(second));
    scheme.addLink(scheme.getConceptIri(second), "skos:related", scheme.getConceptIri(first));
  }
}

/** An alias that was published as a concept keeps its IRI, which is deprecated and linked to its replacement. */
export function describeAliases(
  scheme: Scheme,
  { codebook }: Project,
  publishedIris: ReadonlySet<string>,
): void {
  const { graph } = codebook;
  for (const alias of [...graph.aliases.keys()].sort(compareByCodePoint)) {
    const iri = scheme.getConceptIri(alias);
    if (!publishedIris.has(iri)) continue;
    scheme.declare(iri, "skos:Concept");
    scheme.addLink(iri, "skos:inScheme", scheme.namespace);
    scheme.addText(iri, "skos:prefLabel", toDisplayLabel(graph.getDisplayName(alias)));
    scheme.addTypedLiteral(iri, "owl:deprecated", "true", "xsd:boolean");
    scheme.addLink(iri, "dcterms:isReplacedBy", scheme.getConceptIri(graph.resolveAlias(alias)));
  }
}

function getTerms(concept: Block, role: Role): string[] {
  return concept.values.filter(({ spec }) => spec?.role === role).flatMap(getLabelTerms).map(({ text }) =>
    toExactKey(text)
  );
}

/** Throws if `concept` has several preferred terms (SKOS S14), or if its label is already in `conceptsByLabel`. */
function registerPreferredLabel(concept: Block, conceptsByLabel: Map<string, Block>): string {
  const [label = toDisplayLabel(concept.name), ...otherTerms] = getTerms(concept, "LABEL PREFERRED");
  const key = toCodeKey(label);
  const name = quoteText(concept.name);
  if (otherTerms.some((term) => toCodeKey(term) !== key)) {
    throw new SynesisError("export-rejected", {
      en: `${name} has more than one preferred term. SKOS allows one.`,
      pt: `${name} tem mais de um termo preferido. O SKOS admite um.`,
    });
  }
  const conflictingConcept = conceptsByLabel.get(key);
  if (conflictingConcept) {
    throw new SynesisError("export-rejected", {
      en: `${quoteText(conflictingConcept.name)} and ${name} would both be labelled ${
        quoteText(label)
      }. Give one another preferred term.`,
      pt: `${quoteText(conflictingConcept.name)} e ${name} teriam ambos o rótulo ${
        quoteText(label)
      }. Dê a um deles outro termo preferido.`,
    });
  }
  conceptsByLabel.set(key, concept);
  return label;
}

/** Throws if an alternative or hidden term of one of `concepts` is a preferred label in `conceptsByLabel`. */
function assertDistinctLabels(concepts: readonly Block[], conceptsByLabel: ReadonlyMap<string, Block>): void {
  for (const concept of concepts) {
    for (const term of [...getTerms(concept, "LABEL ALTERNATIVE"), ...getTerms(concept, "LABEL HIDDEN")]) {
      const owner = conceptsByLabel.get(toCodeKey(term));
      if (!owner) continue;
      const [label, ownerName, name] = [term, owner.name, concept.name].map((text) => quoteText(text));
      throw new SynesisError("export-rejected", {
        en:
          `${label} would be the preferred label of ${ownerName} and an alternative or hidden label of ${name}. ` +
          `Remove that label, or give ${ownerName} another preferred term.`,
        pt:
          `${label} seria o rótulo preferido de ${ownerName} e um rótulo alternativo ou oculto de ${name}. ` +
          `Remova esse rótulo ou dê a ${ownerName} outro termo preferido.`,
      });
    }
  }
}

/** There is no fallback to other text fields: the output is published, and they may contain private memos. */
function findDefinitionField(template: Template): string | undefined {
  const definitionSpec = template.getFields("ONTOLOGY").find(({ role }) => role === "NOTE DEFINITION");
  return definitionSpec?.name ?? (template.getField("description")?.role ? undefined : "description");
}

function describeNotes(scheme: Scheme, { key, values }: Block, definitionField: string | undefined): void {
  const textValues = values.filter(({ form }) => form === "text");
  const definition = textValues.filter(({ name }) => name === definitionField).map(({ content }) =>
    content.text
  );
  if (definition.length > 0) {
    scheme.addText(scheme.getConceptIri(key), "skos:definition", definition.join("\n\n"));
  }
  for (const { spec, content } of textValues) {
    const predicate = NOTE_PREDICATES.get(spec?.role);
    if (predicate) scheme.addText(scheme.getConceptIri(key), predicate, content.text);
  }
}
