/** A `FIELD` block snippet for each field type, in the snippet syntax that VS Code and LSP share. */

import type { Language, LocalizedText } from "../base/i18n.ts";
import { FIELD_TYPES, type FieldType, SCOPES } from "../syntax/keywords.ts";
import { TYPE_ENTRIES } from "./field_types.ts";
import { formatField, formatRelations, formatValues } from "./notation.ts";

export interface Snippet {
  type: FieldType;
  /** The text that triggers the snippet in completion. */
  prefix: string;
  /** The lines, with tab stops. */
  body: string[];
  description: string;
}

const PLACEHOLDER_TEXTS = {
  name: { en: "field_name", pt: "nome_do_campo" },
  description: { en: "What this field records", pt: "O que este campo registra" },
  relation: { en: "INFLUENCES", pt: "INFLUENCIA" },
  meaning: { en: "when to choose it", pt: "quando escolher" },
  first: { en: "First", pt: "Primeiro" },
  second: { en: "Second", pt: "Segundo" },
  low: { en: "Low", pt: "Baixo" },
  high: { en: "High", pt: "Alto" },
} satisfies Record<string, LocalizedText>;

export function buildFieldSnippets(language: Language): Snippet[] {
  return FIELD_TYPES.map((type) => ({
    type,
    prefix: `field-${type.toLowerCase()}`,
    body: [...formatSnippetBody(type, language).split("\n"), "$0"],
    description: TYPE_ENTRIES[type].summary[language],
  }));
}

function formatSnippetBody(type: FieldType, language: Language): string {
  let tabStopCount = 0;
  const addTabStop = (text: string) => `\${${++tabStopCount}:${text}}`;
  const addPlaceholder = (name: keyof typeof PLACEHOLDER_TEXTS) =>
    addTabStop(PLACEHOLDER_TEXTS[name][language]);
  const formatEntry = (label: keyof typeof PLACEHOLDER_TEXTS) =>
    `${addPlaceholder(label)}: ${addPlaceholder("meaning")}`;
  const propertyBuilders: Partial<Record<FieldType, () => string[]>> = {
    CHAIN: () => [`ARITY >= ${addTabStop("2")}`, formatRelations(formatEntry("relation"))],
    SCALE: () => [`FORMAT [${addTabStop("1")}..${addTabStop("5")}]`],
    ENUMERATED: () => [formatValues(formatEntry("first"), formatEntry("second"))],
    ORDERED: () => [formatValues(`[1] ${formatEntry("low")}`, `[2] ${formatEntry("high")}`)],
  };
  // An editor preselects the first choice.
  const scopes = new Set([type === "TOPIC" ? "ONTOLOGY" : "ITEM", ...SCOPES]);

  return formatField(
    `${addPlaceholder("name")} TYPE ${type}`,
    `SCOPE \${${++tabStopCount}|${[...scopes].join(",")}|}`,
    `DESCRIPTION ${addPlaceholder("description")}`,
    ...propertyBuilders[type]?.() ?? [],
  );
}
