/**
 * Builders for the manual's examples. One text encodes both versions, like a diff: a line that starts with `-`
 * is only in the invalid version, and one that starts with `+` only in the valid version.
 *
 * @module
 */

export type ExampleVersion = "invalid" | "valid";

const DIFF_MARKERS: Record<ExampleVersion, string> = { invalid: "-", valid: "+" };

function splitMarker(line: string): [marker: string, text: string] {
  return Object.values(DIFF_MARKERS).includes(line[0]) ? [line[0], line.slice(1)] : ["", line];
}

function mapLines(text: string, transform: (marker: string, line: string) => string): string {
  return text.split("\n").map((line) => transform(...splitMarker(line))).join("\n");
}

export const joinExampleLines = (...texts: string[]): string => texts.join("\n");

export const markInvalid = (text: string): string => mapLines(text, (_, line) => DIFF_MARKERS.invalid + line);

export const markValid = (text: string): string => mapLines(text, (_, line) => DIFF_MARKERS.valid + line);

export const indentExample = (text: string): string =>
  mapLines(text, (marker, line) => `${marker}    ${line}`);

/** Formats `text` as a unified diff body, with a space before each unchanged line. */
export const formatAsDiff = (text: string): string =>
  mapLines(text, (marker, line) => (marker || " ") + line);

export function selectExampleVersion(text: string, version: ExampleVersion): string {
  return text.split("\n").map(splitMarker)
    .filter(([marker]) => marker === "" || marker === DIFF_MARKERS[version])
    .map(([, line]) => line)
    .join("\n");
}

/** Formats the header `keyword name`, the indented `body` and the `END` line. */
export function formatBlock(keyword: string, name: string, ...body: string[]): string {
  return joinExampleLines(`${keyword} ${name}`.trimEnd(), ...body.map(indentExample), `END ${keyword}`);
}

export const formatField = (header: string, ...body: string[]): string =>
  formatBlock("FIELD", header, ...body);

export const formatClauses = (scope: string, ...body: string[]): string =>
  formatBlock(`${scope} FIELDS`, "", ...body);

export const formatValues = (...body: string[]): string => formatBlock("VALUES", "", ...body);

export const formatRelations = (...body: string[]): string => formatBlock("RELATIONS", "", ...body);

export const formatSource = (key: string, ...body: string[]): string => formatBlock("SOURCE", key, ...body);

export const formatConcept = (name: string, ...body: string[]): string =>
  formatBlock("ONTOLOGY", name, ...body);

export const QUOTE = "quote: We share the tools.";

/** Formats an item of the base project's source, with the required `quote` field followed by `body`. */
export const formatItem = (...body: string[]): string => formatBlock("ITEM", "@ana", QUOTE, ...body);
