/**
 * Serializes JSON in chunks, with two-space indentation.
 *
 * JavaScript objects enumerate integer-like keys such as `2041` first, and a large project exceeds the maximum string
 * length. So the outer levels of a document are maps and iterators, which this module traverses, and `JSON.stringify`
 * serializes their elements.
 *
 * @module
 */

export type Json = string | number | boolean | null | undefined | readonly Json[] | JsonObject | {
  toJSON(): Json;
};

/** `undefined` members are omitted. */
export type JsonObject = { [name: string]: Json };

export type Document = Json | ReadonlyMap<string, Document> | LazyObject | IteratorObject<Json>;

type Members = Iterable<readonly [string, Document]>;

/** An object whose members are generated during serialization, so that they can be garbage-collected early. */
export class LazyObject {
  constructor(readonly members: Members) {}
}

/** Elements per `JSON.stringify` call. A batch size of 50 measured slower. */
const BATCH_SIZE = 10;

const EMPTY_PROTOTYPE = Object.create(null);

/** Creates an object in which `__proto__` is an ordinary key. `Object.create(null)` would be slower. */
export function createJsonObject(members: Iterable<readonly [string, Json]> = []): JsonObject {
  const object: JsonObject = Object.create(EMPTY_PROTOTYPE);
  for (const [name, value] of members) object[name] = value;
  return object;
}

export function* serializeJson(document: Document): Generator<string> {
  yield* serializeValue(document, 0);
  yield "\n";
}

function* serializeValue(document: Document, depth: number): Generator<string> {
  if (document instanceof Map) yield* serializeObject(document, depth);
  else if (document instanceof LazyObject) yield* serializeObject(document.members, depth);
  else if (document instanceof Iterator) yield* serializeArray(document as IteratorObject<Json>, depth);
  else yield stringifyAtDepth(document as Json, depth);
}

function* serializeObject(members: Members, depth: number): Generator<string> {
  const indentation = formatLineBreak(depth + 1);
  let delimiter = "{";
  for (const [name, member] of members) {
    if (member === undefined) continue;
    const prefix = `${delimiter}${indentation}${JSON.stringify(name)}: `;
    if (member instanceof Map || member instanceof LazyObject || member instanceof Iterator) {
      yield prefix;
      yield* serializeValue(member, depth + 1);
    } else yield prefix + stringifyAtDepth(member as Json, depth + 1);
    delimiter = ",";
  }
  yield delimiter === "{" ? "{}" : `${formatLineBreak(depth)}}`;
}

function* serializeArray(elements: IteratorObject<Json>, depth: number): Generator<string> {
  const suffix = `${formatLineBreak(depth)}]`;
  let delimiter = "[";
  for (const batch of splitIntoBatches(elements, BATCH_SIZE)) {
    yield delimiter;
    yield stringifyAtDepth(batch, depth).slice(1, -suffix.length);
    delimiter = ",";
  }
  yield delimiter === "[" ? "[]" : suffix;
}

/** Wraps `value` in `depth` arrays and slices off their brackets, which is faster than re-indenting each line. */
function stringifyAtDepth(value: Json, depth: number): string {
  if (typeof value !== "object") return JSON.stringify(value);
  for (let level = 0; level < depth; level++) value = [value];
  const text = JSON.stringify(value, null, 2);
  return text.slice(depth * (depth + 3), text.length - depth * (depth + 1));
}

function formatLineBreak(depth: number): string {
  return `\n${"  ".repeat(depth)}`;
}

function* splitIntoBatches<T>(elements: Iterable<T>, size: number): Generator<T[]> {
  let batch: T[] = [];
  for (const element of elements) {
    if (batch.push(element) < size) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}
