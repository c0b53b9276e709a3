/** The manual's page on each field type. */

import type { LocalizedText } from "../base/i18n.ts";
import type { FieldType } from "../syntax/keywords.ts";
import { BASE, type Example } from "./example.ts";
import { formatBlock, formatConcept, formatItem, formatSource } from "./notation.ts";

export interface TypeEntry {
  /** One line, for lists and completion. */
  summary: LocalizedText;
  purpose: LocalizedText;
  example: Example;
}

export const TYPE_ENTRIES: Record<FieldType, TypeEntry> = {
  QUOTATION: {
    summary: { en: "The source's own words", pt: "As palavras da própria fonte" },
    purpose: {
      en:
        "The evidence for an item, kept as you type it. A long quotation goes on in lines that are indented deeper than the field's name.",
      pt:
        "A evidência de um item, mantida como você a digita. Uma citação longa continua em linhas mais recuadas que o nome do campo.",
    },
    example: {
      quote: BASE.quote,
      notes: formatBlock(
        "ITEM",
        "@ana",
        "quote: We share the tools,",
        "-and nobody keeps count.",
        "+    and nobody keeps count.",
      ),
    },
  },
  MEMO: {
    summary: { en: "Your own reflection", pt: "Sua própria reflexão" },
    purpose: {
      en:
        "What you make of a passage or a concept, kept apart from what the source says. Bundle a memo with a chain to have every claim justified. With nothing to say, leave the field out.",
      pt:
        "O que você pensa de um trecho ou conceito, separado do que a fonte diz. Ponha o memo em um `BUNDLE` com a cadeia para que toda afirmação seja justificada. Se não houver o que dizer, omita o campo.",
    },
    example: { memo: BASE.memo, notes: formatItem("-memo:", "+memo: Lending is how trust is shown here.") },
  },
  CODE: {
    summary: { en: "A list of concepts", pt: "Uma lista de conceitos" },
    purpose: {
      en:
        "Says what a passage is about. Commas or line breaks separate the codes, and each names an `ONTOLOGY` block, in any case. A name has no spaces: join its words with `_`.",
      pt:
        "Diz do que um trecho trata. Vírgulas ou quebras de linha separam os códigos, e cada um nomeia um bloco `ONTOLOGY`, sem distinguir maiúsculas. Um nome não tem espaços: una as palavras com `_`.",
    },
    example: { code: BASE.code, notes: formatItem("-code: Trust; Care", "+code: Trust, Care") },
  },
  CHAIN: {
    summary: { en: "Concepts linked by arrows", pt: "Conceitos ligados por setas" },
    purpose: {
      en:
        "Says how concepts bear on each other; all the chains together make the concept graph. With `RELATIONS`, concepts and relations take turns. Without, a chain holds only concepts. `ARITY` bounds the number of concepts.",
      pt:
        "Diz como os conceitos agem uns sobre os outros; juntas, as cadeias formam o grafo de conceitos. Com `RELATIONS`, conceitos e relações se alternam. Sem elas, a cadeia só tem conceitos. `ARITY` limita o número de conceitos.",
    },
    example: {
      chain: BASE.chain,
      notes: formatItem("-chain: Care -> Trust", "+chain: Care -> RAISES -> Trust"),
    },
  },
  TEXT: {
    summary: { en: "Any other text", pt: "Qualquer outro texto" },
    purpose: {
      en:
        "Free text that is neither a quotation nor a memo: a definition, a place, an identifier. It is kept as you type it, so `007` stays `007`.",
      pt:
        "Texto livre que não é citação nem memo: uma definição, um lugar, um identificador. É mantido como você o digita; `007` continua `007`.",
    },
    example: {
      description: BASE.description,
      trust: formatConcept("Trust", "-description Relying on others.", "+description: Relying on others."),
    },
  },
  DATE: {
    summary: { en: "A date", pt: "Uma data" },
    purpose: {
      en:
        "When something happened, in any form, such as `spring 2024`. Year-month-day sorts well and is checked against the calendar.",
      pt:
        "Quando algo aconteceu, em qualquer forma, como `outono de 2024`. A forma ano-mês-dia é fácil de ordenar e é conferida com o calendário.",
    },
    example: {
      visited: BASE.visited,
      source: formatSource("@ana", "-visited: 2024-02-30", "+visited: 2024-02-29"),
    },
  },
  SCALE: {
    summary: { en: "A number within bounds", pt: "Um número dentro de limites" },
    purpose: {
      en:
        "A rating or a measure. `FORMAT [1..5]` takes whole numbers from 1 to 5; with a point in a bound, as in `FORMAT [0.0..1.0]`, fractions are allowed.",
      pt:
        "Uma nota ou medida. `FORMAT [1..5]` aceita números inteiros de 1 a 5; com um ponto em um limite, como em `FORMAT [0.0..1.0]`, aceita frações.",
    },
    example: { effort: BASE.effort, notes: formatItem("-effort: 7", "+effort: 5") },
  },
  ENUMERATED: {
    summary: { en: "One label from a list", pt: "Um rótulo de uma lista" },
    purpose: {
      en:
        "Sorts sources, items or concepts into groups that have no order, to compare them. The value is one label from `VALUES`, in the same case.",
      pt:
        "Separa fontes, itens ou conceitos em grupos sem ordem, para compará-los. O valor é um rótulo de `VALUES`, com as mesmas maiúsculas.",
    },
    example: { area: BASE.area, source: formatSource("@ana", "-area: City", "+area: Town") },
  },
  ORDERED: {
    summary: { en: "One of several numbered levels", pt: "Um de vários níveis numerados" },
    purpose: {
      en:
        "Ranks something on named levels. `VALUES` gives each level a number and a label; you write the number.",
      pt:
        "Classifica algo em níveis com nome. `VALUES` dá a cada nível um número e um rótulo; você escreve o número.",
    },
    example: { tone: BASE.tone, notes: formatItem("-tone: Warm", "+tone: 2") },
  },
  TOPIC: {
    summary: { en: "One word that groups concepts", pt: "Uma palavra que agrupa conceitos" },
    purpose: {
      en:
        "Gathers concepts under headings that you make up as you go. Concepts with the same word, in the same case, form a group.",
      pt:
        "Reúne conceitos sob títulos que você cria ao longo do trabalho. Conceitos com a mesma palavra, nas mesmas maiúsculas, formam um grupo.",
    },
    example: {
      topic: BASE.topic,
      trust: formatConcept("Trust", "-topic: Social life", "+topic: Social_life"),
    },
  },
};
