/**
 * Bibliographies and datasets in a format that Synesis does not read.
 *
 * @module
 */

import { quoteText } from "../../base/i18n.ts";
import { getRelativePath } from "../../base/paths.ts";
import type { Project } from "../../model/project.ts";
import type { ForeignFormat } from "../../syntax/foreign_format.ts";
import { defineRule, type DiagnosticSink } from "../diagnostic.ts";

interface FormatArguments {
  readonly path: string;
  readonly format: ForeignFormat;
}

const RULE_BY_KIND = {
  BIBLIOGRAPHY: defineRule<FormatArguments>({
    code: "X032",
    severity: "error",
    invalidatesCounts: true,
    en: ({ path, format }) => [
      `${quoteText(path)} is in ${format} format, but a bibliography must be BibTeX`,
      "Export the references as BibTeX from your database or reference manager, and include that .bib file.",
    ],
    pt: ({ path, format }) => [
      `${quoteText(path)} está no formato ${format}, mas a bibliografia precisa ser BibTeX`,
      "Exporte as referências como BibTeX na base de dados ou no gerenciador de referências e inclua esse arquivo .bib.",
    ],
  }),
  DATASET: defineRule<FormatArguments>({
    code: "X032",
    severity: "error",
    invalidatesCounts: true,
    en: ({ path, format }) => [
      `${quoteText(path)} is in ${format} format, but a dataset must be TOML`,
      "Write one .toml file for each record and include their directory, or write the values in the SOURCE blocks.",
    ],
    pt: ({ path, format }) => [
      `${quoteText(path)} está no formato ${format}, mas o conjunto de dados precisa ser TOML`,
      "Escreva um arquivo .toml para cada registro e inclua o diretório deles, ou escreva os valores nos blocos SOURCE.",
    ],
  }),
};

export function checkFormats({ unsupportedFiles, root }: Project, report: DiagnosticSink): void {
  for (const [include, { kind, path, format }] of unsupportedFiles) {
    report(RULE_BY_KIND[kind], include.path, { path: getRelativePath(root, path), format });
  }
}

export const RULES = [...Object.values(RULE_BY_KIND)];
