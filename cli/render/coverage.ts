/**
 * Renders the result of `synesis table coverage`.
 *
 * @module
 */

import type { CoverageData } from "../../compiler/mod.ts";
import { formatBar, type Grid } from "./grid.ts";
import { formatInteger, formatPercentage } from "./number_format.ts";
import type { RenderOptions } from "./render_options.ts";
import { createTableRenderers } from "./table_renderers.ts";

const MESSAGES = {
  en: {
    header: ["Source", "Excerpts", "Characters", "Coded", "Share"],
    caption: "Characters are letters and digits, without speaker labels and time stamps.",
  },
  pt: {
    header: ["Fonte", "Trechos", "Caracteres", "Codificados", "Parcela"],
    caption: "Os caracteres são letras e algarismos, sem os nomes dos falantes e as marcas de tempo.",
  },
};

/** The width of the bar for a share of 100%. */
const BAR_WIDTH = 20;

function buildGrid({ rows, count }: CoverageData, { language }: RenderOptions): Grid {
  const { header } = MESSAGES[language];
  return {
    labelColumnCount: 1,
    header,
    rows: [...rows, { ...count, source: "Total" }].map((
      { source, items, characters, codedCharacters, share },
    ) => [
      source,
      ...[items, characters, codedCharacters].map((value) => formatInteger(value, language)),
      share === null ? "-" : formatPercentage(share * 100, language),
    ]),
  };
}

export const COVERAGE_RENDERERS = createTableRenderers<CoverageData>({
  toTable: (data) => ({ kind: "coverage", data }),
  buildGrid,
  formatBar: ({ rows }, rowIndex) => formatBar(rows[rowIndex]?.share ?? 0, BAR_WIDTH),
  formatCaption: (_, language) => MESSAGES[language].caption,
});
