import type { Chapter } from "../entry.ts";
import type { Example } from "../example.ts";
import { formatField, formatRelations, formatValues, markInvalid, markValid } from "../notation.ts";

const createArityExample = (invalidArity: string): Example => ({
  chain: formatField("chain TYPE CHAIN", `-ARITY ${invalidArity}`, "+ARITY >= 2"),
});

export const DEFINITIONS: Chapter = {
  title: { en: "Field definitions", pt: "Definições de campos" },
  entries: {
    E047: {
      title: { en: "A chain field without `ARITY`", pt: "Campo de cadeia sem `ARITY`" },
      explanation: {
        en: "`ARITY` says how many concepts a chain links. `ARITY >= 2` allows any length.",
        pt: "`ARITY` diz quantos conceitos uma cadeia liga. `ARITY >= 2` permite qualquer comprimento.",
      },
      example: { chain: formatField("chain TYPE CHAIN", "+ARITY >= 2") },
    },
    E048: {
      title: { en: "Fewer relations than `ARITY` calls for", pt: "Menos relações do que `ARITY` pede" },
      explanation: {
        en:
          "A field whose shortest chain has several steps must declare at least as many relations. Lower the arity, or add relations.",
        pt:
          "Um campo cuja menor cadeia tem vários passos precisa declarar pelo menos o mesmo número de relações. Reduza a aridade ou acrescente relações.",
      },
      example: {
        chain: formatField(
          "chain TYPE CHAIN",
          "-ARITY >= 3",
          "+ARITY >= 2",
          formatRelations("RAISES: makes stronger"),
        ),
      },
    },
    E053: {
      title: { en: "`ARITY` without a known comparison", pt: "`ARITY` sem comparação conhecida" },
      explanation: {
        en:
          "The number could be a minimum, a maximum or an exact length. Say which with `>=`, `<=`, `=`, `>` or `<`.",
        pt:
          "O número pode ser um mínimo, um máximo ou um comprimento exato. Indique qual com `>=`, `<=`, `=`, `>` ou `<`.",
      },
      example: createArityExample("=> 2"),
    },
    E060: {
      title: { en: "`ARITY` without a whole number", pt: "`ARITY` sem número inteiro" },
      explanation: {
        en: "`ARITY` counts concepts, so it takes digits only.",
        pt: "`ARITY` conta conceitos, por isso só aceita dígitos.",
      },
      example: createArityExample(">= 2.5"),
    },
    E049: {
      title: { en: "An ordered field without `VALUES`", pt: "Campo ordenado sem `VALUES`" },
      explanation: {
        en: "Coders need to know which levels exist and what each one means.",
        pt: "Quem codifica precisa saber quais níveis existem e o que cada um significa.",
      },
      example: {
        tone: formatField(
          "tone TYPE ORDERED",
          markValid(formatValues("[1] Cold: distant", "[2] Warm: friendly")),
        ),
      },
    },
    E050: {
      title: { en: "An enumerated field without `VALUES`", pt: "Campo enumerado sem `VALUES`" },
      explanation: {
        en: "With no labels to choose from, no value can be right. For free text use the type `TEXT`.",
        pt: "Sem rótulos para escolher, nenhum valor pode estar certo. Para texto livre, use o tipo `TEXT`.",
      },
      example: {
        area: formatField(
          "area TYPE ENUMERATED",
          "SCOPE SOURCE",
          markValid(formatValues("Town: built up", "Country: open land")),
        ),
      },
    },
    E059: {
      title: { en: "A label listed twice", pt: "Rótulo listado duas vezes" },
      explanation: {
        en: "Labels that differ at most in case would be mixed up by coders and split one group in two.",
        pt:
          "Rótulos que diferem no máximo em maiúsculas seriam confundidos na codificação e dividiriam um grupo em dois.",
      },
      example: {
        area: formatField(
          "area TYPE ENUMERATED",
          "SCOPE SOURCE",
          formatValues("Town: built up", "-town: a small city", "+Village: a few streets"),
        ),
      },
    },
    E087: {
      title: { en: "Numbers on enumerated labels", pt: "Números em rótulos enumerados" },
      explanation: {
        en:
          "The labels of an `ENUMERATED` field have no order. Remove the numbers, or make the field `ORDERED`.",
        pt:
          "Os rótulos de um campo `ENUMERATED` não têm ordem. Retire os números ou torne o campo `ORDERED`.",
      },
      example: {
        area: formatField(
          "area TYPE ENUMERATED",
          "SCOPE SOURCE",
          formatValues("-[1] Town: built up", "+Town: built up"),
        ),
      },
    },
    X005: {
      title: { en: "A level without a number", pt: "Nível sem número" },
      explanation: {
        en:
          "The value of an `ORDERED` field is the number of a level, so a level without one could never be chosen.",
        pt:
          "O valor de um campo `ORDERED` é o número de um nível; um nível sem número nunca poderia ser escolhido.",
      },
      example: {
        tone: formatField(
          "tone TYPE ORDERED",
          formatValues("[1] Cold: distant", "-Warm: friendly", "+[2] Warm: friendly"),
        ),
      },
    },
    E051: {
      title: { en: "A scale without `FORMAT`", pt: "Escala sem `FORMAT`" },
      explanation: {
        en: "A 4 means little until the reader knows whether the scale ends at 5 or at 100.",
        pt: "Um 4 diz pouco enquanto não se sabe se a escala termina em 5 ou em 100.",
      },
      example: { effort: formatField("effort TYPE SCALE", "+FORMAT [1..5]") },
    },
    E052: {
      title: { en: "A `FORMAT` that is not a range", pt: "`FORMAT` que não é um intervalo" },
      explanation: {
        en: "The bounds stand in square brackets, with two points between them.",
        pt: "Os limites ficam entre colchetes, separados por dois pontos finais.",
      },
      example: { effort: formatField("effort TYPE SCALE", "-FORMAT [1-5]", "+FORMAT [1..5]") },
    },
    E054: {
      title: { en: "`FORMAT` on a field that is not a scale", pt: "`FORMAT` em campo que não é escala" },
      explanation: {
        en: "Only a `SCALE` has bounds; here they would check nothing. Change the type, or remove the line.",
        pt:
          "Só um campo `SCALE` tem limites; aqui eles não verificariam nada. Mude o tipo ou remova a linha.",
      },
      example: { memo: formatField("memo TYPE MEMO", "-FORMAT [1..5]") },
    },
    E055: {
      title: { en: "`ARITY` on a field that is not a chain", pt: "`ARITY` em campo que não é cadeia" },
      explanation: {
        en: "`ARITY` counts the concepts of a `CHAIN`. It does not limit the number of codes or values.",
        pt: "`ARITY` conta os conceitos de um campo `CHAIN`. Não limita o número de códigos ou de valores.",
      },
      example: { code: formatField("code TYPE CODE", "-ARITY >= 2") },
    },
    E056: {
      title: {
        en: "`RELATIONS` on a field that is not a chain",
        pt: "`RELATIONS` em campo que não é cadeia",
      },
      explanation: {
        en: "Relations stand between the concepts of a `CHAIN`, and no other type has a place for them.",
        pt:
          "As relações ficam entre os conceitos de um campo `CHAIN`, e nenhum outro tipo tem lugar para elas.",
      },
      example: {
        code: formatField("code TYPE CODE", markInvalid(formatRelations("RAISES: makes stronger"))),
      },
    },
    E086: {
      title: { en: "`VALUES` on a type that has no list", pt: "`VALUES` em tipo que não tem lista" },
      explanation: {
        en:
          "Only `ENUMERATED` and `ORDERED` fields are checked against a list. Change the type, or move the advice to `GUIDELINES`.",
        pt:
          "Só campos `ENUMERATED` e `ORDERED` são conferidos com uma lista. Mude o tipo ou passe a orientação para `GUIDELINES`.",
      },
      example: {
        topic: formatField(
          "topic TYPE TOPIC",
          "SCOPE ONTOLOGY",
          markInvalid(formatValues("Community: life together")),
        ),
      },
    },
  },
};
