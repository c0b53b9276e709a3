/** Converts the plain text of a reference to BibTeX values. */

import { decodeField } from "../../model/latex.ts";

export interface ReferenceEntry {
  /** A BibTeX entry type, in lower case. */
  type: string;
  /** The citation key in the input file, if it has one. */
  key?: string;
  /** BibTeX values without their delimiters, by lower-case field name. */
  fields: Record<string, string>;
}

/** A person as `[surname, given names, suffix]`, or an organization as a string. */
export type Creator = readonly string[] | string;

const EMAIL_ADDRESS =
  /(?<![\w.+-])[\w.+-]{1,64}(?:\\_[\w.+-]{1,64}){0,4}@(?:[\w-]{1,63}\.){1,8}[a-z]{2,24}/gi;
const FIELD_WITHOUT_CONTACTS = /^(?:(?:book|sub|short)?title|url|doi|file)$/;
const LATEX_BY_CHARACTER: Readonly<Record<string, string>> = {
  "\\": "{\\textbackslash}",
  "{": "{\\textbraceleft}",
  "}": "{\\textbraceright}",
  "$": "{\\textdollar}",
  "~": "{\\textasciitilde}",
  "-": "-{}",
  "`": "`{}",
};

/** Creates an entry from plain `texts`, by field name. Empty values are omitted. */
export function createEntry(
  type: string,
  texts: Record<string, string | undefined>,
  creators: { author: Creator[]; editor: Creator[] },
  key?: string,
): ReferenceEntry {
  const fields: Record<string, string> = {};
  for (const [name, list] of Object.entries(creators)) {
    const value = list.map(formatCreator).filter(Boolean).join(" and ");
    if (value) fields[name] = value;
  }
  for (const [name, text] of Object.entries(texts)) {
    const value = text && encodeField(name, removeEmailAddresses(name, text));
    if (value) fields[name] = value;
  }
  return { type, key, fields };
}

export function removeEmailAddresses(fieldName: string, text: string): string {
  return text.includes("@") && !FIELD_WITHOUT_CONTACTS.test(fieldName)
    ? text.replace(EMAIL_ADDRESS, "")
    : text;
}

export function findYear(date = ""): string | undefined {
  return /\d{4}/.exec(date)?.[0];
}

/** Returns the DOI in `text`, without a prefix such as `https://doi.org/`. */
export function findDoi(text = ""): string | undefined {
  return /10\.\d{4,9}\/\S+/.exec(text)?.[0];
}

/** The inverse of `decodeField()`. The Python toolchain decodes no LaTeX, so text is escaped only if necessary. */
function encodeField(name: string, rawText: string): string {
  const text = (name === "abstract" || name === "note" ? rawText : rawText.replace(/[ \t\n]+/g, " ")).trim();
  if (name === "url" || name === "doi") return text.replace(/[\\{}]/g, encodeURIComponent);
  if (!/[\\{}$~]|--|``/.test(text) || !/[{}]|\\$/.test(text) && decodeField(name, text) === text) return text;
  return text.replace(/[\\{}$~]|-(?=-)|`(?=`)/g, (character) => LATEX_BY_CHARACTER[character]);
}

function formatCreator(creator: Creator): string {
  const encodeName = (text = "") => encodeField("author", removeEmailAddresses("author", text));
  if (typeof creator === "string") return encodeName(creator) && `{${encodeName(creator)}}`;
  const [surname, given, suffix] = creator;
  return [surname, suffix, given].map(encodeName).filter(Boolean)
    .map((part) => /,|(?:^| )and(?: |$)/i.test(part) ? `{${part}}` : part).join(", ");
}
