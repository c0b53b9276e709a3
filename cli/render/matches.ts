/**
 * Renders the results of `synesis query`.
 *
 * @module
 */

import {
  countItemsAndSources,
  getConceptDisplayName,
  getItemConceptKeys,
  getSourceDisplayName,
  reflowText,
  type ShownFields,
} from "../../compiler/analysis/mod.ts";
import type { Language } from "../../compiler/base/mod.ts";
import { formatCsvRecords } from "../../compiler/formats/csv/mod.ts";
import { type Document, serializeJson } from "../../compiler/formats/json/mod.ts";
import { createColumns } from "../../compiler/formats/tables/mod.ts";
import type { ContextData } from "../../compiler/mod.ts";
import { type Block, getExcerptText, getValueTexts, type Project } from "../../compiler/model/mod.ts";
import { toDisplayLocation } from "./diagnostic_format.ts";
import { formatExcerptCount } from "./number_format.ts";
import {
  formatContext,
  formatTextPosition,
  type ListingEntry,
  renderMarkdownEntry,
  renderTextEntry,
  withDisplayPath,
} from "./passages.ts";
import type { Renderers } from "./render_options.ts";

interface Matches {
  readonly project: Project;
  readonly items: readonly Block[];
  /** With `--context`: those of each item. */
  readonly contexts?: readonly (readonly ContextData[])[];
  /** With `--show`. */
  readonly shownFields?: ShownFields;
}

const NO_CONTEXT = {
  en: "(No context: no source text holds this excerpt.)",
  pt: "(Sem contexto: nenhum texto da fonte contém este trecho.)",
};

function toRecords({ project, items, contexts, shownFields }: Matches) {
  return items.values().map((item, index) => {
    const { file, line } = toDisplayLocation(item.headerLocation);
    return {
      source: getSourceDisplayName(project, item),
      file,
      line,
      text: getExcerptText(item),
      codes: getItemConceptKeys(project, item).map((key) => getConceptDisplayName(project, key)),
      chains: item.chains.flatMap(getValueTexts),
      ...contexts && { context: contexts[index].map((context) => withDisplayPath(project.root, context)) },
      ...shownFields && { shown: shownFields.getValues(item) },
    };
  });
}

/** The context replaces a quotation that it repeats verbatim, and follows any other. */
function toEntries(
  matches: Matches,
  language: Language,
  formatQuotation = (text: string) => text,
): Iterable<ListingEntry> {
  return toRecords(matches).map(({ file, line, text, context, ...entry }) => {
    const toWords = (text: string) => text.replace(/\s+/g, " ");
    const isRepeated = context && toWords(context.map(({ text }) => text).join(" ")) === toWords(text);
    return {
      ...entry,
      chains: entry.chains.filter((chain) =>
        !entry.shown?.some((values) => Object.values(values).includes(chain))
      ),
      location: [`${file}:${line}`, ...context?.map(formatTextPosition) ?? []].join(", "),
      text: [
        ...isRepeated ? [] : [formatQuotation(text)],
        ...context?.length === 0 ? [NO_CONTEXT[language]] : context?.map(formatContext) ?? [],
      ].join("\n\n"),
    };
  });
}

export const MATCH_RENDERERS: Renderers<Matches> = {
  *text(matches, options) {
    for (const entry of toEntries(matches, options.language, reflowText)) {
      yield* renderTextEntry(entry, options);
    }
    yield `${formatExcerptCount(countItemsAndSources(matches.items), options.language)}\n`;
  },

  *markdown(matches, { language }) {
    for (const entry of toEntries(matches, language)) yield* renderMarkdownEntry(entry);
    yield `${formatExcerptCount(countItemsAndSources(matches.items), language)}\n`;
  },

  csv(matches) {
    const headers = ["source", "file", "line", "text", "codes", "chains"]
      .concat(matches.contexts ? ["context_location", "context"] : []);
    const shownNames = matches.shownFields?.names ?? [];
    return formatCsvRecords({
      columns: createColumns([
        ...headers,
        ...shownNames.map((name) => headers.includes(name) ? `field:${name}` : name),
      ]),
      rows: toRecords(matches).map(({ source, file, line, text, codes, chains, context, shown = [] }) => [
        source,
        file,
        line,
        text,
        codes.join(";"),
        chains.join(";"),
        ...context
          ? [context.map(formatTextPosition).join(";"), context.map(formatContext).join("\n\n")]
          : [],
        // One line for each value, so that the nth lines of a bundle's columns are partners.
        ...shownNames.map((name) =>
          shown.flatMap((values) => Object.hasOwn(values, name) ? values[name].replace(/\s*\n\s*/g, " ") : [])
            .join("\n")
        ),
      ]).toArray(),
    });
  },

  json: (matches) =>
    serializeJson(
      new Map<string, Document>([["items", toRecords(matches)], ["count", {
        ...countItemsAndSources(matches.items),
      }]]),
    ),
};
