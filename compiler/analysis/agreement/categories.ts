/**
 * Agreement on codes and on links: one present-or-absent decision for each unit, coder and category.
 *
 * @module
 */

import { compareByCodePoint, EMPTY_ARRAY } from "../../base/collections.ts";
import type { Unit } from "./alignment.ts";
import { type BinaryAgreement, BinaryCounter } from "./coefficients.ts";
import type { Coding } from "./codings.ts";

export type CategoryKind = "codes" | "links";

export interface CategoryAgreement {
  /** The categories that a coder applied to a unit, by name. Unused ones would only inflate `overall`. */
  readonly rows: readonly (readonly [name: string, agreement: BinaryAgreement])[];
  /** Pools the decisions of all `rows`. */
  readonly overall: BinaryAgreement;
}

export function collectCategories(codings: readonly Coding[], kind: CategoryKind): readonly string[] {
  if (codings.length <= 1) return codings[0]?.[kind] ?? EMPTY_ARRAY;
  const names = new Set<string>();
  for (const coding of codings) for (const name of coding[kind]) names.add(name);
  return [...names];
}

/** Every unit must have two coders or more. Calls `onDisagreement` for each category on which they differ. */
export function compareCategories(
  units: readonly Unit[],
  kind: CategoryKind,
  { coderCount, isComplete }: { coderCount: number; isComplete: boolean },
  onDisagreement?: (unit: Unit, name: string) => void,
): CategoryAgreement {
  const counters = new Map<string, BinaryCounter>();
  const pooledCounter = new BinaryCounter();
  const totals = { decisionCount: 0, pairCount: 0, coderCount, isComplete };
  for (const unit of units) {
    const assessments = unit.codings.filter((codings) => codings !== undefined);
    totals.decisionCount += unit.weight * assessments.length;
    totals.pairCount += unit.weight * assessments.length * (assessments.length - 1) / 2;
    let decisionsByName: Map<string, boolean[]> | undefined;
    assessments.forEach((codings, index) => {
      for (const coding of codings) {
        for (const name of coding[kind]) {
          decisionsByName ??= new Map();
          if (!decisionsByName.has(name)) decisionsByName.set(name, assessments.map(() => false));
          decisionsByName.get(name)![index] = true;
        }
      }
    });
    decisionsByName?.forEach((decisions, name) => {
      if (!counters.has(name)) counters.set(name, new BinaryCounter());
      counters.get(name)!.addUnit(decisions, unit.weight);
      pooledCounter.addUnit(decisions, unit.weight);
      if (decisions.includes(false)) onDisagreement?.(unit, name);
    });
  }
  return {
    rows: [...counters.keys()].sort(compareByCodePoint)
      .map((name) => [name, counters.get(name)!.computeAgreement(totals)]),
    overall: pooledCounter.computeAgreement({
      ...totals,
      decisionCount: totals.decisionCount * counters.size,
      pairCount: totals.pairCount * counters.size,
    }),
  };
}
