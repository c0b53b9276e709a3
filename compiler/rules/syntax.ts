/**
 * Messages and fixes for parse errors.
 *
 * @module
 */

import { quoteText } from "../base/i18n.ts";
import { findClosestName } from "../base/suggest.ts";
import { PLACEHOLDER } from "../syntax/keywords.ts";
import { replaceIrregularWhitespace } from "../syntax/lines.ts";
import { toItemLabel } from "../syntax/names.ts";
import type { ParseError, ParseErrorDetail } from "../syntax/parse_error.ts";
import { createInsertion, createReplacement, insertLinesBelow } from "../text/text_edit.ts";
import { EXPECTATION_DESCRIPTIONS } from "./block/expectations.ts";
import { getConflictFixes } from "./conflict_fixes.ts";
import {
  createFix,
  createReplacementFix,
  defineRule,
  type DiagnosticSink,
  type RelativeDiagnostic,
  type Rule,
} from "./diagnostic.ts";
import { createMalformedKeyFixes } from "./project/bibliography_keys.ts";

type ParseErrorOfKind<Kind extends ParseErrorDetail["kind"]> = ParseError & { kind: Kind };

const unexpectedToken = defineRule<ParseErrorOfKind<"unexpected">>({
  code: "X001",
  severity: "error",
  en: ({ actual, expected }) => [
    actual ? `${quoteText(actual)} does not fit here` : "This line ends too early",
    `Write ${EXPECTATION_DESCRIPTIONS[expected].en}.`,
  ],
  pt: ({ actual, expected }) => [
    actual ? `${quoteText(actual)} não cabe aqui` : "Esta linha termina cedo demais",
    `Escreva ${EXPECTATION_DESCRIPTIONS[expected].pt}.`,
  ],
  getSuggestion({ actual, expected }) {
    const keyword = actual
      ? findClosestName(actual, EXPECTATION_DESCRIPTIONS[expected].keywords ?? [])
      : undefined;
    return keyword === actual.toUpperCase() ? undefined : keyword;
  },
});

const invalidFieldLine = defineRule<ParseErrorOfKind<"invalid-line">>({
  code: "X001",
  severity: "error",
  en: () => [
    "This line is not a field",
    "Write `name: value`. To continue the value above, indent this line deeper than that field's name.",
  ],
  pt: () => [
    "Esta linha não é um campo",
    "Escreva `nome: valor`. Para continuar o valor acima, recue esta linha mais do que o nome daquele campo.",
  ],
  getFixes({ identifier }, location, { template }) {
    const rest = location.file.slice(location).slice(identifier.length).trim();
    if (!template.getField(identifier)) return [];
    const value = (rest[0] === "=" || rest[0] === ";" ? rest.slice(1).trim() : rest) || PLACEHOLDER;
    return [
      createFix(
        "Add the colon",
        "Acrescentar os dois-pontos",
        createReplacement(location, `${identifier}: ${value}`),
      ),
    ];
  },
});

const textOutsideBlock = defineRule<ParseError>({
  code: "X001",
  severity: "error",
  invalidatesCounts: true,
  en: () => [
    "This text is outside any block",
    "Start a block with `SOURCE @key`, `ITEM @key` or `ONTOLOGY Name` on a line of its own, or put `#` before a comment.",
  ],
  pt: () => [
    "Este texto está fora de qualquer bloco",
    "Abra um bloco com `SOURCE @chave`, `ITEM @chave` ou `ONTOLOGY Nome` em linha própria, ou ponha `#` antes de um comentário.",
  ],
});

const missingAtSign = defineRule<ParseError>({
  code: "X001",
  severity: "error",
  invalidatesCounts: true,
  en: () => ["This source key lacks its `@`", "Write `@` just before the key."],
  pt: () => ["Falta o `@` nesta chave de fonte", "Escreva `@` logo antes da chave."],
  getFixes: (
    _,
    { file, start },
  ) => [createFix("Add the `@`", "Acrescentar o `@`", createInsertion(file, start, "@"))],
});

const invalidSourceKey = defineRule<ParseError & { key: string }>({
  code: "X001",
  severity: "error",
  invalidatesCounts: true,
  en: () => [
    "A source key holds no space, comma or brace, and only an item's `AS label` may follow it",
    "Write it as one word. If the bibliography spells it this way, change it there too.",
  ],
  pt: () => [
    "Uma chave de fonte não tem espaço, vírgula nem chaves, e só o `AS rótulo` de um item pode vir depois dela",
    "Escreva-a em uma só palavra. Se a bibliografia a escreve assim, mude-a lá também.",
  ],
  getFixes: ({ key }, _, project) => createMalformedKeyFixes(key, project),
});

const invalidItemLabel = defineRule<ParseErrorOfKind<"invalid-label">>({
  code: "X001",
  severity: "error",
  en: ({ text }) => [
    text ? `${quoteText(text)} is not a valid item label` : "A label is missing after `AS`",
    "Write one word of unaccented letters, digits, `_` and `-` that starts with a letter or a digit.",
  ],
  pt: ({ text }) => [
    text ? `${quoteText(text)} não é um rótulo de item válido` : "Falta um rótulo depois de `AS`",
    "Escreva uma só palavra com letras sem acento, dígitos, `_` e `-`, que comece com letra ou dígito.",
  ],
  getSuggestion: ({ text }) => toItemLabel(text) || undefined,
});

const misplacedLabel = defineRule<ParseError>({
  code: "X001",
  severity: "error",
  en: () => ["Only an item can have a label", "Remove `AS` and what follows it."],
  pt: () => ["Só um item pode ter rótulo", "Remova o `AS` e o que vem depois dele."],
});

const blocksOnSameLine = defineRule<ParseError>({
  code: "X001",
  severity: "error",
  en: () => [
    "This block starts on the line where the last one ends",
    "Joining files can cause that. Start it on a new line.",
  ],
  pt: () => [
    "Este bloco começa na linha em que o anterior termina",
    "Juntar arquivos pode causar isso. Comece-o em nova linha.",
  ],
  getFixes: (
    _,
    { file, start },
  ) => [createFix("Start a new line", "Começar nova linha", createInsertion(file, start, file.eol), true)],
});

const missingProjectBlock = defineRule<ParseError>({
  code: "X001",
  severity: "error",
  en: () => [
    "This file has no PROJECT block",
    "Start it with `PROJECT name` and finish it with `END PROJECT`.",
  ],
  pt:
    () => ["Este arquivo não tem um bloco PROJECT", "Comece com `PROJECT nome` e termine com `END PROJECT`."],
});

const emptyTemplate = defineRule<ParseError>({
  code: "X001",
  severity: "error",
  en: () => ["This template is empty", "Define a `FIELD` and list it under `ITEM FIELDS`."],
  pt: () => ["Este template está vazio", "Defina um `FIELD` e liste-o em `ITEM FIELDS`."],
});

const quotePath = ({ path }: { path: string }) => path.includes('"') ? undefined : `"${path}"`;

const unquotedPath = defineRule<ParseErrorOfKind<"unquoted-path">>({
  code: "X001",
  severity: "error",
  en: () => ["This path is not between double quotes", 'Put `"` before and after it.'],
  pt: () => ["Este caminho não está entre aspas duplas", 'Ponha `"` antes e depois dele.'],
  getSuggestion: quotePath,
});

const missingEnd = defineRule<ParseErrorOfKind<"missing-end">>({
  code: "X002",
  severity: "error",
  en: (
    { phrase },
  ) => ["This block is never closed", `Write \`${phrase}\` below it, indented no deeper than its contents.`],
  pt: ({ phrase }) => [
    "Este bloco nunca é fechado",
    `Escreva \`${phrase}\` abaixo dele, sem recuar mais do que seu conteúdo.`,
  ],
  getFixes({ phrase, bodyEnd, start }, { file, start: headerStart }) {
    const edit = insertLinesBelow(file, headerStart + bodyEnd - start, [
      file.getIndentationAt(headerStart) + phrase,
    ]);
    return [createFix(`Add \`${phrase}\``, `Acrescentar \`${phrase}\``, edit)];
  },
});

const mismatchedEnd = defineRule<ParseErrorOfKind<"mismatched-end">>({
  code: "X002",
  severity: "error",
  en: ({ phrase }) => ["This END does not match its block", `Write \`${phrase}\`.`],
  pt: ({ phrase }) => ["Este END não corresponde ao seu bloco", `Escreva \`${phrase}\`.`],
  getFixes: ({ phrase }, location) => [createReplacementFix(location, phrase)],
});

export const emptyValue = defineRule<{ name: string }>({
  code: "X003",
  severity: "error",
  en: ({ name }) => [
    `The field ${quoteText(name)} has no value`,
    "Write it after the colon or indented below, or remove the line.",
  ],
  pt: ({ name }) => [
    `O campo ${quoteText(name)} está sem valor`,
    "Escreva-o depois dos dois-pontos ou recuado abaixo, ou remova a linha.",
  ],
});

const nonAsciiWhitespace = defineRule<ParseErrorOfKind<"irregular-whitespace">>({
  code: "X004",
  severity: "error",
  en: () => [
    "This is a no-break or other special space, not a plain one",
    "It comes with text pasted from a web page, a PDF or a word processor. Type plain spaces instead.",
  ],
  pt: () => [
    "Isto é um espaço não separável ou outro espaço especial, não um espaço comum",
    "Ele vem com texto colado de uma página, de um PDF ou de um editor de texto. Digite espaços comuns.",
  ],
  getFixes: ({ inIndentation }, location) => [
    createFix(
      "Use plain spaces",
      "Usar espaços comuns",
      createReplacement(location, replaceIrregularWhitespace(location.file.slice(location))),
      inIndentation,
    ),
  ],
});

const curlyQuotes = defineRule<ParseErrorOfKind<"curly-quotes">>({
  code: "X004",
  severity: "error",
  en: () => [
    "This path is between curly quotes",
    'Word processors write those. Use the straight `"` on both sides.',
  ],
  pt: () => [
    "Este caminho está entre aspas curvas",
    'Editores de texto as inserem. Use a aspa reta `"` dos dois lados.',
  ],
  getSuggestion: quotePath,
});

export const gitConflict = defineRule({
  code: "X040",
  severity: "error",
  invalidatesCounts: true,
  en: () => [
    "This Git conflict is not resolved",
    "Do not accept both changes: Git splits conflicts inside blocks, so a code can land on another quotation. For a .syn, .syno or .bib, apply the quick fix, or run `synesis init --git` and `git checkout --merge FILE`. If a conflict remains, keep the right version and delete every marker line.",
  ],
  pt: () => [
    "Este conflito do Git não foi resolvido",
    "Não aceite ambas as alterações: o Git divide os conflitos dentro dos blocos, e um código pode ir parar em outra citação. Em um .syn, .syno ou .bib, aplique a correção rápida, ou execute `synesis init --git` e `git checkout --merge ARQUIVO`. Se restar um conflito, mantenha a versão certa e apague todas as linhas de marcação.",
  ],
  getFixes: (_, { file }, { template }) => getConflictFixes(file, template),
});

const RULE_BY_KIND: Record<ParseError["kind"], Rule> = {
  "unexpected": unexpectedToken,
  "invalid-line": invalidFieldLine,
  "text-outside-block": textOutsideBlock,
  "missing-at": missingAtSign,
  "invalid-key": invalidSourceKey,
  "invalid-label": invalidItemLabel,
  "misplaced-label": misplacedLabel,
  "joined-blocks": blocksOnSameLine,
  "no-project": missingProjectBlock,
  "empty-template": emptyTemplate,
  "unquoted-path": unquotedPath,
  "missing-end": missingEnd,
  "mismatched-end": mismatchedEnd,
  "empty-value": emptyValue,
  "irregular-whitespace": nonAsciiWhitespace,
  "curly-quotes": curlyQuotes,
  "conflict": gitConflict,
};
const SYNTAX_RULES = new Set(Object.values(RULE_BY_KIND));

export function isSyntaxError({ rule }: RelativeDiagnostic): boolean {
  return SYNTAX_RULES.has(rule);
}

export function reportParseErrors(parseErrors: readonly ParseError[], report: DiagnosticSink): void {
  for (const parseError of parseErrors) report(RULE_BY_KIND[parseError.kind], parseError, parseError);
}

export const RULES = [
  unexpectedToken,
  invalidFieldLine,
  textOutsideBlock,
  missingAtSign,
  invalidSourceKey,
  invalidItemLabel,
  misplacedLabel,
  blocksOnSameLine,
  missingProjectBlock,
  emptyTemplate,
  unquotedPath,
  missingEnd,
  mismatchedEnd,
  emptyValue,
  nonAsciiWhitespace,
  curlyQuotes,
  gitConflict,
];
