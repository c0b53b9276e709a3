/**
 * The values of `ON DATASET` and `ON BIBLIOGRAPHY` fields, resolved by the field's type.
 *
 * @module
 */

import { foldCaseAndAccents } from "../base/strings.ts";
import { isNumber, toCaselessKey, toCodeKey, toExactKey } from "../syntax/names.ts";
import { isImpossibleDate, splitLine } from "../syntax/values.ts";
import { formatDataValues } from "./dataset.ts";
import type { Choice, FieldSpec } from "./field_spec.ts";
import type { Project } from "./project.ts";

export interface ExternalValue {
  /** The text in the record or entry: one array element, or one code of a list. */
  readonly rawText: string;
  /** The declared label, the concept name, the number or the text. Undefined if the type rejects `rawText`. */
  readonly resolvedText: string | undefined;
}

export function getExternalValues(project: Project, sourceKey: string, spec: FieldSpec): ExternalValue[] {
  const value = project.getExternalValue(sourceKey, spec);
  if (value === undefined) return [];
  return formatDataValues(value)
    .map((text) => text.trim())
    .flatMap((text) => spec.type === "CODE" ? splitLine(text, 0, ",").map((code) => code.text) : text || [])
    .map((rawText) => ({ rawText, resolvedText: resolveText(project, spec, rawText) }));
}

function resolveText(project: Project, spec: FieldSpec, text: string): string | undefined {
  switch (spec.type) {
    case "ORDERED":
    case "ENUMERATED":
      return spec.values.length === 0 ? text : findChoice(spec, text)?.name.text;
    case "SCALE":
      return resolveNumber(spec, text);
    case "DATE":
      return isImpossibleDate(text) ? undefined : text;
    case "CODE":
      return resolveCode(project, text);
    default:
      return text;
  }
}

/** Matches an ORDERED index, or else a label. Case and accents are ignored if only one label then matches. */
export function findChoice({ type, values }: FieldSpec, text: string): Choice | undefined {
  const byIndex = type === "ORDERED" && isNumber(text) && values.find(({ index }) => index === Number(text));
  if (byIndex) return byIndex;
  for (const normalize of [toExactKey, toCaselessKey, foldCaseAndAccents]) {
    const matches = values.filter(({ key }) => normalize(key) === normalize(text));
    if (matches.length === 1) return matches[0];
  }
}

/** JavaScript prints a TOML float such as 0.0000001 with an exponent, which `isNumber` rejects. */
function resolveNumber({ scale }: FieldSpec, text: string): string | undefined {
  const number = Number(text);
  if (!Number.isFinite(number) || !isNumber(text.replace(/e[+-]?\d+$/i, ""))) return undefined;
  if (scale && (number < scale.min || number > scale.max || (scale.isInteger && !Number.isInteger(number)))) {
    return undefined;
  }
  return isNumber(text)
    ? text
    : number.toLocaleString("en-US", { useGrouping: false, maximumSignificantDigits: 17 });
}

/** In a project with concepts, a code is valid if it is defined or if an item uses it. */
function resolveCode(project: Project, text: string): string | undefined {
  const { concepts, graph } = project.codebook;
  const key = toCodeKey(text);
  if (concepts.has(key)) return graph.getDisplayName(graph.resolveAlias(key));
  return concepts.size === 0 || project.useCounts.has(key) ? text : undefined;
}
