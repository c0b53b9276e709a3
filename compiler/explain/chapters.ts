/** The manual's chapters on diagnostics, in display order. */

import type { Severity } from "../rules/diagnostic.ts";
import { ALL_RULES } from "../rules/registry.ts";
import { ALPACA } from "./diagnostics/alpaca.ts";
import { BLOCKS } from "./diagnostics/blocks.ts";
import { CHAINS } from "./diagnostics/chains.ts";
import { CLAUSES } from "./diagnostics/clauses.ts";
import { CODEBOOK } from "./diagnostics/codebook.ts";
import { DEFINITIONS } from "./diagnostics/definitions.ts";
import { EXPORTS } from "./diagnostics/exports.ts";
import { LINKS } from "./diagnostics/links.ts";
import { PHASES } from "./diagnostics/phases.ts";
import { PROJECT } from "./diagnostics/project.ts";
import { QUESTIONS } from "./diagnostics/questions.ts";
import { RECORDS } from "./diagnostics/records.ts";
import { ROLES } from "./diagnostics/roles.ts";
import { SKOS } from "./diagnostics/skos.ts";
import { SOURCE_TEXTS } from "./diagnostics/source_texts.ts";
import { SYNTAX } from "./diagnostics/syntax.ts";
import { VALUES } from "./diagnostics/values.ts";
import type { Chapter, Entry } from "./entry.ts";

export const CHAPTERS: readonly Chapter[] = [
  SYNTAX,
  PROJECT,
  CLAUSES,
  DEFINITIONS,
  BLOCKS,
  VALUES,
  CHAINS,
  RECORDS,
  SOURCE_TEXTS,
  LINKS,
  ROLES,
  CODEBOOK,
  QUESTIONS,
  EXPORTS,
  SKOS,
  ALPACA,
  PHASES,
];

export const ENTRIES: ReadonlyMap<string, Entry> = new Map(
  CHAPTERS.flatMap(({ entries }) => Object.entries(entries)),
);

export function getSeverity(code: string): Severity {
  return ALL_RULES.find((rule) => rule.code === code)!.severity;
}
