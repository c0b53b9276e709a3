/**
 * Decides whether two bibliography entries describe the same work.
 *
 * @module
 */

import { foldCaseAndAccents } from "../base/strings.ts";
import type { DecodedEntry } from "./bibliography.ts";
import { formatEntryTitle, getEntryYear, getSurnames } from "./citation.ts";

/** `unknown` means that the entries conflict in some field, but lack the titles or DOIs needed to compare them. */
export type WorkComparison = "same" | "different" | "unknown";

export type WorkIdentity = ReturnType<typeof getIdentity>;

export function compareWorks(a: DecodedEntry, b: DecodedEntry): WorkComparison {
  const [first, second] = [a, b].map(getIdentity);
  const hasBoth = (name: keyof typeof first) => first[name] !== "" && second[name] !== "";
  const hasConflict = (name: keyof typeof first) => hasBoth(name) && first[name] !== second[name];
  if (hasConflict("doi")) return "different";
  // Chapters can share the DOI of their book, and one database may append a subtitle or a translation.
  if (hasBoth("doi")) {
    return first.title.startsWith(second.title) || second.title.startsWith(first.title)
      ? "same"
      : "different";
  }
  if (hasConflict("title") || hasConflict("surname")) return "different";
  if (hasBoth("title")) {
    return hasConflict("year") || hasConflict("volume") || hasConflict("firstPage") ? "different" : "same";
  }
  return containsAllFields(a, b) || containsAllFields(b, a) ? "same" : "unknown";
}

/** Whether `entry` has every value of `other`, so that ignoring `other` loses nothing. */
export function containsAllFields(entry: DecodedEntry, other: DecodedEntry): boolean {
  return other.fields.entries().every(([name, value]) => value === "" || entry.getField(name) === value);
}

/** The identifying values of `entry`, without case, accents or punctuation. A missing one is empty. */
export function getIdentity(entry: DecodedEntry) {
  const normalize = (text = "") => foldCaseAndAccents(text).replace(/[^\p{L}\p{N}]/gu, "");
  return {
    doi: /10\..*/.exec(entry.getField("doi") ?? "")?.[0].toLowerCase() ?? "",
    title: normalize(formatEntryTitle(entry)),
    surname: normalize(getSurnames(entry)[0]?.split(" ").at(-1)),
    year: normalize(getEntryYear(entry)),
    volume: normalize(entry.getField("volume")),
    firstPage: /\d+/.exec(entry.getField("pages") ?? "")?.[0] ?? "",
  };
}
