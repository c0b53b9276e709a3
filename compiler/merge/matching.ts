/**
 * Pairs the units of two versions, in linear time.
 *
 * @module
 */

import { memoize } from "../base/memo.ts";
import type { Unit } from "./unit.ts";

/** A unit is scored against the candidates at most this far from its own relative position. */
const SCORING_RADIUS = 24;
const MIN_SIMILARITY = 0.6;

type Scorer<T> = (oldUnit: T, newUnit: T) => number;

/** A one-to-one relation between old and new units. Each `pair…` method considers only the unpaired ones. */
export class Matching<T extends Unit> {
  /** By the `index` of the old unit. */
  readonly #newPartners: (T | undefined)[];
  readonly #oldPartners: (T | undefined)[];
  /** The old units whose partner is only a guess. */
  readonly uncertainUnits = new Set<T>();

  constructor(readonly oldUnits: readonly T[], readonly newUnits: readonly T[]) {
    this.#newPartners = new Array((oldUnits.at(-1)?.index ?? 0) + 1).fill(undefined);
    this.#oldPartners = new Array((newUnits.at(-1)?.index ?? 0) + 1).fill(undefined);
  }

  getNew(oldUnit: T): T | undefined {
    return this.#newPartners[oldUnit.index];
  }

  getOld(newUnit: T): T | undefined {
    return this.#oldPartners[newUnit.index];
  }

  get removedUnits(): T[] {
    return this.oldUnits.filter((unit) => !this.getNew(unit));
  }

  get addedUnits(): T[] {
    return this.newUnits.filter((unit) => !this.getOld(unit));
  }

  /** Pairs all units that are the same block by their text, meaning, key or excerpt. The lists must be complete. */
  pairByIdentity(): this {
    this.#pairEqualTexts();
    this.pairByKey(({ fieldText }) => fieldText).pairByKey(({ signature }) => signature).pairByKey((
      { key },
    ) => key);
    this.pairByExcerpt(({ excerpt }) => excerpt!.coder);
    // One version may lack the coder.
    return this.pairByExcerpt(() => "", (a, b) => !a.excerpt!.coder || !b.excerpt!.coder);
  }

  /** Pairs the units with the same key, in order. */
  pairByKey(getKey: (unit: T) => string | undefined): this {
    for (const [oldGroup, newGroup] of this.#groupUnpaired(getKey)) {
      oldGroup.slice(0, newGroup.length).forEach((oldUnit, index) => this.#pair(oldUnit, newGroup[index]));
    }
    return this;
  }

  /** Pairs the items with the same source, quotation and `getKey`, unless both have a label. */
  pairByExcerpt(getKey: (item: T) => string | undefined, canPair = (_old: T, _new: T) => true): this {
    const groups = this.#groupUnpaired((unit) => {
      const key = unit.excerpt?.quotation ? getKey(unit) : undefined;
      return key === undefined ? key : `${unit.excerpt!.source}\n${unit.excerpt!.quotation}\n${key}`;
    });
    for (const [oldGroup, newGroup] of groups) {
      this.#pairByScore(
        oldGroup,
        newGroup,
        (a, b) => (a.key && b.key) || !canPair(a, b) ? 0 : 1 + computeOverlap(getLines(a), getLines(b)),
        false,
      );
    }
    return this;
  }

  /** Guesses which of `oldUnits` became which of `newUnits`, where the quotation, key or name has changed. */
  pairBySimilarity(
    oldUnits: readonly T[],
    newUnits: readonly T[],
    canPair = (_old: T, _new: T) => true,
  ): this {
    const score: Scorer<T> = (a, b) => canPair(a, b) ? computeSimilarity(a, b) : 0;
    const keyGetters: ((unit: T) => string)[] = [
      ({ kind, content }) => `${kind} ${content}`,
      ({ kind, excerpt }) => `${kind} ${excerpt?.source}`,
    ];
    for (const getKey of keyGetters) {
      for (const [oldGroup, newGroup] of this.#groupUnpaired(getKey, oldUnits, newUnits)) {
        this.#pairByScore(oldGroup, newGroup, score, true);
      }
    }
    return this;
  }

  /** A repeated text is paired only next to another pair, so that each copy keeps its position. */
  #pairEqualTexts(): void {
    const { oldUnits, newUnits } = this;
    const tryPair = (oldUnit: T | undefined, newUnit: T) => {
      const isMatch = oldUnit?.text === newUnit.text && !this.getNew(oldUnit) && !this.getOld(newUnit);
      if (isMatch) this.#pair(oldUnit, newUnit);
    };
    const extendPairs = () => {
      for (const step of [1, -1]) {
        let oldIndex = step > 0 ? 0 : oldUnits.length - 1;
        for (const newUnit of step > 0 ? newUnits : newUnits.toReversed()) {
          tryPair(oldUnits[oldIndex], newUnit);
          oldIndex = (this.getOld(newUnit)?.index ?? NaN) + step;
        }
      }
    };
    extendPairs();
    const indicesByText = new Map<string, number>();
    for (const { text, index } of this.removedUnits) {
      indicesByText.set(text, indicesByText.has(text) ? -1 : index);
    }
    for (const newUnit of this.addedUnits) tryPair(oldUnits[indicesByText.get(newUnit.text) ?? -1], newUnit);
    extendPairs();
    this.pairByKey(({ text }) => text);
  }

  /** Pairs the highest scores first. A score of 0 forbids a pair, and a tie makes it uncertain. */
  #pairByScore(oldGroup: T[], newGroup: T[], computeScore: Scorer<T>, isGuess: boolean): void {
    const candidates = oldGroup.flatMap((oldUnit, index) => {
      const center = Math.floor(index * newGroup.length / oldGroup.length);
      // A small group is compared with all candidates.
      const radius = Math.max(SCORING_RADIUS, Math.ceil(SCORING_RADIUS * newGroup.length / oldGroup.length));
      return newGroup.slice(Math.max(center - radius, 0), center + radius + 1)
        .map((newUnit) => ({ oldUnit, newUnit, score: computeScore(oldUnit, newUnit) }))
        .filter(({ score }) => score > 0);
    }).sort((a, b) => b.score - a.score);
    const pairScores = new Map<T | undefined, number>();
    for (const { oldUnit, newUnit, score } of candidates) {
      const pairedUnits = [this.getNew(oldUnit) && oldUnit, this.getOld(newUnit)];
      for (const unit of pairedUnits) if (pairScores.get(unit) === score) this.uncertainUnits.add(unit!);
      if (pairedUnits.some(Boolean)) continue;
      this.#pair(oldUnit, newUnit);
      pairScores.set(oldUnit, score);
      if (isGuess) this.uncertainUnits.add(oldUnit);
    }
  }

  #groupUnpaired(
    getKey: (unit: T) => string | undefined,
    oldUnits = this.oldUnits,
    newUnits = this.newUnits,
  ): [T[], T[]][] {
    const removedUnits = oldUnits.filter((unit) => !this.getNew(unit));
    const addedUnits = newUnits.filter((unit) => !this.getOld(unit));
    if (removedUnits.length === 0 || addedUnits.length === 0) return [];
    const newGroups = Map.groupBy(addedUnits, getKey);
    return [...Map.groupBy(removedUnits, getKey)].flatMap(([key, oldGroup]): [T[], T[]][] =>
      key !== undefined && newGroups.has(key) ? [[oldGroup, newGroups.get(key)!]] : []
    );
  }

  #pair(oldUnit: T, newUnit: T): void {
    this.#newPartners[oldUnit.index] = newUnit;
    this.#oldPartners[newUnit.index] = oldUnit;
  }
}

const getLines = memoize((unit: Unit) => new Set(unit.signature.split("\n")));

/** Adjacent pairs of characters, which also compare scripts that have no spaces. */
const getBigrams = memoize(({ content }: Unit) => {
  const bigrams = new Set<number>();
  for (let index = 1; index < content.length; index++) {
    bigrams.add(content.charCodeAt(index - 1) << 15 ^ content.charCodeAt(index));
  }
  return bigrams;
});

const getWords = memoize(({ content }: Unit) =>
  new Set(content.toLowerCase().split(/[\s.,;:!?"]+/).filter(Boolean))
);

/** Returns 0 for unrelated units, and a higher score the more content and fields they share. */
function computeSimilarity(a: Unit, b: Unit): number {
  const [shorter, longer] = [a.content, b.content].sort((x, y) => x.length - y.length);
  if (shorter === "") return 0;
  const isExtended = shorter.length >= 12 && longer.includes(shorter.slice(0, -1));
  const overlap = longer.includes(" ")
    ? computeOverlap(getWords(a), getWords(b))
    : computeOverlap(getBigrams(a), getBigrams(b));
  return overlap >= MIN_SIMILARITY || isExtended ? overlap + computeOverlap(getLines(a), getLines(b)) : 0;
}

/** The Dice coefficient. */
function computeOverlap<T>(a: ReadonlySet<T>, b: ReadonlySet<T>): number {
  let sharedCount = 0;
  for (const element of a) if (b.has(element)) sharedCount++;
  return 2 * sharedCount / (a.size + b.size);
}
