/**
 * Renders passages of source texts: search hits, uncoded passages and the context of a quotation.
 *
 * @module
 */

import { escapeMarkdown, join, type Language, type Term, toDisplayPath } from "../../compiler/base/mod.ts";
import { formatCsvRecords } from "../../compiler/formats/csv/mod.ts";
import { type Document, serializeJson } from "../../compiler/formats/json/mod.ts";
import { createColumns } from "../../compiler/formats/tables/mod.ts";
import type {
  ContextData,
  SearchHit,
  SearchResult,
  ShownValues,
  TextPosition,
  UncodedData,
} from "../../compiler/mod.ts";
import { replaceControlCharacters, sanitizeLine, wrapToWidth } from "../terminal/terminal.ts";
import { formatSourceCount } from "./number_format.ts";
import type { Renderers, RenderOptions } from "./render_options.ts";

/** One entry of a listing in text or Markdown. */
export interface ListingEntry {
  readonly source: string;
  readonly location: string;
  readonly text: string;
  readonly codes?: readonly string[];
  readonly chains?: readonly string[];
  readonly shown?: readonly ShownValues[];
}

export function* renderTextEntry(
  { source, location, text, codes = [], chains = [], shown = [] }: ListingEntry,
  { colorize, width }: RenderOptions,
): Generator<string> {
  const wrapAndIndent = (text: string) =>
    wrapToWidth(replaceControlCharacters(text), width - 4).map((line) => line && `    ${line}`).join("\n");
  yield `${colorize("bold", sanitizeLine(`@${source}`))}  ${colorize("dim", sanitizeLine(location))}\n`;
  if (text) yield `${wrapAndIndent(text)}\n`;
  if (codes.length > 0) yield `${colorize("cyan", wrapAndIndent(`[${codes.join(", ")}]`))}\n`;
  for (const chain of chains) yield `${colorize("cyan", wrapAndIndent(chain))}\n`;
  for (const values of shown) {
    for (const [index, field] of formatFields(values).entries()) {
      const lines = wrapToWidth(replaceControlCharacters(field), width - 8);
      yield `    ${index === 0 ? "•" : " "} ${lines.join("\n        ")}\n`;
    }
  }
  yield "\n";
}

export function* renderMarkdownEntry(
  { source, location, text, codes = [], chains = [], shown = [] }: ListingEntry,
): Generator<string> {
  const escapeInline = (text: string) => escapeMarkdown(sanitizeLine(text));
  yield `### @${escapeInline(source)} (${escapeInline(location)})\n\n`;
  if (text) yield `${escapeMarkdown(replaceControlCharacters(text)).replace(/^/gm, "> ")}\n\n`;
  const formatListItem = (text: string) => `- ${escapeInline(text.replaceAll("->", "→"))}\n`;
  const listItems = [
    ...[codes.join(", "), ...chains].filter(Boolean).map(formatListItem),
    ...shown.map((values) => formatFields(values).map(formatListItem).join("  ")),
  ];
  if (listItems.length > 0) yield `${listItems.join("")}\n`;
}

function formatFields(values: ShownValues): string[] {
  return Object.entries(values).map(([name, text]) => `${name}: ${text.replace(/\s*\n\s*/g, " ")}`);
}

/** The library's `file` is relative to `root`. The command line prints it relative to the working directory. */
export function withDisplayPath<Data extends TextPosition>(root: string, data: Data): Data {
  return data.file === null ? data : { ...data, file: toDisplayPath(join(root, data.file)) };
}

export function formatTextPosition({ file, line, field }: TextPosition): string {
  return field ?? `${file}:${line}`;
}

export function formatContext({ before, text, after }: ContextData): string {
  return `${before}«${text}»${after}`;
}

type Passage = TextPosition & { readonly source: string; readonly codes?: readonly string[] };

interface PassageListing<Result, Row> {
  getRows(result: Result): readonly Row[];
  formatText(row: Row): string;
  /** The CSV columns after those of the position. */
  readonly columns: readonly (keyof Row & string)[];
  readonly term: Term;
}

function createPassageRenderers<Result extends SearchResult | UncodedData, Row extends Passage>(
  { getRows, formatText, columns, term }: PassageListing<Result, Row>,
): Renderers<Result> {
  const toEntry = (row: Row) => ({ ...row, location: formatTextPosition(row), text: formatText(row) });
  const formatSummary = (result: Result, language: Language) =>
    `${formatSourceCount(getRows(result).length, term, result.count.sources, language)}\n`;
  const allColumns = ["source", "file", "line", "field", ...columns] as const;
  return {
    *text(result, options) {
      for (const row of getRows(result)) yield* renderTextEntry(toEntry(row), options);
      yield formatSummary(result, options.language);
    },
    *markdown(result, { language }) {
      for (const row of getRows(result)) yield* renderMarkdownEntry(toEntry(row));
      yield formatSummary(result, language);
    },
    csv: (result) =>
      formatCsvRecords({
        columns: createColumns([...allColumns]),
        rows: getRows(result).map((row) =>
          allColumns.map((column) => {
            const value = row[column];
            return typeof value === "number" ? value : [value ?? ""].flat().join(";");
          })
        ),
      }),
    json: (result) => serializeJson(new Map<string, Document>(Object.entries(result))),
  };
}

export const SEARCH_RENDERERS: Renderers<SearchResult> = createPassageRenderers<SearchResult, SearchHit>({
  getRows: ({ hits }) => hits,
  formatText: formatContext,
  columns: ["before", "text", "after", "codes"],
  term: "hit",
});

export const UNCODED_RENDERERS: Renderers<UncodedData> = createPassageRenderers({
  getRows: ({ passages }: UncodedData) => passages,
  formatText: ({ text }) => text,
  columns: ["text"],
  term: "uncodedPassage",
});
