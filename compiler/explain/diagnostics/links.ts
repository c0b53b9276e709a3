import type { Chapter } from "../entry.ts";
import { BASE, type Example } from "../example.ts";
import {
  formatBlock,
  formatClauses,
  formatField,
  formatSource,
  indentExample,
  joinExampleLines,
  markInvalid,
  markValid,
  QUOTE,
} from "../notation.ts";

/** Returns an example with a source field `person` that has `properties`. */
const createPersonExample = (...properties: string[]): Example => ({
  sourceClauses: formatClauses("SOURCE", "OPTIONAL area, visited, person"),
  newFields: formatField("person TYPE TEXT", "SCOPE SOURCE", ...properties),
});

const DIARIES_PROJECT = formatBlock("PROJECT", "diaries", 'TEMPLATE "diaries.synt"');

/** Returns the files of a second project, whose only field, `writer`, is given by `definition`. */
const createDiariesFiles = (definition: string) => ({
  "diaries/diaries.synp": DIARIES_PROJECT,
  "diaries/diaries.synt": joinExampleLines(formatClauses("SOURCE", "OPTIONAL writer"), definition),
});

const WRITER_REFERENCE_FIELD = formatField("writer TYPE TEXT", "SCOPE SOURCE", "REFERS TO person");

export const LINKS: Chapter = {
  title: { en: "Links between projects", pt: "Ligações entre projetos" },
  entries: {
    E077: {
      title: { en: "Two sources with one identifier", pt: "Duas fontes com o mesmo identificador" },
      explanation: {
        en: "A field with `IDENTIFIES` must single out one source, or a reference to it could mean either.",
        pt:
          "Um campo com `IDENTIFIES` precisa indicar uma única fonte, ou uma referência a ele poderia ser a qualquer das duas.",
      },
      example: {
        ...createPersonExample("IDENTIFIES person"),
        source: formatSource("@ana", "person: P01"),
        notes: joinExampleLines(
          formatSource("@ben", "-person: P01", "+person: P02"),
          formatBlock("ITEM", "@ben", QUOTE),
        ),
      },
    },
    E078: {
      title: { en: "A link outside a source field", pt: "Ligação fora de um campo de fonte" },
      explanation: {
        en: "Links join sources, so `IDENTIFIES` and `REFERS TO` need `SCOPE SOURCE`.",
        pt: "As ligações unem fontes, por isso `IDENTIFIES` e `REFERS TO` exigem `SCOPE SOURCE`.",
      },
      example: { memo: formatField("memo TYPE MEMO", "SCOPE ITEM", "-IDENTIFIES person") },
    },
    I080: {
      title: { en: "References that were not checked", pt: "Referências não verificadas" },
      explanation: {
        en:
          "Nothing is wrong: a project that is checked alone cannot see what it refers to. Give `synesis check --link` both projects.",
        pt:
          "Nada está errado: um projeto verificado sozinho não enxerga aquilo a que se refere. Passe os dois projetos a `synesis check --link`.",
      },
      example: {
        ...createPersonExample("REFERS TO person"),
        files: {
          "diaries/diaries.synp": markValid(DIARIES_PROJECT),
          "diaries/diaries.synt": markValid(
            joinExampleLines(
              formatClauses("SOURCE", "OPTIONAL writer"),
              formatField("writer TYPE TEXT", "SCOPE SOURCE", "IDENTIFIES person"),
            ),
          ),
        },
      },
    },
    E081: {
      title: { en: "Two projects identify one entity", pt: "Dois projetos identificam a mesma entidade" },
      explanation: {
        en: "One project holds the keys of an entity, and the others refer to them.",
        pt: "Um projeto guarda as chaves de uma entidade, e os outros se referem a elas.",
      },
      example: {
        ...createPersonExample("IDENTIFIES person"),
        files: createDiariesFiles(
          formatField("writer TYPE TEXT", "SCOPE SOURCE", "-IDENTIFIES person", "+REFERS TO person"),
        ),
      },
    },
    E082: {
      title: { en: "Linked fields of different types", pt: "Campos ligados de tipos diferentes" },
      explanation: {
        en: "Values can be matched only if both projects read them in the same way.",
        pt: "Os valores só podem ser comparados se os dois projetos os lerem da mesma forma.",
      },
      example: {
        ...createPersonExample("IDENTIFIES person"),
        files: createDiariesFiles(
          joinExampleLines(
            "-FIELD writer TYPE MEMO",
            "+FIELD writer TYPE TEXT",
            indentExample(joinExampleLines("SCOPE SOURCE", "REFERS TO person")),
            "END FIELD",
          ),
        ),
      },
    },
    W083: {
      title: { en: "A reference that matches nothing", pt: "Referência sem correspondente" },
      explanation: {
        en: "The source stays unlinked. Values must match exactly, capitals included.",
        pt: "A fonte fica sem ligação. Os valores precisam ser idênticos, inclusive nas maiúsculas.",
      },
      example: {
        ...createPersonExample("IDENTIFIES person"),
        source: formatSource("@ana", "person: P01"),
        files: {
          "diaries/diaries.synp": formatBlock(
            "PROJECT",
            "diaries",
            'TEMPLATE "diaries.synt"',
            'INCLUDE ANNOTATIONS "diaries.syn"',
          ),
          "diaries/diaries.synt": joinExampleLines(
            formatClauses("SOURCE", "OPTIONAL writer"),
            WRITER_REFERENCE_FIELD,
            formatClauses("ITEM", "REQUIRED quote"),
            BASE.quote,
          ),
          "diaries/diaries.syn": joinExampleLines(
            formatSource("@diary", "-writer: p01", "+writer: P01"),
            formatBlock("ITEM", "@diary", QUOTE),
          ),
        },
      },
    },
    X006: {
      title: { en: "Linked projects with one file name", pt: "Projetos ligados com o mesmo nome de arquivo" },
      explanation: {
        en:
          "Linked exports tell projects apart by the name of their `.synp`, whatever its folder. Rename one; here, `diaries/study.synp`.",
        pt:
          "As exportações ligadas distinguem os projetos pelo nome do `.synp`, seja qual for a pasta. Renomeie um deles; aqui, `diaries/study.synp`.",
      },
      example: {
        files: {
          "diaries/study.synp": markInvalid(DIARIES_PROJECT),
          "diaries/diaries.synp": markValid(DIARIES_PROJECT),
          "diaries/diaries.synt": joinExampleLines(formatClauses("ITEM", "REQUIRED quote"), BASE.quote),
        },
      },
    },
  },
};
