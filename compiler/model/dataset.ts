/**
 * Dataset records: one TOML file each, and the values that `ON DATASET` paths select in them.
 *
 * @module
 */

import { parse, TomlError, type TomlValue } from "smol-toml";
import { parseDatasetPath, type PathPredicate } from "../syntax/dataset_path.ts";

/** Dates and non-finite numbers are strings in TOML notation. Only integers past 2^53 are bigints. */
export type DataValue =
  | string
  | number
  | bigint
  | boolean
  | readonly DataValue[]
  | ReadonlyMap<string, DataValue>;

/** Tables nested deeper are rejected, so that a recursive traversal cannot overflow the stack. */
const MAX_DEPTH = 100;

class MaxDepthError extends Error {}

/** Parses the TOML document `text`. `error` is a single-line message. */
export function parseRecord(text: string): { record: DataValue } | { error: string } {
  try {
    const table = parse(text.replace(/\r\n?/g, "\n"), {
      integersAsBigInt: "asNeeded",
      maxDepth: MAX_DEPTH,
      // Legacy dates convert 30 February to 2 March and truncate microseconds.
      useLegacyDate: false,
    });
    return { record: fromToml(table, 0) };
  } catch (error) {
    if (error instanceof MaxDepthError) return { error: `tables are nested more than ${MAX_DEPTH} deep` };
    if (!(error instanceof TomlError)) throw error;
    const reason = error.message.split("\n", 1)[0].replace("Invalid TOML document: ", "");
    return { error: `line ${error.line}: ${reason}` };
  }
}

function fromToml(value: TomlValue, depth: number): DataValue {
  if (depth > MAX_DEPTH) throw new MaxDepthError();
  if (typeof value === "number" && !Number.isFinite(value)) {
    return Number.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
  }
  if (typeof value !== "object") return value;
  if (value instanceof Temporal.ZonedDateTime) {
    return value.toPlainDateTime().toString() + (value.offsetNanoseconds === 0 ? "Z" : value.offset);
  }
  if (Symbol.toStringTag in value) return String(value); // the other kinds of date and time
  if (Array.isArray(value)) return value.map((element) => fromToml(element, depth + 1));
  return new Map(Object.entries(value).map(([name, member]) => [name, fromToml(member, depth + 1)]));
}

/** Returns undefined if `path` selects nothing, a whitespace-only string or an empty array. */
export function getValueAtPath(record: DataValue, path: string): DataValue | undefined {
  const steps = parseDatasetPath(path);
  if (!steps) return undefined;
  let value: DataValue | undefined = record;
  for (const { name, predicate } of steps) {
    value = getMember(value, name);
    if (predicate) {
      value = isArray(value) ? value.filter((table) => matchesPredicate(table, predicate)) : undefined;
    }
  }
  const isEmpty = typeof value === "string" ? value.trim() === "" : isArray(value) && value.length === 0;
  return isEmpty ? undefined : value;
}

/** Returns the scalar at `path` as trimmed text, or undefined for a table or an array. */
export function getKeyAtPath(record: DataValue, path: string): string | undefined {
  return toScalarText(getValueAtPath(record, path));
}

/** Returns the cell text of each element if `value` is an array, or else of `value` itself. */
export function formatDataValues(value: DataValue): string[] {
  return (isArray(value) ? value : [value]).map((element) =>
    typeof element === "string" ? element : toCompactJson(element)
  );
}

/** `JSON.stringify` supports neither maps nor bigints. */
function toCompactJson(value: DataValue): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object") return String(value);
  if (isArray(value)) return `[${value.map(toCompactJson).join(",")}]`;
  return `{${
    Array.from(value, ([name, member]) => `${JSON.stringify(name)}:${toCompactJson(member)}`).join(",")
  }}`;
}

function matchesPredicate(table: DataValue, { member, operator, operand }: PathPredicate): boolean {
  const value = getMember(table, member);
  const text = toScalarText(value);
  if (text === undefined) return false;
  if (operator === "=") {
    // TOML's `2.0` is parsed as 2, so a text comparison with the operand `2.0` would fail.
    if (typeof value === "number" && operand.includes(".")) return value === parseNumber(operand);
    return text === (typeof value === "boolean" ? operand.toLowerCase() : operand);
  }
  const numbers = [parseNumber(text), parseNumber(operand)];
  const [left, right] = numbers[0] === undefined || numbers[1] === undefined
    ? [text, operand]
    : [numbers[0], numbers[1]];
  return operator === ">=" ? left >= right : left <= right;
}

function parseNumber(text: string): number | bigint | undefined {
  if (/^[+-]?\d{16,40}$/.test(text)) return BigInt(text);
  if (/^[+-]?inf$/.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  if (text === "nan") return NaN;
  return /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.test(text) ? Number(text) : undefined;
}

function toScalarText(value: DataValue | undefined): string | undefined {
  return value === undefined || typeof value === "object" ? undefined : String(value).trim();
}

function getMember(value: DataValue | undefined, name: string): DataValue | undefined {
  return value instanceof Map ? value.get(name) : undefined;
}

function isArray(value: DataValue | undefined): value is readonly DataValue[] {
  return Array.isArray(value);
}
