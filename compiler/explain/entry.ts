import type { LocalizedText } from "../base/i18n.ts";
import type { Example } from "./example.ts";

/** The manual's page on one diagnostic. */
export interface Entry {
  title: LocalizedText;
  /** Why the problem matters to a study, and how to correct it. */
  explanation: LocalizedText;
  example: Example;
}

export interface Chapter {
  title: LocalizedText;
  /** By code, without the `SYNESIS_` prefix. */
  entries: Record<string, Entry>;
}
