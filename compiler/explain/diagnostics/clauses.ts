import type { Chapter } from "../entry.ts";
import { BASE } from "../example.ts";
import { formatClauses, formatField, joinExampleLines, markInvalid, markValid } from "../notation.ts";

export const CLAUSES: Chapter = {
  title: { en: "The template's requirements", pt: "Os requisitos do template" },
  entries: {
    E039: {
      title: { en: "A listed field is not defined", pt: "Campo listado sem definição" },
      explanation: {
        en: "Every name in a `FIELDS` block needs a `FIELD` block that gives its type.",
        pt: "Todo nome em um bloco `FIELDS` precisa de um bloco `FIELD` que dê o seu tipo.",
      },
      example: {
        sourceClauses: formatClauses("SOURCE", "OPTIONAL area, visited, job"),
        newFields: markValid(formatField("job TYPE TEXT", "SCOPE SOURCE")),
      },
    },
    E042: {
      title: { en: "A defined field is not listed", pt: "Campo definido mas não listado" },
      explanation: {
        en: "The field works as an optional one, but the template does not say whether you meant that.",
        pt: "O campo funciona como opcional, mas o template não diz se era essa a intenção.",
      },
      example: {
        sourceClauses: formatClauses("SOURCE", "-OPTIONAL area", "+OPTIONAL area, visited"),
        visited: BASE.visited,
      },
    },
    E006: {
      title: { en: "A field listed under another scope", pt: "Campo listado em outro escopo" },
      explanation: {
        en:
          "The `FIELDS` block and the field's `SCOPE` disagree about where it is written. A field with no `SCOPE` line belongs to items.",
        pt:
          "O bloco `FIELDS` e o `SCOPE` do campo discordam sobre onde ele é escrito. Um campo sem a linha `SCOPE` pertence aos itens.",
      },
      example: {
        sourceClauses: BASE.sourceClauses,
        visited: formatField("visited TYPE DATE", "-SCOPE ITEM", "+SCOPE SOURCE"),
      },
    },
    E005: {
      title: { en: "Concepts, but no fields for them", pt: "Há conceitos, mas não há campos para eles" },
      explanation: {
        en: "The project has an ontology, and the template does not say what to record about a concept.",
        pt: "O projeto tem uma ontologia, e o template não diz o que registrar sobre um conceito.",
      },
      example: {
        conceptClauses: markValid(formatClauses("ONTOLOGY", "OPTIONAL description")),
        description: markValid(BASE.description),
        topic: "",
        trust: BASE.trust,
      },
    },
    E018: {
      title: { en: "A bundle of one field", pt: "Conjunto de um só campo" },
      explanation: {
        en:
          "A bundle ties fields to each other, so it needs at least two. Add the partner, or drop the word `BUNDLE`.",
        pt:
          "Um conjunto une campos entre si, por isso precisa de pelo menos dois. Acrescente o par ou retire a palavra `BUNDLE`.",
      },
      example: {
        sourceClauses: formatClauses(
          "SOURCE",
          "OPTIONAL area",
          "-OPTIONAL BUNDLE visited",
          "+OPTIONAL visited",
        ),
      },
    },
    E057: {
      title: { en: "Two `FIELDS` blocks for one scope", pt: "Dois blocos `FIELDS` para o mesmo escopo" },
      explanation: {
        en: "Both apply, but someone who reads the first may never see the second.",
        pt: "Os dois valem, mas quem lê o primeiro pode nunca ver o segundo.",
      },
      example: {
        sourceClauses: joinExampleLines(
          formatClauses("SOURCE", "OPTIONAL area", "+OPTIONAL visited"),
          markInvalid(formatClauses("SOURCE", "OPTIONAL visited")),
        ),
      },
    },
    E069: {
      title: { en: "A field defined twice", pt: "Campo definido duas vezes" },
      explanation: {
        en:
          "A name stands for one field in the whole template, whatever the scope. The later definition is ignored, so rename or remove it.",
        pt:
          "Um nome designa um só campo em todo o template, seja qual for o escopo. A segunda definição é ignorada; renomeie-a ou remova-a.",
      },
      example: {
        memo: joinExampleLines(BASE.memo, markInvalid(formatField("memo TYPE TEXT", "SCOPE SOURCE"))),
      },
    },
    X012: {
      title: { en: "Something declared twice", pt: "Algo declarado duas vezes" },
      explanation: {
        en:
          "Of two `TEMPLATE` lines, properties, relations, level numbers or BibTeX entries with one key, only one takes effect, and it may not be the one that you edit. Two BibTeX fields of one name are joined.",
        pt:
          "De duas linhas `TEMPLATE`, propriedades, relações, números de nível ou entradas BibTeX com a mesma chave, só uma tem efeito, e pode não ser a que você edita. Dois campos BibTeX de mesmo nome são unidos.",
      },
      example: { effort: formatField("effort TYPE SCALE", "-FORMAT [0..10]", "FORMAT [1..5]") },
    },
  },
};
