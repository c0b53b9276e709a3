import { type Language, type LocalizedText, VERSION } from "../../compiler/base/mod.ts";
import { COMMON_OPTIONS, PROGRAM_OPTIONS, takesValue } from "../args/arguments.ts";
import type { Command, Options } from "../args/command.ts";
import { createColorizer, PAGE_WIDTH, wrapToWidth } from "../terminal/terminal.ts";
import { COMMAND_GROUPS } from "./registry.ts";

/** A longer term has its description on the next line. */
const MAX_TERM_LENGTH = 24;

const USAGE: LocalizedText = { en: "Usage", pt: "Uso" };
const OPTIONS: LocalizedText = { en: "Options", pt: "Opções" };
const EXAMPLES: LocalizedText = { en: "Examples", pt: "Exemplos" };

const colorize = createColorizer(Deno.stdout);

export function formatProgramHelp(language: Language): string {
  const { description, operand, footer } = {
    en: {
      description: "Synesis checks, explores and exports qualitative research written as plain text.",
      operand: "COMMAND",
      footer: "`synesis COMMAND --help` shows a command's options, with examples.",
    },
    pt: {
      description: "O Synesis verifica, explora e exporta pesquisa qualitativa escrita em texto.",
      operand: "COMANDO",
      footer: "`synesis COMANDO --help` mostra as opções de um comando, com exemplos.",
    },
  }[language];
  return [
    description,
    formatUsage(operand, language),
    ...COMMAND_GROUPS.map(({ title, commands }) =>
      formatSection(
        title[language],
        formatColumns(Object.entries(commands).map(([name, { summary }]) => [name, summary[language]])),
      )
    ),
    formatSection(OPTIONS[language], formatOptions(PROGRAM_OPTIONS, language)),
    footer,
  ].join("\n\n");
}

export function formatCommandHelp(name: string, command: Command, language: Language): string {
  return [
    wrapToWidth(command.description[language], PAGE_WIDTH).join("\n"),
    formatUsage(`${name} ${command.operands}`.trim(), language),
    formatSection(OPTIONS[language], formatOptions({ ...command.options, ...COMMON_OPTIONS }, language)),
    formatSection(EXAMPLES[language], command.examples),
  ].join("\n\n");
}

export function formatCredits(language: Language): string {
  const text = {
    en: "The Synesis language and its Python toolchain were created by Christian Maciel De Britto " +
      "(https://github.com/synesis-lang). This is an independent implementation, built on Deno, Parsimmon and " +
      "vscode-languageserver.",
    pt: "A linguagem Synesis e suas ferramentas em Python foram criadas por Christian Maciel De Britto " +
      "(https://github.com/synesis-lang). Esta é uma implementação independente, feita com Deno, Parsimmon e " +
      "vscode-languageserver.",
  }[language];
  return [`synesis ${VERSION}`, "", ...wrapToWidth(text, PAGE_WIDTH)].join("\n");
}

function formatUsage(syntax: string, language: Language): string {
  return `${colorize("bold", `${USAGE[language]}:`)} synesis ${syntax} [${OPTIONS[language].toUpperCase()}]`;
}

function formatSection(title: string, lines: readonly string[]): string {
  return [colorize("bold", `${title}:`), ...lines.map((line) => `  ${line}`)].join("\n");
}

function formatOptions(options: Options, language: Language): string[] {
  return formatColumns(
    Object.entries(options).map(([name, option]) => {
      const value = takesValue(option) ? ` ${option.choices?.join("|") ?? option.value}` : "";
      return [`${option.short ? `-${option.short}, ` : ""}--${name}${value}`, option.description[language]];
    }),
  );
}

function formatColumns(rows: readonly (readonly [term: string, description: string])[]): string[] {
  const indent = Math.max(...rows.map(([term]) => term.length > MAX_TERM_LENGTH ? 0 : term.length)) + 2;
  return rows.flatMap(([term, description]) => {
    const lines = wrapToWidth(description, PAGE_WIDTH - indent - 2).map((line) => " ".repeat(indent) + line);
    const firstLine = term.length > MAX_TERM_LENGTH ? "" : lines.shift()!.slice(term.length);
    return [colorize("cyan", term) + firstLine, ...lines];
  });
}
