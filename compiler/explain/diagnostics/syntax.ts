import type { Chapter } from "../entry.ts";
import { BASE } from "../example.ts";
import { formatItem, indentExample, joinExampleLines, markInvalid, markValid, QUOTE } from "../notation.ts";

export const SYNTAX: Chapter = {
  title: { en: "Syntax", pt: "Sintaxe" },
  entries: {
    X001: {
      title: { en: "Text that Synesis cannot read", pt: "Texto que o Synesis não consegue ler" },
      explanation: {
        en:
          "The line fits no form of the language. Usually a colon or an `@` is missing, or a long value goes on without being indented.",
        pt:
          "A linha não corresponde a nenhuma forma da linguagem. Em geral faltam dois-pontos ou um `@`, ou um valor longo continua sem recuo.",
      },
      example: { notes: formatItem("-code Trust", "+code: Trust") },
    },
    X002: {
      title: { en: "A missing or wrong `END`", pt: "`END` ausente ou errado" },
      explanation: {
        en:
          "Every block closes with `END` and its own keyword, so that it is clear which lines belong to it.",
        pt:
          "Todo bloco termina com `END` e sua própria palavra-chave, para ficar claro quais linhas pertencem a ele.",
      },
      example: { notes: joinExampleLines("ITEM @ana", indentExample(QUOTE), "-END SOURCE", "+END ITEM") },
    },
    X003: {
      title: { en: "A field without a value", pt: "Campo sem valor" },
      explanation: {
        en:
          "An empty field records nothing. Write the value beside the name, or indented below it, or remove the line.",
        pt:
          "Um campo vazio não registra nada. Escreva o valor ao lado do nome, ou recuado abaixo dele, ou remova a linha.",
      },
      example: { notes: formatItem("memo:", "+    Sharing shows trust.") },
    },
    X004: {
      title: { en: "A character that only looks right", pt: "Caractere que só parece certo" },
      explanation: {
        en:
          "Word processors, PDFs and web pages bring curly quotes and no-break spaces. Paths need straight quotes and indentation needs plain spaces; inside a quotation, any character is fine.",
        pt:
          "Editores de texto, PDFs e páginas da web trazem aspas curvas e espaços não separáveis. Caminhos precisam de aspas retas, e o recuo, de espaços comuns; dentro de uma citação, qualquer caractere serve.",
      },
      example: {
        template: joinExampleLines(
          markInvalid(indentExample("TEMPLATE “study.synt”")),
          markValid(BASE.template),
        ),
      },
    },
    X040: {
      title: { en: "An unresolved Git conflict", pt: "Conflito do Git não resolvido" },
      explanation: {
        en:
          "When two people change the same lines, Git writes both versions between marker lines. Until you choose, no count is reliable, and `fmt`, `rename` and `check --fix` leave the file alone. A marker counts only at the start of a line. Accepting both changes can join the halves of two blocks. The quick fix rebuilds both versions of the file and keeps whole blocks, and `synesis init --git` makes Git merge by block.",
        pt:
          "Quando duas pessoas mudam as mesmas linhas, o Git escreve as duas versões entre linhas de marcação. Até você escolher, nenhuma contagem é confiável, e `fmt`, `rename` e `check --fix` não mexem no arquivo. Uma marcação só conta no início da linha. Aceitar ambas as alterações pode juntar as metades de dois blocos. A correção rápida reconstrói as duas versões do arquivo e mantém blocos inteiros, e `synesis init --git` faz o Git mesclar por bloco.",
      },
      example: {
        notes: joinExampleLines(
          "ITEM @ana",
          indentExample(QUOTE),
          "-<<<<<<< HEAD",
          indentExample("code: Trust"),
          markInvalid(joinExampleLines("=======", indentExample("code: Care"), ">>>>>>> main")),
          "END ITEM",
        ),
      },
    },
  },
};
