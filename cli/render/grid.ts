/**
 * Renders a grid of user text for a terminal or as Markdown.
 *
 * @module
 */

import { escapeMarkdown, memoize, memoizeByText } from "../../compiler/base/mod.ts";
import { type Colorize, sanitizeLine } from "../terminal/terminal.ts";
import { getDisplayWidth } from "./display_width.ts";

export interface Grid {
  /** A line above the header. It is not user text. */
  readonly title?: string;
  /** The number of leading text columns. The other columns are numeric and right-aligned. */
  readonly labelColumnCount: number;
  readonly header: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** The default is `MAX_COLUMN_WIDTH`. */
  readonly maxColumnWidth?: number;
}

const GAP = "  ";

/** A wider cell overflows in its row instead of widening the column. */
const MAX_COLUMN_WIDTH = 36;

/** Most cells are printable ASCII, which needs no sanitizing and has one column for each character. */
const isPlain = (text: string) => !/[^ -~]| {2}/.test(text);
const collapseWhitespace = (text: string) => isPlain(text) ? text : sanitizeLine(text.replace(/\s+/g, " "));
const getTextWidth = (text: string) => isPlain(text) ? text.length : getDisplayWidth([...text]);

const getColumnWidths = memoize(({ header, rows, maxColumnWidth = MAX_COLUMN_WIDTH }: Grid) => {
  const getCellWidth = memoizeByText((text) => getTextWidth(collapseWhitespace(text)));
  return header.map((title, column) =>
    Math.max(
      getCellWidth(title),
      Math.min(
        rows.reduce((maxWidth, row) => Math.max(maxWidth, getCellWidth(row[column])), 0),
        maxColumnWidth,
      ),
    )
  );
});

export function getGridWidth(grid: Grid): number {
  return getColumnWidths(grid).reduce((sum, width) => sum + GAP.length + width);
}

/** `share` is from 0 to 1. */
export function formatBar(share: number, maxWidth: number): string {
  const eighths = Math.ceil(share * maxWidth * 8);
  return "█".repeat(eighths >> 3) + " ▏▎▍▌▋▊▉"[eighths & 7].trim();
}

export function* renderAlignedGrid(
  grid: Grid,
  colorize: Colorize,
  getBar?: (row: number) => string,
): Generator<string> {
  const padders = getColumnWidths(grid).map((width, column) =>
    memoizeByText((cell) => {
      const text = collapseWhitespace(cell);
      const padding = " ".repeat(Math.max(width - getTextWidth(text), 0));
      return column < grid.labelColumnCount ? text + padding : padding + text;
    })
  );
  const formatRow = (cells: readonly string[]) =>
    cells.map((cell, column) => padders[column](cell)).join(GAP);
  if (grid.title) yield `${grid.title}\n`;
  yield `${colorize("bold", formatRow(grid.header))}\n`;
  for (let row = 0; row < grid.rows.length; row++) {
    const bar = getBar?.(row);
    yield `${formatRow(grid.rows[row])}${bar ? GAP + colorize("cyan", bar) : ""}\n`;
  }
}

export function* renderMarkdownGrid({ title, labelColumnCount, header, rows }: Grid): Generator<string> {
  const escapeCell = memoizeByText((text) => escapeMarkdown(collapseWhitespace(text)));
  const formatRow = (cells: readonly string[]) => `| ${cells.join(" | ")} |\n`;
  if (title) yield `**${title}**\n\n`;
  yield formatRow(header.map(escapeCell));
  yield formatRow(header.map((_, column) => column < labelColumnCount ? "---" : "---:"));
  for (const row of rows) {
    yield formatRow(row.map((cell, column) => column < labelColumnCount ? escapeCell(cell) : cell));
  }
}
