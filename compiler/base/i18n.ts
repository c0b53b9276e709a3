export type Language = "en" | "pt";

/** A user-facing message in English and Brazilian Portuguese. */
export type LocalizedText<T = string> = Readonly<Record<Language, T>>;

/** Parses a `locale` such as `pt-BR` or `pt_PT.UTF-8`. Defaults to English. */
export function parseLanguage(locale: string | undefined): Language {
  return /^pt(?![a-z])/i.test(locale ?? "") ? "pt" : "en";
}

/** Truncates `text` to `maxLength` with an ellipsis, without splitting a surrogate pair. */
export function truncateText(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const prefix = text.slice(0, maxLength - 1);
  return `${prefix.isWellFormed() ? prefix : prefix.slice(0, -1)}…`;
}

/** Formats user `text` for a message: truncated, on one line, in backticks. */
export function quoteText(text: string): string {
  return `\`${truncateText(text, 60).replace(/[\r\n]+/g, " ")}\``;
}

const MAX_LIST_LENGTH = 12;

export function quoteList(texts: Iterable<string>): string {
  const items = [...texts];
  return items.slice(0, MAX_LIST_LENGTH).map(quoteText).join(", ") +
    (items.length > MAX_LIST_LENGTH ? ", …" : "");
}
