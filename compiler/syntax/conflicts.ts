/**
 * Finds Git conflicts in a file of any kind. A marker counts only at the start of a line, where Git writes it.
 *
 * @module
 */

import { memoize } from "../base/memo.ts";
import type { Span } from "../text/span.ts";
import type { TextFile } from "../text/text_file.ts";
import { skipLineEnding } from "./lines.ts";

/**
 * Spans from the first marker to the end of the last, without its line ending. A side holds the whole lines
 * between its two markers, and is `undefined` if either marker is missing.
 */
export interface Conflict extends Span {
  /** The marker lines in text order, without their line endings. */
  readonly markers: readonly Span[];
  readonly ours: Span | undefined;
  /** The common ancestor, which the `diff3` and `zdiff3` styles add. */
  readonly base: Span | undefined;
  readonly theirs: Span | undefined;
}

interface Marker extends Span {
  readonly symbol: string;
  /** The number of symbols. Git writes more than 7 in nested conflicts and under `conflict-marker-size`. */
  readonly size: number;
}

const DEFAULT_MARKER_SIZE = 7;
const MARKER_PREFIXES = ["<", "|", "=", ">"].map((symbol) => symbol.repeat(DEFAULT_MARKER_SIZE));
const MARKER_LINE = /(?<![^\r\n])(?:(<{7,}|\|{7,}|>{7,})(?:[ \t][^\r\n]*)?|(={7,})[ \t]*)(?![^\r\n])/g;
/** The start of a line of Synesis, BibTeX or TOML syntax. */
const STATEMENT = /^(?:END\b|(?:SOURCE|ITEM) *@|(?:ONTOLOGY|FIELD|INCLUDE) |[@}[]|[\w.-]+ *=|[a-z_]+: )/;

/** `findConflicts` for the text of `file`, cached by file identity. */
export const getConflicts = memoize((file: TextFile) => findConflicts(file.text));

export function hasConflicts(file: TextFile): boolean {
  return getConflicts(file).length > 0;
}

/** Returns the conflicts of `text` in text order, including those with missing markers. */
export function findConflicts(text: string): Conflict[] {
  // A substring search is several times faster than the pattern, and most files have no match.
  if (!MARKER_PREFIXES.some((prefix) => text.includes(prefix))) return [];
  const markers = Array.from(text.matchAll(MARKER_LINE), (match): Marker => ({
    symbol: match[0][0],
    size: (match[1] ?? match[2]).length,
    start: match.index,
    end: match.index + match[0].length,
  }));
  const conflicts = [...Map.groupBy(markers, ({ size }) => size)].flatMap(([size, sameSize]) =>
    groupMarkers(sameSize).flatMap((group) => buildConflicts(text, group))
      // A longer run of symbols without matching markers is ordinary text.
      .filter(({ ours, theirs }) => size === DEFAULT_MARKER_SIZE || (ours && theirs))
  ).sort((a, b) => a.start - b.start);

  const outermost: Conflict[] = [];
  for (const conflict of conflicts) {
    if (conflict.start >= (outermost.at(-1)?.end ?? 0)) outermost.push(conflict);
  }
  return outermost;
}

/** Splits `markers` before each `<<<<<<<` and after each `>>>>>>>`. */
function groupMarkers(markers: readonly Marker[]): Marker[][] {
  const groups: Marker[][] = [];
  markers.forEach((marker, index) => {
    if (index === 0 || marker.symbol === "<" || markers[index - 1].symbol === ">") groups.push([]);
    groups.at(-1)!.push(marker);
  });
  return groups;
}

function buildConflicts(text: string, group: readonly Marker[]): Conflict[] {
  const [opener, ancestor, closer] = ["<", "|", ">"].map((symbol) =>
    group.find((marker) => marker.symbol === symbol)
  );
  const candidates = group.filter(({ symbol, start }) => symbol === "=" && start > (ancestor?.start ?? -1));
  const separators = candidates.filter(({ start }) => followsSyntaxOrIndentedText(text, start));
  if (!opener && !ancestor && !closer) {
    return separators.map((separator) => createConflict(text, { separator }));
  }
  const separator = separators.at(opener ? 0 : -1) ?? (opener && closer ? candidates[0] : undefined);
  return [createConflict(text, { opener, ancestor, separator, closer })];
}

/** Distinguishes the `=======` at `offset` from a heading's underline, which is aligned with free text. */
function followsSyntaxOrIndentedText(text: string, offset: number): boolean {
  const precedingText = text.slice(0, offset).trimEnd();
  let lineStart = precedingText.length;
  while (lineStart > 0 && !"\r\n".includes(precedingText[lineStart - 1])) lineStart--;
  const line = precedingText.slice(lineStart);
  return /^[ \t]/.test(line) || STATEMENT.test(line);
}

function createConflict(
  text: string,
  { opener, ancestor, separator, closer }: Partial<
    Record<"opener" | "ancestor" | "separator" | "closer", Span>
  >,
): Conflict {
  const getSide = (startMarker?: Span, endMarker?: Span) =>
    startMarker && endMarker && { start: skipLineEnding(text, startMarker.end), end: endMarker.start };
  const markers = [opener, ancestor, separator, closer].flatMap((marker) =>
    marker ? { start: marker.start, end: marker.end } : []
  );
  return {
    start: markers[0].start,
    end: markers.at(-1)!.end,
    markers,
    ours: getSide(opener, ancestor ?? separator),
    base: getSide(ancestor, separator),
    theirs: getSide(separator, closer),
  };
}
