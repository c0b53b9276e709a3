/**
 * The fields of a block, for the front matter and for the body.
 *
 * @module
 */

import { getValueLabels } from "../../analysis/excerpts.ts";
import { escapeMarkdown } from "../../base/markdown_escape.ts";
import type { Block } from "../../model/block.ts";
import { buildTriples, type Triple } from "../../model/chains.ts";
import { getValueTexts } from "../../model/field_values.ts";
import { type Code, Value } from "../../model/resolved_block.ts";
import { toExactKey } from "../../syntax/names.ts";
import { escapeInline, formatLabeledEntry, formatLink } from "./page.ts";
import type { Site } from "./site.ts";

/** Returns one element for each occurrence of each field: an array of codes, an array of triples, or a string. */
export function buildFieldData({ values }: Block): [name: string, occurrences: unknown[]][] {
  return Array.from(
    Map.groupBy(values, ({ name }) => name),
    ([name, fieldValues]) => [name, fieldValues.map(convertOccurrence)],
  );
}

/** Like `buildTriples`, but includes the triples of a parent field of type CHAIN. */
export function buildFieldTriples(value: Value): Triple[] {
  const { syntax, spec, form, elements, concepts } = value;
  const isParentChain = form === "parents" && spec!.type === "CHAIN";
  return buildTriples(
    isParentChain ? new Value(syntax, spec, "chain", elements, concepts, undefined) : value,
  );
}

function convertOccurrence(value: Value) {
  if (value.form === "codes") return getValueTexts(value);
  const triples = buildFieldTriples(value).map(({ from, relation, to }) => ({
    from: from.text,
    relation,
    to: to.text,
  }));
  if (triples.length > 0) return triples;
  return value.form === "word" ? getValueTexts(value)[0] : value.text;
}

/** Preserves source order, so that the fields of a bundle stay adjacent. */
export function formatFieldEntries({ values }: Block, site: Site): string[] {
  return values.map((value) => formatLabeledEntry(value.name, formatValue(value, site)));
}

function formatValue(value: Value, site: Site): string {
  const { form, elements, concepts, name, content } = value;
  if (elements.length > 0) {
    const conceptSet = new Set(concepts);
    const formatCode = (code: Code) => {
      const page = conceptSet.has(code) && site.codes.get(code.key);
      return page ? formatLink({ path: page.path, title: code.text }) : escapeInline(code.text);
    };
    return elements.map(formatCode).join(form === "codes" ? ", " : " → ");
  }
  const topic = site.topicFields.find(({ field }) => field === name)?.topics.get(toExactKey(content.text));
  return topic ? formatLink(topic) : escapeMarkdown(getValueLabels(value).join(", "));
}
