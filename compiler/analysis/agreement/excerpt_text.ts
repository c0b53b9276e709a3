/**
 * The text by which the excerpts of different coders are matched, and its position in the source.
 *
 * @module
 */

import { findPassage, getDeclaredRange, type Passage, RANGE_FIELD } from "../../anchoring/anchors.ts";
import type { SourceText } from "../../anchoring/source_text.ts";
import { EMPTY_ARRAY } from "../../base/collections.ts";
import { collapseWhitespace } from "../../base/strings.ts";
import type { Block } from "../../model/block.ts";
import type { Value } from "../../model/resolved_block.ts";
import type { Template } from "../../model/template.ts";
import { getItemFieldNames } from "../pairing.ts";

/** The field that names the coder, unless another is given. */
export const CODER_FIELD = "coder";

/** The `METADATA` key that marks a project as a blind copy of only some excerpts. */
export const SAMPLE_METADATA_KEY = "blind_sample";

/**
 * Returns the QUOTATION fields, and then the TEXT fields. Unlike `getExcerptText`, this never falls back to a
 * memo, which is the coder's own text.
 */
export function getExcerptFieldNames(template: Template, coderField = CODER_FIELD): string[] {
  const textFields = getItemFieldNames(template, "TEXT").filter((name) =>
    name !== coderField && name !== RANGE_FIELD && !template.fields.get(name)!.builtin
  );
  return [...getItemFieldNames(template, "QUOTATION"), ...textFields];
}

/** Returns the occurrences of the first of `fieldNames` that has text in `item`. */
export function getExcerptValues(item: Block, fieldNames: readonly string[]): readonly Value[] {
  for (const name of fieldNames) {
    const values = item.values.filter((value) => value.form === "text" && value.name === name);
    if (values.length > 0) return values;
  }
  return EMPTY_ARRAY;
}

export function joinExcerptValues(values: readonly Value[]): string {
  return values.length === 1 ? values[0].text : values.map(({ text }) => text).join("\n");
}

export function toExcerptKey(text: string): string {
  return /[^ -~]| {2}/.test(text) ? collapseWhitespace(text.normalize("NFKC")) : text;
}

/**
 * Returns a function that locates the quotations of one coder in `texts`. Call it in item order, which decides among
 * the occurrences of a repeated passage. `getAnchors` would carry that order over from one coder to the next.
 */
export function createPassageLocator(
  texts: readonly SourceText[],
): (item: Block, quotation: string) => Passage | undefined {
  let previous: Passage | undefined;
  return (item, quotation) => {
    const declaredStart = getDeclaredRange(item)?.start;
    const passage = findPassage(texts, quotation, { previous, declaredStart }) ??
      findSubstring(texts, quotation);
    previous = passage ?? previous;
    return passage;
  };
}

/** Finds a selection that starts or ends inside a word, which `findPassage` rejects. */
function findSubstring(texts: readonly SourceText[], quotation: string): Passage | undefined {
  for (const source of texts) {
    const start = source.text.indexOf(quotation);
    const span = { start, end: start + quotation.length };
    if (start >= 0) return { ...span, source, spans: [span] };
  }
}
