import { type ComputedTable, TABLE_KINDS } from "../../compiler/analysis/mod.ts";
import { type Language, quoteList, quoteText } from "../../compiler/base/mod.ts";
import { createUnknownValueError, UsageError } from "../args/arguments.ts";
import { defineCommand, EXIT_STATUS } from "../args/command.ts";
import { COVERAGE_RENDERERS } from "../render/coverage.ts";
import { TABLE_RENDERERS } from "../render/frequencies.ts";
import { UNCODED_RENDERERS, withDisplayPath } from "../render/passages.ts";
import {
  MATRIX_RENDERERS,
  SATURATION_RENDERERS,
  SOURCE_TABLE_RENDERERS,
  WIDE_MATRIX_RENDERERS,
} from "../render/study_tables.ts";
import { logMessage } from "../terminal/log.ts";
import { printLine, sanitizeLine } from "../terminal/terminal.ts";
import { logOmissions, printResult, RETRIEVAL_OPTIONS, runRetrieval } from "./retrieval.ts";

export default defineCommand({
  operands: TABLE_KINDS.join("|"),
  arity: [1, 1],
  description: {
    en:
      "Counts distinct excerpts and distinct sources: for each code, for each pair of codes that share an " +
      "excerpt, or for each link that the chains state. `sources` describes the sample, `matrix` sets sources against codes, " +
      "`saturation` gives the new codes of each source, and `coverage` the coded share of each source's text.",
    pt:
      "Conta trechos distintos e fontes distintas: por código, por par de códigos que dividem um trecho, ou " +
      "por ligação que as cadeias afirmam. `sources` descreve a amostra, `matrix` cruza fontes e códigos, " +
      "`saturation` dá os códigos novos de cada fonte, e `coverage` a parcela codificada do texto de cada fonte.",
  },
  options: {
    by: {
      value: "FIELD",
      description: {
        en: "Count apart for each value of a field, each `source`, or each band, as in age:40,60",
        pt:
          "Conta à parte para cada valor de um campo, cada fonte (`source`) ou cada faixa, como em idade:40,60",
      },
    },
    where: {
      value: "EXPR",
      description: {
        en: "Count only the excerpts that match, as in `synesis query`",
        pt: "Conta só os trechos que atendem à expressão, como em `synesis query`",
      },
    },
    percent: {
      description: {
        en: "Give counts as percentages of their group",
        pt: "Dá as contagens como porcentagens do grupo",
      },
    },
    wide: {
      description: {
        en: "Give each group its own columns, with one number to a cell",
        pt: "Dá a cada grupo suas colunas, com um número por célula",
      },
    },
    cell: {
      value: "FIELD",
      description: {
        en: "With `matrix`, fill the cells with a field, such as the quotation or the memo",
        pt: "Com `matrix`, preenche as células com um campo, como a citação ou o memo",
      },
    },
    order: {
      value: "FIELD",
      description: {
        en: "With `saturation`, sort the sources by a field, such as a date",
        pt: "Com `saturation`, ordena as fontes por um campo, como uma data",
      },
    },
    uncoded: {
      description: {
        en: "With `coverage`, list the passages that no excerpt quotes",
        pt: "Com `coverage`, lista as passagens que nenhum trecho cita",
      },
    },
    xls: {
      value: "FILE",
      description: {
        en: "Write the table as an Excel workbook (.xlsx) instead of printing it",
        pt: "Grava a tabela como planilha do Excel (.xlsx) em vez de mostrá-la",
      },
    },
    ...RETRIEVAL_OPTIONS,
  },
  examples: [
    "synesis table codes",
    "synesis table codes --by garden --where Barriers",
    "synesis table relations --format csv",
    "synesis table codes --by experience --percent --wide",
    "synesis table matrix --cell quote --xls matrix.xlsx",
    "synesis table saturation --order interviewed",
    "synesis table coverage --uncoded",
  ],
  async run({ operands: [requestedKind], options, language }) {
    const kind = TABLE_KINDS.find((kind) => kind === requestedKind);
    if (!kind) {
      throw createUnknownValueError(requestedKind, TABLE_KINDS, {
        en: `The tables are ${quoteList(TABLE_KINDS)}, and not ${quoteText(requestedKind)}`,
        pt: `As tabelas são ${quoteList(TABLE_KINDS)}, e não ${quoteText(requestedKind)}`,
      });
    }
    if (options.xls !== undefined && (options.format !== undefined || options.bom)) {
      throw new UsageError({
        en: "`--xls` writes a workbook, so it takes neither `--format` nor `--bom`",
        pt: "`--xls` grava uma planilha, e por isso não aceita `--format` nem `--bom`",
      });
    }
    await runRetrieval(options, language, async (project) => {
      const table = await project.computeTable(kind, options);
      if ("omitted" in table.data) logOmissions(table.data.omitted, language);
      if (options.xls === undefined) return printTable(table, project.model.root, options, language);
      const { formatWrittenPaths } = await import("../render/exports.ts");
      const { paths, notes } = await project.writeTable(table, options.xls);
      for (const note of notes) logMessage("note", note, language);
      printLine(sanitizeLine(formatWrittenPaths(paths, language)));
    });
    return EXIT_STATUS.success;
  },
});

function printTable(
  { kind, data }: ComputedTable,
  root: string,
  options: Parameters<typeof printResult>[2] & { wide: boolean },
  language: Language,
): void {
  switch (kind) {
    case "frequencies":
      return printResult(TABLE_RENDERERS, data, options, language);
    case "sources":
      return printResult(SOURCE_TABLE_RENDERERS, data, options, language);
    case "matrix":
      return printResult(options.wide ? WIDE_MATRIX_RENDERERS : MATRIX_RENDERERS, data, options, language);
    case "saturation":
      return printResult(SATURATION_RENDERERS, data, options, language);
    case "coverage":
      return printResult(COVERAGE_RENDERERS, data, options, language);
    case "uncoded": {
      const passages = data.passages.map((passage) => withDisplayPath(root, passage));
      return printResult(UNCODED_RENDERERS, { ...data, passages }, options, language);
    }
  }
}
