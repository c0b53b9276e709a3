/**
 * The three-way merge of a `.syn`, `.syno` or `.bib` file.
 *
 * @module
 */

import { countSubstring } from "../base/collections.ts";
import type { Template } from "../model/template.ts";
import { EntryUnit } from "./bibtex_units.ts";
import { BlockUnit } from "./block_units.ts";
import { mergeBlock } from "./merge_block.ts";
import { mergeEntry } from "./merge_entry.ts";
import { mergeCommentLines, mergeLines } from "./merge_lines.ts";
import { type MergeResult, mergeUnitFiles } from "./merge_units.ts";
import { splitVersions } from "./split_file.ts";
import {
  isDivergent,
  mapVersions,
  normalizeWhitespace,
  selectChanged,
  type Unit,
  type Versions,
} from "./unit.ts";

export interface TextMergeOptions {
  /** Its extension selects the grammar. */
  readonly path: string;
  /** Declares the bundles, code lists and quotations. The fields that it lacks change as a whole. */
  readonly template: Template;
  readonly markerSize?: number;
}

export interface TextMergeResult extends MergeResult {
  /** Whether the lines were merged, because a version does not parse. */
  readonly isLineMerge: boolean;
}

const BYTE_ORDER_MARK = "\ufeff";

/** The byte order mark, the line endings and the final line ending are merged like values. */
export function mergeText(rawTexts: Versions<string>, options: TextMergeOptions): TextMergeResult {
  if (!isDivergent(rawTexts)) return { text: selectChanged(rawTexts), conflictCount: 0, isLineMerge: false };
  const hasMark = selectChanged(mapVersions(rawTexts, (text) => text.startsWith(BYTE_ORDER_MARK)));
  const lineEndings = mapVersions(rawTexts, findLineEnding);
  const eol = selectChanged(lineEndings) ?? lineEndings.ours ?? lineEndings.theirs ?? "\n";
  const isUnterminated = (text: string) => text !== "" && !"\r\n".includes(text.at(-1)!);
  const texts = mapVersions(rawTexts, (rawText) => {
    const ownEol = findLineEnding(rawText) ?? eol;
    const unmarked = rawText.startsWith(BYTE_ORDER_MARK) ? rawText.slice(1) : rawText;
    const text = ownEol === eol ? unmarked : unmarked.replace(/\r\n?|\n/g, eol);
    return isUnterminated(text) ? text + eol : text;
  });

  const style = { eol, markerSize: options.markerSize };
  const files = splitVersions(texts, options.path, options.template);
  const { text, conflictCount } = files
    ? mergeUnitFiles(files, { ...style, mergeUnit })
    : mergeLines(texts, style);
  const omitsFinalEol = conflictCount === 0 && selectChanged(mapVersions(rawTexts, isUnterminated));
  return {
    text: (hasMark ? BYTE_ORDER_MARK : "") + (omitsFinalEol ? text.replace(/(?:\r\n?|\n)$/, "") : text),
    conflictCount,
    isLineMerge: !files,
  };
}

/** Returns the most frequent line ending. */
function findLineEnding(text: string): string | undefined {
  if (!text.includes("\r")) return text.includes("\n") ? "\n" : undefined;
  const [crlfCount, lfCount, crCount] = ["\r\n", "\n", "\r"].map((eol) => countSubstring(eol, text));
  return 2 * crlfCount >= Math.max(lfCount, crCount) ? "\r\n" : lfCount >= crCount ? "\n" : "\r";
}

function mergeUnit(base: Unit | undefined, ours: Unit, theirs: Unit): string | undefined {
  const text = ours instanceof BlockUnit
    ? mergeBlock(base as BlockUnit | undefined, ours, theirs as BlockUnit)
    : ours instanceof EntryUnit
    ? mergeEntry(base as EntryUnit | undefined, ours, theirs as EntryUnit)
    : base && mergeCommentLines({ base: base.text, ours: ours.text, theirs: theirs.text });
  if (text === undefined) return undefined;
  // A comment that one side wrote on a field that the other changed is a conflict.
  const [baseComments, normalizedText] = [new Set(base?.comments), normalizeWhitespace(text)];
  const isKept = (comment: string) => baseComments.has(comment) || normalizedText.includes(comment);
  return [...ours.comments, ...theirs.comments].every(isKept) ? text : undefined;
}
