/**
 * The options that several subcommands share.
 *
 * @module
 */

import type { Options } from "./command.ts";

export const STATS_OPTION = {
  stats: {
    description: {
      en: "Count sources, items, codes and chains, and describe the ontology",
      pt: "Conta fontes, itens, códigos e cadeias, e descreve a ontologia",
    },
  },
} as const satisfies Options;

export const UNTIL_PHASE_OPTION = {
  "until-phase": {
    value: "NAME",
    description: {
      en: "Do not require the fields that the phases after NAME produce",
      pt: "Não exige os campos que as fases posteriores a NAME produzem",
    },
  },
} as const satisfies Options;

export const BOM_OPTION = {
  bom: {
    description: {
      en: "Start CSV with a byte order mark, which Excel needs to read accents",
      pt: "Inicia o CSV com a marca de ordem de bytes, de que o Excel precisa para ler acentos",
    },
  },
} as const satisfies Options;

export const ENCODING_OPTION = {
  encoding: {
    value: "NAME",
    description: {
      en: "The encoding of the texts that are not UTF-8, such as windows-1252",
      pt: "A codificação dos textos que não estão em UTF-8, como windows-1252",
    },
  },
} as const satisfies Options;

export const PROJECT_OPTION = {
  project: {
    value: "PATH",
    description: {
      en: "The project's folder or .synp file, if it is not that of the working folder",
      pt: "A pasta ou o arquivo .synp do projeto, se não for o da pasta atual",
    },
  },
} as const satisfies Options;

export const EDITING_OPTIONS = {
  ...PROJECT_OPTION,
  "dry-run": {
    description: {
      en: "Show the changes as a diff, and write nothing",
      pt: "Mostra as mudanças como diff, sem gravar",
    },
  },
} as const satisfies Options;

/** Returns NaN, which the library rejects, unless `value` consists of digits. */
export function parseIntegerOption(value: string | undefined): number | undefined {
  return value === undefined ? undefined : /^\d+$/.test(value) ? Number(value) : NaN;
}
