/** Reads CSL-JSON: an array of items, one item, or the `{"items": …}` of Zotero's API. */

import { SynesisError } from "../../base/errors.ts";
import { quoteText } from "../../base/i18n.ts";
import { normalizeLineEndings } from "../../base/strings.ts";
import { createEntry, type Creator, findDoi, findYear, type ReferenceEntry } from "./entry.ts";

type JsonObject = Record<string, unknown>;

const BIBTEX_TYPES_BY_CSL_TYPE = new Map([
  ["article-journal", "article"],
  ["article-magazine", "article"],
  ["article-newspaper", "article"],
  ["book", "book"],
  ["chapter", "incollection"],
  ["manuscript", "unpublished"],
  ["paper-conference", "inproceedings"],
  ["report", "techreport"],
  ["thesis", "phdthesis"],
]);
const RICH_TEXT_TAG = /<\/?(?:i|b|sub|sup|sc|span)(?: [^<>]*=[^<>=]*)?>/g;

export function readCslJson(text: string, fileName: string): ReferenceEntry[] {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    const { message } = error as Error;
    throw new SynesisError("invalid-file", {
      en: `${quoteText(fileName)} is not valid JSON: ${message}`,
      pt: `${quoteText(fileName)} não é um JSON válido: ${message}`,
    });
  }
  const items = toObjects(isObject(json) ? json.items ?? json : json);
  const hasCslItem = items.some((item) => item.title && (item.type || item.issued || item.author));
  return hasCslItem ? items.map(convertItem) : [];
}

function convertItem(item: JsonObject): ReferenceEntry {
  const type = BIBTEX_TYPES_BY_CSL_TYPE.get(toText(item.type)) ?? "misc";
  const { issued } = item;
  const date = isObject(issued) ? [issued["date-parts"], issued.raw, issued.literal].flat(3) : [issued];
  return createEntry(
    type,
    {
      title: toText(item.title),
      [type === "article" ? "journal" : "booktitle"]: toText(item["container-title"]),
      year: findYear(date.map(toText).join(" ")),
      volume: toText(item.volume),
      number: toText(item.issue ?? item.number),
      pages: toText(item.page),
      edition: toText(item.edition),
      publisher: toText(item.publisher),
      address: toText(item["publisher-place"]),
      issn: toText(item.ISSN),
      isbn: toText(item.ISBN),
      doi: findDoi(toText(item.DOI)),
      url: toText(item.URL),
      language: toText(item.language),
      keywords: toText(item.keyword),
      abstract: toText(item.abstract),
      note: toText(item.note),
    },
    { author: toObjects(item.author).map(convertName), editor: toObjects(item.editor).map(convertName) },
    toText(item["citation-key"]) || undefined,
  );
}

function convertName(name: JsonObject): Creator {
  const surname = [name["dropping-particle"], name["non-dropping-particle"], name.family].map(toText).join(
    " ",
  );
  return toText(name.literal ?? name.name) || [surname, toText(name.given), toText(name.suffix)];
}

function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function toObjects(value: unknown): JsonObject[] {
  return [value].flat().filter(isObject);
}

/** Crossref writes a title as an array of one string. */
function toText(value: unknown): string {
  const [scalar] = [value].flat();
  if (typeof scalar === "number") return String(scalar);
  return typeof scalar === "string" ? normalizeLineEndings(scalar).replace(RICH_TEXT_TAG, "") : "";
}
