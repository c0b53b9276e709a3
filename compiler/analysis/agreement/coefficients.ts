/**
 * Percent agreement, Cohen's kappa and Krippendorff's alpha. A coefficient whose denominator is 0 is `null`.
 *
 * @module
 */

export type MeasurementLevel = "nominal" | "ordinal" | "interval" | "ratio";

export type Coefficients = {
  /** From 0 to 100: the share of pairs of coders that made the same decision. */
  readonly percent: number | null;
  /** Cohen's kappa, unweighted. It is defined for two coders only. */
  readonly kappa: number | null;
  readonly alpha: number | null;
};

/** The 2×2 table of a present-or-absent decision. With more than two coders, it is summed over their pairs. */
export type BinaryAgreement = Coefficients & {
  readonly both: number;
  readonly only_first: number;
  readonly only_second: number;
  /** `null` if the number of units is unknown. The coefficients that depend on it are then `null` too. */
  readonly neither: number | null;
  /** From 0 to 100: 2a / (2a + b + c), which does not depend on `neither`. */
  readonly positive_agreement: number | null;
};

/** The totals over all units, including those in which a category is absent. */
export interface DecisionTotals {
  /** One for each unit and coder. */
  readonly decisionCount: number;
  /** One for each unit and pair of coders. */
  readonly pairCount: number;
  readonly coderCount: number;
  /** Whether the units that no coder marked are known. */
  readonly isComplete: boolean;
}

/** The expected disagreement of the ratio level is quadratic in the number of distinct values. */
const MAX_RATIO_VALUE_COUNT = 1001;

function divide(numerator: number, denominator: number): number | null {
  return denominator === 0 ? null : numerator / denominator;
}

function correctForChance(observedDisagreement: number, expectedDisagreement: number): number | null {
  return expectedDisagreement === 0 ? null : 1 - observedDisagreement / expectedDisagreement;
}

/** Accumulates the units in which at least one coder applied a category, so that the cost is linear in its uses. */
export class BinaryCounter {
  #both = 0;
  #onlyFirst = 0;
  #onlySecond = 0;
  #presentCount = 0;
  /** The off-diagonal cell of the coincidence matrix. */
  #mismatchCount = 0;

  /** `decisions` has one element for each coder of the unit, at least two. The unit counts `weight` times. */
  addUnit(decisions: readonly boolean[], weight: number): void {
    let presentCount = 0;
    for (let index = 0; index < decisions.length; index++) {
      if (decisions[index]) {
        this.#both += weight * presentCount;
        this.#onlySecond += weight * (index - presentCount++);
      } else this.#onlyFirst += weight * presentCount;
    }
    this.#presentCount += weight * presentCount;
    this.#mismatchCount += weight * presentCount * (decisions.length - presentCount) / (decisions.length - 1);
  }

  computeAgreement({ decisionCount, pairCount, coderCount, isComplete }: DecisionTotals): BinaryAgreement {
    const [a, b, c] = [this.#both, this.#onlyFirst, this.#onlySecond];
    const d = pairCount - a - b - c;
    return {
      both: a,
      only_first: b,
      only_second: c,
      neither: isComplete ? d : null,
      percent: isComplete ? divide(100 * (a + d), pairCount) : null,
      positive_agreement: divide(200 * a, 2 * a + b + c),
      kappa: isComplete && coderCount === 2
        ? correctForChance((b + c) * pairCount, (a + b) * (b + d) + (a + c) * (c + d))
        : null,
      alpha: isComplete
        ? correctForChance(
          (decisionCount - 1) * this.#mismatchCount,
          this.#presentCount * (decisionCount - this.#presentCount),
        )
        : null,
    };
  }
}

/** The values of one unit, in coder order, without the missing ones. There are at least two. */
export type Ratings = readonly number[];

export function computeCoefficients(
  units: readonly Ratings[],
  coderCount: number,
  level: MeasurementLevel,
): Coefficients {
  let [pairCount, matchCount] = [0, 0];
  for (const ratings of units) {
    pairCount += ratings.length * (ratings.length - 1) / 2;
    matchCount += sumOverPairs(ratings, (a, b) => +(a === b));
  }
  return {
    percent: divide(100 * matchCount, pairCount),
    kappa: coderCount === 2 ? computeKappa(units, matchCount) : null,
    alpha: computeAlpha(units, level),
  };
}

function computeKappa(units: readonly Ratings[], matchCount: number): number | null {
  const [first, second] = [0, 1].map((coder) => countValues(units.map((ratings) => [ratings[coder]])));
  const chanceMatchCount = sumOverValues(first, (value) => second.get(value) ?? 0);
  return correctForChance((units.length - matchCount) * units.length, units.length ** 2 - chanceMatchCount);
}

/** The ratio level gives `null` for negative values, and above `MAX_RATIO_VALUE_COUNT` distinct values. */
export function computeAlpha(units: readonly Ratings[], level: MeasurementLevel): number | null {
  const counts = countValues(units);
  if (counts.size < 2) return null;
  if (level === "ordinal") {
    // The ordinal distance between two values is the interval distance between their midranks.
    const midranks = computeMidranks(counts);
    return computeAlpha(units.map((ratings) => ratings.map((value) => midranks.get(value)!)), "interval");
  }
  if (
    level === "ratio" && (counts.size > MAX_RATIO_VALUE_COUNT || counts.keys().some((value) => value < 0))
  ) {
    return null;
  }
  const getDistance = DISTANCES[level];
  const total = sumOverValues(counts, () => 1);
  const mean = sumOverValues(counts, (value) => value) / total;
  const getDistanceToAll = {
    nominal: (value: number) => total - counts.get(value)!,
    // Summed over all values, this equals the sum of the squared differences.
    interval: (value: number) => 2 * total * (value - mean) ** 2,
    ratio: (value: number) => sumOverValues(counts, (other) => getDistance(value, other)),
  }[level];
  let observed = 0;
  for (const ratings of units) observed += 2 * sumOverPairs(ratings, getDistance) / (ratings.length - 1);
  return correctForChance((total - 1) * observed, sumOverValues(counts, getDistanceToAll));
}

const DISTANCES = {
  nominal: (a: number, b: number) => +(a !== b),
  interval: (a: number, b: number) => (a - b) ** 2,
  ratio: (a: number, b: number) => a === b ? 0 : ((a - b) / (a + b)) ** 2,
};

type ValueCounts = ReadonlyMap<number, number>;

function countValues(units: readonly Ratings[]): ValueCounts {
  const counts = new Map<number, number>();
  for (const ratings of units) for (const value of ratings) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

function computeMidranks(counts: ValueCounts): Map<number, number> {
  let rank = 0;
  return new Map(
    [...counts].sort(([a], [b]) => a - b).map(([value, count]) => [value, (rank += count) - count / 2]),
  );
}

function sumOverValues(counts: ValueCounts, getTerm: (value: number) => number): number {
  let sum = 0;
  for (const [value, count] of counts) sum += count * getTerm(value);
  return sum;
}

function sumOverPairs(ratings: Ratings, getTerm: (a: number, b: number) => number): number {
  let sum = 0;
  for (let second = 1; second < ratings.length; second++) {
    for (let first = 0; first < second; first++) sum += getTerm(ratings[first], ratings[second]);
  }
  return sum;
}
