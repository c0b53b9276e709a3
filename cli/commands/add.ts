import { formatCount, type Language, quoteDisplayPath, type Term } from "../../compiler/base/mod.ts";
import { addFiles, type AddResult } from "../../compiler/mod.ts";
import { defineCommand, EXIT_STATUS } from "../args/command.ts";
import { EDITING_OPTIONS, ENCODING_OPTION } from "../args/options.ts";
import { printChange } from "../render/change.ts";
import { formatFlag } from "../render/errors.ts";
import { logMessage } from "../terminal/log.ts";
import { showProgress } from "../terminal/progress.ts";
import { createTransactionOptions } from "../terminal/transaction_options.ts";

const COUNT_TERMS = {
  sources: "source",
  transcripts: "transcript",
  items: "uncodedItem",
  concepts: "concept",
  references: "reference",
  values: "mergedValue",
  fields: "field",
} satisfies Record<keyof AddResult["counts"], Term>;

/** With more files than this, the summary lists none. */
const MAX_LISTED_FILE_COUNT = 20;

export default defineCommand({
  operands: "FILE...",
  arity: [1, Infinity],
  description: {
    en:
      "Adds transcripts (.docx, .vtt, .srt, .txt, .md, .pdf), tables (.csv, .tsv, .xlsx) and references (.ris, " +
      ".nbib, .json, .bib) to the project, or starts one. Never overwrites a value.",
    pt:
      "Acrescenta transcrições (.docx, .vtt, .srt, .txt, .md, .pdf), tabelas (.csv, .tsv, .xlsx) e referências " +
      "(.ris, .nbib, .json, .bib) ao projeto, ou cria um. Nunca sobrescreve um valor.",
  },
  options: {
    as: {
      value: "KIND",
      choices: ["sources", "codebook", "responses"],
      description: { en: "What the rows of a table are", pt: "O que são as linhas de uma tabela" },
    },
    key: {
      value: "COLUMN",
      description: {
        en: "The header or number of the column that names each source or code",
        pt: "O cabeçalho ou número da coluna que nomeia cada fonte ou código",
      },
    },
    text: {
      value: "COLUMN,…",
      repeatable: true,
      description: { en: "The columns that hold open answers", pt: "As colunas com respostas abertas" },
    },
    "include-field": {
      value: "COLUMN,…",
      repeatable: true,
      description: {
        en: "Add these columns although they identify people",
        pt: "Inclui estas colunas, embora identifiquem pessoas",
      },
    },
    sheet: {
      value: "NAME",
      description: {
        en: "The sheet to read, if a workbook has several",
        pt: "A aba a ler, se a planilha tiver várias",
      },
    },
    ...ENCODING_OPTION,
    ...EDITING_OPTIONS,
  },
  examples: [
    "synesis add interviews/*.docx",
    "synesis add participants.xlsx --as sources --key ID",
    "synesis add codes.csv --as codebook",
    "synesis add survey.csv --as responses --text Q2,Q5",
    "synesis add scopus.ris --dry-run",
  ],
  async run(
    { operands, options: { "dry-run": dryRun, "include-field": includeFields, ...options }, language },
  ) {
    const result = await addFiles(operands, {
      ...createTransactionOptions(language),
      ...options,
      dryRun,
      includeFields,
      language,
      onProgress: showProgress,
      formatOption: formatFlag,
    }).finally(() => showProgress(""));
    const edits = dryRun || result.paths.length <= MAX_LISTED_FILE_COUNT ? result.edits : [];
    await printChange({ edits }, formatSummary(result, language), { dryRun, language });
    for (const warning of result.warnings) logMessage("note", warning, language);
    return EXIT_STATUS.success;
  },
});

function formatSummary({ projectPath, isNewProject, counts, paths }: AddResult, language: Language): string {
  const name = quoteDisplayPath(projectPath);
  if (paths.length === 0) return { en: `Nothing new for ${name}`, pt: `Nada de novo para ${name}` }[language];
  const additions = Object.entries(COUNT_TERMS).flatMap(([key, term]) => {
    const count = counts[key as keyof typeof counts];
    return count > 0 ? formatCount(count, term)[language] : [];
  });
  const heading = isNewProject
    ? { en: `New project ${name}`, pt: `Projeto novo ${name}` }
    : { en: `New in ${name}`, pt: `Novo em ${name}` };
  return `${heading[language]}: ${additions.join(", ")}`;
}
