import type { Chapter } from "../entry.ts";
import { BASE, createProjectExample, type Example } from "../example.ts";
import { formatClauses, formatField, formatSource, joinExampleLines } from "../notation.ts";

/** Sources take `age` from the records in `people/`, whose key is `id`. */
const DATASET_EXAMPLE: Example = {
  ...createProjectExample('INCLUDE DATASET "people"'),
  sourceClauses: formatClauses(
    "SOURCE",
    "OPTIONAL area, visited",
    'REQUIRED id ON DATASET "id"',
    'REQUIRED age ON DATASET "age"',
  ),
  newFields: joinExampleLines(
    formatField("id TYPE TEXT", "SCOPE SOURCE"),
    formatField("age TYPE TEXT", "SCOPE SOURCE"),
  ),
};

export const RECORDS: Chapter = {
  title: { en: "Bibliography and datasets", pt: "Bibliografia e conjuntos de dados" },
  entries: {
    E001: {
      title: { en: "A source that is not in the bibliography", pt: "Fonte que não está na bibliografia" },
      explanation: {
        en:
          "A reader must be able to trace each quotation to where it came from. Correct the key, or add the entry to the `.bib`.",
        pt:
          "Quem lê precisa poder chegar à origem de cada citação. Corrija a chave ou acrescente a entrada ao `.bib`.",
      },
      example: {
        source: BASE.source,
        entries: joinExampleLines(
          "-@misc{anna, title = {First interview}}",
          "+@misc{ana, title = {First interview}}",
        ),
      },
    },
    E072: {
      title: { en: "A BibTeX entry that cannot be read", pt: "Entrada BibTeX que não pode ser lida" },
      explanation: {
        en: "The entry is left out; the others are still read. Most often a brace is not closed.",
        pt:
          "A entrada fica de fora; as outras continuam sendo lidas. Quase sempre falta fechar uma chave `{`.",
      },
      example: {
        entries: joinExampleLines(
          "-@misc{ana, title = {First interview}",
          "+@misc{ana, title = {First interview}}",
        ),
      },
    },
    X011: {
      title: {
        en: "A BibTeX entry that lacks a comma or a key, or has its braces amiss",
        pt: "Entrada BibTeX sem vírgula ou sem chave de citação, ou mal delimitada",
      },
      explanation: {
        en:
          "Without a comma, other programs may run two fields together; `synesis check --fix` adds it. Without a key no source can refer to the entry, so it is left out.",
        pt:
          "Sem a vírgula, outros programas podem juntar dois campos; `synesis check --fix` a acrescenta. Sem a chave, nenhuma fonte pode se referir à entrada, e ela fica de fora.",
      },
      example: {
        entries: joinExampleLines(
          "-@misc{ana, title = {First interview} year = 2024}",
          "+@misc{ana, title = {First interview}, year = 2024}",
        ),
      },
    },
    X030: {
      title: { en: "An uncited BibTeX entry is skipped", pt: "Entrada BibTeX não citada é ignorada" },
      explanation: {
        en:
          "The entry cannot be read, but no source cites it, so the project passes, even with `--strict`. Once a source cites it, the error is E072.",
        pt:
          "A entrada não pode ser lida, mas nenhuma fonte a cita, e o projeto passa, mesmo com `--strict`. Quando uma fonte a citar, o erro será E072.",
      },
      example: {
        entries: joinExampleLines(
          "@misc{ana, title = {First interview}}",
          "-@misc{ben, title {Diary}}",
          "+@misc{ben, title = {Diary}}",
        ),
      },
    },
    X031: {
      title: { en: "One key for two different works", pt: "A mesma chave para duas obras diferentes" },
      explanation: {
        en:
          "Databases build keys from author and year, so two papers can get the same one, and your excerpts could be attributed to the wrong paper. Choose the work that keeps the key: the editor's quick fix renames the other.",
        pt:
          "As bases de dados formam as chaves com autor e ano. Dois artigos podem receber a mesma, e seus trechos seriam atribuídos ao artigo errado. Escolha a obra que fica com a chave: a correção rápida do editor renomeia a outra.",
      },
      example: {
        entries: joinExampleLines(
          "@misc{ana, title = {First interview}}",
          "-@misc{ana, title = {Diary}}",
          "+@misc{ana_2, title = {Diary}}",
        ),
      },
    },
    X032: {
      title: {
        en: "A bibliography or dataset in another format",
        pt: "Bibliografia ou conjunto de dados em outro formato",
      },
      explanation: {
        en:
          "Synesis reads bibliographies in BibTeX and datasets in TOML. A RIS, NBIB, EndNote, JSON, XML, CSV or Excel file supplies nothing, whatever its extension. A reference manager such as Zotero converts references to BibTeX.",
        pt:
          "O Synesis lê bibliografias em BibTeX e conjuntos de dados em TOML. Um arquivo RIS, NBIB, EndNote, JSON, XML, CSV ou Excel não fornece nada, seja qual for a extensão. Um gerenciador de referências, como o Zotero, converte as referências em BibTeX.",
      },
      example: {
        entries: joinExampleLines(
          "-TY  - GEN",
          "-TI  - First interview",
          "-ER  -",
          "+@misc{ana, title = {First interview}}",
        ),
      },
    },
    E089: {
      title: { en: "One key in two files", pt: "A mesma chave em dois arquivos" },
      explanation: {
        en:
          "Only the first entry or record with the key is used. If the two are different works, a source would point at the wrong one.",
        pt:
          "Só a primeira entrada ou o primeiro registro com a chave é usado. Se forem obras diferentes, uma fonte apontaria para a errada.",
      },
      example: {
        ...createProjectExample('INCLUDE BIBLIOGRAPHY "more.bib"'),
        entries: "@misc{ana, title = {First interview}}",
        files: {
          "more.bib": joinExampleLines("-@misc{ana, title = {Diary}}", "+@misc{ana_diary, title = {Diary}}"),
        },
      },
    },
    E079: {
      title: {
        en: "A required value is not in the bibliography",
        pt: "Valor obrigatório ausente da bibliografia",
      },
      explanation: {
        en: "The template takes this field from the source's BibTeX entry. Add it there.",
        pt: "O template busca este campo na entrada BibTeX da fonte. Acrescente-o lá.",
      },
      example: {
        sourceClauses: formatClauses("SOURCE", "OPTIONAL area, visited", "REQUIRED year ON BIBLIOGRAPHY"),
        newFields: formatField("year TYPE TEXT", "SCOPE SOURCE"),
        entries: joinExampleLines(
          "-@misc{ana, title = {First interview}}",
          "+@misc{ana, title = {First interview}, year = 2024}",
        ),
      },
    },
    E300: {
      title: {
        en: "A source writes a value that comes from outside",
        pt: "A fonte escreve um valor que vem de fora",
      },
      explanation: {
        en:
          "The template takes this field from the bibliography or the dataset. The written value overrides that one, so the two can drift apart unnoticed. Python Synesis 0.19 rejects it. `check --fix` removes the line if the values are equal.",
        pt:
          "O template busca este campo na bibliografia ou no conjunto de dados. O valor escrito prevalece, e os dois podem divergir sem que se perceba. O Synesis 0.19 em Python o rejeita. `check --fix` remove a linha se os valores forem iguais.",
      },
      example: {
        sourceClauses: formatClauses("SOURCE", "OPTIONAL area, visited", "OPTIONAL title ON BIBLIOGRAPHY"),
        newFields: formatField("title TYPE TEXT", "SCOPE SOURCE"),
        source: formatSource("@ana", "-title: First interview"),
      },
    },
    X020: {
      title: {
        en: "A dataset or bibliography value that does not suit its field",
        pt: "Valor do conjunto de dados ou da bibliografia que não serve para seu campo",
      },
      explanation: {
        en:
          "Such a value is often a marker for a missing answer, such as `-999`. Queries, tables and the report treat it as missing, so it matches no comparison.",
        pt:
          "Muitas vezes esse valor marca uma resposta ausente, como `-999`. Consultas, tabelas e o relatório o tratam como ausente, e ele não atende a nenhuma comparação.",
      },
      example: {
        sourceClauses: formatClauses("SOURCE", "OPTIONAL area, visited", "OPTIONAL age ON BIBLIOGRAPHY"),
        newFields: formatField("age TYPE SCALE", "SCOPE SOURCE", "FORMAT [18..99]"),
        entries: joinExampleLines("-@misc{ana, age = {-999}}", "+@misc{ana, age = {34}}"),
      },
    },
    E085: {
      title: {
        en: "A required value is not in the dataset",
        pt: "Valor obrigatório ausente do conjunto de dados",
      },
      explanation: {
        en: "The template takes this field from the record that has the source's key. Add it there.",
        pt: "O template busca este campo no registro que tem a chave da fonte. Acrescente-o lá.",
      },
      example: {
        ...DATASET_EXAMPLE,
        files: { "people/ana.toml": joinExampleLines('id = "ana"', "+age = 41") },
      },
    },
    E076: {
      title: { en: "A file that cannot be read", pt: "Arquivo que não pode ser lido" },
      explanation: {
        en:
          "The file adds nothing to the study. Files must be saved as UTF-8 and be at most 32 MiB; a dataset record must also be valid TOML and have a key.",
        pt:
          "O arquivo não acrescenta nada ao estudo. Os arquivos precisam estar em UTF-8 e ter no máximo 32 MiB; um registro de dados precisa também ser TOML válido e ter uma chave.",
      },
      example: {
        ...DATASET_EXAMPLE,
        files: { "people/ana.toml": joinExampleLines("-id = ana", '+id = "ana"', "age = 41") },
      },
    },
  },
};
