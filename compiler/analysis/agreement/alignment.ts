/**
 * Groups the codings of all coders by source and excerpt, and selects those that are compared.
 *
 * @module
 */

import { appendToGroup } from "../../base/collections.ts";
import type { Block } from "../../model/block.ts";
import type { Project } from "../../model/project.ts";
import { toCaselessKey } from "../../syntax/names.ts";
import { parseQuery } from "../../syntax/query.ts";
import { getSourceDisplayName } from "../excerpts.ts";
import { compileFilter } from "../query.ts";
import { QueryError, withExpression } from "../query_error.ts";
import type { Coding, CodingSet } from "./codings.ts";
import { SAMPLE_METADATA_KEY, toExcerptKey } from "./excerpt_text.ts";

/** What the coders decide on: a source, an excerpt or a run of characters. */
export interface Unit {
  /** The display name of the source. */
  readonly source: string;
  readonly text: string;
  /** The number of units that this one stands for. */
  readonly weight: number;
  /** By coder index. Undefined for a coder who did not assess the unit, and empty for one who marked nothing. */
  readonly codings: readonly (readonly Coding[] | undefined)[];
}

export interface AlignedSource {
  readonly key: string;
  readonly name: string;
  /** The number of coders who have items in the source. */
  readonly coderCount: number;
  /** By coder index: whether the coder has items in the source, and has finished the selected ones. */
  readonly isFinishedBy: readonly boolean[];
  /** The selected excerpts, in order of first occurrence, including pending codings. */
  readonly excerpts: readonly Unit[];
}

export interface Alignment {
  readonly coders: readonly string[];
  readonly sources: readonly AlignedSource[];
  /** The number of excerpts that a blind sample omits. */
  readonly unsampledCount: number;
}

export function isBlindSample({ manifest }: Project): boolean {
  return manifest?.metadata.some(({ key }) => key === SAMPLE_METADATA_KEY) ?? false;
}

export function countCoders({ codings }: Unit): number {
  return codings.reduce((count, coding) => coding ? count + 1 : count, 0);
}

/**
 * An excerpt is selected if the item of any coder matches `where`. Filtering each coder separately would remove
 * exactly the codings that disagree.
 */
export function alignCodings(set: CodingSet, projects: readonly Project[], where?: string): Alignment {
  const matches = where === undefined ? undefined : compileSharedFilter(projects, where);
  const { coders, codings } = matches && isCoderFilter(where!, set.coderField)
    ? selectCoders(set, matches)
    : set;
  const samples = new Set(projects.filter(isBlindSample));
  const codingsBySource = new Map<string, Coding[]>();
  for (const coding of codings) appendToGroup(codingsBySource, coding.item.key, coding);

  const sources: AlignedSource[] = [];
  let unsampledCount = 0;
  for (const [key, sourceCodings] of codingsBySource) {
    const name = getSourceDisplayName(sourceCodings[0].project, sourceCodings[0].item);
    const isFinishedBy = coders.map(() => false);
    const groups = new Map<string | Coding, Coding[]>();
    for (const coding of sourceCodings) {
      isFinishedBy[coding.coder] = true;
      // An item without text can only be matched by its label. No key of a text has a line break.
      const { text, item: { label } } = coding;
      appendToGroup(groups, text ? toExcerptKey(text) : label ? `\n${label.toLowerCase()}` : coding, coding);
    }
    const coderCount = isFinishedBy.filter(Boolean).length;
    const excerpts: Unit[] = [];
    for (const group of groups.values()) {
      if (matches && !group.some(({ item }) => matches(item))) continue;
      if (samples.size > 0 && !group.some(({ project }) => samples.has(project))) {
        unsampledCount++;
        continue;
      }
      const byCoder = coders.map((): Coding[] | undefined => undefined);
      for (const coding of group) {
        // A literal has no spare capacity, and most lists keep one element.
        if (byCoder[coding.coder]) byCoder[coding.coder]!.push(coding);
        else byCoder[coding.coder] = [coding];
        if (coding.isPending) isFinishedBy[coding.coder] = false;
      }
      excerpts.push({ source: name, text: group[0].text, weight: 1, codings: byCoder });
    }
    if (excerpts.length > 0) sources.push({ key, name, coderCount, isFinishedBy, excerpts });
  }
  return { coders, sources, unsampledCount };
}

/** Returns `excerpt` without the coders who have yet to code it. */
export function omitPendingCodings(excerpt: Unit): Unit {
  const hasPending = (codings?: readonly Coding[]) => codings?.some(({ isPending }) => isPending);
  if (!excerpt.codings.some(hasPending)) return excerpt;
  return { ...excerpt, codings: excerpt.codings.map((codings) => hasPending(codings) ? undefined : codings) };
}

export function createSourceUnit({ name, isFinishedBy, excerpts }: AlignedSource): Unit {
  const codings = isFinishedBy.map((isFinished, coder) =>
    isFinished ? excerpts.flatMap((excerpt) => excerpt.codings[coder] ?? []) : undefined
  );
  return { source: name, text: "", weight: 1, codings };
}

/**
 * Resolves `where` in one project for the items of all, so that a source has the same attributes for every coder.
 * The project with the most source values is tried first, since a blind copy has none.
 */
function compileSharedFilter(projects: readonly Project[], where: string): (item: Block) => boolean {
  const countValues = ({ sourceBlocks, records }: Project) =>
    sourceBlocks.reduce((count, { values }) => count + values.length, records?.byKey.size ?? 0);
  const candidates = projects.toSorted((a, b) =>
    +isBlindSample(a) - +isBlindSample(b) || countValues(b) - countValues(a)
  );
  const errors: QueryError[] = [];
  for (const project of candidates) {
    try {
      return withExpression(where, (text) => compileFilter(project, text)).createPredicate([]);
    } catch (error) {
      if (!(error instanceof QueryError)) throw error;
      errors.push(error);
    }
  }
  throw errors[0];
}

function isCoderFilter(where: string, coderField: string | undefined): boolean {
  const parsed = parseQuery(where);
  return coderField !== undefined && "instructions" in parsed &&
    parsed.instructions.some((term) =>
      term.kind === "comparison" && toCaselessKey(term.field.text) === toCaselessKey(coderField)
    );
}

/** Removes the coders of whom no item matches. */
function selectCoders(
  { coders, codings }: CodingSet,
  matches: (item: Block) => boolean,
): Pick<CodingSet, "coders" | "codings"> {
  const indices = [...new Set(codings.filter(({ item }) => matches(item)).map(({ coder }) => coder))]
    .sort((a, b) => a - b);
  return {
    coders: indices.map((index) => coders[index]),
    codings: codings.map((coding) => ({ ...coding, coder: indices.indexOf(coding.coder) }))
      .filter(({ coder }) => coder >= 0),
  };
}
