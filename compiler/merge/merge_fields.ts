/**
 * The three-way merge of the fields of one block or bibliography entry.
 *
 * @module
 */

import { mergeCommentLines } from "./merge_lines.ts";
import { orderRows, type Row } from "./row_order.ts";
import { isDivergent, mapVersions, selectChanged, type Versions } from "./unit.ts";

export interface FieldPart {
  readonly name: string;
  /** Equal for fields that differ only in layout. */
  readonly key: string;
  /** The whitespace and comments before the field. */
  readonly prefix: string;
  readonly text: string;
  /** The index among the fields of its block. */
  readonly index: number;
}

/** The fields that change as a whole: one field, or one tuple of a bundle. */
export type Occurrence = readonly FieldPart[];

/** The occurrences of one field or bundle. */
export interface FieldGroup {
  readonly occurrences: Versions<readonly Occurrence[]>;
  /** Whether different occurrences that the two sides add are all kept. If not, they conflict. */
  readonly isRepeatable: boolean;
}

interface KeyedOccurrence {
  readonly parts: Occurrence;
  readonly key: string;
  readonly index: number;
}

interface PartRow extends Row<FieldPart> {
  readonly merged: FieldPart;
}

/** Returns the merged fields in text order, or undefined for a conflict. */
export function mergeFieldGroups(groups: Iterable<FieldGroup>): FieldPart[] | undefined {
  const partRows: PartRow[] = [];
  for (const group of groups) {
    const rows = alignOccurrences(group);
    if (!rows) return undefined;
    for (const row of orderRows(rows)) {
      const mergedRows = mergeOccurrence(row);
      if (!mergedRows) return undefined;
      partRows.push(...mergedRows);
    }
  }
  // The nth fields of a bundle form a tuple, so the fields of one name keep the order of their occurrences.
  const queues = Map.groupBy(partRows.map(({ merged }) => merged), ({ name }) => name);
  return orderRows(partRows).map(({ merged }) => queues.get(merged.name)!.shift()!);
}

/** Returns the occurrences that remain, or undefined if both sides changed one, or one changed what the other deleted. */
function alignOccurrences({ occurrences, isRepeatable }: FieldGroup): Row<KeyedOccurrence>[] | undefined {
  const { base, ours, theirs } = mapVersions(
    occurrences,
    (list) =>
      list.map((parts, index): KeyedOccurrence => {
        const sortedParts = parts.toSorted((a, b) => a.name < b.name ? -1 : +(a.name > b.name));
        return { parts, index, key: sortedParts.map(({ key }) => key).join("\n") };
      }),
  );
  const [ourAdditions, theirAdditions] = [[...ours], [...theirs]];
  const takeEqual = (list: KeyedOccurrence[], { key }: KeyedOccurrence) => {
    const index = list.findIndex((other) => other.key === key);
    return index < 0 ? undefined : list.splice(index, 1)[0];
  };
  const baseRows = base.map((occurrence) => ({
    base: occurrence,
    ours: takeEqual(ourAdditions, occurrence),
    theirs: takeEqual(theirAdditions, occurrence),
  }));
  const addedRows = ourAdditions.map((occurrence) => (
    { base: undefined, ours: occurrence, theirs: takeEqual(theirAdditions, occurrence) }
  ));
  const sharedRows = addedRows.filter((row) => row.theirs);
  const ourOwn = addedRows.filter((row) => !row.theirs).map((row) => row.ours);
  const removedByBothCount = baseRows.filter((row) => !row.ours && !row.theirs).length;
  if (removedByBothCount > sharedRows.length && ourOwn.length + theirAdditions.length > 0) return undefined;

  // An addition replaces a removal of the same side, and so takes over its position and comments.
  const rows: Row<KeyedOccurrence>[] = [
    ...baseRows.filter((row) => row.ours || row.theirs)
      .map((row) => ({
        ...row,
        ours: row.ours ?? ourOwn.shift(),
        theirs: row.theirs ?? theirAdditions.shift(),
      }))
      .filter((row) => row.ours && row.theirs),
    ...sharedRows,
    ...ourOwn.map((occurrence) => ({ base: undefined, ours: occurrence, theirs: undefined })),
    ...theirAdditions.map((occurrence) => ({ base: undefined, ours: undefined, theirs: occurrence })),
  ];
  return isRepeatable || rows.length <= Math.max(ours.length, theirs.length) ? rows : undefined;
}

function mergeOccurrence(row: Row<KeyedOccurrence>): PartRow[] | undefined {
  const selected = (row.ours?.key === row.base?.key ? row.theirs : row.ours)!;
  const partRows: PartRow[] = [];
  for (const part of selected.parts) {
    const filterByName = (occurrence?: KeyedOccurrence) =>
      occurrence?.parts.filter(({ name }) => name === part.name);
    const parts = mapVersions(
      row,
      (occurrence) => filterByName(occurrence)?.[filterByName(selected)!.indexOf(part)],
    );
    const { ours, theirs } = parts;
    if (!ours || !theirs) {
      partRows.push({ ...parts, merged: part });
      continue;
    }
    const prefix = mergeSeparator(mapVersions(parts, (version) => version?.prefix ?? ""));
    if (prefix === undefined) return undefined;
    const text = ours.key === theirs.key
      ? selectCommented(mapVersions(parts, (version) => version?.text ?? ""))
      : part.text;
    partRows.push({ ...parts, merged: { ...part, prefix, text } });
  }
  return partRows;
}

/** Merges the whitespace and comments between two fields. Returns undefined for a conflict. */
export function mergeSeparator(texts: Versions<string>): string | undefined {
  const comments = mapVersions(texts, (text) => text.replace(/^[\s,]+|\s+/g, ""));
  return isDivergent(comments) ? mergeCommentLines(texts) : selectCommented(texts);
}

/** Of two texts with the same meaning, prefers the one that changed more than whitespace. */
export function selectCommented(texts: Versions<string>): string {
  const { base, ours, theirs } = mapVersions(texts, (text) => text.replace(/\s+/g, ""));
  return ours === theirs ? selectChanged(texts) : ours === base ? texts.theirs : texts.ours;
}
