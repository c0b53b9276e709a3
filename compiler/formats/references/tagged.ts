/** Reads the two formats of tagged lines: RIS and PubMed (`.nbib`). */

import { appendToGroup } from "../../base/collections.ts";
import { createEntry, type Creator, findDoi, findYear, type ReferenceEntry } from "./entry.ts";

/** A word processor may replace the spaces and the hyphen after a tag. */
const RIS_LINE = /^([A-Z][A-Z\d])(?:\s{2}[-–—]|\s-(?=\s|$))(.*)/s;
const PUBMED_LINE = /^(?=.{4}[-–—])([A-Z]{2,4})\s*[-–—](.*)/s;

const BIBTEX_TYPES_BY_RIS_TYPE = new Map(
  Object.entries({
    article: "JOUR JFULL EJOUR MGZN NEWS INPR ABST",
    book: "BOOK EBOOK EDBOOK",
    incollection: "CHAP ECHAP",
    inproceedings: "CONF CPAPER",
    phdthesis: "THES",
    techreport: "RPRT",
    unpublished: "UNPB",
  }).flatMap(([type, risTypes]) => risTypes.split(" ").map((risType) => [risType, type])),
);

/** The values of each tag, in file order. A value keeps the line breaks of its untagged lines. */
class TaggedRecord extends Map<string, string[]> {
  /** Returns the values of the first of `tags` that has any. */
  getValues(...tags: string[]): string[] {
    for (const tag of tags) {
      const values = this.get(tag);
      if (values?.some(Boolean)) return values;
    }
    return [];
  }

  getValue(...tags: string[]): string | undefined {
    return this.getValues(...tags).find(Boolean)?.trim();
  }

  /** Like `getValues()`, for tags whose untagged lines are separate values. */
  getLines(...tags: string[]): string[] {
    return this.getValues(...tags).join("\n").split("\n").filter(Boolean);
  }
}

export function readRis(text: string): ReferenceEntry[] {
  return parseRecords(text, RIS_LINE, "TY", "\n").filter((record) =>
    record.has("TY") || record.getValue("TI", "T1")
  ).map((record) => {
    const type = BIBTEX_TYPES_BY_RIS_TYPE.get(record.getValue("TY")?.toUpperCase() ?? "") ?? "misc";
    const container = record.getValue("JF", "T2", "JO", "JA", "J2", "BT");
    const containerField = { article: "journal", book: "series" }[type] ?? "booktitle";
    const title = record.getValue("TI", "T1", "CT", "BT");
    return createEntry(type, {
      title,
      [containerField]: container === title ? undefined : container,
      year: findYear(record.getValue("PY", "Y1", "DA")),
      volume: record.getValue("VL"),
      number: record.getValue("IS"),
      pages: [record.getValue("SP"), record.getValue("EP")].filter(Boolean).join("-"),
      edition: record.getValue("ET"),
      publisher: record.getValue("PB"),
      address: record.getValue("CY"),
      [type === "article" ? "issn" : "isbn"]: record.getValue("SN"),
      doi: findDoi(record.getValue("DO", "DI")) ??
        findDoi(record.getLines("UR").find((url) => url.includes("doi.org/"))),
      url: record.getLines("UR")[0],
      language: record.getValue("LA"),
      keywords: record.getLines("KW").join("; "),
      abstract: record.getValues("AB", "N2").join("\n"),
      note: record.getValues("N1").join("\n"),
    }, {
      author: record.getLines("AU", "A1").map(parseCreator),
      editor: record.getLines("ED", "A2").map(parseCreator),
    });
  });
}

export function readPubmed(text: string): ReferenceEntry[] {
  return parseRecords(text, PUBMED_LINE, "PMID", " ").map((record) => {
    const [title, bookTitle] = [record.getValue("TI"), record.getValue("BTI")];
    const identifiers = [...record.getValues("LID"), ...record.getValues("AID")];
    return createEntry(!bookTitle ? "article" : title ? "incollection" : "book", {
      title: title ?? bookTitle,
      journal: record.getValue("JT", "TA"),
      booktitle: title && bookTitle,
      year: findYear(record.getValue("DP")),
      volume: record.getValue("VI"),
      number: record.getValue("IP"),
      pages: record.getValue("PG"),
      publisher: record.getValue("PB"),
      issn: record.getValue("IS")?.split(" ")[0],
      doi: findDoi(identifiers.find((identifier) => identifier.includes("[doi]"))),
      pmid: record.getValue("PMID"),
      language: record.getValue("LA"),
      keywords: [...record.getLines("OT"), ...record.getLines("MH")].join("; "),
      abstract: record.getValues("AB").join("\n"),
    }, {
      author: [...record.getLines("FAU", "AU").map(parseCreator), ...record.getValues("CN")],
      editor: record.getLines("FED", "ED").map(parseCreator),
    });
  });
}

/** A record ends at `ER` or before a second `uniqueTag`. `separator` joins an untagged line to the last value. */
function parseRecords(
  text: string,
  tagPattern: RegExp,
  uniqueTag: string,
  separator: string,
): TaggedRecord[] {
  const records: TaggedRecord[] = [];
  let record: TaggedRecord | undefined;
  let lastValues: string[] | undefined;
  for (const line of text.split("\n")) {
    const match = tagPattern.exec(line);
    const tag = match?.[1];
    const value = (match?.[2] ?? line).trim();
    if (tag === "ER" && value === "") record = lastValues = undefined;
    else if (tag) {
      if (!record || tag === uniqueTag && record.has(tag)) records.push(record = new TaggedRecord());
      appendToGroup(record, tag, value);
      lastValues = record.get(tag);
    } else if (lastValues?.at(-1)) lastValues[lastValues.length - 1] += separator + value;
    else lastValues?.push(value);
  }
  return records;
}

/** Parses `Reis, Ana, Jr.`, `Reis AB` or `Ana Reis`. EndNote marks an organization with a trailing comma. */
function parseCreator(name: string): Creator {
  const parts = name.split(",").map((part) => part.trim());
  if (parts.length > 3 || parts.at(-1) === "") return name.replace(/,\s*$/, "");
  return parts.length > 1 ? parts : /^(.{0,80}\p{Ll}) ((?:\p{Lu}\.?){1,3})$/u.exec(name)?.slice(1) ?? parts;
}
