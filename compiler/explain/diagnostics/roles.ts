import type { Chapter } from "../entry.ts";
import type { Example } from "../example.ts";
import { formatClauses, formatField, joinExampleLines, markInvalid, markValid } from "../notation.ts";
import { createRoleExample, formatConceptField } from "../roles.ts";

const createDescriptionExample = (...roles: string[]): Example => ({
  description: formatConceptField("description TYPE TEXT", ...roles),
});

export const ROLES: Chapter = {
  title: { en: "Roles in the template", pt: "Papéis no template" },
  entries: {
    E104: {
      title: { en: "A role that does not exist", pt: "Papel que não existe" },
      explanation: {
        en:
          "The roles are `USE` and the kinds of `LABEL`, `NOTE` and `HIERARCHY`. Other links between concepts are written as chains in items.",
        pt:
          "Os papéis são `USE` e as variantes de `LABEL`, `NOTE` e `HIERARCHY`. Outras ligações entre conceitos são escritas como cadeias nos itens.",
      },
      example: createDescriptionExample("-ROLE MEANING", "+ROLE NOTE DEFINITION"),
    },
    E105: {
      title: { en: "A reserved role", pt: "Papel reservado" },
      explanation: {
        en: "The `DIVISION` roles are set aside for a later version of the language and have no effect yet.",
        pt:
          "Os papéis `DIVISION` estão reservados para uma versão futura da linguagem e ainda não têm efeito.",
      },
      example: createDescriptionExample("-ROLE DIVISION EXCLUSIVE"),
    },
    E106: {
      title: { en: "Half of a role", pt: "Papel incompleto" },
      explanation: {
        en: "`LABEL`, `NOTE` and `HIERARCHY` are families of roles. A second word says which one you mean.",
        pt:
          "`LABEL`, `NOTE` e `HIERARCHY` são famílias de papéis. Uma segunda palavra diz qual deles você quer.",
      },
      example: createDescriptionExample("-ROLE NOTE", "+ROLE NOTE DEFINITION"),
    },
    E107: {
      title: { en: "A role on the wrong type", pt: "Papel no tipo errado" },
      explanation: {
        en: "Labels and notes are `TEXT`. `HIERARCHY` and `USE` name other concepts, so they are `CODE`.",
        pt: "Rótulos e notas são `TEXT`. `HIERARCHY` e `USE` nomeiam outros conceitos, por isso são `CODE`.",
      },
      example: createDescriptionExample("-ROLE HIERARCHY KIND", "+ROLE NOTE DEFINITION"),
    },
    E108: {
      title: { en: "A role outside the ontology", pt: "Papel fora da ontologia" },
      explanation: {
        en: "A role says something about a concept, so its field needs `SCOPE ONTOLOGY`.",
        pt: "Um papel diz algo sobre um conceito, por isso seu campo precisa de `SCOPE ONTOLOGY`.",
      },
      example: { code: formatField("code TYPE CODE", "SCOPE ITEM", "-ROLE HIERARCHY KIND") },
    },
    E109: {
      title: { en: "Two roles on one field", pt: "Dois papéis em um campo" },
      explanation: {
        en: "Only the first counts. Define another field for the second.",
        pt: "Só o primeiro vale. Defina outro campo para o segundo.",
      },
      example: createDescriptionExample("ROLE NOTE DEFINITION", "-ROLE NOTE USAGE"),
    },
    E110: {
      title: {
        en: "Two fields for a role that allows one",
        pt: "Dois campos para um papel que só admite um",
      },
      explanation: {
        en:
          "A concept has one preferred term, one definition and one replacement, so a template has at most one field for each.",
        pt:
          "Um conceito tem um só termo preferido, uma só definição e um só substituto; o template tem no máximo um campo para cada.",
      },
      example: {
        ...createRoleExample("term"),
        ...createDescriptionExample("-ROLE LABEL PREFERRED", "+ROLE NOTE DEFINITION"),
      },
    },
    E111: {
      title: { en: "A required hierarchy field", pt: "Campo de hierarquia obrigatório" },
      explanation: {
        en: "The concepts at the top have no parent, so they could never meet the requirement.",
        pt: "Os conceitos do topo não têm pai, então nunca poderiam cumprir a exigência.",
      },
      example: {
        ...createRoleExample("kind_of"),
        conceptClauses: formatClauses(
          "ONTOLOGY",
          "OPTIONAL description, topic",
          "-REQUIRED kind_of",
          "+OPTIONAL kind_of",
        ),
      },
    },
    E112: {
      title: { en: "A field name that exports use", pt: "Nome de campo usado pelas exportações" },
      explanation: {
        en:
          "Exports give each concept a `concept`, `location`, `frequency`, `source_count` and `parent_chains`, and put its `NOTE DEFINITION` in `description`. A field of the same name would collide with those. In a template without roles this is a warning, but Python Synesis 0.19 rejects it.",
        pt:
          "As exportações dão a cada conceito `concept`, `location`, `frequency`, `source_count` e `parent_chains`, e põem sua `NOTE DEFINITION` em `description`. Um campo de mesmo nome colidiria com esses. Em um template sem papéis, isto é um aviso, mas o Synesis 0.19 em Python o rejeita.",
      },
      example: {
        conceptClauses: formatClauses(
          "ONTOLOGY",
          "OPTIONAL description, topic",
          "-OPTIONAL location",
          "+OPTIONAL setting",
        ),
        newFields: joinExampleLines(
          markInvalid(formatConceptField("location TYPE TEXT", "ROLE NOTE USAGE")),
          markValid(formatConceptField("setting TYPE TEXT", "ROLE NOTE USAGE")),
        ),
      },
    },
  },
};
