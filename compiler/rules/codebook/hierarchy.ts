/**
 * Rules for the parents in `HIERARCHY` fields. Parent chains are not validated: in projects that predate
 * roles, they may contain arbitrary text.
 *
 * @module
 */

import { compareByCodePoint, EMPTY_ARRAY } from "../../base/collections.ts";
import { quoteText } from "../../base/i18n.ts";
import { memoize } from "../../base/memo.ts";
import type { Block } from "../../model/block.ts";
import type { Codebook } from "../../model/codebook.ts";
import { type ConceptGraph, type Edge, getHierarchyValues } from "../../model/concept_graph.ts";
import { findUngroundedConcepts } from "../../model/concept_usage.ts";
import type { Project } from "../../model/project.ts";
import { getHierarchyType } from "../../model/roles.ts";
import type { Location } from "../../text/text_file.ts";
import {
  type ConceptReference,
  createReferenceRemovalFixes,
  getConceptReferences,
  locateConceptReference,
} from "../block/name_lists.ts";
import {
  defineRule,
  type Diagnostic,
  type DiagnosticSink,
  getFirstOccurrenceNotes,
  runChecks,
} from "../diagnostic.ts";

const selfParent = defineRule<ConceptReference>({
  code: "E117",
  severity: "error",
  en: ({ block }) => [`${quoteText(block.name)} cannot be its own parent`, "Name the broader concept here."],
  pt: ({ block }) => [
    `${quoteText(block.name)} não pode ser pai de si mesmo`,
    "Indique aqui o conceito mais amplo.",
  ],
  getFixes: createReferenceRemovalFixes,
});

/**
 * The first `MAX_DISPLAYED_EDGE_COUNT` edges of a cycle and its closing edge. Truncation bounds memory use
 * when there are many long cycles.
 */
interface Cycle {
  readonly edges: readonly Edge[];
  readonly isTruncated: boolean;
  readonly closingEdge: Edge;
}

const MAX_DISPLAYED_EDGE_COUNT = 8;

function formatCyclePath({ edges, isTruncated, closingEdge }: Cycle): string {
  const names = edges.map(({ block }) => quoteText(block.name));
  return [...names, ...isTruncated ? ["…"] : [], quoteText(closingEdge.block.name), names[0]].join(" → ");
}

const hierarchyCycle = defineRule<Cycle>({
  code: "E118",
  severity: "error",
  en: (
    cycle,
  ) => [
    `The hierarchy runs in a circle: ${formatCyclePath(cycle)}`,
    "Remove the link that points the wrong way.",
  ],
  pt: (
    cycle,
  ) => [`A hierarquia forma um ciclo: ${formatCyclePath(cycle)}`, "Remova a ligação que está invertida."],
  getFixes: ({ edges: [{ block, parentCode }] }) =>
    createReferenceRemovalFixes(getParentReferences(block).find(({ code }) => code === parentCode)!),
  getRelated: ({ closingEdge }) => [{
    location: closingEdge.block.toLocation(closingEdge.parentCode),
    note: { en: "the circle closes here", pt: "o ciclo se fecha aqui" },
  }],
});

const conflictingHierarchyTypes = defineRule<ConceptReference & { field: string; first: Location }>({
  code: "E119",
  severity: "error",
  en: ({ code, field }) => [
    `${quoteText(code.text)} is already this concept's parent in ${quoteText(field)}`,
    "A concept is a kind, a part or an instance of its parent. Keep one.",
  ],
  pt: ({ code, field }) => [
    `${quoteText(code.text)} já é pai deste conceito em ${quoteText(field)}`,
    "Um conceito é tipo, parte ou instância do seu pai. Mantenha só um.",
  ],
  getFixes: createReferenceRemovalFixes,
  getRelated: getFirstOccurrenceNotes,
});

const unusedConcept = defineRule<{ name: string }>({
  code: "E120",
  severity: "warning",
  en: ({ name }) => [
    `No item mentions ${quoteText(name)} or a concept below it`,
    "Code an item with it, or remove it from the ontology.",
  ],
  pt: ({ name }) => [
    `Nenhum item menciona ${quoteText(name)} nem um conceito abaixo dele`,
    "Codifique um item com ele ou remova-o da ontologia.",
  ],
});

const aliasAsParent = defineRule<ConceptReference>({
  code: "E149",
  severity: "error",
  en: ({ code, block }) => [
    `${quoteText(code.text)} is an alias of ${quoteText(block.name)}, so it cannot be its parent`,
    "Name the broader concept here.",
  ],
  pt: ({ code, block }) => [
    `${quoteText(code.text)} é apelido de ${quoteText(block.name)}, por isso não pode ser seu pai`,
    "Indique aqui o conceito mais amplo.",
  ],
  getFixes: createReferenceRemovalFixes,
});

export function checkHierarchy({ concepts, graph }: Codebook, report: DiagnosticSink<Location>): void {
  for (const block of concepts.values()) {
    if (!graph.aliases.has(block.key)) checkParents(block, graph, report);
  }
  checkCycles(graph, report);
}

function getParentReferences(block: Block): ConceptReference[] {
  return getConceptReferences(block, getHierarchyValues(block));
}

function checkParents(block: Block, graph: ConceptGraph, report: DiagnosticSink<Location>): void {
  const firstReferenceByParent = new Map<string, ConceptReference>();
  for (const reference of getParentReferences(block)) {
    const parent = graph.resolveAlias(reference.code.key);
    const first = firstReferenceByParent.get(parent);
    if (reference.code.key === block.key) report(selfParent, locateConceptReference(reference), reference);
    else if (parent === block.key) report(aliasAsParent, locateConceptReference(reference), reference);
    else if (!first) firstReferenceByParent.set(parent, reference);
    else if (first.value.spec!.role !== reference.value.spec!.role) {
      report(conflictingHierarchyTypes, locateConceptReference(reference), {
        ...reference,
        field: first.value.name,
        first: locateConceptReference(first),
      });
    }
  }
}

/** Searches depth-first from child to parent, in key order, so that the result is independent of file order. */
function checkCycles(graph: ConceptGraph, report: DiagnosticSink<Location>): void {
  const FINISHED = -1;
  const depths = new Map<string, number>();
  const stack: { key: string; edges: Edge[]; edgeIndex: number }[] = [];
  const pushFrame = (key: string) => {
    const edges = graph.getParentEdges(key).filter(({ hierarchyType }) => hierarchyType);
    depths.set(key, stack.length);
    stack.push({ key, edges: edges.sort((a, b) => compareByCodePoint(a.parent, b.parent)), edgeIndex: -1 });
  };

  for (const start of graph.edges.map(({ child }) => child).sort(compareByCodePoint)) {
    if (!depths.has(start)) pushFrame(start);
    while (stack.length > 0) {
      const frame = stack.at(-1)!;
      const closingEdge = frame.edges[++frame.edgeIndex];
      const depth = closingEdge && depths.get(closingEdge.parent);
      if (!closingEdge) depths.set(stack.pop()!.key, FINISHED);
      else if (depth === undefined) pushFrame(closingEdge.parent);
      else if (depth !== FINISHED) {
        const end = Math.min(depth + MAX_DISPLAYED_EDGE_COUNT, stack.length - 1);
        const cycleEdges = stack.slice(depth, end).map(({ edges, edgeIndex }) => edges[edgeIndex]);
        report(hierarchyCycle, cycleEdges[0].block.toLocation(cycleEdges[0].parentCode), {
          edges: cycleEdges,
          isTruncated: end < stack.length - 1,
          closingEdge,
        });
      }
    }
  }
}

/**
 * Returns the E120 diagnostics. The array keeps its identity while the codebook and the set of unused concepts
 * are unchanged.
 */
export function getUnusedConceptDiagnostics(project: Project): readonly Diagnostic[] {
  if (!project.template.definitions.some(({ role }) => getHierarchyType(role))) return EMPTY_ARRAY;
  const keys = findUngroundedConcepts(project);
  return keys.length > 0 ? buildUnusedConceptDiagnostics(project.codebook, keys.join("\n")) : EMPTY_ARRAY;
}

const buildUnusedConceptDiagnostics = memoize(({ concepts }: Codebook, keys: string) =>
  runChecks((report) => {
    for (const key of keys.split("\n")) {
      const { labelLocation, name } = concepts.get(key)!;
      report(unusedConcept, labelLocation, { name });
    }
  })
);

export const RULES = [selfParent, hierarchyCycle, conflictingHierarchyTypes, unusedConcept, aliasAsParent];
