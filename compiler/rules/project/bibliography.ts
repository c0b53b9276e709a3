/**
 * BibTeX files and dataset records.
 *
 * @module
 */

import { forEachDuplicate } from "../../base/collections.ts";
import { quoteText } from "../../base/i18n.ts";
import { getRelativePath } from "../../base/paths.ts";
import type { Project } from "../../model/project.ts";
import type { BibProblem } from "../../syntax/bibtex/parse.ts";
import { hasConflicts } from "../../syntax/conflicts.ts";
import { toCaselessKey } from "../../syntax/names.ts";
import { createInsertion } from "../../text/text_edit.ts";
import type { Location } from "../../text/text_file.ts";
import { createFix, defineRule, type DiagnosticSink, type Rule } from "../diagnostic.ts";
import { checkDuplicateKey, keyInEarlierFile } from "./bibliography_keys.ts";

const EXAMPLE_ENTRY = "`@book{key, title = {…}}`";

const RULE_BY_KIND: Record<BibProblem["kind"], Rule<BibProblem>> = {
  "missing-delimiter": defineRule<BibProblem>({
    code: "E072",
    severity: "error",
    invalidatesCounts: true,
    en: () => ["This line starts with `@` but opens no entry", `An entry looks like ${EXAMPLE_ENTRY}.`],
    pt: () => [
      "Esta linha começa com `@`, mas não abre uma entrada",
      `Uma entrada tem a forma ${EXAMPLE_ENTRY}.`,
    ],
  }),
  "unclosed-entry": defineRule<BibProblem>({
    code: "E072",
    severity: "error",
    invalidatesCounts: true,
    en: () => [
      "This entry is never closed, so it is skipped",
      'Look in it for a `{` or a `"` without its pair.',
    ],
    pt: () => ["Esta entrada nunca é fechada, por isso é ignorada", 'Procure nela um `{` ou `"` sem par.'],
  }),
  "unexpected": defineRule<BibProblem>({
    code: "E072",
    severity: "error",
    invalidatesCounts: true,
    en: (
      { text },
    ) => [
      `${quoteText(text)} does not fit here, so the entry is skipped`,
      `An entry looks like ${EXAMPLE_ENTRY}.`,
    ],
    pt: (
      { text },
    ) => [
      `${quoteText(text)} não cabe aqui, por isso a entrada é ignorada`,
      `Uma entrada tem a forma ${EXAMPLE_ENTRY}.`,
    ],
  }),
  "oversized-macro": defineRule<BibProblem>({
    code: "E072",
    severity: "error",
    invalidatesCounts: true,
    en: ({ text }) => [
      `The macro ${quoteText(text)} makes this value too long, so the entry is skipped`,
      "Write the text out.",
    ],
    pt: ({ text }) => [
      `A macro ${quoteText(text)} torna este valor longo demais, por isso a entrada é ignorada`,
      "Escreva o texto por extenso.",
    ],
  }),
  "key-with-at": defineRule<BibProblem>({
    code: "E072",
    severity: "error",
    en: () => [
      "In a .bib file a key has no `@`",
      "Remove it. The `@` is written only where a SOURCE or ITEM cites the key.",
    ],
    pt: () => [
      "Em um arquivo .bib a chave não leva `@`",
      "Remova-o. O `@` só aparece onde um SOURCE ou ITEM cita a chave.",
    ],
  }),
  "missing-comma": defineRule<BibProblem>({
    code: "X011",
    severity: "warning",
    en: () => [
      "A comma is missing after this value",
      "Both fields were read, but other programs may not read them.",
    ],
    pt: () => [
      "Falta uma vírgula depois deste valor",
      "Os dois campos foram lidos, mas outros programas podem não lê-los.",
    ],
    getFixes: (
      _,
      { file, end },
    ) => [createFix("Add the comma", "Acrescentar a vírgula", createInsertion(file, end, ","), true)],
  }),
  "missing-key": defineRule<BibProblem>({
    code: "X011",
    severity: "warning",
    en: () => ["This entry has no key, so no source can cite it", `Give it one, as in ${EXAMPLE_ENTRY}.`],
    pt: () => [
      "Esta entrada não tem chave, por isso nenhuma fonte pode citá-la",
      `Dê-lhe uma, como em ${EXAMPLE_ENTRY}.`,
    ],
  }),
  "undelimited-value": defineRule<BibProblem>({
    code: "X011",
    severity: "warning",
    en: () => [
      "This value is not between braces",
      "It was read as it stands, but other programs may not read it. Write `name = {value}`.",
    ],
    pt: () => [
      "Este valor não está entre chaves",
      "Foi lido como está, mas outros programas podem não lê-lo. Escreva `nome = {valor}`.",
    ],
  }),
  "premature-close": defineRule<BibProblem>({
    code: "X011",
    severity: "warning",
    en: () => [
      "The entry ends here, so the fields below it are not read",
      "Remove the brace that is one too many.",
    ],
    pt: () => [
      "A entrada termina aqui, por isso os campos abaixo não são lidos",
      "Remova a chave de fechamento que sobra.",
    ],
  }),
  "repeated-field": defineRule<BibProblem>({
    code: "X012",
    severity: "warning",
    en: ({ text }) => [
      `${quoteText(text)} is given twice in this entry`,
      "The values are joined with `; `. Write them as one field.",
    ],
    pt: ({ text }) => [
      `${quoteText(text)} aparece duas vezes nesta entrada`,
      "Os valores são unidos com `; `. Escreva-os em um só campo.",
    ],
  }),
};

const skippedUncitedEntry = defineRule({
  code: "X030",
  severity: "info",
  en: () => [
    "This entry has a syntax error or no key, so it is skipped",
    "No source cites it. Correct it before you cite it.",
  ],
  pt: () => [
    "Esta entrada tem um erro de sintaxe ou não tem chave, por isso é ignorada",
    "Nenhuma fonte a cita. Corrija-a antes de citá-la.",
  ],
});

/** The problems that make the parser skip an entry. */
const SKIPPED_ENTRY_PROBLEM_KINDS = new Set<BibProblem["kind"]>([
  "missing-delimiter",
  "unclosed-entry",
  "unexpected",
  "oversized-macro",
  "missing-key",
]);

const invalidToml = defineRule<{ path: string; error: string }>({
  code: "E076",
  severity: "error",
  invalidatesCounts: true,
  en: (
    { path, error },
  ) => [
    `${quoteText(path)} is not valid TOML (${error})`,
    "Correct the file. Until then it supplies no record.",
  ],
  pt: (
    { path, error },
  ) => [
    `${quoteText(path)} não é TOML válido (${error})`,
    "Corrija o arquivo. Até lá ele não fornece registro.",
  ],
});

const recordWithoutKey = defineRule<{ path: string; keyPath: string }>({
  code: "E076",
  severity: "error",
  invalidatesCounts: true,
  en: ({ path, keyPath }) => [
    `${quoteText(path)} has no single value at ${quoteText(keyPath)}`,
    "Write there the key of the record's source.",
  ],
  pt: ({ path, keyPath }) => [
    `${quoteText(path)} não tem um valor único em ${quoteText(keyPath)}`,
    "Escreva ali a chave da fonte do registro.",
  ],
});

/** Reports errors and warnings only for cited entries. */
export function checkBibliography(project: Project, report: DiagnosticSink<Location>): void {
  const { files, references, repeatedKeys } = project.bibliography!;
  if (repeatedKeys.size === 0 && files.every(({ tree }) => tree.problems.length === 0)) return;
  const citedKeys = collectCitedKeys(project);
  for (const { file, tree } of files) {
    for (const problem of tree.problems) {
      if (problem.keys?.some((key) => citedKeys.has(toCaselessKey(key))) ?? true) {
        report(RULE_BY_KIND[problem.kind], file.toLocation(problem), problem);
      } else if (SKIPPED_ENTRY_PROBLEM_KINDS.has(problem.kind)) {
        report(skippedUncitedEntry, file.toLocation(problem), undefined);
      }
    }
  }
  for (const [key, duplicates] of repeatedKeys) {
    if (citedKeys.has(key)) checkDuplicateKey(duplicates, references.get(key)!, report);
  }
}

/** The keys in all `SOURCE` and `ITEM` headers, and those that their entries name in `crossref`. */
function collectCitedKeys({ sources, annotationFiles, bibliography }: Project): Set<string> {
  const keys = [
    ...sources.keys(),
    ...annotationFiles.flatMap((file) => [...file.firstItems.keys(), ...file.malformedHeaderKeys]),
  ];
  return new Set(keys.concat(keys.flatMap((key) => bibliography!.getEntry(key)?.parentKey ?? [])));
}

export function checkRecords({ records, manifest, root }: Project, report: DiagnosticSink<Location>): void {
  if (!records) return;
  for (const record of records.files) {
    if (records.getRecordKey(record) !== undefined || hasConflicts(record.file)) continue;
    const [includeLocation, path] = [
      manifest!.file.toLocation(record.include.path),
      getRelativePath(root, record.file.path),
    ];
    if ("error" in record.parsed) report(invalidToml, includeLocation, { path, error: record.parsed.error });
    else report(recordWithoutKey, includeLocation, { path, keyPath: records.keyPath });
  }
  forEachDuplicate(records.files, (record) => records.getRecordKey(record), (duplicate, first) => {
    const key = records.getRecordKey(duplicate)!;
    report(keyInEarlierFile, duplicate.file.toLocation(duplicate.file.getLineSpan(0)), {
      key,
      first: first.file.toLocation(first.file.getLineSpan(0)),
    });
  });
}

export const RULES = [skippedUncitedEntry, invalidToml, recordWithoutKey, ...Object.values(RULE_BY_KIND)];
