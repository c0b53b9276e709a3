/**
 * Renders the result of `synesis diff`.
 *
 * @module
 */

import { escapeMarkdown, type Language, type LocalizedText } from "../../compiler/base/mod.ts";
import type { DiffData, ExcerptChange, FieldChange, NamedChange } from "../../compiler/diff/mod.ts";
import { sanitizeLine, wrapToWidth } from "../terminal/terminal.ts";
import { type Grid, renderAlignedGrid, renderMarkdownGrid } from "./grid.ts";
import type { Renderers, RenderOptions } from "./render_options.ts";

/** In output order. */
const TITLES = {
  concepts: {
    added: { en: "Concepts added", pt: "Conceitos acrescentados" },
    removed: { en: "Concepts removed", pt: "Conceitos removidos" },
    renamed: { en: "Concepts renamed", pt: "Conceitos renomeados" },
    merged: { en: "Concepts merged", pt: "Conceitos fundidos" },
    moved: { en: "Concepts moved", pt: "Conceitos movidos" },
    redefined: { en: "Concepts redefined", pt: "Conceitos redefinidos" },
  },
  sources: {
    added: { en: "Sources added", pt: "Fontes acrescentadas" },
    removed: { en: "Sources removed", pt: "Fontes removidas" },
    renamed: { en: "Sources renamed", pt: "Fontes renomeadas" },
    edited: { en: "Sources edited", pt: "Fontes editadas" },
  },
  excerpts: {
    added: { en: "Excerpts added", pt: "Trechos acrescentados" },
    removed: { en: "Excerpts removed", pt: "Trechos removidos" },
    recoded: { en: "Excerpts recoded", pt: "Trechos recodificados" },
    edited: { en: "Excerpts edited", pt: "Trechos editados" },
  },
} satisfies { [Group in "concepts" | "sources" | "excerpts"]: Record<keyof DiffData[Group], LocalizedText> };

const MESSAGES = {
  noChange: {
    en: "No change in excerpts, sources or concepts.",
    pt: "Nenhuma mudança em trechos, fontes ou conceitos.",
  },
  counts: { en: "Excerpts per code", pt: "Trechos por código" },
  codes: { en: "codes", pt: "códigos" },
  countHeader: { en: ["Code", "Old", "New", "Change"], pt: ["Código", "Antes", "Depois", "Variação"] },
};

/** One changed block, as single lines of user text. */
interface Entry {
  readonly title: string;
  readonly position: string;
  readonly quotation: string;
  readonly details: readonly { readonly sign: "+" | "-" | " "; readonly text: string }[];
}

const toSingleLine = (text: string) => sanitizeLine(text.replace(/\s+/g, " "));

function* listSections(diff: DiffData, language: Language): Generator<{ title: string; entries: Entry[] }> {
  for (const [group, titles] of Object.entries(TITLES)) {
    const lists: Record<string, readonly (ExcerptChange | NamedChange)[]> =
      diff[group as keyof typeof TITLES];
    for (const [kind, title] of Object.entries(titles)) {
      const entries = lists[kind].map((change) => toEntry(change, group === "concepts" ? "" : "@", language));
      if (entries.length > 0) yield { title: `${title[language]} (${entries.length})`, entries };
    }
  }
}

function toEntry(change: ExcerptChange | NamedChange, namePrefix: string, language: Language): Entry {
  const position = toSingleLine(`${change.file}:${change.line}`);
  const details: Entry["details"] = change.changes.flatMap(listFieldDetails);
  if ("name" in change) {
    const oldNames = change.from.map((name) => namePrefix + name).join(", ");
    const title = toSingleLine(`${oldNames && `${oldNames} → `}${namePrefix}${change.name}`);
    return { title, position, quotation: "", details };
  }
  const { source, label, coder, quotation, codes } = change;
  const codeDetail = {
    sign: " ",
    text: toSingleLine(`${MESSAGES.codes[language]}: ${codes.join(", ")}`),
  } as const;
  return {
    title: toSingleLine(`${namePrefix}${source}${label ? ` AS ${label}` : ""}${coder ? ` (${coder})` : ""}`),
    position,
    quotation: toSingleLine(quotation),
    details: details.length === 0 && codes.length > 0 ? [codeDetail] : details,
  };
}

function listFieldDetails({ field, removed, added }: FieldChange): Entry["details"] {
  return ([["-", removed], ["+", added]] as const).flatMap(([sign, texts]) =>
    texts.map((text) => ({ sign, text: toSingleLine(`${field}: ${text}`) }))
  );
}

/** The totals of a partial comparison are not the project's, so they are omitted. */
function buildCountGrid({ counts, isPartial }: DiffData, language: Language): Grid {
  const selectColumns = (cells: string[]) => isPartial ? [cells[0], cells[3]] : cells;
  return {
    labelColumnCount: 1,
    header: selectColumns(MESSAGES.countHeader[language]),
    rows: counts.map((count) =>
      selectColumns([
        count.code,
        `${count.old}`,
        `${count.new}`,
        `${count.change > 0 ? "+" : ""}${count.change}`,
      ])
    ),
  };
}

function* renderText(diff: DiffData, { language, colorize, width }: RenderOptions): Generator<string> {
  const wrap = (text: string, indentation: string) =>
    wrapToWidth(text, width - indentation.length).join(`\n${indentation}`);
  let separator = "";
  for (const { title, entries } of listSections(diff, language)) {
    yield `${separator}${colorize("bold", title)}\n`;
    separator = "\n";
    for (const { title, position, quotation, details } of entries) {
      yield `  ${colorize("cyan", title)}  ${colorize("dim", position)}\n`;
      if (quotation) yield `    ${wrap(`“${quotation}”`, "     ")}\n`;
      for (const { sign, text } of details) {
        const line = wrap(text, "        ");
        yield `    ${sign === " " ? line : colorize(sign === "+" ? "green" : "red", `${sign} ${line}`)}\n`;
      }
    }
  }
  if (!separator) yield `${MESSAGES.noChange[language]}\n`;
  if (diff.counts.length === 0) return;
  yield `\n${colorize("bold", MESSAGES.counts[language])}\n`;
  for (const row of renderAlignedGrid(buildCountGrid(diff, language), colorize)) yield `  ${row}`;
}

function* renderMarkdown(diff: DiffData, { language }: RenderOptions): Generator<string> {
  let separator = "";
  for (const { title, entries } of listSections(diff, language)) {
    yield `${separator}## ${title}\n\n`;
    separator = "\n";
    for (const { title, position, quotation, details } of entries) {
      // An entity after `@` keeps a source key from mentioning a user in a pull request.
      yield `- **${escapeMarkdown(title).replaceAll("@", "@&#8203;")}** (${escapeMarkdown(position)})\n`;
      if (quotation) yield `  > ${escapeMarkdown(quotation)}\n`;
      for (const { sign, text } of details) {
        yield `  - ${escapeMarkdown(`${sign.replace("-", "−")} ${text}`)}\n`;
      }
    }
  }
  if (!separator) yield `${MESSAGES.noChange[language]}\n`;
  if (diff.counts.length === 0) return;
  yield `\n## ${MESSAGES.counts[language]}\n\n`;
  yield* renderMarkdownGrid(buildCountGrid(diff, language));
}

export const DIFF_RENDERERS: Omit<Renderers<DiffData>, "csv"> = {
  text: renderText,
  markdown: renderMarkdown,
  json: (diff) => [JSON.stringify(diff, null, 2), "\n"],
};
