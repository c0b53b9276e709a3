/**
 * Agreement on ENUMERATED, ORDERED and SCALE fields: one value for each unit and coder.
 *
 * @module
 */

import { EMPTY_ARRAY } from "../../base/collections.ts";
import type { Block } from "../../model/block.ts";
import type { FieldSpec } from "../../model/field_spec.ts";
import type { Template } from "../../model/template.ts";
import type { Unit } from "./alignment.ts";
import {
  type Coefficients,
  computeAlpha,
  computeCoefficients,
  type MeasurementLevel,
  type Ratings,
} from "./coefficients.ts";
import { findCodingPartner, type RatingReader } from "./rating_values.ts";

export type FieldAgreement = Coefficients & {
  readonly field: string;
  /** The level of `alpha`, which follows from the field's type. */
  readonly level: MeasurementLevel;
  /** `bundle` is a code or chain that the coders gave to the same excerpt. */
  readonly unit: "source" | "excerpt" | "bundle";
  /** The number of units in which two coders or more have exactly one value. */
  readonly units: number;
  /** The number of other units with a value. */
  readonly skipped: number;
  /** For an ORDERED or SCALE field. */
  readonly alpha_by_level?: Readonly<Record<MeasurementLevel, number | null>>;
};

/** The values of a field on which coders differ. */
export type FieldDifference = {
  readonly field: string;
  /** The code or chain that the values are bundled with. */
  readonly bundle?: string;
  /** By coder: labels or numbers. */
  readonly values: readonly (readonly string[])[];
};

export interface RatingContext {
  readonly template: Template;
  readonly readRatings: RatingReader;
  readonly coderCount: number;
  onInvalidValue(block: Block, offset: number): void;
  onDisagreement(unit: Unit, difference: FieldDifference): void;
}

const LEVELS = ["nominal", "ordinal", "interval", "ratio"] as const;

/** The distinct values of each coder, for a unit or for one code or chain in it. */
interface RatedUnit {
  readonly bundle: string;
  readonly values: (readonly number[])[];
}

/** Compares by the first of `candidates` in which no coder has several values for a unit, or else by the last. */
export function compareField(
  spec: FieldSpec,
  candidates: readonly (readonly ["source" | "excerpt", readonly Unit[]])[],
  context: RatingContext,
): FieldAgreement | undefined {
  const partner = findCodingPartner(spec, context.template);
  const [[kind, units], ...otherCandidates] = candidates;
  const isAmbiguous = (unit: Unit) =>
    groupRatings(spec, unit, context).some(({ values }) => values.some(({ length }) => length > 1));
  if (otherCandidates.length > 0 && units.some(isAmbiguous)) {
    return compareField(spec, otherCandidates, context);
  }

  const comparable: Ratings[] = [];
  let ratedCount = 0;
  for (const unit of units) {
    for (const { bundle, values } of groupRatings(spec, unit, context)) {
      ratedCount++;
      const ratings = values.filter(({ length }) => length === 1).map((own) => own[0]);
      if (ratings.length >= 2) comparable.push(ratings);
      const first = values.find(({ length }) => length > 0)!;
      if (values.every((own) => own.length === 0 || haveSameValues(first, own))) continue;
      context.onDisagreement(unit, {
        field: spec.name,
        ...bundle && { bundle },
        values: values.map((own) => own.map((value) => formatRating(spec, value))),
      });
    }
  }
  // A blind copy has no source values, and a row for each such field would say nothing.
  if ((spec.scope === "SOURCE" ? comparable.length : ratedCount) === 0) return undefined;
  const level = spec.type === "SCALE" ? "interval" : spec.type === "ORDERED" ? "ordinal" : "nominal";
  const alphaByLevel = level === "nominal"
    ? undefined
    : Object.fromEntries(LEVELS.map((other) => [other, computeAlpha(comparable, other)]));
  return {
    field: spec.name,
    level,
    unit: partner ? "bundle" : kind,
    units: comparable.length,
    skipped: ratedCount - comparable.length,
    ...computeCoefficients(comparable, context.coderCount, level),
    ...alphaByLevel && { alpha_by_level: alphaByLevel as FieldAgreement["alpha_by_level"] },
  };
}

/** Returns an entry for `unit`, or one for each of its bundles, if a coder has a value of `spec` there. */
function groupRatings(
  spec: FieldSpec,
  unit: Unit,
  { readRatings, onInvalidValue }: RatingContext,
): RatedUnit[] {
  const ratedUnits: RatedUnit[] = [];
  for (let coder = 0; coder < unit.codings.length; coder++) {
    for (const { item, project, ratings } of unit.codings[coder] ?? EMPTY_ARRAY) {
      const block = spec.scope === "ITEM" ? item : project.sources.get(item.key) ?? item;
      for (const rating of block === item ? ratings : readRatings(block)) {
        if (rating.spec !== spec) continue;
        const { bundle, value } = rating;
        if (value === undefined) {
          onInvalidValue(block, rating.offset!);
          continue;
        }
        let rated = bundle ? ratedUnits.find((other) => other.bundle === bundle) : ratedUnits[0];
        if (!rated) ratedUnits.push(rated = { bundle, values: unit.codings.map(() => EMPTY_ARRAY) });
        const own = rated.values[coder];
        if (!own.includes(value)) rated.values[coder] = own.length === 0 ? [value] : [...own, value];
      }
      if (spec.scope === "SOURCE") break;
    }
  }
  return ratedUnits;
}

function haveSameValues(first: readonly number[], second: readonly number[]): boolean {
  return first.length === second.length && first.every((value) => second.includes(value));
}

function formatRating({ type, values }: FieldSpec, rating: number): string {
  if (type === "SCALE") return String(rating);
  return (type === "ORDERED" ? values.find(({ index }) => index === rating)! : values[rating]).name.text;
}
