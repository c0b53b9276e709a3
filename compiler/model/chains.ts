import { isUpperCase, toCaselessKey, toExactKey } from "../syntax/names.ts";
import type { SpannedText } from "../text/span.ts";
import type { FieldSpec } from "./field_spec.ts";
import type { Code, Value } from "./resolved_block.ts";
import type { Template } from "./template.ts";

/** The relation of each triple in a field without `RELATIONS`. */
export const IMPLICIT = "IMPLICIT";

export interface Triple {
  readonly from: Code;
  /** The relation's source text, or `IMPLICIT`. */
  readonly relation: string;
  readonly to: Code;
}

/** Returns the elements at odd indices, which are the relations of a qualified chain. */
export function getRelationSlots<T>(elements: readonly T[]): T[] {
  return elements.filter((_, index) => index % 2 === 1);
}

export function isDeclaredRelation(spec: FieldSpec, text: string): boolean {
  return spec.relations.has(toExactKey(text));
}

/** Returns the relation of `spec` that equals `text`, ignoring case. */
export function findRelationIgnoringCase(spec: FieldSpec, text: string): string | undefined {
  const key = toCaselessKey(text);
  return [...spec.relations.keys()].find((relation) => toCaselessKey(relation) === key);
}

/** Returns whether `elements` are only concepts, although `spec` declares `RELATIONS`. */
export function lacksRelations(elements: readonly SpannedText[], spec: FieldSpec): boolean {
  if (elements.length > 1 && isDeclaredRelation(spec, elements[1].text)) return false;
  if (elements.length % 2 === 0) return elements.length === 2;
  return !getRelationSlots(elements).some(({ text }) =>
    isUpperCase(text) || findRelationIgnoringCase(spec, text)
  );
}

export function getChainConcepts(elements: readonly Code[], spec: FieldSpec): readonly Code[] {
  if (spec.relations.size === 0 || lacksRelations(elements, spec)) return elements;
  const concepts = new Array<Code>(Math.ceil(elements.length / 2));
  for (let index = 0; index < concepts.length; index++) concepts[index] = elements[2 * index];
  return concepts;
}

export function getParentChainConcepts(elements: readonly Code[], spec: FieldSpec): readonly Code[] {
  return elements.filter(({ text }) => !isDeclaredRelation(spec, text));
}

/** Returns the chain elements in relation position, whether declared or not. */
export function getChainRelations({ elements, concepts }: Value): readonly Code[] {
  const conceptSet = new Set(concepts);
  return elements.filter((element) => !conceptSet.has(element));
}

export function buildTriples({ form, elements, spec }: Value): Triple[] {
  if (form !== "chain") return [];
  const step = spec!.relations.size > 0 ? 2 : 1;
  const triples: Triple[] = [];
  for (let index = 0; index + step < elements.length; index += step) {
    const relation = step === 2 ? elements[index + 1].text : IMPLICIT;
    triples.push({ from: elements[index], relation, to: elements[index + step] });
  }
  return triples;
}

/** If false, no item has a chain, so a search for chains need not resolve any. */
export function hasChainFields({ fields }: Template): boolean {
  return fields.values().some(({ form }) => form === "chain");
}
