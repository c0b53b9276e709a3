/**
 * Memoization and incremental mapping. Both compare by identity, which is sound because all compiler data is
 * immutable.
 *
 * @module
 */

import { hasSameElements, spliceArray } from "./collections.ts";

/** Caches the last result of `compute` for each `key`, which is held weakly. */
export function memoize<Key extends object, Args extends unknown[], Result>(
  compute: (key: Key, ...args: Args) => Result,
): (key: Key, ...args: Args) => Result {
  const results = new WeakMap<Key, { args: Args; result: Result }>();
  return (key, ...args) => {
    const cached = results.get(key);
    if (cached && hasSameElements(cached.args, args)) return cached.result;
    const result = compute(key, ...args);
    results.set(key, { args, result });
    return result;
  };
}

export interface Mapping<In, Out> {
  readonly inputs: readonly In[];
  readonly outputs: readonly Out[];
}

/** The indices `start` to `end` of a new list, which replace `start` to `end + shift` of the old list. */
interface ChangedRange {
  readonly start: number;
  readonly end: number;
  readonly shift: number;
}

/** `before` is weak so that a list does not retain all its earlier versions. */
const trackedSplices = new WeakMap<object, { before: WeakRef<object>; range: ChangedRange }>();

/** Like `spliceArray`, but records the range so that `findChangedRange` runs in constant time. */
export function spliceTracked<T>(
  before: readonly T[],
  start: number,
  end: number,
  replacement: readonly T[],
): T[] {
  const after = spliceArray(before, start, end, replacement);
  const range = { start, end: start + replacement.length, shift: before.length - after.length };
  trackedSplices.set(after, { before: new WeakRef(before), range });
  return after;
}

/** Returns the index range in which `after` differs from `before`, comparing elements by identity. */
export function findChangedRange<T>(before: readonly T[], after: readonly T[]): ChangedRange {
  const cached = trackedSplices.get(after);
  if (cached?.before.deref() === before) return cached.range;
  const shift = before.length - after.length;
  let start = 0;
  while (start < after.length && after[start] === before[start]) start++;
  let end = after.length;
  while (end > start && end + shift > start && after[end - 1] === before[end - 1 + shift]) end--;
  return { start, end, shift };
}

/** Like `inputs.map(compute)`, but reuses the output of each input that is in `previous`. */
export function mapIncremental<In, Out>(
  inputs: readonly In[],
  previous: Mapping<In, Out> | undefined,
  compute: (input: In, index: number) => Out,
): Out[] {
  if (!previous) return inputs.map(compute);

  const { start, end, shift } = findChangedRange(previous.inputs, inputs);
  const reusableOutputs = new Map<In, Out>();
  for (let index = start; index < end + shift; index++) {
    reusableOutputs.set(previous.inputs[index], previous.outputs[index]);
  }
  const changedOutputs = inputs.slice(start, end).map((input, index) =>
    reusableOutputs.get(input) ?? compute(input, start + index)
  );
  return spliceArray(previous.outputs, start, end + shift, changedOutputs);
}

/** Calls `compute` on first use and caches the result, as for a lazily loaded module. */
export function memoizeOnce<Result>(compute: () => Result): () => Result {
  let cached: { result: Result } | undefined;
  return () => (cached ??= { result: compute() }).result;
}

/** Caches the result of `compute` for each distinct `text`. */
export function memoizeByText<T>(compute: (text: string) => T): (text: string) => T {
  const results = new Map<string, T>();
  return (text) => {
    if (!results.has(text)) results.set(text, compute(text));
    return results.get(text)!;
  };
}
