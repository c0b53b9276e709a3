import type { Language } from "../../compiler/base/mod.ts";
import { createColorizer, printErrorLine, replaceControlCharacters } from "./terminal.ts";

const LABELS = {
  error: { color: "red", en: "error", pt: "erro" },
  warning: { color: "yellow", en: "warning", pt: "aviso" },
  note: { color: "cyan", en: "note", pt: "nota" },
} as const;

/** Writes `text` to stderr, prefixed with the localized label of `kind`. */
export function logMessage(kind: keyof typeof LABELS, text: string, language: Language): void {
  const label = LABELS[kind];
  printErrorLine(
    `${createColorizer(Deno.stderr)(label.color, label[language])}: ${replaceControlCharacters(text)}`,
  );
}
