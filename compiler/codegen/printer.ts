/**
 * Prints Synesis text from plain data. The results are lines without terminators, so that the caller chooses the
 * line ending and the base indentation.
 *
 * @module
 */

import { normalizeLineEndings } from "../base/strings.ts";
import type { FieldType, Scope } from "../syntax/keywords.ts";
import { INDENT } from "../text/text_edit.ts";

export interface PrintableField {
  name: string;
  text: string;
}

/**
 * A multi-line `text` is indented below the name. There every line continues the value, even one that resembles a
 * field, a comment or an `END`, so free text needs no escaping.
 */
export function printField({ name, text }: PrintableField): string[] {
  const lines = splitTrimmedLines(text);
  return lines.length === 1 ? [`${name}: ${lines[0]}`] : [`${name}:`, ...indentLines(lines)];
}

/** `name` is a concept name, or a source key without its `@`. Only an item may have a `label`. */
export function printBlock(
  scope: Scope,
  name: string,
  fields: readonly PrintableField[],
  label?: string,
): string[] {
  const argument = `${scope === "ONTOLOGY" ? "" : "@"}${name}${label === undefined ? "" : ` AS ${label}`}`;
  return printSection(scope, fields.flatMap(printField), argument);
}

/** `properties` are the lines that follow `SCOPE`. */
export function printFieldDefinition(
  { name, scope, type }: { name: string; scope: Scope; type: FieldType },
  properties: readonly string[] = [],
): string[] {
  return printSection("FIELD", [`SCOPE ${scope}`, ...properties], `${name} TYPE ${type}`);
}

export function printFieldsBlock(scope: Scope, clauses: readonly string[]): string[] {
  return printSection(`${scope} FIELDS`, clauses);
}

export function printOptionalClause(fieldNames: readonly string[]): string {
  return `OPTIONAL ${fieldNames.join(", ")}`;
}

/** Prints the line of a project file that refers to `path`, which must not contain a double quote. */
export function printProjectLine(
  keyword: "TEMPLATE" | `INCLUDE ${"BIBLIOGRAPHY" | "ANNOTATIONS" | "ONTOLOGY"}`,
  path: string,
): string {
  return `${keyword} "${path}"`;
}

/** A description has no escape syntax, so a line of `text` that would terminate it is prefixed with `> `. */
export function printProjectDescription(text: string): string[] {
  const lines = splitTrimmedLines(text).map((line) =>
    line.replace(/^(?=END\s*(DESCRIPTION|PROJECT))/i, "> ")
  );
  return ["DESCRIPTION", ...lines, "END DESCRIPTION"];
}

/** Prints `keyword argument`, the indented `body`, and `END keyword`. */
export function printSection(keyword: string, body: readonly string[], argument?: string): string[] {
  return [
    argument === undefined ? keyword : `${keyword} ${argument}`,
    ...indentLines(body),
    `END ${keyword}`,
  ];
}

/** Indents the non-empty `lines` by one level. */
export function indentLines(lines: readonly string[]): string[] {
  return lines.map((line) => line && INDENT + line);
}

function splitTrimmedLines(text: string): string[] {
  return normalizeLineEndings(text).split("\n").map((line) => line.trim());
}
