import { MAX_INCLUDE_DEPTH } from "../../base/limits.ts";
import type { Chapter } from "../entry.ts";
import { BASE, createProjectExample } from "../example.ts";
import {
  formatBlock,
  formatConcept,
  formatItem,
  indentExample,
  joinExampleLines,
  markInvalid,
  markValid,
} from "../notation.ts";

/** Formats a `PROJECT` line with `invalidPath` in the invalid version and `validPath` in the valid one. */
const formatPathDiff = (line: string, invalidPath: string, validPath: string): string =>
  indentExample(joinExampleLines(`-${line} "${invalidPath}"`, `+${line} "${validPath}"`));

export const PROJECT: Chapter = {
  title: { en: "The project and its files", pt: "O projeto e seus arquivos" },
  entries: {
    E065: {
      title: { en: "A project without a template", pt: "Projeto sem template" },
      explanation: {
        en: "The template says what every field means, so nothing can be checked without it.",
        pt: "O template diz o que cada campo significa; sem ele, nada pode ser verificado.",
      },
      example: { projectHeader: BASE.projectHeader, template: markValid(BASE.template) },
    },
    E064: {
      title: { en: "The template cannot be found", pt: "Template não encontrado" },
      explanation: {
        en:
          "Sources, items and concepts stay unchecked until it is. Paths start at the folder of the `.synp`.",
        pt:
          "Fontes, itens e conceitos ficam sem verificação até que ele seja encontrado. Os caminhos partem da pasta do `.synp`.",
      },
      example: { template: formatPathDiff("TEMPLATE", "stdy.synt", "study.synt") },
    },
    E063: {
      title: { en: "The bibliography cannot be found", pt: "Bibliografia não encontrada" },
      explanation: {
        en:
          "Source keys cannot be traced to their entries. Correct the path, or remove the line to work without a bibliography.",
        pt:
          "As chaves das fontes não podem ser ligadas às suas entradas. Corrija o caminho ou remova a linha para trabalhar sem bibliografia.",
      },
      example: { includeBibliography: formatPathDiff("INCLUDE BIBLIOGRAPHY", "references.bib", "refs.bib") },
    },
    E073: {
      title: { en: "An annotation file cannot be found", pt: "Arquivo de anotações não encontrado" },
      explanation: {
        en: "Its sources and items are missing from the study. It may have been renamed, moved or deleted.",
        pt:
          "Suas fontes e seus itens estão faltando no estudo. O arquivo pode ter sido renomeado, movido ou apagado.",
      },
      example: { includeAnnotations: formatPathDiff("INCLUDE ANNOTATIONS", "note.syn", "notes.syn") },
    },
    E074: {
      title: { en: "An ontology file cannot be found", pt: "Arquivo de ontologia não encontrado" },
      explanation: {
        en: "Its concepts are missing from the study. It may have been renamed, moved or deleted.",
        pt: "Seus conceitos estão faltando no estudo. O arquivo pode ter sido renomeado, movido ou apagado.",
      },
      example: { includeOntology: formatPathDiff("INCLUDE ONTOLOGY", "concept.syno", "concepts.syno") },
    },
    X013: {
      title: { en: "A folder or pattern selects nothing", pt: "Pasta ou padrão que não seleciona nada" },
      explanation: {
        en:
          "That is fine while the files are still to be written. Otherwise the path is wrong and they are being left out.",
        pt:
          "Não há problema enquanto os arquivos ainda não foram escritos. Caso contrário, o caminho está errado e eles estão ficando de fora.",
      },
      example: {
        inProject: formatPathDiff("INCLUDE ANNOTATIONS", "visit/*.syn", "visits/*.syn"),
        files: { "visits/may.syn": formatItem() },
      },
    },
    X015: {
      title: { en: "A folder or pattern reaches too far", pt: "Pasta ou padrão que vai longe demais" },
      explanation: {
        en:
          "The search stops after a very large number of files or nested folders, so that a wrong path cannot keep you waiting. Name the folder that holds the study's files.",
        pt:
          "A busca para depois de um número muito grande de arquivos ou de pastas aninhadas, para que um caminho errado não deixe você esperando. Indique a pasta que contém os arquivos do estudo.",
      },
      example: {
        inProject: formatPathDiff("INCLUDE ANNOTATIONS", "visits", "visits/*.syn"),
        files: {
          "visits/may.syn": formatItem(),
          [`visits/${"a/".repeat(MAX_INCLUDE_DEPTH + 1)}old.syn`]: formatItem(),
        },
      },
    },
    E061: {
      title: { en: "An annotation file is not included", pt: "Arquivo de anotações não incluído" },
      explanation: {
        en:
          "The file lies beside the project, but its items are in no count and no export. Include it, or move it to another folder.",
        pt:
          "O arquivo está ao lado do projeto, mas seus itens não entram em nenhuma contagem ou exportação. Inclua-o ou mova-o para outra pasta.",
      },
      example: {
        ...createProjectExample('+INCLUDE ANNOTATIONS "more.syn"'),
        files: { "more.syn": formatItem() },
      },
    },
    E062: {
      title: { en: "An ontology file is not included", pt: "Arquivo de ontologia não incluído" },
      explanation: {
        en:
          "The file lies beside the project, but its concepts count as undefined. Include it, or move it to another folder.",
        pt:
          "O arquivo está ao lado do projeto, mas seus conceitos contam como não definidos. Inclua-o ou mova-o para outra pasta.",
      },
      example: {
        ...createProjectExample('+INCLUDE ONTOLOGY "more.syno"'),
        files: { "more.syno": formatConcept("Hope") },
      },
    },
    E075: {
      title: { en: "A path leaves the project's folder", pt: "Caminho que sai da pasta do projeto" },
      explanation: {
        en:
          "Projects get passed around, and one must not pull your other files into its exports. Only a `.syno` file that a `SHARED` line names, with no pattern, may lie outside.",
        pt:
          "Projetos circulam entre pessoas, e um projeto não deve levar seus outros arquivos para as exportações. Só um arquivo `.syno` indicado em uma linha `SHARED`, sem curingas, pode ficar fora.",
      },
      example: {
        ...createProjectExample(
          '-INCLUDE ONTOLOGY "../team.syno"',
          '+INCLUDE SHARED ONTOLOGY "../team.syno"',
        ),
        files: { "../team.syno": formatConcept("Hope") },
      },
    },
    E084: {
      title: {
        en: "`SHARED` on something other than an ontology",
        pt: "`SHARED` em algo que não é ontologia",
      },
      explanation: {
        en: "Teams share codebooks. Annotations, bibliographies and datasets stay inside their project.",
        pt:
          "Equipes compartilham livros de códigos. Anotações, bibliografias e conjuntos de dados ficam dentro do projeto.",
      },
      example: {
        includeAnnotations: indentExample(
          joinExampleLines('-INCLUDE SHARED ANNOTATIONS "notes.syn"', '+INCLUDE ANNOTATIONS "notes.syn"'),
        ),
      },
    },
    E066: {
      title: { en: "A second `PROJECT` block", pt: "Um segundo bloco `PROJECT`" },
      explanation: {
        en:
          "A `.synp` describes one project, and any further block is ignored. Give the other project a file of its own.",
        pt:
          "Um `.synp` descreve um só projeto, e qualquer outro bloco é ignorado. Dê ao outro projeto um arquivo próprio.",
      },
      example: {
        projectEnd: joinExampleLines(
          BASE.projectEnd,
          markInvalid(formatBlock("PROJECT", "pilot", 'TEMPLATE "study.synt"')),
        ),
      },
    },
    W067: {
      title: { en: "Modified before it was created", pt: "Modificado antes de ser criado" },
      explanation: {
        en: "One of the two dates is wrong, and both go into the exports.",
        pt: "Uma das duas datas está errada, e as duas vão para as exportações.",
      },
      example: createProjectExample(
        formatBlock("METADATA", "", "created: 2024-05-06", "-modified: 2023-10-14", "+modified: 2024-10-14"),
      ),
    },
    X041: {
      title: { en: "A copy of another annotation file", pt: "Cópia de outro arquivo de anotações" },
      explanation: {
        en:
          "Dropbox, OneDrive and similar tools keep a second file when two versions clash, and a pattern then includes both. At least 80% of one file's items are also in the other, with the same source and values, so they would count twice. If two coders really agree that closely, give each item a field that names its coder.",
        pt:
          "Dropbox, OneDrive e ferramentas parecidas guardam um segundo arquivo quando duas versões colidem, e um padrão passa a incluir os dois. Ao menos 80% dos itens de um arquivo também estão no outro, com a mesma fonte e os mesmos valores, e contariam duas vezes. Se dois codificadores de fato concordam tanto, dê a cada item um campo com o nome de quem o codificou.",
      },
      example: {
        includeAnnotations: indentExample('INCLUDE ANNOTATIONS "*.syn"'),
        firstItem: BASE.firstItem,
        files: { "notes (conflicted copy).syn": markInvalid(BASE.firstItem) },
      },
    },
  },
};
