/**
 * The message of a thrown error, as the command line shows it.
 *
 * @module
 */

import { type Language, SynesisError } from "../../compiler/base/mod.ts";

/** The library options whose flag is not simply their name after `--`. */
const FLAGS: Readonly<Record<string, string>> = {
  includeFields: "--include-field",
  bom: "--csv DIR --bom",
  minSources: "--min-sources",
  sourceText: "--source-text",
};

export function formatFlag(option: string): string {
  return FLAGS[option] ?? `--${option}`;
}

/** Omits the stack trace. */
export function formatError(error: unknown, language: Language): string {
  if (error instanceof SynesisError) return error.formatMessage(formatFlag)[language];
  return error instanceof Error ? error.message : String(error);
}
