/**
 * Rules for files that are missing, outside the project, not included or unreadable.
 *
 * @module
 */

import { type LocalizedText, quoteList, quoteText } from "../../base/i18n.ts";
import {
  MAX_FILE_BYTES,
  MAX_INCLUDE_DEPTH,
  MAX_INCLUDE_ENTRIES,
  MAX_PROJECT_BLOCKS,
  MAX_PROJECT_DIAGNOSTICS,
  MAX_PROJECT_PARTS,
  MAX_PROJECT_SIZE,
  MAX_WILDCARDS,
} from "../../base/limits.ts";
import { getRelativePath } from "../../base/paths.ts";
import { addToBlock } from "../../codegen/scaffold.ts";
import type { Include } from "../../model/manifest.ts";
import type { Project } from "../../model/project.ts";
import type { ResolvedInclude } from "../../model/resolved_includes.ts";
import { getChildToken } from "../../syntax/tree.ts";
import { createInsertion, createReplacement } from "../../text/text_edit.ts";
import type { Location } from "../../text/text_file.ts";
import { createFileReadError, type FileReadError } from "../../vfs/read_text.ts";
import {
  createFix,
  defineRule,
  type DiagnosticMessage,
  type DiagnosticSink,
  type Rule,
} from "../diagnostic.ts";

function createMissingFileRule(code: string, fileKind: LocalizedText): Rule<ResolvedInclude> {
  return defineRule<ResolvedInclude>({
    code,
    severity: "error",
    invalidatesCounts: true,
    en: ({ include }) => [
      `There is no ${fileKind.en} at ${quoteText(include.path.text)}`,
      "Correct the path, which starts at the folder of the project file.",
    ],
    pt: ({ include }) => [
      `Não há ${fileKind.pt} em ${quoteText(include.path.text)}`,
      "Corrija o caminho, que parte da pasta do arquivo de projeto.",
    ],
    getSuggestion: ({ suggestedPath }) => suggestedPath,
  });
}

const MISSING_FILE_RULES: Record<Include["kind"], Rule<ResolvedInclude>> = {
  TEMPLATE: createMissingFileRule("E064", { en: "template", pt: "template" }),
  BIBLIOGRAPHY: createMissingFileRule("E063", { en: "bibliography", pt: "bibliografia" }),
  ANNOTATIONS: createMissingFileRule("E073", { en: "annotation file", pt: "arquivo de anotações" }),
  ONTOLOGY: createMissingFileRule("E074", { en: "ontology file", pt: "arquivo de ontologia" }),
  DATASET: createMissingFileRule("E076", { en: "dataset file", pt: "arquivo de dados" }),
};

const emptyInclude = defineRule<{ path: string }>({
  code: "X013",
  severity: "warning",
  en: (
    { path },
  ) => [`${quoteText(path)} selects no file`, "Check the folder's name and the files' extension."],
  pt: (
    { path },
  ) => [
    `${quoteText(path)} não seleciona nenhum arquivo`,
    "Confira o nome da pasta e a extensão dos arquivos.",
  ],
});

const tooManyFiles = defineRule<{ path: string }>({
  code: "X015",
  severity: "error",
  invalidatesCounts: true,
  en: ({ path }) => [
    `${
      quoteText(path)
    } reaches more than ${MAX_INCLUDE_ENTRIES} files or ${MAX_INCLUDE_DEPTH} levels of folders`,
    "Name the folder that holds the study's files.",
  ],
  pt: ({ path }) => [
    `${
      quoteText(path)
    } alcança mais de ${MAX_INCLUDE_ENTRIES} arquivos ou ${MAX_INCLUDE_DEPTH} níveis de pastas`,
    "Indique a pasta que contém os arquivos do estudo.",
  ],
});

const patternTooComplex = defineRule({
  code: "X015",
  severity: "error",
  invalidatesCounts: true,
  en: () => [
    "This pattern is too intricate to be searched for",
    `Use at most ${MAX_WILDCARDS} stars in one name.`,
  ],
  pt: () => [
    "Este padrão é complicado demais para ser procurado",
    `Use no máximo ${MAX_WILDCARDS} asteriscos em um nome.`,
  ],
});

const outsideProject = defineRule<{ path: string; resolvedInclude: ResolvedInclude }>({
  code: "E075",
  severity: "error",
  invalidatesCounts: true,
  en: ({ path }) => [
    `${quoteText(path)} leads outside the project's folder, so it is not read`,
    "Move the file into the folder. Only a .syno file that `INCLUDE SHARED ONTOLOGY` names, with no pattern, may lie elsewhere.",
  ],
  pt: ({ path }) => [
    `${quoteText(path)} leva para fora da pasta do projeto, por isso não é lido`,
    "Mova o arquivo para a pasta. Só um arquivo .syno indicado por `INCLUDE SHARED ONTOLOGY`, sem curingas, pode ficar fora.",
  ],
  getFixes({ resolvedInclude: { include, target, paths, shareablePaths } }, { file }, { root }) {
    if (shareablePaths.length === 0) return [];
    if (target === "file") {
      const edit = createInsertion(file, getChildToken(include.node, "choice")!.start, "SHARED ");
      return [createFix("Add `SHARED`", "Acrescentar `SHARED`", edit)];
    }
    const names = [...paths, ...shareablePaths].map((path) => getRelativePath(root, path));
    if (names.some((name) => /["\p{Cc}]/u.test(name))) return [];
    const lines = names.map((name, index) =>
      `INCLUDE ${index < paths.length ? "" : "SHARED "}ONTOLOGY "${name}"`
    );
    const { start, end } = include.node;
    const edit = createReplacement({ file, start, end }, lines.join(file.eol + file.getIndentationAt(start)));
    const list = quoteList(names.slice(paths.length));
    return [createFix(`List the files: ${list}`, `Listar os arquivos: ${list}`, edit)];
  },
});

function createUnincludedFileRule(code: string, kind: string): Rule<{ name: string }> {
  const formatIncludeLine = (name: string) => `INCLUDE ${kind} "${name}"`;
  return defineRule<{ name: string }>({
    code,
    severity: "error",
    invalidatesCounts: true,
    en: ({ name }) => [
      `${quoteText(name)} lies beside the project file but is not included`,
      `Add an \`INCLUDE ${kind}\` line for it, or move it to another folder.`,
    ],
    pt: ({ name }) => [
      `${quoteText(name)} está ao lado do arquivo de projeto, mas não foi incluído`,
      `Acrescente uma linha \`INCLUDE ${kind}\` para ele ou mova-o para outra pasta.`,
    ],
    getFixes: ({ name }, { file }, { manifest }) =>
      name.includes('"') ? [] : [
        createFix(
          `Include ${quoteText(name)}`,
          `Incluir ${quoteText(name)}`,
          addToBlock(file, manifest!.block!, [formatIncludeLine(name)]),
        ),
      ],
  });
}

const UNINCLUDED_FILE_RULES = {
  ANNOTATIONS: createUnincludedFileRule("E061", "ANNOTATIONS"),
  ONTOLOGY: createUnincludedFileRule("E062", "ONTOLOGY"),
};

const FILE_SIZE_LIMIT_TEXT = `${MAX_FILE_BYTES / 2 ** 20} MiB`;
const SAVE_AS_UTF8 = {
  en: "Save it again with the UTF-8 encoding.",
  pt: "Salve-o de novo com a codificação UTF-8.",
};

const formatDecimalComma = (value: number) => String(value).replace(".", ",");

function createLimitMessage(limit: number, unit: LocalizedText): LocalizedText<DiagnosticMessage> {
  return {
    en: [
      `takes the project past ${limit} ${unit.en}, so no more is read`,
      "Split the study into linked projects.",
    ],
    pt: [
      `leva o projeto a mais de ${formatDecimalComma(limit)} ${unit.pt}, e nada mais é lido`,
      "Divida o estudo em projetos ligados.",
    ],
  };
}

export const READ_ERROR_MESSAGES: Record<FileReadError["cause"], LocalizedText<DiagnosticMessage>> = {
  "missing": {
    en: ["does not exist, or is a link to nothing", "Restore it, or remove the link."],
    pt: ["não existe, ou é um link para nada", "Restaure-o ou remova o link."],
  },
  "denied": {
    en: ["cannot be opened", "Check its permissions, and that no other program locks it."],
    pt: ["não pode ser aberto", "Confira as permissões e se outro programa não o bloqueia."],
  },
  "special": {
    en: ["is a folder, a pipe or a device", "Name a text file instead."],
    pt: ["é uma pasta, um pipe ou um dispositivo", "Indique um arquivo de texto."],
  },
  "outside": {
    en: ["is a link to a file in another directory, so it is not read", "Name that file instead."],
    pt: ["é um link para um arquivo de outra pasta, por isso não é lido", "Indique esse arquivo."],
  },
  "too-large": {
    en: [`is larger than ${FILE_SIZE_LIMIT_TEXT}`, "Split it into smaller files."],
    pt: [`tem mais de ${FILE_SIZE_LIMIT_TEXT}`, "Divida-o em arquivos menores."],
  },
  "project-too-large": createLimitMessage(MAX_PROJECT_SIZE / 2 ** 20, {
    en: "MiB of text",
    pt: "MiB de texto",
  }),
  "too-many-parts": createLimitMessage(MAX_PROJECT_PARTS / 1e6, {
    en: "million lines, commas and arrows",
    pt: "milhões de linhas, vírgulas e setas",
  }),
  "too-many-blocks": createLimitMessage(MAX_PROJECT_BLOCKS / 1e6, {
    en: "million blocks",
    pt: "milhão de blocos",
  }),
  "too-many-diagnostics": {
    en: [
      `takes the project past ${MAX_PROJECT_DIAGNOSTICS / 1e6} million problems, so no more is checked`,
      "Correct the most frequent problem first. Its cause is usually in the template or the project file.",
    ],
    pt: [
      `leva o projeto a mais de ${
        formatDecimalComma(MAX_PROJECT_DIAGNOSTICS / 1e6)
      } milhão de problemas, e nada mais é verificado`,
      "Corrija primeiro o problema mais frequente. A causa costuma estar no template ou no arquivo do projeto.",
    ],
  },
  "binary": {
    en: [
      "holds binary data, or UTF-16 text",
      "Save it as plain text with the UTF-8 encoding, or leave it out.",
    ],
    pt: [
      "contém dados binários ou texto em UTF-16",
      "Salve-o como texto simples em UTF-8 ou deixe-o de fora.",
    ],
  },
  "utf16": {
    en: ["is in UTF-16, not UTF-8", SAVE_AS_UTF8.en],
    pt: ["está em UTF-16, não em UTF-8", SAVE_AS_UTF8.pt],
  },
  "not-utf8": {
    en: ["is not in UTF-8; it may be in Latin-1 or Windows-1252", SAVE_AS_UTF8.en],
    pt: ["não está em UTF-8; talvez esteja em Latin-1 ou Windows-1252", SAVE_AS_UTF8.pt],
  },
};

function createReadErrorRule(code: string, subject: LocalizedText): Rule<FileReadError> {
  return defineRule<FileReadError>({
    code,
    severity: "error",
    invalidatesCounts: true,
    en: (
      { cause },
    ) => [`${subject.en} ${READ_ERROR_MESSAGES[cause].en[0]}`, READ_ERROR_MESSAGES[cause].en[1]],
    pt: (
      { cause },
    ) => [`${subject.pt} ${READ_ERROR_MESSAGES[cause].pt[0]}`, READ_ERROR_MESSAGES[cause].pt[1]],
  });
}

const unreadableInclude = createReadErrorRule("E076", { en: "This file", pt: "Este arquivo" });
const unreadableTemplate = createReadErrorRule("E064", { en: "The template", pt: "O template" });

export function checkIncludes(
  { manifest, resolvedIncludes, records, unsupportedFiles }: Project,
  report: DiagnosticSink,
): void {
  for (const resolvedInclude of resolvedIncludes.includes) {
    const { include, target, isEmpty } = resolvedInclude;
    const { kind, path } = include;
    if ((kind === "DATASET" && !records) || (isEmpty && unsupportedFiles.has(include))) continue;
    if (target === "too-many-entries") report(tooManyFiles, path, { path: path.text });
    else if (target === "pattern-too-complex") report(patternTooComplex, path, undefined);
    else if (target === "missing" || (isEmpty && kind === "BIBLIOGRAPHY")) {
      report(MISSING_FILE_RULES[kind], path, resolvedInclude);
    } else if (isEmpty) report(emptyInclude, path, { path: path.text });
    if (resolvedInclude.rejectedPaths.length > 0) {
      report(outsideProject, path, { path: path.text, resolvedInclude });
    }
  }
  for (const { kind, name } of resolvedIncludes.unincludedFiles) {
    report(UNINCLUDED_FILE_RULES[kind], manifest!.header, { name });
  }
}

export function reportTooManyDiagnostics(report: DiagnosticSink): void {
  report(unreadableInclude, { start: 0, end: 0 }, createFileReadError("too-many-diagnostics", ""));
}

export function reportReadErrors(
  { manifest, resolvedIncludes, readErrors }: Project,
  report: DiagnosticSink<Location>,
): void {
  const template = resolvedIncludes.includes.find(({ include }) => include.kind === "TEMPLATE");
  for (const readError of readErrors) {
    const { file, offset } = readError;
    if (file.path === template?.paths[0]) {
      report(unreadableTemplate, manifest!.file.toLocation(template.include.path), readError);
    } else {
      const end = Math.min(offset + 1, file.text.length);
      report(unreadableInclude, { file, start: offset, end }, readError);
    }
  }
}

export const RULES = [
  emptyInclude,
  tooManyFiles,
  patternTooComplex,
  outsideProject,
  ...Object.values(MISSING_FILE_RULES),
  ...Object.values(UNINCLUDED_FILE_RULES),
  unreadableInclude,
  unreadableTemplate,
];
