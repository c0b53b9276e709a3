import type { Chapter } from "../entry.ts";
import { BASE, type Example } from "../example.ts";
import { formatConcept, formatField, formatItem } from "../notation.ts";

/**
 * Returns an example whose item has `invalidChain` in the invalid version and a minimal chain in the valid
 * one.
 */
const createChainExample = (invalidChain: string): Example => ({
  chain: BASE.chain,
  notes: formatItem(`-chain: ${invalidChain}`, "+chain: Care -> RAISES -> Trust"),
});

export const CHAINS: Chapter = {
  title: { en: "Chains", pt: "Cadeias" },
  entries: {
    E013: {
      title: { en: "A chain with no arrow", pt: "Cadeia sem seta" },
      explanation: {
        en:
          "A chain links at least two concepts. Its arrow is typed as `->`, which word processors like to turn into `→`.",
        pt:
          "Uma cadeia liga pelo menos dois conceitos. A seta é digitada como `->`, que os editores de texto costumam trocar por `→`.",
      },
      example: createChainExample("Care"),
    },
    E015: {
      title: { en: "A space inside a chain's element", pt: "Espaço dentro de um elemento da cadeia" },
      explanation: {
        en:
          "Each concept and relation is one word. Either an arrow is missing, or the words need a `_` between them.",
        pt:
          "Cada conceito e cada relação é uma só palavra. Ou falta uma seta, ou as palavras precisam de `_` entre elas.",
      },
      example: {
        notes: formatItem("-chain: Mutual Aid -> RAISES -> Trust", "+chain: Mutual_Aid -> RAISES -> Trust"),
        newConcepts: formatConcept("Mutual_Aid"),
      },
    },
    E009: {
      title: { en: "A chain without its relations", pt: "Cadeia sem as relações" },
      explanation: {
        en: "The field has `RELATIONS`, so each step must say how one concept bears on the next.",
        pt: "O campo tem `RELATIONS`, então cada passo precisa dizer como um conceito age sobre o seguinte.",
      },
      example: createChainExample("Care -> Trust"),
    },
    E010: {
      title: { en: "A relation that is not declared", pt: "Relação não declarada" },
      explanation: {
        en:
          "A fixed set of relations keeps the chains comparable. Use one of them, in the same case, or add yours to `RELATIONS`.",
        pt:
          "Um conjunto fixo de relações mantém as cadeias comparáveis. Use uma delas, com as mesmas maiúsculas, ou acrescente a sua em `RELATIONS`.",
      },
      example: createChainExample("Care -> BOOSTS -> Trust"),
    },
    E011: {
      title: { en: "A chain that does not end in a concept", pt: "Cadeia que não termina em conceito" },
      explanation: {
        en:
          "Concepts and relations take turns, with a concept at each end. One element is missing or left over.",
        pt: "Conceitos e relações se alternam, com um conceito em cada ponta. Falta ou sobra um elemento.",
      },
      example: createChainExample("Care -> RAISES -> Trust -> RAISES"),
    },
    E014: {
      title: { en: "A relation in the place of a concept", pt: "Relação no lugar de um conceito" },
      explanation: {
        en:
          "The relation would show up in the graph as if it were a concept. The elements are probably out of order.",
        pt:
          "A relação apareceria no grafo como se fosse um conceito. É provável que os elementos estejam fora de ordem.",
      },
      example: createChainExample("Care -> RAISES -> RAISES"),
    },
    E008: {
      title: { en: "A relation in a plain chain", pt: "Relação em cadeia simples" },
      explanation: {
        en:
          "The field has no `RELATIONS`, so every element counts as a concept. Leave the relation out, or declare it in the template.",
        pt:
          "O campo não tem `RELATIONS`, então todo elemento conta como conceito. Retire a relação ou declare-a no template.",
      },
      example: {
        chain: formatField("chain TYPE CHAIN", "ARITY >= 2"),
        notes: formatItem("-chain: Care -> RAISES -> Trust", "+chain: Care -> Trust"),
      },
    },
    E007: {
      title: {
        en: "Too many or too few concepts in a chain",
        pt: "Conceitos demais ou de menos em uma cadeia",
      },
      explanation: {
        en:
          "`ARITY` says how many concepts a chain of this field links; relations do not count. A long chain can be written as several short ones.",
        pt:
          "`ARITY` diz quantos conceitos uma cadeia deste campo liga; as relações não contam. Uma cadeia longa pode ser escrita como várias curtas.",
      },
      example: {
        chain: formatField("chain TYPE CHAIN", "ARITY = 2"),
        notes: formatItem("-chain: Care -> Trust -> Care", "+chain: Care -> Trust", "+chain: Trust -> Care"),
      },
    },
  },
};
