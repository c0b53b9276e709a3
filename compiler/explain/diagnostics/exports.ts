import type { Chapter } from "../entry.ts";
import { createProjectExample, type Example, formatExportBlock } from "../example.ts";
import { indentExample } from "../notation.ts";

const OUTPUT = 'OUTPUT "out/study.json"';

const createJsonExample = (...body: string[]): Example =>
  createProjectExample(formatExportBlock("JSON", ...body));

export const EXPORTS: Chapter = {
  title: { en: "Export blocks", pt: "Blocos de exportação" },
  entries: {
    E094: {
      title: { en: "An export format that does not exist", pt: "Formato de exportação que não existe" },
      explanation: {
        en: "The block cannot be run. The formats are `JSON`, `CSV`, `XLS`, `ALPACA`, `OKF` and `SKOS`.",
        pt: "O bloco não pode ser executado. Os formatos são `JSON`, `CSV`, `XLS`, `ALPACA`, `OKF` e `SKOS`.",
      },
      example: createProjectExample(
        "-EXPORT EXCEL",
        "+EXPORT XLS",
        indentExample('OUTPUT "out/study.xlsx"'),
        "END EXPORT",
      ),
    },
    E095: {
      title: { en: "A property that the format lacks", pt: "Propriedade que o formato não tem" },
      explanation: {
        en: "The line would have no effect. It is misspelt, or belongs to another format.",
        pt: "A linha não teria efeito. Ela tem erro de digitação ou pertence a outro formato.",
      },
      example: createJsonExample(OUTPUT, "-LANGUAGE en"),
    },
    E096: {
      title: { en: "A required property is missing", pt: "Falta uma propriedade obrigatória" },
      explanation: {
        en: "Every export needs an `OUTPUT` to write to. `SKOS` also needs `NAMESPACE` and `LANGUAGE`.",
        pt:
          "Toda exportação precisa de um `OUTPUT` onde gravar. `SKOS` precisa também de `NAMESPACE` e `LANGUAGE`.",
      },
      example: createJsonExample("DESCRIPTION For the dashboard", "+" + OUTPUT),
    },
    E097: {
      title: { en: "An export property given twice", pt: "Propriedade de exportação repetida" },
      explanation: {
        en: "A block has one value for each property. To write two files, use two blocks.",
        pt: "Um bloco tem um valor para cada propriedade. Para gravar dois arquivos, use dois blocos.",
      },
      example: createJsonExample(OUTPUT, '-OUTPUT "out/copy.json"'),
    },
    E098: {
      title: {
        en: "Export blocks that cannot be told apart",
        pt: "Blocos de exportação que não se distinguem",
      },
      explanation: {
        en:
          "`synesis export NAME` picks a block by name or by format. So blocks of one format need names, which differ from each other and from the formats.",
        pt:
          "`synesis export NOME` escolhe um bloco pelo nome ou pelo formato. Por isso, blocos do mesmo formato precisam de nomes, diferentes entre si e dos formatos.",
      },
      example: createProjectExample(
        formatExportBlock("JSON draft", OUTPUT),
        "-EXPORT JSON draft",
        "+EXPORT JSON final",
        indentExample('OUTPUT "out/final.json"'),
        "END EXPORT",
      ),
    },
    E099: {
      title: { en: "A `MAP` that the format does not take", pt: "`MAP` que o formato não aceita" },
      explanation: {
        en: "Only `ALPACA` maps fields, and only `SKOS` maps relations.",
        pt: "Só `ALPACA` mapeia campos, e só `SKOS` mapeia relações.",
      },
      example: createJsonExample(OUTPUT, "-MAP quote TO INPUT"),
    },
    E100: {
      title: { en: "`GENERATED_AT` is not a full time", pt: "`GENERATED_AT` não é um instante completo" },
      explanation: {
        en:
          "The stamp needs a date, a time and a time zone, so that it means the same everywhere. `Z` stands for universal time.",
        pt:
          "O carimbo precisa de data, hora e fuso horário, para significar o mesmo em qualquer lugar. `Z` indica o tempo universal.",
      },
      example: createJsonExample(OUTPUT, "-GENERATED_AT 2024-05-06", "+GENERATED_AT 2024-05-06T09:00:00Z"),
    },
    X016: {
      title: {
        en: "An export that would write where it must not",
        pt: "Exportação que gravaria onde não deve",
      },
      explanation: {
        en:
          "Projects get passed around, so an export may neither write outside the project's folder nor replace one of the study's own files.",
        pt:
          "Projetos circulam entre pessoas; por isso, uma exportação não pode gravar fora da pasta do projeto nem substituir um arquivo do próprio estudo.",
      },
      example: createJsonExample('-OUTPUT "../study.json"', "+" + OUTPUT),
    },
  },
};
