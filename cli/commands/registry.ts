/**
 * Every subcommand. The summaries are here so that listing the commands loads none of them.
 *
 * @module
 */

import type { LocalizedText } from "../../compiler/base/mod.ts";
import type { Command } from "../args/command.ts";

export interface CommandEntry {
  readonly summary: LocalizedText;
  load(): Promise<{ default: Command }>;
}

export interface CommandGroup {
  readonly title: LocalizedText;
  readonly commands: Readonly<Record<string, CommandEntry>>;
}

function createEntry(load: CommandEntry["load"], en: string, pt: string): CommandEntry {
  return { load, summary: { en, pt } };
}

export const COMMAND_GROUPS: readonly CommandGroup[] = [{
  title: { en: "Everyday work", pt: "Dia a dia" },
  commands: {
    init: createEntry(() => import("./init.ts"), "Start a small project", "Cria um pequeno projeto"),
    add: createEntry(
      () => import("./add.ts"),
      "Add transcripts, tables and references",
      "Acrescenta transcrições, tabelas e referências",
    ),
    check: createEntry(
      () => import("./check.ts"),
      "Find the mistakes in a project",
      "Encontra os erros de um projeto",
    ),
    explain: createEntry(
      () => import("./explain.ts"),
      "Explain a diagnostic or a field type",
      "Explica um diagnóstico ou um tipo de campo",
    ),
    export: createEntry(
      () => import("./export.ts"),
      "Write JSON, CSV, Excel, a report and other formats",
      "Gera JSON, CSV, Excel, um relatório e outros formatos",
    ),
    lsp: createEntry(
      () => import("./lsp.ts"),
      "Run the language server for an editor",
      "Inicia o servidor para um editor",
    ),
  },
}, {
  title: { en: "Codebook, retrieval and exchange", pt: "Livro de códigos, consulta e intercâmbio" },
  commands: {
    fmt: createEntry(
      () => import("./fmt.ts"),
      "Tidy the layout of files",
      "Arruma a formatação dos arquivos",
    ),
    rename: createEntry(
      () => import("./rename.ts"),
      "Change a name everywhere",
      "Muda um nome em todo o projeto",
    ),
    merge: createEntry(() => import("./merge.ts"), "Merge codes into one", "Funde códigos em um só"),
    move: createEntry(
      () => import("./move.ts"),
      "Put codes under another parent",
      "Põe códigos sob outro pai",
    ),
    recode: createEntry(
      () => import("./recode.ts"),
      "Recode the excerpts that match a query",
      "Recodifica os trechos de uma consulta",
    ),
    query: createEntry(() => import("./query.ts"), "Retrieve coded excerpts", "Recupera trechos codificados"),
    search: createEntry(
      () => import("./search.ts"),
      "Find words in the source texts",
      "Procura palavras nos textos das fontes",
    ),
    table: createEntry(() => import("./table.ts"), "Count codes in a table", "Conta códigos em uma tabela"),
    agreement: createEntry(
      () => import("./agreement.ts"),
      "Compare coders, or make a blind copy for one",
      "Compara codificadores, ou cria uma cópia cega",
    ),
    import: createEntry(
      () => import("./import.ts"),
      "Make a project from another program's file",
      "Cria um projeto a partir do arquivo de outro programa",
    ),
  },
}, {
  title: { en: "Teams", pt: "Equipes" },
  commands: {
    diff: createEntry(
      () => import("./diff.ts"),
      "Compare two versions by meaning",
      "Compara duas versões pelo significado",
    ),
    "merge-driver": createEntry(
      () => import("./merge_driver.ts"),
      "Merge two versions of a file, for Git",
      "Mescla duas versões de um arquivo, para o Git",
    ),
  },
}, {
  title: { en: "For scripts written for the Python toolchain", pt: "Para scripts da versão em Python" },
  commands: {
    compile: createEntry(
      () => import("./compat/compile.ts"),
      "Check a project and export it",
      "Verifica um projeto e o exporta",
    ),
    "validate-template": createEntry(
      () => import("./compat/validate_template.ts"),
      "Check one template",
      "Verifica um template",
    ),
    "help-field": createEntry(
      () => import("./compat/help_field.ts"),
      "Describe the field types",
      "Descreve os tipos de campo",
    ),
    "export-snippets": createEntry(
      () => import("./compat/export_snippets.ts"),
      "Write snippets for VS Code",
      "Gera snippets para o VS Code",
    ),
  },
}];

export const COMMANDS: ReadonlyMap<string, CommandEntry> = new Map(
  COMMAND_GROUPS.flatMap(({ commands }) => Object.entries(commands)),
);
