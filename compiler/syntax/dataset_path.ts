/**
 * The path after `ON DATASET`: table names joined by dots, each with at most one predicate, as in
 * `plot.crops[kg>=1.5]`.
 *
 * @module
 */

import { matchPattern, P, parseAt } from "./primitives.ts";

export interface PathPredicate {
  readonly member: string;
  readonly operator: "=" | ">=" | "<=";
  readonly operand: string;
}

export interface PathStep {
  readonly name: string;
  readonly predicate?: PathPredicate;
}

const name = matchPattern(/[^.[\]]+/, ([text]) => text.trim());
const predicate = matchPattern(
  /\[([^<>=\]]+)([<>]?=)([^\]]*)\]\s*/,
  ([, member, operator, operand]): PathPredicate => ({
    member: member.trim(),
    operator: operator as PathPredicate["operator"],
    operand: operand.trim(),
  }),
);
const emptyMatch = matchPattern(/(?:)/, () => undefined);
const step = P.seqMap(
  name,
  P.alt(predicate, emptyMatch),
  (name, predicate): PathStep => ({ name, predicate }),
);
const steps = step.sepBy1(matchPattern(/\./, () => undefined)).skip(matchPattern(/$/, () => undefined));
const path = P.alt<PathStep[] | undefined>(steps, emptyMatch);

/** Returns `undefined` if `text` is not a valid dataset path. */
export function parseDatasetPath(text: string): readonly PathStep[] | undefined {
  return parseAt(path, text).value;
}
