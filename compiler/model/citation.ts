/**
 * Formats bibliography entries for display. Missing fields are omitted, so a result may be an empty string.
 *
 * @module
 */

import { parseNames, type PersonName } from "../syntax/bibtex/names.ts";
import type { DecodedEntry } from "./bibliography.ts";
import { latexToPlainText } from "./latex.ts";

/** A full citation with more authors than this ends in "et al.". */
const MAX_LISTED_AUTHORS = 10;

/** Returns the surnames of the authors, or of the editors if `entry` has no author. */
export function getSurnames(entry: DecodedEntry): string[] {
  return parseCreators(entry).creators.map(({ surname }) => surname);
}

/** "Lima 2021", "Lima and Sousa 2021" or "Lima et al. 2021". */
export function formatShortCitation(entry: DecodedEntry): string {
  const { creators, hasOthers } = parseCreators(entry);
  const names = creators.map(({ surname }) => surname);
  const authorText = names.length > (hasOthers ? 0 : 2) ? `${names[0]} et al.` : names.join(" and ");
  return joinNonEmpty(" ", authorText, getEntryYear(entry));
}

export function formatEntryTitle(entry: DecodedEntry): string {
  return joinNonEmpty(": ", getFirstNonEmptyField(entry, "title"), getFirstNonEmptyField(entry, "subtitle"));
}

/** "Lima, Ana; Sousa, Rui (2021). Title. Journal, 4(2), 10–20. doi:10.1000/1" */
export function formatFullCitation(entry: DecodedEntry): string {
  const { creators, hasOthers } = parseCreators(entry);
  const listedNames = creators.slice(0, MAX_LISTED_AUTHORS).map(({ surname, given }) =>
    joinNonEmpty(", ", surname, given)
  ).join(
    "; ",
  );
  const authorText = listedNames && (hasOthers || creators.length > MAX_LISTED_AUTHORS)
    ? `${listedNames} et al.`
    : listedNames;
  const container = getFirstNonEmptyField(entry, "journal", "journaltitle", "booktitle");
  const issuer = getFirstNonEmptyField(
    entry,
    "publisher",
    "school",
    "institution",
    "organization",
    "howpublished",
  );
  const volume = getFirstNonEmptyField(entry, "volume") +
    parenthesize(getFirstNonEmptyField(entry, "number", "issue"));
  const sentences = [
    joinNonEmpty(" ", authorText, parenthesize(getEntryYear(entry))),
    formatEntryTitle(entry),
    joinNonEmpty(", ", container || issuer, volume, getFirstNonEmptyField(entry, "pages")),
  ].map((part) => part === "" || /[.?!]$/.test(part) ? part : `${part}.`);
  return joinNonEmpty(" ", ...sentences, getEntryLink(entry));
}

/** Parses the authors, or else the editors. `hasOthers` is true for a truncated list: `Lima, Ana and others`. */
function parseCreators(entry: DecodedEntry): { creators: PersonName[]; hasOthers: boolean } {
  const rawNames =
    ["author", "editor"].map((name) => entry.rawFields.get(name) ?? "").find(latexToPlainText) ?? "";
  const names = parseNames(rawNames).map(({ surname, given }) => ({
    surname: latexToPlainText(surname),
    given: latexToPlainText(given),
  }));
  const creators = names.filter(({ surname }) => surname !== "" && surname !== "others");
  return { creators, hasOthers: names.at(-1)?.surname === "others" };
}

export function getEntryYear(entry: DecodedEntry): string {
  const date = getFirstNonEmptyField(entry, "date");
  return getFirstNonEmptyField(entry, "year") || (/\d{4}/.exec(date)?.[0] ?? date);
}

export function getEntryLink(entry: DecodedEntry): string {
  const [doi, url] = ["doi", "url"].map((name) => getFirstNonEmptyField(entry, name).replace(/\s/g, ""));
  return doi.startsWith("10.") ? `doi:${doi}` : doi || url;
}

function getFirstNonEmptyField(entry: DecodedEntry, ...names: string[]): string {
  return names.map((name) => entry.getField(name) ?? "").find((text) => text !== "") ?? "";
}

function parenthesize(text: string): string {
  return text && `(${text})`;
}

function joinNonEmpty(separator: string, ...parts: string[]): string {
  return parts.filter((part) => part !== "").join(separator);
}
