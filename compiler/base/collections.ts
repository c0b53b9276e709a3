/** Shared by all nodes with an empty list, to avoid an allocation for each. */
export const EMPTY_ARRAY: readonly never[] = [];

export function appendToGroup<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

export function hasSameElements<T>(a: readonly T[], b: readonly T[]): boolean {
  return a === b || (a.length === b.length && a.every((element, index) => element === b[index]));
}

/** Calls `onDuplicate` for each element with the key of an earlier one. Skips `undefined` keys. */
export function forEachDuplicate<T, K>(
  elements: readonly T[],
  getKey: (element: T) => K | undefined,
  onDuplicate: (duplicate: T, first: T) => void,
): void {
  const firstByKey = new Map<K, T>();
  for (const element of elements) {
    const key = getKey(element);
    if (key === undefined) continue;
    const first = firstByKey.get(key);
    if (first === undefined) firstByKey.set(key, element);
    else onDuplicate(element, first);
  }
}

/** Returns the index of the last number in `ascending` that is at most `target`, or 0 if there is none. */
export function findFloorIndex(ascending: ArrayLike<number>, target: number): number {
  let low = 0;
  let high = ascending.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >>> 1;
    if (ascending[middle] <= target) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Orders by Unicode code point, which `<` does not do past U+FFFF. */
export function compareByCodePoint(a: string, b: string): number {
  const minLength = Math.min(a.length, b.length);
  for (let index = 0; index < minLength; index++) {
    if (a.charCodeAt(index) !== b.charCodeAt(index)) return a.codePointAt(index)! - b.codePointAt(index)!;
  }
  return a.length - b.length;
}

/** Copies `list` with `start` to `end` replaced. Unlike `toSpliced`, accepts a `replacement` of any length. */
export function spliceArray<T>(
  list: readonly T[],
  start: number,
  end: number,
  replacement: readonly T[],
): T[] {
  if (replacement.length <= 1000) return list.toSpliced(start, end - start, ...replacement);
  return list.slice(0, start).concat(replacement, list.slice(end));
}

/** `list.flatMap(getParts)` for long lists and hot paths, where V8's built-in is slow. */
export function concatMap<T, Part>(
  list: readonly T[],
  getParts: (element: T, index: number) => readonly Part[],
): Part[] {
  const result: Part[] = [];
  for (let index = 0; index < list.length; index++) pushAll(result, getParts(list[index], index));
  return result;
}

/** `target.push(...elements)` for any number of elements. */
export function pushAll<T>(target: T[], elements: readonly T[]): void {
  for (let index = 0; index < elements.length; index++) target.push(elements[index]);
}

export function countSubstring(substring: string, text: string): number {
  let count = 0;
  for (
    let offset = text.indexOf(substring);
    offset >= 0;
    offset = text.indexOf(substring, offset + substring.length)
  ) count++;
  return count;
}

export function copyEntries<K, V>(source: ReadonlyMap<K, V>, target: Map<K, V>): void {
  for (const [key, value] of source) target.set(key, value);
}
