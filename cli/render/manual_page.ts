/**
 * Formats the pages of `synesis explain` for a terminal.
 *
 * @module
 */

import type { Language, LocalizedText } from "../../compiler/base/mod.ts";
import {
  ENTRIES,
  type Example,
  type ExampleVersion,
  getExampleListings,
  getSeverity,
  getTypeProperties,
  joinExampleLines,
  type Listing,
  selectExampleVersion,
  TYPE_ENTRIES,
} from "../../compiler/explain/mod.ts";
import { FIELD_TYPES, type FieldType, type Property } from "../../compiler/syntax/mod.ts";
import { type Colorize, PAGE_WIDTH, wrapToWidth } from "../terminal/terminal.ts";

const LABELS = {
  error: { en: "error", pt: "erro" },
  warning: { en: "warning", pt: "aviso" },
  info: { en: "info", pt: "informação" },
  given: { en: "Given", pt: "Contexto" },
  invalid: { en: "Wrong", pt: "Errado" },
  valid: { en: "Right", pt: "Certo" },
  absent: { en: "(without the lines below)", pt: "(sem as linhas abaixo)" },
  required: { en: "Needs", pt: "Exige" },
  allowed: { en: "Allows", pt: "Aceita" },
  forbidden: { en: "Forbids", pt: "Não aceita" },
} satisfies Record<string, LocalizedText>;

const FULL_NAMES: Partial<Record<Property, string>> = {
  CONTEXT: "CONTEXT FROM DATASET",
  IDENTIFIES: "IDENTIFIES (SCOPE SOURCE)",
  REFERS: "REFERS TO (SCOPE SOURCE)",
  ROLE: "ROLE (SCOPE ONTOLOGY)",
};

export function formatDiagnosticPage(code: string, language: Language, colorize: Colorize): string {
  const { title, explanation, example } = ENTRIES.get(code)!;
  return joinParagraphs(
    colorize("bold", `SYNESIS_${code} (${LABELS[getSeverity(code)][language]}): ${title[language]}`),
    joinExampleLines(...wrapToWidth(explanation[language], PAGE_WIDTH)),
    ...formatExampleSections(example, language, colorize),
  );
}

export function formatFieldTypePage(type: FieldType, language: Language, colorize: Colorize): string {
  const { summary, purpose, example } = TYPE_ENTRIES[type];
  const properties = getTypeProperties(type);
  const rows = (["required", "allowed", "forbidden"] as const).flatMap((kind) =>
    properties[kind].map((property, index) => {
      const label = index === 0 ? LABELS[kind][language] : "";
      const name = kind === "allowed" ? FULL_NAMES[property] ?? property : property;
      return colorize("bold", label.padEnd(12)) + name;
    })
  );
  return joinParagraphs(
    colorize("bold", `${type}: ${summary[language]}`),
    joinExampleLines(...wrapToWidth(purpose[language], PAGE_WIDTH)),
    joinExampleLines(...rows),
    ...formatExampleSections(example, language, colorize),
  );
}

export function formatFieldTypeList(language: Language): string {
  return joinExampleLines(
    ...FIELD_TYPES.map((type) => type.padEnd(12) + TYPE_ENTRIES[type].summary[language]),
  );
}

export function formatDiagnosticList(language: Language): string {
  return joinExampleLines(
    ...[...ENTRIES].map(([code, { title }]) => code.padEnd(12) + title[language]).sort(),
  );
}

/** Files that are identical in both versions are listed once, before the others. */
function formatExampleSections(example: Example, language: Language, colorize: Colorize): string[] {
  const listings = getExampleListings(example);
  const unchanged = listings.filter(({ text }) =>
    selectExampleVersion(text, "invalid") === selectExampleVersion(text, "valid")
  );
  const changed = listings.filter((listing) => !unchanged.includes(listing));
  const formatListings = (selectedListings: Listing[], version: ExampleVersion) =>
    selectedListings.flatMap(({ file, text }) => {
      const content = selectExampleVersion(text, version);
      return content
        ? [colorize("dim", `  ${file}`), ...content.split("\n").map((line) => `    ${line}`)]
        : [];
    });
  const invalidLines = formatListings(changed, "invalid");
  if (invalidLines.length === 0) invalidLines.push(`  ${LABELS.absent[language]}`);
  return [
    ...unchanged.length > 0
      ? [joinExampleLines(colorize("bold", LABELS.given[language]), ...formatListings(unchanged, "valid"))]
      : [],
    joinExampleLines(colorize("red", LABELS.invalid[language]), ...invalidLines),
    joinExampleLines(colorize("green", LABELS.valid[language]), ...formatListings(changed, "valid")),
  ];
}

function joinParagraphs(...texts: string[]): string {
  return texts.join("\n\n");
}
