/**
 * The three-way merge of files as lists of units.
 *
 * @module
 */

import { Matching } from "./matching.ts";
import { orderRows, type Row } from "./row_order.ts";
import { isDivergent, mapVersions, selectChanged, type Unit, type UnitFile, type Versions } from "./unit.ts";

export interface MergeResult {
  readonly text: string;
  readonly conflictCount: number;
}

export interface MarkerStyle {
  readonly eol: string;
  /** The number of symbols in a marker. The default is 7. */
  readonly markerSize?: number;
}

export interface UnitMergeOptions extends MarkerStyle {
  /** Merges a unit that both sides changed or added. Returns undefined for a conflict. */
  mergeUnit?(base: Unit | undefined, ours: Unit, theirs: Unit): string | undefined;
  /** Writes both versions of a conflicting unit without markers. */
  readonly keepsBothVersions?: boolean;
}

interface UnitRow extends Row<Unit> {
  /** Whether a side may be another block than the base, so that no value may pass from one to the other. */
  readonly isUncertain?: boolean;
}

/** The text of each file must be empty or end with a line ending. */
export function mergeUnitFiles(files: Versions<UnitFile>, options: UnitMergeOptions): MergeResult {
  const { eol } = options;
  const chunks: string[] = [];
  let conflictCount = 0;
  for (const row of orderRows(alignUnits(mapVersions(files, ({ units }) => units)))) {
    let text = resolveRow(row, options);
    if (text === "") continue;
    if (text === undefined) {
      const [ours, theirs] = [row.ours?.text ?? "", row.theirs?.text ?? ""];
      text = options.keepsBothVersions
        ? [ours, theirs].filter(Boolean).join(eol)
        : formatConflict(ours, theirs, options);
      conflictCount++;
    }
    const gaps = mapVersions(row, (unit) => unit?.gap);
    if (chunks.length > 0) chunks.push(selectChanged(gaps) ?? gaps.ours ?? gaps.theirs ?? eol);
    chunks.push(text);
  }
  const selectMargin = (margin: "head" | "tail") => selectChanged(mapVersions(files, (file) => file[margin]));
  return { text: selectMargin("head") + chunks.join("") + selectMargin("tail"), conflictCount };
}

export function formatConflict(ours: string, theirs: string, { eol, markerSize = 7 }: MarkerStyle): string {
  const [opener, separator, closer] = ["<", "=", ">"].map((symbol) => symbol.repeat(markerSize));
  return `${opener} ours${eol}${ours}${separator}${eol}${theirs}${closer} theirs${eol}`;
}

function alignUnits({ base, ours, theirs }: Versions<readonly Unit[]>): UnitRow[] {
  const ourMatching = new Matching(base, ours).pairByIdentity();
  const theirMatching = new Matching(base, theirs).pairByIdentity();
  // Without a QUOTATION field, two new items with the same first text are usually different excerpts.
  const additions = new Matching(ourMatching.addedUnits, theirMatching.addedUnits)
    .pairByKey(({ signature }) => signature).pairByKey(({ key }) => key)
    .pairByExcerpt(({ excerpt }) => excerpt!.isQuoted ? excerpt!.coder : undefined);

  // An edit of a quotation or a name looks like a deletion and an addition. That hides a conflict if the other side
  // changed or deleted the unit too.
  const findChangedUnits = (matching: Matching<Unit>) =>
    base.filter((unit) => matching.getNew(unit)?.text !== unit.text);
  const [ourChanges, theirChanges] = [ourMatching, theirMatching].map(findChangedUnits);
  ourMatching.pairBySimilarity(theirChanges, additions.removedUnits);
  theirMatching.pairBySimilarity(ourChanges, additions.addedUnits);

  return [
    ...base.map((unit) => ({
      base: unit,
      ours: ourMatching.getNew(unit),
      theirs: theirMatching.getNew(unit),
      isUncertain: ourMatching.uncertainUnits.has(unit) || theirMatching.uncertainUnits.has(unit),
    })),
    ...ourMatching.addedUnits.map((unit) => ({
      base: undefined,
      ours: unit,
      theirs: additions.getNew(unit),
      isUncertain: additions.uncertainUnits.has(unit),
    })),
    ...additions.addedUnits.filter((unit) => !theirMatching.getOld(unit))
      .map((unit) => ({ base: undefined, ours: undefined, theirs: unit })),
  ];
}

/** Returns the merged text, which is empty for a deleted unit, or undefined for a conflict. */
function resolveRow(row: UnitRow, { mergeUnit }: UnitMergeOptions): string | undefined {
  const texts = mapVersions(row, (unit) => unit?.text ?? "");
  if (!isDivergent(texts)) return selectChanged(texts);
  const { base, ours, theirs, isUncertain } = row;
  if (ours && theirs && (!isUncertain || ours.kind === "text")) {
    const text = mergeUnit?.(base, ours, theirs);
    if (text !== undefined) return text;
  }
  // A side that changed only the layout yields to the other.
  const meanings = mapVersions(
    row,
    (unit) => unit && [unit.signature, ...unit.comments.toSorted()].join("\n"),
  );
  if (isDivergent(meanings)) return undefined;
  return meanings.ours === meanings.base ? texts.theirs : texts.ours;
}
