/**
 * The terms that messages count, with their plurals in both languages. Rule messages are defined with their rules.
 *
 * @module
 */

import type { Language, LocalizedText } from "./i18n.ts";

export const TERMS = {
  character: { en: ["character", "characters"], pt: ["caractere", "caracteres"] },
  code: { en: ["code", "codes"], pt: ["código", "códigos"] },
  concept: { en: ["concept", "concepts"], pt: ["conceito", "conceitos"] },
  conflict: { en: ["conflict", "conflicts"], pt: ["conflito", "conflitos"] },
  correction: { en: ["correction", "corrections"], pt: ["correção", "correções"] },
  error: { en: ["error", "errors"], pt: ["erro", "erros"] },
  excerpt: { en: ["excerpt", "excerpts"], pt: ["trecho", "trechos"] },
  field: { en: ["field", "fields"], pt: ["campo", "campos"] },
  file: { en: ["file", "files"], pt: ["arquivo", "arquivos"] },
  hit: { en: ["hit", "hits"], pt: ["ocorrência", "ocorrências"] },
  info: { en: ["note", "notes"], pt: ["nota", "notas"] },
  link: { en: ["link", "links"], pt: ["ligação", "ligações"] },
  location: { en: ["place", "places"], pt: ["lugar", "lugares"] },
  mergedValue: {
    en: ["value in an existing block", "values in existing blocks"],
    pt: ["valor em um bloco existente", "valores em blocos existentes"],
  },
  newConcept: { en: ["new concept", "new concepts"], pt: ["conceito novo", "conceitos novos"] },
  pendingField: { en: ["pending field", "pending fields"], pt: ["campo pendente", "campos pendentes"] },
  project: { en: ["project", "projects"], pt: ["projeto", "projetos"] },
  quotation: { en: ["quotation", "quotations"], pt: ["citação", "citações"] },
  reference: { en: ["reference", "references"], pt: ["referência", "referências"] },
  source: { en: ["source", "sources"], pt: ["fonte", "fontes"] },
  transcript: { en: ["transcript", "transcripts"], pt: ["transcrição", "transcrições"] },
  uncodedItem: { en: ["uncoded item", "uncoded items"], pt: ["item sem código", "itens sem código"] },
  uncodedPassage: {
    en: ["uncoded passage", "uncoded passages"],
    pt: ["passagem não codificada", "passagens não codificadas"],
  },
  use: { en: ["use", "uses"], pt: ["uso", "usos"] },
  warning: { en: ["warning", "warnings"], pt: ["aviso", "avisos"] },
} satisfies Record<string, LocalizedText<[singular: string, plural: string]>>;

export type Term = keyof typeof TERMS;

/** Returns the singular or the plural of `term`, as `count` requires. */
export function inflectTerm(count: number, term: Term, language: Language): string {
  return TERMS[term][language][count === 1 ? 0 : 1];
}

/** Formats `count` with `term`, as in "1 excerpt". */
export function formatCount(count: number, term: Term): LocalizedText {
  return {
    en: `${count} ${inflectTerm(count, term, "en")}`,
    pt: `${count} ${inflectTerm(count, term, "pt")}`,
  };
}
