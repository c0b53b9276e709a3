import { concatMap } from "../../base/collections.ts";
import type { Block } from "../../model/block.ts";
import { buildTriples } from "../../model/chains.ts";
import { getLabelTerms } from "../../model/codebook.ts";
import type { DataValue } from "../../model/dataset.ts";
import { getValueTexts, toScalarValue } from "../../model/field_values.ts";
import type { Value } from "../../model/resolved_block.ts";
import { getBuiltinField, isLabelRole } from "../../model/roles.ts";
import { toExactKey } from "../../syntax/names.ts";
import type { PositionResolver } from "../source_position.ts";
import { createJsonObject, type Json } from "./serialize.ts";

declare global {
  interface JSON {
    rawJSON(text: string): Json;
  }
}

/** Converts all of `block`'s `values` for one field. Returns null if `values` is empty. */
export function convertFieldValues(
  block: Block,
  values: readonly Value[],
  resolvePosition: PositionResolver,
): Json {
  if (values.length === 0) return null;
  const { name, spec } = values[0];
  const { kind } = block;
  const type = kind === "ONTOLOGY" || spec?.scope === kind ? spec?.type : undefined;

  if (type === "CODE") {
    const isList = kind !== "SOURCE" || getBuiltinField(name) === "code";
    if (isList) return values.length === 1 ? getValueTexts(values[0]) : concatMap(values, getValueTexts);
  }
  if (type === "CHAIN" && kind === "ITEM") return concatMap(values, convertTriples);
  if (type && isLabelRole(spec?.role)) {
    return values.flatMap(getLabelTerms).map(({ text }) => toExactKey(text));
  }

  if (kind === "ITEM" && getBuiltinField(name) === "note") return values.map(toScalarValue);
  if (type === "CHAIN") {
    return convertToScalarOrArray(
      values,
      (value) =>
        value.elements.length > 1 ? convertChain(block, value, resolvePosition) : toScalarValue(value),
    );
  }
  return convertToScalarOrArray(values, toScalarValue);
}

function convertToScalarOrArray(values: readonly Value[], convert: (value: Value) => Json): Json {
  return values.length === 1 ? convert(values[0]) : values.map(convert);
}

/** `occurrence` associates each triple of `chain` with the memo that is bundled with the chain. */
function convertTriples(chain: Value, occurrence: number): Json[] {
  return buildTriples(chain).map(({ from, relation, to }) => (
    { from: from.text, relation, to: to.text, occurrence }
  ));
}

/** Converts a chain of a SOURCE or ONTOLOGY block. */
export function convertChain(
  block: Block,
  { elements, syntax }: Value,
  resolvePosition: PositionResolver,
): Json {
  return {
    nodes: elements.map(({ text }) => text),
    relations: [],
    location: resolvePosition(block.toLocation(syntax.name)),
  };
}

export function convertDatasetValue(value: DataValue): Json {
  if (typeof value === "bigint") return JSON.rawJSON(String(value));
  if (typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(convertDatasetValue);
  const table = value as ReadonlyMap<string, DataValue>;
  return createJsonObject(Array.from(table, ([name, member]) => [name, convertDatasetValue(member)]));
}
