/**
 * Renders the report of `synesis agreement`. CSV holds the figures only.
 *
 * @module
 */

import type {
  AgreementReport,
  BinaryAgreement,
  CoderDecision,
  Coefficients,
  Disagreement,
} from "../../compiler/analysis/agreement/mod.ts";
import { reflowText } from "../../compiler/analysis/mod.ts";
import { escapeMarkdown, type Language, truncateText } from "../../compiler/base/mod.ts";
import { formatCsvRecords } from "../../compiler/formats/csv/mod.ts";
import { type Document, serializeJson } from "../../compiler/formats/json/mod.ts";
import { createColumns } from "../../compiler/formats/tables/mod.ts";
import { replaceControlCharacters, sanitizeLine, wrapToWidth } from "../terminal/terminal.ts";
import { type Grid, renderAlignedGrid, renderMarkdownGrid } from "./grid.ts";
import { formatConjunction, formatInteger, formatQuantity } from "./number_format.ts";
import type { Renderers } from "./render_options.ts";

const MESSAGES = {
  en: {
    titles: { codes: "Code", links: "Link", pairs: "Coders", fields: ["Field", "Level", "Unit"] },
    both: "Both",
    only: "Only",
    neither: "Neither",
    mixed: "One",
    coefficients: ["Agreement", "Kappa", "Alpha"],
    positive: "Positive agreement",
    fieldCounts: ["Compared", "Skipped"],
    overall: "Overall",
    undefined: "undefined",
    disagreements: "Disagreements",
    unmatched: "Excerpts that only one coder has",
    rows: { codes: "code", links: "link", shared: "all have" },
    levels: { nominal: "nominal", ordinal: "ordinal", interval: "interval", ratio: "ratio" },
    units: { source: "source", excerpt: "excerpt", character: "character", bundle: "bundle" },
    formatSummary: (coders: string, unit: string, amount: string) =>
      `Compared ${coders} by ${unit}: ${amount}.`,
    from: "from",
    manyCoders:
      "Counts are of pairs of coders. Cohen's kappa is for two coders, so it is given for each pair.",
  },
  pt: {
    titles: {
      codes: "Código",
      links: "Ligação",
      pairs: "Codificadores",
      fields: ["Campo", "Nível", "Unidade"],
    },
    both: "Ambos",
    only: "Só",
    neither: "Nenhum",
    mixed: "Um",
    coefficients: ["Concordância", "Kappa", "Alfa"],
    positive: "Concordância positiva",
    fieldCounts: ["Comparados", "Ignorados"],
    overall: "Geral",
    undefined: "indefinido",
    disagreements: "Divergências",
    unmatched: "Trechos que só um codificador tem",
    rows: { codes: "código", links: "ligação", shared: "todos têm" },
    levels: { nominal: "nominal", ordinal: "ordinal", interval: "intervalar", ratio: "razão" },
    units: { source: "fonte", excerpt: "trecho", character: "caractere", bundle: "bundle" },
    formatSummary: (coders: string, unit: string, amount: string) =>
      `Comparação de ${coders} por ${unit}: ${amount}.`,
    from: "de",
    manyCoders:
      "As contagens são de pares de codificadores. O kappa de Cohen é para dois, e é dado para cada par.",
  },
};

const MAX_CODER_NAME_LENGTH = 20;
/** Fits a link between two concepts of ordinary length. */
const MAX_COLUMN_WIDTH = 70;

/** The report is one sequence of these, which text and Markdown render differently. */
type Part =
  | { readonly kind: "heading" | "paragraph" | "source" | "quotation"; readonly text: string }
  | { readonly kind: "table" | "comparison"; readonly grid: Grid };

export const AGREEMENT_RENDERERS: Renderers<AgreementReport> = {
  *text(report, { language, colorize, width }) {
    for (const part of buildParts(report, language)) {
      if ("grid" in part) {
        const indent = part.kind === "comparison" ? "    " : "";
        for (const line of renderAlignedGrid(part.grid, colorize)) yield `${indent}${line.trimEnd()}\n`;
        yield "\n";
      } else if (part.kind === "quotation") {
        const lines = wrapToWidth(replaceControlCharacters(reflowText(part.text)), width - 4);
        yield `${lines.map((line) => line && `    ${line}`).join("\n")}\n`;
      } else if (part.kind === "paragraph") {
        yield `${wrapToWidth(sanitizeLine(part.text), width).join("\n")}\n`;
      } else yield `${colorize("bold", sanitizeLine(part.text))}\n${part.kind === "heading" ? "\n" : ""}`;
    }
  },

  *markdown(report, { language }) {
    const prefixes = { heading: "## ", source: "### ", paragraph: "", quotation: "> " };
    for (const part of buildParts(report, language)) {
      if ("grid" in part) yield* renderMarkdownGrid(part.grid);
      else {
        const text = part.kind === "quotation"
          ? replaceControlCharacters(part.text)
          : sanitizeLine(part.text);
        yield `${escapeMarkdown(text).replace(/^/gm, prefixes[part.kind])}\n`;
      }
      yield "\n";
    }
  },

  csv({ overall, codes, links, links_overall, pairs, fields }) {
    const columns = [
      "both",
      "only_first",
      "only_second",
      "neither",
      "percent",
      "positive_agreement",
      "kappa",
      "alpha",
      "level",
      "units",
    ] as const;
    type Row = Partial<Record<typeof columns[number], string | number | null>>;
    const toRecord = (
      kind: string,
      name: string,
      row: Row,
    ) => [kind, name, ...columns.map((column) => row[column] ?? "")];
    return formatCsvRecords({
      columns: createColumns(["kind", "name", ...columns]),
      rows: [
        toRecord("overall", "", overall),
        ...pairs.map((row) => toRecord("pair", row.coders.join(";"), row)),
        ...codes.map((row) => toRecord("code", row.code, row)),
        ...links.length > 0 ? [toRecord("links_overall", "", links_overall)] : [],
        ...links.map((row) => toRecord("link", row.link, row)),
        ...fields.map((row) => toRecord("field", row.field, row)),
      ],
    });
  },

  json: (report) =>
    serializeJson(
      new Map(
        Object.entries(report).map(([name, value]): [string, Document] => [
          name,
          Array.isArray(value) ? value.values() : value,
        ]),
      ),
    ),
};

/** The figures come last, where a terminal leaves them in view after a long list. */
function* buildParts(report: AgreementReport, language: Language): Generator<Part> {
  const { unit, coders, count, disagreements, notes } = report;
  const messages = MESSAGES[language];
  const createHeading = (title: string, { length }: readonly unknown[]): Part[] =>
    length > 0 ? [{ kind: "heading", text: `${title}: ${formatInteger(length, language)}` }] : [];

  yield* createHeading(messages.disagreements, disagreements);
  for (const disagreement of disagreements) {
    yield* createExcerptParts(disagreement, buildComparisonGrid(disagreement, language));
  }
  // By source or character, coders choose their own excerpts. The notes name the sources that are not shared.
  const unmatched = unit === "excerpt" ? report.unmatched.filter(({ source_shared }) => source_shared) : [];
  yield* createHeading(messages.unmatched, unmatched);
  for (const excerpt of unmatched) {
    const rows = (["codes", "links"] as const).flatMap((kind) =>
      excerpt[kind].map((name) => [messages.rows[kind], name])
    );
    yield* createExcerptParts(excerpt, createTextGrid([excerpt], rows));
  }

  for (const grid of buildFigureGrids(report, language)) {
    if (grid.rows.length > 0) yield { kind: "table", grid };
  }
  const sources = formatQuantity(count.sources, "source", language);
  const amount = unit === "source"
    ? sources
    : `${formatQuantity(count.units, unit, language)} ${messages.from} ${sources}`;
  const summary = messages.formatSummary(formatConjunction(coders, language), messages.units[unit], amount);
  for (const text of [summary, ...coders.length > 2 ? [messages.manyCoders] : [], ...notes]) {
    yield { kind: "paragraph", text };
  }
}

function* createExcerptParts(
  { source, text }: { source: string; text: string },
  grid: Grid,
): Generator<Part> {
  yield { kind: "source", text: `@${source}` };
  if (text) yield { kind: "quotation", text: text.trim() };
  yield { kind: "comparison", grid };
}

/** Has a column for each coder, headed by the location of their item. */
function createTextGrid(codings: readonly CoderDecision[], rows: readonly string[][]): Grid {
  const header = codings.map(({ coder, file, line, locations: { length } }) => {
    if (file === null) return coder;
    const location = `${file}:${line}${length > 1 ? ` (+${length - 1})` : ""}`;
    return file === coder || file.startsWith(`${coder}/`) ? location : `${coder}: ${location}`;
  });
  return {
    labelColumnCount: header.length + 1,
    header: ["", ...header],
    rows,
    maxColumnWidth: MAX_COLUMN_WIDTH,
  };
}

function buildComparisonGrid(disagreement: Disagreement, language: Language): Grid {
  const { codings, fields, codes } = disagreement;
  const { rows: titles } = MESSAGES[language];
  const sharedCodes = codings[0].codes.filter((code) =>
    !codes.includes(code) && codings.every((other) => other.codes.includes(code))
  );
  return createTextGrid(codings, [
    ...(["codes", "links"] as const).flatMap((kind) =>
      disagreement[kind].map((
        name,
      ) => [titles[kind], ...codings.map((own) => own[kind].includes(name) ? name : "-")])
    ),
    ...fields.map(({ field, bundle, values }) => [
      bundle ? `${field} (${bundle})` : field,
      ...values.map((labels) => labels.join(", ") || "-"),
    ]),
    ...sharedCodes.map((code) => [titles.shared, ...codings.map(() => code)]),
  ]);
}

function buildFigureGrids(report: AgreementReport, language: Language): Grid[] {
  const { coders, overall, codes, links, links_overall, pairs, fields } = report;
  const messages = MESSAGES[language];
  const formatCounts = (...counts: number[]) => counts.map((count) => formatInteger(count, language));
  const formatDecimal = (value: number | null, digitCount: number, suffix = "") =>
    value === null
      ? messages.undefined
      : value.toFixed(digitCount).replace(/^-(?=[0.]+$)/, "").replace(".", { en: ".", pt: "," }[language]) +
        suffix;
  // Rounding must not turn a disagreement into 100%.
  const formatPercent = (value: number | null) =>
    formatDecimal(value === null || value === 100 ? value : Math.min(value, 99.9), 1, "%");
  const hasTwoCoders = coders.length === 2;
  const selectCoefficients = (cells: readonly string[], hasKappa: boolean) =>
    hasKappa ? cells : cells.toSpliced(1, 1);
  const formatCoefficients = ({ percent, kappa, alpha }: Coefficients, hasKappa: boolean) =>
    selectCoefficients([formatPercent(percent), formatDecimal(kappa, 3), formatDecimal(alpha, 3)], hasKappa);

  const buildBinaryGrid = (
    title: string,
    rows: readonly (readonly [string, BinaryAgreement])[],
    hasKappa = hasTwoCoders,
  ): Grid => ({
    labelColumnCount: 1,
    maxColumnWidth: MAX_COLUMN_WIDTH,
    header: [
      title,
      messages.both,
      ...hasTwoCoders
        ? coders.map((name) => `${messages.only} ${truncateText(name, MAX_CODER_NAME_LENGTH)}`)
        : [messages.mixed],
      ...overall.neither === null
        ? [messages.positive]
        : [messages.neither, ...selectCoefficients(messages.coefficients, hasKappa)],
    ],
    rows: rows.map(([name, row]) => [
      name,
      ...formatCounts(
        row.both,
        ...hasTwoCoders ? [row.only_first, row.only_second] : [row.only_first + row.only_second],
      ),
      ...row.neither === null
        ? [formatPercent(row.positive_agreement)]
        : [...formatCounts(row.neither), ...formatCoefficients(row, hasKappa)],
    ]),
  });
  const appendOverall = (rows: (readonly [string, BinaryAgreement])[], pooled: BinaryAgreement) =>
    rows.length > 0 ? [...rows, [messages.overall, pooled] as const] : rows;
  return [
    buildBinaryGrid(messages.titles.links, appendOverall(links.map((row) => [row.link, row]), links_overall)),
    buildBinaryGrid(messages.titles.codes, appendOverall(codes.map((row) => [row.code, row]), overall)),
    buildBinaryGrid(messages.titles.pairs, pairs.map((row) => [row.coders.join(", "), row]), true),
    {
      labelColumnCount: 3,
      header: [
        ...messages.titles.fields,
        ...messages.fieldCounts,
        ...selectCoefficients(messages.coefficients, hasTwoCoders),
      ],
      rows: fields.map((row) => [
        row.field,
        messages.levels[row.level],
        messages.units[row.unit],
        ...formatCounts(row.units, row.skipped),
        ...formatCoefficients(row, hasTwoCoders),
      ]),
    },
  ];
}
