/**
 * Spelling suggestions: finds the known name closest to a mistyped one, within a distance threshold.
 *
 * @module
 */

import { distance } from "fastest-levenshtein";
import { appendToGroup } from "./collections.ts";
import { type LocalizedText, quoteText } from "./i18n.ts";
import { memoizeByText } from "./memo.ts";
import { foldCaseAndAccents } from "./strings.ts";

const MAX_NAME_LENGTH = 200;
/** The number of candidates whose edit distance is computed. Shared trigrams select them. */
const MAX_CANDIDATE_COUNT = 32;
/** Limits the postings read per search. Rare trigrams, the most selective, are read first. */
const MAX_POSTING_COUNT = 1500;
/** The cost of a whole-word substring match, which ranks below an edit distance of 2. */
const SUBSTRING_COST = 2.5;

export class Suggester {
  readonly #names: readonly string[];
  readonly #keys: readonly string[];
  readonly #searchCached = memoizeByText((name) => this.#search(toComparisonKey(name)));
  #index?: Map<string, number[]>;

  constructor(names: Iterable<string>) {
    this.#names = [...names].filter((name) => name.length <= MAX_NAME_LENGTH);
    this.#keys = this.#names.map(toComparisonKey);
  }

  findClosest(name: string): string | undefined {
    return name.length > MAX_NAME_LENGTH ? undefined : this.#searchCached(name);
  }

  #search(key: string): string | undefined {
    let closestName: string | undefined;
    let minCost = Infinity;
    for (
      const id of this.#keys.length > MAX_CANDIDATE_COUNT ? this.#selectCandidates(key) : this.#keys.keys()
    ) {
      const cost = computeCost(key, this.#keys[id]);
      if (cost < minCost) [closestName, minCost] = [this.#names[id], cost];
    }
    return closestName;
  }

  #selectCandidates(key: string): number[] {
    const index = this.#index ??= buildTrigramIndex(this.#keys);
    const postings = [...extractTrigrams(key)].map((trigram) => index.get(trigram) ?? []).sort((a, b) =>
      a.length - b.length
    );
    const matchCounts = new Map<number, number>();
    let remainingCount = MAX_POSTING_COUNT;
    for (const ids of postings) {
      if (remainingCount < ids.length && matchCounts.size > 0) break;
      for (const id of ids.slice(0, remainingCount)) matchCounts.set(id, (matchCounts.get(id) ?? 0) + 1);
      remainingCount -= ids.length;
    }
    const idsByCount: number[][] = [];
    for (const [id, count] of matchCounts) (idsByCount[count] ??= []).push(id);
    const getLengthDifference = (id: number) => Math.abs(this.#keys[id].length - key.length);
    const candidates: number[] = [];
    for (let count = idsByCount.length - 1; count > 0 && candidates.length < MAX_CANDIDATE_COUNT; count--) {
      const closest = (idsByCount[count] ?? []).sort((a, b) =>
        getLengthDifference(a) - getLengthDifference(b)
      );
      candidates.push(...closest.slice(0, MAX_CANDIDATE_COUNT - candidates.length));
    }
    return candidates;
  }
}

export function findClosestName(name: string, names: Iterable<string>): string | undefined {
  return new Suggester(names).findClosest(name);
}

/** Folds case, accents and word separators in `name`, and adds a separator at both ends. */
function toComparisonKey(name: string): string {
  return `_${foldCaseAndAccents(name).replace(/[\s_-]+/g, "_")}_`;
}

function computeCost(key: string, candidate: string): number {
  const letterCount = Math.min(key.length, candidate.length) - 2;
  const editDistance = distance(key, candidate);
  if (
    editDistance <= Math.min(Math.round(letterCount / 3), 4) ||
    (letterCount >= 3 && isTransposition(key, candidate))
  ) return editDistance;
  const isContained = letterCount >= 3 && (candidate.includes(key) || key.includes(candidate));
  return isContained ? SUBSTRING_COST + editDistance / MAX_NAME_LENGTH : Infinity;
}

/** Whether `a` and `b` differ by one adjacent transposition: a single typo with edit distance 2. */
function isTransposition(a: string, b: string): boolean {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return a[index] === b[index + 1] && a[index + 1] === b[index] && a.slice(index + 2) === b.slice(index + 2);
}

function extractTrigrams(key: string): Set<string> {
  return new Set(Array.from({ length: key.length - 2 }, (_, index) => key.slice(index, index + 3)));
}

function buildTrigramIndex(keys: readonly string[]): Map<string, number[]> {
  const index = new Map<string, number[]>();
  keys.forEach((key, id) => extractTrigrams(key).forEach((trigram) => appendToGroup(index, trigram, id)));
  return index;
}

export function formatSuggestion(suggestion: string): LocalizedText {
  return { en: `did you mean ${quoteText(suggestion)}?`, pt: `você quis dizer ${quoteText(suggestion)}?` };
}

export function formatOptionalSuggestion(name: string | undefined): LocalizedText | undefined {
  return name === undefined ? undefined : formatSuggestion(name);
}

export function appendHint(message: LocalizedText, hint: LocalizedText | undefined): LocalizedText {
  return hint ? { en: `${message.en}; ${hint.en}`, pt: `${message.pt}; ${hint.pt}` } : message;
}
