import { getLinkedConcepts, type LinkedConcept, type WeightedLink } from "../../analysis/relations.ts";
import type { LocalizedText } from "../../base/i18n.ts";
import { IMPLICIT } from "../../model/chains.ts";

export const NO_LINKS_MESSAGE: LocalizedText = {
  en: "No chain links any concepts here",
  pt: "Nenhuma cadeia liga conceitos aqui",
};

export function formatOmissionNote(shownCount: number, totalCount: number): LocalizedText {
  const omittedCount = totalCount - shownCount;
  return {
    en: `Showing the ${shownCount} strongest of ${totalCount} links, with ${omittedCount} left out`,
    pt: `Mostrando as ${shownCount} ligações mais fortes de ${totalCount}, com ${omittedCount} de fora`,
  };
}

/** IDs are generated, so that a name can neither collide with another nor be parsed as a keyword. */
export function assignNodeIds(links: readonly WeightedLink[]): Map<LinkedConcept, string> {
  return new Map(getLinkedConcepts(links).map((concept, index) => [concept, `n${index + 1}`]));
}

/** Returns a label such as `ENABLES ×3`. It is empty for an implicit relation with one item. */
export function formatEdgeLabel(
  { relation, items }: WeightedLink,
  escapeLabel: (text: string) => string,
): string {
  const name = relation === IMPLICIT ? "" : escapeLabel(relation);
  return items.length > 1 ? `${name} ×${items.length}`.trimStart() : name;
}

/** With `--force`, `text` may contain control characters that are invalid in XML and Graphviz. */
export function replaceControlCharacters(text: string): string {
  return text.replace(/[\p{Cc}\ufffe\uffff]/gu, " ");
}
