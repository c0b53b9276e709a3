/**
 * Anchors excerpts in their source's text, since a REFI-QDA selection is a range of a text.
 *
 * An excerpt that does not occur in the text is appended to it, so that no coding is dropped.
 *
 * @module
 */

import { findPassage, isRepeated, type Passage } from "../../anchoring/anchors.ts";
import { SourceText } from "../../anchoring/source_text.ts";
import type { LossReport } from "./loss_report.ts";
import type { Range } from "./refi_project.ts";

const DIVIDER = "----- Excerpts not found in the text above -----";

export interface Excerpt {
  text: string;
  /** The declared range, in code points. It chooses among the occurrences of `text`. */
  positions?: Range;
}

export function anchorExcerpts(
  sourceText: string | undefined,
  excerpts: Iterable<Excerpt>,
  lossReport: LossReport,
): { text: string; ranges: Range[] } {
  const sources = sourceText === undefined ? [] : [new SourceText("", sourceText)];
  let previous: Passage | undefined;
  const appendedRanges = new Map<string, Range>();
  let text = sourceText ?? "";
  const ranges = Array.from(excerpts, (excerpt) => {
    const appendedRange = appendedRanges.get(excerpt.text);
    if (appendedRange) return appendedRange;
    const passage = findPassage(sources, excerpt.text, { previous, declaredStart: excerpt.positions?.start });
    if (passage) {
      if (!excerpt.positions && isRepeated(passage, excerpt.text)) lossReport.add("repeatedExcerpt");
      const { start, end } = previous = passage;
      return { start, end };
    }
    if (sourceText !== undefined) lossReport.add("appendedExcerpt");
    if (sourceText !== undefined && appendedRanges.size === 0) text += `\n\n${DIVIDER}`;
    if (text !== "") text += "\n\n";
    const range = { start: text.length, end: text.length + excerpt.text.length };
    text += excerpt.text;
    appendedRanges.set(excerpt.text, range);
    return range;
  });
  return { text, ranges };
}
