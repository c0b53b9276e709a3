import type { Chapter } from "../entry.ts";
import { BASE } from "../example.ts";
import { formatConcept, formatItem, formatSource } from "../notation.ts";

export const VALUES: Chapter = {
  title: { en: "Values", pt: "Valores" },
  entries: {
    E004: {
      title: { en: "A code without a concept", pt: "Código sem conceito" },
      explanation: {
        en:
          "A misspelt code splits the evidence for one idea in two. Correct it, or, if the idea is new, define it in the ontology.",
        pt:
          "Um código com erro de digitação divide em duas as evidências de uma ideia. Corrija-o ou, se a ideia for nova, defina-a na ontologia.",
      },
      example: { notes: formatItem("-code: Turst", "+code: Trust"), trust: BASE.trust },
    },
    W031: {
      title: { en: "A code repeated in one item", pt: "Código repetido em um item" },
      explanation: {
        en:
          "Writing a code twice adds nothing and can inflate its frequency. You may have meant another code.",
        pt:
          "Escrever um código duas vezes não acrescenta nada e pode inflar sua frequência. Talvez você quisesse outro código.",
      },
      example: { notes: formatItem("-code: Trust, Care, trust", "+code: Trust, Care") },
    },
    E033: {
      title: { en: "A character that names cannot hold", pt: "Caractere que não cabe em um nome" },
      explanation: {
        en:
          "Codes, topics and concepts in chains consist of letters, digits, `_` and `-`. Only the plain comma and line breaks separate codes. `check --fix` replaces the commas of other scripts and removes invisible marks.",
        pt:
          "Códigos, tópicos e conceitos em cadeias são feitos de letras, dígitos, `_` e `-`. Só a vírgula comum e quebras de linha separam códigos. `check --fix` troca as vírgulas de outras escritas e remove marcas invisíveis.",
      },
      example: { notes: formatItem("-code: Trust/Care", "+code: Trust, Care") },
    },
    E032: {
      title: { en: "A topic with a space", pt: "Tópico com espaço" },
      explanation: {
        en:
          "A topic is one word, so that all its concepts end up in the same group. Join the words with `_`.",
        pt:
          "Um tópico é uma só palavra, para que todos os seus conceitos fiquem no mesmo grupo. Una as palavras com `_`.",
      },
      example: { trust: formatConcept("Trust", "-topic: Social life", "+topic: Social_life") },
    },
    E027: {
      title: { en: "A label that is not on the list", pt: "Rótulo que não está na lista" },
      explanation: {
        en:
          "An `ENUMERATED` field sorts blocks into fixed groups. Any other spelling, even another case, would start a new group.",
        pt:
          "Um campo `ENUMERATED` separa os blocos em grupos fixos. Qualquer outra grafia, até nas maiúsculas, criaria um novo grupo.",
      },
      example: { area: BASE.area, source: formatSource("@ana", "-area: City", "+area: Town") },
    },
    E029: {
      title: { en: "A level that does not exist", pt: "Nível que não existe" },
      explanation: {
        en: "An `ORDERED` field takes one of the numbers in its `VALUES`.",
        pt: "Um campo `ORDERED` aceita um dos números listados em `VALUES`.",
      },
      example: { tone: BASE.tone, notes: formatItem("-tone: 3", "+tone: 2") },
    },
    E088: {
      title: { en: "A level written as its label", pt: "Nível escrito como rótulo" },
      explanation: {
        en:
          "An `ORDERED` value is written as its number, so that it sorts and compares. `synesis check --fix` makes the change.",
        pt:
          "Um valor `ORDERED` é escrito como número, para que possa ser ordenado e comparado. `synesis check --fix` faz a troca.",
      },
      example: { tone: BASE.tone, notes: formatItem("-tone: Warm", "+tone: 2") },
    },
    E028: {
      title: { en: "A scale value that is not a number", pt: "Valor de escala que não é número" },
      explanation: {
        en:
          "A `SCALE` holds just a number, with a point and not a comma before any decimals. Put remarks in a memo.",
        pt:
          "Um campo `SCALE` contém só um número, com ponto, e não vírgula, antes dos decimais. Deixe as observações para um memo.",
      },
      example: { effort: BASE.effort, notes: formatItem("-effort: high", "+effort: 4") },
    },
    E026: {
      title: { en: "A fraction on a scale of whole numbers", pt: "Fração em escala de números inteiros" },
      explanation: {
        en:
          "The scale has no steps in between. Choose one, or allow fractions with a point in the bounds: `FORMAT [1.0..5.0]`.",
        pt:
          "A escala não tem passos intermediários. Escolha um, ou permita frações com um ponto nos limites: `FORMAT [1.0..5.0]`.",
      },
      example: { effort: BASE.effort, notes: formatItem("-effort: 3.5", "+effort: 4") },
    },
    E030: {
      title: { en: "A number outside the scale", pt: "Número fora da escala" },
      explanation: {
        en: "A value beyond the bounds of `FORMAT` would distort every average made from the field.",
        pt: "Um valor além dos limites de `FORMAT` distorceria qualquer média calculada com o campo.",
      },
      example: { effort: BASE.effort, notes: formatItem("-effort: 44", "+effort: 4") },
    },
    X009: {
      title: { en: "A date that does not exist", pt: "Data que não existe" },
      explanation: {
        en:
          "The value has the form year-month-day, but no such day is in the calendar. The month and the day may be swapped.",
        pt:
          "O valor tem a forma ano-mês-dia, mas esse dia não existe no calendário. O mês e o dia podem estar trocados.",
      },
      example: { source: formatSource("@ana", "-visited: 2024-25-03", "+visited: 2024-03-25") },
    },
  },
};
