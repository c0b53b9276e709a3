/**
 * What the renderers of all tables share.
 *
 * @module
 */

import type { ComputedTable } from "../../compiler/analysis/mod.ts";
import { type Language, truncateText } from "../../compiler/base/mod.ts";
import { formatCsvRecords } from "../../compiler/formats/csv/mod.ts";
import { type Document, serializeJson } from "../../compiler/formats/json/mod.ts";
import { buildAnalysisTable } from "../../compiler/formats/tables/mod.ts";
import { wrapToWidth } from "../terminal/terminal.ts";
import { type Grid, renderAlignedGrid, renderMarkdownGrid } from "./grid.ts";
import type { Renderers, RenderOptions } from "./render_options.ts";

export const TABLE_MESSAGES = {
  en: { none: "(none)", formatTotal: (summary: string) => `Counted in ${summary}.` },
  pt: { none: "(nenhum)", formatTotal: (summary: string) => `Contagem em ${summary}.` },
};

const MAX_GROUP_NAME_LENGTH = 60;

export function formatGroupName(value: string | null | undefined, language: Language): string {
  return truncateText(value ?? TABLE_MESSAGES[language].none, MAX_GROUP_NAME_LENGTH);
}

interface TableLayout<Data> {
  toTable(data: Data): ComputedTable;
  /** Not called without rows. The `width` of Markdown is infinite. */
  buildGrid(data: Data, options: RenderOptions): Grid;
  /** Replaces the grid in a terminal, unless it returns undefined. */
  renderListing?(data: Data, options: RenderOptions): Iterable<string> | undefined;
  formatBar?(data: Data, rowIndex: number): string;
  formatCaption(data: Data, language: Language): string;
}

export function createTableRenderers<Data extends { readonly rows: readonly unknown[] }>(
  { toTable, buildGrid, renderListing, formatBar, formatCaption }: TableLayout<Data>,
): Renderers<Data> {
  return {
    *text(data, options) {
      const listing = renderListing?.(data, options);
      if (listing) yield* listing;
      else if (data.rows.length > 0) {
        yield* renderAlignedGrid(buildGrid(data, options), options.colorize, formatBar?.bind(null, data));
        yield "\n";
      }
      yield `${wrapToWidth(formatCaption(data, options.language), options.width).join("\n")}\n`;
    },
    *markdown(data, options) {
      if (data.rows.length > 0) {
        yield* renderMarkdownGrid(buildGrid(data, { ...options, width: Infinity }));
        yield "\n";
      }
      yield `${formatCaption(data, options.language)}\n`;
    },
    csv: (data) => formatCsvRecords(buildAnalysisTable(toTable(data))),
    json: (data) => serializeJson(new Map(Object.entries(data) as [string, Document][])),
  };
}
